"""The bot without Telegram: a stand-in for the Bot API, and a console to play in."""
