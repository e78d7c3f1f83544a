"""Wishes, as the bot read them."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from markupsafe import Markup

from bot.subscriptions.stored import wish_of
from bot.wording import times
from bot.wording.notes import Action, Button, Note, Phrase, bold, button, clip, lines, note, short
from db.records import Subscription
from ml.requests.wishes import Wish
from ml.types import Window

_EVERYTHING = Phrase("모든 택시팟", "All rides")
_TO = Phrase("{place} 가는 팟", "to {place}")
_FROM = Phrase("{place}에서 출발하는 팟", "from {place}")
_TO_AND_FROM = Phrase("{place} 오가는 팟", "to and from {place}")
_AVOIDING = Phrase("{places} 빼고", "except {places}")
_SEATS = Phrase("{seats}자리 이상", "{seats} seats or more")
_MORE = Phrase("{wish} 외 {count}개", "{wish} and {count} more")
_SUBSCRIBED = Phrase("🔔 이런 택시팟이 올라오면 알려드릴게요.", "🔔 I'll alert you to these rides:")
_ALREADY_OPEN = Phrase("지금 모집 중인 팟 {count}개 (/rides)", "Open right now: {count} (/rides)")
_PICK_A_ROUTE = Phrase(
    "필요한 것만 받으려면 아래에서 골라 주세요. 요즘 팟이 많은 곳이에요.",
    "To get fewer, pick one of the busiest routes instead.",
)
_NARROW_IT = Phrase(
    "필요한 것만 받으려면 되돌리기를 누르고 이렇게 보내 주세요.\n<code>/subscribe 금요일 저녁 대전역</code>",
    "To get fewer, undo this and try <code>/subscribe Friday evening 대전역</code>",
)
_ONLY_THESE = Phrase("🔔 이것만 받기", "🔔 Only these")
_ONCE = Phrase("이번 한 번만", "This once")
_FOR_A_DAY = Phrase("하루만", "For one day")
_ALWAYS = Phrase("계속 받기", "Keep it on")
_WEEKLY = Phrase("매주 받기", "Every week")
_BOTH_WAYS = Phrase("반대 방향도", "The other way too")
_ONE_WAY = Phrase("한 방향만", "One way only")
_CHANGE = Phrase("바꾸기", "Change")
_STOP = Phrase("🔕 끄기", "🔕 Stop")
_STOP_ALL = Phrase("🔕 모두 끄기", "🔕 Stop all")
_YOURS = Phrase("🔔 내 구독", "🔔 Your subscriptions")
_NUMBERED = Phrase("🔔 {number}번으로 받기", "🔔 Number {number}")
_LONGEST_OPTION = 250
_LONGEST_LABEL = 60
_LONGEST_ENTRY = 170
"""A full list of these fits in one message."""

UNDO = Phrase("↩️ 되돌리기", "↩️ Undo")
ALSO_EVERYTHING = Phrase("지금은 모든 택시팟 알림도 받고 있어요.", "You are also getting every ride.")
HOW_TO_ADD = Phrase(
    "새로 받으려면 시간과 장소를 같이 보내 주세요. 예: “금요일 저녁 대전역 알려줘”",
    "To add one, say when and where: “tell me about rides to the airport on Friday”.",
)
NONE = Phrase("구독이 없어요. 시작하려면 /subscribe", "You have no subscriptions. Start with /subscribe.")
WHICH = Phrase("어떤 구독을 끌까요?", "Choose which to stop.")
STOPPED = Phrase("구독을 껐어요.", "Subscription stopped.")
_SEVERAL_STOPPED = Phrase("구독 {count}개를 껐어요.", "{count} subscriptions stopped.")
NONE_LEFT = Phrase(
    "남은 구독은 없어요. 새로 받으려면 /subscribe", "You have none left. For a new one: /subscribe"
)
NO_SUCH = Phrase("이미 끝났거나 꺼진 구독이에요.", "That subscription has ended or was stopped.")
WISHES_LOST = Phrase(
    "⚠️ 서버를 복구하면서 장소가 들어간 구독이 지워졌어요. 죄송해요. "
    "<code>/subscribe 대전역</code>처럼 다시 등록해 주세요. 남은 구독은 /subscriptions",
    "⚠️ Sorry: your subscriptions that named a place were lost when my server was repaired. "
    "Please add them again, as in <code>/subscribe 대전역</code>. To see what is left: /subscriptions",
)
OFFER_OVER = Phrase(
    "오래된 버튼이에요. 메시지를 다시 보내 주세요.", "This button has expired. Send the message again."
)
OVER = Phrase("그 시간이 이미 지나서 구독하지 않았어요.", "That time has passed, so nothing was subscribed.")
TOO_MANY = Phrase(
    "구독은 {limit}개까지예요. 하나를 끄려면 /unsubscribe",
    "You can have {limit} subscriptions. Stop one with /unsubscribe.",
)
TOO_LONG = Phrase("{limit}자까지만 읽을 수 있어요.", "A request can be {limit} characters long.")
NO_GROUP = Phrase(
    "제가 있는 그룹의 멤버만 알림을 받을 수 있어요. 그룹에 들어간 뒤 다시 해 주세요.",
    "Rides are only for members of a group that I serve. Join the group, then try again.",
)


def describe(language: str, wish: Wish, now: datetime) -> str:
    when = times.window(language, wish.once, now) if wish.once else _recurrence(language, wish, now)
    avoided = ", ".join(map(short, wish.avoided))
    parts = [
        when[:1].upper() + when[1:],
        _route(language, wish) or ("" if wish.once or wish.recurs else _EVERYTHING.plain(language)),
        _AVOIDING.plain(language, places=avoided) if avoided else "",
        _SEATS.plain(language, seats=wish.seats) if wish.seats else "",
    ]
    return " · ".join(filter(None, parts))


def _recurrence(language: str, wish: Wish, now: datetime) -> str:
    since, until = wish.since, wish.until
    if wish.minutes:  # The hours are told once, so the bounds are told as days.
        since = since and since - timedelta(minutes=wish.minutes[0])
        until = until and until + timedelta(days=1, minutes=-wish.minutes[1])
    pattern = times.weekly(language, wish.weekdays, wish.minutes, wish.holidays) if wish.recurs else ""
    if since and until and wish.minutes and since > now:
        days = (since.date() + timedelta(days=ahead) for ahead in range((until - since).days))
        if all(map(wish.falls_on, days)):
            return (
                f"{times.window(language, Window(since, until), now)} {times.hours(language, *wish.minutes)}"
            )
    parts = [
        pattern,
        times.since(language, since, now) if since and since > now else "",
        times.until(language, until, now) if until else "",
    ]
    return ", ".join(filter(None, parts))


def _route(language: str, wish: Wish) -> str:
    ends = [short(place) for place in (wish.origin, wish.destination) if place]
    if len(ends) != 1:
        return (" ↔ " if wish.both_ways else " → ").join(ends)
    return (_TO_AND_FROM if wish.both_ways else _FROM if wish.origin else _TO).plain(language, place=ends[0])


def _describe_stored(language: str, subscription: Subscription, now: datetime) -> str:
    return clip(describe(language, wish_of(subscription), now), _LONGEST_ENTRY)


def offer_button(language: str, wishes: Sequence[Wish], now: datetime, action: Action, batch: int) -> Button:
    label = describe(language, wishes[0], now)
    if len(wishes) > 1:
        label = _MORE.plain(language, wish=label, count=len(wishes) - 1)
    return button(f"🔔 {clip(label, _LONGEST_LABEL)}", action, batch)


def choices(
    language: str, options: Sequence[Sequence[Wish]], batches: Sequence[int], now: datetime
) -> tuple[str, list[Button]]:
    """Options of several wishes each are numbered and spelt out, or their buttons would read alike."""
    offered = list(zip(options, batches, strict=True))
    if all(len(option) == 1 for option in options):
        return "", [offer_button(language, option, now, Action.TAKE_UP, batch) for option, batch in offered]
    entries = [
        f"{number}. " + clip(" + ".join(describe(language, wish, now) for wish in option), _LONGEST_OPTION)
        for number, option in enumerate(options, 1)
    ]
    return lines(*entries), [
        button(_NUMBERED.plain(language, number=number), Action.TAKE_UP, batch)
        for number, batch in enumerate(batches, 1)
    ]


def only_these_button(language: str, batch: int) -> Button:
    return button(_ONLY_THESE.plain(language), Action.INSTEAD, batch)


def undo_button(language: str, stopped_batch: int) -> Button:
    return button(UNDO.plain(language), Action.TAKE_UP, stopped_batch)


def already_open(language: str, count: int) -> str:
    return _ALREADY_OPEN(language, count=count) if count else ""


def how_to_narrow(language: str, has_routes: bool) -> Markup:
    return (_PICK_A_ROUTE if has_routes else _NARROW_IT)(language)


def card(
    language: str,
    subscriptions: Sequence[Subscription],
    now: datetime,
    open_rides: int,
    new_batch: int | None = None,
    remark: str = "",
    offers: Sequence[Button] = (),
) -> Note:
    entries = [_describe_stored(language, each, now) for each in subscriptions]
    if len(subscriptions) == 1:
        rows = [_options(language, subscriptions[0])]
        last_row = [button(_STOP.plain(language), Action.DROP, subscriptions[0].id)]
    else:
        entries = [f"{number}. {entry}" for number, entry in enumerate(entries, 1)]
        rows, last_row = _numbered_rows(language, subscriptions), []
    if new_batch:
        last_row = [button(UNDO.plain(language), Action.DROP_BATCH, new_batch)]
    return note(
        lines(_SUBSCRIBED(language), *map(bold, entries)),
        already_open(language, open_rides),
        remark,
        rows=[*([offer] for offer in offers), *rows, last_row],
    )


def _options(language: str, subscription: Subscription) -> list[Button]:
    wish, subject = wish_of(subscription), subscription.id
    recurs = subscription.weekdays or subscription.until_minute or subscription.holidays is not None
    once, always = (_ONCE, _WEEKLY if subscription.weekdays else _ALWAYS) if recurs else (_FOR_A_DAY, _ALWAYS)
    options = [
        button((always if wish.once else once).plain(language), Action.ONCE, subject, on=not wish.once)
    ]
    if wish.origin or wish.destination:
        label = (_ONE_WAY if wish.both_ways else _BOTH_WAYS).plain(language)
        options.append(button(label, Action.BOTH_WAYS, subject, on=not wish.both_ways))
    return options


def _numbered_rows(language: str, subscriptions: Sequence[Subscription]) -> list[list[Button]]:
    return [
        [
            button(f"{number}. {_CHANGE.plain(language)}", Action.SHOW, subscription.id),
            button(f"{number}. {_STOP.plain(language)}", Action.DROP, subscription.id),
        ]
        for number, subscription in enumerate(subscriptions, 1)
    ]


def stopped(language: str, subscriptions: Sequence[Subscription], now: datetime) -> Markup:
    if len(subscriptions) > 1:
        return _SEVERAL_STOPPED(language, count=len(subscriptions))
    return lines(
        STOPPED(language), Markup("<s>{}</s>").format(_describe_stored(language, subscriptions[0], now))
    )


def listing(
    language: str,
    subscriptions: Sequence[Subscription],
    now: datetime,
    preface: str = "",
    first_row: Sequence[Button] = (),
) -> Note:
    if not subscriptions:
        return note(preface, NONE(language))
    entries = [
        f"{number}. {_describe_stored(language, each, now)}" for number, each in enumerate(subscriptions, 1)
    ]
    rows = [first_row, *_numbered_rows(language, subscriptions)]
    if len(subscriptions) > 1:
        # Names the newest on the list, so that an old button spares what was added since.
        rows.append([button(_STOP_ALL.plain(language), Action.DROP_ALL, subscriptions[-1].id)])
    return note(preface, lines(bold(_YOURS.plain(language)), *entries), rows=rows)
