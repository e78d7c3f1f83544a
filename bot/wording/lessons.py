"""The answer to /teach: how each line was read, with buttons to mend it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.wording.notes import Action, Button, Note, Phrase, button, lines, note, quotation, short
from db.records import ExampleState, StoredExample
from ml.requests.lessons import doubtful_places, words_of
from ml.types import TAXI, Field, Span

_ROOM_FOR_LINES = 3000
_DOUBTS_SHOWN = 6
_WORDS_SHOWN = 60

_FIELDS: dict[Field, Phrase] = {
    "to": Phrase("도착", "to"),
    "from": Phrase("출발", "from"),
    "when": Phrase("시간", "when"),
    "seats": Phrase("자리", "seats"),
}
_HEADINGS = {
    ExampleState.ACCEPTED: Phrase(
        "예문 {count}개를 넣었어요. 학습시키려면 /retrain", "Examples added: {count}. To learn them: /retrain"
    ),
    ExampleState.WAITING: Phrase(
        "예문 {count}개 고마워요. 운영자가 확인한 뒤에 배울게요.",
        "Thank you. Examples waiting for the owner to accept them: {count}",
    ),
}
_LEGEND = Phrase(
    "<i>🚕 택시팟, 💬 아님. %는 지금 모델이 보는 택시팟 확률이에요. 잘못 읽힌 줄은 번호를 눌러 고쳐 주세요.</i>",
    "<i>🚕 taxi, 💬 not. The % is how likely the serving model finds it a ride. Press a line's number to mend it.</i>",
)
_UNCHECKED = Phrase(
    "<i>❓ 줄은 장소가 맞는지 몰라서, 확인해 주기 전에는 택시팟인지만 배워요.</i>",
    "<i>A line with ❓ has a doubtful place. Until you check it, only its label is learnt.</i>",
)
_NOTHING_MARKED = Phrase("시간·장소 없음", "no time or place")
_NO_PLACE = Phrase("“{word}” 장소 아님", "“{word}” is no place")
_REMOVE_ALL = Phrase("🗑 모두 빼기", "🗑 Take them out")
_REMOVE = Phrase("🗑 이 줄 빼기", "🗑 Take this line out")
_DONE = Phrase("✅ 이대로", "✅ Done")
_HOW_TO_MEND = Phrase(
    "<i>종류를 고른 다음 단어를 누르세요. 한 번 더 누르면 표시가 지워져요.</i>",
    "<i>Pick a field, then press its words. Press a word again to clear it.</i>",
)
GONE = Phrase(
    "이미 뺐거나 확인이 끝난 예문이에요. 고치려면 다시 /teach 해 주세요.",
    "That example was taken out, reviewed or taught again. To mend it, /teach it again.",
)
TOO_MANY_LINES = Phrase(
    "한 번에 {limit}줄까지 돼요. 나눠서 보내 주세요.", "I take {limit} lines at a time. Send them in parts."
)
TOO_MANY_WAITING = Phrase(
    "운영자가 확인하기 전에는 예문을 {limit}개까지만 보낼 수 있어요.",
    "You can have {limit} examples waiting for the owner's review.",
)


@dataclass(frozen=True)
class Lesson:
    example: StoredExample
    spans: tuple[Span, ...]
    """Its marks, or if it has none, the model's reading."""
    score: float

    @property
    def is_unchecked(self) -> bool:
        return self.example.label == TAXI and self.example.marks is None


class Spot(NamedTuple):
    """What a button points at, packed into the one number that it has room for."""

    line: int
    field: Field = "to"
    offset: int = 0

    @property
    def packed(self) -> int:
        return (self.line * 10 + list(_FIELDS).index(self.field)) * 10_000 + self.offset

    @classmethod
    def of(cls, packed: int) -> "Spot":
        return cls(packed // 100_000, list(_FIELDS)[packed // 10_000 % 10 % len(_FIELDS)], packed % 10_000)


def overview(language: str, batch: int, taught: Sequence[Lesson]) -> Note:
    room = _ROOM_FOR_LINES // len(taught) // 2
    numbers = [
        button(f"✏️{_line(each) + 1}", Action.LESSON, batch, detail=Spot(_line(each)).packed)
        for each in taught
    ]
    return note(
        _HEADINGS[taught[0].example.state](language, count=len(taught)),
        lines(*(_entry(language, lesson, room) for lesson in taught)),
        lines(_LEGEND(language), _UNCHECKED(language) if any(each.is_unchecked for each in taught) else ""),
        rows=[
            *_in_rows(_no_place_buttons(language, batch, taught), 2),
            *_in_rows(numbers, 5),
            [button(_REMOVE_ALL.plain(language), Action.DROP_LESSON, batch, on=False)],
        ],
    )


def editor(language: str, batch: int, lesson: Lesson, chosen: Field) -> Note:
    spot, text = Spot(_line(lesson), chosen), lesson.example.text
    ending = [
        button(_DONE.plain(language), Action.LESSONS, batch, detail=spot.packed),
        button(_REMOVE.plain(language), Action.DROP_LESSON, batch, detail=spot.packed),
    ]
    if lesson.example.label != TAXI:
        return note(quotation(text), rows=[ending])
    fields = [
        button(
            ("● " if field == chosen else "") + name.plain(language),
            Action.LESSON,
            batch,
            detail=Spot(spot.line, field).packed,
        )
        for field, name in _FIELDS.items()
    ]
    words = []
    for start, end in words_of(text)[:_WORDS_SHOWN]:
        field = next((span.field for span in lesson.spans if span.start < end and start < span.end), None)
        label = short(text[start:end], 12) + (f" ({_FIELDS[field].plain(language)})" if field else "")
        words.append(
            button(label, Action.MARK, batch, on=field != chosen, detail=spot._replace(offset=start).packed)
        )
    return note(
        lines(quotation(text, 3000), short(marks(language, lesson.spans), 500)),
        _HOW_TO_MEND(language),
        rows=[fields, *_in_rows(words, 3), ending],
    )


def marks(language: str, spans: Sequence[Span]) -> str:
    named = (f"{_FIELDS[span.field].plain(language)} “{short(span.text)}”" for span in spans)
    return " · ".join(named) or _NOTHING_MARKED.plain(language)


def _entry(language: str, lesson: Lesson, room: int) -> str:
    is_taxi = lesson.example.label == TAXI
    sign = "🚕" if is_taxi else "💬"
    heading = f"{_line(lesson) + 1}. {sign} {short(lesson.example.text, room - 6)} ({lesson.score:.0%})"
    reading = ("❓ " if lesson.is_unchecked else "↳ ") + short(marks(language, lesson.spans), room)
    return f"{heading}\n{reading}" if is_taxi else heading


def _no_place_buttons(language: str, batch: int, taught: Sequence[Lesson]) -> list[Button]:
    """One press mends a word in every line, so the commonest come first."""
    doubts = [
        (lesson.example.text[start:end], lesson, start)
        for lesson in taught
        for start, end in doubtful_places(lesson.spans)
    ]
    spots = {word: Spot(_line(lesson), offset=start) for word, lesson, start in doubts}
    # A reader may mark 노랑 in one line and 노랑이 in the next.
    counts = Counter(
        max((word for word in spots if lesson.example.text.startswith(word, start)), key=len)
        for _, lesson, start in doubts
    )
    return [
        button(
            _NO_PLACE.plain(language, word=short(word, 12)), Action.NO_PLACE, batch, detail=spots[word].packed
        )
        for word, _ in counts.most_common(_DOUBTS_SHOWN)
    ]


def _line(lesson: Lesson) -> int:
    return lesson.example.line or 0


def _in_rows(buttons: Sequence[Button], width: int) -> list[Sequence[Button]]:
    return [buttons[start : start + width] for start in range(0, len(buttons), width)]
