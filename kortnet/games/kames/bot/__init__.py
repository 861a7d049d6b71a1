"""The bot for Games."""
