"""Writes release-0.1.0/ by running Taxipot 0.1.0 against its own stand-in. See the README there."""
# ruff: noqa: I001  (These are the modules of 0.1.0, which the sorter cannot find.)

import asyncio
import json
import os
import shutil
import subprocess
import sys
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory

from bot import backups
from bot.demo.rig import FakeClock
from bot.demo.standin import Fault, StandIn
from bot.services import models
from bot.storage import open_database
from db import examples
from db.records import ExampleState, StoredModel
from ml import corpus
from ml import models as methods
from ml.models import reader
from ml.types import Message
from tests.bot.campus import FRIDAY_AT_FIVE, Campus

OUT = Path(sys.argv[1]).absolute()
KEY = "the key of the 0.1.0 fixtures"
MODEL = "taxipot-model-0123456789ab"
RIDERS = {"all": "", "station": "금요일 저녁 대전역", "english": "weekdays after 6pm", "blocker": "오송역"}
POSTS = {
    "open": "6시 반 정문에서 대전역 택시 같이 타실 분 2명 구해요",
    "changed": "7시 후문에서 대전역 택시 같이 타실 분 3명 구해요",
    "full": "8시 정문에서 오송역 택시 같이 타실 분 1명 구해요",
    "closed_by_edit": "9시 정문에서 둔산동 택시 같이 타실 분 2명 구해요",
    "cancelled": "내일 오전 10시 기숙사에서 터미널 택시 같이 타실 분",
    "withdrawn": "내일 오후 2시 정문에서 공항 택시 같이 타실 분",
    "gone": "5시 10분 정문에서 궁동 택시 같이 타실 분",
    "untimed": "서대전역 택시 같이 타실 분",
    "unsent": "밤 10시 정문에서 유성온천역 택시 같이 타실 분 2명 구해요",
}


async def play(campus, named):
    """An evening. `named` gets the messages that the tests refer to."""
    telegram, owner, admin, group = campus.telegram, campus.owner, campus.admin, campus.group
    riders = {name: campus.member(name, language="en" if name == "english" else "ko") for name in RIDERS}
    posters = {name: campus.member(f"{name} poster") for name in POSTS}
    second, waiting, removed = (
        telegram.group(name, admins=[admin, owner], members=[campus.poster, riders["all"]], basic=True)
        for name in ("둘째 방", "승인 전 방", "나간 방")
    )
    await campus.start(owners=set(), secret_key=KEY)
    await campus.ask(owner, "/start " + (await campus.bot.app.owner_link()).split("=")[-1])
    for served in (group, second, removed):
        await campus.serve(served)
    waiting.add_bot(by=admin)
    removed.remove_bot(by=owner)
    for command in ("/places home 카이스트", "/places 카이 = 카이스트", "/ignore 치킨"):
        await campus.ask(admin, command, group)
    for name, wish in RIDERS.items():
        named[f"{name} wish"] = await campus.ask(riders[name], f"/subscribe {wish}".strip())
    await campus.ask(riders["english"], "/quiet 23-7")
    await campus.ask(posters["changed"], "/start")
    await campus.ask(owner, "/teach taxi 병아리 두 마리 구해요")
    await campus.ask(admin, "/teach other 치킨 같이 시키실 분")
    named["review"] = await campus.ask(owner, "/review")

    async def post(name, *joiners):
        named[name] = await campus.post(POSTS[name], by=posters[name])
        named[f"{name} alert"] = riders["all"].inbox[-1]
        for joiner in joiners:
            await campus.press(riders[joiner], riders[joiner].inbox[-1], "🙋")

    async def follow_up(name, text):
        named[f"{name} follow-up"] = await campus.post(text, by=posters[name], reply_to=named[name])

    await post("gone")
    await campus.wait(minutes=40)
    await post("open", "station")
    named["open introduction"] = group.inbox[-1]
    await post("changed", "all", "english")
    named["changed joiners"] = posters["changed"].inbox[-1]
    await follow_up("changed", "10분 늦출게요")
    await post("full", "all")
    await follow_up("full", "마감")
    await post("closed_by_edit")
    await campus.edit(
        named["closed_by_edit"], "(마감) " + POSTS["closed_by_edit"], by=posters["closed_by_edit"]
    )
    await post("cancelled", "all")
    await follow_up("cancelled", "취소합니다")
    await post("withdrawn")
    await campus.ask(admin, "/nottaxi", group, reply_to=named["withdrawn"])
    await post("untimed")
    await campus.post("내일 저녁 7시 정문에서 청주공항 택시 같이 타실 분", group=second)
    named["moved alert"] = riders["all"].inbox[-1]
    second.become_supergroup()
    riders["blocker"].block()
    await campus.post("오늘 학식 뭐예요")

    telegram.faults = lambda method, _: Fault.flood(600) if method == "sendMessage" else None
    named["unsent"] = posters["unsent"].say(POSTS["unsent"], group)
    await telegram.confirmed()
    await campus.stop()


def keep(settings):
    """Adopts the small model as /retrain would, but unjudged: it is far worse than the shipped one."""
    folder = shutil.copytree(OUT / "model", settings.models_dir / MODEL)
    scores = {"false_alarms": 1, "misses": 2, "created": FRIDAY_AT_FIVE}
    model = StoredModel(folder=MODEL, version=methods.load(folder).version, base="", imported=False, **scores)
    with open_database(settings) as database:
        database.run(
            lambda tx: models.adopt(tx, settings, model, examples.in_state(tx, ExampleState.ACCEPTED))
        )


def describe(telegram, clock, named):
    """What Telegram still has after the upgrade: the chats, and the messages with their buttons."""

    def message(one):
        buttons = [{key: value for key, value in asdict(button).items() if value} for button in one.buttons]
        return {"id": one.id, "envelope": one.envelope, "text": one.text, "buttons": buttons}

    def chat(one):
        details = {
            name: getattr(one, name)
            for name in ("user", "started", "blocked", "type", "members")
            if hasattr(one, name)
        }
        messages = [
            message(sent) for sent in one.messages.values() if sent.from_bot or sent in named.values()
        ]
        return {"id": one.id, "name": one.name, "last": one._last_message_id, "messages": messages, **details}

    model = methods.load(OUT / "model")
    texts = [*POSTS.values(), "오늘 학식 뭐예요"]
    readings = model.read([Message(text, FRIDAY_AT_FIVE) for text in texts])
    return {
        "now": clock.now.isoformat(),
        "next_update": telegram.updates.next_id,
        "named": {name: [one.chat.id, one.id] for name, one in named.items()},
        "chats": [chat(one) for chat_id, one in telegram.chats.items() if chat_id == one.id],
        "scores": {text: round(reading.score, 4) for text, reading in zip(texts, readings, strict=True)},
    }


async def run(data_dir, database_url):
    clock, named = FakeClock(FRIDAY_AT_FIVE), {}
    async with StandIn(clock=clock, limits=False) as telegram:
        campus = Campus(telegram, clock, data_dir, database_url)
        await play(campus, named)
        keep(campus.settings)
        return campus.settings, describe(telegram, clock, named)


def main():
    small = reader.Settings(width=16, layers=1, word_dimensions=4, ngram_bits=9, word_epochs=2, epochs=8)
    reader.train(corpus.examples()[::20], small, progress=lambda stage, done: None).save(OUT / "model")
    postgres = os.environ["TAXIPOT_TEST_POSTGRES"]
    with TemporaryDirectory() as first, TemporaryDirectory() as second:
        settings, world = asyncio.run(run(Path(first), None))
        shutil.copy(Path(first, "taxipot.db"), OUT)
        backups.write(settings, OUT / "backup.zip")
        assert asyncio.run(run(Path(second), postgres))[1]["named"] == world["named"]
    (OUT / "telegram.json").write_text(json.dumps(world, ensure_ascii=False) + "\n")
    dump = subprocess.check_output(["pg_dump", "--inserts", "--no-owner", postgres], text=True)
    statements = [line for line in dump.splitlines() if line and not line.startswith(("--", "\\"))]
    (OUT / "postgresql.sql").write_text("\n".join(statements) + "\n")


main()
