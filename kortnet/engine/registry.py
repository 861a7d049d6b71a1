"""The games by name, and the moves and events that they add to the protocol."""

import unicodedata
from collections.abc import Collection, Iterable
from typing import TypeVar, cast

import msgspec
from msgspec import Struct

from kortnet.engine.actions import TABLE_ACTIONS, Action
from kortnet.engine.events import MATCH_EVENTS, Event
from kortnet.engine.game import State, View
from kortnet.engine.house_rules import Choices, nearest
from kortnet.engine.news import NEWS
from kortnet.engine.refusals import Refused
from kortnet.engine.spec import GameSpec, SomeSpec
from kortnet.engine.statistics import WINS, Statistic, Tally
from kortnet.engine.table_view import TableView
from kortnet.text.words import Words, shared_words

Tagged = TypeVar("Tagged", bound=Struct)
# A view is one map on the wire, with the table's fields beside the game's.
_TABLES_OWN = {*TableView.__struct_encode_fields__} - {"phase", "round", "rules", "seat"}


class Registry(dict[str, SomeSpec]):
    def __init__(self) -> None:
        self.actions: dict[str, type[Action]] = _by_tag({}, TABLE_ACTIONS)
        self.events: dict[str, type[Event]] = _by_tag({}, [*MATCH_EVENTS, *NEWS])
        self.statistics: dict[str, Statistic] = {WINS.key: WINS}

    def add(self, spec: GameSpec[State, View]) -> None:
        """Raises ValueError if the game takes a name that means something else already."""
        fields = {*spec.rules.view_type.__struct_fields__, *spec.rules.open_fields}
        statistics = {statistic.key: statistic for statistic in spec.statistics}
        _require_free(fields & _TABLES_OWN)
        _require_free({spec.name} & self.keys())
        _require_free(statistics.keys() & self.statistics.keys())
        actions, events = _by_tag(self.actions, spec.moves), _by_tag(self.events, spec.events)
        self.actions, self.events, self.statistics = actions, events, self.statistics | statistics
        # Safe, since a game's parts are only ever given states and views that its own rules made.
        self[spec.name] = cast(SomeSpec, spec)

    def named(self, typed: str) -> str:
        """The game that someone means, in any letter case and with or without accents."""
        plain = unicodedata.normalize("NFKD", typed).encode("ascii", "ignore").decode()
        for name, spec in self.items():
            if plain.strip().lower() in (name, *spec.other_names):
                return name
        raise Refused("unknown_game", text=typed)

    def title_of(self, name: str) -> str:
        return self[name].title if name in self else name

    def read_rule(self, games: Iterable[str], key: str, value: str) -> dict[str, Choices]:
        """One typed rule, as a choice for each of `games` that has it."""
        typed, key = key, key.strip().lower().replace("-", "_").replace(" ", "_")
        known = {game: self[game].house_rules for game in games}
        if having := [game for game in known if key in known[game]]:
            return {game: {key: known[game][key].read(value)} for game in having}
        for game, spec in self.items():
            if key in spec.house_rules:
                raise Refused("rule_of_other_game", key=key, game=game)
        keys = dict.fromkeys(key for rules in known.values() for key in rules)
        raise Refused(
            "unknown_rule", text=typed, nearest=nearest(key, keys), options=", ".join(keys)
        )

    def read_action(self, fields: object) -> Action:
        """Raises ValueError for one that is unknown or malformed."""
        if not (kind := self.actions.get(_tag(fields, "do"))):
            raise ValueError("an action is unknown")
        return msgspec.convert(fields, kind)

    def read_events(self, listed: object) -> list[Event]:
        """Those of later versions are left out. Raises ValueError for a malformed one."""
        if not isinstance(listed, list):
            raise ValueError("the events are not a list")
        kinds = [(self.events.get(_tag(fields, "name")), fields) for fields in listed]
        return [msgspec.convert(fields, kind) for kind, fields in kinds if kind]

    def new_tally(self) -> Tally:
        return {
            key: start for one in self.statistics.values() for key, start in one.empty().items()
        }

    def words(self, language: str, *, spoken: bool = False) -> Words:
        """That language, with every game's words in it."""
        folders = tuple(spec.locale for spec in self.values() if spec.locale)
        return shared_words(language, folders, spoken)


def _by_tag(
    known: dict[str, type[Tagged]], kinds: Iterable[type[Tagged]]
) -> dict[str, type[Tagged]]:
    added = {str(kind.__struct_config__.tag): kind for kind in kinds}
    _require_free({tag for tag, kind in added.items() if known.get(tag, kind) is not kind})
    return known | added


def _require_free(taken: Collection[str]) -> None:
    if taken:
        raise ValueError(f"these names are taken: {', '.join(sorted(taken))}")


def _tag(fields: object, key: str) -> str:
    if isinstance(fields, dict) and isinstance(tag := fields.get(key), str):
        return tag
    raise ValueError(f"a map with {key} was expected")
