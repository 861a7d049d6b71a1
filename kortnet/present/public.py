"""The part of a round's screen that is the same for everyone who reads one language.

On a host, one serves all the pages at a table, and is fed only what everyone there is sent.
"""

import math
from collections import deque
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from kortnet.engine.events import Event, Race
from kortnet.engine.game import MatchView
from kortnet.engine.news import TakenBack
from kortnet.engine.presenting import Onlooker
from kortnet.engine.screen import Cue, Moment, Now, Round, SeatCard, Text
from kortnet.engine.spec import SomeSpec
from kortnet.engine.table_view import Person, TableView
from kortnet.games import GAMES
from kortnet.present.faces import face_of
from kortnet.present.messages import NEWS_SECONDS
from kortnet.present.narration import narrate
from kortnet.present.summaries import team_by_seat
from kortnet.text.words import Words

BAD_PING_MS = 150
STORY_LINES, MOVES_KEPT = 4, 40
MOMENT_SECONDS = 1.4


class Line(NamedTuple):
    """One move, with its effects."""

    serial: int
    text: str
    event: Event
    until: float  # when it leaves the story; 0 for one that was never in it


class PublicScreen:
    def __init__(self, words: Words) -> None:
        self.words = words
        self.cues: list[Cue] = []  # of the latest change
        self.serial = 0  # of the latest change
        self.moves: deque[Line] = deque(maxlen=MOVES_KEPT)
        self.stale_at = math.inf
        self._story: deque[Line] = deque(maxlen=STORY_LINES)
        self._onlooker: Onlooker[MatchView] | None = None
        self._table: TableView | None = None
        self._setting: object = None
        self._seats: list[SeatCard] = []  # as they are apart from the game
        self._bad_pings: dict[str, int] = {}
        self._deadlines: Mapping[str, float] = {}
        self._moment: tuple[Moment | None, float] = None, 0
        self._moments = 0
        self._round: Round | None = None

    def see(
        self,
        table: TableView,
        board: MatchView | None,
        deadlines: Mapping[str, float],
        events: Sequence[Event],
        now: float,
    ) -> None:
        self.serial, self.cues, self._round, self._deadlines = self.serial + 1, [], None, deadlines
        if not (board and table.game):
            return
        spec, onlooker = GAMES[table.game], self._onlooker
        if table is not self._table or not onlooker or board.scores != onlooker.board.scores:
            onlooker = self._set_table(spec, table, board)
        self.cues = onlooker.notice(board, events, now)
        if moment := onlooker.moment(events):
            self._moments += 1  # and not the serial, whose gaps would give a signal away
            self._moment = replace(moment, serial=self._moments), now + MOMENT_SECONDS
        if events:
            self._tell(spec, onlooker, events, now)

    def take_pings(self, pings: Mapping[str, int | None]) -> None:
        """Only a bad one is shown, and in tens: an idle table must leave the battery alone."""
        bad = {
            who: min(round(ms, -1), 990) for who, ms in pings.items() if ms and ms >= BAD_PING_MS
        }
        if bad != self._bad_pings and self._table and self._onlooker:
            self._bad_pings, self._round = bad, None
            self._set_table(GAMES[self._table.game or ""], self._table, self._onlooker.board)

    def round(self, time: float) -> Round:
        """The very same object for as long as nothing has changed."""
        if self._round is None or self.stale_at <= time:
            assert self._onlooker
            now, (moment, until) = Now(time), self._moment
            self._round = replace(
                self._onlooker.round(self._seats, self._deadlines, now),
                story=[line.text for line in self._story if now.before(line.until)],
                moment=moment if now.before(until) else None,
            )
            self.stale_at = now.stale_at
        return self._round

    def _set_table(self, spec: SomeSpec, table: TableView, board: MatchView) -> Onlooker[MatchView]:
        names = [person.name for person in table.seats]
        # No true table changes size in a round, but the host is not trusted.
        setting = table.match, table.round, table.game, len(names)
        if setting != self._setting or not self._onlooker:
            self._onlooker = spec.load_presenter().onlooker(board, names, self.words)
            self._setting, self._moment = setting, (None, 0)
            self._story.clear()
            self.moves.clear()
        self._table, self._onlooker.names = table, names
        self._seats = seat_cards(spec, table.seats, board.scores, self._bad_pings, self.words)
        return self._onlooker

    def _tell(
        self, spec: SomeSpec, onlooker: Onlooker[MatchView], events: Sequence[Event], now: float
    ) -> None:
        names, words, phrases = onlooker.names, self.words, spec.phrases
        if any(type(event) is TakenBack for event in events):
            self._story.clear()
            self.moves.clear()
        if not (told := [event for event in events if is_in_story(event, spec)]):
            return
        sentences = [narrate(event, words, names, spec) for event in told]
        for event, sentence in zip(told, sentences, strict=True):
            if type(event) in onlooker.routine:
                self.cues.append(Cue("told", sentence))
        if not (text := phrases.tell_move(told, names, words) or " ".join(filter(None, sentences))):
            return
        line = Line(self.serial, text, told[0], 0)
        for lines in (self.moves, self._story):
            if lines and phrases.sums_up(line.event, lines[-1].event):
                lines.pop()
        self.moves.append(line)
        if any(type(event) not in phrases.fleeting for event in told):
            seconds = math.inf if isinstance(line.event, phrases.lasting) else NEWS_SECONDS
            self._story.append(line._replace(until=now + seconds))


def is_in_story(event: Event, spec: SomeSpec) -> bool:
    """Gestures are not: they must be seen as they are made."""
    return not event.secret and (type(event) in spec.events or type(event) is Race)


def seat_cards(
    spec: SomeSpec,
    people: Sequence[Person],
    scores: Sequence[int],
    bad_pings: Mapping[str, int],
    words: Words,
) -> list[SeatCard]:
    teams = team_by_seat(spec, len(people))
    return [
        SeatCard(
            person.name,
            0,
            words("{points}p", points=points).replace("-", "−"),
            link_label(person, bad_pings.get(person.name), words),
            teams.get(seat),
            face=face_of(person),
            points=points,
            handicap=f"−{person.handicap}" if person.handicap else "",
        )
        for seat, (person, points) in enumerate(zip(people, scores, strict=True))
    ]


def link_label(person: Person, ping: int | None, words: Words) -> Text:
    if person.bot:
        return Text(words("bot"), "quiet")
    if person.on_break:
        return Text(words("break"), "warning")
    if not person.connected:
        return Text(words("by bot") if person.stand_in else words("away"), "warning")
    if ping and ping >= BAD_PING_MS:
        return Text(f"{min(ping, 999)}ms", "urgent")
    return Text("", "quiet")
