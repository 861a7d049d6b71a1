"""Play on a namespace LAN through random faults, and check that nothing was lost or doubled.

    python scripts/soak.py games --faults 1000 --seed 1 --delay 20

Each player keeps their own list of moves and answers. At the end, the journal must hold exactly
the moves that were answered `ok`, and perhaps those of a client killed before its answer came.
"""

import argparse
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from random import Random

import msgspec

from kortnet.net.address import parse_address
from kortnet.room.match_files import matches_in
from kortnet.room.saved import read_match
from kortnet.store.archive import saved_matches
from lan import SUBNET, Lan, Node
from rig.processes import Headless, Line, Machine, Player
from rig.warm_start import launch

NAMES, PHONE = ("Ada", "Bo", "Cy"), "Di"
EVENT_OF = {"play": "played", "draw": "drew", "grab": "took", "discard": "laid"}
RULES = {"vandatta": ["target=0"], "games": ["target=0", "quiet_sweep=0", "hold_limit=0"]}
Move = tuple[str, str]  # an event's name, and its card if it has one


def next_command(state: Line, chance: Random) -> str | None:
    seat, hand = state["seat"], state["hand"]
    if state["phase"] == "round_over":
        return None if seat in state["ready"] else "ready"
    if state["phase"] != "playing" or state["waiting"]:
        return None
    if state["game"] == "games":
        cards = [card for card in state["table"] if card]
        if len(hand) > len(state["table"]):
            return f"discard {chance.choice(hand)}"
        if cards and chance.random() < 0.3:
            return f"grab {chance.choice(cards)}"
        return None if seat in state["passed"] else "pass"
    if state["turn"] != seat:
        return None
    fits = [one for one in hand if one[:-1] in ("8", state["top"][:-1]) or one[-1] == state["suit"]]
    return f"play {chance.choice(fits)}" if fits else "draw"


class Gambler(threading.Thread):
    """Plays one seat, and runs the same `kortnet join` again whenever it has been killed."""

    def __init__(self, name: str, node: Node, home: Path, address: str, seed: int) -> None:
        super().__init__(name=name, daemon=True)
        self.node, self.stopping = node, False
        self.moves: list[tuple[Move, bool]] = []  # and whether it is known to have counted
        self._chance = Random(seed)
        self._join = partial(
            Player, Machine(home, node.prefix, launch=launch), "join", address, "--name", name
        )
        self.player = self._join()
        self.player.until()

    def run(self) -> None:
        while True:
            try:
                while not (self.stopping and self.player.ask("say done")["type"] == "ok"):
                    self._play()
                return
            except (EOFError, BrokenPipeError):
                self.player.close()
                self.player = self._join()

    def _play(self) -> None:
        with suppress(TimeoutError):
            thought = time.monotonic() + self._chance.uniform(0.005, 0.04)
            while True:
                self.player.read(thought - time.monotonic())
        state = self.player.state
        if self.stopping or not state or not (command := next_command(state, self._chance)):
            return
        verb, _, card = command.partition(" ")
        if verb not in EVENT_OF:
            self.player.ask(command)
            return
        self.moves.append(((EVENT_OF[verb], card), False))
        counted = self.player.ask(command)["type"] == "ok"
        move, _ = self.moves.pop()
        self.moves += [(move, True)] * counted


class Phone(threading.Thread):
    """The last seat, played through the page's protocol, on a WebSocket or the fallback by lot."""

    def __init__(self, node: Node, link: str, seed: int) -> None:
        super().__init__(name=PHONE, daemon=True)
        self.node = node
        self.moves: list[tuple[Move, bool]] = []
        command = [*node.prefix, sys.executable, "-m", "rig.soak_phone", link, PHONE, str(seed)]
        self.popen = subprocess.Popen(
            command,
            cwd=Path(__file__).parent,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        assert self.popen.stdout
        self.popen.stdout.readline()

    def run(self) -> None:
        for line in self.popen.stdout or ():
            match line.split():
                case ["tap", event, *card]:
                    self.moves.append(((event, "".join(card)), False))
                case ["ok"]:
                    self.moves[-1] = self.moves[-1][0], True
                case ["no"]:
                    self.moves.pop()
                case ["stopped"]:
                    return

    def stop(self) -> None:
        print(file=self.popen.stdin, flush=True)
        self.join()

    def close(self) -> None:
        self.popen.kill()
        self.popen.communicate()


def accounts_for(made: list[tuple[Move, bool]], journal: list[Move]) -> bool:
    reached = {0}  # how much of the journal can have been explained so far
    for move, certain in made:
        further = {at + 1 for at in reached if journal[at : at + 1] == [move]}
        reached = further if certain else reached | further
    return len(journal) in reached


class Evening:
    def __init__(self, lan: Lan, folder: Path, game: str, seed: int, delay: int) -> None:
        self._lan, self._folder, self._chance = lan, folder, Random(seed)
        self._node = lan.add()
        self._machine = Machine(folder / "host", self._node.prefix, launch=launch)
        rules = [word for rule in RULES[game] for word in ("--rule", rule)]
        self.host = Headless(self._machine, "--game", game, "--players", 4, "--pace", 0, *rules)
        nodes = [lan.add(delay_ms=delay * (seat % 2)) for seat in range(len(NAMES))]
        self.gamblers = [
            Gambler(name, node, folder / name, self.host.address, self._chance.getrandbits(32))
            for name, node in zip(NAMES, nodes, strict=True)
        ]
        link = parse_address(self.host.address).url
        self.phone = Phone(lan.add(delay_ms=delay), link, self._chance.getrandbits(32))
        self._repairs: list[tuple[float, Callable[[], None]]] = []

    def suffer(self, faults: int) -> Counter[str]:
        kinds = Counter[str]()
        for thread in (*self.gamblers, self.phone):
            thread.start()
        for _ in range(faults):
            self._wait(self._chance.uniform(0.1, 0.9))
            kinds[self._strike()] += 1
        self._wait(0, repair_all=True)
        self.phone.stop()  # it goes on answering pings
        for gambler in self.gamblers:
            gambler.stopping = True
        for gambler in self.gamblers:
            gambler.join()
        return kinds

    def problems(self) -> list[str]:
        [folder] = self._folder.glob("host/**/matches")
        [path] = saved_matches(folder)
        journal: dict[str, list[Move]] = {name: [] for name in (*NAMES, PHONE)}
        [steps] = matches_in(path).values()
        for step in steps:
            for event in step.events:
                if step.record.by and event.name in EVENT_OF.values():
                    fields = msgspec.to_builtins(event)
                    card = fields.get("card") or "".join(fields.get("cards", ()))
                    journal[step.record.by.name].append((event.name, card))
        found, game = [], read_match(path).game
        assert game is not None
        for seat, gambler in enumerate(self.gamblers):
            if not accounts_for(gambler.moves, journal[gambler.name]):
                found.append(f"{gambler.name}'s moves differ from the journal's")
            mirrored = gambler.player.do("say again")  # built from diffs, unlike `look`
            truth = game.public() | game.private(seat)
            shared = truth.keys() & mirrored.keys()
            if mirrored != gambler.player.look() or any(
                truth[key] != mirrored[key] for key in shared
            ):
                found.append(f"{gambler.name}'s view differs from the host's")
        if not accounts_for(self.phone.moves, journal[PHONE]) or not journal[PHONE]:
            found.append("the phone's moves differ from the journal's")
        return found

    def close(self) -> None:
        self.phone.close()
        for process in (self.host, *(gambler.player for gambler in self.gamblers)):
            process.close()

    def _strike(self) -> str:
        chance, victim = self._chance, self._chance.choice(self.gamblers)
        node = chance.choice([victim.node, victim.node, self.phone.node, self._node])
        weights = {"loss": 8, "partition": 6, "client killed": 4, "host killed": 3, "address": 0.3}
        [kind] = chance.choices(list(weights), list(weights.values()))
        if kind == "loss":
            node.firewall(incoming=f"numgen random mod 100 < {chance.randint(5, 30)} drop")
            self._repair_after(chance.uniform(0.3, 1.5), node.firewall)
        elif kind == "partition":
            self._lan.cut_off(node)
            seconds = 6 if chance.random() < 0.05 else chance.uniform(0.05, 0.6)
            self._repair_after(seconds, partial(self._lan.cut_off, node, cut=False))
        elif kind == "client killed":
            victim.player.popen.kill()
        elif kind == "host killed":
            self.host.close()
            self.host = Headless(self._machine, "--resume")
        else:
            last = int(victim.node.address.rpartition(".")[2])
            victim.node.move_to(f"{SUBNET}.{(last + 100) % 200}")
        return kind

    def _repair_after(self, seconds: float, repair: Callable[[], None]) -> None:
        self._repairs.append((time.monotonic() + seconds, repair))

    def _wait(self, seconds: float, *, repair_all: bool = False) -> None:
        end = time.monotonic() + seconds
        self._repairs.sort(key=lambda repair: repair[0])
        while self._repairs and (repair_all or self._repairs[0][0] < end):
            due, repair = self._repairs.pop(0)
            time.sleep(max(0, due - time.monotonic()))
            repair()
        time.sleep(max(0, end - time.monotonic()))


def soak(game: str, faults: int, seed: int, delay: int = 0) -> list[str]:
    with Lan() as lan, tempfile.TemporaryDirectory() as folder, ExitStack() as cleanup:
        evening = Evening(lan, Path(folder), game, seed, delay)
        cleanup.callback(evening.close)
        kinds = evening.suffer(faults)
        known = Counter(
            sure
            for moves in (evening.phone.moves, *(one.moves for one in evening.gamblers))
            for _, sure in moves
        )
        print(f"{game}, {faults} faults: {dict(kinds)}")
        print(f"{known[True]} moves answered ok, {known[False]} cut off before their answer")
        return evening.problems() + ([] if known[True] else ["no move was made"])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Play through random faults.")
    parser.add_argument("game", choices=RULES)
    parser.add_argument("--faults", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--delay", type=int, default=0, help="ms each way, for two of the players")
    problems = soak(**vars(parser.parse_args()))
    print(*problems or ["Nothing was lost or doubled, and every view is the host's."], sep="\n")
    sys.exit(bool(problems))
