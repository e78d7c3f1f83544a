"""A taxi bot as python-telegram-bot's manual would have it: a handler, the same models, a commit a message.

It is spared what Taxipot does besides: its board lives in memory, and it has no wishes to match,
queues no alerts, encrypts nothing, keeps no record of handled updates,
and writes to SQLite with no library between.
"""

import sqlite3

from telegram import Update
from telegram.ext import Application, CommandHandler, ContextTypes, MessageHandler, filters

from bot.settings import load_settings
from ml import models
from ml.conversation.board import Board
from ml.conversation.followers import follower_for
from ml.conversation.turns import Turn

SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
CREATE TABLE verdicts (chat_id, message_id, score, PRIMARY KEY (chat_id, message_id)) WITHOUT ROWID;
CREATE TABLE rides (id PRIMARY KEY, state, text, origin, destination, seats);
"""


def main() -> None:
    settings, model = load_settings(), models.load()
    database = sqlite3.connect(settings.data_dir / "stock.db")
    database.executescript(SCHEMA)
    board = Board(model, follower_for(model))

    async def hear(update: Update, _: ContextTypes.DEFAULT_TYPE) -> None:
        message = update.effective_message
        assert message and message.text and message.from_user
        turn = Turn(
            chat=message.chat_id,
            id=message.id,
            writer=message.from_user.id,
            text=message.text,
            sent=message.date.astimezone(settings.timezone),
            reply_to=message.reply_to_message.id if message.reply_to_message else None,
        )
        [reading] = model.read([turn.message])
        outcome = board.hear(turn, reading)
        with database:
            database.execute("INSERT INTO verdicts VALUES (?, ?, ?)", (turn.chat, turn.id, reading.score))
            for ride in outcome.rides.values():
                row = (
                    ride.id,
                    ride.state,
                    ride.text,
                    ride.trip.origin,
                    ride.trip.destination,
                    ride.trip.seats,
                )
                database.execute("INSERT OR REPLACE INTO rides VALUES (?, ?, ?, ?, ?, ?)", row)

    async def show_help(update: Update, _: ContextTypes.DEFAULT_TYPE) -> None:
        assert update.effective_message
        await update.effective_message.reply_text("I find taxi posts.")

    application = (
        Application.builder().token(settings.require_token()).base_url(f"{settings.api_url}bot").build()
    )
    application.add_handler(CommandHandler("help", show_help))
    application.add_handler(MessageHandler(filters.TEXT & filters.ChatType.GROUPS, hear))
    application.run_polling()


if __name__ == "__main__":
    main()
