"""`kortnet matches`."""

import json
from argparse import Namespace
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Literal

import msgspec

from kortnet.cli.console import note
from kortnet.engine.game import SomeGame
from kortnet.engine.match_result import result_numbered
from kortnet.engine.plaintext import harmless
from kortnet.engine.refusals import Refused
from kortnet.engine.screen import Face
from kortnet.engine.table_view import Person
from kortnet.games import GAMES
from kortnet.league.scoring import was_broken_off
from kortnet.present.faces import face_of
from kortnet.present.records import aligned
from kortnet.room.match_files import derive_all
from kortnet.room.saved import SavedMatch, read_match
from kortnet.room.saved_results import is_overtaken
from kortnet.store import archive
from kortnet.store.copies import with_copies
from kortnet.store.document import FIRST_TABLE
from kortnet.store.journal import last_mark
from kortnet.store.settings import Settings
from kortnet.table.state import Member, TableState
from kortnet.text.words import Words

MOST_NAMED = 4
Result = Literal["finished", "unfinished", "lobby", "moved", "damaged"]


class Listing(msgspec.Struct, tag_field="type", tag="match", kw_only=True):
    date: str
    game: str | None = None
    players: list[str] = []
    result: Result
    winners: list[str] = []
    round: int | None = None
    moved_to: str | None = None
    tables: int | None = (
        None  # for an evening's journal, whose matches are also listed by themselves
    )
    file: str
    faces: list[Face] = []  # for a page, and not in `--json`


def run(arguments: Namespace, settings: Settings, words: Words) -> None:
    if not (listings := all_listings()):
        note(words("There are no saved matches."))
    elif arguments.json:
        for listing in listings:
            fields = msgspec.to_builtins(listing)
            del fields["faces"]
            print(json.dumps(fields))
    else:
        headings = [words("when"), words("game"), words("players"), words("result"), ""]
        rows = [_cells(one, words, with_file=arguments.files) for one in listings]
        print("\n".join(aligned([headings, *rows], to_the_left=len(headings))))


def all_listings() -> list[Listing]:
    later: dict[str, SavedMatch] = {}
    derive_all(folder := archive.matches_folder())
    paths = with_copies(archive.saved_files(folder))
    return [listing for path in paths for listing in _listings(path, later)]


def _listings(path: Path, later: dict[str, SavedMatch]) -> list[Listing]:
    """`later` gathers the latest file of each table, which may know what became of this one."""
    try:
        return listings_of(read_match(path), later)
    except Refused as problem:
        if problem.code == "empty_journal" or not path.exists():
            return []
        return [Listing(date=_date_of(path), result="damaged", file=str(path))]


def _date_of(path: Path) -> str:
    with suppress(OSError, ValueError, OverflowError):
        return (
            datetime.fromtimestamp(path.stat().st_mtime).astimezone().isoformat(timespec="seconds")
        )
    return ""


def listings_of(saved: SavedMatch, later: dict[str, SavedMatch]) -> list[Listing]:
    path, date = saved.path, _date_of(saved.path)
    latest, is_lobby = later.setdefault(saved.access.identity, saved), archive.is_lobby(path)
    if is_lobby and last_mark(path).over:  # it was closed on purpose
        return []
    listings = [
        _of_match(saved, table, game, latest, date)
        for table, game in zip(saved.room.tables, saved.games, strict=True)
        if game and not is_lobby
        if path.suffix == archive.MATCH or game.state.phase != "match_over"
    ]
    if saved.is_evening or not listings:
        lobby = Listing(date=date, game=saved.table.game, result="lobby", file=str(path))
        _seat(lobby, [member for table in saved.room.tables for member in table.seats])
        lobby.tables = len(saved.room.tables) if saved.is_evening else None
        listings.insert(0, lobby)
    if saved.moved_to is not None:
        for listing in listings:
            listing.result, listing.moved_to = "moved", saved.moved_to
    return listings


def _of_match(
    saved: SavedMatch, table: TableState, game: SomeGame, latest: SavedMatch, date: str
) -> Listing:
    room, state, mark = saved.room, game.state, last_mark(saved.path)
    is_over = mark.over or state.phase == "match_over"
    listing = Listing(
        date=date,
        game=table.game,
        result="finished" if is_over else "unfinished",
        round=state.round,
        file=str(saved.path),
    )
    _seat(listing, table.seats)
    if is_overtaken(room, table) or (not is_over and latest.room.term > room.term):
        listing.result, listing.moved_to = "moved", latest.moved_to
    elif filed := result_numbered(table.match, room.results):
        listing.winners = [player.name for player in filed.winners]
    elif not was_broken_off(game, mark.events.get(FIRST_TABLE, [])):
        listing.winners = [listing.players[seat] for seat in state.winners]
    return listing


def _seat(listing: Listing, members: list[Member]) -> None:
    listing.players = [one.name for one in members]
    listing.faces = [face_of(Person(one.name, bot=one.bot, face=one.face)) for one in members]


def _cells(listing: Listing, words: Words, *, with_file: bool) -> list[str]:
    players = listing.players
    if len(players) > MOST_NAMED:
        players = [*players[: MOST_NAMED - 1], f"+{len(players) - MOST_NAMED + 1}"]
    cells = [
        listing.date[:16].replace("T", " "),
        GAMES[listing.game].title if listing.game else "",
        ", ".join(players),
        outcome_of(listing, words),
        listing.file if with_file or listing.result == "damaged" else "",
    ]
    return [*map(harmless, cells)]


def outcome_of(listing: Listing, words: Words) -> str:
    match listing.result:
        case "finished" if 0 < len(listing.winners) < len(listing.players):
            return words("won by {who}", who=words.listed(listing.winners))
        case "finished":
            return words("a draw") if listing.winners else words("ended early")
        case "unfinished":
            return words("unfinished, in round {round}", round=listing.round)
        case "lobby" if listing.tables:
            return words("unfinished evening")
        case "lobby":
            return words("between matches")
        case "moved" if not listing.moved_to:
            return words("moved to another laptop")
        case "moved":
            return words("moved to {address}", address=listing.moved_to)
        case "damaged":
            return words("cannot be read")
