"""A naive account of an evening: who may be dealt in, whose each result is, and the points.

It is written from docs/results.md and docs/party.md, and shares no code with the product. It knows
what people have done, and what a screen at each table has shown.
"""

from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache

LONG_AWAY = 300


@dataclass(eq=False)
class Person:
    name: str
    link: str = "here"  # or lost, unseen (since a resume), left, or unknown
    lost_at: float = 0
    wish: str = "play"  # or break, or watch

    def is_dealt_in(self, now):
        """None if it may go either way."""
        if self.wish != "play" or self.link in ("left", "unseen"):
            return False
        if self.link == "unknown":
            return None
        return self.link == "here" or now - self.lost_at < LONG_AWAY


@dataclass(eq=False)
class Match:
    game: str
    held: list[Counter]  # seconds, by seat and person; None is a bot
    holders: list = field(default_factory=list)
    out_in: dict[int, int] = field(default_factory=dict)  # the round, by seat
    is_running: bool = False
    cards: object = None
    unsaved: float = 0  # seconds since the cards last moved, which a crash may forget
    forgotten: float = 0
    is_early: bool = False
    is_struck: bool = False
    sitting: int = 0
    is_final: bool = False
    keeps_pairs: bool = False
    places: list[int] = field(default_factory=list)  # once it is over
    owners: list = field(default_factory=list)

    def may_own(self, seat):
        held = self.held[seat]
        half, margin = sum(held.values()) / 2, self.forgotten + 0.01
        people = [one for one in [*held, self.holders[seat]] if one]
        if surely := [one for one in people if held[one] > half + margin]:
            return surely
        return [None, *(one for one in people if held[one] >= half - margin)]

    def sides(self):
        """Each one's place, and its people."""
        count = len(self.places) // (2 if self.game == "games" else 1)
        return [(self.places[at], [*filter(None, self.owners[at::count])]) for at in range(count)]

    def is_won_by(self, place):
        return place == 1 and not self.is_early and max(self.places) > 1


@dataclass
class Tournament:
    length: int
    draws_pairs: bool
    sitting: int = 0
    matches: list[Match] = field(default_factory=list)

    @property
    def final(self):
        played_out = (one for one in self.matches if not (one.is_early or one.is_struck))
        return next((one for one in played_out if one.is_final), None)


class Account:
    def __init__(self):
        self.people, self.matches, self.tournament, self.now = [], {}, None, 0

    def called(self, name):
        return next((one for one in self.people if one.name.lower() == name.lower()), None)

    def lose(self, person, *, on_purpose=False):
        person.link, person.lost_at = "left" if on_purpose else "lost", self.now

    def crash(self, *, is_takeover):
        for match in self.matches.values():
            match.forgotten += 0 if match.places else match.unsaved
            match.is_running = False
        for person in self.people:
            if not is_takeover and person.link != "left":
                person.link = "unseen"
            elif person.link == "here" or (
                person.link == "lost" and self.now - person.lost_at < LONG_AWAY
            ):
                self.lose(person)

    def hold_tournament(self, length, draws_pairs):
        old = self.tournament
        if old and length and not old.final:
            old.sitting = min(old.sitting, old.length)
            old.length, old.draws_pairs = max(length, old.sitting), draws_pairs
        else:
            self.tournament = Tournament(length, draws_pairs) if length else None

    def watch(self, now, screens, *, was_ended=False):
        """Call it after everything that happens. Returns the matches that are now over."""
        self._let_time_pass(now)
        tournament, ended = self.tournament, {}
        if tournament and tournament.final and not screens[0]["tournament"]:
            self.tournament = None  # the podium has been left
        playing = [one for one in screens if one["phase"] != "lobby"]
        self._deal([one for one in playing if one["match"] not in self.matches])
        for screen in playing:
            if not (match := self.matches[screen["match"]]).places:
                self._follow(match, screen)
                if screen["phase"] == "match_over":
                    match.is_early = was_ended
                    self._place(match, screen)
                    ended[screen["match"]] = match
        return ended

    def credit(self, match, owners):
        """The product has named the `owners`, which settles a seat that is too close to call."""
        for seat, owner in enumerate(owners):
            had_two_seats = not owner and any(one in owners[:seat] for one in match.may_own(seat))
            assert owner in match.may_own(seat) or had_two_seats, (seat, owner, match)
        match.owners = owners
        if (tournament := self.tournament) and any(owners):
            match.sitting = tournament.sitting
            match.is_final = tournament.sitting > tournament.length
            match.keeps_pairs = match.game == "games" and not tournament.draws_pairs
            tournament.matches.append(match)

    def standings(self):
        """By person: their place, their points and their wins."""
        points, wins, opponents, partners, finalists = Counter(), Counter(), {}, {}, {}
        final, counted = self.tournament.final, self.tournament.matches
        for match in counted:
            if match is not final and (match.is_final or match.is_struck):
                continue
            for at, (place, people) in enumerate(sides := match.sides()):
                others = sides[:at] + sides[at + 1 :]
                halves = sum((place < other) + (place <= other) for other, _ in others)
                for person in people:
                    opponents.setdefault(person, [])
                    if match.keeps_pairs or match.is_final:
                        partners[person] = next((one for one in people if one is not person), None)
                    if match.is_final:
                        finalists[person] = place
                    else:
                        points[person] += Fraction(10 * halves, 2 * len(others))
                        wins[person] += match.is_won_by(place)
                        opponents[person] += [side for _, side in others if side]
        waiting = [] if final else [one for one in self.people if one.is_dealt_in(self.now)]

        @cache
        def record(person):
            met = opponents.get(person, [])
            return (
                points[person],
                wins[person],
                sum(Fraction(sum(points[one] for one in side), len(side)) for side in met)
                / Fraction(len(met) or 1),
            )

        def side(person):
            partner = partners.get(person)
            return frozenset({person, partner} if partners.get(partner) is person else {person})

        def rank(person):
            return person in finalists, -finalists.get(person, 0), max(map(record, side(person)))

        ranks = {side(person): rank(person) for person in [*opponents, *waiting]}
        shares_record = counted and counted[-1].keeps_pairs
        return {
            person: (
                1 + sum(other > own for other in ranks.values()),
                *(own[2] if shares_record else record(person))[:2],
            )
            for people, own in ranks.items()
            for person in people
        }

    def _let_time_pass(self, now):
        passed, self.now = now - self.now, now
        for match in self.matches.values() if passed else ():
            if match.is_running:
                match.unsaved += passed
                for seat, holder in enumerate(match.holders):
                    match.held[seat][holder] += 0 if seat in match.out_in else passed

    def _deal(self, screens):
        seated = [seat for screen in screens for seat in screen["seats"] if not seat.get("bot")]
        dealt = [self.called(seat["name"]) for seat in seated]
        assert len(set(dealt)) == len(dealt)
        for person in dealt:
            assert person.is_dealt_in(self.now) is not False, person
        if screens and (tournament := self.tournament):
            tournament.sitting = min(tournament.sitting, tournament.length) + 1
            left_out = {one for one in self.people if one.is_dealt_in(self.now)} - set(dealt)
            assert not left_out or tournament.sitting > tournament.length
        for screen in screens:
            seats = screen["seats"]
            self.matches[screen["match"]] = Match(screen["game"], [Counter() for _ in seats])

    def _follow(self, match, screen):
        before, match.holders = match.holders, []
        for at, seat in enumerate(screen["seats"]):
            person = None if seat.get("bot") else self.called(seat["name"])
            if seat.get("stand_in") and person:
                assert person.link != "here" or person.wish == "break" or at in match.out_in, person
            holder = None if seat.get("stand_in") else person
            match.holders.append(before[at] if at in match.out_in else holder)
        for seat, is_out in enumerate(screen.get("out", [])):
            if is_out:
                match.out_in.setdefault(seat, len(screen["sheet"]))
        is_halted = screen["paused"] or screen["waiting"] or screen["moving"]
        match.is_running = screen["phase"] == "playing" and not is_halted
        if (cards := (screen["cards"], screen["stock"])) != match.cards:
            match.cards, match.unsaved = cards, 0

    def _place(self, match, screen):
        totals = [
            sum(points[seat] for points in screen["sheet"]) for seat in range(len(match.held))
        ]
        merits = totals
        if match.game == "vandatta":
            merits = [(match.out_in.get(seat, 10**6), -total) for seat, total in enumerate(totals)]
        best_first = sorted(set(merits), reverse=True)
        match.places = [best_first.index(merit) + 1 for merit in merits]
