"""KakaoTalk's chat exports: text from Windows, Android and iOS, and CSV from a Mac."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta, tzinfo
from itertools import chain, islice, pairwise
from pathlib import Path

from ml.files import problems
from ml.files.problems import file_error
from ml.files.records import Record, time_in
from ml.files.source import MAX_TEXT, Place, Source
from ml.files.tables import Header, read_rows
from ml.files.timestamps import parse_timestamp

Layout = re.Pattern[str]

MAC_COLUMNS = ("date", "user", "message")
_TITLE_LINES = 3
_OUT_OF_ORDER = timedelta(minutes=5)
"""By this much a notice may be stamped before the message above it, or after the one below."""

_KOREAN_DATE = r"\d{4}(?:년 \d\d?월 \d\d?일|\. ?\d\d?\. ?\d\d?\.?)"
_ENGLISH_DATE = r"[A-Z][a-z]{2,8} \d\d?, \d{4}|\d\d? [A-Z][a-z]{2,8} \d{4}"
_DATE = rf"(?:{_KOREAN_DATE}|{_ENGLISH_DATE})"
_DAY = rf"(?:[A-Z][a-z]+day, {_DATE}|{_DATE} \S요일)"
_CLOCK = r"(?:(?:오전|오후|[AP]M)\s)?\d\d?:\d\d(?:\s?[APap][Mm])?"
_STAMP = rf"(?:{_DATE}(?:,| at)? {_CLOCK}|{_CLOCK}, {_DATE})"


def _pattern(source: str) -> re.Pattern[str]:
    """Where a layout has a space, an export may have one that does not break."""
    return re.compile(source.replace(" ", r"\s"))


_SAVED = _pattern(r"(?:저장한 날짜|Date Saved) ?: .*\d{4}")
_DAY_HEADING = _pattern(rf"(?:-{{5,}} )?(?P<time>{_DAY})(?: -{{5,}})?\s*")
_STAMPED_NOTICE = _pattern(rf"(?P<time>{_STAMP})(?:(?P<words>[,:] .*)|\s*)")
_STAMPED_POST = _pattern(rf"(?P<time>{_STAMP}), (?P<who>.*?) :(?: |$)(?P<text>.*)")
_WINDOWS_POST = _pattern(rf"\[(?P<who>.*?)\] \[(?P<time>{_CLOCK})\] ?(?P<text>.*)")
_CLOCKED_POST = _pattern(rf"(?P<time>{_CLOCK}), (?P<who>.*?) :(?: |$)(?P<text>.*)")

# Windows and Mac mark notices in no way, so only their wording tells them from what people wrote.
_WORDINGS = Path(__file__).with_name("kakao_notices.txt").read_text(encoding="utf-8").splitlines()
_NOTICE = _pattern(
    "|".join(re.escape(line).replace(r"\*", ".*").replace("\\ ", " ") for line in _WORDINGS[1:])
)
_INVITATION = _pattern(r".{1,40} invited .+\.")
_DELETED = _pattern(r"삭제된 메시지입니다\.|This message was deleted\.")
_INVISIBLE_START = re.compile(r"\A(?:[\u200b-\u200f\u2060\u2066-\u2069]|\x1b\[[\d;]*m)+")
_LONGEST_NOTICE = 5000


@dataclass
class _Post:
    """A message's first line, and every line from there to the next message."""

    place: Place
    layout: Layout
    who: str
    sent: datetime | None
    lines: list[str]
    length: int = 0

    def add(self, line: str) -> None:
        if self.length <= MAX_TEXT:  # Past that, the lines are notices or the message is refused.
            self.lines.append(line)
            self.length += len(line) + 1


def is_kakao(head: list[str]) -> bool:
    """By the "saved" line under the title or, in an excerpt, by how its first line is stamped."""
    lines = [_composed(line) for line in head if line.strip()]
    if any(_SAVED.match(line) for line in lines[:3]):
        return True
    opens_as_export = bool(lines) and any(
        pattern.fullmatch(lines[0]) for pattern in (_DAY_HEADING, _STAMPED_NOTICE, _WINDOWS_POST)
    )
    return opens_as_export and any(_STAMPED_POST.match(line) or _WINDOWS_POST.match(line) for line in lines)


def read_kakao(source: Source) -> Iterator[Record]:
    timezone = source.options.timezone
    posts = chain(_posts(source), [None])
    for post, following in pairwise(posts):
        assert post
        length = next(
            (at for at in range(1, len(post.lines)) if _ends_message(post, at, following, timezone)), None
        )
        text = "\n".join(post.lines[:length])
        if text.strip() and not _DELETED.fullmatch(text.strip()):
            yield Record(
                post.place,
                text if len(text) > MAX_TEXT else text.rstrip(),
                post.sent,
                fields={"who": post.who},
            )


def read_kakao_mac(source: Source, header: Header) -> Iterator[Record]:
    for place, row in read_rows(source, header):
        written, user, text = (_composed(row.get(name, "")).strip() for name in MAC_COLUMNS)
        is_notice = (
            _is_notice(text.partition("\n")[0])
            or _DELETED.fullmatch(text)
            or (text.startswith(user) and _INVITATION.fullmatch(text))
        )
        if text and not is_notice:
            sent = time_in(place, "Date", written, source.options.timezone) if written else None
            yield Record(place, text, sent, fields={"who": user})


def _posts(source: Source) -> Iterator[_Post]:
    post: _Post | None = None
    day = announced = None
    unread = 0
    for number, written in source.lines():
        line = _composed(written)
        if first := _first_line(line, post.layout if post else None):
            day, announced, place = announced or day, None, source.at(number)
            stamp = first["time"] if first.re is _STAMPED_POST else day and f"{day} {first['time']}"
            sent = time_in(place, "time", stamp, source.options.timezone) if stamp else None
            if post:
                yield post
            post = _Post(place, first.re, first["who"].strip(), sent, [first["text"]])
            continue
        if post:
            post.add(line)
        if heading := _DAY_HEADING.fullmatch(line):
            if line.startswith("-") or post is None:
                day = heading["time"]
            elif post.layout is not _WINDOWS_POST:
                announced = heading["time"]
        elif _is_plain(line):
            announced = None  # A date with more words under it was part of a message.
            unread += 1
    if post:
        yield post
    elif unread > _TITLE_LINES:
        raise file_error(problems.UNKNOWN_LAYOUT, file=source.name)


def _first_line(line: str, layout: Layout | None) -> re.Match[str] | None:
    """A file keeps to the layout of its first post. Lines in another were pasted into a message."""
    if layout:
        return layout.match(line)
    return _STAMPED_POST.match(line) or _WINDOWS_POST.match(line) or _CLOCKED_POST.match(line)


def _ends_message(post: _Post, at: int, following: _Post | None, timezone: tzinfo) -> bool:
    """Whether KakaoTalk wrote this line. People write dates too, but seldom in order with the chat's own."""
    line = post.lines[at]
    if _is_notice(line):
        return True
    heading = _DAY_HEADING.fullmatch(line)
    if post.layout is _WINDOWS_POST:
        return bool(line.startswith("-") if heading else _INVITATION.fullmatch(line))
    dated = heading or _STAMPED_NOTICE.fullmatch(line)
    if dated is None:
        return False
    below = next((each for each in islice(post.lines, at + 1, None) if each.strip()), "")
    if (heading or not dated["words"]) and _is_plain(below):
        return False
    try:
        moment = parse_timestamp(dated["time"], timezone)
    except ValueError:
        return False
    earliest = post.sent - _OUT_OF_ORDER if post.sent else moment
    if following and following.sent:
        return earliest <= moment <= following.sent + _OUT_OF_ORDER
    return earliest <= moment and bool(below or not heading)


def _is_plain(line: str) -> bool:
    """Whether it has words, and neither the date nor the wording of a line that KakaoTalk writes."""
    is_dated = _DAY_HEADING.fullmatch(line) or _STAMPED_NOTICE.fullmatch(line)
    return bool(line.strip()) and not (is_dated or _is_notice(line))


def _is_notice(line: str) -> bool:
    return len(line) <= _LONGEST_NOTICE and bool(_NOTICE.fullmatch(line.rstrip()))


def _composed(line: str) -> str:
    return unicodedata.normalize("NFC", _INVISIBLE_START.sub("", line.removesuffix("\n")))
