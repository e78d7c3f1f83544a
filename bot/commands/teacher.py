"""An owner's commands: files of examples, review, retraining, and which model serves."""

import re

from bot import limits
from bot.commands.requests import Request
from bot.retraining import examples, models, orders
from bot.wording import teaching as say
from bot.wording.notes import Note, clip, note
from bot.work import Refusal
from db import examples as stored_examples
from db.records import ExampleState
from ml.files import examples_from_upload
from ml.files.problems import FileError
from ml.files.source import DEFAULT_ENCODING, Columns

_OPTION = re.compile(r'(encoding|text-column|label-column)[ =:]+(?:["“](.+?)["”]|([\w-]+))', re.IGNORECASE)
"""A file's caption may hold the options that the errors name."""


def take_back(request: Request) -> Note:
    return note(say.TAKEN_BACK(request.language, count=examples.take_back(request.work, request.subject)))


def take_file(request: Request) -> Note:
    assert request.message and request.message.document
    document = request.message.document
    if request.message.forward_origin:
        raise Refusal(say.FILE_FORWARDED)
    if max(document.file_size, len(request.file or b"")) > limits.UPLOAD_BYTES:
        raise Refusal(say.FILE_TOO_BIG, limit=limits.UPLOAD_BYTES // 2**20)
    if request.file is None:
        raise Refusal(say.FILE_NOT_FETCHED)
    options = {
        name.lower(): quoted or bare for name, quoted, bare in _OPTION.findall(request.message.caption)
    }
    try:
        rows = examples_from_upload(
            document.file_name,
            request.file,
            max_rows=limits.EXAMPLES,
            encoding=options.get("encoding", DEFAULT_ENCODING),
            columns=Columns(options.get("text-column"), options.get("label-column")),
        )
    except FileError as error:
        raise Refusal(
            say.FILE_REFUSED, korean=clip(error.korean, 1000), english=clip(str(error), 1000)
        ) from None
    new = examples.accept_all(request.work, request.user_id, rows)
    return say.file_taken(request.language, len(rows), new)


def review(request: Request) -> Note:
    tx = request.work.tx
    for example in stored_examples.in_state(tx, ExampleState.WAITING, limit=1):
        return say.review(
            request.language,
            example.id,
            examples.as_example(example),
            stored_examples.count(tx, ExampleState.WAITING),
        )
    return note(say.NOTHING_TO_REVIEW(request.language))


def decide(request: Request) -> Note:
    examples.review(request.work, request.subject, accepted=request.on)
    return review(request)


def retrain(request: Request) -> Note | None:
    language = request.language
    if orders.place(request.work, request.user_id, language):
        return None
    waiting = stored_examples.count(request.work.tx, ExampleState.WAITING)
    return note(
        say.NOTHING_NEW(language),
        say.SOME_WAITING(language, count=waiting) if waiting else "",
        say.HOW_TO_TEACH(language),
    )


def list_models(request: Request, preface: str = "") -> Note:
    tx, settings = request.work.tx, request.work.settings
    serving = models.serving(tx, settings)
    return say.models(
        request.language, models.kept(tx, settings), serving.id if serving else models.BASE_ID, preface
    )


def roll_back(request: Request) -> Note:
    if request.argument:
        number = re.fullmatch(r"#?([0-9]{1,9})", request.argument)
        _use(request, int(number[1]) if number else -1)
    elif not models.roll_back(request.work.tx, request.work.settings):
        raise Refusal(say.NO_EARLIER_MODEL)
    return list_models(request, say.ROLLED_BACK(request.language))


def use_model(request: Request) -> Note:
    _use(request, request.subject)
    return list_models(request)


def _use(request: Request, model_id: int) -> None:
    if not models.use(request.work.tx, request.work.settings, model_id):
        raise Refusal(say.NO_SUCH_MODEL)
