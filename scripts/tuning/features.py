"""The names of the features that each level weighs."""

from collections import defaultdict
from random import Random

from kortnet.games.vandatta.bot.counting import CountingJudge
from kortnet.games.vandatta.bot.judge import Judge
from kortnet.games.vandatta.bot.memory import Memory
from kortnet.games.vandatta.bot.options import plans
from kortnet.games.vandatta.rules import Vandatta


def _names(skill: type[Judge]) -> tuple[str, ...]:
    """Asked of the judge itself, so that a new feature needs no weight beforehand."""
    game = Vandatta.begin(2, {}, Random(0))
    game.deal()
    view = game.view(game.state.turn)
    view.hand = [*view.hand, "8s"]  # which always fits
    return tuple(skill(view, Memory(view), defaultdict(dict)).features(next(plans(view))))


OF_NORMAL, OF_HARD = _names(Judge), _names(CountingJudge)
