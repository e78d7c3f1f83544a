"""The places in a wish. Unlike a post, a wish must hold nothing else, or it was not understood."""

from dataclasses import dataclass
from re import Match

from ml import places
from ml.patterns import either, fold, pattern
from ml.places import spellings

_ARROW = "(?:[-=]{0,2}>|[→➡➜▶~]\ufe0f?|(?<![a-z])-|\\bto\\b)"
_HUB = "(?:역|터미널|공항|학교|기숙사|긱사|[정후쪽]문)"
# A lone 로, 행, 발 or 요 is a particle only after the last syllable of a hub: 대전역로, but 을지로.
_AFTER_A_HUB = "(?<=[역널항교사문])"
_GOES = "(?:들어|나)?(?:가는|갈 ?때|가요|갑니다|갈래요?|가고 ?싶[가-힣]+)|도착(?:하는)?"
_COMES = "(?:들어|돌아)?(?:오는|올 ?때|와요|옵니다)"
_LEAVES = either(
    f"(?:에서|부터(?!미널))(?: ?(?:출발(?:하는)?|타는|{_GOES}|{_COMES}))?",  # 대전역|에서 오는
    " ?출발(?:하는)?(?!지)",
    f"{_AFTER_A_HUB}발(?![가-힣])",
)
# Each part may be left out: 대전역|으로 가는, 대전역| 방향, 대전역|이요.
_ARRIVES = (
    f"(?:까지|으로|{_AFTER_A_HUB}[로행에만요])?(?: ?(?:방향|방면|쪽)(?:으로)?)?(?: ?(?:{_GOES}|{_COMES}))?"
    "(?:이요)?"
)
_WORD = "[0-9a-z가-힣]+?(?:(?:['·]|(?<![가-힣])-)[0-9a-z가-힣]+?)?"  # Dunsan-dong is one, 정문-대전역 two
# What may lie between the parts of a wish. Bars stand for the words that have been read.
_GLUE = "(?:[ |,./()&!]|(?<=\\|)[~:-]|\\b(?:on|at|in|and|or|for|the)\\b)*+"
_PLACE = pattern(
    f"(?:(?P<from>from )|(?P<to>{_ARROW}))?{_GLUE}(?P<name>{_WORD}(?: {_WORD}){{0,3}}?)(?: 앞| 근처)?"
    + either(
        f"(?P<leaves>{_LEAVES}|(?= ?{_ARROW}))",
        f"(?P<arrives>{_ARRIVES})(?= ?(?:$|[|.!]|\\b(?:from|on|at|in)\\b))",
    )
    + f"(?: ?{_ARROW} ?$)?{_GLUE}"
)
_NOTHING = pattern(_GLUE)
# "학교 대전역" is a route, where "인천공항 2터미널" and "학교 정문" are one place each.
_TWO_HUBS = pattern(f"(.*{_HUB}) (?!(?:제?[12] ?)?터미널$|기숙사$|긱사$|.문$)(\\S*{_HUB})")
# A wish has one route, so "대전역이나 터미널" is two wishes.
_ALTERNATIVES = pattern(
    f"(?:이나|이?랑|하고) |{_HUB}(?:이?[나랑]|[와과])| (?:또는|혹은|아니면|그리고|및|or|and) "
)
# What people type after the command that the dictionary takes for a noun.
_SMALL_TALK = pattern(
    either(
        "안녕.*|테스트|취소|해제|도움말|사용법|설정|목록|시작|아무말.*|어제|\\d+[명분개원]",
        "test|help|what|why|how|thanks?|ok|yes|stop|start|list|cancel",
    )
)


@dataclass(frozen=True, slots=True)
class Route:
    origin: str | None = None
    destination: str | None = None


def read_route(text: str) -> Route | None:
    """The route, or None if the text holds anything besides two places at most and their particles."""
    pieces = _pieces(fold(text))
    if pieces is None or not all(_passes_for_a_place(piece, text) for piece in pieces):
        return None
    ends = [text[slice(*piece.span("name"))] for piece in pieces]
    leaves = [bool(piece["from"]) or (piece["leaves"] is not None and not piece["to"]) for piece in pieces]
    match leaves:
        case []:
            return Route()
        case [True]:
            return Route(origin=ends[0])
        case [False]:
            hubs = _TWO_HUBS.fullmatch(ends[0])  # "학교 대전역", where "대전역 동광장" is one place
            return Route(*hubs.groups()) if hubs else Route(destination=ends[0])
        case [_, False]:
            return Route(*ends)
        case [False, True]:
            return Route(*reversed(ends))
    return None


def _pieces(text: str) -> list[Match[str]] | None:
    glue = _NOTHING.match(text)
    position, pieces = glue.end() if glue else 0, []
    while position < len(text):
        piece = _PLACE.match(text, position)
        if not piece:
            return None
        pieces.append(piece)
        position = piece.end()
    return pieces


def _passes_for_a_place(piece: Match[str], text: str) -> bool:
    name = text[slice(*piece.span("name"))]
    words = [word for word in name.split() if not word.isdigit() and word != "back"]
    if not words or _ALTERNATIVES.search(fold(name)) or any(map(_SMALL_TALK.fullmatch, fold(name).split())):
        return False
    # A particle vouches for a name that the dictionary would take for something else: 흥해까지.
    has_particle = any(piece.group("from", "to", "arrives", "leaves"))
    if has_particle and not places.NOT_A_NAME.fullmatch(fold(words[-1])):
        words.pop()
    elif len(words) > 1 and not any(map(spellings.is_surely_a_name, words)):
        return False  # nouns in a row are chatter too: 여름 휴가
    return all(map(spellings.passes_for_a_name, words))
