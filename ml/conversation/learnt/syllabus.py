"""Which lessons the follower gets: the conversations' own lines, with drills and small talk between them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from itertools import groupby
from pathlib import Path
from random import Random

from ml import corpus
from ml.conversation.learnt import gate
from ml.conversation.learnt.drills import Driller, Drills
from ml.conversation.learnt.lessons import Classroom, Lesson, Tutor
from ml.conversation.learnt.network import Act
from ml.conversation.playback import Entry, Labels, Line
from ml.conversation.ride import State
from ml.files.conversations import read_conversations
from ml.trips import trips_from_spans
from ml.types import Example, Message

_CORPUS = Path(corpus.__file__).with_name("conversations")
_SMALL_TALK = 0.35
"""Its chance after each line."""
_POSTS = 1200
"""How many of the reader's posts each round plays, each as a conversation of one line."""
_DRILLS_AFTER_A_POST = 3
_HARD_SHARE = 0.12
"""Of everyday lines, the share that the gate finds hardest. Most small talk is drawn from them."""
_GATE_LINES = 50_000
_GATE_SIZE = 12_000
_GATE_MISSES = 0.004
_NOT_ABOUT_A_RIDE = frozenset({"other_party", "lost", "notice", "ad", "chat", "taxi_talk", "settle"})


@dataclass(frozen=True)
class Material:
    conversations: Sequence[Sequence[Line]]
    drills: Drills
    examples: Sequence[Example]
    """The reader's corpus: its posts begin rides, and its other talk is small talk."""
    everyday: Sequence[str]

    @classmethod
    def shipped(cls, everyday: Sequence[str] = ()) -> "Material":
        """The package's corpus, and this much more everyday chat."""
        lines = (line for file in sorted(_CORPUS.glob("*.jsonl")) for line in read_conversations(file))
        return cls(
            [list(conversation) for _, conversation in groupby(lines, key=lambda line: line.chat)],
            Drills.read(sorted(_CORPUS.glob("drills/*.toml"))),
            corpus.examples(),
            [*corpus.everyday_lines(), *everyday],
        )


class Syllabus:
    def __init__(self, material: Material, tutor: Tutor, random: Random) -> None:
        self._conversations = material.conversations
        self._tutor, self._random = tutor, random
        self._lines = lines = [line for conversation in material.conversations for line in conversation]
        trips = (entry.trip for line in lines for entry in line.labels.rides)
        ends = {end for trip in trips for end in (trip.origin, trip.destination) if end}
        self._driller = Driller(tutor, material.drills, sorted(ends), random)
        self._posts = [one for one in material.examples if one.kind == "recruit" and one.spans]
        matter = [line.text for line in lines if line.labels != Labels()]
        drilled = [
            one
            for drill in material.drills.drills
            if drill.effect is not Act.NOTHING
            for one in drill.phrases
        ]
        matter += (text for phrase in drilled for text in self._driller.spellings(phrase))
        everyday = random.sample(material.everyday, min(_GATE_LINES, len(material.everyday)))
        self.gate = gate.fit(list(dict.fromkeys(matter)), everyday, size=_GATE_SIZE, missed=_GATE_MISSES)
        by_odds = sorted(material.everyday, key=lambda text: -gate.odds(self.gate, text))
        self._small_talk = (
            by_odds[: 1 + int(_HARD_SHARE * len(by_odds))],
            by_odds,
            [one.text for one in material.examples if one.kind in _NOT_ABOUT_A_RIDE],
        )

    def round(self, overlooked: float) -> list[Lesson]:
        """Every conversation once, in a new order. `overlooked` is the share of labels that boards miss."""
        posts = self._random.sample(self._posts, min(_POSTS, len(self._conversations), len(self._posts)))
        chapters = [*self._conversations, *map(self._as_conversation, posts)]
        self._random.shuffle(chapters)
        return [lesson for lines in chapters for lesson in self._chapter(lines, overlooked)]

    def _as_conversation(self, post: Example) -> list[Line]:
        sent = self._random.choice(self._lines).sent
        trips = trips_from_spans(Message(post.text, sent), post.spans or ())
        if trips[0].depart and trips[0].depart.latest < sent - timedelta(minutes=1):
            return []
        labels = Labels(tuple(Entry(number, State.OPEN, trip) for number, trip in enumerate(trips, 1)))
        return [replace(self._lines[0], id=1, sent=sent, text=post.text, labels=labels)]

    def _chapter(self, lines: Sequence[Line], overlooked: float) -> Iterator[Lesson]:
        random, tutor = self._random, self._tutor
        room = Classroom(tutor, random, overlooked)
        said = [Message(line.text, line.sent) for line in lines]
        asides = {
            index: Message(random.choice(*random.choices(self._small_talk, (7, 1, 2))), line.sent)
            for index, line in enumerate(lines)
            if len(lines) == 1 or random.random() < _SMALL_TALK
        }
        tutor.read_ahead(said)
        readings = tutor.reader.read([*said, *asides.values()])
        aside_readings = dict(zip(asides, readings[len(lines) :], strict=True))
        for index, line in enumerate(lines):
            if lesson := room.hear(line, readings[index]):
                yield lesson
            if line.edits is None and (last := room.board.recent.find(0, line.id)):
                for _ in range(_DRILLS_AFTER_A_POST if len(lines) == 1 else 1):
                    yield from self._driller.drill(room.board, last.turn)
                if index in asides:
                    yield from self._driller.small_talk(
                        room.board, last.turn, asides[index].text, aside_readings[index]
                    )
