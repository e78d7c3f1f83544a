"""/teach, and the buttons under its answer."""

from bot.commands.requests import Request
from bot.retraining.lessons import Batch
from bot.wording import lessons as say
from bot.wording import teaching
from bot.wording.lessons import Spot
from bot.wording.notes import Note, note
from bot.work import Refusal
from ml.requests.lessons import read_lessons


def teach(request: Request) -> Note:
    taught = read_lessons(request.argument)
    if not taught or request.message is None:
        raise Refusal(teaching.HOW_TO_TEACH)
    batch = Batch(request.work, request.user_id, request.message.message_id)
    batch.add(taught)
    return _overview(request, batch)


def show_line(request: Request) -> Note:
    batch, spot = _pressed(request)
    return say.editor(request.language, batch.id, batch.lesson(spot.line), spot.field)


def mark_word(request: Request) -> Note:
    batch, spot = _pressed(request)
    batch.mark_word(spot.line, spot.offset, spot.field if request.on else None)
    return show_line(request)


def confirm_line(request: Request) -> Note:
    batch, spot = _pressed(request)
    batch.confirm(spot.line)
    return _overview(request, batch)


def unmark_place(request: Request) -> Note:
    batch, spot = _pressed(request)
    batch.unmark_everywhere(spot.line, spot.offset)
    return _overview(request, batch)


def take_out(request: Request) -> Note:
    """One line, or with the button off, all of them."""
    batch, spot = _pressed(request)
    count = batch.remove(spot.line if request.on else None)
    if not count:
        raise Refusal(say.GONE)
    return (
        _overview(request, batch)
        if batch.lessons()
        else note(teaching.TAKEN_BACK(request.language, count=count))
    )


def _pressed(request: Request) -> tuple[Batch, Spot]:
    return Batch(request.work, request.user_id, request.subject), Spot.of(request.detail)


def _overview(request: Request, batch: Batch) -> Note:
    return say.overview(request.language, batch.id, batch.lessons())
