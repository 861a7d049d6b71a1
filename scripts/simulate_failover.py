"""Put the product's failover through whole evenings of seeded faults.

    python scripts/simulate_failover.py [SCHEDULES] [FIRST_SEED]

An evening has 3 to 7 laptops. Moves are made while guests come, leave and restart, hosts die and
resume, with and without `--stay`, the table is handed over, openings fail, firewalls go up, the
network splits, links go one way, and all get new addresses. Ballots are late, lost and repeated.
The room splits into tables and gathers again, which a quarter of the laptops are too old to follow.
Then the network heals, and half of the evenings go on next morning, from anyone's saved match.

1. No term of a roster has two winners, and each has the votes of more than half of the laptops.
2. When a host dies at a table of standbys who are all in touch, one of them has a settled table
   within `WIN_SECONDS`, and `TRY_SECONDS` more for each that cannot host.
3. In the end there is one table. It is settled, and everyone is at it. Its standbys could open it.
4. That table has every move that more than half of the laptops, and of the standbys, were shown.

The fourth is not asked of an evening in which the product knowingly gives moves up, and says so:
where a leader goes on anyway, a winner withdraws, a link goes one way, or the table is handed over
without standbys, or while one of them is cut off.
"""

import sys
import time
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from itertools import count, permutations
from random import Random
from typing import Any
from unittest.mock import patch

from kortnet.failover import standby
from kortnet.failover.host import HostState
from kortnet.failover.messages import Ballot
from kortnet.failover.standby import Open
from kortnet.wire.messages import RosterEntry
from rig.evening_model import COPY_FORMAT, Evening, Journal, Laptop, Program, Table

WIN_SECONDS, TRY_SECONDS, SETTLE_SECONDS = 17, 10, 90
ONE_IN_CIPHER = 50  # schedules; the cipher would otherwise be most of the cost
FAULTS = {
    "host dies": 5,
    "resume": 3,
    "handover": 2,
    "crash": 1,
    "leave": 1,
    "come": 3,
    "split": 2,
    "one way": 1,
    "heal": 2,
    "new addresses": 1,
    "cannot host": 2,
    "go on anyway": 0.3,
}


class BrokenPromiseError(Exception):
    pass


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise BrokenPromiseError(otherwise)


class Schedule:
    def __init__(self, chance: Random, counts: Counter[str]) -> None:
        self._chance, self._counts = chance, counts
        self._evening = Evening(chance, chance.choice([3, 3, 4, 4, 5, 5, 6, 7]), self)
        self._clock, self._laptops = self._evening.clock, self._evening.laptops
        self._moves = count(1)
        self._winners: dict[tuple[int, int], Program] = {}
        self._majorities: dict[
            int, tuple[set[str], int, set[str]]
        ] = {}  # by move: of whom, how many
        self._made_at: dict[int, Table] = {}
        self._safe: set[int] = set()
        self._may_lose_moves = False

    def run(self) -> None:
        chance = self._chance
        Program(self._evening, self._laptops[0]).host(Journal(HostState(), []))
        self._gather()
        self._play(chance.choice([0.1, 2, 2, 2]))
        for fault in chance.choices(list(FAULTS), list(FAULTS.values()), k=chance.randint(1, 7)):
            self._counts["faults"] += 1
            self._strike(fault, chance.choice(self._laptops))
            self._play(chance.choice([0.03, 0.3, 1, 2, 5, chance.uniform(9, 11)]))
        self._end_evening()

    def won(self, program: Program, order: Open) -> None:
        if order.votes and (roster := program.standby.replica.roster):
            self._counts["elections won"] += 1
            winner = self._winners.setdefault((roster.epoch, order.term), program)
            require(winner is program, "a term has two winners")
            require(2 * order.votes > len(roster.standbys) + 1, "a minority won")
        else:
            self._counts["handovers" if order.records else "later copies looked for"] += 1

    def shown(self, program: Program, table: Table, moves: list[int]) -> None:
        if moves and self._made_at[moves[-1]] is table:
            voters, needed, seen_by = self._majorities[moves[-1]]
            seen_by.add(program.laptop.name)
            if 2 * len(seen_by) > len(self._laptops) and len(seen_by & voters) >= needed:
                self._safe.add(moves[-1])

    def abandoned(self, program: Program) -> None:
        self._counts["openings given up"] += 1
        self._may_lose_moves |= program in self._winners.values()

    def _play(self, seconds: float) -> None:
        end = self._clock.now + seconds
        for moment in sorted(self._chance.uniform(self._clock.now, end) for _ in range(2)):
            self._clock.run_until(moment)
            for table in [one for one in self._evening.tables if one.is_settled]:
                self._move(table, next(self._moves))
        self._clock.run_until(end)

    def _move(self, table: Table, move: int) -> None:
        """Where there is no roster, the one that the table came with counts."""
        voters, needed = {*table.host.standbys}, table.host.state.votes_needed
        if voters:
            voters.add(table.program.laptop.name)
        elif table.came_with.standbys:
            voters, needed = {*table.came_with.standbys}, table.came_with.votes_needed
        elif table.journal.moves:
            voters, needed, _ = self._majorities[table.journal.moves[-1]]
        self._majorities[move] = voters, needed if voters else 0, set()
        self._made_at[move] = table
        table.refresh(move)

    def _strike(self, fault: str, laptop: Laptop) -> None:
        evening, chance, program = self._evening, self._chance, laptop.program
        table = chance.choice(evening.tables) if evening.tables else None
        match fault:
            case "host dies" if table:
                self._kill_host(table)
            case "resume":
                self._resume(stays=chance.random() < 0.3)
            case "handover" if table and table.is_settled and table.host.volunteers:
                absent = {*table.host.standbys} - {
                    name for name, link in table.links.items() if link.is_open
                }
                self._may_lose_moves |= (
                    bool(absent) or not table.host.standbys or len(evening.tables) > 1
                )
                table.hand_over(chance.choice([*table.host.volunteers]))
            case "crash" | "leave" if program and not program.table:
                program.end(on_purpose=fault == "leave", noticed=chance.random() < 0.5)
                if chance.random() < 0.5:
                    Program(evening, laptop).look_for_table()
            case "come":
                self._gather()
            case "split":
                far = chance.sample(self._laptops, chance.randrange(1, len(self._laptops)))
                ways = permutations(self._laptops, 2)
                evening.block({(one, to) for one, to in ways if (one in far) != (to in far)})
            case "one way":
                self._may_lose_moves = True
                evening.block({(one, laptop) for one in self._laptops if one is not laptop})
            case "heal":
                evening.block(set())
            case "new addresses":
                evening.change_network()
            case "cannot host" if not (program and program.table):
                laptop.lets_in, laptop.can_open = chance.choice([(False, True), (True, False)])
            case "go on anyway" if table and table.host.in_doubt:
                self._may_lose_moves = True
                table.host.go_on()
        if table and chance.random() < 0.3:
            table.give_up_on(laptop.name)

    def _gather(self) -> None:
        for laptop in self._laptops:
            (laptop.program or Program(self._evening, laptop)).look_for_table()

    def _kill_host(self, table: Table) -> None:
        evening, chance, host = self._evening, self._chance, table.host
        standbys = [one.program for one in self._laptops if one.name in host.standbys]
        in_touch = [one for one in standbys if one and one.link and one.link.is_open]
        ready = [
            one for one in in_touch if one.standby.replica.roster and one.standby.replica.records
        ]
        epochs = {one.standby.replica.extent[0] for one in ready}
        deaf = {to for _, to in evening.blocked}
        ready = [
            one for one in ready if one.laptop not in deaf and one.link and one.link.table is table
        ]
        able = [one for one in ready if one.laptop.lets_in and one.laptop.can_open]
        able = [one for one in able if one.laptop.opens >= COPY_FORMAT]
        is_due = able and len(epochs) == 1 and len(ready) >= host.state.votes_needed > 0
        is_due = is_due and table.is_settled and len(evening.tables) == 1
        is_due = is_due and not any(
            one.standby.replica.drafts or one.standby.is_busy for one in ready
        )
        table.program.end(on_purpose=False, noticed=chance.random() < 0.5)
        if chance.random() < 0.2:
            evening.change_network()
        if is_due and chance.random() < 0.7:
            self._counts["takeovers timed"] += 1
            evening.cuts_anywhere, limit = (
                False,
                WIN_SECONDS + TRY_SECONDS * (len(standbys) - len(able)),
            )
            require(self._settles(limit, everyone=False), "a majority elected nobody in time")
            evening.cuts_anywhere = True

    def _resume(self, *, stays: bool) -> None:
        """As `kortnet host --resume` does."""
        saved = [one for one in self._laptops if one.journals and not one.journals[-1].has_moved]
        if not (idle := [one for one in saved if not one.program and one.lets_in]):
            return
        laptop = self._chance.choice(idle)
        program, journal = Program(self._evening, laptop), laptop.journals[-1]
        tables = self._evening.reachable_tables(laptop)
        if any(one.host.term > journal.state.term and not one.host.tentative for one in tables):
            journal.has_moved = True
        else:
            self._counts["resumes"] += 1
            journal.stays |= stays
            program.host(journal)
        program.look_for_table()

    def _end_evening(self) -> None:
        evening = self._evening
        evening.block(set())
        evening.cuts_anywhere = False
        for laptop in self._laptops:
            laptop.lets_in = laptop.can_open = True
        is_morning = self._chance.random() < 0.5
        if not (is_morning or (evening.tables and self._gathers(15))):
            is_morning = True  # those who remember a later table do not sit down at an old one
        if is_morning:
            for program in evening.programs:
                program.end(on_purpose=False, noticed=True)
            self._resume(stays=False)
            require(self._gathers(SETTLE_SECONDS), "the evening did not end at one table")
        self._clock.run_until(self._clock.now + 3)
        [table], opens = evening.tables, {one.name: one.opens for one in self._laptops}
        unable = [one for one in table.host.standbys if opens[one] < COPY_FORMAT]
        require(not unable, "a standby could not open the room")
        if not self._may_lose_moves:
            self._counts["moves that had to last"] += len(self._safe)
            require(self._safe <= {*evening.tables[0].journal.moves}, "a move is lost")

    def _gathers(self, seconds: float) -> bool:
        for laptop in self._laptops:
            if not laptop.program:
                Program(self._evening, laptop).look_for_table()
        return self._settles(seconds, everyone=True)

    def _settles(self, seconds: float, *, everyone: bool) -> bool:
        give_up, evening = self._clock.now + seconds, self._evening
        while self._clock.now < give_up:
            self._clock.run_until(self._clock.now + 0.5)
            if len(evening.tables) == 1 and (table := evening.tables[0]).is_settled:
                there = [one for one in table.links.values() if one.is_open]
                is_calm = not any(one.standby.is_busy for one in evening.programs)
                if not everyone or (len(there) == len(self._laptops) and is_calm):
                    return True
        return False


@contextmanager
def _without_cipher() -> Iterator[None]:
    def wrap(ballot: Ballot, sender: int, to: RosterEntry) -> Any:
        return sender, ballot, to.key

    def unwrap(datagram: Any, known: Mapping[int, RosterEntry]) -> Any:
        sender, ballot, key = datagram
        return (sender, ballot) if sender in known and known[sender].key == key else None

    with patch.multiple(standby, wrap=wrap, unwrap=unwrap):
        yield


def simulate(schedules: int, first_seed: int = 0) -> tuple[Counter[str], dict[int, str]]:
    """The counts, and the broken promises by seed."""
    counts, broken = Counter[str](), {}
    for seed in range(first_seed, first_seed + schedules):
        try:
            with _without_cipher() if seed % ONE_IN_CIPHER else nullcontext():
                Schedule(Random(seed), counts).run()
        except Exception as error:  # a crash needs its seed as much as a broken promise does
            broken[seed] = repr(error)
    return counts, broken


def main(schedules: int = 10_000, first_seed: int = 0) -> int:
    start = time.process_time()
    counts, broken = simulate(schedules, first_seed)
    for seed, promise in broken.items():
        print(f"seed {seed}: {promise}")
    print(f"{schedules} schedules in {time.process_time() - start:.0f} s of CPU:", end=" ")
    print(*(f"{number} {what}" for what, number in counts.items()), sep=", ", end=", ")
    print(f"{len(broken)} broken promises")
    return 1 if broken else 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
