"""The bot behind a real PgBouncer, in both of its usual modes."""

import os
import shutil
import socket
import subprocess
from contextlib import closing

import psycopg
import pytest
from sqlalchemy import make_url, text

from bot.demo.rig import FakeClock
from bot.demo.standin import StandIn
from db import people, raw, snapshots
from db.database import Database
from db.errors import Unavailable
from db.lock import instance_lock
from tests.bot.campus import FRIDAY_AT_FIVE, Campus
from tests.conftest import POSTGRES

PGBOUNCER = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
LOCK_HOLDER = """
    FROM pg_stat_activity JOIN pg_locks USING (pid)
    WHERE locktype = 'advisory' AND datname = current_database()
"""
pytestmark = [
    pytest.mark.skipif(not (POSTGRES and PGBOUNCER), reason="It needs PostgreSQL and PgBouncer."),
    pytest.mark.parametrize("database_url", ["postgresql"], indirect=True),
]


@pytest.fixture(params=["session", "transaction"])
def pooled_url(request, database_url, tmp_path):
    server = make_url(database_url)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    (tmp_path / "pgbouncer.ini").write_text(
        f"[databases]\n* = host={server.host} port={server.port} user={server.username} "
        f"password={server.password}\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = any\n"
        f"pool_mode = {request.param}\nserver_round_robin = 1\nlog_connections = 0\nlog_disconnections = 0\n"
    )
    as_user = ["--user=nobody"] if os.geteuid() == 0 else []  # It refuses to run as root.
    command = [PGBOUNCER, *as_user, tmp_path / "pgbouncer.ini"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as pooler:
        try:
            assert any("process up" in line for line in pooler.stderr)
            yield server.set(host="127.0.0.1", port=port).render_as_string(hide_password=False)
        finally:
            pooler.kill()


async def test_the_bot_alerts_forgets_and_is_backed_up(pooled_url, tmp_path, caplog):
    clock = FakeClock(FRIDAY_AT_FIVE)
    async with StandIn(clock=clock, limits=False) as telegram:
        campus = Campus(telegram, clock, tmp_path, pooled_url)
        campus.options["model"] = "rules"
        await campus.open()
        rider, leaver = await campus.rider(), await campus.rider()
        await campus.post()
        await campus.press_data(
            leaver, question := await campus.ask(leaver, "/forget"), question.buttons[0].data
        )
        snapshots.take(pooled_url, tmp_path / "snapshot.db")
        await campus.stop()

    assert len(rider.inbox) == 1
    with raw.transaction(raw.sqlite_url(tmp_path / "snapshot.db")) as snapshot:
        assert [people.is_reachable(snapshot, one.id) for one in (rider, leaver)] == [True, False]
    assert [record.getMessage() for record in caplog.records if record.levelname == "ERROR"] == []


def test_only_one_instance_holds_the_lock_and_it_ends_with_its_holder(pooled_url):
    first, second = instance_lock(pooled_url), instance_lock(pooled_url)
    assert [(first.hold(), second.hold()) for _ in range(10)] == [(True, False)] * 10
    first.release()
    assert any(second.hold() for _ in range(10_000))
    second.release()


def test_an_instance_that_lost_the_lock_begins_no_more_work(pooled_url, database_url):
    lock, usurper = instance_lock(pooled_url), instance_lock(pooled_url)
    with closing(Database(pooled_url, "the key of this test", FRIDAY_AT_FIVE.tzinfo)) as database:
        database.fence(lock)
        database.prepare()
        with psycopg.connect(database_url) as server:
            server.execute(f"SELECT pg_terminate_backend(pid, 5000) {LOCK_HOLDER}")
        assert usurper.hold()
        for _ in range(3):
            with pytest.raises(Unavailable):
                database.run(lambda tx: tx.execute(text("SELECT 1")))
    lock.release()
    usurper.release()


def test_the_lock_does_not_keep_vacuum_from_erasing_rows(pooled_url, database_url):
    lock = instance_lock(pooled_url)
    assert lock.hold()
    with psycopg.connect(database_url) as server:
        assert server.execute(f"SELECT backend_xmin, backend_xid {LOCK_HOLDER}").fetchall() == [(None, None)]
    lock.release()
