"""The demo from start to end: the story, then the visitor's turn."""

import asyncio
from contextlib import AsyncExitStack, suppress

from bot.demo import story
from bot.demo.controls import HELP, Controls
from bot.demo.keyboard import Keyboard
from bot.demo.screen import Screen
from bot.demo.stage import Stage, open_stage

_PAUSE = 1.0
POSTS_TO_TRY = ("8시 정문에서 대전역 가실 분?", "taxi to the station at 8pm, 2 seats left")


async def play(screen: Screen, keyboard: Keyboard) -> None:
    async with AsyncExitStack() as stack:
        with screen.console.status("Starting the bot"):
            stage = await stack.enter_async_context(open_stage(screen))
        await story.tell(stage, pause=_PAUSE if keyboard.is_live else 0)
        screen.heading("Your turn", stage.now)
        screen.glossary(HELP)
        screen.glossary([("Try posting", "\n".join(POSTS_TO_TRY))])
        with suppress(EOFError):
            await _take_turns(stage, keyboard)
    screen.paragraph("To run it for a group of your own, get a token from @BotFather: taxipot run")


async def _take_turns(stage: Stage, keyboard: Keyboard) -> None:
    controls = Controls(stage)
    while (line := await _next_line(stage, keyboard, controls.prompt)) != ":quit":
        await controls.obey(line)
        if not keyboard.is_live:  # A person waits for the result before going on; a script cannot.
            await stage.finish_training()


async def _next_line(stage: Stage, keyboard: Keyboard, prompt: str) -> str:
    following = asyncio.create_task(stage.follow())
    try:
        return (await keyboard.read(stage.screen.printable(prompt))).strip()
    finally:
        following.cancel()
