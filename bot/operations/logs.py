"""Logging that holds neither the token nor anyone's words."""

import logging
import re
import sys
import traceback
from types import TracebackType
from typing import Any

_TOKEN = re.compile(r"\d{3,}(?::|%3A)[\w-]{20,}")
_OURS = ("bot", "db", "ml")


class DiscreetFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        if record.name.partition(".")[0] not in _OURS:
            # Libraries quote anything: python-telegram-bot logs all of an answer that it cannot parse.
            place = f"{record.name} reports a problem ({record.filename}:{record.lineno})."
            record = logging.makeLogRecord(vars(record) | {"msg": place, "args": None, "exc_text": None})
        return _TOKEN.sub("<token>", super().format(record))

    def formatException(self, ei: Any) -> str:
        """Where it failed and how, but not the exception's message, which may quote a post."""
        kind, _, trace = ei
        return "".join(traceback.format_tb(trace)) + str(kind.__name__)


def configure() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(DiscreetFormatter("%(asctime)s %(levelname)s %(message)s"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("apscheduler").setLevel(logging.ERROR)
    for package in _OURS:
        logging.getLogger(package).setLevel(logging.INFO)
    logging.raiseExceptions = False  # A record that could not be written would be printed raw.
    sys.excepthook = _log_crash


def _log_crash(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    logging.getLogger(__name__).critical("The bot has crashed.", exc_info=(kind, error, trace))
