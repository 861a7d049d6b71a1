"""A round in play: the game's own table, with the people round it."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from kortnet.engine.screen import Fact, Now, Prompt, Screen, SeatCard, Text
from kortnet.engine.sharing import kept, shared
from kortnet.engine.spec import SomeSpec
from kortnet.engine.table_view import Person, TableView
from kortnet.present.faces import face_of
from kortnet.present.queries import total_scores
from kortnet.present.stage import MatchStage
from kortnet.present.summaries import team_by_seat
from kortnet.present.viewer import Viewer
from kortnet.text.words import Words

BAD_PING_MS = 150


class RoundStage(MatchStage):
    def __init__(self, viewer: Viewer) -> None:
        super().__init__(viewer)
        self._bare_seats = kept(_bare_seats)

    def show(self, screen: Screen, now: Now) -> None:
        mirror, game = self.mirror, self.game
        seats = self._bare_seats(
            mirror.table, game.board.scores, mirror.pings, self.spec, self.viewer.words
        )
        screen.round = game.round(seats, now)

    def prompt(self, now: Now) -> Prompt:
        prompt = self.game.prompt(now)
        if prompt.text or self.board.seat is not None or self.viewer.setup.television:
            return prompt
        return Prompt(self.words("You are watching."), "plain")

    def facts(self) -> list[Fact]:
        return [Fact("scores", total_scores(self.viewer)), *self.game.facts()]


def _bare_seats(
    table: TableView,
    scores: Sequence[int],
    pings: Mapping[str, int | None],
    spec: SomeSpec,
    words: Words,
) -> list[SeatCard]:
    teams, seats = team_by_seat(spec, len(table.seats)), []
    my_team = None if table.seat is None else teams.get(table.seat)
    for seat, (person, points) in enumerate(zip(table.seats, scores, strict=True)):
        score, team = words("{points}p", points=points), teams.get(seat)
        link = link_label(person, pings.get(person.name), words)
        partner = team is not None and team == my_team and seat != table.seat
        face = face_of(person)
        card = SeatCard(person.name, 0, score, link, team, partner, face=face, points=points)
        if person.handicap:
            card = replace(card, handicap=f"−{person.handicap}")
        seats.append(_first_made(card))
    return seats


@shared
def _first_made(card: SeatCard) -> SeatCard:
    """The same object for an equal seat, which the games' caches then need not compare."""
    return card


def link_label(person: Person, ping: int | None, words: Words) -> Text:
    if person.bot:
        return Text(words("bot"), "quiet")
    if person.on_break:
        return Text(words("break"), "warning")
    if not person.connected:
        return Text(words("by bot") if person.stand_in else words("away"), "warning")
    if ping is None:
        return Text("", "quiet")
    return Text(f"{min(ping, 999)}ms", "urgent" if ping >= BAD_PING_MS else "quiet")
