"""A small LAN of network namespaces, with no way out of it. Needs Linux, root and iproute2.

    python scripts/lan.py 3     three machines, 192.168.77.11 and up, until Enter is pressed

Loss and partitions also need nftables, and delay needs vde-switch and vde-wirefilter.
"""

import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Self

SUBNET = "192.168.77"


def why_no_lan() -> str | None:
    if missing := [tool for tool in ("ip", "nft") if not shutil.which(tool)]:
        return f"a LAN of network namespaces needs Linux with {' and '.join(missing)}"
    try:
        with Lan():
            return None
    except RuntimeError as error:
        return f"network namespaces cannot be made here: {error}"


def _run(*words: str, feed: str | None = None) -> None:
    done = subprocess.run(words, input=feed, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(f"{' '.join(words)}: {done.stderr.strip()}")


class Node:
    """One namespace."""

    def __init__(self, name: str, cleanup: ExitStack) -> None:
        _run("ip", "netns", "add", name)
        cleanup.callback(_run, "ip", "netns", "delete", name)
        self.name, self.address = name, ""
        self.prefix = ["ip", "netns", "exec", name]
        self.ip("link set lo up")

    def ip(self, *commands: str) -> None:
        _run("ip", "-n", self.name, "-batch", "-", feed="\n".join(commands))

    def firewall(self, incoming: str = "", outgoing: str = "") -> None:
        """Replace its rules, given in nftables' words. With none, everything passes."""
        chains = "".join(
            f"chain {hook} {{ type filter hook {hook} priority 0; {rule}\n}}\n"
            for hook, rule in (("input", incoming), ("output", outgoing))
        )
        _run(*self.prefix, "nft", "-f", "-", feed=f"flush ruleset\ntable inet lan {{\n{chains}}}\n")

    def move_to(self, address: str) -> None:
        self.ip("address flush dev eth0 scope global", f"address add {address}/24 dev eth0")
        self.address = address


class Lan:
    def __enter__(self) -> Self:
        self._cleanup = ExitStack()
        self._name = f"kortnet-{secrets.token_hex(3)}"
        self._count = 0
        self._switch = Node(self._name, self._cleanup)
        self._switch.ip("link add lan up type bridge mcast_snooping 0")
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    def add(self, *, delay_ms: int = 0) -> Node:
        """A new machine on the LAN; `delay_ms` is added each way."""
        self._count += 1
        node = Node(f"{self._name}-{self._count}", self._cleanup)
        node.address = f"{SUBNET}.{10 + self._count}"
        port = f"port{self._count}"
        self._switch.ip(
            f"link add {port} up type veth peer name eth0 netns {node.name}",
            f"link set {port} master {self._slow_bridge(port, delay_ms) if delay_ms else 'lan'}",
        )
        node.ip(
            f"address add {node.address}/24 dev eth0",
            f"address add fd77::{10 + self._count}/64 dev eth0 nodad",
            "link set eth0 up",
        )
        return node

    def cut_off(self, node: Node, *, cut: bool = True) -> None:
        """Drop all its traffic at the switch, so that neither end gets an error."""
        port = f"port{node.name.rpartition('-')[2]}"
        state = "0" if cut else "3"  # the bridge's numbers for disabled and forwarding
        _run(*self._switch.prefix, "bridge", "link", "set", "dev", port, "state", state)

    def _slow_bridge(self, port: str, delay_ms: int) -> str:
        """A bridge that reaches the LAN through a delaying wire, for kernels without netem."""
        bridge, near, far = f"{port}br", f"{port}a", f"{port}b"
        self._switch.ip(
            f"link add {bridge} up type bridge mcast_snooping 0",
            *(f"tuntap add {tap} mode tap" for tap in (near, far)),
            f"link set {near} up master {bridge}",
            f"link set {far} up master lan",
        )
        hub = Path(self._cleanup.enter_context(tempfile.TemporaryDirectory()), "hub")
        self._start("vde_switch", "--hub", "--tap", near, "--sock", str(hub))
        while not (hub / "ctl").exists():
            time.sleep(0.01)
        self._start("wirefilter", "-v", f"{hub}:tap://{far}", "-d", str(delay_ms))
        return bridge

    def _start(self, *words: str) -> None:
        # Both programs run for as long as their input stays open.
        process = subprocess.Popen(
            [*self._switch.prefix, *words],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        self._cleanup.enter_context(process)
        self._cleanup.callback(process.kill)


if __name__ == "__main__":
    if reason := why_no_lan():
        sys.exit(reason)
    with Lan() as lan:
        for _ in range(int(sys.argv[1]) if sys.argv[1:] else 3):
            machine = lan.add()
            print(f"{machine.address}: {' '.join(machine.prefix)} kortnet …")
        input("Press Enter to take the LAN down. ")
