"""What a league consists of: results, and corrections to them. None is ever changed or removed.

So two laptops agree as soon as each has the other's entries, in whatever order they came. An entry
travels and is stored as JSON, and is known by the digest of those very bytes.
"""

import hashlib
from typing import NamedTuple

import msgspec
from msgspec import Struct

from kortnet.engine.match_result import Label, MatchId, MatchResult, Moment
from kortnet.engine.plaintext import folded, tidy_name
from kortnet.engine.refusals import Refused
from kortnet.wire.framing import cleaned

MAX_ENTRY = 4096  # bytes
ID_SIZE = 16


class Alias(Struct, tag_field="kind", tag="alias"):
    """`name` is a spelling of `person`. With `name` itself as the person, it stands apart again."""

    at: Moment
    league: Label
    name: Label
    person: Label


class Strike(Struct, tag_field="kind", tag="strike"):
    """That match does not count or, with `on` false, counts again."""

    at: Moment
    league: Label
    match: MatchId
    on: bool = True


Correction = Alias | Strike
Entry = MatchResult | Correction
read_entry = msgspec.json.Decoder(Entry).decode
read_result = msgspec.json.Decoder(MatchResult).decode
read_correction = msgspec.json.Decoder(Correction).decode


class Filed(NamedTuple):
    """An entry that has been checked, as a row of the book."""

    id: bytes
    league: str  # folded
    title: str  # the league as it was spelled
    kind: str
    match: str | None
    at: int
    body: str


def filed(entry: Entry) -> Filed | None:
    """By way of its own JSON, so that 1 and 1.0 give one id on the host and on its guests."""
    try:
        return checked(msgspec.json.encode(read_entry(msgspec.json.encode(entry))))
    except msgspec.ValidationError:
        return None


def checked(body: bytes) -> Filed | None:
    """None for one that no kortnet would have made. Fields of later versions are let through."""
    try:
        if len(body) > MAX_ENTRY or cleaned(plain := msgspec.json.decode(body)) != plain:
            return None
        entry: Entry = read_entry(body)
        if not _makes_sense(entry):
            return None
    except (ValueError, RecursionError, Refused):
        return None
    digest = hashlib.sha256(body).digest()[:ID_SIZE]
    match = None if isinstance(entry, Alias) else entry.match
    league = entry.league
    return Filed(digest, folded(league), league, plain["kind"], match, entry.at, body.decode())


def _makes_sense(entry: Entry) -> bool:
    names = [entry.league] if entry.league else []
    if isinstance(entry, Alias):
        names += [entry.name, entry.person]
    elif isinstance(entry, MatchResult):
        players = entry.players
        names += [player.name for player in players]
        teams = {(player.team, player.place) for player in players if player.team is not None}
        if (
            len({folded(player.name) for player in players}) < len(players)
            or not entry.people
            or min(player.place for player in players) != 1
            or len(dict(teams)) < len(teams)  # partners with different places
            or (teams and (len(teams) < 2 or any(player.team is None for player in players)))
        ):
            return False
    return all(tidy_name(name) == name for name in names)
