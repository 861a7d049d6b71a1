"""Keeps the table's results and reads its standings, in a worker thread."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple, TypeVar

import trio

from kortnet.engine.events import Event
from kortnet.engine.match_result import MatchResult, Rank, Standings, result_numbered
from kortnet.engine.news import NoResults
from kortnet.engine.plaintext import folded
from kortnet.engine.refusals import Refusal, Refused
from kortnet.league.book import book_path, book_stamp, open_book
from kortnet.league.corrections import Corrections
from kortnet.league.journals import keep_results, take_in_journals
from kortnet.league.scoring import undone_results
from kortnet.league.standings import Pool, Tables
from kortnet.server.arrival_order import ArrivalOrder
from kortnet.store import archive
from kortnet.store.recorder import Recorder
from kortnet.table.table import Table
from kortnet.table.views import LeagueNews
from kortnet.wire.framing import ProtocolError

LOOK_SECONDS = 5  # for changes by another program, such as `kortnet stats --strike`
LEADERS_SHOWN, LEAGUES_SHOWN = 12, 12

Done = TypeVar("Done")


class Ending(NamedTuple):
    """A match that was finished on this machine."""

    result: MatchResult
    journal: Path | None
    witnesses: set[str]  # the keys of those who were here
    time: float
    copied_by: set[str]


class _Question(NamedTuple):
    """All that the standings on show depend on."""

    league: str
    pool: Pool
    names: list[str]
    after: str
    stamp: object


class TableResults:
    def __init__(
        self,
        table: Table,
        arrivals: ArrivalOrder,
        recorder: Recorder,
        log: Callable[[Event], None],
        on_failure: Callable[[Exception], None],
    ) -> None:
        self.endings: dict[str, Ending] = {}  # by match, for as long as the table lists it
        self._table, self._arrivals, self._recorder = table, arrivals, recorder
        self._log, self._on_failure = log, on_failure
        self._known = {result.match for result in table.room.results}
        self._unkept: list[Ending] = []
        self._called, self._one_at_a_time = trio.Event(), trio.Lock()
        recorder.may_prune = False  # while a journal may be all that is left of a result
        table.on_room_change = self.call

    def call(self) -> None:
        results = self._table.room.results
        if results and (latest := results[-1]).match not in self._known:
            self._known.add(latest.match)
            listed = {result.match for result in results}
            self.endings = {match: one for match, one in self.endings.items() if match in listed}
            now, witnesses = self._arrivals.timeline.now(), self._table.keys_present()
            self.endings[latest.match] = Ending(
                latest, self._recorder.latest, witnesses, now, set()
            )
            self._unkept += [self.endings[latest.match]] * bool(latest.people)
        self._called.set()

    async def in_thread(self, job: Callable[[], Done]) -> Done:
        """The table does not wait for one to end when it closes: SQLite undoes half a job."""
        try:
            return await trio.to_thread.run_sync(job, abandon_on_cancel=True)
        except (Refused, ProtocolError):
            raise
        except Exception as error:  # nothing about results is worth ending the table for
            self._on_failure(error)
            raise Refused("results_unusable", path=str(book_path()), text=repr(error)) from None

    async def at_the_book(self, job: Callable[[], Done]) -> Done:
        async with self._one_at_a_time:
            return await self.in_thread(job)

    async def work(self) -> None:
        answered = None
        while True:
            self._called, due = trio.Event(), len(self._unkept)
            try:
                if not self._recorder.may_prune:
                    await self.at_the_book(take_in_journals)
                    await self.in_thread(partial(archive.prune, archive.matches_folder()))
                    self._recorder.may_prune = True
                if due:
                    await self.at_the_book(partial(_keep, self._unkept[:due]))
                    del self._unkept[:due]
                if (question := self._question()) != answered:
                    self._show(await self.at_the_book(partial(_look_up, question)))
                    answered = question
            except Refused as problem:
                self._show(LeagueNews(standings=Standings(problem=Refusal.of(problem))))
                answered, self._recorder.may_prune = None, False
                await trio.sleep(LOOK_SECONDS)
            with trio.move_on_after(LOOK_SECONDS):
                await self._called.wait()

    def undo_branch(self) -> None:
        """The table has gone on elsewhere."""
        self._unkept += [
            Ending(one, None, set(), 0, set()) for one in undone_results(self._table.room)
        ]

    def finish(self) -> None:
        """What fails here is taken in from its journal later."""
        with suppress(Refused):
            _keep(self._unkept)

    def _question(self) -> _Question:
        room = self._table.room
        names = [member.name for member in room.seats if not member.bot]
        latest = result_numbered(room.match, room.results_on_show()) if self._table.match else None
        against_bots = latest.against_bots if latest else self._table.views.is_solo
        pool, after = Pool(room.game or "", against_bots), latest.match if latest else ""
        return _Question(room.league, pool, names, after, book_stamp())

    def _show(self, news: LeagueNews) -> None:
        if news != self._table.views.league:
            if problem := news.standings.problem:
                self._log(NoResults(problem))
            with self._arrivals.interlude():
                self._table.views.league = news
                self._table.refresh()


def _keep(endings: list[Ending]) -> None:
    if endings:
        journals = [ending.journal for ending in endings if ending.journal]
        keep_results([ending.result for ending in endings], journals)


def _look_up(question: _Question) -> LeagueNews:
    """Outside a league, nobody is shown who is not at the table."""
    league, pool = question.league, question.pool
    tables, corrections, news = _read(league, question.after, question.stamp)
    everyone = tables.get(pool, [])
    here = {folded(corrections.person(league, name)) for name in question.names}
    leaders = everyone[:LEADERS_SHOWN] if league else []
    ranks = [rank for rank in everyone if rank in leaders or folded(rank.name) in here]
    return news._replace(standings=Standings(*pool, question.after, ranks)) if ranks else news


@lru_cache(maxsize=1)  # so that people come and go without the book being read
def _read(
    league: str, after: str, stamp: object
) -> tuple[dict[Pool, list[Rank]], Corrections, LeagueNews]:
    with open_book() as book:
        news = LeagueNews(book.leagues()[:LEAGUES_SHOWN], book.ledger(league) if league else "")
        return Tables(book, league or None).standings(after=after), Corrections(book), news
