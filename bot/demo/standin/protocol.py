"""The Bot API's conventions: how parameters are encoded, and what a failure looks like."""

import json
from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel, ConfigDict

Json = dict[str, Any]

# In a form, strings travel bare and every other value as JSON, so the text "123" must not be decoded.
STRING_PARAMETERS = frozenset(
    {
        "action",
        "callback_query_id",
        "description",
        "short_description",
        "file_id",
        "language_code",
        "parse_mode",
        "text",
        "url",
    }
)


class Input(BaseModel):
    """Something the bot sends. A field that is not modelled is refused, so that none passes unchecked."""

    model_config = ConfigDict(extra="forbid", frozen=True)


class ApiError(Exception):
    """An answer with `ok: false`."""

    def __init__(self, status: int, description: str, **parameters: int) -> None:
        super().__init__(description)
        self.status = status
        self.description = description
        self.parameters = parameters

    def as_json(self) -> Json:
        return present(
            ok=False, error_code=self.status, description=self.description, parameters=self.parameters or None
        )


def bad_request(reason: str, **parameters: int) -> ApiError:
    return ApiError(400, f"Bad Request: {reason}", **parameters)


def forbidden(reason: str) -> ApiError:
    return ApiError(403, f"Forbidden: {reason}")


def conflict(reason: str = "terminated by other getUpdates request") -> ApiError:
    return ApiError(409, f"Conflict: {reason}")


def too_many_requests(retry_after: int) -> ApiError:
    return ApiError(429, f"Too Many Requests: retry after {retry_after}", retry_after=retry_after)


def present(**fields: object) -> Json:
    """An object without its empty fields: the API never sends null."""
    return {name: value for name, value in fields.items() if value is not None}


def utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def decode_form(form: Mapping[str, object]) -> Json:
    return {name: _decode(name, str(value)) for name, value in form.items()}


def _decode(name: str, value: str) -> object:
    if name in STRING_PARAMETERS:
        return value
    try:
        return json.loads(value)
    except ValueError:
        raise bad_request(f"can't parse {name} as JSON") from None
