"""Tables of Games to measure on."""

from contextlib import ExitStack, closing

from rig.processes import Headless, Machine
from rig.wire_client import WireClient

NO_CLOCKS = ("--rule", "quiet_sweep=0", "--rule", "hold_limit=0")


def open_table(cleanup: ExitStack, machine: Machine, size: int, *flags: object) -> Headless:
    where = ("--bind", "127.0.0.1", "--port", 0)
    table = ("--game", "games", "--players", size, "--pace", 0)
    return cleanup.enter_context(closing(Headless(machine, *where, *table, *flags)))


def seat(cleanup: ExitStack, ports: list[int]) -> list[WireClient]:
    """One client through each port, for the table's last seats."""
    clients = [cleanup.enter_context(closing(WireClient(port))) for port in ports]
    for number, client in enumerate(clients):
        client.join(f"Player {number}")
    for client in clients:
        client.until(lambda view: view.get("grip"))
    return clients
