"""Play with `signals=signs`: the team's own sign, decoys, and cracking the opponents' signs."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from random import Random

from kortnet.engine.events import Event, RoundOver
from kortnet.games.kames.bot.temperament import Temperament
from kortnet.games.kames.bot.timing import Intent
from kortnet.games.kames.events import Agreed, Called, Gestured, Grip, Took
from kortnet.games.kames.moves import GESTURES, Accept, Gesticulate, Gesture, Motgames, Propose
from kortnet.games.kames.rules import HAND_SIZE, KamesView, Pact, team_of

ACCEPT = (0.5, 1.2)
PROPOSE = (2.0, 3.5)  # slow enough for a partner with a favourite to propose it first
DECOY = (1.0, 8.0)
DECOYS_PER_GRIP = 1.6  # from all the bots together, so that a large table is no noisier
RECOGNISE = 0.4  # extra seconds to place an opponent's sign, which gives their partner a start


class OwnSign:
    """Agrees on a sign, hides it among decoys, and replaces it when it seems known."""

    def __init__(self, temperament: Temperament, chance: Random) -> None:
        self.talk, self.decoy = Intent(), Intent()
        self._temperament, self._chance = temperament, chance
        self._used_in: set[int] = set()  # rounds
        self._seems_known = False

    def see(self, view: KamesView, pact: Pact, events: Sequence[Event], now: float) -> None:
        for event in events:
            match event:
                case Agreed():
                    self._used_in, self._seems_known = set(), False
                case Gestured(seat, pact.sign) if _ours(seat, view):
                    self._used_in.add(view.round)
                case Called(text="motgames", other=named) if _ours(named, view):
                    self._seems_known |= view.round in self._used_in
                case RoundOver():
                    self._seems_known |= len(self._used_in) >= self._temperament.changes_after
                case Grip() if not self.decoy.move:
                    share = DECOYS_PER_GRIP / len(view.cards)
                    if self._chance.random() < share * self._temperament.decoys:
                        decoy = Gesticulate(self._other_gesture(pact))
                        self.decoy.aim(decoy, now + self._chance.uniform(*DECOY))
        would_signal = self.decoy.move == Gesticulate(pact.sign)  # the sign has changed to it
        if would_signal or pact.proposal or view.phase != "playing":
            self.decoy.drop()
        self._plan_talk(view, pact, now)

    def _plan_talk(self, view: KamesView, pact: Pact, now: float) -> None:
        if pact.awaits(view.seat):
            self.talk.aim(Accept(), now + self._chance.uniform(*ACCEPT))
        elif pact.proposal or (pact.agreed and not self._seems_known):
            self.talk.drop()
        elif not isinstance(self.talk.move, Propose):
            self.talk.aim(Propose(self._other_gesture(pact)), now + self._chance.uniform(*PROPOSE))

    def _other_gesture(self, pact: Pact) -> Gesture:
        return self._chance.choice([gesture for gesture in GESTURES if gesture != pact.sign])


class Codebreaker:
    """Notes which gesture comes before each team's calls, and pounces when it comes again."""

    def __init__(self, temperament: Temperament, chance: Random) -> None:
        self.motgames = Intent()
        self._temperament, self._chance = temperament, chance
        self._latest: dict[int, str] = {}  # by seat, in this round
        self._before_calls: defaultdict[int, Counter[str]] = defaultdict(Counter)  # by team

    def see(self, view: KamesView, events: Sequence[Event], now: float) -> None:
        for event in events:
            match event:
                case Gestured(seat, gesture):
                    if not _ours(seat, view):
                        self._watch(seat, gesture, view, now)
                case Called(other=named):
                    self._learn(event, named, view)
                case Took(seat) if self.motgames.move == Motgames(seat):
                    self.motgames.drop()  # nobody breaks up four alike
                case RoundOver():
                    self._latest.clear()
                    self.motgames.drop()

    def _watch(self, seat: int, gesture: str, view: KamesView, now: float) -> None:
        if self._chance.random() >= self._temperament.attention:
            self._latest.pop(seat, None)
            return
        self._latest[seat] = gesture
        seen = self._before_calls[team_of(seat, len(view.cards))][gesture]
        if seen >= self._temperament.cracks_after and view.cards[seat] == HAND_SIZE:
            delay = RECOGNISE + self._chance.uniform(*self._temperament.react)
            self.motgames.aim(Motgames(seat), now + delay)

    def _learn(self, call: Called, named: int, view: KamesView) -> None:
        if self.motgames.move == Motgames(named):
            self.motgames.drop()
        if not (gesture := self._latest.pop(named, None)):
            return
        evidence = self._before_calls[team_of(named, len(view.cards))]
        if view.phase == "playing":  # the call was wrong, so the gesture meant nothing
            del evidence[gesture]
        elif call.text != "motgames":
            evidence -= Counter(evidence.keys() - {gesture})  # they may have changed their sign
            evidence[gesture] += 1


def _ours(seat: int, view: KamesView) -> bool:
    size = len(view.cards)
    return view.seat is not None and team_of(seat, size) == team_of(view.seat, size)
