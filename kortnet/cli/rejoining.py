"""`--resume` for a table that may have gone on elsewhere while its host was away."""

from contextlib import suppress

import trio

from kortnet.cli.console import note
from kortnet.cli.resuming import was_finished_elsewhere
from kortnet.client.locating import locate
from kortnet.client.terms import recall
from kortnet.engine.news import BranchKept
from kortnet.engine.refusals import Refused
from kortnet.league.journals import keep_results
from kortnet.net.address import Address, is_loopback, parse_address
from kortnet.present.narration import narrate
from kortnet.room.saved import SavedMatch
from kortnet.room.scorekeeper import undone_results
from kortnet.store.access import key_digest
from kortnet.store.archive import mark_moved, matches_folder
from kortnet.store.journal import damaged
from kortnet.store.keys import Keyring
from kortnet.text.words import Words
from kortnet.wire.messages import Hello

LOOKING_SECONDS = 1.5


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
    if later := recall(table_of(saved)).later_than(saved.room.term):
        return later.host or saved.moved_to
    host = parse_address(saved.moved_to).host
    there = [one.name for one in saved.room.people if one.address == host]
    return f"{there[0]} ({saved.moved_to})" if len(there) == 1 else saved.moved_to


def table_of(saved: SavedMatch) -> bytes:
    from kortnet.net.certificate import fingerprint  # joining needs no cryptography

    try:
        return fingerprint(saved.access.identity)
    except ValueError:
        raise damaged(saved.path, 1) from None


def own_name_in(saved: SavedMatch, keys: Keyring) -> str | None:
    """The name that this account has at that table, the host's first."""
    room = saved.room
    host = (room.host or room.leader) if room.hosted else None
    account = key_digest(keys.account(table_of(saved)))
    own = [member.name for member in room.people if member.account == account]
    if host in own or (not own and saved.path.parent.resolve() == matches_folder().resolve()):
        return host  # a match in this account's own folder is its own, even if the keys are lost
    return own[0] if own and (len(own) == 1 or room.hosted) else None


async def _find(saved: SavedMatch) -> Address | None:
    def is_later(hello: Hello) -> bool:
        return hello.term > saved.room.term and not hello.tentative

    places = [Address(host, saved.access.port) for host in saved.room.laptops.values()]
    places += [parse_address(saved.moved_to)] if saved.moved_to else []
    search = not all(is_loopback(place.host) for place in places)
    with trio.move_on_after(LOOKING_SECONDS if places else 0), suppress(Refused):
        table = table_of(saved)
        if greeting := await locate(table, is_later, lambda: places, search=search):
            greeting.link.close()
            return greeting.address
    return None
