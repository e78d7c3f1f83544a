"""Running the bot: its data directory, backups, checks, the instance lock and logs."""
