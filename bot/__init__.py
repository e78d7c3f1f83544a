"""The service: Telegram in, alerts out."""
