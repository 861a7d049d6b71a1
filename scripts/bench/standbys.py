"""What it costs to keep nine standbys' sealed copies up to date."""

from contextlib import ExitStack, closing
from pathlib import Path

from bench.meters import compare, percentile
from bench.moves import SEATS, Contender
from bench.tables import NO_CLOCKS
from kortnet.net.address import parse_address
from rig.processes import Machine, Player
from rig.wire_client import WireClient

BLOCKS = 60


def _table(cleanup: ExitStack, home: Path, *flags: str) -> Contender:
    """Its own player only watches, and ten bare clients have the seats."""
    where = ("--bind", "127.0.0.1", "--port", 0)
    table = ("--game", "games", "--players", SEATS, "--pace", 0, *NO_CLOCKS)
    host = cleanup.enter_context(closing(Player(Machine(home), "host", *where, *table, *flags)))
    port = parse_address(host.do("watch")["join"]).port
    [pid] = host.children()
    clients = [cleanup.enter_context(closing(WireClient(port))) for _ in range(SEATS)]
    for number, client in enumerate(clients):
        client.join(f"Player {number}")
        if number:
            client.send({"t": "volunteer", "port": 1})
    for client in clients * 2 * SEATS:  # a roster for each standby in turn
        client.ask("look")
    assert bool(clients[0].view["heirs"]) != bool(flags)
    return Contender(pid, clients, real=True)


def measure(folder: Path) -> None:
    with ExitStack() as cleanup:
        tables = _table(cleanup, folder / "with"), _table(cleanup, folder / "without", "--stay")
        for _ in range(BLOCKS):
            for table in tables:
                table.play_block()
        first, second = (percentile(table.latencies, 0.5) * 1000 for table in tables)
        compare("a move until all ten have it, with standbys against without", first, second, "ms")
        first, second = (table.cpu / len(table.latencies) * 1000 for table in tables)
        compare("host CPU per move, with standbys against without", first, second, "ms")
