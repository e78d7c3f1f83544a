"""The places in a wish. Unlike a post, a wish must hold nothing else, or it was not understood."""

from dataclasses import dataclass
from re import Match

from ml import routes
from ml.spelling import fold, pattern

_ARROW = "(?:[-=]{0,2}>|[→➡➜▶~]\ufe0f?|(?<![a-z])-|\\bto\\b)"
_LEAVES = "(?:에서|부터(?!미널))(?: ?출발(?:하는)?)?| ?출발(?:하는)?(?!지)|(?<=[역널항교])발(?![가-힣])"
_ARRIVES = (
    "(?:까지|으로|(?<=[역널항교사문])[로행에])?(?: ?(?:방향|방면|쪽)(?:으로)?)?"
    "(?: ?(?:(?:들어|나)?가는|갈 ?때|도착(?:하는)?))?"
)
_WORD = "[0-9a-z가-힣]+?(?:[-'·][0-9a-z가-힣]+?)?"
_GLUE = "(?:[ |,./()&!]|(?<=\\|)[~:-]|\\b(?:on|at|in|and|or|for|the)\\b)*+"
_PLACE = pattern(
    f"(?:(?P<from>from )|(?P<to>{_ARROW}))?{_GLUE}(?P<name>{_WORD}(?: {_WORD}){{0,3}}?)(?: 앞| 근처)?"
    f"(?:(?P<leaves>{_LEAVES}|(?= ?{_ARROW}))"
    f"|(?P<arrives>{_ARRIVES})(?= ?(?:$|[|.!]|\\b(?:from|on|at|in)\\b)))"
    f"(?: ?{_ARROW} ?$)?{_GLUE}"
)
_NOTHING = pattern(_GLUE)
_HUB = "(?:역|터미널|공항|학교|기숙사|긱사|[정후쪽]문)"
_TWO_HUBS = pattern(f"(.*{_HUB}) (?!(?:제?[12] ?)?터미널$|기숙사$|긱사$|.문$)(\\S*{_HUB})")
_VERB = pattern(
    ".*(?:[다까냐니네죠줘게워써봐]|[하되먹있없]고|[하먹]지|[했었았겠있없싶]어|[가하되보먹]자|[할갈]래|[해돼]|[이거뭐]야|려[고면]?)|뭐.*|왜|언제.*"
    "|너무|진짜|몰라|안녕.*|테스트|취소|해제|도움말|아무말.*|test|help|what|why|how|thanks?|ok|yes|stop"
)
_PLACE_LIKE_A_VERB = pattern(".*(?:[김동남진흥]해|바다|타워|동네|유니)")


@dataclass(frozen=True, slots=True)
class Route:
    origin: str | None = None
    destination: str | None = None


def read_route(text: str) -> Route | None:
    """The route, or None if the text holds anything besides two places at most and their particles."""
    pieces = _pieces(fold(text))
    if pieces is None or not all(
        _passes_for_a_place(piece, follows_a_place=piece is not pieces[0]) for piece in pieces
    ):
        return None
    names = [text[slice(*piece.span("name"))] for piece in pieces]
    leaves = [bool(piece["from"]) or (piece["leaves"] is not None and not piece["to"]) for piece in pieces]
    match leaves:
        case []:
            return Route()
        case [True]:
            return Route(origin=names[0])
        case [False]:
            hubs = _TWO_HUBS.fullmatch(names[0])  # "학교 대전역", where "대전역 동광장" is one place
            return Route(*hubs.groups()) if hubs else Route(destination=names[0])
        case [_, False]:
            return Route(*names)
        case [False, True]:
            return Route(*reversed(names))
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


def _passes_for_a_place(piece: Match[str], *, follows_a_place: bool) -> bool:
    words = piece["name"].split()
    if routes.looks_like_a_place(piece["name"]):
        words = [word for word in words[:-1] if not word.isdigit() and word != "back"]
    elif len(words) > 1:
        # Several words need a particle, or a 역 or 터미널 among them, to tell them from chatter.
        is_marked = (
            follows_a_place or any(piece.group("from", "to", "arrives")) or piece["leaves"] is not None
        )
        if not is_marked and not any(map(routes.looks_like_a_place, words)):
            return False
        words = [word for word in words if not word.isdigit()]
    return not any(_is_chatter(word) for word in words)


def _is_chatter(word: str) -> bool:
    return bool(
        routes.NOT_A_NAME.fullmatch(word)
        or (_VERB.fullmatch(word) and not _PLACE_LIKE_A_VERB.fullmatch(word))
    )
