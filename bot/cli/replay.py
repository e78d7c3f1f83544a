"""`taxipot replay`: what the bot would have made of a whole chat."""

from itertools import chain, islice
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.options import EncodingOption, ModelOption, TextColumnOption, load_model
from bot.cli.terminal import print_json, print_lines
from bot.errors import TaxipotError
from ml.files.source import DEFAULT_ENCODING, Columns
from ml.types import TAXI


def replay(
    file: Annotated[
        Path,
        typer.Argument(
            metavar="FILE",
            readable=False,
            help="A KakaoTalk or Telegram export, or conversations as JSON Lines; - is standard input.",
        ),
    ],
    json: Annotated[
        bool, typer.Option("--json", help="Print each message with what it did, to correct and evaluate.")
    ] = False,
    model_name: ModelOption = None,
    encoding: EncodingOption = DEFAULT_ENCODING,
    text_column: TextColumnOption = None,
) -> None:
    """Play a chat through the bot, and tell each ride's story."""
    from bot.cli.conversations import line_as_json
    from bot.cli.stories import stories
    from bot.cli.summary import Summary
    from bot.settings import load_settings
    from ml.conversation.playback import play
    from ml.files.conversations import read_conversations

    lines = read_conversations(
        file,
        encoding=encoding,
        columns=Columns(text_column),
        timezone=load_settings().timezone,
        labelled=False,
        preview=not json,
    )
    first = list(islice(lines, 1))  # A file that cannot be read is refused before the model loads.
    model = load_model(model_name)
    if TAXI not in model.labels:
        raise TaxipotError("This model has no taxi class, so it finds no rides. Train it with --positive.")
    played = play(chain(first, lines), model)
    if json:
        while batch := [line_as_json(one) for one in islice(played, 512)]:
            print_json(batch)
        return
    summary, chat = Summary(), None
    for story in stories(summary.count_messages(played)):
        summary.count_ride(story)
        print_lines(story.as_text(names_chat=story.chat != chat))
        chat = story.chat
    print_lines(summary.as_text())
