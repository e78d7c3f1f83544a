"""A database that fails, and a second instance."""

import asyncio
import sqlite3
from contextlib import closing

import psycopg
import pytest
from sqlalchemy import event, exc, text

from bot.errors import TaxipotError
from db import installation
from db.database import Database
from db.errors import Unavailable
from db.lock import instance_lock
from tests.bot.campus import POST, Campus
from tests.faults.scripts import until

OTHER_CONNECTIONS = """
    SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()
"""


def break_database(campus):
    """Every transaction fails until the function that this returns is called."""
    engine = campus.bot.app.runtime.database._engine

    def fail(_connection):
        raise exc.OperationalError("BEGIN", None, sqlite3.OperationalError("database or disk is full"))

    event.listen(engine, "begin", fail, insert=True)
    return lambda: event.remove(engine, "begin", fail)


async def test_nothing_is_confirmed_or_skipped_while_the_database_is_down(campus, caplog):
    rider = await campus.rider()
    mend = break_database(campus)

    campus.poster.say(POST, campus.group)
    await until(lambda: "disk is full" in caplog.text)
    await asyncio.sleep(0.2)
    assert (campus.telegram.pending, rider.inbox) == (1, [])

    mend()
    await campus.settle()
    assert len(rider.inbox) == 1


async def test_the_bot_stops_when_asked_though_the_database_is_down(campus, caplog):
    rider = await campus.rider()
    break_database(campus)
    campus.poster.say(POST, campus.group)
    await until(lambda: "disk is full" in caplog.text)

    await campus.restart()

    assert len(rider.inbox) == 1


async def test_a_scrub_that_a_crash_cut_short_is_done_at_the_next_start(campus, monkeypatch):
    rewrites = []
    monkeypatch.setattr(Database, "_rewrite", lambda database: rewrites.append(database))
    campus.query(lambda tx: installation.put(tx, installation.Key.SCRUB_DUE, "yes"))

    await campus.restart()
    await until(lambda: rewrites)
    await campus.restart()

    assert len(rewrites) == 1


async def test_a_wrong_statement_is_not_waited_for_as_an_outage(campus):
    with pytest.raises(exc.DBAPIError, match="nowhere"):
        await campus.bot.app.runtime.database.transact(lambda tx: tx.execute(text("SELECT * FROM nowhere")))


async def test_a_standby_is_silent_until_it_takes_over(campus, database_url):
    rider = await campus.rider()
    second = Campus(campus.telegram, campus.clock, campus.data_dir, database_url)
    standby = asyncio.create_task(second.start(**campus.options))

    await campus.post()
    await asyncio.sleep(0.2)
    assert not standby.done()

    await campus.stop()
    campus.poster.say("9시 쪽문에서 오송역 택시 같이 타실 분", campus.group)
    await standby
    await second.stop()
    assert len(rider.inbox) == 2


async def test_an_instance_that_lost_the_lock_writes_nothing_more_and_exits(campus, database_url):
    if not database_url.startswith("postgresql"):
        pytest.skip("A lock file cannot be lost.")
    database, usurper = campus.bot.app.runtime.database, instance_lock(database_url)
    with closing(psycopg.connect(database_url, autocommit=True)) as server:
        bots = server.execute(OTHER_CONNECTIONS).fetchall()
        assert not usurper.hold()
        for (pid,) in bots:  # As a restart of the server would, after which the standby is quicker.
            server.execute("SELECT pg_terminate_backend(%s, 5000)", [pid])
        assert usurper.hold()

    for _ in range(5):
        with pytest.raises(Unavailable):
            database.run(lambda tx: tx.execute(text("SELECT 1")))
    await asyncio.wait([campus.bot.running])
    with pytest.raises(TaxipotError, match="Another instance has taken over"):
        await campus.stop()
    usurper.release()
