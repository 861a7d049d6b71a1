"""`kortnet matches`."""

import json
from argparse import Namespace
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Literal

import msgspec

from kortnet.cli.console import note
from kortnet.engine.plaintext import harmless
from kortnet.engine.refusals import Refused
from kortnet.games import GAMES
from kortnet.league.journals import is_overtaken
from kortnet.league.scoring import was_broken_off
from kortnet.store import archive
from kortnet.store.copies import with_copies
from kortnet.store.journal import SavedMatch, last_mark, read_match
from kortnet.store.settings import Settings
from kortnet.text.words import Words

Result = Literal["finished", "unfinished", "lobby", "moved", "damaged"]


class Listing(msgspec.Struct, tag_field="type", tag="match", kw_only=True):
    date: str
    game: str | None = None
    players: list[str] = []
    result: Result
    winners: list[str] = []
    round: int | None = None
    moved_to: str | None = None
    tables: int | None = None  # in a room's own file, whose matches are also listed by themselves
    file: str


def run(arguments: Namespace, settings: Settings, words: Words) -> None:
    if not (listings := all_listings()):
        note(words("There are no saved matches."))
    for listing in listings:
        if arguments.json:
            print(json.dumps(msgspec.to_builtins(listing)))
        else:
            print(harmless(summary(listing, words)))
            print(harmless(f"    {listing.file}"))


def all_listings() -> list[Listing]:
    later: dict[str, SavedMatch] = {}
    paths = with_copies(archive.saved_tables(archive.matches_folder(), with_matches_of_rooms=True))
    return [listing for path in paths if (listing := _listing(path, later))]


def _listing(path: Path, later: dict[str, SavedMatch]) -> Listing | None:
    """`later` gathers the latest file of each table, which may know what became of this one."""
    date = ""
    with suppress(OSError, ValueError, OverflowError):
        played = datetime.fromtimestamp(path.stat().st_mtime).astimezone()
        date = played.isoformat(timespec="seconds")
    try:
        saved = read_match(path)
    except Refused as problem:
        if problem.code == "empty_journal" or not path.exists():
            return None
        return Listing(date=date, result="damaged", file=str(path))
    players = [member.name for table in saved.room.tables for member in table.seats]
    listing = Listing(
        date=date, game=saved.table.game, players=players, result="lobby", file=str(path)
    )
    latest, room = later.setdefault(saved.venue.identity, saved), saved.room
    if room.is_split:
        listing.tables = len(room.tables)
    elif saved.game and not archive.is_lobby(path):
        state = saved.game.state
        is_over = state.phase == "match_over"
        listing.result, listing.round = "finished" if is_over else "unfinished", state.round
        if is_overtaken(room, saved.table) or (not is_over and latest.room.term > room.term):
            listing.result, listing.moved_to = "moved", latest.moved_to
        elif state.winners and not was_broken_off(saved.game, last_mark(path).events):
            listing.winners = [players[seat] for seat in state.winners]
    if saved.moved_to is not None:
        listing.result, listing.moved_to = "moved", saved.moved_to
    return listing


def summary(listing: Listing, words: Words) -> str:
    columns = (
        listing.date[:16].replace("T", " "),
        listing.game and GAMES[listing.game].title,
        ", ".join(listing.players),
        _result(listing, words),
    )
    return "  ".join(filter(None, columns))


def _result(listing: Listing, words: Words) -> str:
    match listing.result:
        case "finished" if 0 < len(listing.winners) < len(listing.players):
            return words("won by {who}", who=words.listed(listing.winners))
        case "finished":
            return words("ended without a winner")
        case "unfinished":
            return words("unfinished, in round {round}", round=listing.round)
        case "lobby" if listing.tables:
            return words("all the tables of that evening")
        case "lobby":
            return words("between matches")
        case "moved" if not listing.moved_to:
            return words("moved to another laptop")
        case "moved":
            return words("moved to {address}", address=listing.moved_to)
        case "damaged":
            return words("cannot be read")
