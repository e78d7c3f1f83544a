import re
import shutil
from zipfile import ZipFile

import pytest

from bot.demo.standin import Fault
from db import groups, people, raw, snapshots
from db.records import Group
from ml.models import folder as model_folder
from tests.cli.operating import POST, everything_stored, keep_a_model, query
from tests.faults.scripts import fail_all


@pytest.fixture
async def used(site):
    """A running bot that has alerted one rider."""
    await site.open()
    site.subscriber = await site.rider("대전역")
    await site.post(POST)
    return site


@pytest.fixture
def move(monkeypatch, tmp_path):
    """Points the environment at a new data directory that holds only the key, and at SQLite unless told."""

    def to(name, database_url=""):
        (tmp_path / name).mkdir()
        shutil.copy(tmp_path / "data/secret.key", tmp_path / name)
        monkeypatch.setenv("TAXIPOT_DATA_DIR", str(tmp_path / name))
        monkeypatch.setenv("TAXIPOT_DATABASE_URL", database_url)
        return tmp_path / name

    return to


def add_group(tx):
    return groups.add(tx, Group(chat_id=-1, title="새 방", language="ko")).id


async def test_a_backup_of_a_running_bot_restores_every_row_and_model(used, operate, move):
    assert (await operate("backup", "first.zip")).status == 0
    await used.stop()
    model = keep_a_model()
    before = everything_stored()
    await operate("backup", "second.zip")

    home = move("new 집 100%?")
    assert (await operate("restore", "second.zip")).out.startswith("Restored, and the key fits.")
    after = everything_stored()
    assert [ride.doubtful for ride in after["rides"]] == [True]
    for stored in (before, after):
        stored["rides"] = {tuple({**ride._mapping, "doubtful": None}.values()) for ride in stored["rides"]}
        stored["outbox"] = {(entry.id, entry.topic, entry.message_id) for entry in stored["outbox"]}
    assert after == before
    assert model_folder.read(home / "models" / model.name).version == model_folder.read(model).version


async def test_a_restored_bot_carries_on_where_the_backup_left_off(used, operate, move):
    await operate("backup", "backup.zip")
    await used.stop()
    used.data_dir = move("new")
    await operate("restore", "backup.zip")

    await used.start(database_url=None)
    await used.post("마감")
    await used.post(POST, by=used.admin)
    closed, fresh = used.subscriber.inbox
    assert "마감" in closed.text
    assert "총무" in fresh.text


async def test_a_restore_does_not_revive_a_handover_link_and_names_the_owners(site, operate, move):
    await site.start(owners=set())
    await site.ask(site.owner, "/start " + (await site.bot.app.owner_link()).split("=")[-1])
    [code] = re.findall(r"owner-\w+", (await site.ask(site.owner, "/handover")).text)
    await operate("backup", "backup.zip")
    await site.ask(site.admin, f"/start {code}")
    await site.stop()

    site.data_dir = move("new")
    assert f"The owners are now 주인 ({site.owner.id})." in (await operate("restore", "backup.zip")).out
    await site.start(database_url=None)
    await site.ask(site.poster, f"/start {code}")
    assert site.query(people.owner_ids) == {site.owner.id}


async def test_a_ride_cancelled_since_the_backup_is_not_vouched_for(used, operate, move):
    await used.press(used.subscriber, used.subscriber.inbox[0], "같이 타요")
    await operate("backup", "backup.zip")
    await used.post("취소합니다")
    await used.stop()
    used.data_dir = move("new")
    await operate("restore", "backup.zip")
    used.subscriber.inbox.clear()

    await used.start(database_url=None)
    await used.wait(minutes=30)
    [reminder] = used.subscriber.inbox
    assert reminder.text.startswith("❓ 확인 필요")
    assert "❓" in used.group.pinned[-1].text


async def test_unsent_alerts_are_restored_with_a_warning_and_unsent_replies_are_dropped(site, operate, move):
    await site.open()
    rider = await site.rider()
    fail_all(site.telegram, Fault.flood(60), "sendMessage")
    site.poster.say(POST, site.group)
    rider.say("/rides")
    await site.telegram.confirmed()
    await site.stop()
    await operate("backup", "backup.zip")
    site.telegram.faults = None

    site.data_dir = move("new")
    await operate("restore", "backup.zip")
    await site.start(database_url=None)
    [alert] = rider.inbox
    assert "정문 → 대전역" in alert.text
    assert "바뀌었을 수 있어요" in alert.text


async def test_a_backup_holds_neither_the_key_nor_anyones_words(used, operate, tmp_path):
    assert "secret.key" in (await operate("backup", "backup.zip")).out
    with ZipFile("backup.zip") as archive:
        [content] = map(archive.read, archive.namelist())
    secrets = [used.settings.key_file.read_text().strip(), used.telegram.token, "대전역", "하늘", "택시방"]
    assert [secret for secret in secrets if secret.encode() in content] == []
    assert (tmp_path / "backup.zip").stat().st_mode & 0o077 == 0


def test_sqlite_moves_to_either_engine_and_back_without_reusing_an_id(taxipot, move, database_url):
    query(lambda tx: people.add_owner(tx, 5_000_000_001))
    keep_a_model()
    before = everything_stored()
    taxipot("backup", "from-sqlite.zip")
    given_out_since = query(add_group)

    move("there", database_url)
    assert taxipot("restore", "from-sqlite.zip").status == 0
    assert everything_stored() == before
    assert (given_out_there := query(add_group)) > given_out_since
    query(lambda tx: tx.exec_driver_sql("DELETE FROM groups"))
    taxipot("backup", "back.zip")

    move("back")
    assert taxipot("restore", "back.zip").status == 0
    assert query(add_group) > given_out_there


def test_a_model_made_after_a_restore_gets_the_next_number(taxipot, move, database_url):
    keep_a_model()
    taxipot("backup", "backup.zip")
    home = move("there", database_url)
    taxipot("restore", "backup.zip")
    shutil.rmtree(home / "models")
    keep_a_model()
    assert {model.id for model in everything_stored()["models"]} == {1, 2}


def test_a_snapshot_neither_waits_for_a_writer_nor_sees_half_its_work(
    taxipot, monkeypatch, database_url, tmp_path
):
    def snapshot_halfway(tx):
        people.add_owner(tx, 2)
        snapshots.take(database_url, tmp_path / "snapshot.db")

    monkeypatch.setenv("TAXIPOT_DATABASE_URL", database_url)
    query(lambda tx: people.add_owner(tx, 1))
    query(snapshot_halfway)
    with raw.transaction(raw.sqlite_url(tmp_path / "snapshot.db")) as snapshot:
        assert people.owner_ids(snapshot) == {1}


async def test_restore_refuses_to_run_under_a_live_bot_or_over_data(used, operate):
    await operate("backup", "backup.zip")
    assert "Stop it" in (await operate("restore", "backup.zip")).refusal
    await used.stop()
    before = everything_stored()
    assert "already holds data" in (await operate("restore", "backup.zip")).refusal
    assert everything_stored() == before


def test_a_bot_that_was_started_but_never_used_is_restored_over_and_asks_for_the_key(
    taxipot, monkeypatch, tmp_path
):
    query(add_group)
    taxipot("backup", "backup.zip")
    monkeypatch.setenv("TAXIPOT_DATA_DIR", str(tmp_path / "new"))
    query(people.owner_ids)
    assert "put the backup's key in" in taxipot("restore", "backup.zip").out
    shutil.copy(tmp_path / "data/secret.key", tmp_path / "new")
    assert [group.title for group in query(groups.present)] == ["새 방"]


def test_a_missing_model_is_named_and_does_not_stop_the_backup(taxipot):
    shutil.rmtree(model := keep_a_model())
    run = taxipot("backup", "backup.zip")
    assert run.status == 0
    assert f"{model} is missing" in run.err


def test_backup_refuses_a_database_that_no_bot_has_used(taxipot, tmp_path):
    assert "No bot has used this database" in taxipot("backup", "backup.zip").refusal
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("file", "cause"),
    [("data/secret.key", "exists already"), ("data", "exists already"), ("no/such.zip", "No such file")],
)
def test_backup_refuses_a_place_it_cannot_or_must_not_write(taxipot, file, cause):
    query(add_group)
    assert cause in taxipot("backup", file).refusal
    assert len(query(groups.present)) == 1


def archive_of(name, content):
    def write(file):
        with ZipFile(file, "w") as archive:
            archive.writestr(name, content)

    return write


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: file.unlink(), "No such file"),
        (lambda file: file.write_bytes(b""), "damaged"),
        (lambda file: file.write_bytes(file.read_bytes()[:-100]), "damaged"),
        (
            lambda file: file.write_bytes(file.read_bytes()[:200] + bytes(9) + file.read_bytes()[209:]),
            "damaged",
        ),
        (archive_of("photo.jpg", b"..."), "no backup"),
        (archive_of("taxipot.db", b""), "no Taxipot database"),
        (archive_of("taxipot.db", b"not a database " * 99), "no Taxipot database"),
    ],
)
def test_restore_refuses_what_is_not_a_whole_backup(taxipot, move, tmp_path, spoil, cause):
    query(add_group)
    taxipot("backup", "backup.zip")
    spoil(tmp_path / "backup.zip")
    move("new")
    assert cause in taxipot("restore", "backup.zip").refusal
    assert query(groups.present) == []


def test_restore_refuses_a_backup_from_a_newer_version(taxipot, move):
    query(lambda tx: tx.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'"))
    taxipot("backup", "backup.zip")
    move("new")
    assert "newer Taxipot" in taxipot("restore", "backup.zip").refusal
