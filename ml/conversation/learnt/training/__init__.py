"""Training the follower. Nothing here is imported by the bot."""
