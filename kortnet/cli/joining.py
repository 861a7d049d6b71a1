"""`kortnet join`."""

import getpass
import sys
import time
from argparse import Namespace
from collections.abc import Awaitable, Callable
from functools import partial

import trio

from kortnet.cli.console import has_terminal, note, wants_full_screen, warn
from kortnet.cli.seat import LaptopSeat, make_ticket
from kortnet.cli.sitting import sit
from kortnet.client.joining import Greeting, Ticket, knock
from kortnet.engine.plaintext import tidy_name
from kortnet.engine.refusals import Refused
from kortnet.games import GAMES
from kortnet.net.address import Address, is_loopback
from kortnet.net.discovery import Found, search
from kortnet.present.summaries import join_line
from kortnet.store.settings import Settings
from kortnet.store.table_names import likely_names
from kortnet.text.words import Words

SEARCH_SECONDS = 10
PASSWORD_TRIES = 3


class _SeveralNamesError(Exception):
    def __init__(self, names: list[str]) -> None:
        self.names = names


def run(arguments: Namespace, settings: Settings, words: Words) -> None:
    if not (address := arguments.address or _find_table(arguments, words)):
        return
    ticket = make_ticket(arguments, settings, words)
    ticket.watch, ticket.password = arguments.watch, arguments.password
    ticket.league = arguments.league or ""
    seat = LaptopSeat(ticket, arguments, settings)
    attempt = partial(_join, address, seat, arguments, words)
    while True:
        try:
            _asking_for_password(attempt, ticket, words)
            break
        except _SeveralNamesError as several:
            ticket.name = arguments.name = _choose_name(several.names, arguments, words)
        except Refused as refused:
            if refused.code != "name_taken" or arguments.json or not has_terminal():
                raise
            ticket.name = arguments.name = _another_name(ticket.name, words)
    sit(seat, arguments, settings, words)


async def _greet(address: Address, words: Words) -> Greeting:
    """The address may be that of a former host, of a table that this account has been at."""
    try:
        return await knock(address)
    except Refused as refused:
        if refused.code != "nothing_listens" or is_loopback(address.host):
            raise
        known = [found.address for found in await search() if likely_names(found.beacon.table)]
        if len(known) != 1:
            raise
    note(words("The table has moved to another laptop: {line}", line=join_line(str(known[0]))))
    return await knock(known[0])


async def _join(address: Address, seat: LaptopSeat, arguments: Namespace, words: Words) -> None:
    """The remembered name may be someone else's by now, so the one used here before goes first."""
    greeting = await _greet(address, words)
    match [] if arguments.name else likely_names(greeting.table):
        case [name]:
            seat.ticket.name = name
        case [_, _, *_] as names:
            greeting.link.close(abandon=True)  # the table would not wait for the answer
            raise _SeveralNamesError(names)
    await seat.sit_down(greeting)


def _choose_name(names: list[str], arguments: Namespace, words: Words) -> str:
    if arguments.json or not has_terminal():
        raise Refused("several_names", names=", ".join(names))
    question = words("Who are you? Type your number, 1 to {count}:", count=len(names))
    return names[_choose(names, question)]


def _another_name(taken: str, words: Words) -> str:
    question = words("Someone there is called {who}. Type another name:", who=taken)
    while True:
        try:
            return tidy_name(input(question + " "))
        except Refused as refused:
            warn(refused, words)


def _asking_for_password(
    attempt: Callable[[], Awaitable[None]], ticket: Ticket, words: Words
) -> None:
    for _try in range(PASSWORD_TRIES):
        try:
            return trio.run(attempt)
        except Refused as refused:
            if refused.code not in ("password_needed", "wrong_password") or not has_terminal():
                raise
            if refused.code == "wrong_password":
                warn(refused, words)
            ticket.password = getpass.getpass(words("The table's password:") + " ")
    return trio.run(attempt)


def _find_table(arguments: Namespace, words: Words) -> Address | None:
    """The table to join, or None once several have been listed for a script to choose from."""
    give_up = time.monotonic() + SEARCH_SECONDS
    if not (tables := trio.run(search)):
        note(words("Looking for a table… Is it open, and are you on the same network as the host?"))
    while not tables:
        if time.monotonic() > give_up:
            raise Refused("no_tables_from_mac" if sys.platform == "darwin" else "no_tables")
        tables = trio.run(search)
    if len(tables) == 1:
        note(_described(tables[0], words))
        return tables[0].address
    if wants_full_screen(arguments):
        question = words("Which table? Type its number, 1 to {count}:", count=len(tables))
        return tables[_choose([_described(table, words) for table in tables], question)].address
    for table in tables:
        if arguments.json:
            _print_json(table)
        else:
            print(_described(table, words))
    sys.stdout.flush()
    warn(Refused("several_tables"), words)
    return None


def _choose(lines: list[str], question: str) -> int:
    """The index of the line whose number is typed."""
    numbered = {str(index + 1): index for index in range(len(lines))}
    for number, line in zip(numbered, lines, strict=True):
        print(f"{number}. {line}")
    while (answer := input(question + " ").strip(" .")) not in numbered:
        pass
    return numbered[answer]


def _described(table: Found, words: Words) -> str:
    return f"{facts_of(table, words)}: {join_line(str(table.address))}"


def facts_of(table: Found, words: Words) -> str:
    beacon = table.beacon
    facts = [
        words("{who}'s table", who=beacon.host) if beacon.host else words("An empty table"),
        GAMES.title_of(beacon.game) if beacon.game else words("game not chosen"),
        words("{taken} of {seats} seats taken", taken=beacon.taken, seats=beacon.seats),
        words("password") if beacon.password else words("no password"),
        words("locked") if beacon.locked else "",
        words("playing") if beacon.playing else "",
    ]
    return ", ".join(filter(None, facts))


def _print_json(table: Found) -> None:
    from kortnet.frontends.lines.json_lines import print_json

    shown = ("host", "game", "taken", "seats", "password", "locked", "playing")
    facts = {field: getattr(table.beacon, field) for field in shown}
    print_json({"type": "table", "address": str(table.address), **facts})
