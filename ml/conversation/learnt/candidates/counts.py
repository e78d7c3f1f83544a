"""Every number of seats that the words may leave."""

from collections.abc import Iterator

from ml.conversation.learnt.candidates.types import Candidate, Sort, Sources
from ml.conversation.learnt.facts import FROM_READER
from ml.types import Trip

_FULL_TAXI = 4


def seat_candidates(trip: Trip, sources: Sources, writer: int) -> Iterator[Candidate]:
    left = trip.seats or 0
    for slot, seen, marked in sources:
        if slot > 2 or (slot and seen.turn.writer != writer):
            continue
        for start, end, count in seen.wording.counts[:4]:
            ways = {
                "stated": count,
                "going": _FULL_TAXI - count,
                "besides the poster": _FULL_TAXI - 1 - count,
            }
            ways |= {"found": left - count, "freed": left + count} if left else {}
            is_marked = any(
                span.field == "seats" and span.start <= start < span.end for span in marked.reading.spans
            )
            for way, seats in ways.items():
                if seats > 0:
                    facts = [way, f"{FROM_READER}marks {way} {is_marked}", *_of_seats(seats, left)]
                    facts += (f"{way} {cue}" for cue in seen.wording.around(start, end))
                    yield Candidate(Sort.SEATS, seats, slot, (start, end), facts, count * (way == "found"))
        if seats := marked.reading.trip.seats or 0:
            yield Candidate(Sort.SEATS, seats, slot, None, [f"{FROM_READER}seats", *_of_seats(seats, left)])
    for seats in range(1, _FULL_TAXI):
        yield Candidate(Sort.SEATS, seats, facts=["unsaid seats", *_of_seats(seats, left)])


def _of_seats(seats: int, left: int) -> tuple[str, str]:
    return f"{min(seats, 5)} seats", f"seats up by {max(-2, min(seats - left, 2)) if left else None}"
