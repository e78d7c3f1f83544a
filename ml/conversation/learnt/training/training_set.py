"""Which lessons the follower gets: the conversations' own lines, with invented turns between them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from itertools import groupby
from pathlib import Path
from random import Random

from ml import corpus
from ml.conversation.learnt import gate
from ml.conversation.learnt.network import Act
from ml.conversation.learnt.training.lessons import LabelledChat, Lesson, LessonMaker
from ml.conversation.learnt.training.synthetic import Synthesiser, Templates
from ml.conversation.playback import Entry, Labels, Line
from ml.conversation.ride import State
from ml.files.conversations import read_conversations
from ml.trips import trips_from_spans
from ml.types import Example, Message, Trip
from ml.when.relative import is_an_hour

_CORPUS = Path(corpus.__file__).with_name("conversations")
_SMALL_TALK = 0.7
"""Its chance after each line."""
_TEMPLATES_AFTER_A_POST = 2
_CROWDED = 0.12
"""The share of conversations that get strangers' chat between their lines."""
_SPACING = 5
_CHAT_LINES = 1500
_HARD_SHARE = 0.12
"""Of everyday lines, the share that the gate finds hardest. Most small talk is drawn from them."""
_GATE_LINES = 50_000
_GATE_SIZE = 20_000
_GATE_MISSES = 0.004
_NOT_ABOUT_A_RIDE = frozenset({"other_party", "lost", "notice", "ad", "chat", "taxi_talk", "settle"})


@dataclass(frozen=True)
class Material:
    conversations: Sequence[Sequence[Line]]
    templates: Templates
    examples: Sequence[Example]
    """The reader's corpus: its posts begin rides, and its other talk is small talk."""
    everyday: Sequence[str]

    @classmethod
    def shipped(cls, everyday: Sequence[str] = ()) -> "Material":
        """The package's corpus, and this much more everyday chat."""
        lines = (line for file in sorted(_CORPUS.glob("*.jsonl")) for line in read_conversations(file))
        return cls(
            [list(conversation) for _, conversation in groupby(lines, key=lambda line: line.chat)],
            Templates.read(sorted(_CORPUS.glob("templates/*.toml"))),
            corpus.examples(),
            [*corpus.everyday_lines(), *everyday],
        )


class TrainingSet:
    def __init__(self, material: Material, maker: LessonMaker, random: Random) -> None:
        self._conversations = material.conversations
        self._maker, self._random = maker, random
        self._lines = lines = [line for conversation in material.conversations for line in conversation]
        trips = (entry.trip for line in lines for entry in line.labels.rides)
        ends = {end for trip in trips for end in (trip.origin, trip.destination) if end}
        self._chat = random.choices(material.everyday, k=_CHAT_LINES) + [
            one.text for one in material.examples if one.kind == "chat"
        ]
        self._synthesiser = Synthesiser(maker, material.templates, sorted(ends), self._chat, random)
        self._posts = [one for one in material.examples if one.kind == "recruit" and one.spans]
        matter = [line.text for line in lines if line.labels != Labels()]
        asides = [line.text for line in lines if line.labels == Labels()]
        for template in material.templates.templates:
            spelt = (
                text
                for phrase in dict.fromkeys(template.phrases)
                for text in self._synthesiser.spellings(phrase)
            )
            (asides if template.effect is Act.NOTHING else matter).extend(spelt)
        self.written = [*matter, *asides]
        """Every line of the conversations and templates."""
        everyday = random.sample(material.everyday, min(_GATE_LINES, len(material.everyday)))
        self.gate = gate.fit(list(dict.fromkeys(matter)), everyday, size=_GATE_SIZE, missed=_GATE_MISSES)
        by_odds = sorted(material.everyday, key=lambda text: -gate.odds(self.gate, text))
        self._small_talk = (
            by_odds[: 1 + int(_HARD_SHARE * len(by_odds))],
            by_odds,
            [_fragment(text, random) for text in by_odds[::2] if text.strip()],
            [one.text for one in material.examples if one.kind in _NOT_ABOUT_A_RIDE],
        )

    def round(self, overlooked: float) -> list[Lesson]:
        """Every conversation once, and as many of the reader's posts, each as a conversation of one line.

        `overlooked` is the share of labels that the boards miss.
        """
        # Few posts lack a destination, yet a lone place that follows one is read differently.
        weights = [1 if any(span.field == "to" for span in post.spans or ()) else 5 for post in self._posts]
        posts = self._random.choices(self._posts, weights, k=len(self._conversations)) if self._posts else []
        conversations = (
            self._crowded(one) if overlooked and self._random.random() < _CROWDED else one
            for one in self._conversations
        )
        chats = [*conversations, *map(self._as_conversation, posts)]
        self._random.shuffle(chats)
        return [lesson for lines in chats for lesson in self._lessons_of(lines, overlooked)]

    def _crowded(self, lines: Sequence[Line]) -> list[Line]:
        """The conversation in a busier group, where strangers chat between its lines."""
        crowded = []
        for line in lines:
            reply_to, edits = (one and one * _SPACING for one in (line.reply_to, line.edits))
            crowded.append(replace(line, id=line.id * _SPACING, reply_to=reply_to, edits=edits))
            for extra in range(1, self._random.choice((1, 1, 1, 1, 2, 2, 3, _SPACING))):
                who, text = f"stranger {extra % 2}", self._random.choice(self._chat)
                crowded.append(
                    Line(chat=line.chat, id=crowded[-1].id + 1, who=who, sent=line.sent, text=text)
                )
        return crowded

    def _as_conversation(self, post: Example) -> list[Line]:
        sent = self._random.choice(self._lines).sent
        trips = trips_from_spans(Message(post.text, sent), post.spans or ())
        if trips[0].depart and trips[0].depart.latest < sent - timedelta(minutes=1):
            return []
        labels = Labels(tuple(Entry(number, State.OPEN, trip) for number, trip in enumerate(trips, 1)))
        return [replace(self._lines[0], id=1, sent=sent, text=post.text, labels=labels)]

    def _lessons_of(self, lines: Sequence[Line], overlooked: float) -> Iterator[Lesson]:
        random, maker = self._random, self._maker
        room = LabelledChat(maker, random, overlooked)
        said = [Message(line.text, line.sent) for line in lines]
        asides = {
            index: Message(random.choice(*random.choices(self._small_talk, (6, 1, 4, 2))), line.sent)
            for index, line in enumerate(lines)
            if len(lines) == 1 or random.random() < _SMALL_TALK
        }
        maker.read_ahead(said)
        readings = maker.reader.read([*said, *asides.values()])
        aside_readings = dict(zip(asides, readings[len(lines) :], strict=True))
        for index, line in enumerate(lines):
            if lesson := room.hear(line, readings[index]):
                yield lesson
            if line.edits is None and (last := room.board.recent.find(0, line.id)):
                for _ in range(_TEMPLATES_AFTER_A_POST if len(lines) == 1 else 1):
                    yield from self._synthesiser.templated(room.board, last.turn)
                if line.labels.rides and _is_partial(line.labels.rides[0].trip):
                    yield from self._synthesiser.templated(room.board, last.turn, fills=True)
                if index in asides:
                    yield from self._synthesiser.small_talk(
                        room.board, last.turn, asides[index].text, aside_readings[index]
                    )


def _is_partial(trip: Trip) -> bool:
    return not (is_an_hour(trip.depart) and trip.origin and trip.destination)


def _fragment(text: str, random: Random) -> str:
    """One to three words, as people type in chats. Without them, any short line would pass for news."""
    words = text.split()
    return " ".join(words[random.randrange(len(words)) :][: random.choice((1, 1, 2, 2, 3))])
