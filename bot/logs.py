"""Logging that holds neither the token nor anyone's words."""

import logging
import re
import traceback
from typing import Any

_TOKEN = re.compile(r"\d{3,}(?::|%3A)[\w-]{20,}")


class DiscreetFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _TOKEN.sub("<token>", super().format(record))

    def formatException(self, ei: Any) -> str:
        """Where it failed and how, but not the exception's message, which may quote a post."""
        kind, _, trace = ei
        return "".join(traceback.format_tb(trace)) + str(kind.__name__)


def configure() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(DiscreetFormatter("%(asctime)s %(levelname)s %(message)s"))
    # Below WARNING, the libraries log URLs with the token in them, and whole updates.
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("apscheduler").setLevel(logging.ERROR)
    logging.getLogger("bot").setLevel(logging.INFO)
