"""Alerts on hold. A button names the end of a pause in minutes since 1970, or no end as 0."""

from datetime import datetime, timedelta

from markupsafe import Markup

from bot.wording import subscriptions, times
from bot.wording.notes import Action, Button, Note, Phrase, button, lines, note, short
from db.records import Person

_PAUSED = Phrase("⏸ {span} 알림을 멈출게요.", "⏸ Alerts are paused {span}.")
_NOTICE = Phrase("⏸ {span} 알림을 멈춰 뒀어요.", "⏸ Your alerts are paused {span}.")
_OPEN_ENDED = Phrase("다시 켤 때까지", "until you resume")
_JOINED_RIDES = Phrase(
    "같이 타기로 한 팟 소식은 계속 보내 드려요.", "News of rides you have joined still comes."
)
_UNREAD = Phrase(
    "언제까지인지 못 알아들었어요: “{words}”. 날짜를 정하려면 <code>/pause 8월 31일</code>",
    "I don't know how long “{words}” lasts. To set a date: <code>/pause August 31</code>",
)
_RESUMED = Phrase("🔔 알림을 다시 켰어요.", "🔔 Alerts are on again.")
_RESUME = Phrase("🔔 다시 받기", "🔔 Resume")
_LENGTHS = {1: Phrase("하루", "A day"), 7: Phrase("일주일", "A week"), 30: Phrase("한 달", "A month")}
_FURTHEST = timedelta(days=100 * 365)

NOT_PAUSED = Phrase("알림은 이미 켜져 있어요.", "Your alerts are already on.")
STILL_PAUSED = Phrase(
    "지켜볼게요. 다만 알림을 멈춰 둔 상태예요. 다시 켜려면 /pause off",
    "I will watch, but your alerts are paused. To resume: /pause off",
)
NO_SUCH_TIME = Phrase(
    "이미 지났거나 없는 날짜라서 알림을 멈추지 않았어요. 이렇게 써 보세요: <code>/pause 월요일까지</code>",
    "That time is over, or does not exist, so nothing was paused. Try <code>/pause until Monday</code>",
)


def paused(person: Person, now: datetime, unread: str) -> Note:
    language = person.language
    lengths = [
        _pause_button(label.plain(language), now + timedelta(days=days)) for days, label in _LENGTHS.items()
    ]
    return note(
        lines(_PAUSED(language, span=_span(person, now)), _JOINED_RIDES(language)),
        _UNREAD(language, words=short(unread)) if unread else "",
        rows=[[] if person.paused_until else lengths, [_resume_button(language)]],
    )


def resumed(was: Person, now: datetime, open_rides: int) -> Note:
    language = was.language
    undo = [_pause_button(subscriptions.UNDO.plain(language), was.paused_until)] if was.is_paused(now) else []
    return note(_RESUMED(language), subscriptions.already_open(language, open_rides), rows=[undo])


def with_notice(message: Note, person: Person, now: datetime) -> Note:
    """The message, with a reminder of the pause if there is one."""
    if person.paused_from is None or (person.paused_until and person.paused_until <= now):
        return message
    notice = _NOTICE(person.language, span=_span(person, now))
    return note(Markup(message.html), notice, rows=[*message.rows, [_resume_button(person.language)]])


def end_named(subject: int, now: datetime) -> datetime | None:
    """The time that a button names, if it is still to come."""
    seconds_left = subject * 60 - now.timestamp()
    return (
        datetime.fromtimestamp(subject * 60, now.tzinfo)
        if 0 < seconds_left < _FURTHEST.total_seconds()
        else None
    )


def _span(person: Person, now: datetime) -> str:
    language, start, end = person.language, person.paused_from, person.paused_until
    until = times.until(language, end, now) if end else _OPEN_ENDED.plain(language)
    return f"{times.since(language, start, now)} {until}" if start and start > now else until


def _pause_button(label: str, end: datetime | None) -> Button:
    return button(label, Action.PAUSE, int(end.timestamp()) // 60 if end else 0)


def _resume_button(language: str) -> Button:
    return button(_RESUME.plain(language), Action.PAUSE, on=False)
