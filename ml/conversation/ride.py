"""A ride is the fold of its events. Changing the events and folding again is the only way to change it."""

from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from datetime import datetime, timedelta
from enum import StrEnum

from ml.conversation.events import Event, Kind
from ml.conversation.party import Party
from ml.types import Trip, Window

UNTIMED_LIFE = timedelta(hours=2)
RUNNING_LATE = timedelta(minutes=15)
"""For this long after its time, people may still be waiting for a ride, and asking for a seat."""
REMEMBERED_AFTER = timedelta(hours=1)
"""For this long, its poster may still say that it has left, or put it off. Their replies are passed on."""
_SHORTEST_LIFE = timedelta(minutes=10)
"""A ride for 지금 has not left the moment it is posted."""
_AT_ONCE = timedelta(minutes=2)

TRIP_FIELDS = tuple(field.name for field in fields(Trip))


class State(StrEnum):
    OPEN = "open"
    CLOSED = "closed"
    CANCELLED = "cancelled"
    WITHDRAWN = "withdrawn"
    """It has no post that may be shown in this chat."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Ride:
    """A ride as one chat sees it. It may have posts in several, which share the poster's events."""

    id: int
    poster: int
    events: tuple[Event, ...]
    chat: int
    state: State
    trip: Trip
    expires: datetime
    post: Event | None
    """The latest of its posts in this chat."""
    text: str | None
    """That post with its pieces."""
    party: Party

    @property
    def chats(self) -> list[int]:
        return list(dict.fromkeys(event.chat for event in self.events if event.kind is Kind.OFFERED))

    def seen_from(self, chat: int) -> "Ride":
        return self if chat == self.chat else fold(self.id, self.poster, self.events, chat)

    def with_events(self, events: Iterable[Event]) -> "Ride":
        return fold(self.id, self.poster, events, self.chat)

    def after(self, *events: Event) -> "Ride":
        return self.with_events((*self.events, *events))

    def events_of(self, message: int | None) -> list[Event]:
        return [event for event in self.events if event.is_from(self.chat, message)]

    def is_live(self, moment: datetime) -> bool:
        """Whether people may still be speaking of it."""
        return self.state is not State.WITHDRAWN and moment < self.expires + RUNNING_LATE

    def is_remembered(self, moment: datetime) -> bool:
        """Whether its poster may."""
        return self.state is not State.WITHDRAWN and moment < self.expires + REMEMBERED_AFTER


def fold(ride_id: int, poster: int, events: Iterable[Event], chat: int) -> Ride:
    events = tuple(events)
    running = _Fold(chat, events[0].at)
    for event in events:
        if not event.is_dropped and (event.chat == chat or not event.is_local):
            running.apply(event)
    is_shown = running.post is not None and not running.is_withdrawn
    return Ride(
        id=ride_id,
        poster=poster,
        events=events,
        chat=chat,
        state=running.state if is_shown else State.WITHDRAWN,
        trip=replace(running.trip, seats=running.party.seats or None),
        expires=running.expires,
        post=running.post,
        text="\n".join(running.quoted) if is_shown else None,
        party=running.party,
    )


def merged(known: Trip, stated: Trip) -> Trip:
    """The known trip, with every field that is stated taken over. A ride never ends where it starts."""
    trip = Trip(*(getattr(stated, name) or getattr(known, name) for name in TRIP_FIELDS))
    if trip.origin == trip.destination and bool(stated.origin) != bool(stated.destination):
        return replace(trip, destination=None) if stated.origin else replace(trip, origin=None)
    return trip


class _Fold:
    def __init__(self, chat: int, begun: datetime) -> None:
        self.chat = chat
        self.state = State.OPEN
        self.trip = Trip()
        self.expires = begun + UNTIMED_LIFE
        self.post: Event | None = None
        self.quoted: list[str] = []
        self.party = Party()
        self.is_withdrawn = False
        self._closed_by_last_seat = False

    def apply(self, event: Event) -> None:
        if event.person is not None:
            self._answer(event.kind, event.person)
        else:
            self._describe(event)
            self._set_state(event.kind)
            if event.chat == self.chat:
                self._show(event)
        self._follow_seats()

    def _answer(self, kind: Kind, person: int) -> None:
        match kind:
            case Kind.ASKED:
                self.party.ask(person)
            case Kind.LEFT:
                self.party.leave(person)
            case Kind.ACCEPTED:
                self.party.accept(person)
            case Kind.DECLINED:
                self.party.decline(person)

    def _describe(self, event: Event) -> None:
        stated = event.trip
        if stated.depart and stated.depart != self.trip.depart:
            self.expires = _expiry(stated.depart, event.at)
        elif self.trip.depart is None and event.kind in (Kind.OFFERED, Kind.REOPENED):
            self.expires = event.at + UNTIMED_LIFE
        self.trip = merged(self.trip, stated)
        if stated.seats is not None:
            self.party.note_count(stated.seats)
        elif event.found:
            self.party.note_found(event.found)
        elif event.kind in (Kind.OFFERED, Kind.REOPENED) and self.party.seats == 0:
            self.party.seats = None  # There is room again, and the poster has not said how much.

    def _set_state(self, kind: Kind) -> None:
        match kind:
            case Kind.OFFERED if self.state is not State.CANCELLED:
                self.state = State.OPEN
            case Kind.REOPENED:
                self.state = State.OPEN
            case Kind.CLOSED if self.state is not State.CANCELLED:
                self.state = State.CLOSED
            case Kind.CANCELLED:
                self.state = State.CANCELLED
            case _:
                return
        self._closed_by_last_seat = False

    def _show(self, event: Event) -> None:
        if event.kind is Kind.OFFERED:
            if self.post:
                self.quoted.clear()
            self.post, self.is_withdrawn = event, False
        elif event.kind is Kind.WITHDRAWN:
            self.is_withdrawn = True
        if event.kind in (Kind.OFFERED, Kind.PIECE) and event.text:
            self.quoted.append(event.text)

    def _follow_seats(self) -> None:
        """The last seat closes the ride, and only a ride closed that way opens when a seat comes free."""
        if self.state is State.OPEN and self.party.seats == 0:
            self.state, self._closed_by_last_seat = State.CLOSED, True
        elif self._closed_by_last_seat and self.party.seats:
            self.state, self._closed_by_last_seat = State.OPEN, False


def _expiry(depart: Window, said: datetime) -> datetime:
    is_now = said - _SHORTEST_LIFE < depart.latest <= said + _AT_ONCE
    return said + _SHORTEST_LIFE if is_now else depart.latest
