"""The examples of one /teach message, and the teacher's mending of their marks."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot import limits
from bot.groups import owners
from bot.retraining.examples import as_example, packed
from bot.wording import lessons as say
from bot.wording.lessons import Lesson
from bot.wording.teaching import TOO_MANY_EXAMPLES
from bot.work import Refusal, Work
from db import examples
from db.records import ExampleState, StoredExample
from ml import trips
from ml.requests.lessons import doubtful_places, marked, words_of
from ml.types import TAXI, Example, Field, Message, Span


@dataclass(frozen=True)
class Batch:
    work: Work
    teacher_id: int
    id: int
    """That of the teacher's message."""

    @property
    def state(self) -> ExampleState:
        """An owner's examples are accepted at once. Anyone else's can be mended only while they wait."""
        return ExampleState.ACCEPTED if owners.is_owner(self.work, self.teacher_id) else ExampleState.WAITING

    def add(self, taught: Sequence[Example]) -> None:
        """Each line is marked as the model read it, unless that has a place which may be slang."""
        known = {example.text: example for example in self._known()}
        self._check_room(len(taught), len(known.keys() | {each.text for each in taught}))
        for line, example in enumerate(taught):
            old = known.get(example.text)
            new = StoredExample(
                teacher_id=self.teacher_id,
                text=example.text,
                label=example.label,
                state=self.state,
                created=self.work.now,
                marks=packed(example.spans),
                batch=self.id,
                line=line,
            )
            if old and old.label == new.label and new.marks is None:
                new = replace(new, marks=old.marks)
            self._store(old, new)
        for lesson in self.lessons():
            if lesson.is_unchecked and not doubtful_places(lesson.spans):
                self._mark(lesson, lesson.spans)

    def lessons(self) -> list[Lesson]:
        stored = examples.of_batch(self.work.tx, self.teacher_id, self.id, self.state)
        readings = self.work.model.read([Message(each.text, self.work.now) for each in stored], as_rides=True)
        lessons = []
        for example, reading in zip(stored, readings, strict=True):
            spans = as_example(example).spans
            if spans is None:
                spans = trips.mend(example.text, reading.spans) if example.label == TAXI else ()
            lessons.append(Lesson(example, spans, reading.score))
        return lessons

    def lesson(self, line: int) -> Lesson:
        for lesson in self.lessons():
            if lesson.example.line == line:
                return lesson
        raise Refusal(say.GONE)

    def mark_word(self, line: int, offset: int, field: Field | None) -> None:
        lesson = self.lesson(line)
        text = lesson.example.text
        for start, end in words_of(text):
            if start == offset:
                self._mark(lesson, marked(text, lesson.spans, start, end, field))

    def confirm(self, line: int) -> None:
        lesson = self.lesson(line)
        self._mark(lesson, lesson.spans)

    def unmark_everywhere(self, line: int, offset: int) -> None:
        """The doubtful word at this offset is no place, in any line."""
        first = self.lesson(line)
        names = tuple(
            [first.example.text[start:end] for start, end in doubtful_places(first.spans) if start == offset]
        )
        for lesson in self.lessons():
            text, spans = lesson.example.text, lesson.spans
            for start, end in doubtful_places(lesson.spans):
                if text.startswith(names, start):
                    spans = marked(text, spans, start, end, None)
            if spans != lesson.spans:
                self._mark(lesson, spans)

    def remove(self, line: int | None = None) -> int:
        """That line, or all. Returns how many went."""
        stored = examples.of_batch(self.work.tx, self.teacher_id, self.id, self.state)
        ids = [example.id for example in stored if line in (None, example.line)]
        examples.remove(self.work.tx, ids)
        return len(ids)

    def _known(self) -> list[StoredExample]:
        state = self.state
        stored = examples.in_state(self.work.tx, state)
        return [
            each for each in stored if state is ExampleState.ACCEPTED or each.teacher_id == self.teacher_id
        ]

    def _check_room(self, lines: int, in_all: int) -> None:
        if lines > limits.LINES_PER_LESSON:
            raise Refusal(say.TOO_MANY_LINES, limit=limits.LINES_PER_LESSON)
        if self.state is ExampleState.WAITING and in_all > limits.EXAMPLES_WAITING_PER_PERSON:
            raise Refusal(say.TOO_MANY_WAITING, limit=limits.EXAMPLES_WAITING_PER_PERSON)
        if in_all > limits.EXAMPLES:
            raise Refusal(TOO_MANY_EXAMPLES, limit=limits.EXAMPLES)

    def _mark(self, lesson: Lesson, spans: Sequence[Span]) -> None:
        if lesson.example.label == TAXI:
            self._store(lesson.example, replace(lesson.example, marks=packed(spans)))

    def _store(self, old: StoredExample | None, new: StoredExample) -> None:
        """A model records what it learnt by id, so an example that teaches something else gets a new one."""
        if old and (old.teacher_id, old.label, old.marks) == (new.teacher_id, new.label, new.marks):
            examples.save(self.work.tx, replace(new, id=old.id))
        else:
            examples.remove(self.work.tx, [old.id] if old else [])
            examples.add(self.work.tx, replace(new, id=0))
