"""The trips of a request, as in "금요일 대전역, 일요일엔 터미널", and the routes of each."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from ml.requests.mentions import Mention
from ml.requests.model import Role
from ml.requests.words import HOME, HUB, kind_of_place


@dataclass
class Leg:
    """Any of these origins to any of these destinations, on those days at those hours."""

    origins: list[Mention] = field(default_factory=list)
    destinations: list[Mention] = field(default_factory=list)
    times: list[Mention] = field(default_factory=list)
    both_ways: bool = False

    @property
    def route(self) -> tuple[list[str], list[str]]:
        return [each.text for each in self.origins], [each.text for each in self.destinations]


def legs(mentions: Sequence[Mention]) -> list[Leg]:
    """What one trip leaves out it takes from its neighbour. Exceptions and end dates hold for all."""
    items = [each for each in mentions if each.is_time or (each.is_place and not each.cue)]
    shared = [each for each in items if _holds_for_all(each, items)]
    found = [_leg(run) for run in _runs([each for each in items if each not in shared])]
    for before, leg in pairwise(found):
        _borrow(leg, before)
    for leg, after in reversed(list(pairwise(found))):
        _borrow(leg, after)
    roles = {each.role for each in mentions}
    if Role.BACK in roles:
        found = _with_the_way_back(found)
    for leg in found:
        leg.times = sorted(leg.times + shared, key=lambda each: each.start)
        leg.both_ways |= Role.BOTH in roles
        if leg.both_ways and not leg.origins and _are_side_by_side(leg.destinations):  # "문지캠 본원 왕복"
            leg.origins, leg.destinations = leg.destinations[:1], leg.destinations[1:]
    return found


def _are_side_by_side(places: Sequence[Mention]) -> bool:
    return len(places) == 2 and places[1].start - places[0].end <= 1


def _holds_for_all(mention: Mention, items: Sequence[Mention]) -> bool:
    is_a_bound = mention.is_day and mention.cue in (Role.AFTER, Role.UNTIL) and not mention.moment.weekdays
    has_a_range = any(each.is_day and each.ends_range for each in items)
    return mention.cue is Role.EXCEPT or bool(mention.length) or (is_a_bound and not has_a_range)


def _slot(mention: Mention) -> str:
    moment = mention.moment
    if mention.is_place:
        return mention.role
    if mention.is_day:
        return "day" if moment.weekdays or moment.date or moment.days_ahead is not None else "week"
    return "clock" if moment.clock else "part" if moment.part else "other"


def _runs(items: Sequence[Mention]) -> list[list[Mention]]:
    """A new trip begins where a kind of thing, such as a destination or a day, is named again."""
    runs: list[list[Mention]] = [[]]
    for item in items:
        run = runs[-1]
        if run and _starts_another(item, run):
            # In "금요일 저녁, 다음 주 월요일" the week goes with the day that follows it.
            runs.append([run.pop(), item] if _slot(run[-1]) == "week" and len(run) > 1 else [item])
        else:
            run.append(item)
    return runs


def _starts_another(item: Mention, run: Sequence[Mention]) -> bool:
    slot, last, said = _slot(item), run[-1], {_slot(each) for each in run}
    if item.ends_range and item.is_time and last.is_time:
        return False
    if slot == "week":
        return "week" in said and not last.is_day
    if item.is_place and last.is_time and any(each.text == item.text for each in run):
        return True  # "to the station on Friday, from the station on Sunday"
    if slot not in said or slot == "other" or item.cue or last.cue is Role.CATCH:
        return False
    if item.is_place:
        return _slot(last) != slot
    if item.is_day:
        return not last.is_day or (_slot(last) == "week" and len(run) > 1 and not run[-2].is_day)
    return last.is_place or (last.is_day and run[0].is_hour)


def _leg(run: Sequence[Mention]) -> Leg:
    origins, destinations = ([each for each in run if each.role is role] for role in (Role.FROM, Role.TO))
    leg = Leg(origins, destinations, [each for each in run if each.is_time])
    if not origins and _ends_at_home(destinations):  # "대전역 도착하는데 학교 가는 팟"
        return Leg(destinations[:1], destinations[1:], leg.times)
    if origins and leg.route[0] == leg.route[1]:  # "대전역 가는 거랑 대전역에서 오는 거"
        return Leg([], destinations, leg.times, both_ways=True)
    return leg


def _ends_at_home(places: Sequence[Mention]) -> bool:
    """A station and then home, with more than an "or" between them, are a route and not two choices."""
    is_a_clause_apart = len(places) == 2 and places[1].start - places[0].end > len(" 아니면 ")
    return is_a_clause_apart and [kind_of_place(each.text) for each in places] == [HUB, HOME]


def _borrow(leg: Leg, other: Leg) -> None:
    if not (leg.origins or leg.destinations):
        leg.origins, leg.destinations = other.origins, other.destinations
    if not leg.times:
        leg.times = other.times
    elif not any(each.is_day for each in leg.times) and leg.times[0].start > min(
        (each.start for each in other.times), default=0
    ):
        leg.times = [each for each in other.times if each.is_day] + leg.times


def _with_the_way_back(found: list[Leg]) -> list[Leg]:
    *there, back = found
    if not there:
        # "갈 때 금요일, 올 때 일요일" has no word between its days that would part them.
        ends = [index for index, (one, other) in enumerate(pairwise(back.times), 1) if _are_apart(one, other)]
        if not ends:
            return [Leg(back.origins, back.destinations, back.times, both_ways=True)]
        there = [Leg(back.origins, back.destinations, back.times[: ends[-1]])]
        back = Leg(back.origins, back.destinations, back.times[ends[-1] :])
    if back.route == there[-1].route:
        back = Leg(back.destinations, back.origins, back.times)
    elif not back.origins:  # "19일에 대전역 갔다가 21일에 학교로 돌아와요"
        back = Leg(there[-1].destinations, back.destinations, back.times)
    return [*there, back]


def _are_apart(one: Mention, other: Mention) -> bool:
    return _slot(one) == _slot(other) and not other.ends_range and other.start - one.end > len("이랑 ")
