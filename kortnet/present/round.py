"""A round in play: the game's own table, with the people round it."""

from msgspec.structs import replace

from kortnet.engine.screen import Fact, Now, Prompt, Screen, SeatCard, Text
from kortnet.present.queries import total_scores
from kortnet.present.stage import MatchStage
from kortnet.present.summaries import team_by_seat
from kortnet.present.viewer import Viewer

BAD_PING_MS = 150


class RoundStage(MatchStage):
    def __init__(self, viewer: Viewer) -> None:
        super().__init__(viewer)
        self._standing: object = None
        self._seats: list[SeatCard] = []

    def show(self, screen: Screen, now: Now) -> None:
        board, table = self.board, self.mirror.table
        screen.round = self.game.round(now)
        standing = (table, board.scores, self.mirror.pings, self.words)
        if standing != self._standing:  # rare, where cards move many times a second
            self._standing, self._seats = standing, self._bare_seats()
        for seat, bare in enumerate(self._seats):
            card = replace(bare, cards=board.cards[seat])
            self.game.dress(seat, card, now)
            screen.round.seats.append(card)

    def _bare_seats(self) -> list[SeatCard]:
        board, seats = self.board, []
        teams = team_by_seat(self.spec, len(board.cards))
        my_team = None if board.seat is None else teams.get(board.seat)
        for seat, name in enumerate(self.mirror.names):
            score, team = self.words("{points}p", points=board.scores[seat]), teams.get(seat)
            partner = team is not None and team == my_team and seat != board.seat
            card = SeatCard(name, 0, score, link_label(self.viewer, seat), team, partner)
            card.face, card.points = self.viewer.face(seat), board.scores[seat]
            seats.append(card)
        return seats

    def prompt(self, now: Now) -> Prompt:
        prompt = self.game.prompt(now)
        if self.board.seat is None and not (prompt.text or self.viewer.occasion.television):
            prompt.text = self.words("You are watching.")
        return prompt

    def facts(self) -> list[Fact]:
        return [Fact("scores", total_scores(self.viewer)), *self.game.facts()]


def link_label(viewer: Viewer, seat: int) -> Text:
    person, ping, words = viewer.mirror.table.seats[seat], viewer.mirror.ping(seat), viewer.words
    if person.bot:
        return Text(words("bot"), "quiet")
    if person.on_break:
        return Text(words("break"), "warning")
    if not person.connected:
        return Text(words("by bot") if person.stand_in else words("away"), "warning")
    if ping is None:
        return Text("", "quiet")
    return Text(f"{min(ping, 999)}ms", "urgent" if ping >= BAD_PING_MS else "quiet")
