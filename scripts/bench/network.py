"""How long outages, searches and failures take, on a LAN of namespaces."""

import time
from contextlib import ExitStack, closing
from pathlib import Path

from lan import SUBNET, Lan
from rig.processes import Headless, Machine, Player


def measure_outages(folder: Path) -> None:
    with Lan() as lan, ExitStack() as cleanup:
        cabin, sofa = lan.add(), lan.add()
        host = cleanup.enter_context(closing(Headless(Machine(folder, cabin.prefix))))
        bo, ada = (
            cleanup.enter_context(
                closing(Player(Machine(folder, node.prefix), "join", host.address, "--name", name))
            )
            for name, node in (("Bo", cabin), ("Ada", sofa))
        )
        noticed, back = [], []
        for number, seconds in enumerate([0.5, 1.5, 2.5, 3.2, 4, 6, 7.3, 8.6, 12, 20]):
            ada.until()
            ada.look()
            bo.look()
            bo.events.clear()
            ada.events.clear()
            lan.cut_off(sofa)
            start = time.monotonic()
            ada.type("look")
            if seconds > 5:
                ada.event("disconnected")
                bo.event("away")
                noticed.append(time.monotonic() - start)
                if number % 2:
                    sofa.move_to(f"{SUBNET}.{100 + number}")
            time.sleep(max(0, start + seconds - time.monotonic()))
            lan.cut_off(sofa, cut=False)
            start = time.monotonic()
            ada.answer()
            back.append(time.monotonic() - start)
    print(f"silence noticed on both sides: at most {max(noticed):.1f} s")
    print(f"back after the network's return: {', '.join(f'{took:.1f}' for took in back)} s")


def measure_finding(folder: Path) -> None:
    with Lan() as lan:
        cabin, sofa = lan.add(), lan.add()
        cabin.firewall(incoming="tcp dport 4000 drop")
        with closing(Headless(Machine(folder, cabin.prefix))):
            cases = {
                "a bare join, until seated and gone again": [],
                "nothing listens": [f"{cabin.address}:4001"],
                "a firewall": [f"{cabin.address}:4000"],
                "no such machine": [f"{SUBNET}.200"],
            }
            for case, address in cases.items():
                start = time.monotonic()
                status = Machine(folder, sofa.prefix).run("join", *address, "--json").returncode
                print(f"{case}: {time.monotonic() - start:.2f} s, exit status {status}")
