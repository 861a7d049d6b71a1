"""`kortnet join`."""

import getpass
import sys
import time
from argparse import Namespace

import trio

from kortnet.cli.console import has_terminal, note, wants_full_screen, warn
from kortnet.cli.sitting import make_ticket, sit
from kortnet.client.joining import Admission, Ticket, join
from kortnet.net.address import Address
from kortnet.net.discovery import Found, search
from kortnet.rules.outcomes import Refused
from kortnet.store.settings import Settings
from kortnet.text.language import _
from kortnet.text.names import GAME_TITLES
from kortnet.ui.occasion import Occasion
from kortnet.ui.summaries import join_line

SEARCH_SECONDS = 10
PASSWORD_TRIES = 3


def run(arguments: Namespace, settings: Settings) -> None:
    if not (address := arguments.address or _find_table(arguments)):
        return
    ticket = make_ticket(arguments, settings)
    ticket.watch, ticket.password = arguments.watch, arguments.password
    sit(_join_asking_for_password(address, ticket), ticket, arguments, settings, Occasion())


def _join_asking_for_password(address: Address, ticket: Ticket) -> Admission:
    for _try in range(PASSWORD_TRIES):
        try:
            return trio.run(join, address, ticket)
        except Refused as refused:
            if refused.code not in ("password_needed", "wrong_password") or not has_terminal():
                raise
            if refused.code == "wrong_password":
                warn(refused)
            ticket.password = getpass.getpass(_("The table's password:") + " ")
    return trio.run(join, address, ticket)


def _find_table(arguments: Namespace) -> Address | None:
    """The table to join, or None once several have been listed for a script to choose from."""
    give_up = time.monotonic() + SEARCH_SECONDS
    if not (tables := trio.run(search)):
        note(_("Looking for a table… Is it open, and are you on the same network as the host?"))
    while not tables:
        if time.monotonic() > give_up:
            raise Refused("no_tables")
        tables = trio.run(search)
    if len(tables) == 1:
        note(_described(tables[0]))
        return tables[0].address
    if wants_full_screen(arguments):
        return _choose(tables)
    for table in tables:
        if arguments.json:
            _print_json(table)
        else:
            print(_described(table))
    sys.stdout.flush()
    warn(Refused("several_tables"))
    return None


def _choose(tables: list[Found]) -> Address:
    numbered = {str(number): table for number, table in enumerate(tables, start=1)}
    for number, table in numbered.items():
        print(f"{number}. {_described(table)}")
    question = _("Which table? Type its number, 1 to {count}:").format(count=len(tables))
    while (answer := input(question + " ").strip(" .")) not in numbered:
        pass
    return numbered[answer].address


def _described(table: Found) -> str:
    beacon = table.beacon
    facts = [
        _("{who}'s table").format(who=beacon.host) if beacon.host else _("An empty table"),
        GAME_TITLES.get(beacon.game or "", _("game not chosen")),
        _("{taken} of {seats} seats taken").format(taken=beacon.taken, seats=beacon.seats),
        _("password") if beacon.password else _("no password"),
        _("locked") * beacon.locked,
        _("playing") * beacon.playing,
    ]
    return f"{', '.join(filter(None, facts))}: {join_line(str(table.address))}"


def _print_json(table: Found) -> None:
    from kortnet.ui.lines.json_lines import print_json

    shown = ("host", "game", "taken", "seats", "password", "locked", "playing")
    facts = {field: getattr(table.beacon, field) for field in shown}
    print_json({"type": "table", "address": str(table.address), **facts})
