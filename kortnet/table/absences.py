"""Who is away, and what the table does about it."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial
from typing import Literal

from kortnet.store.room import Member
from kortnet.table.timeline import Scheduled, Timeline

PATIENCE_SECONDS = 30
LONG_SECONDS = 300  # more than a phone in a pocket: they may have gone to bed

# "bot soon" becomes "bot" when patience runs out. "bot by word" and "wait" are the leader's.
Remedy = Literal["bot soon", "bot", "bot by word", "wait"]


@dataclass
class Absence:
    countdown: Scheduled
    until_long: Scheduled
    remedy: Remedy
    overdue: bool = False  # the countdown has run out, and has not been started again
    given_up: bool = False  # they left on purpose, or patience has run out once
    claim: Member | None = None  # who first asked for the seat without its key


class Absences:
    def __init__(
        self,
        timeline: Timeline,
        on_overdue: Callable[[Member, Absence], None],
        on_long: Callable[[], None],
    ) -> None:
        self._timeline, self._on_overdue, self._on_long = timeline, on_overdue, on_long
        self._away: dict[Member, Absence] = {}

    def of(self, member: Member) -> Absence | None:
        return self._away.get(member)

    def is_here(self, member: Member) -> bool:
        return member not in self._away

    def is_attending(self, member: Member | None) -> bool:
        return member is not None and member not in self._away and not member.on_break

    def begin(self, member: Member, remedy: Remedy = "bot soon") -> Absence:
        """For someone who is away already, only the table's patience begins again."""
        countdown = self._timeline.countdown(PATIENCE_SECONDS, partial(self._run_out, member))
        if absence := self.of(member):
            absence.countdown.cancel()
            absence.countdown, absence.remedy, absence.overdue = countdown, remedy, False
        else:
            until_long = self._timeline.countdown(LONG_SECONDS, partial(self._grow_long, member))
            absence = self._away[member] = Absence(countdown, until_long, remedy)
        return absence

    def end(self, member: Member) -> None:
        member.long_away = member.has_left = False
        if absence := self._away.pop(member, None):
            absence.countdown.cancel()
            absence.until_long.cancel()

    def restart_countdowns(self, members: Collection[Member]) -> None:
        """Give them the full time again, except where the leader has decided."""
        for member, absence in self._away.items():
            if member in members and absence.remedy in ("bot soon", "bot"):
                self.begin(member)

    def _run_out(self, member: Member) -> None:
        absence = self._away[member]
        absence.overdue = absence.given_up = True
        self._on_overdue(member, absence)

    def _grow_long(self, member: Member) -> None:
        member.long_away = True
        self._on_long()
