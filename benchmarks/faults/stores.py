"""A throw-away database on either engine: how it fails, and a tally of what was applied to it."""

import asyncio
import os
import resource
import shutil
import socket
import subprocess
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from db.engine import connect, parse_url

# Triggers write these rows, so they are committed or lost with the bot's own. The bot knows nothing of them.
_TALLIES = {
    "verdicts": "INSERT INTO applied VALUES (NEW.chat_id, NEW.message_id)",
    "outbox": "INSERT INTO applied SELECT NEW.chat_id, 0 WHERE NEW.topic = 'REPLY'",
}


class Store(ABC):
    url: str
    failure: str

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @abstractmethod
    def failing(self, bot_pid: int) -> AbstractAsyncContextManager[None]: ...

    @abstractmethod
    def _trigger(self, table: str, action: str) -> list[str]: ...

    def begin_tally(self) -> None:
        self._execute("CREATE TABLE applied (chat_id BIGINT, message_id BIGINT)")
        for table, action in _TALLIES.items():
            for statement in self._trigger(table, action):
                self._execute(statement)

    def tally(self) -> Counter[tuple[int, int]]:
        """How often each (chat, message) was judged, and each (chat, 0) was queued a reply."""
        return Counter(map(tuple, self._execute("SELECT * FROM applied")))

    def mail(self) -> int:
        return int(self._execute("SELECT count(*) FROM outbox WHERE pending")[0][0])

    def _execute(self, statement: str) -> list[Any]:
        engine = connect(parse_url(self.url))
        try:
            with engine.begin() as tx:
                result = tx.exec_driver_sql(statement)
                return list(result) if result.returns_rows else []
        finally:
            engine.dispose()


class Sqlite(Store):
    failure = "full disk"
    _ROOM = 6000
    """In bytes. It ends inside a page of the log, so that a write may be torn."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self.url = f"sqlite:///{folder / 'taxipot.db'}"

    @asynccontextmanager
    async def failing(self, bot_pid: int) -> AsyncIterator[None]:
        usual = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.prlimit(bot_pid, resource.RLIMIT_FSIZE, (self._ROOM, usual[1]))
        yield
        with suppress(ProcessLookupError):
            resource.prlimit(bot_pid, resource.RLIMIT_FSIZE, usual)

    def _trigger(self, table: str, action: str) -> list[str]:
        return [f"CREATE TRIGGER tally_{table} BEFORE INSERT ON {table} BEGIN {action}; END"]


class Postgres(Store):
    failure = "database crash and restart"

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self._port = free.getsockname()[1]
        self.url = f"postgresql://taxipot@127.0.0.1:{self._port}/postgres"
        self._user = "postgres" if os.geteuid() == 0 else None  # The server refuses to run as root.
        if self._user:
            shutil.chown(folder, self._user)
        self._run(
            "initdb", "--username=taxipot", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"
        )

    def start(self) -> None:
        self._run("pg_ctl", "start", "--log=log", f"--options=-h 127.0.0.1 -p {self._port} -k ''")

    def crash(self) -> None:
        self._run("pg_ctl", "stop", "--mode=immediate")

    @asynccontextmanager
    async def failing(self, bot_pid: int) -> AsyncIterator[None]:
        await asyncio.to_thread(self.crash)
        try:
            yield
        finally:
            await asyncio.to_thread(self.start)

    def _trigger(self, table: str, action: str) -> list[str]:
        return [
            f"CREATE FUNCTION tally_{table}() RETURNS trigger LANGUAGE plpgsql "
            f"AS $$ BEGIN {action}; RETURN NEW; END $$",
            f"CREATE TRIGGER tally BEFORE INSERT ON {table} FOR EACH ROW EXECUTE FUNCTION tally_{table}()",
        ]

    def _run(self, program: str, *arguments: str) -> None:
        command = [postgres_program(program) or program, "--pgdata=data", *arguments]
        subprocess.run(command, cwd=self.folder, user=self._user, check=True, stdout=subprocess.DEVNULL)


def postgres_program(name: str) -> str | None:
    """Debian keeps the server's programs off the PATH."""
    debian = max(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), default=None)
    return str(debian) if debian else shutil.which(name)


@contextmanager
def throw_away(engine: str) -> Iterator[Store]:
    with TemporaryDirectory() as folder:
        if engine == "sqlite":
            yield Sqlite(Path(folder))
            return
        server = Postgres(Path(folder))
        server.start()
        try:
            yield server
        finally:
            server.crash()
