"""Sends each request of a table to the real bot, and prints its answer beside what was meant.

    python -m benchmarks.requests benchmarks/data/requests-test.tsv

Whether an answer is right is for a judge to say. Each request comes from another member of a group with no
rides, on Friday 2027-03-12 at 17:00. That member already has three wishes, so there is something to stop.
"""

import asyncio
import sys
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from zoneinfo import ZoneInfo

from bot.demo.rig import UNPACED, FakeClock, run_bot, settings_for
from bot.demo.standin import StandIn

_SENT = datetime(2027, 3, 12, 17, 0, tzinfo=ZoneInfo("Asia/Seoul"))
_EARLIER_WISHES = "/subscribe 금요일 낮 대전역, 공항, 터미널"


async def answer_each(table: Path, data_dir: Path) -> None:
    clock = FakeClock(_SENT)
    async with StandIn(clock=clock, limits=False) as telegram:
        owner = telegram.person("주인")
        group = telegram.group("택시방", admins=[owner])
        settings = settings_for(telegram, data_dir, owners={owner.id})
        async with run_bot(telegram, settings, clock=clock, limits=UNPACED) as bot:
            group.add_bot(by=owner, admin=True)
            for number, line in enumerate(table.read_text(encoding="utf-8").splitlines()[1:], 1):
                text, _, meant = line.partition("\t")
                rider = telegram.person("바다")
                group.join(rider)
                rider.say(_EARLIER_WISHES)
                rider.say(text)
                await bot.settle()
                answer = rider.inbox[-1]
                buttons = " ".join(f"[{button.label}]" for button in answer.buttons)
                print(
                    number, text, meant, " / ".join(filter(None, answer.text.splitlines())), buttons, sep="\t"
                )


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        asyncio.run(answer_each(Path(sys.argv[1]), Path(folder)))
