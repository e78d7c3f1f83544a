"""Quiet hours: "23:00-07:00", "23 7", "밤 11시부터 아침 7시까지", "11pm to 7am"."""

from ml.normalise import normalise
from ml.patterns import fold, pattern
from ml.when.assembling import assemble
from ml.when.hours import Minutes, readings
from ml.when.lexing import lex
from ml.when.moments import DAY, HOUR

# Split first, since the grammar would take "23 07" for seven minutes past eleven.
_BETWEEN = pattern("[~-]|부터|에서| ")


def parse_hours(text: str) -> Minutes | None:
    """The start and the end, as minutes of the day."""
    text = fold(normalise(text))
    for between in _BETWEEN.finditer(text):
        starts, ends = _one_time(text[: between.start()]), _one_time(text[between.end() :])
        if starts and ends:
            # "11시부터 7시까지" is a night, but "11:00-07:00" is as written.
            is_a_night = ":" not in text and len(starts) > 1 and starts[0] > ends[0] and ends[0] <= 12 * HOUR
            start, end = starts[is_a_night] % DAY, ends[0] % DAY
            if ":" not in text and not is_a_night and len(ends) > 1 and end < start < ends[1] <= 18 * HOUR:
                end = ends[1]  # "오후 1시부터 3시까지"
            return None if start == end else (start, end)
    return None


def _one_time(text: str) -> list[int]:
    """Its readings, if the text holds exactly one time on the clock and does not stop halfway to another."""
    tokens = [token for token in lex(text) if token.moment.clock or token.moment.part]
    clocks = [token for token in tokens if token.moment.clock]
    if len(clocks) != 1 or (tokens[-1] is not clocks[0] and not text.isascii()):
        return []
    if any(letter.isdigit() for letter in text[: clocks[0].start] + text[clocks[0].end :]):
        return []
    return [start for start, _ in readings(assemble(tokens)[0])]
