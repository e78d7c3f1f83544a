"""Examples to learn from. Only text that its writer gave the bot in private ever becomes one."""

from collections.abc import Mapping
from dataclasses import replace

from bot import limits
from bot.groups import owners
from bot.wording import readings, subscriptions
from bot.wording import teaching as say
from bot.work import Refusal, Work
from db import examples
from db.records import ExampleState, StoredExample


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
        accept_all(work, teacher_id, {example.text: label})
        return ExampleState.ACCEPTED
    waiting = examples.count(work.tx, ExampleState.WAITING, teacher_id)
    if example.state is ExampleState.OFFERED and waiting >= limits.EXAMPLES_WAITING_PER_PERSON:
        raise Refusal(readings.TOO_MANY_WAITING, limit=limits.EXAMPLES_WAITING_PER_PERSON)
    examples.save(work.tx, replace(example, label=label, state=ExampleState.WAITING))
    return ExampleState.WAITING


def accept_all(work: Work, teacher_id: int, labels: Mapping[str, str]) -> list[int]:
    """Adds texts under their labels, in place of any other label they had. Returns the new ones' ids."""
    known = {example.text: example for example in examples.in_state(work.tx, ExampleState.ACCEPTED)}
    if len(known.keys() | labels.keys()) > limits.EXAMPLES:
        raise Refusal(say.TOO_MANY_EXAMPLES, limit=limits.EXAMPLES)
    new = {text: label for text, label in labels.items() if text not in known or known[text].label != label}
    examples.remove(work.tx, [known[text].id for text in new if text in known])
    accepted = [
        StoredExample(
            teacher_id=teacher_id, text=text, label=label, state=ExampleState.ACCEPTED, created=work.now
        )
        for text, label in new.items()
    ]
    return examples.add_all(work.tx, accepted)


def take_back(work: Work, first_id: int) -> int:
    """Removes the examples that one command or file added, and counts them."""
    first = examples.get(work.tx, first_id)
    return examples.remove_added_with(work.tx, first) if first else 0


def review(work: Work, example_id: int, *, accepted: bool) -> None:
    """One that has been reviewed already is left as it is."""
    example = examples.get(work.tx, example_id)
    if example and example.state is ExampleState.WAITING:
        if accepted:
            accept_all(work, example.teacher_id, {example.text: example.label})
        examples.remove(work.tx, [example.id])
