"""What has been on the screen, under the numbers by which it can be answered, edited or pressed."""

from dataclasses import dataclass

from bot.demo.bubbles import Line, changed, lines_of
from bot.demo.screen import Screen
from bot.demo.standin import Button, Group, Message
from bot.errors import TaxipotError


@dataclass(frozen=True)
class _Shown:
    lines: list[Line]
    buttons: list[Button]


class Transcript:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._messages: list[Message] = []
        self._keys: list[tuple[Message, Button]] = []  # Kept when a button goes, so a stale one can be tried.
        self._shown: dict[Message, _Shown] = {}

    def message(self, number: int) -> Message:
        if not 1 <= number <= len(self._messages):
            raise TaxipotError(f"There is no message #{number}. The last is #{len(self._messages)}.")
        return self._messages[number - 1]

    def key(self, number: int) -> tuple[Message, Button]:
        if not 1 <= number <= len(self._keys):
            raise TaxipotError(f"There is no button {number}. The last is {len(self._keys)}.")
        return self._keys[number - 1]

    def show(self, message: Message) -> None:
        lines, before = lines_of(message, self._screen.printable), self._shown.get(message)
        self._shown[message] = _Shown(lines, message.buttons)
        if not before:
            self._messages.append(message)
        number, tag = self._messages.index(message) + 1, self._tag(message, edited=bool(before))
        chat = "group" if isinstance(message.chat, Group) else message.chat.name
        if not message.from_bot:
            to = "group" if isinstance(message.chat, Group) else "bot"
            self._screen.speech(number, message.envelope["from"]["first_name"], to, lines, tag=tag)
            return
        buttons = [] if before and before.buttons == message.buttons else message.buttons
        keys = [(self._number(message, button), button.label) for button in buttons]
        self._screen.bubble(number, chat, changed(before.lines, lines) if before else lines, keys, tag)

    def _tag(self, message: Message, *, edited: bool) -> str:
        if edited:
            return "edited"
        if message.parent in self._messages and (isinstance(message.chat, Group) or not message.from_bot):
            return f"reply to #{self._messages.index(message.parent) + 1}"
        return "no sound" if message.silent else ""

    def _number(self, message: Message, button: Button) -> int | None:
        if not button.data:
            return None
        if (message, button) not in self._keys:
            self._keys.append((message, button))
        return self._keys.index((message, button)) + 1
