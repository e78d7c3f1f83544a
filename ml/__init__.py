"""Text in, meaning out. Nothing here knows of Telegram or storage."""
