"""An evening comes out the same whether or not people drop out and come back during it."""

from contextlib import suppress
from dataclasses import dataclass
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kortnet.engine import actions
from kortnet.engine.presence import LONG_SECONDS, PATIENCE_SECONDS
from kortnet.engine.refusals import Refused
from kortnet.engine.seats import FACES
from kortnet.games import GAMES
from support.tabletop import NAMES, Guest, Tabletop

STEPS = 60
CHOICES = [
    *["join"] * 4,
    *["sit", "pair", "bot", "relieve", "start", "end", "wait"] * 2,
    *["bench", "seat", "remove", "rename", "face", "rule", "lead", "break", "chat"],
    *["deal", "lobby", "dinner"],
]


@dataclass
class Person:
    account: str
    watch: bool  # as the terminal was started
    owner: bool
    guest: Guest
    key_from: str
    left_at: float | None = None

    @property
    def name(self):
        return self.guest.mirror.name


class Evening:
    """`choices` decides what people do. `mishaps`, if there are any, decides who drops out."""

    def __init__(self, game, hosted, choices, mishaps=None):
        self.top = Tabletop(game, pace=1, hosted=hosted)
        self.table, self.people = self.top.table.state, []
        self._choices, self._mishaps, self._unused = choices, mishaps, NAMES[:7]
        self._leader = self._join(watch=False, owner=hosted)

    def step(self):
        """What was chosen, and how the table answered."""
        if self._mishaps:
            for person in self.people:
                if self._mishaps.random() < 0.2:
                    self._drop(person) if person.left_at is None else self._come_back(person)
                elif self._mishaps.random() < 0.05:  # before the table has noticed the loss
                    self._connect(person)
        kind = self._choices.choice(CHOICES)
        return kind, self._choose(kind, self._choices.choice(self.people))

    def chosen(self):
        def about(member):
            wishes = member.intent, member.relieves, member.partner
            return member.name, member.bot, member.face, *wishes

        table = self.table
        watchers = sorted(table.watchers, key=lambda member: member.name)
        return [*map(about, table.seats)], [*map(about, watchers)], table.rules, table.match

    def at_the_end(self):
        for person in self.people:
            self._come_back(person)
        mirrors = [person.guest.mirror for person in self.people]
        return (
            self.chosen(),
            self.top.room.state.leader,
            [(one.chat, one.chat_count) for one in mirrors],
        )

    def _choose(self, kind, person):
        chance, table = self._choices, self.table
        yes = chance.random() < 0.6
        one, other = (chance.choice([*table.seats, person]).name for _ in range(2))
        bot = chance.choice([member.name for member in table.seats if member.bot] or ["nobody"])
        own = {
            "sit": actions.Sit(yes),
            "rename": actions.Rename(person.account + chance.choice(["", "x", "X", "y"])),
            "face": actions.ChooseFace(chance.randrange(FACES)),
            "break": actions.Break(yes),
            "relieve": actions.Relieve(bot),
            "chat": actions.Say(str(chance.random()), team=not yes),
        }
        leaders = {
            "bench": actions.Bench(one),
            "pair": actions.Pair(one, other),
            "seat": actions.MoveTo(one, chance.randrange(4)),
            "bot": actions.AddBot(),
            "rule": actions.SetRule("target", str(chance.randrange(500, 600))),
            "end": actions.End(),
            "lobby": actions.ToLobby(),
        }
        if kind in own:
            return self._ask(person, own[kind])
        if kind in leaders:
            return self._ask(self._leader, leaders[kind])
        return {
            "join": lambda: bool(self._unused and self._join(watch=not yes)),
            "remove": lambda: self._remove(person, bot),
            "lead": lambda: self._lead(person),
            "start": self._start,
            "deal": self._deal,
            "wait": lambda: self._wait(chance.choice([1, 29, 40, 200])),
            "dinner": self._dinner,
        }[kind]()

    def _join(self, *, watch, owner=False):
        name = self._unused.pop(0)
        with suppress(Refused):
            guest = self.top.join(name, watch=watch, owner=owner, session=name)
            self.people.append(Person(name, watch, owner, guest, name))
            return self.people[-1]
        return None

    def _remove(self, person, bot):
        if person.name not in [member.name for member in self.table.watchers]:
            return self._ask(self._leader, actions.Remove(bot))
        if not (refusal := self._ask(self._leader, actions.Remove(person.name))):
            self.people.remove(person)
        return refusal

    def _lead(self, person):
        self._come_back(person)  # the controls are given only to someone who is there
        refusal = self._ask(self._leader, actions.Lead(person.name))
        self._leader = person
        return refusal

    def _start(self):
        for person in self.people:
            if not self.top.table.match and self._away_for(person) <= PATIENCE_SECONDS:
                self._come_back(person)  # the lobby waits for them
        # Paused, since the play itself does depend on who is there.
        return self._ask(self._leader, actions.Start()) or self._ask(self._leader, actions.Pause())

    def _deal(self):
        if self.top.table.in_play:
            self.top.table.match.game.deal()
            self.top.room.refresh()

    def _wait(self, seconds):
        for person in self.people:
            if self._away_for(person) + seconds >= LONG_SECONDS:
                self._come_back(person)
        self.top.wait(seconds)

    def _dinner(self):
        """Long enough to sit out, while nobody chooses anything."""
        people = self._mishaps.sample(self.people, len(self.people)) if self._mishaps else []
        for person in people:
            if self._mishaps.random() < 0.5:
                self._drop(person)
        self.top.wait(2 * LONG_SECONDS)
        for person in people:
            self._come_back(person)

    def _ask(self, person, action):
        self._come_back(person)
        return person.guest.ask(action)

    def _away_for(self, person):
        return 0 if person.left_at is None else self.top.now - person.left_at

    def _drop(self, person):
        if person.left_at is None:
            person.guest.vanish()
            person.left_at = self.top.now

    def _come_back(self, person):
        if person.left_at is not None:
            self._connect(person)

    def _connect(self, person):
        """As a client that reconnects, a page that is reloaded or a terminal that is restarted."""
        chance, name = self._mishaps, person.key_from
        fields = {"watch": chance.random() < 0.5, "key_from": name}
        way = chance.choice(["again", "keep_place", "restart"])
        if way == "restart":
            name = person.key_from = chance.choice([person.name, name])
            fields = {"watch": person.watch}
        else:
            fields[way] = True
        person.guest = self.top.join(
            name, person.account, owner=person.owner, session=person.account, **fields
        )
        person.left_at = None


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=10)
@given(hosted=st.booleans(), choices=st.integers(0, 2**32), mishaps=st.integers(0, 2**32))
def test_reconnects_change_nothing_that_was_chosen(game, hosted, choices, mishaps):
    steady = Evening(game, hosted, Random(choices))
    shaky = Evening(game, hosted, Random(choices), Random(mishaps))
    for _ in range(STEPS):
        assert shaky.step() == steady.step()
        assert shaky.chosen() == steady.chosen()
    assert shaky.at_the_end() == steady.at_the_end()
