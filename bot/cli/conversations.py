"""Played conversations and their scores as the command line shows them, to people and to programs."""

from collections.abc import Iterator

from rich.console import Console
from rich.text import Text

from bot.cli.readings import trip_as_json, trip_in_words
from bot.cli.report import table
from bot.cli.terminal import clipped, counted
from ml.conversation.playback import Entry, Played
from ml.conversation.scoring import PARTS, Error, Finds, Scores, Share


def line_as_json(played: Played) -> dict[str, object]:
    """A line of a conversation file, labelled with what the board made of it."""
    line, found = played.line, played.found
    values = {
        "chat": line.chat,
        "id": line.id,
        "who": line.who,
        "sent": line.sent.isoformat()[:19],
        "text": line.text,
        "reply_to": line.reply_to,
        "edits": line.edits,
        "topic": line.topic,
        "rides": [_entry_as_json(entry) for entry in found.rides] or None,
        "asks": found.asks,
        "leaves": found.leaves,
    }
    return {name: value for name, value in values.items() if value is not None}


def scores_as_json(scores: Scores) -> dict[str, object]:
    return {
        "conversations": scores.conversations,
        "messages": scores.messages,
        **{name.replace(" ", "_"): value for name, value in scores.figures.items()},
        "kinds": scores.errors_by_kind,
        "errors": [_error_as_json(error) for error in scores.errors],
    }


def print_scores(scores: Scores, *, errors: int) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    size = f" of {counted(scores.messages, 'message')} in {counted(scores.conversations, 'conversation')}"
    console.print(Text.assemble((f"Board true after {scores.board_true.value or 0:.1%}", "bold"), size))
    console.print("", table(("figure", "score", "of"), _figures(scores)))
    if kinds := scores.errors_by_kind:
        console.print("", table(("kind", "errors"), ((kind, f"{count:,}") for kind, count in kinds.items())))
    if errors and kinds:
        console.print(
            f"\nErrors ({min(errors, len(scores.errors)):,} of {len(scores.errors):,})", style="bold"
        )
        for error in scores.errors[:errors]:
            console.print(_error(error), soft_wrap=True)


def _entry_as_json(entry: Entry) -> dict[str, object]:
    return {"ride": entry.ride, "state": entry.state, **trip_as_json(entry.trip)}


def _error_as_json(error: Error) -> dict[str, object]:
    return {
        "kind": error.kind,
        "chat": error.line.chat,
        "id": error.line.id,
        "text": error.line.text,
        "wrong": error.parts,
        "expected": error.expected and _entry_as_json(error.expected),
        "found": error.found and _entry_as_json(error.found),
    }


def _figures(scores: Scores) -> Iterator[tuple[str, str, str]]:
    yield "board true", *_share(scores.board_true)
    yield "changes followed", *_share(scores.changes_followed)
    yield "state changes followed", *_share(scores.state_changes_followed)
    yield "rides found", *_finds(scores.rides_found)
    yield "asks found", *_finds(scores.asks_found)
    yield (
        "false changes",
        f"{scores.figures['false changes'] or 0:.2f} per 100",
        f"{scores.false_changes:,} in all",
    )


def _share(share: Share) -> tuple[str, str]:
    return "–" if share.value is None else f"{share.value:.1%}", f"{share.right:,} of {share.total:,}"


def _finds(finds: Finds) -> tuple[str, str]:
    counts = f"{finds.right:,} right, {finds.missed:,} missed, {finds.false:,} false"
    return "–" if finds.f1 is None else f"F1 {finds.f1:.3f}", counts


def _error(error: Error) -> Text:
    line = error.line
    where = f"  {clipped(line.chat, 40)} #{line.id}  "
    text = Text.assemble((error.kind, "red"), (where, "dim"), clipped(line.text, 200))
    if error.expected and error.found:
        for part, expected, found in zip(PARTS, _parts(error.expected), _parts(error.found), strict=True):
            if part in error.parts:
                text.append(f"\n{part:>9}  ", "dim")
                text.append(f"read {found or 'nothing'}; should be {expected or 'nothing'}")
    return text


def _parts(entry: Entry) -> tuple[str | None, ...]:
    return (entry.state, *trip_in_words(entry.trip).values())
