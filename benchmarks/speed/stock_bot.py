"""A taxi bot as python-telegram-bot's manual would have it: a handler, the same model, a commit a message.

It is spared what Taxipot does besides: it has no wishes to match, queues no alerts, encrypts nothing,
keeps no record of handled updates, and writes to SQLite with no library between.
"""

import sqlite3

from telegram import Update
from telegram.ext import Application, CommandHandler, ContextTypes, MessageHandler, filters

from bot.settings import load_settings
from ml import models
from ml.types import Message

SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
CREATE TABLE verdicts (chat_id, message_id, score, PRIMARY KEY (chat_id, message_id)) WITHOUT ROWID;
CREATE TABLE rides (chat_id, message_id, text, origin, destination, seats);
"""


def main() -> None:
    settings, model = load_settings(), models.load()
    database = sqlite3.connect(settings.data_dir / "stock.db")
    database.executescript(SCHEMA)

    async def hear(update: Update, _: ContextTypes.DEFAULT_TYPE) -> None:
        message = update.effective_message
        assert message and message.text
        [reading] = model.read([Message(message.text, message.date.astimezone(settings.timezone))])
        key, trip = (message.chat_id, message.id), reading.trip
        with database:
            database.execute("INSERT INTO verdicts VALUES (?, ?, ?)", (*key, reading.score))
            if reading.is_taxi:
                ride = (*key, message.text, trip.origin, trip.destination, trip.seats)
                database.execute("INSERT INTO rides VALUES (?, ?, ?, ?, ?, ?)", ride)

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
