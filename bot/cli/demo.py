"""`taxipot demo`"""

from bot.cli.terminal import printable

_INTRODUCTION = (
    "Korean students find people to share a taxi by posting in busy group chats. "
    "Taxipot reads the group, and tells only those who want that ride.",
    "This is the real bot, on a stand-in for Telegram: no token, no network, and nothing is kept.",
)


def demo() -> None:
    """Watch the bot at work, then play with it. Needs no token.

    Piped lines are taken as typed: echo /rides | taxipot demo. A pipe that is still empty three seconds
    after the story ends the demo.
    """
    import asyncio
    import os
    import signal
    import sys
    from contextlib import suppress

    from rich.console import Console

    from bot.demo.screen import Screen

    os.environ["no_proxy"] = "*"  # The stand-in is on this machine, where no proxy could reach it.
    screen = Screen(Console(), printable)
    screen.title("🚕 Taxipot", *_INTRODUCTION)

    async def play_until_stopped() -> None:
        from bot.demo import keyboard, show

        playing = asyncio.create_task(show.play(screen, keyboard.attached()))
        if sys.platform != "win32":
            for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
                asyncio.get_running_loop().add_signal_handler(stop, playing.cancel)
        await playing

    with suppress(asyncio.CancelledError, KeyboardInterrupt):
        asyncio.run(play_until_stopped())
