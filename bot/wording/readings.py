"""How the model read a message."""

from collections.abc import Sequence
from datetime import datetime

from markupsafe import Markup

from bot.wording import rides, times
from bot.wording.notes import Action, Button, Phrase, button, clip, lines, short
from ml.types import Field, Reading, Span, Trip

_TAXI = Phrase("🚕 <b>택시팟 글이에요</b> ({score:.0%})", "🚕 <b>A taxi post</b> ({score:.0%})")
_OTHER = Phrase(
    "💬 <b>택시팟 글이 아니에요</b> (택시팟일 확률 {score:.0%})",
    "💬 <b>Not a taxi post</b> ({score:.0%} likely to be one)",
)
_FIELDS: dict[Field, Phrase] = {
    "when": Phrase("시간", "When"),
    "from": Phrase("출발", "From"),
    "to": Phrase("도착", "To"),
    "seats": Phrase("자리", "Seats"),
}
_NOT_A_REQUEST = Phrase(
    "💬 저는 택시팟을 찾아 드려요. “금요일 저녁 대전역 알려줘”처럼 말해 보세요. 사용법은 /help",
    "💬 I find taxi shares. Try “tell me about rides to the airport”, or see /help",
)
_RIDE = Phrase("<b>{number}번째 팟</b>", "<b>Ride {number}</b>")
_WATCH = Phrase("👀 출발할 때까지 지켜보기", "👀 Watch until it leaves")
_WATCH_A_WHILE = Phrase("👀 두 시간 동안 지켜보기", "👀 Watch for two hours")
_WATCHING = Phrase("{until} 지켜보다가 알려드릴게요.", "I will watch {until}.")
_COPY = Phrase("📋 그룹에 올릴 글 복사", "📋 Copy it for the group")
_LONGEST_COPY = 256
_RIGHT = Phrase("👍 맞아요", "👍 Right")
_WRONG = Phrase("👎 틀렸어요", "👎 Wrong")

USAGE = Phrase(
    "뒤에 글을 적거나, 그 글에 답장으로 보내 주세요.\n<code>/classify 6시 반 대전역 가실 분</code>",
    "Add the text, or send this as a reply to it.\n<code>/classify taxi to the airport at 6, anyone?</code>",
)
AS_A_WISH = Phrase(
    "새로 올라올 때 알림을 받으려면 🔔 버튼을 눌러 주세요.", "To be alerted to new ones, press 🔔."
)
NO_MATCHES = Phrase("지금은 맞는 택시팟이 없어요.", "No open ride matches right now.")
CONSENT = Phrase(
    "<i>👍/👎를 누르면 이 글을 봇 학습용으로 써요. 나중에 지우려면 /forget</i>",
    "<i>Pressing 👍 or 👎 gives this text to the bot to learn from. /forget takes it back.</i>",
)
GIVEN = Phrase(
    "고마워요. 운영자가 확인한 뒤에 배울게요.", "Thank you. I will learn it once the owner accepts it."
)
TAUGHT = Phrase("예문에 넣었어요. 학습시키려면 /retrain", "Added to the examples. To learn it: /retrain")
TOO_MANY_WAITING = Phrase(
    "보내 주신 글 {limit}개가 아직 확인 전이에요.",
    "{limit} of your examples are already waiting for review.",
)


def in_one_line(language: str) -> Markup:
    return _NOT_A_REQUEST(language)


def describe(language: str, reading: Reading, now: datetime) -> Markup:
    if not reading.is_taxi:
        return _OTHER(language, score=reading.score)
    heading = _TAXI(language, score=reading.score)
    if not reading.more_trips:
        values = _values(language, reading.trip, now)
        return lines(
            heading, *(_field(language, field, value, reading.spans) for field, value in values.items())
        )
    # The marked words are the whole post's, so they are not set beside any one ride.
    blocks = [
        lines(
            _RIDE(language, number=number),
            *(_field(language, *each) for each in _values(language, trip, now).items()),
        )
        for number, trip in enumerate(reading.trips, 1)
    ]
    return Markup("\n\n").join([heading, *blocks])


def _values(language: str, trip: Trip, now: datetime) -> dict[Field, str | None]:
    return {
        "when": times.window(language, trip.depart, now) if trip.depart else None,
        "from": trip.origin and short(trip.origin),
        "to": trip.destination and short(trip.destination),
        "seats": rides.seats(language, trip.seats),
    }


def _field(language: str, field: Field, value: str | None, spans: Sequence[Span] = ()) -> str:
    entry = f"{_FIELDS[field].plain(language)}: {value or '—'}"
    words = " ".join(dict.fromkeys(span.text for span in spans if span.field == field))
    return f"{entry}  ← “{short(words, 80)}”" if words and words != value else entry


def watch_button(language: str, batch: int, *, is_timed: bool) -> Button:
    return button((_WATCH if is_timed else _WATCH_A_WHILE).plain(language), Action.WATCH, batch)


def watching(language: str, end: datetime, now: datetime) -> str:
    return _WATCHING.plain(language, until=times.until(language, end, now))


def copy_buttons(language: str, text: str) -> list[Button]:
    """None for a text that is too long for Telegram's button."""
    return [Button(_COPY.plain(language), copy=text)] if clip(text, _LONGEST_COPY) == text else []


def verdict_buttons(language: str, example_id: int, reading: Reading) -> list[Button]:
    """Each names the label that it gives, whichever way the model leant."""
    return [
        button(_RIGHT.plain(language), Action.GIVE, example_id, on=reading.is_taxi),
        button(_WRONG.plain(language), Action.GIVE, example_id, on=not reading.is_taxi),
    ]
