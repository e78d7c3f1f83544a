"""What can go wrong between the bot and Telegram."""

from collections.abc import Callable
from dataclasses import dataclass
from http import HTTPStatus
from typing import Self

from bot.demo.standin import protocol
from bot.demo.standin.protocol import ApiError, Json


@dataclass(frozen=True)
class Fault:
    """What the bot gets in place of its answer: an error, a page, or else silence and a closed connection.

    With `delivered`, the call takes effect first, which the bot has no way of knowing.
    """

    error: ApiError | None = None
    page: tuple[int, str] | None = None
    """A status and a body that are not the Bot API's, as a proxy might give."""
    silence: float = 0
    delivered: bool = False

    @classmethod
    def flood(cls, retry_after: int = 1) -> Self:
        return cls(protocol.too_many_requests(retry_after))

    @classmethod
    def conflict(cls) -> Self:
        return cls(protocol.conflict())

    @classmethod
    def server_error(cls, status: int = 502, *, delivered: bool = False) -> Self:
        return cls(ApiError(status, HTTPStatus(status).phrase), delivered=delivered)

    @classmethod
    def garbage(cls, body: str, status: int = 200, *, delivered: bool = False) -> Self:
        return cls(page=(status, body), delivered=delivered)

    @classmethod
    def hang(cls, seconds: float = 3600, *, delivered: bool = False) -> Self:
        return cls(silence=seconds, delivered=delivered)

    @classmethod
    def drop(cls, *, delivered: bool = False) -> Self:
        return cls(delivered=delivered)


Faults = Callable[[str, Json], Fault | None]
