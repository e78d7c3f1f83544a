"""Settings from the environment or `.env`."""

import re
import socket
from pathlib import Path
from typing import Annotated
from urllib.parse import quote
from zoneinfo import ZoneInfo

from platformdirs import user_data_path
from pydantic import AnyHttpUrl, Field, PositiveInt, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from bot.errors import TaxipotError

_EXPECTED = {
    "owners": "Telegram user ids with commas between, such as 1234,5678",
    "secret_key": "at least 16 characters long",
    "timezone": "a time zone such as Asia/Seoul",
    "api_url": "a URL such as http://127.0.0.1:8081",
}


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="TAXIPOT_",
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        frozen=True,
        str_strip_whitespace=True,
    )

    token: SecretStr | None = None
    owners: Annotated[frozenset[PositiveInt], NoDecode] = frozenset()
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
        return value.expanduser().absolute()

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
        raise TaxipotError(f"TAXIPOT_{name.upper()} must be {_EXPECTED.get(name, 'valid')}.") from None
    except (OSError, UnicodeDecodeError):
        raise TaxipotError("Cannot read .env. Make it readable, and save it as UTF-8.") from None
