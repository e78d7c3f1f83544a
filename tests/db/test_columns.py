from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from sqlalchemy import Enum, String

from db import groups, people, rides
from db.errors import WrongKey
from db.records import Group, Person, Ride
from db.tables import metadata

SEOUL, NEW_YORK = ZoneInfo("Asia/Seoul"), ZoneInfo("America/New_York")
EVENING = datetime(2027, 3, 12, 18, 30, tzinfo=SEOUL)
WORDS = {
    "text": "6시 반 정문에서 대전역 택시 같이 타실 분",
    "poster_name": "김하늘",
    "poster_username": "haneul_rides",
    "origin": "정문",
    "destination": "대전역",
}


def add_ride(tx, posted=EVENING, **changes):
    group = groups.add(tx, Group(chat_id=-1_000_000_000_001, title="카이스트 택시방", language="ko"))
    ids = {"group_id": group.id, "chat_id": group.chat_id, "message_id": 1, "poster_id": 5_000_000_001}
    return rides.add(tx, Ride(posted=posted, expires=posted, **ids, **WORDS | changes))


def bytes_on_disk(database, folder):
    def read_server_files(tx):
        tx.exec_driver_sql("CHECKPOINT")
        query = "SELECT pg_read_binary_file(pg_relation_filepath(relid)) FROM pg_stat_user_tables"
        return b"".join(tx.exec_driver_sql(query).scalars())

    if files := list(folder.iterdir()):
        return b"".join(file.read_bytes() for file in files)
    return database.run(read_server_files)


def test_text_and_names_are_not_in_the_clear_in_the_files(database, tmp_path):
    database.run(add_ride)
    database.run(lambda tx: people.add(tx, Person(id=7, name="이바다", username="bada_sea", language="ko")))
    stored = bytes_on_disk(database, tmp_path)
    assert b"OPEN" in stored, "the ride's state is not encrypted, so its row was among what was read"
    secrets = [*WORDS.values(), "카이스트 택시방", "이바다", "bada_sea"]
    assert [secret for secret in secrets if secret.encode() in stored] == []


def test_no_column_that_could_hold_peoples_words_is_left_unencrypted():
    in_the_clear = {
        str(column)
        for table in metadata.sorted_tables
        for column in table.columns
        if isinstance(column.type, String) and not isinstance(column.type, Enum)
    }
    assert in_the_clear == {
        *(
            "facts.name",
            "groups.language",
            "groups.refusal",
            "people.language",
            "examples.label",
            "examples.marks",
        ),
        *("verdicts.model", "models.folder", "models.version", "models.base"),
    }


@pytest.mark.parametrize(
    "text",
    ["", "🚕\x00\u2028'); DROP TABLE rides; -- %s", "가" * 4096, None],
    ids=["empty", "odd", "long", "none"],
)
def test_any_text_comes_back_as_it_was(database, text):
    ride = database.run(lambda tx: add_ride(tx, text=text))
    assert database.run(lambda tx: rides.get(tx, ride.id)) == ride


def test_a_wrong_key_is_refused_and_changes_nothing(open_database):
    ride = open_database().run(add_ride)
    with pytest.raises(WrongKey, match="taxipot reset-key"):
        open_database(key="a key from somewhere else")
    assert open_database().run(lambda tx: rides.get(tx, ride.id)) == ride


@pytest.mark.parametrize(
    "moment",
    [
        datetime(2027, 1, 1, 0, 30, 0, 123456, tzinfo=SEOUL),
        datetime(2027, 11, 7, 1, 30, fold=1, tzinfo=NEW_YORK),
        datetime(2040, 2, 29, 23, 59, 59, tzinfo=UTC),
    ],
    ids=str,
)
def test_a_time_comes_back_as_the_same_instant_in_the_bots_zone(open_database, moment):
    ride = open_database(zone="America/New_York").run(lambda tx: add_ride(tx, moment))
    posted = open_database(zone="Asia/Seoul").run(lambda tx: rides.get(tx, ride.id)).posted
    assert (posted.timestamp(), posted.tzinfo) == (moment.timestamp(), SEOUL)


def test_times_in_different_zones_compare_as_instants(database):
    ride = database.run(add_ride)
    assert database.run(lambda tx: rides.overdue(tx, datetime(2027, 3, 12, 9, 29, tzinfo=UTC))) == []
    assert database.run(lambda tx: rides.overdue(tx, datetime(2027, 3, 12, 9, 30, tzinfo=UTC))) == [ride]
