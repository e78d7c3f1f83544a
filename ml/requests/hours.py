"""The hours of a wish: "저녁", "6시 이후", "아침이나 3~5시", "새벽 빼고", "7시 기차"."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from ml.requests import vocabulary
from ml.requests.mentions import Mention
from ml.requests.model import Role
from ml.requests.wishes import LEEWAY
from ml.when.assembling import assemble
from ml.when.hours import Minutes, readings
from ml.when.moments import DAY, HOUR, Clock, Moment, Part

Lead = tuple[int, int]
"""How many minutes before a deadline a taxi leaves for it: at most, and at least."""
FOR_A_TRAIN: Lead = (90, 15)
FOR_A_FLIGHT: Lead = (240, 60)
ON_ARRIVAL: Lead = (10, -60)

_END_OF_NIGHT = DAY + 4 * HOUR
_EVENING = Part.EVENING.minutes[0]


@dataclass(frozen=True, slots=True)
class Hours:
    """One stretch of the day, in each way that it can be read: two for a bare "7시", none for "25시"."""

    options: tuple[Minutes, ...]
    cue: Role | None = None
    bare_hour: int | None = None
    """The hour on the dial, where it could be morning or evening."""
    is_point: bool = False


def read(mentions: Sequence[Mention], lead: Lead) -> list[Hours]:
    named = [each for each in mentions if each.is_hour and not each.token]
    cued = [(vocabulary.named_hours(each.text) or (0, DAY), each.cue) for each in named]
    stated = [_hours(first, last, lead) for first, last in _ranges(_groups(mentions))]
    if any(each.cue is Role.CATCH for each in stated):
        # Whoever gives the taxi's own hour as well as the train's means that one.
        own = [each for each in stated if each.cue is not Role.CATCH and each.is_point]
        stated = own or [each for each in stated if each.cue in (Role.CATCH, Role.EXCEPT)]
    if cued and any(each.is_point or each.bare_hour for each in stated):
        return [_nearest(each, cued[0][0]) for each in stated]
    if cued and stated and all(cue is not Role.EXCEPT for _, cue in cued):
        return stated  # In "아침 첫차", 아침 gives the hours.
    return stated + [Hours((minutes,), cue if cue is Role.EXCEPT else None) for minutes, cue in cued]


def without(wanted: Sequence[Minutes], unwanted: Sequence[Minutes]) -> list[Minutes]:
    """The wanted stretches, merged, with the unwanted ones cut out."""
    joined: list[Minutes] = []
    for start, end in sorted(wanted):
        if joined and start <= joined[-1][1]:
            start, end = joined[-1][0], max(end, joined.pop()[1])
        joined.append((start, end))
    wanted = joined
    for start, end in ((start + shift, end + shift) for start, end in unwanted for shift in (-DAY, 0, DAY)):
        pieces = [piece for a, b in wanted for piece in ((a, min(b, start)), (max(a, end), b))]
        wanted = [(a, b) for a, b in pieces if a < b]
    return list(wanted)


def _groups(mentions: Sequence[Mention]) -> list[list[Mention]]:
    """The words of each time of day. "저녁 7시" is one, and "저녁이나 7시" two."""
    groups: list[list[Mention]] = []
    said = [each for each in mentions if each.token and each.is_hour]
    for mention, following in zip_longest(said, said[1:]):
        last = groups[-1] if groups else []
        # In Korean the part of the day comes first: "7시~9시, 오후 5시".
        leads = not (mention.text.isascii() or mention.moment.clock) and following and following.moment.clock
        is_another = (
            mention.ends_range
            or leads
            or bool(mention.token and mention.token.ends_range)
            or any(bool(each.moment.part) == bool(mention.moment.part) for each in last)
            or any((each.cue is Role.EXCEPT) != (mention.cue is Role.EXCEPT) for each in last)
        )
        if last and not is_another:
            last.append(mention)
        else:
            groups.append([mention])
    return groups


def _ranges(groups: list[list[Mention]]) -> Iterator[tuple[list[Mention], list[Mention]]]:
    while groups:
        first, last = groups.pop(0), groups[0] if groups else []
        is_range = last and (
            last[0].ends_range or (_cue(last) is Role.UNTIL and _cue(first) in (None, Role.AFTER))
        )
        yield first, groups.pop(0) if is_range else []


def _cue(group: Sequence[Mention]) -> Role | None:
    return next((each.cue for each in reversed(group) if each.cue), None)


def _moment(group: Sequence[Mention]) -> Moment:
    total, _ = assemble([each.token for each in group if each.token])
    return Moment(part=total.part, clock=total.clock, minute=total.minute)


def _hours(first: list[Mention], last: list[Mention], lead: Lead) -> Hours:
    start, cue = _moment(first), _cue(first + last)
    if last:
        options = _between(start, _moment(last))
        cue = cue if cue is Role.EXCEPT else None
    elif start.clock or start.part:
        is_exclusive = any(each.is_exclusive for each in first)
        options = [_widen(each, start, cue, is_exclusive, lead) for each in readings(start)]
    else:
        options = []
    options = [(begin, end) for begin, end in options if begin < end]
    bare_hour = start.clock.hour if start.clock and len(options) > 1 else None
    return Hours(tuple(options), cue, bare_hour, is_point=bool(start.clock and not last and not cue))


def _between(first: Moment, last: Moment) -> list[Minutes]:
    if first.clock and last.minute is not None and not last.clock:  # "6시 10분~40분"
        last = Moment(clock=replace(first.clock, minute=last.minute))
    if first.part and not first.clock and last.clock:  # "저녁부터 11시까지"
        first = Moment(clock=Clock(first.part.minutes[0] // HOUR, certain=True))
    if first.clock and last.part and not last.clock:
        last = Moment(clock=Clock(last.part.minutes[1] // HOUR, certain=True))
    if last.clock and last.clock.hour == 12 and last.part in (Part.MORNING, Part.FORENOON):
        last = Moment(clock=replace(last.clock, certain=True))  # a morning ends at noon
    runs_into_the_night = last.part is Part.NIGHT and not last.clock
    return [(start, _END_OF_NIGHT if runs_into_the_night else end) for start, end in readings(first, last)]


def _widen(minutes: Minutes, moment: Moment, cue: Role | None, is_exclusive: bool, lead: Lead) -> Minutes:
    start, end = minutes
    if cue is Role.CATCH:
        return max(0, start - lead[0]), start - lead[1]
    if cue is Role.AFTER:
        if start < _END_OF_NIGHT - DAY:  # "새벽 1시 넘어서" is not the whole of the day that follows
            return start, Part.DAWN.minutes[1]
        return start, DAY if start < _EVENING else max(_END_OF_NIGHT, start + HOUR)
    if cue is Role.UNTIL:
        end = (start if is_exclusive else end) or DAY
        return _EVENING if end > DAY else 0, end
    if start == end:
        start = start or DAY  # half an hour before midnight is on the day before
        return max(0, start - LEEWAY), start + LEEWAY
    return start, _END_OF_NIGHT if moment.part is Part.NIGHT and not moment.clock else end


def _nearest(hours: Hours, hint: Minutes) -> Hours:
    """In "퇴근하고 7시", the first word says which 7."""
    options = sorted(hours.options, key=lambda option: abs(sum(option) - sum(hint)))
    return replace(hours, options=tuple(options[:1]), bare_hour=None)
