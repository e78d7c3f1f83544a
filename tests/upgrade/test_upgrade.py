"""Today's bot on a database, a backup and a model folder that 0.1.0 wrote."""

import shutil

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import MetaData, select

from bot.operations import backups
from bot.operations.storage import open_database
from bot.rides import changes
from db import migrations, raw, rides
from db.cipher import Cipher
from db.errors import StorageError
from db.lock import instance_lock
from db.tables import metadata
from ml import models
from ml.types import Message
from tests.bot.campus import FRIDAY_AT_FIVE, headline
from tests.upgrade.conftest import KEY, RELEASE, WORLD

RENAMED = {"standing": "priority"}
REPLACED = {"alembic_version", "ride_messages", "rides.closed_by_edit", "outbox.departs"}
"""What 0002 stores in another form. The rides' events are checked by folding them."""


def rows(url):
    """Every table as it is stored, decrypted."""
    tables, cipher = MetaData(), Cipher(KEY)

    def plain(row):
        return {
            RENAMED.get(name, name): cipher.unseal(value) if isinstance(value, bytes) else value
            for name, value in row.items()
        }

    with raw.transaction(url) as tx:
        tables.reflect(tx)
        return {
            name: list(map(plain, tx.execute(select(table)).mappings()))
            for name, table in tables.tables.items()
        }


@pytest.fixture
def before(tmp_path):
    return rows(raw.sqlite_url(shutil.copy(RELEASE / "taxipot.db", tmp_path / "before.db")))


def test_every_row_is_still_there(stored, before):
    with open_database(stored.settings) as database:
        assert database.run(lambda tx: compare_metadata(MigrationContext.configure(tx), metadata)) == []
    after = rows(stored.settings.database)

    assert all(before.values())
    # The two engines' evenings were separate runs, whose sends and updates may have come in another order.
    ignored = REPLACED | {"outbox.id", "outbox.revision", "updates"}
    for table in before.keys() - ignored:
        kept = [name for name in before[table][0] if f"{table}.{name}" not in ignored]
        old, new = ({tuple(row[name] for name in kept) for row in side[table]} for side in (before, after))
        assert old <= new, table
    assert len(after["updates"]) == len(before["updates"])
    assert {(row["message_id"], row["text"]) for row in before["ride_messages"] if row["text"]} <= {
        (abs(row["message_id"] or 0), row["text"]) for row in after["ride_events"]
    }


async def test_folding_an_old_ride_again_changes_nothing(upgraded, before):
    def refold(work):
        stored = [rides.get(work.tx, row["id"]) for row in before["rides"]]
        for ride in stored:
            changes.save(work, changes.load(work, ride))
        return stored, [rides.get(work.tx, ride.id) for ride in stored]

    stored, refolded = await upgraded.bot.app.runtime.do(refold)

    assert {ride.state for ride in stored} == {"open", "full", "cancelled", "gone", "withdrawn"}
    assert [ride.state for ride in refolded] == [ride.state for ride in stored]
    assert {ride for ride in stored if ride.state != "withdrawn"} <= set(refolded)


async def test_the_first_start_sends_the_unsent_alerts_and_one_board_to_each_served_group(stored):
    await stored.start()
    await stored.restart()

    sent = {name: chat.inbox for name, chat in stored.chats.items() if chat.inbox}
    assert {name: len(inbox) for name, inbox in sent.items()} == dict.fromkeys(
        ["택시방", "둘째 방", "all", "english"], 1
    )
    assert headline(sent["all"][0]) == "🚕 정문 → 유성온천역 · 오늘 22:00"
    [board] = stored.group.inbox
    assert [place in board.text for place in ("18:30", "19:10", "서대전역", "오송역")] == [
        True,
        True,
        True,
        False,
    ]


async def test_the_kept_model_serves_and_scores_as_it_did(stored):
    await stored.start(model=None)
    model = stored.bot.app.runtime.model

    assert model.version == models.load(RELEASE / "model").version
    readings = model.read([Message(text, FRIDAY_AT_FIVE) for text in WORLD["scores"]])
    assert [reading.score for reading in readings] == pytest.approx(list(WORLD["scores"].values()), abs=1e-3)


def test_a_backup_taken_before_the_first_start_restores(old_campus, tmp_path, before):
    old_campus.install_database()
    backups.write(old_campus.settings, tmp_path / "backup.zip")
    elsewhere = old_campus.settings.model_copy(update={"data_dir": tmp_path / "new", "database_url": None})
    backups.restore(elsewhere, tmp_path / "backup.zip")

    with raw.transaction(old_campus.settings.database) as tx:
        assert migrations.current(tx) == "0001"
    assert len(rows(elsewhere.database)["rides"]) == len(before["rides"])


def test_no_command_changes_the_tables_under_a_running_old_bot(old_campus):
    old_campus.install_database()
    old_bot = instance_lock(old_campus.settings.database)
    assert old_bot.hold()
    with pytest.raises(StorageError, match="older Taxipot is running"), open_database(old_campus.settings):
        pass
    old_bot.release()
    assert "ride_messages" in rows(old_campus.settings.database)


async def test_old_buttons_join_leave_close_and_cancel(upgraded):
    old, people = upgraded.old, upgraded.chats
    await upgraded.press(people["all"], old["open alert"], "같이 타요")
    assert "all, station" in upgraded.group.inbox[-1].text

    await upgraded.press(people["all"], old["changed alert"], "참여 취소")
    assert headline(old["changed joiners"]).endswith(": english")

    await upgraded.press_data(people["open poster"], old["open introduction"], "close:2:1")
    assert headline(old["open alert"]).startswith("🔒 마감")
    await upgraded.press_data(people["changed poster"], old["changed joiners"], "cancel:3:1")
    assert headline(people["english"].inbox[-1]).startswith("❌ Cancelled")

    await upgraded.press(people["all"], old["moved alert"], "같이 타요")
    assert "all" in people["둘째 방"].inbox[-1].text


async def test_old_buttons_stop_a_wish_and_approve_a_group(upgraded):
    people = upgraded.chats
    await upgraded.press(people["all"], upgraded.old["open alert"], "끄기")
    await upgraded.post("저녁 8시 반 쪽문에서 대전역 택시 같이 타실 분")
    alerted = [name for name, chat in people.items() if any("20:30" in sent.text for sent in chat.inbox)]
    assert sorted(alerted) == ["english", "station"]

    [request] = [sent for sent in upgraded.owner.messages.values() if "승인 전 방" in sent.text]
    await upgraded.press(upgraded.owner, request, "승인")
    assert len(people["승인 전 방"].inbox) == 1


async def test_no_old_button_has_become_unknown(upgraded):
    buttons = {
        button.data: (chat, sent)
        for chat in upgraded.chats.values()
        if chat.id > 0
        for sent in chat.messages.values()
        for button in sent.buttons
        if button.data
    }
    upgraded.chats["blocker"].unblock()
    unknown = await upgraded.press_data(upgraded.owner, upgraded.old["review"], "nonsense:1:1")
    answers = {data: await upgraded.press_data(*place, data) for data, place in buttons.items()}

    assert len({data.partition(":")[0] for data in answers}) >= 12
    assert [data for data, answer in answers.items() if answer in (None, unknown)] == []


@pytest.mark.parametrize(
    ("name", "old", "new", "shown"),
    [
        ("open", "6시 반", "7시 반", "🚕 정문 → 대전역 · 오늘 19:30"),
        ("open", "구해요", "구해요 (마감)", "🔒 마감 · 정문 → 대전역 · 오늘 18:30"),
        ("closed_by_edit", "(마감) ", "", "🚕 정문 → 둔산동 · 오늘 21:00"),
        ("closed_by_edit", "", "", "🔒 마감 · 정문 → 둔산동 · 오늘 21:00"),
        ("changed", "", "", "🚕 후문 → 대전역 · 오늘 19:10"),
        ("changed", "구해요", "구합니다", "🚕 후문 → 대전역 · 오늘 19:10"),
        ("changed", "후문", "정문", "🚕 정문 → 대전역 · 오늘 19:10"),
        ("changed", "7시", "8시", "🚕 후문 → 대전역 · 오늘 20:"),
        ("changed follow-up", "", "", "🚕 후문 → 대전역 · 오늘 19:10"),
        ("changed follow-up", "늦출게요", "늦출게요!", "🚕 후문 → 대전역 · 오늘 19:10"),
        ("full", "구해요", "구합니다", "🔒 마감 · 정문 → 오송역 · 오늘 20:00"),
        ("cancelled", "타실", "가실", "❌ 취소 · 기숙사 → 터미널"),
        ("withdrawn", "타실", "가실", "🚫"),
    ],
)
async def test_editing_an_old_message_changes_only_what_the_edit_changed(upgraded, name, old, new, shown):
    message, ride = upgraded.old[name], name.split()[0]
    await upgraded.edit(message, message.text.replace(old, new), by=upgraded.chats[f"{ride} poster"])

    assert headline(upgraded.old[f"{ride} alert"]).startswith(shown)


async def test_an_old_ride_follows_new_words_and_reminds_those_who_joined_it(upgraded):
    old, people = upgraded.old, upgraded.chats
    await upgraded.post("마감", by=people["changed poster"], reply_to=old["changed follow-up"])
    assert headline(old["changed alert"]).startswith("🔒 마감")
    await upgraded.post("취소합니다", by=people["untimed poster"])
    assert headline(old["untimed alert"]).startswith("❌ 취소")

    await upgraded.wait(minutes=36)
    assert headline(people["station"].inbox[-1]) == "⏰ 곧 출발 · 정문 → 대전역 · 오늘 18:30"


async def test_an_admin_can_take_back_an_old_correction(upgraded):
    await upgraded.ask(upgraded.admin, "/taxi", upgraded.group, reply_to=upgraded.old["withdrawn"])
    assert headline(upgraded.old["withdrawn alert"]).startswith("🚕 정문 → 공항")


async def test_old_places_and_ignored_words_still_count(upgraded):
    rider = await upgraded.rider("카이스트", name="새내기")
    rider.inbox.clear()
    await upgraded.post("내일 밤 9시 대전역에서 카이 택시 같이 타실 분 치킨 드림", by=upgraded.admin)
    await upgraded.post("내일 밤 11시 대전역에서 카이 택시 같이 타실 분")
    assert ["23:00" in alert.text for alert in rider.inbox] == [True]
