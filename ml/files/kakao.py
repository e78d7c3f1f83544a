"""KakaoTalk's chat exports: text from Windows, Android and iOS, and CSV from a Mac."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ml.errors import DataError
from ml.files.records import Record, time_in
from ml.files.source import Source
from ml.files.tables import Header, read_rows

Layout = re.Pattern[str]

MAC_COLUMNS = ("date", "user", "message")
_TITLE_LINES = 3

_KOREAN_DATE = r"\d{4}(?:년 \d\d?월 \d\d?일|\. ?\d\d?\. ?\d\d?\.?)"
_ENGLISH_DATE = r"[A-Z][a-z]{2,8} \d\d?, \d{4}|\d\d? [A-Z][a-z]{2,8} \d{4}"
_DATE = rf"(?:{_KOREAN_DATE}|{_ENGLISH_DATE})"
_DAY = rf"(?:[A-Z][a-z]+day, {_DATE}|{_DATE} \S요일)"
_CLOCK = r"(?:(?:오전|오후|[AP]M)\s)?\d\d?:\d\d(?:\s?[APap][Mm])?"
_STAMP = rf"(?:{_DATE}(?:,| at)? {_CLOCK}|{_CLOCK}, {_DATE})"

_SAVED = re.compile(r"(?:저장한 날짜|Date Saved) ?: .*\d{4}")
_DAY_HEADING = re.compile(rf"(?:-{{5,}} )?({_DAY})(?: -{{5,}})?\s*")
_STAMPED_POST = re.compile(rf"(?P<time>{_STAMP}), .*? :(?: |$)(?P<text>.*)")
_STAMPED_EVENT = re.compile(rf"{_STAMP}(?:[,:] .*|\s*)")
_WINDOWS_POST = re.compile(rf"\[.*?\] \[(?P<time>{_CLOCK})\] ?(?P<text>.*)")
_CLOCKED_POST = re.compile(rf"(?P<time>{_CLOCK}), .*? :(?: |$)(?P<text>.*)")

# Windows and Mac mark these in no way, so only their wording tells them from what people wrote.
_EVENT = re.compile(
    r".+님이 (?:들어왔습니다|나갔습니다|부?방장이 되었습니다)\.(?:\s*타인, 기관.*)?"
    r"|.+님을 (?:초대했습니다|초대하였습니다|내보냈습니다)\."
    r"|메시지가 삭제되었습니다\.|(?:채팅방 )?관리자가 메시지를 가렸습니다\."
    r"|.+ (?:joined|left) this chatroom\."
)
_INVITATION = re.compile(r".{1,40} invited .+\.")


def is_kakao(head: list[str]) -> bool:
    """By the "saved" line under the title or, in an excerpt, by how its first line is stamped."""
    lines = [line.rstrip("\n") for line in head if line.strip()]
    if any(_SAVED.match(line) for line in lines[:3]):
        return True
    opens_as_export = bool(lines) and any(
        pattern.fullmatch(lines[0]) for pattern in (_DAY_HEADING, _STAMPED_EVENT, _WINDOWS_POST)
    )
    return opens_as_export and any(_STAMPED_POST.match(line) or _WINDOWS_POST.match(line) for line in lines)


def read_kakao(source: Source) -> Iterator[Record]:
    post: Record | None = None
    for part in _parts(source):
        if isinstance(part, str):
            post = post and replace(post, text=f"{post.text}\n{part}")
            continue
        yield from _finished(post)
        post = part
    yield from _finished(post)


def read_kakao_mac(source: Source, header: Header) -> Iterator[Record]:
    for place, row in read_rows(source, header):
        sent, user, text = (row.get(name, "").strip() for name in MAC_COLUMNS)
        is_event = _EVENT.fullmatch(text) or (text.startswith(user) and _INVITATION.fullmatch(text))
        if text and not is_event:
            yield Record(place, text, time_in(place, "Date", sent, source.options.timezone) if sent else None)


def _parts(source: Source) -> Iterator[Record | str | None]:
    """For each line: the post that it starts, more text for that post, or None where it only ends one."""
    day, layout, unread = None, None, 0
    for number, line in source.lines():
        line = line.removesuffix("\n")
        if post := _post(line, layout):
            layout, place = post.re, source.at(number)
            stamp = post["time"] if layout is _STAMPED_POST else day and f"{day} {post['time']}"
            sent = time_in(place, "time", stamp, source.options.timezone) if stamp else None
            yield Record(place, post["text"], sent)
        elif heading := _heading(line, layout):
            day = heading
            yield None
        elif _is_event(line, layout):
            yield None
        else:
            unread += bool(line.strip())
            yield line
    if layout is None and unread > _TITLE_LINES:
        raise DataError(
            f"{source.name} is a KakaoTalk export in an unknown layout. Export it in Korean or English."
        )


def _post(line: str, layout: Layout | None) -> re.Match[str] | None:
    """A file keeps to the layout of its first post. Lines in another were pasted into a message."""
    if layout:
        return layout.match(line)
    return _STAMPED_POST.match(line) or _WINDOWS_POST.match(line) or _CLOCKED_POST.match(line)


def _is_event(line: str, layout: Layout | None) -> bool:
    if _EVENT.fullmatch(line.rstrip()):
        return True
    if layout is _WINDOWS_POST:
        return bool(_INVITATION.fullmatch(line))
    return bool(_STAMPED_EVENT.fullmatch(line))


def _heading(line: str, layout: Layout | None) -> str | None:
    """The day that a line announces. On Windows, a date without the dashes is part of a message."""
    heading = _DAY_HEADING.fullmatch(line)
    return heading[1] if heading and (layout is not _WINDOWS_POST or line.startswith("-")) else None


def _finished(post: Record | None) -> Iterator[Record]:
    if post and post.text.strip():
        yield replace(post, text=post.text.rstrip())
