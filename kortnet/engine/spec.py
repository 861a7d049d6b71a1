"""Everything that kortnet knows about one game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Generic

from kortnet.engine.actions import Move
from kortnet.engine.bot import Bot
from kortnet.engine.events import Event
from kortnet.engine.game import Game, MatchState, MatchView, Referee, State, View
from kortnet.engine.house_rules import COMMON_RULES, NO_LIMIT, Choices, HouseRule, Preset, rules_of
from kortnet.engine.phrasebook import Phrasebook, RuleWords
from kortnet.engine.refusals import Refused
from kortnet.engine.seats import Level
from kortnet.engine.statistics import Statistic

if TYPE_CHECKING:
    from kortnet.engine.presenting import GamePresenter


@dataclass(frozen=True)
class GameSpec(Generic[State, View]):
    """The bot and the presenter are loaded on demand: a guest needs one, and a table the other."""

    title: str
    rules: type[Game[State, View]]
    moves: Sequence[type[Move]]
    events: Sequence[type[Event]]
    load_bot: Callable[[], Callable[[Level, Random], Bot[View]]]
    load_presenter: Callable[[], "type[GamePresenter[View]]"]
    referee: type[Referee[State, View]] = Referee
    statistics: Sequence[Statistic] = ()
    calls: tuple[type[Event], ...] = ()  # the events that a replay can jump to as calls
    counted: tuple[type[Event], ...] = (Event,)  # its statistics are shown no others
    presets: Mapping[str, Preset] = field(default_factory=dict)
    other_names: Sequence[str] = ()
    locale: Path | None = None  # the folder of its translations

    @property
    def name(self) -> str:
        return self.rules.name

    @property
    def sizes(self) -> tuple[int, ...]:
        return self.rules.sizes

    @property
    def has_teams(self) -> bool:
        return bool(self.rules.teams(self.sizes[-1]))

    @cached_property
    def has_races(self) -> bool:
        return any(move.is_race for move in self.moves)

    @cached_property
    def house_rules(self) -> dict[str, HouseRule]:
        return rules_of(self.rules.rules_type)

    @cached_property
    def phrases(self) -> Phrasebook:
        return self.load_presenter().phrases

    @cached_property
    def rule_words(self) -> dict[str, RuleWords]:
        return {
            **self.phrases.house_rules,
            **{key: RuleWords(*texts, zero=NO_LIMIT) for key, texts in COMMON_RULES.items()},
        }

    def with_defaults(self, chosen: Choices) -> Choices:
        return {key: chosen.get(key, rule.default) for key, rule in self.house_rules.items()}

    def check_size(self, size: int) -> None:
        """Refuse too few players, saying how many are missing."""
        if size not in self.sizes:
            missing = min(allowed for allowed in self.sizes if allowed > size) - size
            raise Refused("too_few_players", game=self.name, count=missing)


SomeSpec = GameSpec[MatchState, MatchView]
