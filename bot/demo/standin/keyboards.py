"""Inline keyboards, and what Telegram demands of them."""

import re
from dataclasses import dataclass
from typing import Literal

from bot.demo.standin.protocol import Input, Json, bad_request, present

MAX_DATA_BYTES = 64
MAX_BUTTONS = 100
MAX_COPIED = 256
BUTTON_URL = re.compile(r"https?://[\w-]+(\.[\w-]+)+(:\d+)?([/?#]\S*)?|tg://\w\S*")


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    data: str | None = None
    url: str | None = None
    style: str | None = None
    copy: str | None = None

    def as_json(self) -> Json:
        copy_text = {"text": self.copy} if self.copy else None
        return present(
            text=self.label, callback_data=self.data, url=self.url, style=self.style, copy_text=copy_text
        )


class CopyTextButton(Input):
    text: str


class InlineKeyboardButton(Input):
    text: str
    callback_data: str | None = None
    url: str | None = None
    copy_text: CopyTextButton | None = None
    style: Literal["danger", "success", "primary"] | None = None

    def checked(self) -> Button:
        if not self.text.strip():
            raise bad_request("inline keyboard button text is empty")
        if sum(map(bool, (self.callback_data, self.url, self.copy_text))) != 1:
            raise bad_request(
                "an inline keyboard button needs exactly one of callback_data, url and copy_text"
            )
        if self.copy_text and not 0 < len(self.copy_text.text) <= MAX_COPIED:
            raise bad_request("BUTTON_COPY_TEXT_INVALID")
        if self.callback_data and len(self.callback_data.encode()) > MAX_DATA_BYTES:
            raise bad_request("BUTTON_DATA_INVALID")
        if self.url and not BUTTON_URL.fullmatch(self.url):
            raise bad_request(f"inline keyboard button URL '{self.url}' is invalid")
        return Button(
            self.text,
            self.callback_data,
            self.url,
            self.style,
            self.copy_text.text if self.copy_text else None,
        )


class InlineKeyboardMarkup(Input):
    inline_keyboard: tuple[list[InlineKeyboardButton], ...] = ()

    def checked(self) -> list[list[Button]]:
        if sum(map(len, self.inline_keyboard)) > MAX_BUTTONS:
            raise bad_request("reply markup is too long")
        return [[button.checked() for button in row] for row in self.inline_keyboard if row]
