"""An edit replaces the events of its message. Only what the edit changed is read again.

People edit a post in two ways. They rewrite it, or they leave it standing and add a note, such as "[마감]" or
"(9시로 변경)". A note is read as a follow-up, and becomes a second event of the post's message.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from difflib import SequenceMatcher
from typing import Any

from ml.conversation.comparing import is_another_ride
from ml.conversation.events import Event, Kind
from ml.conversation.ride import TRIP_FIELDS, Ride, State
from ml.conversation.scene import Finding, Follower, Scene, WhichRide
from ml.types import Message, Trip

_STILL_A_RIDE = 0.2
"""An edit withdraws a ride only when the reader is fairly sure, not when a score slips under one half."""
_ENDINGS = (Kind.CLOSED, Kind.CANCELLED)
_POSTS = (Kind.OFFERED, Kind.PIECE)
_AROUND_A_NOTE = " \n()[]<>{}【】*-→=>,.!~"


@dataclass(frozen=True)
class Edited:
    ride: Ride
    new_trip: Trip | None = None
    """Set when the post was rewritten into another ride, which the board then makes."""


def edit(scene: Scene, ride: Ride, follower: Follower) -> Edited:
    """The ride after the edit in `scene`, of a message that has events in it."""
    event, *later = ride.events_of(scene.turn.id)
    # No text is kept of an ask or a withdrawn post, and a reaction arrives as an edit that changes nothing.
    if event.text in (None, scene.turn.text):
        return Edited(ride)
    earlier = ride.events[: ride.events.index(event)]
    if event.kind is not Kind.OFFERED and any(other.kind is Kind.OFFERED for other in earlier):
        return Edited(_edit_follow_up(scene, ride, event, ride.with_events(earlier), follower))
    return _edit_post(scene, ride, event, later[-1] if later else None, follower)


def _edit_follow_up(scene: Scene, ride: Ride, event: Event, then: Ride, follower: Follower) -> Ride:
    """The new words are read against the ride as it stood before the old ones."""
    before, after = (_news(scene, text, then, follower) for text in (event.text or "", scene.turn.text))
    new = replace(event, text=scene.turn.text)
    if before != after:
        news = after or Finding(then, Kind.SAID)
        kind = Kind.PIECE if event.kind is Kind.PIECE and news.kind is Kind.CHANGED else news.kind
        new = replace(new, kind=kind, trip=news.trip, found=news.found, is_dropped=False)
    return ride.with_events(new if other is event else other for other in ride.events)


def _edit_post(scene: Scene, ride: Ride, post: Event, old_note: Event | None, follower: Follower) -> Edited:
    turn = scene.turn
    noted = old_note.text if old_note and old_note.text else ""
    old_body, body = _without(post.text or "", noted), _without(turn.text, noted)
    events = [replace(event, text=turn.text) if event is post else event for event in ride.events]
    note = None
    if not noted or noted not in turn.text:  # A note that still stands keeps its place among the events.
        events = [event for event in events if event is not old_note]
        note = _note(scene, old_body, ride.with_events(events), post, follower)
    if note:
        return Edited(ride.with_events([*events, note]))
    before, after = _before_and_after(scene, old_body, body, post)
    if old_note and not noted:  # The post had been blanked, and its old words are gone.
        before = post.trip
    changed = {
        name: getattr(after, name) for name in TRIP_FIELDS if getattr(after, name) != getattr(before, name)
    }
    if post.kind is Kind.OFFERED and changed.keys() - {"seats"}:
        if not ride.is_live(turn.last_written):
            anew = _trip_in(scene, Message(body, turn.last_written), after)
            return Edited(_unlinked(ride, turn.id), anew)
        if is_another_ride(before, after, scene.places):
            cancelled = Event(kind=Kind.CANCELLED, at=turn.last_written, chat=turn.chat)
            return Edited(_unlinked(ride, turn.id).after(cancelled), after)
    return Edited(ride.with_events(_amended(events, ride.events.index(post), changed, scene)))


def _note(scene: Scene, body: str, ride: Ride, post: Event, follower: Follower) -> Event | None:
    """The event that the edit's new words add to the post, if they are not just a rewriting of it."""
    turn = scene.turn
    words = _new_words(body, turn.text)
    # The words are read against an open ride, so that a note can also repeat what a message has said.
    as_posted = ride.with_events(event for event in ride.events if event.kind not in _ENDINGS)
    news = _news(scene, words, as_posted, follower, is_note=True) if words else None
    if news and (news.kind in _ENDINGS or body in turn.text):
        kind = Kind.CHANGED if news.kind in _POSTS else news.kind
        return replace(Event.of(turn, kind, news.trip, found=news.found), text=words)
    if post.kind is not Kind.OFFERED or (
        turn.text and (ride.post != _reworded(post, scene) or _is_a_post(scene, post))
    ):
        return None
    whole = _news(scene, turn.text, as_posted, follower, is_note=True) if turn.text else None
    if whole and whole.kind in _ENDINGS:
        return replace(Event.of(turn, whole.kind), text=None)
    # People strike out or blank a post that has filled, too.
    kind = Kind.CLOSED if ride.state is State.CLOSED or not turn.text else Kind.WITHDRAWN
    return replace(Event.of(turn, kind), text=None)


def _reworded(post: Event, scene: Scene) -> Event:
    return replace(post, text=scene.turn.text)


def _new_words(old: str, new: str) -> str:
    """What was put before or after the old text, or else the words that it lacked."""
    if old and old in new:
        return max((part.strip(_AROUND_A_NOTE) for part in new.split(old, 1)), key=len)
    words = new.split()
    changes = SequenceMatcher(None, old.split(), words, autojunk=False).get_opcodes()
    stretches = (" ".join(words[start:end]) for kind, _, _, start, end in changes if kind != "equal")
    return " ".join(filter(None, stretches)).strip(_AROUND_A_NOTE)


def _without(text: str, note: str) -> str:
    """The post with a note taken out, and the brackets that stood around it."""
    if not note or note not in text:
        return text
    start = text.rindex(note) if text.rstrip(_AROUND_A_NOTE).endswith(note) else text.index(note)
    before, after = text[:start].rstrip(_AROUND_A_NOTE), text[start + len(note) :].lstrip(_AROUND_A_NOTE)
    return f"{before} {after}".strip()


def _is_a_post(scene: Scene, post: Event) -> bool:
    """A post that scored low even before the edit stays a ride for as long as it names any field."""
    turn = scene.turn
    if not turn.may_offer or scene.reading.score >= _STILL_A_RIDE:
        return turn.may_offer
    [old] = scene.reader.read([Message(post.text or "", turn.sent)])
    return old.score < _STILL_A_RIDE and scene.trips_in(turn.message)[0] != Trip()


def _before_and_after(scene: Scene, old: str, new: str, post: Event) -> tuple[Trip, Trip]:
    """Both texts are read against the time of posting, but a new "10분 뒤" counts from the edit."""
    turn = scene.turn
    before = _trip_in(scene, Message(old, turn.sent), post.trip)
    after = _trip_in(scene, Message(new, turn.sent), before)
    if after.depart and after.depart != before.depart:
        later = _trip_in(scene, Message(new, turn.last_written), after).depart
        lag = turn.last_written - turn.sent
        if later and abs(later.latest - after.depart.latest - lag) <= timedelta(minutes=1):
            return before, replace(after, depart=later)
    return before, after


def _trip_in(scene: Scene, message: Message, like: Trip) -> Trip:
    """Of a post's trips, the one most like this."""
    return max(
        scene.trips_in(message),
        key=lambda trip: sum(getattr(trip, name) == getattr(like, name) for name in TRIP_FIELDS),
    )


def _amended(events: Sequence[Event], index: int, changed: dict[str, Any], scene: Scene) -> list[Event]:
    """The edit is the poster's latest word on the fields it states, so they are unset in later events."""
    post = events[index]
    at = scene.turn.last_written if changed.get("depart") else post.at
    unset = dict.fromkeys(name for name, value in changed.items() if value is not None)
    later = [
        replace(event, trip=replace(event.trip, **unset), found=0 if "seats" in unset else event.found)
        for event in events[index + 1 :]
    ]
    if "seats" in unset and any(event.kind is Kind.ACCEPTED for event in later):
        # The new count already leaves out those who were accepted.
        seats = Trip(seats=changed["seats"])
        later.append(Event(kind=Kind.CHANGED, at=scene.turn.last_written, chat=post.chat, trip=seats))
    return [*events[:index], replace(post, at=at, trip=replace(post.trip, **changed)), *later]


def _unlinked(ride: Ride, message: int) -> Ride:
    """The message now belongs to another ride."""
    return ride.with_events(
        replace(event, message=None) if event.is_from(ride.chat, message) else event for event in ride.events
    )


def _news(
    scene: Scene, text: str, ride: Ride, follower: Follower, *, is_note: bool = False
) -> Finding | None:
    """What these words would do to the ride. They are known to be about it, so they are shown as a reply."""
    turn = scene.turn
    post = ride.post.message if ride.post else None
    if is_note:
        turn = replace(turn, id=-turn.id, sent=turn.last_written, reply_to=turn.id)
    elif not ride.events_of(turn.reply_to):
        turn = replace(turn, reply_to=post)
    turn = replace(turn, text=text, edited=None, may_offer=False)
    [reading] = scene.reader.read([turn.message])
    recent = [] if is_note else scene.recent
    try:
        findings = follower.hear(replace(scene, turn=turn, reading=reading, recent=recent, rides=[ride]))
    except WhichRide:
        return None
    return next((finding for finding in findings if finding.ride), None)
