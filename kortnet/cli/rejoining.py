"""`--resume` for a table that may have gone on elsewhere while its host was away."""

from argparse import Namespace
from contextlib import suppress

import trio

from kortnet.cli.console import note
from kortnet.cli.own_table import OwnTable
from kortnet.cli.resuming import was_finished_elsewhere
from kortnet.cli.sitting import make_ticket, sit
from kortnet.client.joining import Admission, Ticket, enter, knock
from kortnet.client.locating import locate
from kortnet.client.terms import recall
from kortnet.engine.news import BranchKept
from kortnet.engine.refusals import Refused
from kortnet.league.journals import keep_results
from kortnet.net.address import Address, is_loopback, parse_address
from kortnet.net.certificate import fingerprint
from kortnet.present.narration import narrate
from kortnet.present.summaries import join_line
from kortnet.present.viewer import ViewerSetup
from kortnet.room.saved import SavedMatch
from kortnet.room.scorekeeper import undone_results
from kortnet.store.archive import mark_moved, matches_folder
from kortnet.store.journal import damaged
from kortnet.store.keys import Keyring
from kortnet.store.settings import Settings
from kortnet.store.venue import key_digest
from kortnet.text.words import Words
from kortnet.wire.messages import Hello

LOOKING_SECONDS = 1.5


def rejoined(saved: SavedMatch, arguments: Namespace, settings: Settings, words: Words) -> bool:
    """If the table lives on another machine: sit down there or, without a seat, say where it is."""
    if not (address := trio.run(where_it_went, saved, arguments.resume is not True, words)):
        return False
    if arguments.headless:
        from kortnet.cli.headless import where_it_is

        print(where_it_is(address, words, as_json=arguments.json))
        return True
    ticket = make_ticket(arguments, settings, words)
    ticket.name = arguments.name or own_name_in(saved, ticket.keys) or ticket.name
    ticket.password = arguments.password
    note(words("The table has moved to another laptop: {line}", line=join_line(str(address))))
    admission = trio.run(enter_moved, address, ticket, saved)
    sit(admission, ticket, OwnTable(ticket), arguments, settings, words, ViewerSetup())
    return True


async def where_it_went(saved: SavedMatch, is_named: bool, words: Words) -> Address | None:
    """None if it is to be resumed here. If its file `is_named`, an older copy will do."""
    if not (address := await _find(saved)):
        if not is_named and was_finished_elsewhere(saved):
            raise Refused("finished_elsewhere")
        if not is_named and saved.moved_to:
            raise Refused("match_moved", address=_holder(saved), path=str(saved.path))
        return None
    if not saved.moved_to:
        mark_moved(saved.path, saved.length, str(address))
        if undone := undone_results(saved.room):
            with suppress(Refused):  # the table says so, if results cannot be kept
                keep_results(undone)
        if saved.room.played_alone:
            note(narrate(BranchKept(), words))
    return address


def _holder(saved: SavedMatch) -> str:
    """Who had the table last, as far as this laptop knows."""
    assert saved.moved_to
    if later := recall(_table_of(saved)).later_than(saved.room.term):
        return later.host or saved.moved_to
    host = parse_address(saved.moved_to).host
    there = [one.name for one in saved.room.people if one.address == host]
    return f"{there[0]} ({saved.moved_to})" if len(there) == 1 else saved.moved_to


def _table_of(saved: SavedMatch) -> bytes:
    try:
        return fingerprint(saved.venue.identity)
    except ValueError:
        raise damaged(saved.path, 1) from None


def own_name_in(saved: SavedMatch, keys: Keyring) -> str | None:
    """The name that this account has at that table, the host's first."""
    room = saved.room
    host = (room.host or room.leader) if room.hosted else None
    account = key_digest(keys.account(_table_of(saved)))
    own = [member.name for member in room.people if member.account == account]
    if host in own or (not own and saved.path.parent.resolve() == matches_folder().resolve()):
        return host  # a match in this account's own folder is its own, even if the keys are lost
    return own[0] if own and (len(own) == 1 or room.hosted) else None


async def _find(saved: SavedMatch) -> Address | None:
    def is_later(hello: Hello) -> bool:
        return hello.term > saved.room.term and not hello.tentative

    places = [Address(host, saved.venue.port) for host in saved.room.laptops.values()]
    places += [parse_address(saved.moved_to)] if saved.moved_to else []
    search = not all(is_loopback(place.host) for place in places)
    with trio.move_on_after(LOOKING_SECONDS if places else 0), suppress(ValueError):
        table = fingerprint(saved.venue.identity)
        if greeting := await locate(table, is_later, lambda: places, search=search):
            greeting.link.close()
            return greeting.address
    return None


async def enter_moved(address: Address, ticket: Ticket, saved: SavedMatch) -> Admission:
    greeting = await knock(address)
    if greeting.table != fingerprint(saved.venue.identity):
        greeting.link.close()
        raise Refused("join_broke_off", address=str(address))
    return await enter(greeting, ticket)
