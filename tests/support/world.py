"""Starts real processes for a test, on loopback unless given a namespace, and ends them."""

from rig.processes import Headless, Machine, Player, Process, wait_until
from rig.warm_start import launch
from rig.wire_client import WireClient

LOOPBACK = ("--bind", "127.0.0.1", "--port", 0)


class World:
    def __init__(self, folder, cleanup):
        self.folder, self._cleanup = folder, cleanup

    def machine(self, account="home", node=None):
        return Machine(self.folder / account, node.prefix if node else (), launch=launch)

    def keep(self, thing):
        self._cleanup.callback(thing.close)
        return thing

    def headless(self, *flags, node=None, **environment):
        where = () if node else LOOPBACK
        return self.keep(Headless(self.machine(node=node), *where, *flags, **environment))

    def player(self, *arguments, account="home", node=None):
        player = self.keep(Player(self.machine(account, node), *arguments))
        player.until()
        return player

    def process(self, *arguments, account="home", node=None):
        return self.keep(Process(self.machine(account, node), *arguments))

    def join(self, address, name, *flags, node=None):
        return self.player("join", address, "--name", name, *flags, account=name, node=node)

    def table(self, game, names, *flags):
        """A headless table whose match has begun, and its players."""
        host = self.headless("--game", game, "--players", len(names), "--pace", 0, *flags)
        players = [self.join(host.address, name) for name in names]
        for player in players:
            player.until(lambda state: state["phase"] == "playing")
        return host, players

    def wire(self, port, name=None, **fields):
        client = self.keep(WireClient(port))
        if name:
            assert client.join(name, **fields)["t"] == "welcome"
        return client

    def screen(self, *arguments, account="home", node=None, size=(80, 24), **environment):
        from rig.pseudo_terminal import PseudoTerminal  # Windows cannot import it

        machine = self.machine(account, node)
        command = machine.command(*arguments)
        return self.keep(PseudoTerminal(command, machine.environment(**environment), *size, launch))


def address_of(host_player):
    return host_player.state["join"].split()[-1]


def hand_over(giver, name):
    """Their laptop volunteers a moment after joining."""
    wait_until(lambda: giver.ask(f"handover {name}")["type"] == "ok")
