"""The games that kortnet knows, by name."""

import unicodedata

from kortnet.rules.game import AnyGame
from kortnet.rules.games import Games
from kortnet.rules.outcomes import Refused
from kortnet.rules.vandatta import Vandatta

GAMES: dict[str, type[AnyGame]] = {game.name: game for game in (Vandatta, Games)}
_OTHER_NAMES = {"kames": "games", "kemps": "games"}


def game_named(typed: str) -> str:
    """The game that someone means, in any letter case and with or without accents."""
    plain = unicodedata.normalize("NFKD", typed).encode("ascii", "ignore").decode().strip().lower()
    name = _OTHER_NAMES.get(plain, plain)
    if name not in GAMES:
        raise Refused("unknown_game", text=typed)
    return name


def check_size(game: str, size: int) -> None:
    """Refuse a number of players that the game cannot be played by, saying what is missing."""
    sizes = GAMES[game].sizes
    if size > sizes[-1]:
        raise Refused("too_many_players", game=game, most=sizes[-1], count=size - sizes[-1])
    if size not in sizes:
        missing = min(allowed for allowed in sizes if allowed > size) - size
        raise Refused("too_few_players", game=game, count=missing)
