"""Play on a namespace LAN while the table moves, and check that nothing is lost or doubled.

    python scripts/soak_moving.py --faults 1000 --seed 1

Six laptops play Games or, with `--room`, eight at two tables, where the host is also killed and
resumed. Among the faults are handovers, and hosts that die for good and whose
owners join again as guests. Each player keeps a ledger of their hand and their wrong calls from the
answers alone, and it must agree with the table after every answer, wherever the table is by then.
"""

import argparse
import statistics
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from random import Random

from kortnet.failover.host import HANDOVER_SECONDS
from lan import Lan, Node
from rig.processes import Line, Machine, Player

NAMES = ("Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
TABLE = ("--game", "games", "--pace", 0.3)
RULES = [
    word for rule in ("target", "quiet_sweep", "hold_limit") for word in ("--rule", f"{rule}=0")
]
WEIGHTS = {"loss": 46, "partition": 38, "guest killed": 4, "handover": 10, "host dead": 2}
WEIGHTS_IN_A_ROOM = WEIGHTS | {"resume": 4}


class Laptop(threading.Thread):
    def __init__(
        self, name: str, node: Node, home: Path, seed: int, *first_command: object
    ) -> None:
        super().__init__(name=name, daemon=True)
        self.node, self.problems, self.moves = node, list[str](), 0
        self.errand, self.stopping, self.resumes = "", False, False
        self.may_rejoin = threading.Event()
        self.may_rejoin.set()
        self._machine, self._chance = Machine(home, node.prefix), Random(seed)
        self._ledger: tuple[int, list[str], int] | None = None  # the round, my hand, my wrong calls
        self.player = Player(self._machine, *first_command, "--name", name)
        self.player.until()

    def run(self) -> None:
        while not self.stopping:
            try:
                self._step()
            except (EOFError, BrokenPipeError):
                self.player.close()
                self.may_rejoin.wait()
                command, self.resumes = ["host", "--resume"] if self.resumes else ["join"], False
                self.player = Player(self._machine, *command, "--name", self.name)
                self._ledger = None
            except TimeoutError:
                self.problems.append(f"{self.name} got no answer")
                return

    def _step(self) -> None:
        time.sleep(self._chance.uniform(0.1, 0.3))
        if errand := self.errand:
            self.errand = ""
            self.player.ask(errand)
        if not (actual := self._as_the_table_has_it()):
            return
        if self._ledger and self._ledger[0] == actual[0] and self._ledger != actual:
            self.problems.append(f"{self.name} should have {self._ledger}, but has {actual}")
        number, hand, calls = self._ledger = actual
        command = self._command(self.player.state)
        if self.player.ask(command)["type"] == "ok":
            verb, _, card = command.partition(" ")
            hand = sorted({*hand} ^ {card}) if card else hand
            self._ledger, self.moves = (
                (number, hand, calls + (verb == "dobbelgames")),
                self.moves + 1,
            )

    def _as_the_table_has_it(self) -> tuple[int, list[str], int] | None:
        player = self.player
        if player.ask("look")["type"] != "ok":
            return None
        player.type("scores")
        while (line := player.read())["type"] != "info":
            pass
        player.answer()
        if any(
            event["name"] == "stand_in" and event["who"] == self.name for event in player.events
        ):
            self._ledger = None
        player.events.clear()
        calls = line["tally"]["wrong_calls"].get(self.name, 0)
        return player.state["round"], sorted(player.state["hand"]), calls

    def _command(self, state: Line) -> str:
        cards = [card for card in state["table"] if card]
        if state["phase"] != "playing":
            return "ready"
        if len(state["hand"]) > len(state["table"]):
            return f"discard {self._chance.choice(state['hand'])}"
        return (
            f"grab {self._chance.choice(cards)}"
            if cards and self._chance.random() < 0.6
            else "dobbelgames"
        )


class MovingEvening:
    def __init__(self, lan: Lan, folder: Path, seed: int, *, room: bool) -> None:
        self._weights = WEIGHTS_IN_A_ROOM if room else WEIGHTS
        self._lan, self._chance = lan, Random(seed)
        self.waits: dict[str, list[float]] = {"handover": [], "host dead": []}
        self.failed_handovers = 0  # the table then stays, and the ledgers must still agree
        self.laptops: list[Laptop] = []
        for name in NAMES if room else NAMES[:6]:
            first = (
                ("join", self.laptops[0].node.address) if self.laptops else ("host", *TABLE, *RULES)
            )
            self.laptops.append(
                Laptop(name, lan.add(), folder / name, self._chance.getrandbits(32), *first)
            )
        for command in ("split 2", "start") if room else ("start",):
            self.laptops[0].player.do(command)

    def suffer(self, faults: int) -> Counter[str]:
        kinds = self._chance.choices(list(self._weights), list(self._weights.values()), k=faults)
        for laptop in self.laptops:
            laptop.start()
        for kind in kinds:
            self._strike(kind)
        self._host()
        time.sleep(2)  # for each to check their ledger once more
        return Counter(kinds)

    def close(self) -> None:
        for laptop in self.laptops:
            laptop.stopping = True
            laptop.may_rejoin.clear()
            laptop.player.kill_with_children()

    def _strike(self, kind: str) -> None:
        chance, victim = self._chance, self._chance.choice(self.laptops)
        if kind == "loss":
            victim.node.firewall(incoming=f"numgen random mod 100 < {chance.randint(5, 30)} drop")
            time.sleep(chance.uniform(0.1, 0.4))
            victim.node.firewall()
        elif kind == "partition":
            self._lan.cut_off(victim.node)
            time.sleep(chance.uniform(0.05, 0.4))
            self._lan.cut_off(victim.node, cut=False)
        else:
            host = self._host()
            guest = chance.choice([laptop for laptop in self.laptops if laptop is not host])
            if kind == "guest killed":
                guest.player.kill_with_children()
                self._until(lambda: not self._all_are_here())
            elif kind == "resume":
                host.resumes = True
                host.player.kill_with_children()
                self._until(lambda: not self._all_are_here())
            else:
                self._move_table(kind, host, guest)

    def _move_table(self, kind: str, host: Laptop, guest: Laptop) -> None:
        time.sleep(1)  # for the roster to be in force
        start = time.monotonic()
        others = [laptop for laptop in self.laptops if laptop is not host]

        def has_moved() -> bool:
            return all(one.player.state.get("host", host.name) != host.name for one in others)

        if kind == "handover":
            host.errand = f"handover {guest.name}"
            self._until(lambda: has_moved() or time.monotonic() > start + HANDOVER_SECONDS + 4)
            if not has_moved():
                self.failed_handovers += 1
                return
        else:
            host.may_rejoin.clear()
            host.player.kill_with_children()
            self._until(has_moved)
        self.waits[kind].append(time.monotonic() - start)
        host.may_rejoin.set()

    def _host(self) -> Laptop:
        self._until(self._all_are_here)
        return self.laptops[NAMES.index(self.laptops[0].player.state["host"])]

    def _all_are_here(self) -> bool:
        states = [laptop.player.state for laptop in self.laptops]
        everyone = all(
            state and all(one["connected"] for one in state["players"]) for state in states
        )
        return everyone and len({state["host"] for state in states}) == 1

    def _until(self, holds: Callable[[], bool]) -> None:
        give_up = time.monotonic() + 40
        while not holds():
            if time.monotonic() > give_up:
                hosts = {one.name: one.player.state.get("host") for one in self.laptops}
                raise TimeoutError(f"the table is stuck: {hosts}")
            time.sleep(0.01)


def soak(faults: int, seed: int, *, room: bool = False) -> list[str]:
    with Lan() as lan, tempfile.TemporaryDirectory() as folder:
        with closing(MovingEvening(lan, Path(folder), seed, room=room)) as evening:
            print(f"{faults} faults: {dict(evening.suffer(faults))}")
        print(f"{sum(laptop.moves for laptop in evening.laptops)} moves answered ok")
        print(f"{evening.failed_handovers} handovers failed")
        for kind, waits in evening.waits.items():
            if waits:
                median = statistics.median(waits)
                print(f"{kind}: all back after {median:.1f} s (median), {max(waits):.1f} s at most")
        return [problem for laptop in evening.laptops for problem in laptop.problems]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Play through faults that move the table.")
    parser.add_argument("--faults", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--room", action="store_true")
    problems = soak(**vars(parser.parse_args()))
    print(*problems or ["Nothing was lost or doubled."], sep="\n")
    sys.exit(bool(problems))
