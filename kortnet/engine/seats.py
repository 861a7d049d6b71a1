"""Seats are numbered from 0, in the order of play."""

from typing import Annotated

from msgspec import Meta

MAX_SEATS = 10
Seat = Annotated[int, Meta(ge=0, lt=MAX_SEATS)]

FACES = 12
Face = Annotated[int, Meta(ge=0, lt=FACES)]


def team_letter(team: int) -> str:
    return "ABCDE"[team]
