"""The campus of release-0.1.0/, with today's bot about to start on what 0.1.0 stored."""

import json
import shutil
from datetime import datetime
from pathlib import Path

import psycopg
import pytest

from bot.demo.rig import FakeClock, settings_for
from bot.demo.standin import Button, Message, StandIn
from bot.operations import backups
from db import raw
from db.engine import parse_url
from tests.bot.campus import Campus

RELEASE = Path(__file__).with_name("release-0.1.0")
WORLD = json.loads((RELEASE / "telegram.json").read_text(encoding="utf-8"))
KEY = "the key of the 0.1.0 fixtures"


class OldCampus(Campus):
    def __init__(self, telegram, clock, data_dir, database_url):
        super().__init__(telegram, clock, data_dir, database_url)
        telegram.chats.clear()
        self.chats = {saved["name"]: self._chat(saved) for saved in WORLD["chats"]}
        self.owner, self.admin, self.poster, self.group = map(
            self.chats.get, ("주인", "총무", "하늘", "택시방")
        )
        self.old = {name: telegram.chats[chat].messages[id_] for name, (chat, id_) in WORLD["named"].items()}
        telegram.restart_update_ids(WORLD["next_update"])
        self.options |= {"owners": set(), "secret_key": KEY, "model": "rules"}
        self.settings = settings_for(telegram, data_dir, **self.options)

    def _chat(self, saved):
        if "user" in saved:
            chat = self.telegram.person(saved["name"])
            chat.user, chat.started, chat.blocked = saved["user"], saved["started"], saved["blocked"]
        else:
            chat = self.telegram.group(saved["name"], basic=saved["type"] == "group")
            chat.members = {int(id_): member for id_, member in saved["members"].items()}
        del self.telegram.chats[chat.id]
        chat.id, chat._last_message_id = saved["id"], saved["last"]
        self.telegram.chats[chat.id] = chat
        for sent in saved["messages"]:
            rows = [[Button(**button)] for button in sent["buttons"]]
            chat.messages[sent["id"]] = Message(sent["id"], chat, sent["envelope"], sent["text"], rows=rows)
        return chat

    def install_database(self):
        url = self.settings.database
        if raw.is_sqlite(url):
            shutil.copy(RELEASE / "taxipot.db", parse_url(url).database)
        else:
            with psycopg.connect(url) as server:
                server.execute((RELEASE / "postgresql.sql").read_text(encoding="utf-8"))
        shutil.copytree(RELEASE / "model", self.settings.models_dir / "taxipot-model-0123456789ab")

    def restore_backup(self):
        backups.restore(self.settings, RELEASE / "backup.zip")


@pytest.fixture
async def old_campus(tmp_path, database_url):
    """Its database is still empty."""
    clock = FakeClock(datetime.fromisoformat(WORLD["now"]))
    async with StandIn(clock=clock, limits=False) as telegram:
        campus = OldCampus(telegram, clock, tmp_path, database_url)
        yield campus
        await campus.stop()


@pytest.fixture(params=[OldCampus.install_database, OldCampus.restore_backup], ids=["in place", "restored"])
def stored(request, old_campus):
    request.param(old_campus)
    return old_campus


@pytest.fixture
async def upgraded(old_campus, caplog):
    """The bot has started, and people have read what it sent then."""
    old_campus.install_database()
    await old_campus.start()
    for chat in old_campus.chats.values():
        chat.inbox.clear()
    yield old_campus
    assert [record.getMessage() for record in caplog.get_records("call") if record.exc_info] == []
