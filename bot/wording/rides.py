"""Rides: the alert, the news that follows it, and lists."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime

from markupsafe import Markup

from bot.groups.vocabulary import SUPERGROUP_IDS_BELOW, is_supergroup
from bot.rides.timing import trip_of
from bot.wording import times
from bot.wording.notes import Action, Button, Note, Phrase, bold, button, lines, link, note, quotation, short
from db.records import Group, Person, Ride, RideState, Topic
from ml.types import Trip

LISTED = 15

_NO_ROUTE = Phrase("택시팟", "Taxi share")
_FROM_ONLY = Phrase("{origin} 출발", "From {origin}")
_TO_ONLY = Phrase("{destination}행", "To {destination}")
_SEATS = Phrase("{seats}자리", "{seats} seats")
_ONE_SEAT = Phrase("1자리", "1 seat")
_STATES = {
    RideState.FULL: Phrase("🔒 마감", "🔒 Full"),
    RideState.CANCELLED: Phrase("❌ 취소", "❌ Cancelled"),
    RideState.GONE: Phrase("🏁 지난 팟", "🏁 Gone"),
    RideState.WITHDRAWN: Phrase("🚫 알림을 취소했어요.", "🚫 This alert was withdrawn."),
}
_ALONGSIDE = Phrase("올리신 글과 방향, 시간이 비슷해요.", "Same way and about the same time as your post.")
_YOU_JOINED = Phrase(
    "🙋 같이 타고 싶다고 전했어요. 자리는 글쓴이와 확인해 주세요.",
    "🙋 You asked to join. Confirm your seat with the poster.",
)
_OPEN_POST = Phrase("원문 보기", "Open post")
_JOIN = Phrase("🙋 같이 타요", "🙋 Join")
_LEAVE = Phrase("참여 취소", "Leave")
_STOP = Phrase("🔕 이 구독 끄기", "🔕 Stop this subscription")
_CLOSE = Phrase("🔒 마감하기", "🔒 Close")
_CANCEL = Phrase("❌ 택시팟 취소", "❌ Cancel the ride")
_NEWS = {
    Topic.REMINDER: Phrase("⏰ 곧 출발", "⏰ Leaving soon"),
    Topic.CHANGED: Phrase("🔄 변경", "🔄 Changed"),
    Topic.CANCELLED: _STATES[RideState.CANCELLED],
}
_NEWS_DETAIL = {
    Topic.REMINDER: Phrase("참여하신 택시팟이에요.", "This is the ride you joined."),
    Topic.CHANGED: Phrase("참여하신 택시팟이 바뀌었어요.", "A ride you joined has changed."),
    Topic.CANCELLED: Phrase(
        "참여하신 택시팟이 취소됐어요. 다른 팟은 /rides", "The ride you joined is off. For others: /rides"
    ),
}
_NO_LONGER_FOLLOWED = Phrase(
    "<b>🚫 알림 취소 · {ride}</b>\n참여하신 글의 소식을 더는 전할 수 없어요. 가는지는 그룹에서 확인해 주세요.",
    "<b>🚫 Withdrawn · {ride}</b>\nI can no longer follow the post you joined. Ask in the group whether it is on.",
)
_JOINERS = Phrase("🙋 같이 타고 싶대요: {names}", "🙋 Would like to join: {names}")
_NO_JOINERS = Phrase("참여하려던 분이 취소했어요.", "No one is asking to join now.")
_OPEN_RIDES = Phrase("🚕 모집 중인 택시팟", "🚕 Open rides")
_MORE = Phrase("…외 {count}건", "…and {count} more")
NO_RIDES = Phrase(
    "지금은 모집 중인 택시팟이 없어요. 올라오면 알려드릴까요? /subscribe",
    "No open rides right now. To get alerts: /subscribe",
)

JOINED = Phrase(
    "글쓴이에게 전했어요. 자리는 글쓴이와 확인해 주세요.",
    "I've told the poster. Confirm your seat with them.",
)
ALREADY_JOINED = Phrase("이미 글쓴이에게 전했어요.", "You have already asked to join.")
LEFT = Phrase("참여를 취소했어요.", "You're off this ride.")
OWN_RIDE = Phrase("직접 올리신 택시팟이에요.", "This is your own ride.")
NOT_POSTER = Phrase("글쓴이만 누를 수 있어요.", "Only the poster can do that.")
NOT_MEMBER = Phrase("그 그룹의 멤버만 참여할 수 있어요.", "Only members of that group can join.")
TOO_MANY_JOINERS = Phrase("벌써 {limit}명이 신청했어요.", "{limit} people have asked to join already.")
TOO_MANY_RIDES = Phrase(
    "모집 중인 택시팟은 한 사람당 {limit}개까지라, 방금 글은 알리지 않았어요. 지난 팟을 마감하려면 /rides",
    "One person can have {limit} open rides, so your last post was not announced. Close some in /rides.",
)
WHICH_RIDE = Phrase(
    "올리신 택시팟이 여러 개라 어느 것인지 몰라서 그대로 뒀어요. 그 글에 답장으로 말씀해 주세요. 마감만 하려면 /rides",
    "You have several rides and I can't tell which you mean, so I changed none. Say it as a reply to that post, or close one in /rides.",
)
CLOSED = {
    RideState.FULL: Phrase("마감했어요.", "Closed."),
    RideState.CANCELLED: Phrase("취소했어요.", "Cancelled."),
}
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
        return _TO_ONLY.plain(language, destination=short(destination))
    return _FROM_ONLY.plain(language, origin=short(origin)) if origin else _NO_ROUTE.plain(language)


def headline(language: str, trip: Trip, now: datetime) -> str:
    return f"{route(language, trip.origin, trip.destination)} · {times.window(language, trip.depart, now)}"


def seats(language: str, count: int | None) -> str:
    return (_ONE_SEAT if count == 1 else _SEATS).plain(language, seats=count) if count else ""


def post_url(ride: Ride, group: Group) -> str | None:
    """Only posts made in a supergroup have one."""
    if not is_supergroup(ride.chat_id):
        return None
    internal_id = SUPERGROUP_IDS_BELOW - ride.chat_id
    return f"https://t.me/{group.username or f'c/{internal_id}'}/{ride.message_id}"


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

    def alert(self, *, joined: bool, subscription_id: int | None, alongside: bool) -> Note:
        """The first line is the route and time: all that a lock screen shows."""
        language, state = self.language, self.ride.state_at(self.now)
        stop = [button(_STOP.plain(language), Action.STOP, subscription_id)] if subscription_id else []
        if state is RideState.WITHDRAWN:
            return note(_STATES[state](language), rows=[stop])
        is_open, is_on = state is RideState.OPEN, self.ride.is_on(self.now)
        body = lines(
            self._status_line(),
            f"💺 {seats(language, self.ride.seats)}" if is_open and self.ride.seats else "",
            quotation(self.ride.text or ""),
            self._writer(),
            _ALONGSIDE(language) if alongside and is_open else "",
            _YOU_JOINED(language) if joined and is_on else "",
        )
        actions = self._open_post()
        if joined and is_on:
            actions.append(button(_LEAVE.plain(language), Action.LEAVE, self.ride.id))
        elif is_open:
            actions.append(button(_JOIN.plain(language), Action.JOIN, self.ride.id))
        return note(body, rows=[actions, stop])

    def news(self, topic: Topic) -> Note:
        """For a joiner. It comes as a fresh message, because edits make no sound."""
        if self.ride.state is RideState.WITHDRAWN:
            return note(_NO_LONGER_FOLLOWED(self.language, ride=self._headline()))
        title = bold(f"{_NEWS[topic].plain(self.language)} · {self._headline()}")
        detail = _NEWS_DETAIL[topic](self.language)
        if topic is Topic.CANCELLED:
            return note(lines(title, detail))
        leave = button(_LEAVE.plain(self.language), Action.LEAVE, self.ride.id)
        return note(lines(title, detail, self._writer()), rows=[[*self._open_post(), leave]])

    def introduction(self, joiners: Sequence[Person]) -> Note:
        language = self.language
        if self.ride.state is RideState.WITHDRAWN:
            return note(_STATES[self.ride.state](language))
        names = Markup(", ").join(mention(person.id, person.name, person.username) for person in joiners)
        who = _JOINERS(language, names=names) if joiners else _NO_JOINERS(language)
        controls = [
            button(_CLOSE.plain(language), Action.CLOSE, self.ride.id),
            button(_CANCEL.plain(language), Action.CANCEL, self.ride.id),
        ]
        is_open = self.ride.state_at(self.now) is RideState.OPEN
        return note(lines(who, self._status_line()), rows=[controls] if is_open else [])

    def _headline(self) -> str:
        return headline(self.language, trip_of(self.ride), self.now)

    def _status_line(self) -> Markup:
        state = self.ride.state_at(self.now)
        if state is RideState.OPEN:
            return bold(f"🚕 {self._headline()}")
        return Markup("{} · <s>{}</s>").format(bold(_STATES[state].plain(self.language)), self._headline())

    def _writer(self) -> Markup:
        writer = mention(self.ride.poster_id, self.ride.poster_name, self.ride.poster_username)
        return Markup("— {} · {}").format(writer, short(self.group.title))

    def _open_post(self) -> list[Button]:
        url = post_url(self.ride, self.group)
        return [Button(_OPEN_POST.plain(self.language), url=url)] if url else []


def listing(language: str, rides: Sequence[Ride], groups: Collection[Group], now: datetime) -> Markup:
    group_of = {group.id: group for group in groups}
    entries = [
        f"{number}. " + _entry(language, ride, group_of[ride.group_id], now)
        for number, ride in enumerate(rides[:LISTED], 1)
    ]
    more = _MORE(language, count=len(rides) - LISTED) if len(rides) > LISTED else ""
    return lines(bold(_OPEN_RIDES.plain(language)), *entries, more)


def _entry(language: str, ride: Ride, group: Group, now: datetime) -> Markup:
    title = link(headline(language, trip_of(ride), now), post_url(ride, group))
    return Markup(" · ").join(filter(None, [title, seats(language, ride.seats), short(ride.poster_name, 20)]))


def listing_buttons(language: str, rides: Sequence[Ride], reader_id: int) -> list[list[Button]]:
    """Join for others' rides and Close for the reader's own, numbered as the listing is."""
    buttons = [
        button(f"{number}. {_CLOSE.plain(language)}", Action.CLOSE, ride.id)
        if ride.poster_id == reader_id
        else button(f"{number}. {_JOIN.plain(language)}", Action.JOIN, ride.id)
        for number, ride in enumerate(rides[:LISTED], 1)
    ]
    return [buttons[start : start + 2] for start in range(0, len(buttons), 2)]
