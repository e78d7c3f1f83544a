"""The days of a wish: "월~금", "19일부터 21일까지", "4월까지 금요일", "공휴일 빼고"."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta

from ml.requests.mentions import Mention
from ml.requests.model import Role
from ml.requests.wishes import Wish, next_window
from ml.types import Window
from ml.when.assembling import assemble
from ml.when.days import days
from ml.when.hours import Minutes
from ml.when.moments import DAY, Moment, Part
from ml.when.resolving import at

_ONE_DAY = timedelta(days=1)
_WEEK = frozenset(range(7))

Stretch = tuple[date | None, date | None]
"""A first and a last day. None leaves that end open."""


@dataclass(frozen=True, slots=True)
class _Day:
    """The words of one day or run of days: "다음 주 월~수", "3/19(금)"."""

    moment: Moment
    cue: Role | None
    is_exclusive: bool
    ends_range: bool

    @property
    def is_dated(self) -> bool:
        return replace(self.moment, weekdays=frozenset()) != Moment()


@dataclass
class _Calendar:
    weekdays: frozenset[int] = frozenset()
    dated: list[tuple[Stretch, frozenset[int]]] = field(default_factory=list)
    """Each with the weekdays that were said of it alone."""
    first: date | None = None
    last: date | None = None
    skipped_weekdays: frozenset[int] = frozenset()
    skipped: list[tuple[date, date]] = field(default_factory=list)


def timings(mentions: Sequence[Mention], minutes: Minutes | None, now: datetime) -> list[Wish]:
    """Wishes with no route yet, for these hours of those days. There are none if the days are over.

    Raises ValueError for a date that does not exist.
    """
    calendar = _calendar(_group(mentions), minutes, now)
    holidays = next((each.cue is not Role.EXCEPT for each in mentions if each.is_holidays), None)
    if length := next((each.length for each in mentions if each.length), None):
        if not (calendar.weekdays or calendar.dated or calendar.first or minutes or holidays):
            return [Wish(once=Window(now, now + length))]
        if not calendar.last:
            calendar.last = (calendar.first or now.date() + _ONE_DAY) + max(length - _ONE_DAY, timedelta())
    wishes = []
    for stretch, own_weekdays in calendar.dated or [((calendar.first, calendar.last), frozenset())]:
        weekdays = own_weekdays or calendar.weekdays
        if calendar.skipped_weekdays:
            weekdays = (weekdays or _WEEK) - calendar.skipped_weekdays
            if not weekdays:
                continue
        for first, last in _without(stretch, calendar.skipped, now.date()):
            since = at(first, minutes or (0, DAY), now).earliest if first else now
            until = at(last, minutes or (0, DAY), now).latest if last else None
            wish = Wish(weekdays=weekdays, minutes=minutes, holidays=holidays, until=until)
            wishes.append(replace(wish, since=since) if since > now else wish)
    return [_simplest(wish, now, bool(calendar.dated)) for wish in wishes if next_window(wish, now)]


def _simplest(wish: Wish, now: datetime, is_dated: bool) -> Wish:
    """A dated wish that occurs only once is that one window."""
    if not (is_dated and wish.until):
        return wish
    if not wish.recurs:
        return Wish(once=Window(wish.since or now, wish.until))
    window = next_window(wish, now)
    return Wish(once=window) if window and not next_window(wish, window.latest) else wish


def _group(mentions: Sequence[Mention]) -> list[_Day]:
    grouped: list[_Day] = []
    before: Mention | None = None
    for mention in (each for each in mentions if each.is_day):
        moment = replace(mention.moment, part=None, clock=None)
        if before and _continues(grouped[-1], before, mention):
            last = grouped.pop()
            cue = None if mention.ends_range and mention.cue is not Role.EXCEPT else mention.cue or last.cue
            total = replace(_sum(last.moment, mention), weekdays=_weekdays(last.moment, before, mention))
            grouped.append(_Day(total, cue, last.is_exclusive or mention.is_exclusive, last.ends_range))
        else:
            grouped.append(_Day(moment, mention.cue, mention.is_exclusive, mention.ends_range))
        before = mention
    return grouped


def _continues(day: _Day, before: Mention, mention: Mention) -> bool:
    moment, is_next_to_it = mention.moment, mention.start - before.end <= len(" (")
    if (day.cue is Role.EXCEPT) != (mention.cue is Role.EXCEPT):
        return False
    if moment.weekdays and before.moment.weekdays:
        return not day.moment.date and (mention.ends_range or mention.cue is day.cue)
    if mention.ends_range or (mention.token and mention.token.ends_range) or not is_next_to_it:
        return False
    if before.moment.weekdays:  # "friday next week", but not "금요일 다음 주까지"
        return not (day.is_dated or mention.cue or moment.days_ahead is not None)
    is_one_day = bool(day.moment.date) or day.moment.days_ahead is not None
    return bool(moment.weekdays or ((moment.date or moment.nth) and not is_one_day))


def _sum(moment: Moment, mention: Mention) -> Moment:
    assert mention.token
    added = replace(mention.token, weak=False, ends_range=False)
    total, _ = assemble([replace(mention.token, moment=moment, weak=False), added])
    return replace(total, part=None, clock=None)


def _weekdays(moment: Moment, before: Mention, mention: Mention) -> frozenset[int]:
    weekdays = moment.weekdays | mention.moment.weekdays
    if mention.ends_range and before.moment.weekdays:
        first, last = min(before.moment.weekdays), max(mention.moment.weekdays)
        weekdays |= {(first + step) % 7 for step in range((last - first) % 7)}
    return weekdays


def _calendar(said: list[_Day], minutes: Minutes | None, now: datetime) -> _Calendar:
    calendar = _Calendar()
    while said:
        day = said.pop(0)
        end = said.pop(0) if said and _is_range(day, said[0]) else None
        if not (day.is_dated or end or day.cue in (Role.AFTER, Role.UNTIL)):
            if day.cue is Role.EXCEPT:
                calendar.skipped_weekdays |= day.moment.weekdays
            else:
                calendar.weekdays |= day.moment.weekdays
            continue
        first, last = _dates(_with_month_of(end, day.moment), minutes, now)
        if day.moment.date and day.moment.date.is_rough and not (day.cue or end):
            first = last - 6 * _ONE_DAY  # "3월 말" is its last week
        if end:
            last = _last_of_range(first, end, minutes, now)
        if day.cue is Role.EXCEPT:
            calendar.skipped.append((first, last))
        elif day.cue is Role.AFTER and not end:
            calendar.first = first
        elif day.cue is Role.UNTIL:
            calendar.last = first - _ONE_DAY if day.is_exclusive else last
        else:
            own_weekdays = day.moment.weekdays if first != last and not end else frozenset()
            calendar.dated.append(((first, last), own_weekdays))
    are_single_days = all(first == last or own for (first, last), own in calendar.dated)
    if calendar.weekdays and calendar.dated and are_single_days:
        # Beside a single day, a weekday is another day: "내일이나 일요일".
        calendar.dated.append((_dates(Moment(weekdays=calendar.weekdays), minutes, now), calendar.weekdays))
        calendar.weekdays = frozenset()
    return calendar


def _is_range(day: _Day, end: _Day) -> bool:
    if (day.cue is Role.EXCEPT) != (end.cue is Role.EXCEPT):
        return False
    return end.ends_range or (day.cue is Role.AFTER and end.cue is Role.UNTIL)


def _with_month_of(end: _Day | None, moment: Moment) -> Moment:
    """As in "20-23 dec"."""
    first, last = moment.date, end.moment.date if end else None
    if first and last and not (first.month or moment.names_a_month) and 0 < first.day <= last.day:
        return replace(moment, date=replace(last, day=first.day))
    return moment


def _last_of_range(first: date, end: _Day, minutes: Minutes | None, now: datetime) -> date:
    """A weekday or a day of the month counts from the range's first day, and 내일 or 다음 주 from today."""
    moment = end.moment
    counts_from_today = moment.days_ahead is not None or moment.weeks_ahead is not None or moment.months_ahead
    return _dates(moment, minutes, now if counts_from_today else max(now, at(first, (0, 0), now).earliest))[1]


def _dates(moment: Moment, minutes: Minutes | None, now: datetime) -> tuple[date, date]:
    """The first and the last day that the words mean, leaving out days that are over unless all are."""
    candidates = days(moment, now.date())
    if not candidates:
        raise ValueError("the words name no day")
    if moment.days_ahead == 0 and minutes and minutes[1] <= Part.DAWN.minutes[1]:
        candidates = [*candidates, now.date() + _ONE_DAY]  # Once today's 새벽 is over, it means the next.
    ahead = [day for day in candidates if at(day, minutes or (0, DAY), now).latest > now] or candidates[-1:]
    if moment.days_ahead is not None:
        return ahead[0], ahead[0]
    if moment.weekdays and not (moment.names_a_month or moment.nth or moment.date):
        ahead = [day for day in ahead if day.isocalendar().week == ahead[0].isocalendar().week]
    return ahead[0], ahead[-1]


def _without(stretch: Stretch, skipped: Sequence[tuple[date, date]], today: date) -> list[Stretch]:
    stretches = [stretch]
    for start, end in skipped:
        before = [(first, min(last or date.max, start - _ONE_DAY)) for first, last in stretches]
        after = [(max(first or today, end + _ONE_DAY), last) for first, last in stretches]
        stretches = [*before, *after]
    return [(first, last) for first, last in stretches if not (first and last and first > last)]
