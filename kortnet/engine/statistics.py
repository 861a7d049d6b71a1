"""The figures of an evening. A game declares its own, and the table keeps them all in one tally."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple, Protocol

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from kortnet.engine.events import Event
from kortnet.engine.match_result import Figures
from kortnet.engine.refusals import Detail
from kortnet.text.words import N_, Words

MAX_NAMES = 60
# By the statistic's key: a count for each name, a `Feat` as plain data, or nothing yet.
Tally = dict[str, dict[str, Detail | None] | None]


class Feat(Struct):
    """A time in milliseconds, who made it and, for a race, whom they beat."""

    ms: float
    who: str
    against: str | None = None


class Player(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def bot(self) -> str | None: ...


class Count(NamedTuple):
    """How often each person has done something."""

    key: str
    heading: str
    credited: Callable[[Event], int | None] = lambda event: None  # the seat that it counts for

    def empty(self) -> Tally:
        return {self.key: {}}

    def take(self, tally: Tally, event: Event, players: Sequence[Player]) -> bool:
        """Says whether the event changed the tally."""
        if (seat := self.credited(event)) is not None:
            self.add_one(tally, players[seat].name)
        return seat is not None

    def note(self, figures: dict[str, Figures], event: Event, players: Sequence[Player]) -> bool:
        """Like `take`, but for each person's figures of one match."""
        if (seat := self.credited(event)) is not None:
            own = figures.setdefault(players[seat].name, {})
            own[self.key] = own.get(self.key, 0) + 1
        return seat is not None

    def overall(self, figures: Sequence[float]) -> float:
        return sum(figures)

    def in_a_record(self, figure: float, words: Words) -> str:
        return f"{words(self.heading)}: {figure:.0f}."

    def add_one(self, tally: Tally, name: str) -> None:
        counts = self._counts(tally)
        if name in counts or len(counts) < MAX_NAMES:
            tally[self.key] = {**counts, name: counts[name] + 1}

    def rename(self, tally: Tally, old: str, new: str) -> None:
        counts = self._counts(tally)
        if count := counts.pop(old, 0):
            tally[self.key] = {**counts, new: counts[new] + count}

    def line(self, tally: Tally, words: Words) -> str:
        ranked = [f"{name} {count}" for name, count in self._counts(tally).most_common()]
        return f"{words(self.heading)}: {', '.join(ranked)}." if ranked else ""

    def _counts(self, tally: Tally) -> Counter[str]:
        stored = tally.get(self.key) or {}
        return Counter({name: count for name, count in stored.items() if isinstance(count, int)})


class Best(NamedTuple):
    """The shortest time for something. The sentence may name `who`, `other` and `ms`."""

    key: str
    sentence: str
    feat_in: Callable[[Event, Sequence[Player]], Feat | None]
    personal_best: str = N_("Best time: {ms} ms.")

    def empty(self) -> Tally:
        return {self.key: None}

    def take(self, tally: Tally, event: Event, players: Sequence[Player]) -> bool:
        if not (feat := self.feat_in(event, players)):
            return False
        if (best := self._feat(tally)) and best.ms <= feat.ms:
            return False
        tally[self.key] = asdict(feat)
        return True

    def rename(self, tally: Tally, old: str, new: str) -> None:
        if feat := self._feat(tally):
            tally[self.key] = {key: new if was == old else was for key, was in asdict(feat).items()}

    def line(self, tally: Tally, words: Words) -> str:
        if not (feat := self._feat(tally)):
            return ""
        ms = words.milliseconds(feat.ms)
        return words(self.sentence, who=feat.who, other=feat.against, ms=ms)

    def note(self, figures: dict[str, Figures], event: Event, players: Sequence[Player]) -> bool:
        if not (feat := self.feat_in(event, players)):
            return False
        own = figures.setdefault(feat.who, {})
        if is_better := feat.ms < own.get(self.key, math.inf):
            own[self.key] = feat.ms
        return is_better

    def overall(self, figures: Sequence[float]) -> float:
        return min(figures)

    def in_a_record(self, figure: float, words: Words) -> str:
        return words(self.personal_best, ms=words.milliseconds(figure))

    def _feat(self, tally: Tally) -> Feat | None:
        with suppress(msgspec.ValidationError):  # a tally comes from files and peers
            return msgspec.convert(tally.get(self.key), Feat)
        return None


Statistic = Count | Best
WINS = Count("wins", N_("Matches won"))
