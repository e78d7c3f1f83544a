"""What a poster's later words say about their ride: full, cancelled, more seats, another time or place.

`closing`, `openings`, `rescheduling` and `rerouting` each find one kind of news, and `subjects` judges
whether it is about the ride. When in doubt nothing changes, for a wrong change misleads every joiner.
"""

from collections.abc import Sequence

from ml import seats, when
from ml.conversation.patterns import closing, openings, rerouting, rescheduling
from ml.conversation.patterns.news import FollowUp, News
from ml.conversation.patterns.subjects import Subject
from ml.normalise import normalise
from ml.patterns import blank, fold, pattern
from ml.types import Message, Trip

# A question, with the two words that lead up to it: "혹시 다 찼나요".
_QUESTION = pattern(
    "(?<![\\w가-힣])(?:[\\w가-힣:']{1,12} ){0,2}[\\w가-힣:']{0,12}"
    "(?: ?\\?|(?:(?<![만떠])나요|까요|[인건은한]가요|는지|을까|려나)(?![가-힣]))"
)


def may_be_news(text: str) -> bool:
    """False for most chat, which then needs no look at its writer's rides."""
    folded, timeless, times = _statements(text)
    plain = fold(timeless)
    return (
        closing.may_find(folded)
        or openings.may_find(folded)
        or rerouting.may_find(plain)
        or rescheduling.may_find(folded, plain, times)
        or bool(seats.mentions(timeless))
    )


def read_follow_up(
    message: Message, ride: Trip, *, is_reply: bool, may_be_new: bool = False
) -> FollowUp | None:
    """What the ride's own poster says of it, or None if the words are about something else.

    Words that `may_be_new` read as a post of their own, and count only if they close or correct the ride.
    """
    folded, timeless, times = _statements(message.text)
    counts = seats.mentions(timeless)
    routing = rerouting.find(timeless, ride, is_reply=is_reply)
    found = [
        *closing.find(folded, counts, ride),
        *openings.find(folded, counts),
        *rescheduling.find(Message(folded, message.sent), times, ride, routing, is_reply=is_reply),
        *routing,
    ]
    if not found:
        return None
    subject = Subject.of(Message(folded, message.sent), times, counts, ride)
    news = sorted(subject.about_the_ride(found, is_reply=is_reply), key=lambda item: item.end)
    if not news or (may_be_new and not any(item.is_correction or item.says.closes for item in news)):
        return None
    return _sum(news)


def _statements(text: str) -> tuple[str, str, Sequence[when.Phrase]]:
    """The text without its questions: folded, as written but without its times too, and those times."""
    text = normalise(text)
    text = blank(text, (question.span() for question in _QUESTION.finditer(fold(text))))
    times = when.phrases(text)
    return fold(text), blank(text, ((phrase.start, phrase.end) for phrase in times)), times


def _sum(news: Sequence[News]) -> FollowUp:
    """The last word stands, but a closing outranks the seats that an edited post still shows."""
    said = [item.says for item in reversed(news)]
    state = next((item.state for item in said if item.state), None)
    is_replaced = any(item.is_correction for item in news)  # "6시는 취소하고 7시로 변경"
    if state in ("full", "cancelled") and not (is_replaced and not said[0].closes):
        return FollowUp("cancelled" if any(item.state == "cancelled" for item in said) else "full")
    return FollowUp(
        state="open" if state == "open" else None,
        seats=next((item.seats for item in said if item.seats), None),
        depart=next((item.depart for item in said if item.depart), None),
        origin=next((item.origin for item in said if item.origin), None),
        destination=next((item.destination for item in said if item.destination), None),
    )
