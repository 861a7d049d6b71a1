"""Start a zip on the system that it is for: python scripts/start_zip.py FOLDER SYSTEM

It unpacks that system's zip from the folder, deals a round between two of its launchers on
loopback, and fetches the page. It needs only the standard library.
"""

import argparse
import os
import sys
import tempfile
import urllib.request
import zipfile
from contextlib import closing
from pathlib import Path

from portable_zip.systems import SYSTEMS, System
from release import VERSION
from rig.processes import PATIENCE, Machine, Player

TABLE = ("--bind", "127.0.0.1", "--port", 0, "--game", "vandatta", "--players", 2)


class Account(Machine):
    """Someone on this very system, whose `prefix` is the words that start the launcher."""

    def command(self, *arguments: object) -> list[str]:
        return [*self.prefix, *map(str, arguments)]

    def environment(self, **extra: str) -> dict[str, str]:
        on_windows = {"WIN_PD_OVERRIDE_LOCAL_APPDATA": str(self.home)}
        on_windows["SYSTEMROOT"] = os.environ.get("SYSTEMROOT", "")  # sockets need it
        return super().environment(**on_windows | extra)


def unpack(archive: Path, folder: Path) -> None:
    """With the right to run programs, as a file manager does and `zipfile` does not."""
    with zipfile.ZipFile(archive) as opened:
        for member in opened.infolist():
            Path(opened.extract(member, folder)).chmod(member.external_attr >> 16)


def deal_a_round(launcher: Path, system: System, homes: Path) -> None:
    double_click = [str(launcher)]
    fallback = double_click if system.family == "windows" else ["sh", str(launcher)]
    ada, bo = Account(homes / "ada", double_click), Account(homes / "bo", fallback)
    with closing(Player(ada, "host", "--name", "Ada", *TABLE)) as host:
        address = host.until()["join"].split()[-1]
        with closing(Player(bo, "join", address, "--name", "Bo")) as guest:
            for player in (host, guest):
                player.until(lambda state: state.get("hand"))
            urllib.request.urlopen(f"http://{address}/app.js", timeout=PATIENCE).close()
            for player in (guest, host):
                player.end_input()
                status, complaint = player.finish()
                if status:
                    sys.exit(f"kortnet ended with status {status}: {complaint}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("system", choices=SYSTEMS)
    asked = parser.parse_args()
    system = SYSTEMS[asked.system]
    name = system.folder(VERSION)
    # Windows may hold on to a program's files for a moment after it has ended.
    with tempfile.TemporaryDirectory(prefix="Åsas kort ", ignore_cleanup_errors=True) as scratch:
        unpack(asked.folder / f"{name}.zip", Path(scratch))
        deal_a_round(Path(scratch, name, system.launcher), system, Path(scratch))
    print(f"{name}.zip dealt a round and served the page.")
