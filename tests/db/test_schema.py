import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import exc

from db import groups, people, subscriptions
from db.errors import StorageError
from db.records import Group, Person, Subscription
from db.tables import metadata


def test_migrations_build_the_schema_that_the_tables_describe(database):
    assert database.run(lambda tx: compare_metadata(MigrationContext.configure(tx), metadata)) == []


def test_opening_again_keeps_the_data(open_database):
    person = Person(id=5_000_000_001, name="하늘", language="ko")
    open_database().run(lambda tx: people.add(tx, person))
    assert open_database().run(lambda tx: people.get(tx, person.id)) == person


def test_a_database_from_a_newer_version_is_refused(database, open_database):
    database.run(lambda tx: tx.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(StorageError, match="newer Taxipot"):
        open_database()


def test_another_programs_database_is_refused(database, open_database):
    database.run(lambda tx: tx.exec_driver_sql("DROP TABLE alembic_version"))
    with pytest.raises(StorageError, match=r"already exists.*TAXIPOT_DATABASE_URL"):
        open_database()


def test_foreign_keys_are_enforced(database):
    with pytest.raises(exc.IntegrityError):
        database.run(lambda tx: subscriptions.add(tx, Subscription(person_id=404)))


def test_the_id_of_a_deleted_row_is_not_given_out_again(database):
    def add_group(tx):
        return groups.add(tx, Group(chat_id=-1_000_000_000_001, title="택시방", language="ko")).id

    first = database.run(add_group)
    database.run(lambda tx: tx.execute(metadata.tables["groups"].delete()))
    assert database.run(add_group) > first
