"""The places that a rider's groups travel between."""

from collections import Counter

from bot.groups.vocabulary import places_of
from bot.subscriptions import audience
from bot.work import Work
from db import rides, subscriptions
from ml.places.spellings import standard
from ml.requests.wishes import Wish

_BUSIEST = 4


def names(work: Work, person_id: int) -> list[str]:
    """Those that the admins have set, then those of recent rides and of the rider's own wishes."""
    groups = audience.groups_of(work, person_id)
    found: list[str | None] = []
    for places in map(places_of, groups):
        found += [places.home, *(name for aliases in places.aliases for name in aliases)]
    for group in groups:
        found += [end for route in rides.recent_routes(work.tx, group.id) for end in route]
    for own in subscriptions.of_person(work.tx, person_id, work.now):
        found += [own.origin, own.destination]
    return list(dict.fromkeys(filter(None, found)))


def busiest(work: Work, person_id: int) -> list[Wish]:
    """Each by its far end, since rides from 정문 and from 기숙사 to 대전역 suit the same people."""
    counts: Counter[tuple[bool, str]] = Counter()
    spelt: dict[str, str] = {}
    for group in audience.groups_of(work, person_id):
        places = places_of(group)
        for origin, destination in rides.recent_routes(work.tx, group.id):
            is_outward = bool(destination and not places.is_home(destination))
            if name := destination if is_outward else origin:
                counts[is_outward, spelt.setdefault(standard(name), name)] += 1
    return [
        Wish(destination=name) if is_outward else Wish(origin=name)
        for (is_outward, name), _ in counts.most_common(_BUSIEST)
    ]
