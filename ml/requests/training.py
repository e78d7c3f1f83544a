"""Trains the request model from ml/corpus/requests: `python -m ml.requests.training`.

The corpus has a file for each intent and a request on each line, with words marked as `[words](role)`.
A time that the grammar finds needs no mark, unless it is to be left out: `[지금](aside) 뭐 있어?`.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from pycrfsuite import Trainer

from ml import corpus
from ml.requests import features
from ml.requests.gazetteer import Gazetteer, well_known_names
from ml.requests.model import CONTINUES, FILLERS, INTENTS, ROLES, WEIGHTS, Intent, Role
from ml.requests.words import HOME, Word, kind_of_place, split
from ml.types import OTHER

_CORPUS = Path(corpus.__file__).with_name("requests")
_MARK = re.compile(r"\[([^\[\]]+)\]\((\w+)\)")
_PLACES = (Role.FROM, Role.TO)
_VARIANTS = 3
_COMBINED = 8000
_CHANCES = {"place": 0.9, "day": 0.55, "hour": 0.4, "condition": 0.12, "remark": 0.3}
_ENGLISH_SHARE, _ORDER_SHARE = 0.35, 0.35
_POSTS, _CHATTER = 1200, 2500
_LONGEST_GROUP_MESSAGE = 60
_WITH_WISHES = (Intent.FIND, Intent.SUBSCRIBE, Intent.STOP, Intent.PAUSE, Intent.RESUME, Intent.QUIET)

Piece = tuple[str, Role | None]


@dataclass(frozen=True, slots=True)
class Lesson:
    intent: Intent
    pieces: tuple[Piece, ...]

    @property
    def text(self) -> str:
        return "".join(text for text, _ in self.pieces)


def lessons() -> list[Lesson]:
    return [
        Lesson(intent, _pieces(line))
        for intent in Intent
        if intent is not Intent.RIDE
        for line in _lines(intent)
    ]


def train(taught: Sequence[Lesson], folder: Path, seed: int = 0, size: float = 1.0) -> None:
    """`size` scales how many examples are made up, or borrowed from the reader's corpus."""
    random, gazetteer = Random(seed), Gazetteer()
    intents = Trainer(params={"c1": 0.05, "c2": 0.05, "max_iterations": 150}, verbose=False)
    roles = Trainer(params={"c1": 0.1, "c2": 0.3, "max_iterations": 120}, verbose=False)
    combined = _combined(taught, gazetteer, random, round(size * _COMBINED))
    for lesson in [*taught, *_varied([*list(taught) * _VARIANTS, *combined], gazetteer, random)]:
        words = split(lesson.text, gazetteer)
        intents.append([features.of_request(words)], [lesson.intent.value])
        if lesson.intent in _WITH_WISHES:
            roles.append(features.of_words(words), _labels(lesson, words))
    for text, intent in _group_messages(random, size):
        intents.append([features.of_request(split(text, gazetteer))], [intent.value])
    fillers = {
        word.text
        for lesson in [*taught, *_remarks()]
        if lesson.intent is not Intent.OTHER
        for words in [split(lesson.text, gazetteer)]
        for word, label in zip(words, _labels(lesson, words), strict=True)
        if label == Role.ASIDE and not word.is_place
    }
    folder.mkdir(exist_ok=True)
    intents.train(str(folder / INTENTS))
    roles.train(str(folder / ROLES))
    (folder / FILLERS).write_text("".join(f"{word}\n" for word in sorted(fillers)), encoding="utf-8")


def _remarks() -> list[Lesson]:
    """What people add to a wish without changing it."""
    return [Lesson(Intent.FIND, _pieces(line)) for line in _lines("remarks")]


def _lines(name: str) -> list[str]:
    return (_CORPUS / f"{name}.txt").read_text(encoding="utf-8").splitlines()


def _pieces(line: str) -> tuple[Piece, ...]:
    parts = _MARK.split(line)
    pieces: list[Piece] = [(parts[0], None)]
    for words, role, rest in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        pieces += [(words, Role(role)), (rest, None)]
    return tuple(pieces)


def _labels(lesson: Lesson, words: Sequence[Word]) -> list[str]:
    piece_at = [index for index, (text, _) in enumerate(lesson.pieces) for _ in text]
    labels, before = [], None
    for word in words:
        piece = piece_at[word.start]
        role = lesson.pieces[piece][1] or (Role.WHEN if word.is_time else Role.ASIDE)
        labels.append(role.value + (CONTINUES if role in _PLACES and piece == before else ""))
        before = piece
    return labels


def _group_messages(random: Random, size: float) -> list[tuple[str, Intent]]:
    """Posts and ordinary chat from the reader's corpus, which ask nothing of the bot."""
    examples = [each for each in corpus.examples() if len(each.text) <= _LONGEST_GROUP_MESSAGE]
    posts = [(each.text, Intent.RIDE) for each in examples if each.kind == "recruit"]
    chatter = [each.text for each in examples if each.label == OTHER] + corpus.everyday_lines()
    return random.sample(posts, round(size * _POSTS)) + [
        (text, Intent.OTHER) for text in random.sample(chatter, round(size * _CHATTER))
    ]


def _varied(taught: Sequence[Lesson], gazetteer: Gazetteer, random: Random) -> Iterable[Lesson]:
    """The lessons with other places, slips in their names and spaces left out."""
    names: defaultdict[tuple[str, bool], list[str]] = defaultdict(list)
    marked = [text for lesson in taught for text, role in lesson.pieces if role in _PLACES]
    for name in [*filter(gazetteer.find, marked), *random.choices(well_known_names(), k=len(marked) // 2)]:
        names[kind_of_place(name), name.isascii()].append(name)

    def vary(text: str, role: Role | None) -> Piece:
        if role not in _PLACES:
            is_squeezed = role is None and not text.isascii() and random.random() < 0.15
            return re.sub("(?<=[가-힣]) (?=[가-힣])", "", text) if is_squeezed else text, role
        kind = kind_of_place(text)
        is_kept = not gazetteer.find(text) and random.random() < 0.5
        name = text if is_kept else random.choice(names[kind, text.isascii()])
        return _slip(name, random) if kind != HOME and random.random() < 0.2 else name, role

    for lesson in taught:
        yield Lesson(lesson.intent, tuple(vary(*piece) for piece in lesson.pieces))


def _combined(taught: Sequence[Lesson], gazetteer: Gazetteer, random: Random, count: int) -> Iterable[Lesson]:
    """Lessons that say different things, joined: a route, a day, an hour, a condition, a remark, an order."""
    pools: defaultdict[tuple[bool, frozenset[str]], list[Lesson]] = defaultdict(list)
    for lesson in taught:
        if lesson.intent in (Intent.FIND, Intent.SUBSCRIBE, Intent.STOP):
            pools[lesson.text.isascii(), _topics(lesson, gazetteer)].append(lesson)
    for remark in _remarks():
        pools[remark.text.isascii(), frozenset({"remark"})].append(remark)
    for _ in range(count):
        is_english = random.random() < _ENGLISH_SHARE
        topics = [topic for topic, chance in _CHANCES.items() if random.random() < chance]
        topics += ["place"] if set(topics) <= {"remark"} else []
        parts = [random.choice(pools[is_english, frozenset({topic})]) for topic in topics]
        random.shuffle(parts)
        order = random.choice(pools[is_english, frozenset()]) if random.random() < _ORDER_SHARE else None
        if order:
            parts.insert(0 if is_english else len(parts), order)
        gap = (random.choice((" ", " ", " ", " ", ", ")), None)
        pieces = [piece for part in parts for piece in (gap, *part.pieces)][1:]
        yield Lesson(order.intent if order else Intent.FIND, tuple(pieces))


def _topics(lesson: Lesson, gazetteer: Gazetteer) -> frozenset[str]:
    words = split(lesson.text, gazetteer)
    roles = {label.rstrip(CONTINUES) for label in _labels(lesson, words)}
    topics = {
        "place": roles & set(_PLACES),
        "condition": roles & {Role.SEATS, Role.ODD},
        "hour": any(word.shape in ("<clock>", "<part>") for word in words),
        "day": any(word.shape in ("<weekday>", "<date>", "<length>") for word in words),
    }
    said = {topic for topic, is_said in topics.items() if is_said}
    if not said and roles != {Role.ASIDE}:
        said = {"day"}  # 아무때나, 종강날
    # An order with words of its own is not to be joined to another.
    return frozenset(said | ({lesson.intent.value} if said and lesson.intent is not Intent.FIND else set()))


def _slip(name: str, random: Random) -> str:
    """The name with one letter wrong, which also stands for any name that the gazetteer lacks."""
    index = random.randrange(len(name))
    if "가" <= name[index] <= "힣":
        letter = random.choice(random.choice(well_known_names()))
    else:
        letter = random.choice("aeiounsg") if name[index].isalpha() else name[index]
    return name[:index] + letter + name[index + 1 :]


if __name__ == "__main__":
    train(lessons(), WEIGHTS)
