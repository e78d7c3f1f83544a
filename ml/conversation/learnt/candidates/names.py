"""Every stretch of words that may name a place."""

from collections.abc import Iterator, Sequence

from ml import places
from ml.conversation.learnt.candidates.types import Candidate, Marked, Sort, Sources
from ml.conversation.learnt.facts import FROM_READER
from ml.conversation.learnt.wording import Wording
from ml.conversation.naming import squeeze
from ml.places.aliases import Places, same_place
from ml.types import Reading, Trip

_MOST_WORDS_IN_A_NAME = 4
_MOST_NAMES = 24
# Mecab's tags for particles, endings and punctuation.
_NO_NAME_ENDS = ("J", "E", "VCP", "XSV", "XSA", "SF", "SC", "SY", "SE", "SS")


def mark(wording: Wording, reading: Reading, group: Places) -> Marked:
    """`reading` is of the wording's text, read as a ride."""
    text = wording.text
    names: dict[tuple[int, int], list[str]] = {}
    for span in reading.spans:
        if span.field in ("from", "to"):
            names.setdefault((span.start, span.end), []).append(f"{FROM_READER}marks {span.field}")
    known = [name for name in (group.home, *(name for same in group.aliases for name in same)) if name]
    for span in places.find_named(text, known) if known else ():
        # A group's own name counts as one that the reader knows.
        names.setdefault((span.start, span.end), [f"{FROM_READER}marks {span.field}"])
    timeless = list(text)
    for mention in wording.times:
        if not mention.is_doubtful:
            timeless[mention.start : mention.end] = "|" * (mention.end - mention.start)
    for found in places.mentions("".join(timeless)):
        names.setdefault((found.start, found.end), []).append(f"rules say {found.says} {found.is_place}")
    for edges in _noun_runs(wording, timeless):
        if len(names) < _MOST_NAMES:
            names.setdefault(edges, [])
    for (start, end), facts in names.items():
        name = text[start:end]
        facts += (
            f"looks like a place {places.looks_like_a_place(name)}",
            f"words {name.count(' ')}, letters {min(len(name), 7)}",
        )
        if len(facts) > 2 or places.looks_like_a_place(name):
            facts += (f"place {cue}" for cue in wording.around(start, end))
        for span in reading.spans:
            if span.start < end and start < span.end and (span.start, span.end) != (start, end):
                facts.append(f"{FROM_READER}overlaps {span.field} {start < span.start:d}{end > span.end:d}")
    return Marked(reading, names)


def place_candidates(
    trip: Trip, others: Sequence[Trip], sources: Sources, group: Places
) -> Iterator[Candidate]:
    ends = {"origin": trip.origin, "destination": trip.destination}
    elsewhere = {
        f"another's {end}": getattr(other, end)
        for other in reversed(others)
        for end in ("origin", "destination")
    }
    known = {role: place for role, place in (ends | elsewhere).items() if place}
    for slot, seen, marked in sources:
        read = marked.reading.trip
        for (start, end), facts in marked.names.items():
            name = seen.wording.text[start:end]
            is_likely = len(facts) > 2 or places.looks_like_a_place(name)
            if slot and not is_likely:
                continue
            facts = [*facts, *_beside_places(name, known, group if is_likely else None)]
            if name in (read.origin, read.destination):
                facts.append(f"{FROM_READER}origin {name == read.origin} {marked.reading.is_taxi}")
            if any(name.lower() in other.wording.squeezed for _, other, _ in sources if other is not seen):
                facts.append("said twice")
            yield Candidate(Sort.PLACE, name, slot, (start, end), facts)
    for role, place in known.items():
        yield Candidate(Sort.PLACE, place, facts=[f"unsaid {role}"])


def _beside_places(name: str, known: dict[str, str], group: Places | None) -> Iterator[str]:
    squeezed = squeeze(name)
    for role, place in known.items():
        other = squeeze(place)
        if squeezed == other:
            yield f"is the {role}"
        elif group is not None and role in ("origin", "destination") and same_place(name, place, group):
            yield f"means the {role}"
            yield f"{'longer' if len(squeezed) > len(other) else 'shorter'} than the {role}"
        elif squeezed in other or other in squeezed:
            yield f"{'holds' if other in squeezed else 'is part of'} the {role}"
        elif squeezed[-1] == other[-1]:
            yield f"ends like the {role}"


def _noun_runs(wording: Wording, timeless: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Runs of words that could be a name, less the particles after them. Short ones come first."""
    text, parts = wording.text, wording.morphemes
    runs = []
    for index, first in enumerate(parts):
        before = parts[index - 1] if index else None
        is_inside_a_word = (
            before is not None
            and before.end == first.start
            and timeless[before.end - 1] != "|"
            and not before.tag.startswith(_NO_NAME_ENDS)
        )
        if is_inside_a_word or first.tag.startswith(_NO_NAME_ENDS):
            continue
        for last in parts[index : index + 8]:
            name = text[first.start : last.end]
            word = name.rsplit(" ", 1)[-1].lower()
            if timeless[last.start] == "|" or "\n" in name or name.count(" ") >= _MOST_WORDS_IN_A_NAME:
                break
            is_word_end = not text[last.end : last.end + 1].isalnum()
            is_stop = bool(places.NOT_A_NAME.fullmatch(word)) and not (word.isdigit() or not is_word_end)
            if (
                not last.tag.startswith(_NO_NAME_ENDS)
                and len(name) > 1
                and not is_stop
                and not name.isdigit()
            ):
                runs.append((name.count(" "), first.start, last.end))
            if is_word_end and (is_stop or last.tag.startswith(_NO_NAME_ENDS)):
                break
    return ((start, end) for _, start, end in sorted(runs))
