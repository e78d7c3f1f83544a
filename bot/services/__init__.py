"""Use cases. Each is a plain function that runs inside one transaction and never waits on Telegram."""
