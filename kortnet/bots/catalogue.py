"""The bot for each game."""

from collections.abc import Callable
from random import Random
from typing import Any

from kortnet.bots.bot import Bot
from kortnet.bots.games import GamesBot
from kortnet.bots.vandatta import VandattaBot
from kortnet.rules.game import Level

BOTS: dict[str, Callable[[Level, Random], Bot[Any]]] = {"vandatta": VandattaBot, "games": GamesBot}
