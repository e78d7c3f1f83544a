"""Column types that encrypt text and keep times in UTC, so that no query can forget to."""

from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo
from weakref import WeakKeyDictionary

from sqlalchemy import DateTime, Dialect, Engine, LargeBinary, TypeDecorator

from db.cipher import Cipher


@dataclass(frozen=True)
class Codec:
    cipher: Cipher
    zone: tzinfo


# A column type is shared by all engines, and sees only the dialect, of which each engine has its own.
_codecs: WeakKeyDictionary[Dialect, Codec] = WeakKeyDictionary()


def attach_codec(engine: Engine, codec: Codec) -> None:
    _codecs[engine.dialect] = codec


class Sealed(TypeDecorator[str]):
    impl = LargeBinary
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> bytes | None:
        return None if value is None else _codecs[dialect].cipher.seal(value)

    def process_result_value(self, value: bytes | None, dialect: Dialect) -> str | None:
        return None if value is None else _codecs[dialect].cipher.unseal(value)


class Moment(TypeDecorator[datetime]):
    """Stored in UTC, and read back in the bot's time zone."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return None if value is None else value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return None if value is None else value.replace(tzinfo=UTC).astimezone(_codecs[dialect].zone)
