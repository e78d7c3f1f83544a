"""Which words of a whole post are about time, and which of those about the taxi's departure."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from ml.spelling import fold, pattern
from ml.types import Span
from ml.when.lexing import Token, lex
from ml.when.moments import NOW

_GAP = pattern(
    "(?:에|엔|은|는|날|쯤|[ ,.()]|at|on|in|the|around|about|by|@|~|일찍|늦게|이른|늦은|early|late){0,6}"
)
_LEADS_TO_AN_HOUR = pattern(
    "(?:\\b(?:at|around|about|by|between|till|until|before|after|leaving) |@ ?|시간 ?: ?)$"
)
_FOLLOWS_AN_HOUR = pattern(" ?(?:쯤|경|에? ?출발)")
_COUNTS_SOMETHING = pattern(" ?(?:more|seat|spot|person|pax|of\\b|others|자리|사람|[명분인석개]|/)")
_LEADS_TO_A_DATE = pattern("(?:날짜|일시|date) ?: ?$")

_VEHICLE = (
    "ktx|srt|itx|기차|열차|무궁화|새마을|비행기|뱅기|항공편|버스|셔틀|막차|첫차|flight|train|bus|ferry|plane"
)
_EVENT = "수업|시험|면접|공연|경기|예배|미사|회의|예식|입실|입산|입영|집합|체크인|수속|통금|출근|class|exam|meeting|show"
_OTHERS_AFTER = pattern(
    f"\\)? ?(?:[가-힣]{{1,4}}[행발] ?|에 |출발 |출발하는 )?(?:(?:{_VEHICLE})(?! ?(?:역|터미널|정류|station|stop|terminal|놓|끊))"
    f"|(?:[차배편]|{_EVENT})(?:이?라|인데|여서|이어서|예요|에요|입니다|임|이?고| ?(?:타|탑|시작|있|예약|예매|늦|까지))"
    "|까지 ?(?:도착|가야|들어가))"
)
_OTHERS_BEFORE = pattern(
    f"(?:(?:{_VEHICLE})(?: ?시간)?(?:[은는이가]|'s| is| leaves| departs)?(?: at| ?:)?"
    f"|(?:{_EVENT}|(?<![가-힣])[배식])(?:[은는이가]|(?:'s| is| starts)(?: at)?)|입실) ?$"
)
_ARRIVES = pattern("도착|내리|내려|내립|하차|arriv|land|gets? in")
_NEARBY = 24


@dataclass(frozen=True, slots=True)
class Phrase:
    """Time words that stand together, such as "내일 아침 7시~8시"."""

    tokens: tuple[Token, ...]

    @property
    def start(self) -> int:
        return self.tokens[0].start

    @property
    def end(self) -> int:
        return self.tokens[-1].end

    @property
    def has_day(self) -> bool:
        return any(token.moment.has_day for token in self.tokens)

    @property
    def has_part(self) -> bool:
        return any(token.moment.part for token in self.tokens)

    @property
    def has_time(self) -> bool:
        """Whether it has an hour or a wait, rather than a day, a part of one or a bare "지금"."""
        return any(_is_time(token) for token in self.tokens)


def phrases(text: str, *, trusting: bool = False) -> list[Phrase]:
    """Every mention of time. Doubtful words count only in the right company, unless `trusting`."""
    folded = fold(text)
    runs: list[list[Token]] = []
    for token in lex(text):
        if runs and (token.ends_range or _GAP.fullmatch(folded, runs[-1][-1].end, token.start)):
            runs[-1].append(token)
        else:
            runs.append([token])
    if not trusting:
        runs = [[token for at, token in enumerate(run) if _is_credible(run, at, folded)] for run in runs]
    return [Phrase(tuple(run)) for run in runs if run]


def find(text: str) -> list[Span]:
    """The words that say when the taxi leaves, in order. The hour of a train or a flight is left out."""
    folded = fold(text)
    own, borrowed = [], []
    for phrase in phrases(text):
        if phrase.has_time and _is_for_something_else(phrase, folded):
            if day := tuple(t for t in phrase.tokens if t.moment.has_day and not _is_time(t)):
                borrowed.append(Phrase(day[:1] if day[-1].end > _first_time(phrase).start else day))
        else:
            own.append(phrase)
    chosen = sorted(_choose(own + borrowed), key=lambda phrase: phrase.start)
    return [Span("when", phrase.start, phrase.end, text[phrase.start : phrase.end]) for phrase in chosen]


def mend(text: str, marked: Sequence[Span]) -> list[Span]:
    """A tagger's `when` spans, grown to whole words and to the words that plainly belong with them."""
    credible = [phrase.tokens for phrase in phrases(text)]
    stretches = [(span.start, span.end) for span in marked]
    for token in lex(text):
        if _is_marked(token, marked):
            stretches.append((token.start, token.end))
    for tokens in credible:
        # A marked day leaves the hour beside it alone: that may be the train's.
        if any(_is_time(token) and _is_marked(token, marked) for token in tokens):
            stretches += [(token.start, token.end) for token in tokens if not _is_time(token)]
            stretches += [(one.start, other.end) for one, other in pairwise(tokens) if other.ends_range]
        else:
            pairs = [(one, other) for one, other in pairwise(tokens) if other.ends_range]
            stretches += [
                (a.start, b.end) for a, b in pairs if _is_marked(a, marked) and _is_marked(b, marked)
            ]
    joined: list[tuple[int, int]] = []
    for start, end in sorted(stretches):
        if joined and not text[joined[-1][1] : start].strip(" "):
            start, end = joined[-1][0], max(end, joined.pop()[1])
        joined.append((start, end))
    return [Span("when", start, end, text[start:end]) for start, end in joined]


def _is_marked(token: Token, spans: Sequence[Span]) -> bool:
    return any(span.start < token.end and token.start < span.end for span in spans)


def _choose(candidates: Sequence[Phrase]) -> list[Phrase]:
    """The most exact phrase, with a day and a part of the day from others if it has none of its own."""
    timed = [phrase for phrase in candidates if phrase.has_time]
    loose = [phrase for phrase in candidates if not phrase.has_time]
    now = [phrase for phrase in loose if all(token.moment == NOW for token in phrase.tokens)]
    chosen = timed[:1] or now[:1]
    if chosen and any(token.moment.delay for token in chosen[0].tokens):
        return chosen
    if not any(phrase.has_day for phrase in chosen):
        chosen += [phrase for phrase in loose if phrase.has_day][:1]
    if not any(phrase.has_part for phrase in chosen):
        parts = [phrase for phrase in loose if phrase.has_part and not phrase.has_day]
        chosen += [phrase for phrase in parts if not timed or phrase.start < timed[0].start][:1]
    return chosen


def _is_time(token: Token) -> bool:
    moment = token.moment
    return bool(moment.clock or moment.minute is not None or (moment.delay and moment != NOW))


def _first_time(phrase: Phrase) -> Token:
    return next(token for token in phrase.tokens if _is_time(token))


def _is_credible(run: Sequence[Token], at: int, text: str) -> bool:
    token = run[at]
    if not token.weak:
        return True
    before = run[at - 1] if at else None
    after = run[at + 1] if at + 1 < len(run) else None
    lead = text[max(0, token.start - _NEARBY) : token.start]
    if token.moment.date:
        is_fraction = "/" in text[token.start : token.end]
        return bool(_LEADS_TO_A_DATE.search(lead) or (not is_fraction and (before or after)))
    if token.moment.minute is not None:
        return token.ends_range or (not before and bool(_FOLLOWS_AN_HOUR.match(text, token.end)))
    if token.moment.clock:
        if _COUNTS_SOMETHING.match(text, token.end):
            return False
        if after and after.ends_range and not after.weak:
            return True
        if before and not before.weak and (token.ends_range or not _is_time(before)):
            return before.moment != NOW and not "가" <= text[token.end : token.end + 1] <= "힣"
        in_range = bool(before and token.ends_range and _is_credible(run[at - 1 : at], 0, text))
        return in_range or bool(_LEADS_TO_AN_HOUR.search(lead) or _FOLLOWS_AN_HOUR.match(text, token.end))
    return any(other and not (other.weak and other.moment.date) for other in (before, after))


def _is_for_something_else(phrase: Phrase, text: str) -> bool:
    lead = text[max(0, phrase.start - _NEARBY) : phrase.start]
    if not _OTHERS_AFTER.match(text, phrase.end) and not _OTHERS_BEFORE.search(lead):
        return False
    # The train that the writer arrives on does say when the taxi leaves.
    trail = text[phrase.end : phrase.end + _NEARBY]
    return trail.startswith("까지") or not _ARRIVES.search(lead + trail)
