"""What a poster's later words say about their ride: full, cancelled, more seats, another time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from bot.rules import closing
from bot.rules.rescheduling import find_move
from bot.rules.subjects import Subject
from ml import seats
from ml.spelling import blank, fold, pattern
from ml.types import Message, Span, Trip, Window

# A question, with the words that lead up to it.
_QUESTION = pattern(
    "(?<![\\w가-힣])(?:[\\w가-힣:']{1,12} ){0,2}[\\w가-힣:']{0,12}"
    "(?: ?\\?|(?:나요|까요|[인건은한]가요|는지|을까|려나)(?![가-힣]))"
)
_WANTED = pattern(
    "[만이은가도]? ?(?:더(?! ?(?:[와왔]|오[셨심셔]|구했|안|못))|남(?:[았음아습네]|는다(?!고))|비[어었네]"
    "|[났나생][어네습왔겼]|구[해합함](?![서져졌])|모[집십셔]|급구|추가|가능|받[아습]|있[어습음]"
    "|(?:more|left|open(?:ed)?|free|available|needed)\\b)[가-힣]*"
    "(?: ?(?:구[해합함]|모[집십셔]|받[아습을]|가능|필요|오[세시]|있[어습음]|타실)[가-힣]*)?"
    "(?: (?:seats?|spots?|people|person|ppl|left|needed|up))*"
)
_NEEDS = pattern("(?:\\b(?:need|room for|space for|looking for)|남은 ?자리[는:]?|잔여석?:?|자리) ?$")
_REOPENS = pattern(
    "(?:다시 ?(?:구[해합함]|모[집아]|열|엽|받|오픈)|재모집|재오픈|추가 ?모집|마감 ?(?:취소|해제|풀)"
    "|자리[가 ]*(?:[가-힣0-9]{1,2} ?)?(?:났|나왔|생겼|비었|비네))[가-힣]*"
    "|\\b(?:re-?open(?:ed|ing)?|open again|opened up|freed up)\\b"
)
_WAS_FULL = pattern("다시|취소|빠[지져졌]|못 ?[오가]|노쇼|펑크|dropped|cancell?ed")


@dataclass(frozen=True, slots=True)
class FollowUp:
    """What changes. Whatever stays as it was is None."""

    state: Literal["open", "full", "cancelled"] | None = None
    seats: int | None = None
    depart: Window | None = None

    @property
    def closes(self) -> bool:
        return self.state in ("full", "cancelled")


@dataclass(frozen=True, slots=True)
class _News:
    says: FollowUp
    start: int
    end: int


def read_follow_up(message: Message, ride: Trip, *, is_reply: bool) -> FollowUp | None:
    """What the ride's own poster says of it, or None if the words are about something else.

    A reply is about the ride unless it names another subject. Other words must name the taxi or one
    of its places, or say nothing besides the news.
    """
    text = fold(message.text)
    text = blank(text, (question.span() for question in _QUESTION.finditer(text)))
    subject = Subject.of(text, message, ride)
    counts = subject.counts
    found = (*_closings(text, counts, ride), *_openings(text, counts), *_moves(text, message, ride))
    news = sorted(
        (item for item in found if not subject.is_another_at(item.start)), key=lambda item: item.end
    )
    if not news:
        return None
    follow_up = _sum([item.says for item in news])
    stretches = [(item.start, item.end) for item in news]
    is_the_ride = subject.is_the_ride(stretches, is_reply=is_reply, is_moved=bool(follow_up.depart))
    return follow_up if is_the_ride else None


def _closings(text: str, counts: Sequence[Span], ride: Trip) -> Iterator[_News]:
    for state, words in closing.find(text):
        count = next((span for span in counts if _is_subject(span, words.start(), text)), None)
        if count and state == "cancelled" and "자리" not in count.text:
            continue  # "한 분 취소" is one rider's doing
        found = seats.count(count.text) if count and closing.may_count(words) and "/" not in count.text else 0
        left = (ride.seats or 2) - found if found else 0
        if left <= 0:
            yield _News(FollowUp(state), *words.span())
        elif ride.seats:
            yield _News(FollowUp(seats=left), *words.span())
    for count in counts:
        if seats.count(count.text) == 0:
            yield _News(FollowUp("full"), count.start, count.end)


def _is_subject(count: Span, verb: int, text: str) -> bool:
    return count.end <= verb and text[count.end : verb].strip() in ("", "이", "은", "만", "더")


def _openings(text: str, counts: Sequence[Span]) -> Iterator[_News]:
    for words in _REOPENS.finditer(text):
        if not closing.is_hedged(text, words):
            yield _News(FollowUp("open"), *words.span())
    for count in counts:
        wanted = _WANTED.match(text, count.end)
        needs = _NEEDS.search(text, max(0, count.start - 12), count.start)
        if (free := seats.count(count.text)) and (wanted or needs or "/" in count.text):
            says = FollowUp("open" if _WAS_FULL.search(text, 0, count.start) else None, free)
            yield _News(says, needs.start() if needs else count.start, wanted.end() if wanted else count.end)


def _moves(text: str, message: Message, ride: Trip) -> Iterator[_News]:
    if move := find_move(text, ride.depart, message.sent):
        yield _News(FollowUp(depart=move.depart), move.start, move.end)


def _sum(news: Sequence[FollowUp]) -> FollowUp:
    """In the order written. A closing outranks the seats that an edited post still shows."""
    states = [item.state for item in news if item.state]
    depart = next((item.depart for item in news if item.depart), None)
    if states and states[-1] != "open":
        if not depart:
            return FollowUp("cancelled" if "cancelled" in states else "full")
        states = []  # "6시는 취소하고 7시로 변경"
    counts = [item.seats for item in news if item.seats]
    return FollowUp(states[-1] if states else None, counts[-1] if counts else None, depart)
