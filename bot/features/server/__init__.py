"""A server's own settings, and the bot's welcome."""
