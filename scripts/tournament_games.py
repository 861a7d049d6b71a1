"""Measure the Games bots at the real table, on a virtual clock.

python scripts/tournament_games.py [--seed N] [--matches N] [--rounds N] [--signals MODE ...]
                                   [--character-rounds N] [--cue-rounds N]
"""

import argparse
import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count, pairwise
from statistics import mean, median

from intervals import wilson_interval
from kortnet.engine.cards import rank_of
from kortnet.engine.events import Event, RoundOver
from kortnet.engine.house_rules import Choices
from kortnet.engine.refusals import Refused
from kortnet.engine.seats import LEVELS, Level
from kortnet.games.kames.characters import character_of
from kortnet.games.kames.events import Called, Gestured, Remarked, Swept, Took
from kortnet.games.kames.rules import Kames, KamesState, has_games, team_of
from kortnet.room.room import Room
from kortnet.room.seating import BOT_NAMES
from kortnet.room.state import RoomState
from kortnet.table.state import Member, TableState
from kortnet.table.timeline import Timeline
from kortnet.wire.framing import FrameReader
from kortnet.wire.messages import Diff, Join, Snapshot

FIRST_SEED = 2_000_000  # the bots are tuned on seeds below this
MODES: dict[str, Choices] = {
    "private": {"signals": "private"},
    "signs": {"signals": "signs"},
    "uncued": {"signals": "signs", "cue": False},
    "real": {"signals": "real"},
}
PERSON = (0.5, 1.2)  # seconds to spot something and press a key
LONGEST_MATCH = 6 * 3600
NAMES = (*BOT_NAMES, "Troll2")  # as a table names its bots
# A person is modelled by a bot without a character, whose calls are not counted.
SOBER = "Ada"
TABLES: dict[str, list[tuple[str, Level]]] = {
    "4 bots": [(name, "normal") for name in NAMES[:4]],
    "a person and 3 bots": [(name, "normal") for name in (SOBER, *NAMES[:3])],
    "a slow person and 3 bots": [(SOBER, "easy"), *((name, "normal") for name in NAMES[:3])],
    "6 bots": [(name, "normal") for name in NAMES[:6]],
}


class Spectator:
    """A peer that keeps the events it is sent."""

    address, confirmed, slow_trip = "127.0.0.1", 0.0, 0.0
    round_trip: float | None = None

    def __init__(self) -> None:
        self.events: list[Event] = []
        self._reader = FrameReader.of_host()

    def send(self, frames: bytes, public: object = None) -> None:
        self._reader.feed(frames)
        for message in self._reader:
            if isinstance(message, Snapshot | Diff):
                self.events += message.ev

    def close(self, why: Refused | None = None) -> None:
        raise RuntimeError(f"the spectator was sent away: {why}")


@dataclass
class Habits:
    """What a spectator could count, at the table as a whole and by character."""

    table: Counter[str] = field(default_factory=Counter)
    of: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))

    def watch(self, seats: Sequence[tuple[str, Level]], signals: str, seed: int) -> None:
        spectator = Spectator()
        habits = [self.of[character_of(name) or SOBER] for name, _ in seats]
        lying: set[str] = set()  # ranks
        swept: set[str] = set()
        seen: set[str] = set()  # in this round
        for _, state in play(seats, MODES[signals], seed, spectator):
            for event in spectator.events:
                match event:
                    case Swept():
                        swept |= lying
                    case Took(seat, card):
                        habits[seat]["lost cards"] += rank_of(card) in swept
                    case Called(seat, other, text=call) if seats[seat][0] != SOBER:
                        habits[seat][call] += 1
                        if call == "motgames":
                            habits[seat]["caught"] += event.right
                            habits[other]["accused"] += 1
                        if not event.right:
                            seen |= {"wrong call", "lively"}
                        elif call == "motgames":
                            seen |= {"right motgames", "lively"}
                    case Remarked():
                        self.table["remarks"] += 1
                    case RoundOver():
                        self.table.update(["rounds", *seen])
                        for habit in habits:
                            habit["rounds"] += 1
                        swept, seen = set(), set()
            spectator.events.clear()
            lying = {rank_of(card) for card in state.table if card}


@dataclass
class Observed:
    """What a person beside the table could note with a stopwatch, if they saw every hand."""

    endings: Counter[str] = field(default_factory=Counter)
    wrong_calls: int = 0
    round_lengths: list[float] = field(default_factory=list)
    first_grabs: list[float] = field(default_factory=list)  # seconds from "grip"
    calls: list[float] = field(default_factory=list)  # seconds from four alike

    def watch(self, match: Iterator[tuple[float, KamesState]], rounds: int) -> None:
        """Follow a match until it is over, or `rounds` rounds have been seen in all."""
        dealt_at = 0.0
        grip_at: float | None = None
        games_at: float | None = None
        had_grip, counted = False, 0
        for now, state in match:
            if state.result and state.round > counted:
                counted = state.round
                self.endings[state.result.reason] += 1
                self.wrong_calls += sum(state.wrong_calls)
                self.round_lengths.append(now - dealt_at)
                if games_at is not None and state.result.seat is not None:
                    self.calls.append(now - games_at)
                if self.endings.total() >= rounds:
                    return
            if state.result:
                dealt_at, games_at = now, None
            elif games_at is None and any(map(has_games, state.hands)):
                games_at = now
            if state.grip != had_grip:
                had_grip, grip_at = state.grip, now if state.grip else None
            if grip_at is not None and any(state.taken):
                self.first_grabs.append(now - grip_at)
                grip_at = None


@dataclass
class Answers:
    """How signs were answered, in the rounds that a partner's call won."""

    endings: Counter[str] = field(default_factory=Counter)
    waits: list[float] = field(default_factory=list)  # seconds from the first sign
    repeated: int = 0

    def watch(self, seats: Sequence[tuple[str, Level]], signals: str, seed: int) -> None:
        spectator = Spectator()
        signed: defaultdict[int, list[float]] = defaultdict(list)  # when, by seat
        for now, state in play(seats, MODES[signals], seed, spectator):
            for event in spectator.events:
                match event:
                    case Gestured(seat, gesture):
                        if gesture == state.pacts[team_of(seat, len(seats))].sign:
                            signed[seat].append(now)
                    case Called(other=signer, text="games" | "dobbelgames") if event.right:
                        if times := signed[signer]:
                            self.waits.append(now - times[0])
                            self.repeated += len(times) > 1
                    case RoundOver(reason):
                        self.endings[reason] += 1
                        signed.clear()
            spectator.events.clear()


def play(
    bots: Iterable[tuple[str, Level]], rules: Choices, seed: int, spectator: Spectator | None = None
) -> Iterator[tuple[float, KamesState]]:
    """The time and the state after each step of a match between bots of these names and levels."""
    now = 0.0
    timeline = Timeline(lambda: now, random.Random(seed))
    seats = [Member(name, bot=level) for name, level in bots]
    seated = TableState("games", {"games": rules}, size=len(seats), seats=seats)
    room = Room(RoomState([seated]), timeline, random.Random(seed))
    room.refresh()
    [table] = room.tables.all
    if spectator:
        join = Join("Spectator", bytes(32), bytes(32), watch=True)
        room.admit(spectator, join, owner=False, knows_password=True)
    assert table.match
    while not table.match.over:
        now = timeline.next_time()
        if now > LONGEST_MATCH:
            raise RuntimeError(f"stuck: {seats}, {rules}, seed {seed}")
        timeline.run_until(now)
        state = table.match.game.state
        assert isinstance(state, KamesState)
        yield now, state


def share(hits: int, total: int) -> str:
    """A percentage with its 95% Wilson interval."""
    low, high = wilson_interval(hits, total)
    return f"{hits / total:.1%} ({low:.1%}–{high:.1%})"


def races_won(bot_times: Sequence[float], presses: int, chance: random.Random) -> str:
    """How often people, who need this many key presses in a row, would have been quicker."""
    won = sum(sum(chance.uniform(*PERSON) for _ in range(presses)) < time for time in bot_times)
    return f"{won / len(bot_times):.0%}"


def report_duels(signals: str, matches: int, seeds: Iterator[int]) -> None:
    print("\n| four players | matches won |\n|---|---|")
    for weaker, stronger in pairwise(LEVELS):
        wins = 0
        for number in range(matches):
            team = number % 2
            levels = [stronger if team_of(seat, 4) == team else weaker for seat in range(4)]
            *_, (_, state) = play(zip(NAMES, levels, strict=False), MODES[signals], next(seeds))
            wins += team in state.winners
        print(f"| {stronger} against {weaker} | {share(wins, matches)} |", flush=True)


def report_rounds(signals: str, rounds: int, seeds: Iterator[int]) -> None:
    print(
        "\n| level | players | empty stock | dobbelgames | motgames | wrong calls a round"
        " | median round | person grabs first | people call first |"
    )
    print("|---" * 9 + "|")
    for level in LEVELS:
        for size in Kames.sizes:
            seen = Observed()
            while seen.endings.total() < rounds:
                bots = [(name, level) for name in NAMES[:size]]
                seen.watch(play(bots, MODES[signals], next(seeds)), rounds)
            person = random.Random(next(seeds))
            cells = [
                level,
                str(size),
                share(seen.endings["empty_stock"], rounds),
                f"{seen.endings['dobbelgames'] / rounds:.0%}",
                f"{seen.endings['motgames'] / rounds:.0%}",
                f"{seen.wrong_calls / rounds:.2f}",
                f"{median(seen.round_lengths):.0f} s",
                races_won(seen.first_grabs, 1, person),
                races_won(seen.calls, 2, person),
            ]
            print(f"| {' | '.join(cells)} |", flush=True)


def report_cue(signals: str, rounds: int, seeds: Iterator[int]) -> None:
    print(
        "\n| four players | rounds | calls that needed the sign again"
        " | mean time from first sign to call | motgames | empty stock |"
    )
    print("|---" * 6 + "|")
    for level in LEVELS:
        seen = Answers()
        while (played := seen.endings.total()) < rounds:
            seen.watch([(name, level) for name in NAMES[:4]], signals, next(seeds))
        cells = [
            level,
            str(played),
            share(seen.repeated, len(seen.waits)),
            f"{mean(seen.waits):.1f} s",
            *(f"{seen.endings[reason] / played:.0%}" for reason in ("motgames", "empty_stock")),
        ]
        print(f"| {' | '.join(cells)} |", flush=True)


def report_characters(signals: str, rounds: int, seeds: Iterator[int]) -> None:
    print(
        "\n| at normal | rounds | with a motgames or a wrong call | right motgames | wrong call"
        " | remark |"
    )
    print("|---" * 6 + "|")
    characters: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for title, seats in TABLES.items():
        seen = Habits(of=characters)
        while (played := seen.table["rounds"]) < rounds:
            seen.watch(seats, signals, next(seeds))
        rest = [seen.table[key] / played for key in ("right motgames", "wrong call", "remarks")]
        cells = [
            title,
            str(played),
            share(seen.table["lively"], played),
            *map("{:.0%}".format, rest),
        ]
        print(f"| {' | '.join(cells)} |", flush=True)
    print(
        "\n| in 100 rounds | calls motgames | of which right | calls dobbelgames"
        " | has motgames called on it | takes a card of a swept rank |"
    )
    print("|---" * 6 + "|")
    for character, habit in characters.items():
        if character != SOBER:
            keys = ("motgames", "dobbelgames", "accused", "lost cards")
            calls, *others = (f"{100 * habit[key] / habit['rounds']:.1f}" for key in keys)
            right = share(habit["caught"], habit["motgames"]) if habit["motgames"] else "–"
            print(f"| {' | '.join([character, calls, right, *others])} |")


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the Games bots.")
    parser.add_argument("--seed", type=int, default=FIRST_SEED, help="the first seed")
    parser.add_argument("--matches", type=int, default=50, help="for each pair of levels")
    parser.add_argument("--rounds", type=int, default=80, help="for each level and table size")
    parser.add_argument("--character-rounds", type=int, default=200, help="for each kind of table")
    parser.add_argument("--cue-rounds", type=int, default=100, help="for each level, with signs")
    parser.add_argument("--signals", nargs="+", choices=list(MODES), default=list(MODES))
    options = parser.parse_args()
    for signals in options.signals:
        print(f"\n## {signals}")
        if options.matches:
            report_duels(signals, options.matches, count(options.seed))
        if options.rounds:
            report_rounds(signals, options.rounds, count(options.seed))
        if options.cue_rounds and MODES[signals]["signals"] == "signs":
            report_cue(signals, options.cue_rounds, count(options.seed))
        if options.character_rounds:
            report_characters(signals, options.character_rounds, count(options.seed))


if __name__ == "__main__":
    main()
