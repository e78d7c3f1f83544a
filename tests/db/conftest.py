from contextlib import ExitStack, closing
from zoneinfo import ZoneInfo

import pytest

from db.database import Database


@pytest.fixture
def open_database(database_url):
    """Opens the test's database, as often as a test likes."""
    with ExitStack() as opened:

        def open_(key="the key that was made first", zone="Asia/Seoul"):
            database = opened.enter_context(closing(Database(database_url, key, ZoneInfo(zone))))
            database.prepare()
            return database

        yield open_


@pytest.fixture
def database(open_database):
    return open_database()
