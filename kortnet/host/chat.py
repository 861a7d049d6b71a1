"""What may be said, how often, and to whom."""

from kortnet.host.audience import Viewer
from kortnet.net.allowance import Allowances
from kortnet.rules.game import AnyGame
from kortnet.rules.outcomes import Event, Refused, Told
from kortnet.wire.actions import Say
from kortnet.wire.limits import MAX_CHAT

LINES_PER_SECOND = 2
BURST = 20


class Chat:
    def __init__(self, *, limited: bool) -> None:
        self._allowances = Allowances(LINES_PER_SECOND, BURST) if limited else None

    def hear(self, speaker: Viewer, say: Say, game: AnyGame | None, now: float) -> Told:
        text, name = say.text.strip(), speaker.member.name
        if not text:
            raise Refused("empty_chat")
        if len(text) > MAX_CHAT:
            raise Refused("long_chat", most=MAX_CHAT)
        team = _team(speaker.seat, game) if say.team else None
        if self._allowances and not self._allowances.of(name).permits(now):
            raise Refused("chat_too_fast")
        return Told(Event("team_chat" if team else "chat", speaker.seat, who=name, text=text), team)


def _team(seat: int | None, game: AnyGame | None) -> tuple[int, int]:
    if seat is None or game is None or (partner := game.partner(seat)) is None:
        raise Refused("no_partner")
    if not game.teams_may_confer():
        raise Refused("team_chat_closed")
    return seat, partner
