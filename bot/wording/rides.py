"""Rides: the alert, and lists."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime

from markupsafe import Markup

from bot.wording import times
from bot.wording.notes import (
    Action,
    Button,
    Note,
    Phrase,
    bold,
    button,
    lines,
    link,
    message_link,
    note,
    quotation,
    short,
)
from db.records import Group, Ride, RideState
from ml.conversation.party import Answer
from ml.types import Trip

LISTED = 15

_NO_ROUTE = Phrase("택시팟", "Taxi share")
_FROM_ONLY = Phrase("{origin} 출발", "From {origin}")
_TO_ONLY = Phrase("{destination}행", "To {destination}")
_TO_LATIN = Phrase("{destination} 방향", "To {destination}")
_SEATS = Phrase("{seats}자리", "{seats} seats")
_ONE_SEAT = Phrase("1자리", "1 seat")
STATES = {
    RideState.FULL: Phrase("🔒 마감", "🔒 Full"),
    RideState.CANCELLED: Phrase("❌ 취소", "❌ Cancelled"),
    RideState.GONE: Phrase("🏁 지난 팟", "🏁 Gone"),
    RideState.WITHDRAWN: Phrase("🚫 알림을 취소했어요.", "🚫 This alert was withdrawn."),
}
_ALONGSIDE = Phrase("올리신 글과 방향, 시간이 비슷해요.", "Same way and about the same time as your post.")
_YOUR_ANSWER = {
    Answer.WAITING: Phrase(
        "🙋 같이 타고 싶다고 전했어요. 자리는 글쓴이와 확인해 주세요.",
        "🙋 You asked to join. Confirm your seat with the poster.",
    ),
    Answer.ACCEPTED: Phrase("✅ 글쓴이가 수락했어요.", "✅ The poster accepted you."),
    Answer.DECLINED: Phrase("이번에는 같이 타기 어렵대요.", "The poster cannot take you this time."),
}
_ASKED = Phrase("🙋 {count}명 신청", "🙋 {count} asked")
DOUBTFUL = Phrase(
    "❓ 봇이 멈춘 사이에 바뀌었을 수 있어요. 그룹에서 확인해 주세요.",
    "❓ This may have changed while I was offline. Check in the group.",
)
_PARTY = Phrase("👥 신청한 사람", "👥 Who asked")
_WITHDRAW = Phrase("🚫 내리기", "🚫 Withdraw")
_OPEN_POST = Phrase("원문 보기", "Open post")
_JOIN = Phrase("🙋 같이 타요", "🙋 Join")
_LEAVE = Phrase("참여 취소", "Leave")
_STOP = Phrase("🔕 이 구독 끄기", "🔕 Stop this subscription")
CLOSE = Phrase("🔒 마감하기", "🔒 Close")
_OPEN_RIDES = Phrase("🚕 모집 중인 택시팟", "🚕 Open rides")
_MORE = Phrase("…외 {count}건", "…and {count} more")
NO_RIDES = Phrase(
    "지금은 모집 중인 택시팟이 없어요. 올라오면 알려드릴까요? /subscribe",
    "No open rides right now. To get alerts: /subscribe",
)

TOO_MANY_RIDES = Phrase(
    "모집 중인 택시팟은 한 사람당 {limit}개까지라, 방금 글은 알리지 않았어요. 지난 팟을 마감하려면 /rides",
    "One person can have {limit} open rides, so your last post was not announced. Close some in /rides.",
)
WHICH_RIDE = Phrase(
    "올리신 택시팟이 여러 개라 어느 것인지 몰라서 그대로 뒀어요. 그 글에 답장으로 말씀해 주세요. 마감만 하려면 /rides",
    "You have several rides and I can't tell which you mean, so I changed none. Say it as a reply to that post, or close one in /rides.",
)
OVER = {
    RideState.FULL: Phrase("마감된 택시팟이에요.", "This ride is full."),
    RideState.CANCELLED: Phrase("취소된 택시팟이에요.", "This ride was cancelled."),
    RideState.GONE: Phrase("이미 출발한 택시팟이에요.", "This ride is gone: its time has passed."),
    RideState.WITHDRAWN: Phrase("취소된 알림이에요.", "This alert was withdrawn."),
}


def route(language: str, origin: str | None, destination: str | None) -> str:
    if origin and destination:
        return f"{short(origin)} → {short(destination)}"
    if destination:
        return (_TO_ONLY if destination[-1] >= "가" else _TO_LATIN).plain(
            language, destination=short(destination)
        )
    return _FROM_ONLY.plain(language, origin=short(origin)) if origin else _NO_ROUTE.plain(language)


def headline(language: str, trip: Trip, now: datetime) -> str:
    return f"{route(language, trip.origin, trip.destination)} · {times.window(language, trip.depart, now)}"


def seats(language: str, count: int | None) -> str:
    return (_ONE_SEAT if count == 1 else _SEATS).plain(language, seats=count) if count else ""


def mention(user_id: int | None, name: str | None, username: str | None) -> Markup:
    if username:
        return Markup("{} (@{})").format(short(name), username)
    return link(short(name), f"tg://user?id={user_id}" if user_id and user_id > 0 else None)


@dataclass(frozen=True)
class RideCard:
    """One ride, worded for one reader at one moment."""

    language: str
    ride: Ride
    group: Group
    now: datetime

    def alert(self, *, answer: Answer | None, subscription_id: int | None, alongside: bool) -> Note:
        """The first line is the route and time: all that a lock screen shows."""
        language, ride, state = self.language, self.ride, self.ride.state_at(self.now)
        stop = [button(_STOP.plain(language), Action.STOP, subscription_id)] if subscription_id else []
        if state is RideState.WITHDRAWN:
            return withdrawn(language, stop)
        is_open, is_on = state is RideState.OPEN, ride.is_on(self.now)
        counts = [f"💺 {seats(language, ride.seats)}" if ride.seats else "", _asked(language, ride)]
        body = lines(
            self.status_line(),
            " · ".join(filter(None, counts)) if is_open else "",
            quotation(ride.text or ""),
            self.writer(),
            _ALONGSIDE(language) if alongside and is_open else "",
            DOUBTFUL(language) if ride.doubtful and is_on else "",
            _YOUR_ANSWER[answer](language) if answer and is_on else "",
        )
        actions = self.open_post()
        if answer in (Answer.WAITING, Answer.ACCEPTED) and is_on:
            actions.append(self.leave())
        elif is_open and not answer:
            actions.append(button(_JOIN.plain(language), Action.JOIN, ride.id))
        return note(body, rows=[actions, stop])

    def headline(self) -> str:
        return headline(self.language, self.ride.trip, self.now)

    def status_line(self) -> Markup:
        state = self.ride.state_at(self.now)
        if state is RideState.OPEN:
            return bold(f"🚕 {self.headline()}")
        return Markup("{} · <s>{}</s>").format(bold(STATES[state].plain(self.language)), self.headline())

    def writer(self) -> Markup:
        writer = mention(self.ride.poster_id, self.ride.poster_name, self.ride.poster_username)
        return Markup("— {} · {}").format(writer, short(self.group.title))

    def open_post(self) -> list[Button]:
        url = message_link(self.ride.chat_id, self.group.username, self.ride.message_id)
        return [Button(_OPEN_POST.plain(self.language), url=url)] if url else []

    def leave(self) -> Button:
        return button(_LEAVE.plain(self.language), Action.LEAVE, self.ride.id)


def withdrawn(language: str, buttons: Sequence[Button] = ()) -> Note:
    """Takes the place of a message about a ride that its reader may no longer be shown."""
    return note(STATES[RideState.WITHDRAWN](language), rows=[buttons])


def listing(
    language: str, rides: Sequence[Ride], groups: Collection[Group], now: datetime, *, total: int = 0
) -> Markup:
    """`total` is how many there are, where `rides` holds only the first.

    A list names no poster, because it is not edited afterwards, and /forget could not take the name back.
    """
    group_of = {group.id: group for group in groups}
    entries = [
        f"{number}. " + _entry(language, ride, group_of[ride.group_id], now)
        for number, ride in enumerate(rides[:LISTED], 1)
    ]
    unlisted = max(total, len(rides)) - LISTED
    return lines(
        bold(_OPEN_RIDES.plain(language)), *entries, _MORE(language, count=unlisted) if unlisted > 0 else ""
    )


def _entry(language: str, ride: Ride, group: Group, now: datetime) -> Markup:
    title = link(
        headline(language, ride.trip, now), message_link(ride.chat_id, group.username, ride.message_id)
    )
    parts = [title, seats(language, ride.seats), _asked(language, ride), "❓" if ride.doubtful else ""]
    return Markup(" · ").join(filter(None, parts))


def _asked(language: str, ride: Ride) -> str:
    return _ASKED.plain(language, count=ride.asked) if ride.asked else ""


def listing_buttons(
    language: str, rides: Sequence[Ride], reader_id: int | None, admin_of: Collection[int] = ()
) -> list[list[Button]]:
    """Numbered as the listing is: Join, Close for the reader's own, and for an admin, Close and Withdraw."""
    buttons = []
    for number, ride in enumerate(rides[:LISTED], 1):
        if ride.poster_id == reader_id:
            offered = [(CLOSE, Action.CLOSE)] + ([(_PARTY, Action.PARTY)] if ride.asked else [])
        else:
            offered = [(_JOIN, Action.JOIN)] if reader_id else []
            offered += (
                [(CLOSE, Action.CLOSE), (_WITHDRAW, Action.WITHDRAW)] if ride.group_id in admin_of else []
            )
        buttons += [
            button(f"{number}. {label.plain(language)}", action, ride.id) for label, action in offered
        ]
    width = 3 if admin_of and reader_id else 2
    return [buttons[start : start + width] for start in range(0, len(buttons), width)]
