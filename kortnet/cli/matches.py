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
from kortnet.league.scoring import was_broken_off
from kortnet.store import archive
from kortnet.store.copies import with_copies
from kortnet.store.journal import last_mark, read_match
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
    file: str


def run(arguments: Namespace, settings: Settings, words: Words) -> None:
    listings = list(
        filter(None, map(_listing, with_copies(archive.saved_tables(archive.matches_folder()))))
    )
    if not listings:
        note(words("There are no saved matches."))
    for listing in listings:
        if arguments.json:
            print(json.dumps(msgspec.to_builtins(listing)))
        else:
            print(harmless(_summary(listing, words)))
            print(harmless(f"    {listing.file}"))


def _listing(path: Path) -> Listing | None:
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
    players = [member.name for member in saved.room.seats]
    listing = Listing(
        date=date, game=saved.room.game, players=players, result="lobby", file=str(path)
    )
    if saved.game and not archive.is_lobby(path):
        state = saved.game.state
        listing.result = "finished" if state.phase == "match_over" else "unfinished"
        listing.round = state.round
        if state.winners and not was_broken_off(saved.game, last_mark(path).events):
            listing.winners = [players[seat] for seat in state.winners]
    if saved.moved_to is not None:
        listing.result, listing.moved_to = "moved", saved.moved_to
    return listing


def _summary(listing: Listing, words: Words) -> str:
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
        case "lobby":
            return words("between matches")
        case "moved":
            return words("moved to {address}", address=listing.moved_to)
        case "damaged":
            return words("cannot be read")
