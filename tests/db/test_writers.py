from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest
from sqlalchemy import func, select

from db import people, tables, updates
from db.lock import instance_lock

NOW = datetime(2027, 3, 12, tzinfo=UTC)


def test_several_writers_lose_nothing(open_database):
    def claim_all(database, stamp):
        for update_id in range(50):  # A claim reads and then writes, as most use cases do.
            database.run(lambda tx, key=(update_id, stamp): updates.claim(tx, [key], NOW))

    writers = [open_database() for _ in range(3)]
    with ThreadPoolExecutor(3) as threads:
        list(threads.map(claim_all, writers, range(3)))
    assert writers[0].run(lambda tx: tx.scalar(select(func.count()).select_from(tables.updates))) == 150


def test_a_transaction_that_fails_leaves_nothing(database):
    def fail_halfway(tx):
        people.add_owner(tx, 1)
        raise LookupError

    with pytest.raises(LookupError):
        database.run(fail_halfway)
    assert database.run(people.owner_ids) == set()


def test_one_instance_holds_the_lock_until_it_lets_go(database_url):
    first, second, third = (instance_lock(database_url) for _ in range(3))
    assert [first.hold(), second.hold(), first.hold()] == [True, False, True]
    first.release()
    # A server frees the lock once it has noticed that the connection is closed.
    assert any(second.hold() for _ in range(10_000))
    assert not third.hold()
    second.release()
    third.release()
