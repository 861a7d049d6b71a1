"""The bot for Games."""

from kortnet.bots.games.player import GamesBot

__all__ = ["GamesBot"]
