"""The words with which a poster asks for more people, or opens a full ride again."""

from collections.abc import Iterator, Sequence

from ml import seats
from ml.conversation.patterns.news import FollowUp, News
from ml.conversation.patterns.phrasing import is_hedged
from ml.patterns import either, pattern
from ml.types import Span

_SEEKS = "구[해합함](?![서져졌])|모[집십셔]|급구|받[아습을]|찾[아습]|가능|필요"
_FREED = "(?:비[어었네]|났|나왔|생겼)"
# What follows a number of free seats: 한 분| 더 구해요, 두 자리| 남았어요, 1| more.
_AFTER_A_COUNT = pattern(
    "(?:[만이은가도]|까지)? ?(?:다시 ?|아직 ?)?"
    + either(
        "더(?! ?(?:[와왔]|오[셨심셔]|구했|안|못))",  # but 한 분 더 왔어요 is one fewer
        "(?P<left>남(?:[았음아습네]|는다(?!고))|left\\b)",
        f"{_SEEKS}|{_FREED}|추가|있[어습음]",
        "(?:more|open(?:ed)?|free|available|needed)\\b",
    )
    + f"[가-힣]*(?: ?(?:{_SEEKS}|오[세시]|있[어습음]|타실)[가-힣]*(?: (?:돼|됩|출발)[가-힣]*)?)?"
    "(?: (?:seats?|spots?|people|person|ppl|left|needed|up|again))*"
)
# What leads to one: 남은 자리| 하나, need| 2.
_BEFORE_A_COUNT = pattern(
    either(
        "(?:남은 ?|막)?자리[는:]?|잔여석?:?",
        "\\b(?:need|room for|space for|looking for)(?: just| only)?",
    )
    + " ?$"
)
_LONGEST_LEAD = 16
_REOPENS = pattern(
    either(
        "(?:다시 ?(?:구[해합함할]|모[집아]|열|엽|받|오픈)|재모집|재오픈|추가 ?모집)[가-힣]*",
        "마감 ?(?:취소|해제|풀)[가-힣]*",
        f"자리[가 ]*(?:[가-힣0-9]{{1,2}} ?)?{_FREED}[가-힣]*",  # 자리 하나 났어요
        "\\b(?:re-?open(?:ed|ing)?|open again|opened up|freed up)\\b",
    )
)


def may_find(text: str) -> bool:
    """Besides in a number of people."""
    return bool(_REOPENS.search(text))


def find(text: str, counts: Sequence[Span]) -> Iterator[News]:
    """Each call for people in folded text, whose numbers of people are `counts`."""
    for words in _REOPENS.finditer(text):
        if not is_hedged(text, *words.span()):
            yield News(FollowUp("open"), *words.span())
    # An edit adds "[1명 남음]" and leaves the first number standing.
    left = [count for count in counts if (after := _AFTER_A_COUNT.match(text, count.end)) and after["left"]]
    for count in left or counts:
        before = _BEFORE_A_COUNT.search(text, max(0, count.start - _LONGEST_LEAD), count.start)
        after = _AFTER_A_COUNT.match(text, count.end)
        if (free := seats.count(count.text)) and (before or after or "/" in count.text):
            start, end = before.start() if before else count.start, after.end() if after else count.end
            yield News(FollowUp(seats=free), start, end)
