"""A ride's new origin or destination: "출발지 쪽문으로 바꿀게요", "대전역 말고 터미널로"."""

from re import Match
from typing import Literal

from ml import places
from ml.conversation.patterns.news import FollowUp, News
from ml.conversation.patterns.phrasing import AMEND, ARROW, CHANGE, CHANGED, INSTEAD, IS, WILL, is_undecided
from ml.patterns import either, fold, pattern
from ml.places import spellings
from ml.places.aliases import Places, same_place
from ml.types import Trip

End = Literal["origin", "destination"]

# A name is one word, or two where the second is a spot in the first: 대전역 동광장, east gate.
_SPOT = "[정후쪽동서남북]문|[동서남북]?광장|\\d+번 ?출구|터미널|station|airport|terminal|gate|hall|dorm"
_NAME = f"(?:(?!에서|말고)[0-9a-z가-힣]){{1,12}}?(?:(?<=[역대교항캠트a-z]) (?:{_SPOT}))?"
_STARTS = "(?<![0-9a-z가-힣])"
_NEW = f"(?P<new>{_NAME})(?: ?(?:앞|근처)| 쪽)?"
_OLD = f"{_STARTS}(?P<old>{_NAME})(?: ?앞)?"
_THE_NEW = f"(?:the )?(?P<new>{_NAME})\\b(?! (?:{_SPOT}))"

_LABEL = either(
    "(?P<origin>출발지|(?:출발|탑승|집합|픽업|모이는|만나는|타는) ?(?:장소|위치|곳|데)|픽업"
    "|\\b(?:pick-? ?up|meeting|starting)(?: point| spot| place)|\\bpick-? ?up)",
    "(?P<destination>목적지|도착지|행선지|도착 ?장소|\\bdestination|\\bdrop-? ?off)",
)
_DECIDED = either(f"{CHANGE}[가-힣]*", f"[할합갈갑]{WILL}", "[해가]요|하겠[가-힣]+")
_BOARDS = either(f"(?:출발|탑승)(?:[할합]{WILL}|해요|하겠[가-힣]+|{IS})?", f"[탈탑]{WILL}|타요")
_MEETS = "(?:만나요|만날게요|봬요|뵈요|뵐게요|모여요|모일게요)"
_SETTLES_ON = f"(?:출발하|타|만나|모이)는 ?(?:걸|것으)로(?: ?{_DECIDED})?"
_ENDS = "(?![0-9a-z가-힣])"
_WHATEVER_FOLLOWS = either(
    f"(?:으?로|까지)(?: ?{_DECIDED})?",
    f"(?:에서)? ?(?:{_SETTLES_ON}|{_BOARDS}|{_MEETS})",
    f"{IS}| ?{CHANGE}[가-힣]*",
    "(?:에서)?(?! ?[a-z가-힣])",
)

_CORRECTIONS = tuple(
    pattern(form + _ENDS)
    for form in (
        # 출발지는 정문에서 쪽문으로 바꿀게요, 목적지 변경: 터미널
        f"{_LABEL}[은는을를가만]? ?(?:{AMEND}(?:{IS}|합니다|할게요)?)?[ :.!]*"
        f"(?:{_NAME} ?(?:에서|{INSTEAD}|{ARROW}) ?)?{_NEW}{_WHATEVER_FOLLOWS}",
        # 대전역 말고 터미널로 갈게요
        f"{_OLD} ?{INSTEAD} ?{_NEW}{_WHATEVER_FOLLOWS}",
        # 쪽문으로 변경, 쪽문 출발로 바꿀게요
        f"(?:장소[는를]? ?|{_STARTS}){_NEW}(?P<origin> ?출발)?으?로 ?(?:장소 ?)?{CHANGE}[가-힣]*",
        # pickup changed to the library, pickup: east gate
        f"{_LABEL}(?: is| has)?(?: now)?(?: ?{CHANGED} to|:| at)? {_THE_NEW}",
        f"{CHANGED} (?:the )?(?:{_LABEL} )?to {_THE_NEW}",
        # going to the terminal instead
        either("(?P<origin>\\b(?:meet(?:ing)? at|(?:leaving )?from))", "(?P<destination>\\b(?:going )?to)")
        + f" {_THE_NEW} instead(?: of (?:the )?{_NAME})?",
    )
)
# Either the old name and the new, "정문 → 쪽문으로 변경", or the whole route, "쪽문에서 터미널로 변경".
_PAIR = pattern(f"{_OLD} ?(?:에서|{ARROW}) ?{_NEW}(?:으?로)? ?{CHANGE}[가-힣]*{_ENDS}")
_STATEMENT = f"(?<![분명]은 ){_STARTS}{_NEW}(?P<origin>에서) ?"
_SETS_OFF = pattern(f"{_STATEMENT}(?:{_SETTLES_ON}|{_BOARDS}){_ENDS}")  # 쪽문에서 출발할게요
_SETS_OFF_OR_MEETS = pattern(f"{_STATEMENT}(?:{_SETTLES_ON}|{_BOARDS}|{_MEETS}){_ENDS}")
_NAMES_AN_END = pattern(_LABEL)
_CHANGES = pattern(f"{CHANGE}|{CHANGED}")
# Every form above holds one of these.
_CUE = pattern(
    either(_LABEL, CHANGE, CHANGED, INSTEAD, "instead", f"에서 ?(?:{_SETTLES_ON}|{_BOARDS}|{_MEETS})")
)


def may_find(text: str) -> bool:
    return bool(_CUE.search(text))


def find(text: str, ride: Trip, *, is_reply: bool) -> list[News]:
    """New names for the ride's ends, spelt as in the text. Blank out the times first."""
    folded, found = fold(text), list[News]()
    # Said to nobody in particular, "쪽문에서 봬요" may be any appointment.
    statement = _SETS_OFF_OR_MEETS if is_reply else _SETS_OFF
    labelled, *unlabelled = _CORRECTIONS
    for form in (labelled, _PAIR, *unlabelled, statement):
        for words in form.finditer(folded):
            is_taken = any(words.start() < news.end and news.start < words.end() for news in found)
            if is_taken or is_undecided(folded, *words.span()) or not _is_a_place(words):
                continue
            says = _read_pair(words, text, ride) if form is _PAIR else _read_one(words, text, ride)
            if says and not (form is statement and _is_at(words["new"], ride.origin)):
                found.append(News(says, *words.span(), is_correction=form is not statement))
    return found


def _read_one(words: Match[str], text: str, ride: Trip) -> FollowUp | None:
    parts, new = words.groupdict(), text[slice(*words.span("new"))]
    if old := parts.get("old"):
        return _changing(_own_end(old, ride), new, ride)
    if parts.get("origin") or parts.get("destination"):
        return _changing("origin" if parts.get("origin") else "destination", new, ride)
    return _changing(_end_like(new, ride), new, ride)


def _read_pair(words: Match[str], text: str, ride: Trip) -> FollowUp | None:
    first, second = (text[slice(*words.span(group))] for group in ("old", "new"))
    if end := _own_end(first, ride):
        return _changing(end if end == "destination" else _end_like(second, ride), second, ride)
    return FollowUp(origin=first, destination=second) if places.looks_like_a_place(first) else None


def _changing(end: End | None, name: str, ride: Trip) -> FollowUp | None:
    """None if the end is in doubt, or if the ride would then lead nowhere."""
    far_end = ride.destination if end == "origin" else ride.origin
    if end is None or spellings.standard(name) == spellings.standard(far_end or ""):
        return None
    return FollowUp(origin=name) if end == "origin" else FollowUp(destination=name)


def _is_a_place(words: Match[str]) -> bool:
    """A name need not look like one where nothing else would fit: "목적지 판교로 변경"."""
    new = words["new"]
    if places.looks_like_a_place(new) or _is_on_campus(new):
        return True
    around = words[0].replace(new, "|")
    is_expected = words.groupdict().get("old") or (_NAMES_AN_END.search(around) and _CHANGES.search(around))
    is_led_to = words.string.startswith(("로", "으로"), words.end("new"))
    return (
        bool(is_expected)
        and spellings.passes_for_a_name(new)
        and (is_led_to or spellings.is_surely_a_name(new))
    )


def _own_end(name: str, ride: Trip) -> End | None:
    return (
        "destination" if _is_at(name, ride.destination) else "origin" if _is_at(name, ride.origin) else None
    )


def _end_like(name: str, ride: Trip) -> End | None:
    """A gate replaces the gate, and a station the station. An end that the post left out is on campus."""
    starts, finishes = (not end or _is_on_campus(end) for end in (ride.origin, ride.destination))
    if starts == finishes:
        return None
    return "origin" if _is_on_campus(name) == starts else "destination"


def _is_on_campus(name: str) -> bool:
    return Places().is_home(name)


def _is_at(name: str, end: str | None) -> bool:
    return bool(end and same_place(name, end, Places()))
