"""The rules that have been saved under a name, with the handicaps that go with them."""

from collections import deque
from typing import NamedTuple

from kortnet.engine.house_rules import MAX_SAVED_RULES, Choices
from kortnet.engine.plaintext import name_key
from kortnet.engine.refusals import Refused
from kortnet.engine.spec import SomeSpec
from kortnet.room.state import RoomState
from kortnet.table.state import TableState

MAX_UNSAVED = 16


class SavedSet(NamedTuple):
    """Without `rules`, there is none of that name."""

    game: str
    name: str
    rules: Choices | None = None
    handicaps: dict[str, int] = {}


class Presets:
    def __init__(self, room: RoomState) -> None:
        self.unsaved: deque[SavedSet] = deque()  # for a worker to put in the host's settings
        self._room = room
        self._replaced: deque[SavedSet] = deque()  # by each of those

    def has(self, spec: SomeSpec, typed: str) -> bool:
        saved = self._room.saved_rules.get(spec.name, {})
        return name_key(typed.strip()) in map(name_key, [*spec.presets, *saved])

    def use(self, spec: SomeSpec, table: TableState, typed: str) -> None:
        """Ready-made rules leave the handicaps alone. Saved ones bring their own."""
        ready_made = {name_key(name): one.rules for name, one in spec.presets.items()}
        saved = self._named(spec.name, typed.strip())
        if (rules := ready_made.get(name_key(typed.strip()), saved.rules)) is None:
            known = [*spec.presets, *self._room.saved_rules.get(spec.name, {})]
            raise Refused("unknown_preset", text=typed, options=", ".join(known))
        table.rules[spec.name] = dict(rules)
        if saved.handicaps:
            due = {name_key(name): cards for name, cards in saved.handicaps.items()}
            for member in self._room.people:
                member.handicap = due.pop(name_key(member.name), member.handicap)
            self._room.handicaps_due = due

    def save(self, spec: SomeSpec, table: TableState, name: str, *, replaces: bool) -> None:
        if name_key(name) in spec.presets:
            raise Refused("preset_exists", text=name)
        rules, before = dict(table.rules.get(spec.name, {})), self._named(spec.name, name)
        people = [one for one in table.members if not one.bot and spec.rules.most_handicap(rules)]
        handicaps = {one.name: one.handicap for one in people if one.handicap}
        if before.rules is None:
            if len(self._room.saved_rules.get(spec.name, {})) >= MAX_SAVED_RULES:
                raise Refused("too_many_presets", most=MAX_SAVED_RULES)
        elif not replaces and (before.rules, before.handicaps) != (rules, handicaps):
            raise Refused("saved_already", text=before.name)
        self._change(before, SavedSet(spec.name, name, rules, handicaps))

    def forget(self, spec: SomeSpec, name: str) -> None:
        if (before := self._named(spec.name, name)).rules is None:
            raise Refused("no_saved_rules", text=name)
        self._change(before, SavedSet(spec.name, name))

    def conclude(self, saving: SavedSet, *, is_saved: bool) -> None:
        """The room shows only what the disk has."""
        self.unsaved.remove(saving)
        before = self._replaced.popleft()
        if not is_saved:
            self._put(before)

    def _change(self, before: SavedSet, after: SavedSet) -> None:
        if len(self.unsaved) >= MAX_UNSAVED:
            raise Refused("too_many_changes")
        self._put(after)
        self.unsaved.append(after)
        self._replaced.append(before)

    def _named(self, game: str, typed: str) -> SavedSet:
        for name, rules in self._room.saved_rules.get(game, {}).items():
            if name_key(name) == name_key(typed):
                handicaps = self._room.saved_handicaps.get(game, {}).get(name, {})
                return SavedSet(game, name, rules, handicaps)
        return SavedSet(game, typed)

    def _put(self, one: SavedSet) -> None:
        rules = self._room.saved_rules.setdefault(one.game, {})
        handicaps = self._room.saved_handicaps.setdefault(one.game, {})
        former = self._named(one.game, one.name).name
        rules.pop(former, None)
        handicaps.pop(former, None)
        if one.rules is not None:
            rules[one.name] = one.rules
        if one.handicaps:
            handicaps[one.name] = one.handicaps
