"""Games, from Norway. The code calls it by its other name, Kames, to tell it from `games`."""

from pathlib import Path
from typing import TYPE_CHECKING

from kortnet.engine.house_rules import TRADITIONAL, Preset
from kortnet.engine.spec import GameSpec
from kortnet.games.kames.events import EVENTS, Called
from kortnet.games.kames.moves import MOVES
from kortnet.games.kames.races import KamesReferee
from kortnet.games.kames.rules import Kames
from kortnet.games.kames.statistics import COUNTED, STATISTICS
from kortnet.text.words import N_

if TYPE_CHECKING:
    from kortnet.games.kames.bot.player import KamesBot
    from kortnet.games.kames.presenter import KamesPresenter


def _bot() -> "type[KamesBot]":
    from kortnet.games.kames.bot.player import KamesBot

    return KamesBot


def _presenter() -> "type[KamesPresenter]":
    from kortnet.games.kames.presenter import KamesPresenter

    return KamesPresenter


SPEC = GameSpec(
    title="Games",
    rules=Kames,
    moves=MOVES,
    events=EVENTS,
    calls=(Called,),
    load_bot=_bot,
    load_presenter=_presenter,
    referee=KamesReferee,
    statistics=STATISTICS,
    counted=COUNTED,
    other_names=("kames", "kemps"),
    presets={
        "traditional": TRADITIONAL,
        "lunch": Preset(N_("a 20-minute lunch"), {"target": 0, "minutes": 20}),
        "kitchen": Preset(N_("with the kitchen table's signs"), {"signals": "signs"}),
        "faces": Preset(
            N_("with signs that you must spot yourself"), {"signals": "signs", "cue": False}
        ),
    },
    locale=Path(__file__).with_name("locale"),
)
