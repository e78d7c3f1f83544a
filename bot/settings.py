"""Settings from the environment or `.env`."""

import os
import re
import socket
from pathlib import Path
from typing import Annotated
from urllib.parse import quote
from zoneinfo import ZoneInfo

from dotenv import dotenv_values
from platformdirs import user_data_path
from pydantic import AnyHttpUrl, Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from bot.errors import TaxipotError

_PREFIX = "TAXIPOT_"
_ENV_FILE = ".env"
_ENCODING = "utf-8-sig"
_EXPECTED = {
    "data_dir": "a folder such as ~/taxipot",
    "owners": "Telegram user ids with commas between, such as 1234,5678",
    "secret_key": "at least 16 characters long",
    "timezone": "a time zone such as Asia/Seoul",
    "api_url": "a URL such as http://127.0.0.1:8081",
}

UserId = Annotated[int, Field(gt=0, lt=2**63)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=_PREFIX,
        env_file=_ENV_FILE,
        env_file_encoding=_ENCODING,
        env_ignore_empty=True,
        extra="ignore",
        frozen=True,
        str_strip_whitespace=True,
    )

    token: SecretStr | None = None
    owners: Annotated[frozenset[UserId], NoDecode] = frozenset()
    data_dir: Path = Field(default_factory=lambda: user_data_path("taxipot"))
    database_url: SecretStr | None = None
    secret_key: Annotated[SecretStr, Field(min_length=16)] | None = None
    model: str | None = None
    timezone: ZoneInfo = ZoneInfo("Asia/Seoul")
    api_url: AnyHttpUrl = AnyHttpUrl("https://api.telegram.org")

    @field_validator("owners", mode="before")
    @classmethod
    def _split_ids(cls, value: object) -> object:
        return value.replace(",", " ").split() if isinstance(value, str) else value

    @field_validator("data_dir")
    @classmethod
    def _expand_home(cls, value: Path) -> Path:
        try:
            return value.expanduser().absolute()
        except RuntimeError as no_such_user:
            raise ValueError from no_such_user

    @property
    def database(self) -> str:
        if self.database_url:
            return self.database_url.get_secret_value()
        return f"sqlite:///{quote(str(self.data_dir / 'taxipot.db'))}"

    @property
    def key_file(self) -> Path:
        return self.data_dir / "secret.key"

    @property
    def models_dir(self) -> Path:
        return self.data_dir / "models"

    @property
    def heartbeat_file(self) -> Path:
        """One a host, so that a standby which shares the directory cannot vouch for a stuck bot."""
        return self.data_dir / f"heartbeat-{socket.gethostname()}"

    def require_token(self) -> str:
        if self.token is None:
            raise TaxipotError(
                "TAXIPOT_TOKEN is not set. Get a token from @BotFather and put it in .env, "
                "or try `taxipot demo`, which needs none."
            )
        token = self.token.get_secret_value()
        if not re.fullmatch(r"\d+:[\w-]+", token, re.ASCII):
            raise TaxipotError("TAXIPOT_TOKEN is not a bot token. Copy it whole from @BotFather.")
        return token


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        # Pydantic's own message quotes the value, which may be a secret.
        name = str(error.errors()[0]["loc"][0])
        raise TaxipotError(f"{_PREFIX}{name.upper()} must be {_EXPECTED.get(name, 'valid')}.") from None
    except (OSError, UnicodeDecodeError):
        raise TaxipotError("Cannot read .env. Make it readable, and save it as UTF-8.") from None


def unknown_settings() -> list[str]:
    """Names that look like settings but are none, and so have no effect."""
    given = {name.upper() for name in (*os.environ, *dotenv_values(_ENV_FILE, encoding=_ENCODING))}
    known = {_PREFIX + name.upper() for name in Settings.model_fields}
    return sorted(name for name in given - known if name.startswith(_PREFIX))
