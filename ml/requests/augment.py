"""More requests, made from the written ones."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random

from ml.requests import corpus
from ml.requests.corpus import Piece, Sample
from ml.requests.gazetteer import Gazetteer, well_known_names
from ml.requests.model import PLACES, Intent, Role
from ml.requests.words import HOME, kind_of_place, split

_ENGLISH_SHARE = 0.33
_A_WISH = {"place": 0.9, "day": 0.45, "end": 0.1, "hour": 0.4, "condition": 0.12, "remark": 0.3}
_A_REMARK = {"remark": 0.8}
# How often each order is drawn, the intent that it then has, and the chance of each part beside it.
_RECIPES: list[tuple[int, Intent | None, Intent, dict[str, float]]] = [
    (46, None, Intent.FIND, _A_WISH),
    (8, Intent.FIND, Intent.FIND, {"place": 0.6, "day": 0.4, "remark": 0.3}),
    (20, Intent.SUBSCRIBE, Intent.SUBSCRIBE, _A_WISH),
    (7, Intent.STOP, Intent.STOP, {"place": 0.3, "remark": 0.6}),
    (2, Intent.STOP, Intent.PAUSE, {"end": 1, "remark": 0.3}),
    (4, Intent.PAUSE, Intent.PAUSE, {"end": 0.7, "remark": 0.4}),
    (2, Intent.RESUME, Intent.RESUME, _A_REMARK),
    (5, Intent.WISHES, Intent.WISHES, _A_REMARK),
    (3, Intent.HELP, Intent.HELP, _A_REMARK),
    (3, Intent.OTHER, Intent.OTHER, _A_REMARK),
]


def combined(samples: Sequence[Sample], count: int, random: Random) -> Iterator[Sample]:
    """Samples that each say one thing, joined: a route, a day, an hour, a condition, a remark, an order."""
    pools: defaultdict[tuple[bool, str], list[Sample]] = defaultdict(list)
    for sample in samples:
        pools[sample.text.isascii(), _topic(sample)].append(sample)
    for remark in corpus.remarks():
        pools[remark.text.isascii(), "remark"].append(remark)
    for _, order, intent, chances in random.choices(_RECIPES, [recipe[0] for recipe in _RECIPES], k=count):
        is_english = random.random() < _ENGLISH_SHARE
        topics = [topic for topic, chance in chances.items() if random.random() < chance]
        random.shuffle(topics)
        if order:
            topics.insert(0 if is_english else len(topics), order)
        elif set(topics) <= {"remark"}:
            topics.append("place")
        gap = (random.choice((" ", " ", " ", " ", ", ")), None)
        parts = [random.choice(pool) for topic in topics if (pool := pools[is_english, topic])]
        if parts:
            yield Sample(intent, tuple(piece for part in parts for piece in (gap, *part.pieces))[1:])


def varied(samples: Sequence[Sample], random: Random) -> Iterator[Sample]:
    """The samples with other places, slips in their names, playful endings and spaces left out."""
    gazetteer = Gazetteer()
    names: defaultdict[tuple[str, bool], list[str]] = defaultdict(list)
    marked = [text for sample in samples for text, role in sample.pieces if role in PLACES]
    for name in [*filter(gazetteer.find, marked), *random.choices(well_known_names(), k=len(marked) // 2)]:
        names[kind_of_place(name), name.isascii()].append(name)

    def vary(text: str, role: Role | None) -> Piece:
        if role not in PLACES:
            return text if role else _casual(text, random), role
        kind = kind_of_place(text)
        is_kept = not gazetteer.find(text) and random.random() < 0.5
        name = text if is_kept else random.choice(names[kind, text.isascii()])
        return _slip(name, random) if kind != HOME and random.random() < 0.2 else name, role

    for sample in samples:
        yield Sample(sample.intent, tuple(vary(*piece) for piece in sample.pieces))


def _topic(sample: Sample) -> str:
    """The one thing that it says; its intent if it is a bare order; and nothing if it says several."""
    words = split(sample.text, Gazetteer())
    roles, shapes = {label.role for label in sample.labels(words)}, {word.shape for word in words}
    if roles == {Role.ASIDE}:
        return sample.intent
    topics = {
        "place": roles & set(PLACES),
        "condition": roles & {Role.SEATS, Role.ODD},
        "hour": shapes & {"<clock>", "<part>"},
        "day": shapes & {"<weekday>", "<date>", "<length>"},
    }
    said = [topic for topic, is_said in topics.items() if is_said] or ["day"]  # 아무때나, 종강날
    if len(said) > 1 or sample.intent is not Intent.FIND:
        return ""
    is_an_end = said == ["day"] and (Role.UNTIL in roles or "<length>" in shapes) and Role.ODD not in roles
    return "end" if is_an_end else said[0]


def _casual(text: str, random: Random) -> str:
    if random.random() < 0.15:
        text = re.sub("(?<=[가-힣]) (?=[가-힣])", "", text)
    if random.random() < 0.2:
        text = re.sub("요(?![가-힣])", random.choice(("여", "용", "염", "요ㅠ", "요~")), text)
    return text


def _slip(name: str, random: Random) -> str:
    """The name with one letter wrong, which also stands for any name that the gazetteer lacks."""
    index = random.randrange(len(name))
    if "가" <= name[index] <= "힣":
        letter = random.choice(random.choice(well_known_names()))
    else:
        letter = random.choice("aeiounsg") if name[index].isalpha() else name[index]
    return name[:index] + letter + name[index + 1 :]
