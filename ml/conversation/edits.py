"""An edit replaces the events of its message. Only what the edit changed is read again."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from ml.conversation.comparing import is_another_ride
from ml.conversation.events import Event, Kind
from ml.conversation.ride import TRIP_FIELDS, Ride, State, merged
from ml.conversation.scene import Finding, Follower, Scene, WhichRide
from ml.types import Message, Trip

_STILL_A_RIDE = 0.2
"""An edit withdraws a ride only when the reader is fairly sure, not when a score slips under one half."""
_ENDINGS = (Kind.CLOSED, Kind.CANCELLED, Kind.WITHDRAWN)


@dataclass(frozen=True)
class Edited:
    ride: Ride
    new_trip: Trip | None = None
    """Set when the post was rewritten into another ride, which the board then makes."""


def edit(scene: Scene, ride: Ride, follower: Follower) -> Edited:
    """The ride after the edit in `scene`, of a message that has events in it."""
    event = ride.events_of(scene.turn.id)[0]
    # No text is kept of an ask or a withdrawn post, and a reaction arrives as an edit that changes nothing.
    if event.text in (None, scene.turn.text):
        return Edited(ride)
    earlier = ride.events[: ride.events.index(event)]
    if event.kind is not Kind.OFFERED and any(other.kind is Kind.OFFERED for other in earlier):
        return Edited(_edit_follow_up(scene, ride, event, ride.with_events(earlier), follower))
    return _edit_post(scene, ride, event, follower)


def _edit_follow_up(scene: Scene, ride: Ride, event: Event, then: Ride, follower: Follower) -> Ride:
    """The new words are read against the ride as it stood before the old ones."""
    turn = scene.turn
    before, after = (_news(scene, text, then, follower) for text in (event.text or "", turn.text))
    new = replace(event, text=turn.text)
    if before != after:
        news = after or Finding(then, Kind.SAID)
        new = replace(new, kind=news.kind, trip=news.trip, found=news.found, is_dropped=False)
    return ride.with_events(new if other is event else other for other in ride.events)


def _edit_post(scene: Scene, ride: Ride, post: Event, follower: Follower) -> Edited:
    turn, old_text = scene.turn, post.text or ""
    # An ending that an earlier edit added goes, and is added again if the new text still says it.
    events = [
        replace(event, text=turn.text) if event is post else event
        for event in ride.events
        if not (event.is_from(turn.chat, turn.id) and event.kind in _ENDINGS)
    ]
    ending = _ending(scene, ride, post, follower)
    if ending:
        if len(events) == len(ride.events) and ending is _closing(scene, old_text, ride, follower):
            ending = None  # The words were there when the post was first read as a ride.
        else:
            ended = [event.kind for event in ride.events_of(turn.id)[1:]] == [ending]
            if ended:  # It keeps its place, before whatever the poster has said since.
                return Edited(ride.with_events(_reworded(ride.events, post, turn.text)))
            return Edited(ride.with_events([*events, replace(Event.of(turn, ending), text=None)]))
    before, after = _before_and_after(scene, ride, post, follower)
    changed = {
        name: getattr(after, name) for name in TRIP_FIELDS if getattr(after, name) != getattr(before, name)
    }
    if post.kind is Kind.OFFERED and changed.keys() - {"seats"}:
        if not ride.is_live(turn.last_written):
            anew = scene.trips_in(Message(turn.text, turn.last_written))[0]
            return Edited(_unlinked(ride, turn.id), anew)
        if is_another_ride(before, after, scene.places):
            cancelled = Event(kind=Kind.CANCELLED, at=turn.last_written, chat=turn.chat)
            return Edited(_unlinked(ride, turn.id).after(cancelled), after)
    return Edited(ride.with_events(_amended(events, ride.events.index(post), changed, scene)))


def _reworded(events: Sequence[Event], post: Event, text: str) -> list[Event]:
    return [replace(event, text=text) if event is post else event for event in events]


def _amended(events: list[Event], index: int, changed: dict[str, object], scene: Scene) -> list[Event]:
    """The edit is the poster's latest word on the fields that it states, so later events let go of them."""
    post = events[index]
    at = scene.turn.last_written if changed.get("depart") else post.at
    unset = dict.fromkeys(name for name, value in changed.items() if value is not None)
    later = [
        replace(event, trip=replace(event.trip, **unset), found=0 if "seats" in unset else event.found)
        for event in events[index + 1 :]
    ]
    return [*events[:index], replace(post, at=at, trip=replace(post.trip, **changed)), *later]  # type: ignore[arg-type]


def _unlinked(ride: Ride, message: int) -> Ride:
    """The message now belongs to another ride."""
    return ride.with_events(
        replace(event, message=None) if event.is_from(ride.chat, message) else event for event in ride.events
    )


def _ending(scene: Scene, ride: Ride, post: Event, follower: Follower) -> Kind | None:
    if post.kind is not Kind.OFFERED:
        return None
    if not scene.turn.text:  # All of it was struck out.
        return Kind.CLOSED
    if closing := _closing(scene, scene.turn.text, ride, follower):
        return closing
    is_a_ride = scene.turn.may_offer and scene.reading.score >= _STILL_A_RIDE
    if is_a_ride or ride.post is not post or _was_no_post_alone(scene, post):
        return None
    # People blank a post that has filled, too.
    return Kind.CLOSED if ride.state is State.CLOSED else Kind.WITHDRAWN


def _was_no_post_alone(scene: Scene, post: Event) -> bool:
    """A post that needed its context, or an admin, to be a ride is judged by whether it still names one."""
    [old] = scene.reader.read([Message(post.text or "", scene.turn.sent)])
    return (
        scene.turn.may_offer and old.score < _STILL_A_RIDE and scene.trips_in(scene.turn.message)[0] != Trip()
    )


def _closing(scene: Scene, text: str, ride: Ride, follower: Follower) -> Kind | None:
    events = [event for event in ride.events if event.kind not in _ENDINGS and event.person is None]
    news = _news(scene, text, ride.with_events(events), follower, as_note=True)
    return news.kind if news and news.kind in _ENDINGS else None


def _before_and_after(scene: Scene, ride: Ride, post: Event, follower: Follower) -> tuple[Trip, Trip]:
    """Both texts are read against the time of posting, but a new "10분 뒤" counts from the edit."""
    turn = scene.turn
    before, after = (
        _noted_trip(scene, Message(text, turn.sent), ride, post, follower)
        for text in (post.text or "", turn.text)
    )
    if after.depart and after.depart != before.depart:
        later = _noted_trip(scene, Message(turn.text, turn.last_written), ride, post, follower).depart
        lag = turn.last_written - turn.sent
        if later and abs(later.latest - after.depart.latest - lag) <= timedelta(minutes=1):
            return before, replace(after, depart=later)
    return before, after


def _noted_trip(scene: Scene, message: Message, ride: Ride, post: Event, follower: Follower) -> Trip:
    """People often leave the old words standing and add a note, "(9시로 변경)", which outranks them."""
    trips = scene.trips_in(message)
    trip = max(
        trips, key=lambda one: sum(getattr(one, name) == getattr(post.trip, name) for name in TRIP_FIELDS)
    )
    scene = replace(scene, turn=replace(scene.turn, sent=message.sent))
    note = _news(scene, message.text, ride.with_events([replace(post, trip=trip)]), follower, as_note=True)
    return merged(trip, note.trip) if note else trip


def _news(
    scene: Scene, text: str, ride: Ride, follower: Follower, *, as_note: bool = False
) -> Finding | None:
    """What these words would do to the ride. They are known to be about it, so they are shown as a reply."""
    reply_to = scene.turn.reply_to if scene.recent and not as_note else None
    post_id = ride.post.message if ride.post else None
    turn = replace(scene.turn, text=text, edited=None, reply_to=reply_to or post_id)
    reading = replace(scene.reading, trip=Trip()) if as_note else scene.reader.read([turn.message])[0]
    try:
        findings = follower.hear(replace(scene, turn=turn, reading=reading, rides=[ride]))
    except WhichRide:
        return None
    return next((finding for finding in findings if finding.ride), None)
