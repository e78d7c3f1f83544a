"""The parts that messages are made of."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from markupsafe import Markup

from db.records import SUPERGROUP_IDS_BELOW, is_supergroup

KOREAN = "ko"
ENGLISH = "en"

# These controls would reverse the bot's own text that follows them.
_NO_BIDI = dict.fromkeys([0x061C, 0x200E, 0x200F, *range(0x202A, 0x202F), *range(0x2066, 0x206A)])


class Action(StrEnum):
    """What a button does. The values live on in sent messages, so they never change."""

    JOIN = "join"
    LEAVE = "leave"
    CLOSE = "close"
    CANCEL = "cancel"
    WITHDRAW = "withdraw"
    REOPEN = "reopen"
    PARTY = "party"
    ANSWER = "answer"
    SEND_FARE = "fare"
    STOP = "stop"
    SUBSCRIBE = "subscribe"
    SHOW = "show"
    DROP = "drop"
    DROP_ALL = "dropall"
    DROP_BATCH = "dropbatch"
    INSTEAD = "instead"
    PAUSE = "pause"
    ONCE = "once"
    BOTH_WAYS = "both"
    WATCH = "watch"
    TAKE_UP = "takeup"
    QUIET = "quiet"
    LANGUAGE = "language"
    FORGET = "forget"
    GIVE = "give"
    ACCEPT = "accept"
    TAKE_BACK = "undo"
    LESSONS = "lessons"
    LESSON = "lesson"
    MARK = "mark"
    NO_PLACE = "noplace"
    DROP_LESSON = "droplesson"
    PLACES = "places"
    IGNORE = "ignore"
    STATS = "stats"
    SERVE = "serve"
    USE_MODEL = "model"


@dataclass(frozen=True)
class Button:
    label: str
    data: str | None = None
    url: str | None = None
    copy: str | None = None
    """Text for the clipboard, of at most 256 characters."""


def button(label: str, action: Action, subject: int = 0, *, on: bool = True, detail: int = 0) -> Button:
    """Names the state to set, not a change to make, so that a double tap is harmless."""
    return Button(label, data=f"{action}:{subject}:{on:d}" + (f":{detail}" if detail else ""))


@dataclass(frozen=True)
class Note:
    html: str
    rows: tuple[tuple[Button, ...], ...] = ()


class Farewell(Note):
    """The last that a person is told before every trace of them is scrubbed."""


@dataclass(frozen=True)
class Toast:
    """The answer to a button that leaves its message as it is."""

    text: str


def note(*paragraphs: str, rows: Iterable[Sequence[Button]] = ()) -> Note:
    """Empty paragraphs and rows are left out. Any paragraph that is not Markup is escaped."""
    html = Markup("\n\n").join(filter(None, paragraphs))
    return Note(str(html), tuple(tuple(row) for row in rows if row))


@dataclass(frozen=True)
class Phrase:
    """A text in both languages. Its own tags are HTML; the values put into it are escaped."""

    ko: str
    en: str

    def __call__(self, language: str, **values: object) -> Markup:
        return Markup(self._template(language)).format(**values)

    def plain(self, language: str, **values: object) -> str:
        """For buttons, toasts and menus, which Telegram does not read as HTML."""
        return self._template(language).format(**values)

    def _template(self, language: str) -> str:
        return self.en if language == ENGLISH else self.ko


def language_for(code: str | None) -> str:
    """Korean, unless the person has set Telegram to some other language."""
    return KOREAN if not code or code.startswith(KOREAN) else ENGLISH


def lines(*parts: str) -> Markup:
    return Markup("\n").join(filter(None, parts))


def bold(text: str) -> Markup:
    return Markup("<b>{}</b>").format(text)


def link(text: str, url: str | None) -> Markup:
    return Markup('<a href="{}">{}</a>').format(url, text) if url else Markup.escape(text)


def quotation(text: str, limit: int = 3400) -> Markup:
    return Markup("<blockquote>{}</blockquote>").format(clip(text.translate(_NO_BIDI), limit))


def short(name: str | None, limit: int = 40) -> str:
    """A name on one line, at a length that a message can hold many of."""
    return clip(" ".join((name or "").translate(_NO_BIDI).split()), limit) or "?"


def clip(text: str, limit: int) -> str:
    """Telegram counts UTF-16 units, of which an emoji takes two."""
    units = text.encode("utf-16-le", "replace")
    return text if len(units) <= 2 * limit else units[: 2 * limit - 2].decode("utf-16-le", "ignore") + "…"


def message_link(chat_id: int, username: str | None, message_id: int) -> str | None:
    """Only a supergroup's messages have one."""
    chat = username or f"c/{SUPERGROUP_IDS_BELOW - chat_id}"
    return f"https://t.me/{chat}/{message_id}" if is_supergroup(chat_id) else None


def start_link(bot_username: str, parameter: str) -> str:
    return f"https://t.me/{bot_username}?start={parameter}"


ADDED_BY_LINK = "added"


def add_link(bot_username: str) -> str:
    """Adds the bot to a group as an admin, in one step. Telegram then sends `/start added` there."""
    return f"https://t.me/{bot_username}?startgroup={ADDED_BY_LINK}&admin=pin_messages"
