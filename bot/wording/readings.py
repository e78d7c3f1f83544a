"""How the model read a message."""

from datetime import datetime

from markupsafe import Markup

from bot.wording import rides, times
from bot.wording.notes import Action, Button, Phrase, button, lines, short
from ml.types import Field, Reading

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
_WATCH = Phrase("👀 한 시간 동안 지켜보기", "👀 Watch for the next hour")
_RIGHT = Phrase("👍 맞아요", "👍 Right")
_WRONG = Phrase("👎 틀렸어요", "👎 Wrong")

USAGE = Phrase(
    "읽을 글을 붙이거나, 그 글에 답장으로 보내 주세요.\n<code>/classify 6시 반 대전역 가실 분</code>",
    "Add the text, or send this as a reply to it.\n<code>/classify taxi to the airport at 6, anyone?</code>",
)
HINT = Phrase("알림을 받으려면 /subscribe · 사용법은 /help", "For alerts: /subscribe · How to use me: /help")
AS_A_WISH = Phrase(
    "이런 택시팟의 알림을 받으려면 🔔 버튼을 눌러 주세요.",
    "To be alerted to such rides, press the 🔔 button.",
)
NO_MATCHES = Phrase("지금은 맞는 택시팟이 없어요.", "No open ride matches right now.")
CONSENT = Phrase(
    "<i>아래 👍/👎 버튼을 누르면 이 글을 봇의 학습용으로 주시는 거예요. 거두려면 /forget</i>",
    "<i>Pressing 👍 or 👎 gives this text to the bot to learn from. /forget takes it back.</i>",
)
GIVEN = Phrase(
    "고마워요. 운영자가 확인한 뒤에 배울게요.", "Thank you. I will learn it once the owner accepts it."
)
TAUGHT = Phrase("예문에 넣었어요. 배우게 하려면 /retrain", "Added to the examples. To learn it: /retrain")
TOO_MANY_WAITING = Phrase(
    "주신 글 {limit}개가 이미 확인을 기다리고 있어요.",
    "{limit} of your examples are already waiting for review.",
)


def describe(language: str, reading: Reading, now: datetime) -> Markup:
    if not reading.is_taxi:
        return _OTHER(language, score=reading.score)
    trip = reading.trip
    values: dict[Field, str | None] = {
        "when": times.window(language, trip.depart, now) if trip.depart else None,
        "from": trip.origin and short(trip.origin),
        "to": trip.destination and short(trip.destination),
        "seats": rides.seats(language, trip.seats),
    }
    entries = (_field(language, field, value, reading) for field, value in values.items())
    return lines(_TAXI(language, score=reading.score), *entries)


def _field(language: str, field: Field, value: str | None, reading: Reading) -> str:
    entry = f"{_FIELDS[field].plain(language)}: {value or '—'}"
    words = " ".join(dict.fromkeys(span.text for span in reading.spans if span.field == field))
    return f"{entry}  ← “{short(words, 80)}”" if words and words != value else entry


def watch_button(language: str, subscription_id: int) -> Button:
    return button(_WATCH.plain(language), Action.WATCH, subscription_id)


def subscribe_button(wish: str, subscription_id: int) -> Button:
    return button(f"🔔 {wish}", Action.TAKE_UP, subscription_id)


def verdict_buttons(language: str, example_id: int, reading: Reading) -> list[Button]:
    """Each names the label that it gives, whichever way the model leant."""
    return [
        button(_RIGHT.plain(language), Action.GIVE, example_id, on=reading.is_taxi),
        button(_WRONG.plain(language), Action.GIVE, example_id, on=not reading.is_taxi),
    ]
