"""Examples to learn from. Only text that its writer gave the bot in private ever becomes one."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import cast

from bot import limits
from bot.groups import owners
from bot.wording import readings, subscriptions
from bot.wording import teaching as say
from bot.work import Refusal, Work
from db import examples
from db.records import ExampleState, StoredExample
from ml.types import Example, Field, Span


def as_example(stored: StoredExample) -> Example:
    if stored.marks is None:
        return Example(stored.text, stored.label)
    marks = (mark.split() for mark in stored.marks.split(",") if mark)
    edges = ((cast(Field, field), int(start), int(end)) for field, start, end in marks)
    spans = tuple(Span(field, start, end, stored.text[start:end]) for field, start, end in edges)
    return Example(stored.text, stored.label, spans=spans)


def packed(spans: Sequence[Span] | None) -> str | None:
    """Offsets alone, so that no word of the text is stored in the clear."""
    return None if spans is None else ",".join(f"{span.field} {span.start} {span.end}" for span in spans)


def hold(work: Work, teacher_id: int, text: str) -> int:
    """Holds a text until its writer presses a button that gives it a label, and so gives it to the bot."""
    held = StoredExample(
        teacher_id=teacher_id, text=text, label="", state=ExampleState.OFFERED, created=work.now
    )
    return examples.add(work.tx, held)


def give(work: Work, teacher_id: int, example_id: int, label: str) -> ExampleState:
    example = examples.get(work.tx, example_id)
    if example is None or example.teacher_id != teacher_id or example.state is ExampleState.ACCEPTED:
        raise Refusal(subscriptions.OFFER_OVER)
    if owners.is_owner(work, teacher_id):
        accept_all(work, teacher_id, [Example(example.text, label)])
        return ExampleState.ACCEPTED
    waiting = examples.count(work.tx, ExampleState.WAITING, teacher_id)
    if example.state is ExampleState.OFFERED and waiting >= limits.EXAMPLES_WAITING_PER_PERSON:
        raise Refusal(readings.TOO_MANY_WAITING, limit=limits.EXAMPLES_WAITING_PER_PERSON)
    examples.save(work.tx, replace(example, label=label, state=ExampleState.WAITING))
    return ExampleState.WAITING


def accept_all(work: Work, teacher_id: int, given: Iterable[Example]) -> list[int]:
    """Adds texts, in place of any other label or marks that they had. Returns the new ones' ids."""
    known = {example.text: example for example in examples.in_state(work.tx, ExampleState.ACCEPTED)}
    by_text = {example.text: example for example in given}
    if len(known.keys() | by_text.keys()) > limits.EXAMPLES:
        raise Refusal(say.TOO_MANY_EXAMPLES, limit=limits.EXAMPLES)
    new = [
        StoredExample(
            teacher_id=teacher_id,
            text=text,
            label=example.label,
            state=ExampleState.ACCEPTED,
            created=work.now,
            marks=packed(example.spans),
        )
        for text, example in by_text.items()
        if text not in known or _says_more(example, known[text])
    ]
    examples.remove(work.tx, [known[example.text].id for example in new if example.text in known])
    return examples.add_all(work.tx, new)


def _says_more(example: Example, known: StoredExample) -> bool:
    return example.label != known.label or packed(example.spans) not in (None, known.marks)


def take_back(work: Work, first_id: int) -> int:
    """Removes the examples that one file added, and counts them."""
    first = examples.get(work.tx, first_id)
    return examples.remove_added_with(work.tx, first) if first else 0


def review(work: Work, example_id: int, *, accepted: bool) -> None:
    """One that has been reviewed already is left as it is."""
    example = examples.get(work.tx, example_id)
    if example and example.state is ExampleState.WAITING:
        if accepted:
            accept_all(work, example.teacher_id, [as_example(example)])
        examples.remove(work.tx, [example.id])
