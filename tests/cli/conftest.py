import asyncio
import io
import json
import os
import socket
import sys
from dataclasses import dataclass
from datetime import UTC, datetime

import pytest

from bot.cli import main
from bot.demo.rig import FakeClock
from bot.demo.standin import StandIn
from tests.bot.campus import Campus


@dataclass(frozen=True)
class Run:
    status: int
    out: str
    err: str

    @property
    def objects(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def refusal(self):
        """The one line in which the command failed."""
        assert self.status == 1
        [line] = [line for line in self.err.splitlines() if not line.endswith("%")]
        return line


@pytest.fixture
def taxipot(capsys, monkeypatch, tmp_path):
    """Runs `taxipot ARGUMENTS` in an empty folder, with none of the developer's settings."""
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith("TAXIPOT_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("TAXIPOT_DATA_DIR", str(tmp_path / "data"))

    def run(*arguments, stdin=""):
        monkeypatch.setattr(sys, "argv", ["taxipot", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        with pytest.raises(SystemExit) as ended:
            main()
        return Run(ended.value.code, *capsys.readouterr())

    return run


@pytest.fixture
async def site(taxipot, monkeypatch, tmp_path, database_url):
    """A campus whose bot has not been started, and an environment that names its stand-in and database."""
    clock = FakeClock(datetime.now(UTC))
    async with StandIn(clock=clock, limits=False) as telegram:
        campus = Campus(telegram, clock, tmp_path / "data", database_url)
        campus.options["model"] = "rules"
        monkeypatch.setenv("TAXIPOT_MODEL", "rules")
        monkeypatch.setenv("TAXIPOT_TOKEN", telegram.token)
        monkeypatch.setenv("TAXIPOT_API_URL", telegram.url)
        monkeypatch.setenv("TAXIPOT_DATABASE_URL", database_url)
        yield campus
        await campus.stop()


@pytest.fixture
def dead_address():
    """A loopback port that the test holds and does not listen on, so connecting is refused."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield "{}:{}".format(*held.getsockname())


@pytest.fixture
def operate(taxipot):
    """As `taxipot`, while the stand-in and the bot go on running."""
    return lambda *arguments, **options: asyncio.to_thread(taxipot, *arguments, **options)
