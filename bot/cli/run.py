"""`taxipot run`"""


def run() -> None:
    """Run the bot, with the settings in the environment or .env."""
    import asyncio
    import logging
    import signal
    import sys
    from contextlib import suppress

    from bot.operations import logs
    from bot.settings import load_settings

    settings = load_settings()
    settings.require_token()
    logs.configure()

    from bot.app import serve

    async def serve_until_stopped() -> None:
        serving = asyncio.create_task(serve(settings))
        if sys.platform != "win32":
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, serving.cancel)
        await serving

    with suppress(asyncio.CancelledError, KeyboardInterrupt):
        asyncio.run(serve_until_stopped())
    logging.getLogger(__name__).info("Stopped.")
