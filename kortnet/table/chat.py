"""What may be said, how often, and to whom."""

from kortnet.engine.actions import Say
from kortnet.engine.events import Told
from kortnet.engine.game import SomeGame
from kortnet.engine.news import Chat, TeamChat
from kortnet.engine.refusals import Refused
from kortnet.net.allowance import Allowances
from kortnet.table.broadcast import Subscriber
from kortnet.table.chat_history import ChatHistories
from kortnet.wire.limits import MAX_CHAT

LINES_PER_SECOND = 2
BURST = 20


class ChatRules:
    def __init__(self, histories: ChatHistories, *, limited: bool) -> None:
        self._histories = histories
        self._allowances = Allowances(LINES_PER_SECOND, BURST) if limited else None

    def hear(self, speaker: Subscriber, say: Say, game: SomeGame | None, now: float) -> Told:
        text, name = say.text.strip(), speaker.member.name
        if not text:
            raise Refused("empty_chat")
        if len(text) > MAX_CHAT:
            raise Refused("long_chat", most=MAX_CHAT)
        team = _team(speaker.seat, game) if say.team else None
        if self._allowances and not self._allowances.of(speaker.member.key).permits(now):
            raise Refused("chat_too_fast")
        chat = (TeamChat if team else Chat)(name, text, speaker.seat)
        self._histories.add(chat.line, team)
        return Told(chat, team)


def _team(seat: int | None, game: SomeGame | None) -> tuple[int, ...]:
    teams = game.teams(len(game.seats)) if game else ()
    if not game or not (own := [team for team in teams if seat in team]):
        raise Refused("no_partner")
    if not game.teams_may_confer():
        raise Refused("team_chat_closed")
    return own[0]
