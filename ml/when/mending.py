"""A tagger's `when` spans, grown to whole words and to the words that plainly belong with them."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from ml.normalise import normalise, origins
from ml.patterns import pattern
from ml.types import Span
from ml.when.finding import Claim, claim_of, follows_a_subject
from ml.when.lexing import Token, lex, plain
from ml.when.phrasing import Phrase, phrases_of

# A day word that runs on into anything but a particle is another word: 낼름, 주말반, 오늘의집.
_RUNS_ON = pattern("(?![에엔은는인이날쯤도부])[가-힣]|(?<=주말|평일)[이인]")
# So is a bare number: 15사단.
_NUMBER_RUNS_ON = pattern("(?![에쯤경요이정반출까부택])[가-힣]")
# These number the lines of a list. Normalised, "② 3시" would be "2 3시", from two to three.
_LIST_MARK = pattern("[①-⒛❶-➓]|\\d(?=\ufe0f?\u20e3 )")
_MARK = 2
"""What the tagger's mark adds to an hour's claim."""


def mend(text: str, marked: Sequence[Span]) -> list[Span]:
    """Marking "6시" in "내일 6시 반" is as good as marking it all. The 내일 of 내일로 is dropped.

    Of several hours only the taxi's is kept, and a day or an hour that the tagger overlooked is added.
    """
    if normalise(text) == text:
        edges = _mended(text, [(span.start, span.end) for span in marked])
    else:
        unlisted = _LIST_MARK.sub("|", text)
        composed, source = normalise(unlisted), origins(unlisted)
        starts = [start for start, _ in source]
        moved = [(bisect_left(starts, span.start), bisect_left(starts, span.end)) for span in marked]
        edges = [(source[start][0], source[end - 1][1]) for start, end in _mended(composed, moved)]
    return [Span("when", start, end, text[start:end]) for start, end in edges]


def _mended(text: str, marked: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
    folded, tokens = plain(text), lex(text)
    touched = [
        token
        for token in tokens
        if any(start < token.end and token.start < end for start, end in marked)
        and not _is_a_stray_number(token, folded)
    ]
    phrases = phrases_of(tokens, text)
    phrased = {token.start for phrase in phrases for token in phrase.tokens}
    phrases += (
        Phrase((token,)) for token in touched if token.start not in phrased and not _is_a_head_count(token)
    )
    phrases.sort(key=lambda phrase: phrase.start)
    hour = _the_taxis_hour(phrases, touched, folded)
    kept = [token for phrase in phrases for token in _kept(phrase, touched, is_the_hour=phrase is hour)]
    if hour:
        kept = _with_one_day(kept, phrases, hour)
    if kept and not any(token.moment.delay or token.moment.has_day for token in kept):
        kept += _stray_day(phrases, kept[0].start, folded)
    return _joined(kept, phrases, text)


def _is_a_stray_number(token: Token, text: str) -> bool:
    clock = token.moment.clock
    return bool(token.weak and clock and (not clock.is_possible or _NUMBER_RUNS_ON.match(text, token.end)))


def _is_a_head_count(token: Token) -> bool:
    """With no "at" or 쯤 beside it, a bare figure up to four counts people."""
    clock = token.moment.clock
    return bool(token.weak and clock and clock.hour <= 4 and not (clock.minute or clock.certain))


def _the_taxis_hour(phrases: Sequence[Phrase], touched: Sequence[Token], text: str) -> Phrase | None:
    """The hour with the best claim. In a tie the earlier, since a taxi leaves before a train or class."""
    hours = [phrase for phrase in phrases if phrase.has_time]
    says_now = any(token.moment.delay == (0, 0) for token in touched)
    claims = {}
    for index, phrase in enumerate(hours):
        timed = [token for token in phrase.tokens if token.moment.has_time]
        is_marked = any(token in touched for token in timed)
        if is_marked and len(hours) == 1 and not follows_a_subject(phrase, text):
            return phrase
        claim, is_sure = claim_of(phrase, text), any(not token.weak for token in timed)
        if is_marked and claim is not Claim.ANOTHERS:
            claims[index] = (claim + _MARK, is_sure)
        elif claim is Claim.STATED or (
            claim is Claim.PLAIN and not says_now and _is_surely_an_hour(phrase, touched, text)
        ):
            claims[index] = (claim, is_sure)
    if not claims:
        return None
    best = max(claims.values())
    first, *rivals = (hours[index] for index, claim in claims.items() if claim == best)
    return next((rival for rival in rivals if rival.is_shortly_before(first)), first)


def _is_surely_an_hour(phrase: Phrase, touched: Sequence[Token], text: str) -> bool:
    """Figures such as 1500 may be a fare, unless they are in Korean (6시) or beside a marked word."""
    is_beside_a_mark = any(token in touched for token in phrase.tokens)
    hours = (token for token in phrase.tokens if token.moment.has_time and not token.weak)
    return any(is_beside_a_mark or not text[token.start : token.end].isascii() for token in hours)


def _kept(phrase: Phrase, touched: Sequence[Token], *, is_the_hour: bool) -> Iterator[Token]:
    """The whole phrase of the taxi's hour. Of another marked phrase, only the day and part."""
    if is_the_hour:
        yield from phrase.tokens
    elif any(token in touched for token in phrase.tokens):
        for token in phrase.tokens:
            if token.moment.has_day or (token in touched and not token.moment.has_time):
                yield token


def _with_one_day(kept: list[Token], phrases: Sequence[Phrase], hour: Phrase) -> list[Token]:
    """Of two days, the hour is on the nearer: "금욜 야간 끝나고 토요일 8시". Weeks and dates stay."""
    named = [each for each in phrases if any(_names_a_day(token) and token in kept for token in each.tokens)]
    if len(named) < 2:
        return kept
    named.remove(min(named, key=lambda each: (each.start > hour.start, abs(each.start - hour.start))))
    others = [token for each in named for token in each.tokens if _names_a_day(token) or token.moment.part]
    return [token for token in kept if token not in others]


def _names_a_day(token: Token) -> bool:
    return bool(token.moment.weekdays) or token.moment.days_ahead is not None


def _stray_day(phrases: Sequence[Phrase], before: int, text: str) -> list[Token]:
    """A day that a post names is its ride's, however far from the hour: "금욜 시험 끝나고 3시".

    If several are named and one is today, none is added. Otherwise the last before the hour counts.
    """
    named = [
        [token for token in phrase.tokens if token.moment.has_day] for phrase in phrases if not phrase.is_past
    ]
    days = [
        day
        for day in named
        if day and len(day[-1].moment.weekdays) <= 2 and not _RUNS_ON.match(text, day[-1].end)
    ]
    if len(days) > 1 and any(day[0].moment.days_ahead == 0 for day in days):
        return []
    return next((day for day in reversed(days) if day[0].start < before), days[0] if days else [])


def _joined(kept: Sequence[Token], phrases: Sequence[Phrase], text: str) -> list[tuple[int, int]]:
    """Neighbours make one span, with the "~" or "at" that lies between them."""
    starts = {token.start for token in kept}
    joined: list[tuple[int, int]] = []
    for phrase in phrases:
        follows_on = False
        for token in phrase.tokens:
            if token.start in starts:
                is_next = follows_on or (joined and text[joined[-1][1] : token.start] in ("", " "))
                joined.append((joined.pop()[0] if is_next else token.start, token.end))
            follows_on = token.start in starts
    return joined
