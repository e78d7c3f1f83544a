"""A real database for each test: SQLite, and PostgreSQL too when TAXIPOT_TEST_POSTGRES names a server."""

import os
from uuid import uuid4

import psycopg
import pytest
from sqlalchemy import make_url

POSTGRES = os.environ.get("TAXIPOT_TEST_POSTGRES")


@pytest.fixture(params=["sqlite", "postgresql"] if POSTGRES else ["sqlite"])
def database_url(request, tmp_path):
    if request.param == "sqlite":
        yield f"sqlite:///{tmp_path / 'taxipot.db'}"
        return
    name = f"taxipot_{uuid4().hex}"
    with psycopg.connect(POSTGRES, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
    yield make_url(POSTGRES).set(database=name).render_as_string(hide_password=False)
    with psycopg.connect(POSTGRES, autocommit=True) as server:
        server.execute(f"DROP DATABASE {name} WITH (FORCE)")
