"""Wishes, as the bot read them."""

from collections.abc import Sequence
from datetime import datetime

from bot.subscriptions.stored import wish_of
from bot.wording import rides, times
from bot.wording.notes import Action, Note, Phrase, bold, button, lines, note, short
from db.records import Subscription
from ml.requests.wishes import Wish

_EVERYTHING = Phrase("모든 택시팟", "All rides")
_SUBSCRIBED = Phrase("🔔 이런 택시팟이 올라오면 알려드릴게요.", "🔔 I'll alert you to these rides:")
_ALREADY_OPEN = Phrase("지금 모집 중인 팟: {count}건 (/rides)", "Open right now: {count} (/rides)")
_NARROW_IT = Phrase(
    "골라서 받으려면 이 구독을 끄고 이렇게 보내 주세요.\n<code>/subscribe 금요일 저녁 대전역</code>",
    "To get fewer, stop this and try <code>/subscribe Friday evening 대전역</code>",
)
_ONCE = Phrase("이번 한 번만", "This once")
_FOR_A_DAY = Phrase("하루만", "For one day")
_ALWAYS = Phrase("계속 받기", "Keep it on")
_WATCHED_UNTIL = Phrase("{wish} ({until:%H:%M}까지 지켜봄)", "{wish} (watched until {until:%H:%M})")
_WEEKLY = Phrase("매주 받기", "Every week")
_BOTH_WAYS = Phrase("반대 방향도", "The other way too")
_ONE_WAY = Phrase("한 방향만", "One way only")
_CHANGE = Phrase("바꾸기", "Change")
_STOP = Phrase("🔕 끄기", "🔕 Stop")
_STOP_ALL = Phrase("🔕 모두 끄기", "🔕 Stop all")
_YOURS = Phrase("🔔 내 구독", "🔔 Your subscriptions")

NONE = Phrase("구독이 없어요. 시작하려면 /subscribe", "You have no subscriptions. Start with /subscribe.")
WHICH = Phrase("끌 구독을 골라 주세요.", "Choose which to stop.")
STOPPED = Phrase("구독을 껐어요.", "Subscription stopped.")
ALL_STOPPED = Phrase(
    "구독을 모두 껐어요. 다시 받으려면 /subscribe", "All subscriptions stopped. To resume: /subscribe"
)
NO_SUCH = Phrase("이미 끝났거나 꺼진 구독이에요.", "That subscription has ended or was stopped.")
OFFER_OVER = Phrase(
    "오래된 버튼이에요. 메시지를 다시 보내 주세요.", "This button has expired. Send the message again."
)
WATCHING = Phrase("한 시간 동안 지켜보다가 알려드릴게요.", "I will watch for the next hour.")
TOO_MANY = Phrase(
    "구독은 {limit}개까지예요. 하나를 끄려면 /unsubscribe",
    "You can have {limit} subscriptions. Stop one with /unsubscribe.",
)
TOO_LONG = Phrase("구독 조건은 {limit}자까지 쓸 수 있어요.", "A wish can be {limit} characters long.")
NO_GROUP = Phrase(
    "제가 있는 그룹의 멤버만 택시팟을 받아볼 수 있어요. 그룹에 들어간 뒤 다시 해 주세요.",
    "Rides are only for members of a group that I serve. Join the group, then try again.",
)
UNREADABLE = Phrase(
    "조건을 알아듣지 못해서 구독하지 않았어요. 이렇게 써 보세요.\n"
    "<code>/subscribe 대전역</code>\n"
    "<code>/subscribe 금요일 저녁 대전역</code>\n"
    "<code>/subscribe 내일 아침 기숙사에서 터미널</code>\n"
    "전부 받으려면 <code>/subscribe</code>",
    "I could not read that, so nothing was subscribed. Try:\n"
    "<code>/subscribe 대전역</code>\n"
    "<code>/subscribe Friday evening to the airport</code>\n"
    "<code>/subscribe tomorrow morning from dorm to terminal</code>\n"
    "For every ride: <code>/subscribe</code>",
)


def describe(language: str, wish: Wish, now: datetime) -> str:
    parts = []
    if wish.once:
        parts.append(times.window(language, wish.once, now))
    elif wish.weekdays or wish.minutes:
        parts.append(times.weekly(language, wish.weekdays, wish.minutes))
    ends = [short(place) for place in (wish.origin, wish.destination) if place]
    if ends and wish.both_ways:
        parts.append(" ↔ ".join(ends) if len(ends) == 2 else f"↔ {ends[0]}")
    elif ends:
        parts.append(rides.route(language, wish.origin, wish.destination) if wish.origin else f"→ {ends[0]}")
    text = " · ".join(parts) or _EVERYTHING.plain(language)
    return text[0].upper() + text[1:] if wish.once or wish.weekdays or wish.minutes else text


def _describe_stored(language: str, subscription: Subscription, now: datetime) -> str:
    text = describe(language, wish_of(subscription), now)
    if subscription.expires == subscription.once_until:
        return text
    return _WATCHED_UNTIL.plain(language, wish=text, until=subscription.expires)


def card(language: str, subscription: Subscription, now: datetime, open_rides: int) -> Note:
    wish, subject = wish_of(subscription), subscription.id
    has_hours = subscription.weekdays or subscription.until_minute
    once, always = (_ONCE, _WEEKLY) if has_hours else (_FOR_A_DAY, _ALWAYS)
    options = [
        button((always if wish.once else once).plain(language), Action.ONCE, subject, on=not wish.once)
    ]
    if wish.origin or wish.destination:
        label = (_ONE_WAY if wish.both_ways else _BOTH_WAYS).plain(language)
        options.append(button(label, Action.BOTH_WAYS, subject, on=not wish.both_ways))
    return note(
        lines(_SUBSCRIBED(language), bold(_describe_stored(language, subscription, now))),
        _NARROW_IT(language) if wish == Wish() else "",
        _ALREADY_OPEN(language, count=open_rides) if open_rides else "",
        rows=[options, [button(_STOP.plain(language), Action.DROP, subject)]],
    )


def listing(language: str, subscriptions: Sequence[Subscription], now: datetime, preface: str = "") -> Note:
    if not subscriptions:
        return note(preface, NONE(language))
    entries, rows = [], []
    for number, subscription in enumerate(subscriptions, 1):
        entries.append(f"{number}. {_describe_stored(language, subscription, now)}")
        rows.append(
            [
                button(f"{number}. {_CHANGE.plain(language)}", Action.SHOW, subscription.id),
                button(f"{number}. {_STOP.plain(language)}", Action.DROP, subscription.id),
            ]
        )
    if len(subscriptions) > 1:
        # Names the newest on the list, so that an old button spares what was added since.
        rows.append([button(_STOP_ALL.plain(language), Action.DROP_ALL, subscriptions[-1].id)])
    return note(preface, lines(bold(_YOURS.plain(language)), *entries), rows=rows)
