"""Where lines come from: a prompt on a terminal, or else standard input. Both end with EOFError."""

import asyncio
import sys
from concurrent.futures import Future
from contextlib import suppress
from threading import Thread
from typing import Protocol

from prompt_toolkit import PromptSession
from prompt_toolkit.patch_stdout import patch_stdout

_REMINDER = " 7 presses a button · :dm NAME · :group NAME · :wait 30 · :help · :quit"
_SECONDS_FOR_FIRST_LINE = 3.0
"""A script or a CI job may leave standard input open and never write to it."""


class Keyboard(Protocol):
    @property
    def is_live(self) -> bool:
        """Whether someone is watching as it happens."""

    async def read(self, prompt: str) -> str: ...


class Terminal:
    is_live = True

    def __init__(self) -> None:
        # Erased, because the line comes back as part of the conversation.
        self._session: PromptSession[str] = PromptSession(
            erase_when_done=True, bottom_toolbar=_REMINDER, interrupt_exception=EOFError
        )

    async def read(self, prompt: str) -> str:
        with patch_stdout(raw=True):
            return await self._session.prompt_async([("bold", f"\n{prompt} › ")])


class Pipe:
    is_live = False

    def __init__(self) -> None:
        self._patience: float | None = _SECONDS_FOR_FIRST_LINE

    async def read(self, prompt: str) -> str:
        line: Future[bytes] = Future()
        line.set_running_or_notify_cancel()
        # A daemon, for a read cannot be cancelled and must not hold up the exit.
        Thread(target=lambda: line.set_result(_read_line()), daemon=True).start()
        with suppress(TimeoutError):
            if content := await asyncio.wait_for(asyncio.wrap_future(line), self._patience):
                self._patience = None
                return content.decode("utf-8-sig", "replace")
        raise EOFError


def attached() -> Keyboard:
    return Terminal() if sys.stdin and sys.stdin.isatty() and sys.stdout.isatty() else Pipe()


def _read_line() -> bytes:
    """Unbuffered, since Python cannot shut down while a thread holds the lock of sys.stdin's buffer."""
    if not sys.stdin or sys.stdin.isatty():
        return b""
    with suppress(OSError), open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as stream:
        return stream.readline()
    return b""
