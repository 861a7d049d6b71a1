"""Vändåtta, from Sweden."""

from pathlib import Path
from typing import TYPE_CHECKING

from kortnet.engine.house_rules import TRADITIONAL, Preset
from kortnet.engine.spec import GameSpec
from kortnet.games.vandatta.events import EVENTS
from kortnet.games.vandatta.moves import MOVES
from kortnet.games.vandatta.rules import Vandatta
from kortnet.text.words import N_

if TYPE_CHECKING:
    from kortnet.games.vandatta.bot.player import VandattaBot
    from kortnet.games.vandatta.presenter import VandattaPresenter


def _bot() -> "type[VandattaBot]":
    from kortnet.games.vandatta.bot.player import VandattaBot

    return VandattaBot


def _presenter() -> "type[VandattaPresenter]":
    from kortnet.games.vandatta.presenter import VandattaPresenter

    return VandattaPresenter


SPEC = GameSpec(
    title="Vändåtta",
    rules=Vandatta,
    moves=MOVES,
    events=EVENTS,
    load_bot=_bot,
    load_presenter=_presenter,
    presets={
        "traditional": TRADITIONAL,
        "lunch": Preset(
            N_("a 20-minute lunch, where nobody is knocked out"), {"target": 0, "minutes": 20}
        ),
        "quick": Preset(N_("three quick rounds"), {"target": 0, "rounds": 3, "turn_limit": 20}),
        "children": Preset(
            N_("for small children, with few cards and nobody knocked out"),
            {"hand": 4, "target": 0, "rounds": 3},
        ),
        "uno": Preset(
            N_("for those who know Uno"),
            {"twos": True, "queens": True, "jacks": True, "last_card": True, "free_draw": True},
        ),
    },
    locale=Path(__file__).with_name("locale"),
)
