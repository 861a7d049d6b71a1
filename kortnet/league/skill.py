"""What one match does to its players' ratings, by openskill's Bradley-Terry model.

A match counts as a duel between each two sides, and a shared place as a drawn duel. So a better
place never gives less, and beating more people gives more.
"""

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from kortnet.engine.match_result import Placing

if TYPE_CHECKING:
    from openskill.models import BradleyTerryFull


class Skill(NamedTuple):
    """`mu` is the rating, and `sigma` how unsure it is."""

    mu: float = 25
    sigma: float = 25 / 3


BOT_SKILLS = {"easy": Skill(20, 3), "normal": Skill(25, 3), "hard": Skill(30, 3)}


def skills_after(players: Sequence[Placing], skills: Sequence[Skill]) -> list[Skill]:
    sides: dict[int, list[int]] = {}
    for seat, player in enumerate(players):
        sides.setdefault(seat if player.team is None else player.team, []).append(seat)
    model = _model()
    rated = model.rate(
        [[model.rating(*skills[seat]) for seat in side] for side in sides.values()],
        ranks=[players[side[0]].place for side in sides.values()],
    )
    by_seat = {
        seat: Skill(rating.mu, rating.sigma)
        for side, ratings in zip(sides.values(), rated, strict=True)
        for seat, rating in zip(side, ratings, strict=True)
    }
    return [by_seat[seat] for seat in range(len(players))]


@cache
def _model() -> "BradleyTerryFull":
    from openskill.models import BradleyTerryFull  # not needed while the stored ratings hold

    # Spelled out, so that a change in the library's defaults cannot split a league. Luck, `beta`,
    # and drift, `tau`, are three times the usual: these are cards, and leagues last for years.
    # The usual `gamma` keeps ratings unsure, and so jumpy, for hundreds of matches.
    return BradleyTerryFull(*Skill(), beta=12.5, kappa=0.0001, gamma=lambda *_: 1.0, tau=0.25)
