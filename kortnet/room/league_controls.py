"""The commands about the league. What needs the host's results waits here for a worker."""

from collections import deque

from msgspec.structs import replace

from kortnet.engine import actions
from kortnet.engine.house_rules import nearest
from kortnet.engine.league_view import Suggestion
from kortnet.engine.match_result import MatchResult, result_numbered
from kortnet.engine.news import Included
from kortnet.engine.plaintext import folded, name_key, tidy_name
from kortnet.engine.refusals import Refused
from kortnet.league.at_table import LeagueNews, MoveResult, Question, Request
from kortnet.league.corrections import SHORTEST_ID
from kortnet.league.standings import Pool
from kortnet.room.context import News
from kortnet.room.state import RoomState
from kortnet.table.state import Member

MAX_REQUESTS = 64
MAX_OPENED = 32


class LeagueControls:
    def __init__(self, room: RoomState, news: News, *, is_solo: bool) -> None:
        self.by_table: list[LeagueNews] = []
        self.requests: deque[Request] = deque()
        self._room, self._news, self._is_solo = room, news, is_solo
        self._last_leagues: dict[Member, str] = {}
        self._asking: set[Member] = set()  # for the league's results, without belonging to it
        self._let_in: set[Member] = set()  # all the same, on the host's word

    @property
    def is_open(self) -> bool:
        """Whether the room may have the host's results of its league."""
        return self.has_opened(self._room.league)

    @property
    def is_withheld(self) -> bool:
        """Someone else has named a league, and the host's laptop has one of that name."""
        return not self.is_open and folded(self._room.league) in map(folded, self.at(1).leagues)

    def has_opened(self, league: str) -> bool:
        return not league or folded(league) in (self._room.open_leagues or ())

    def open(self) -> None:
        if not self.is_open:
            room = self._room
            room.open_leagues = [*(room.open_leagues or ()), folded(room.league)][-MAX_OPENED:]

    def belongs(self, member: Member) -> bool:
        """Whether they have played in the league here, or have the host's word."""
        league, name = folded(self._room.league), name_key(member.name)
        results = (one for one in self._room.results if folded(one.league) == league)
        has_played = any(name_key(person.name) == name for one in results for person in one.people)
        return has_played or member in self._let_in

    def note_asking(self, member: Member) -> bool:
        """Says whether that is news."""
        is_new, self._asking = member not in self._asking, self._asking | {member}
        return is_new

    def askers(self) -> list[str]:
        people = (one for one in self._room.people if one.is_here and one in self._asking)
        return [one.name for one in people if not self.belongs(one)]

    def share(self, member: Member) -> None:
        """A guest's word concerns their own laptop alone."""
        if member.name == self._room.host:
            self.open()
            self._let_in |= self._asking

    def at(self, number: int) -> LeagueNews:
        """For a table that is new, the first one's will do until its own has been read."""
        known = self.by_table[number - 1 : number] or self.by_table[:1]
        return known[0] if known else LeagueNews()

    def questions(self, stamp: object) -> list[Question]:
        """What each table would know of the host's results, which change with the `stamp`."""
        room, questions = self._room, []
        results = room.results_on_show()
        people = [one for one in room.people if not one.has_gone_home]
        for table in room.tables:
            latest = result_numbered(table.match, results)
            own = [one for one in table.members if one in people]
            question = Question(
                room.league,
                Pool(table.game or "", latest.against_bots if latest else self._is_solo),
                after=latest.match if latest else "",
                players=tuple(one.name for one in table.seats if not one.bot),
                present=tuple(one.name for one in people),
                unconfirmed=tuple(one.name for one in own if one.wants_seat and not one.is_new),
                matches=self._own_matches(),
                stamp=stamp,
                is_open=self.is_open,
                is_remembered=room.league_remembered,
            )
            questions.append(question)
        return questions

    def take_news(self, by_table: list[LeagueNews]) -> None:
        self.by_table = by_table
        if not by_table[0].standings.problem:
            self._room.corrections = by_table[0].corrections
            if not self.is_withheld:
                self.open()

    def choose(self, member: Member, typed: str) -> None:
        room, name = self._room, typed and tidy_name(typed)
        known = (one for one in self.at(1).leagues if name_key(one) == name_key(name))
        league = next((one for one in known if folded(one) != folded(name)), name)
        if folded(league) != folded(room.league):
            self._asking, self._let_in = set(), set()
        room.league, room.league_declined, room.league_remembered = league, not league, False
        if member.name == room.host or (self.by_table and not self.is_withheld):
            self.open()

    def league_for(self, result: MatchResult) -> str:
        """One that is only remembered may be the colleagues', on a day with Grandma."""
        members = [one for one in result.people if name_key(one.name) in self.at(1).people]
        is_outside = self.is_withheld or (self._room.league_remembered and len(members) < 2)
        return "" if is_outside else self._room.league

    def hear_of(self, member: Member, league: str) -> None:
        """The one that they suggest."""
        people = self._room.people
        self._last_leagues = {one: was for one, was in self._last_leagues.items() if one in people}
        self._last_leagues[member] = league

    def suggestion(self) -> Suggestion | None:
        if self._room.league or self._room.league_declined:
            return None
        by_league: dict[str, Suggestion] = {}
        for member in self._room.people:
            if league := self._last_leagues.get(member):
                by_league.setdefault(name_key(league), Suggestion(league, [])).who.append(
                    member.name
                )
        return max(by_league.values(), key=lambda one: len(one.who), default=None)

    def known_name(self, typed: str) -> str:
        """Only those that the table shows, so that nobody can search the host's other results."""
        view = self.at(1).view
        shown = (one for news in self.by_table for one in [news.standings, *news.view.others])
        names = [*view.names, *(rank.name for one in shown for rank in one.ranks), *view.merged]
        if found := next((name for name in names if name_key(name) == name_key(typed)), None):
            return found
        raise Refused("unknown_person", text=typed, nearest=nearest(typed, names))

    def carry_out(self, member: Member, action: actions.Action) -> None:
        if len(self.requests) >= MAX_REQUESTS:
            raise Refused("too_many_changes")
        if not self.is_open and not isinstance(action, actions.AskRecord):
            raise Refused("league_withheld", league=self._room.league)
        key, league = member.key, self._room.league if self.is_open else ""
        match action:
            case actions.AskRecord(name):
                self.requests.append(Request(key, league, actions.AskRecord(self._ranked(name))))
            case actions.MergeNames(name, person):
                here = self._room.person(person)  # who may have no result under that name yet
                names = (
                    self.known_name(name),
                    here.name if here else person and self.known_name(person),
                )
                self.requests.append(Request(key, league, actions.MergeNames(*names)))
            case actions.StrikeResult(typed, on):
                league, match = self._result_meant(typed.strip().casefold())
                self.requests.append(
                    Request(key, league, actions.StrikeResult(match, on), self._own_matches())
                )
            case actions.Include(number):
                self._include(key, number)

    def _ranked(self, typed: str) -> str:
        name = self.known_name(typed)
        if self.at(1).is_among_strangers and not self._room.person(name):
            raise Refused("unknown_person", text=typed, nearest="")
        return name

    def _own_matches(self) -> tuple[str, ...]:
        room = self._room
        return tuple(
            dict.fromkeys(one.match for one in room.results_on_show() + room.tournament_results)
        )

    def _result_meant(self, typed: str) -> tuple[str, str]:
        """Its league and the start of its id. Outside a league, it must be one of this table's."""
        if len(typed) < SHORTEST_ID and typed.isdecimal():
            result = self._numbered(int(typed))
            if not result.people:
                raise Refused("only_bots_played", text=typed)
            return result.league, result.match
        own = (one.match.startswith(typed) for one in self._room.results)
        if not (self._room.league or any(own)):
            raise Refused("unknown_result", text=typed)
        return self._room.league, typed

    def _include(self, key: str, number: int | None) -> None:
        room = self._room
        chosen = room.results_on_show() if number is None else [self._numbered(number)]
        outside = [
            one for one in chosen if one.people and folded(one.league) != folded(room.league)
        ]
        if not outside:
            raise Refused("included_already", league=room.league)
        for result in outside:
            moved = room.file_anew(replace(result, league=room.league))
            self.requests.append(Request(key, room.league, MoveResult(moved, result.league)))
            self._news.add(Included(result.number, room.league))

    def _numbered(self, number: int) -> MatchResult:
        if result := result_numbered(number, self._room.results_on_show()):
            return result
        raise Refused("no_such_match", text=str(number))
