"""The bot without its rest between two messages to one chat, which would be all that a timing saw."""

import asyncio

from bot.app import assemble
from bot.operations import logs
from bot.settings import load_settings
from bot.telegram.rate_limits import Limits


async def main() -> None:
    async with assemble(
        load_settings(), limits=Limits(chat_rest=0, group_per_minute=10_000, board_rest=0)
    ) as app:
        await app.run()


if __name__ == "__main__":
    logs.configure()
    asyncio.run(main())
