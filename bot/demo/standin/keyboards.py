"""Inline keyboards, and what Telegram demands of them."""

import re
from dataclasses import dataclass
from typing import Literal

from bot.demo.standin.protocol import Input, Json, bad_request, present

MAX_DATA_BYTES = 64
MAX_BUTTONS = 100
BUTTON_URL = re.compile(r"https?://[\w-]+(\.[\w-]+)+(:\d+)?([/?#]\S*)?|tg://\w\S*")


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    data: str | None = None
    url: str | None = None
    style: str | None = None

    def as_json(self) -> Json:
        return present(text=self.label, callback_data=self.data, url=self.url, style=self.style)


class InlineKeyboardButton(Input):
    text: str
    callback_data: str | None = None
    url: str | None = None
    style: Literal["danger", "success", "primary"] | None = None

    def checked(self) -> Button:
        if not self.text.strip():
            raise bad_request("inline keyboard button text is empty")
        if bool(self.callback_data) == bool(self.url):
            raise bad_request("an inline keyboard button needs exactly one of callback_data and url")
        if self.callback_data and len(self.callback_data.encode()) > MAX_DATA_BYTES:
            raise bad_request("BUTTON_DATA_INVALID")
        if self.url and not BUTTON_URL.fullmatch(self.url):
            raise bad_request(f"inline keyboard button URL '{self.url}' is invalid")
        return Button(self.text, self.callback_data, self.url, self.style)


class InlineKeyboardMarkup(Input):
    inline_keyboard: tuple[list[InlineKeyboardButton], ...] = ()

    def checked(self) -> list[list[Button]]:
        if sum(map(len, self.inline_keyboard)) > MAX_BUTTONS:
            raise bad_request("reply markup is too long")
        return [[button.checked() for button in row] for row in self.inline_keyboard if row]
