"""A real database for each test: SQLite, and PostgreSQL too when TAXIPOT_TEST_POSTGRES names a server."""

import gc
import os
import shutil
from contextlib import contextmanager
from uuid import uuid4

import psycopg
import pytest
from sqlalchemy import event, make_url

from bot.cli import OBJECTS_BETWEEN_COLLECTIONS
from db import migrations, raw
from db.engine import _SQLITE_PRAGMAS, connect

POSTGRES = os.environ.get("TAXIPOT_TEST_POSTGRES")

gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)


def pytest_xdist_auto_num_workers():
    """One more than there are cores, to fill the time that tests spend waiting on real timers."""
    return os.cpu_count() + 1


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: not item.get_closest_marker("first"))


@pytest.fixture(scope="module", autouse=True)
def freeze_what_stays():
    """Modules and models stay in use, so the collector need not walk them again."""
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def compile_sql_once():
    """SQLAlchemy compiles each statement once per dialect object, and each new engine has its own.

    So a SQLite database takes over the dialect of one that was closed. Open ones never share a dialect,
    because the encryption key is tied to it.
    """
    compiled, spare_dialects = {}, []

    def release_dialect(engine):
        if engine.dialect.server_version_info:  # Or else it never connected, and is not set up.
            spare_dialects.append(engine.dialect)

    def connect_with_spare_dialect(url):
        engine = connect(url)
        if engine.name == "sqlite":
            engine.dialect = spare_dialects.pop() if spare_dialects else engine.dialect
            engine.update_execution_options(compiled_cache=compiled)
            event.listen(engine, "engine_disposed", release_dialect, once=True)
        return engine

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("db.database.connect", connect_with_spare_dialect)
        yield


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(monkeypatch):
    """Only a power cut could tell. Bots in processes of their own still wait."""
    monkeypatch.setattr("db.engine._SQLITE_PRAGMAS", (*_SQLITE_PRAGMAS, "synchronous = OFF"))


@contextmanager
def postgresql_database(template="template1"):
    name = f"taxipot_{uuid4().hex}"
    with psycopg.connect(POSTGRES, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    yield make_url(POSTGRES).set(database=name).render_as_string(hide_password=False)
    with psycopg.connect(POSTGRES, autocommit=True) as server:
        server.execute(f"DROP DATABASE {name} WITH (FORCE)")


def migrate(url):
    with raw.transaction(url) as tx:
        migrations.upgrade(tx)


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    file = tmp_path_factory.mktemp("template") / "taxipot.db"
    migrate(raw.sqlite_url(file))
    return file


@pytest.fixture(scope="session")
def migrated_template():
    with postgresql_database() as url:
        migrate(url)
        yield make_url(url).database


@pytest.fixture(params=["sqlite", "postgresql"] if POSTGRES else ["sqlite"])
def database_url(request, tmp_path):
    """A campus starts from a copy of the empty tables, which is far quicker than migrating."""
    has_tables = "empty_campus" in request.fixturenames
    if request.param == "sqlite":
        file = tmp_path / "taxipot.db"
        if has_tables:
            shutil.copy(request.getfixturevalue("migrated_file"), file)
        yield f"sqlite:///{file}"
        return
    with postgresql_database(
        request.getfixturevalue("migrated_template") if has_tables else "template1"
    ) as url:
        yield url
