"""A bot's remark on a round. It goes by the calls alone, which everyone has heard."""

from collections.abc import Sequence
from random import Random

from kortnet.engine.events import Dealt, Event
from kortnet.games.kames.characters import Character, Outcome, remarks_for
from kortnet.games.kames.events import Called, Remarked
from kortnet.games.kames.rules import KamesView, partner_of

SMALL_TALK = 0.2  # the chance of a word about a round that was merely won or lost
STORY = 0.8  # and about one in which it had a part in a motgames


class Voice:
    def __init__(self, character: Character, chance: Random) -> None:
        self._character, self._chance = character, chance
        self._team: tuple[int, int] | None = None  # its own seat first
        self._calls: list[Called] = []  # in this round
        self._said: set[str] = set()  # nothing is said twice in a match

    def see(self, view: KamesView, events: Sequence[Event]) -> None:
        assert view.seat is not None
        self._team = view.seat, partner_of(view.seat, len(view.cards))
        for event in events:
            if isinstance(event, Dealt):
                self._calls.clear()
            elif isinstance(event, Called):
                self._calls.append(event)

    def remark(self, ending: Sequence[Event]) -> Remarked | None:
        calls = self._calls + [event for event in ending if isinstance(event, Called)]
        if not self._team or not (outcome := _outcome(calls, *self._team)):
            return None
        keys = [key for key in remarks_for(self._character, outcome) if key not in self._said]
        urge = SMALL_TALK if outcome in ("won", "lost") else STORY
        if not keys or self._chance.random() >= urge:
            return None
        self._said.add(key := self._chance.choice(keys))
        return Remarked(self._team[0], key)


def _outcome(calls: Sequence[Called], seat: int, partner: int) -> Outcome | None:
    for call in reversed(calls):
        if call.text == "motgames" and call.seat == seat:
            return "caught" if call.right else "blundered"
        if call.text == "motgames" and call.other == seat:
            return "was_caught" if call.right else "was_wronged"
    if not calls or not calls[-1].right:
        return None
    return "won" if calls[-1].seat in (seat, partner) else "lost"
