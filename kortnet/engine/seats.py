"""Seats, numbered from 0 in the order of play, and who is in one: their face, or a bot's level."""

from typing import Annotated, Literal

from msgspec import Meta

MAX_HANDICAP = 9
MAX_SEATS = 10
Seat = Annotated[int, Meta(ge=0, lt=MAX_SEATS)]

MAX_TABLES = 16
TableNumber = Annotated[int, Meta(ge=1, le=MAX_TABLES)]
# Who gives up a seat to those who wait.
Turns = Literal["longest", "losers", "off"]
MAX_TOURNAMENT_MATCHES = 12

FACES = 12
Face = Annotated[int, Meta(ge=0, lt=FACES)]
Level = Literal["easy", "normal", "hard"]
LEVELS: tuple[Level, ...] = ("easy", "normal", "hard")


def team_letter(team: int) -> str:
    return "ABCDE"[team]
