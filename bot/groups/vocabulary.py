"""What a group's admins have set: its places and its ignored words."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from db.records import Group
from ml.places.aliases import Places


def squeezed(text: str) -> str:
    """Spaces and letter case make no difference to a name."""
    return "".join(text.casefold().split())


def places_of(group: Group) -> Places:
    return Places(group.home, tuple(tuple(line.split("=")) for line in (group.aliases or "").splitlines()))


def with_aliases(group: Group, names: Sequence[str]) -> Group:
    """Makes the names one place, together with any place that already has one of them."""
    keys = {squeezed(name) for name in names}
    known = places_of(group).aliases
    touched = [place for place in known if keys & {squeezed(name) for name in place}]
    merged = _distinct([*(name for place in touched for name in place), *names])
    return _with_places(group, [*(place for place in known if place not in touched), merged])


def without_place(group: Group, name: str) -> Group:
    places = (_without(place, name) for place in places_of(group).aliases)
    home = None if squeezed(group.home or "") == squeezed(name) else group.home
    return replace(_with_places(group, places), home=home)


def ignored_words(group: Group) -> list[str]:
    return (group.ignored or "").splitlines()


def with_ignored(group: Group, words: Sequence[str]) -> Group:
    return replace(group, ignored="\n".join(_distinct([*ignored_words(group), *words])))


def without_ignored(group: Group, word: str) -> Group:
    return replace(group, ignored="\n".join(_without(ignored_words(group), word)) or None)


def ignores(group: Group, text: str) -> bool:
    return any(re.search(_spelt(word), text, re.IGNORECASE) for word in ignored_words(group))


def _spelt(word: str) -> str:
    """Korean words take particles, so 치킨 is in 치킨이랑; but bus is not in Busan."""
    spelling = r"\s*".join(map(re.escape, word.split()))
    return f"(?<![a-z]){spelling}s?(?![a-z])" if word.isascii() else spelling


def _with_places(group: Group, places: Iterable[Sequence[str]]) -> Group:
    return replace(group, aliases="\n".join("=".join(names) for names in places if len(names) > 1) or None)


def _distinct(names: Iterable[str]) -> list[str]:
    return list({squeezed(name): name for name in names}.values())


def _without(names: Iterable[str], unwanted: str) -> list[str]:
    return [name for name in names if squeezed(name) != squeezed(unwanted)]
