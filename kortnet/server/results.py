"""Keeps and corrects the table's results, and reads its standings, in a worker thread."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

import trio

from kortnet.engine.events import Event
from kortnet.engine.league_view import Standings
from kortnet.engine.match_result import MatchResult
from kortnet.engine.news import LeagueRefused, NoResults, RecordRead
from kortnet.engine.refusals import Refusal, Refused
from kortnet.league.at_table import LeagueNews, MoveResult, Question, carry_out, look_up
from kortnet.league.book import book_path, book_stamp
from kortnet.league.entries import Entry
from kortnet.league.journals import keep_results
from kortnet.room.match_files import tidy
from kortnet.room.room import Room
from kortnet.room.saved_results import take_in_journals
from kortnet.room.scorekeeper import undone_results
from kortnet.server.arrival_order import ArrivalOrder
from kortnet.store import archive
from kortnet.store.recorder import Recorder
from kortnet.wire.framing import ProtocolError

LOOK_SECONDS = 5  # for changes by another program, such as `kortnet stats --strike`
TIDY_SECONDS = 1

Done = TypeVar("Done")


class Ending(NamedTuple):
    """A match that was finished on this machine."""

    result: MatchResult
    file: Path | None  # its own, which may not have been derived yet
    witnesses: set[str]  # the keys of those who were here
    time: float
    copied_by: set[str]


class TableResults:
    def __init__(
        self,
        room: Room,
        arrivals: ArrivalOrder,
        recorder: Recorder,
        log: Callable[[Event], None],
        on_failure: Callable[[Exception], None],
        *,
        is_heir: bool,
    ) -> None:
        self.endings: dict[str, Ending] = {}  # by match, for as long as the table lists it
        self._room, self._arrivals, self._recorder = room, arrivals, recorder
        self._log, self._on_failure = log, on_failure
        self._known = {result.match: result.moved for result in room.state.results}
        self._unkept: list[Ending] = []
        # A correction may not have reached this laptop's book before the room came here or stopped.
        self._corrections: list[Entry] = [one for one in room.state.results if one.moved]
        self._corrections += room.state.corrections if is_heir else []
        self._called, self._one_at_a_time = trio.Event(), trio.Lock()
        self._may_prune = False  # while a journal may be all that is left of a result
        room.on_change = self.call

    def call(self) -> None:
        results = self._room.state.results
        self._corrections += [
            one for one in results if self._known.get(one.match, one.moved) < one.moved
        ]
        new = [one for one in results if one.match not in self._known]
        self._known = {result.match: result.moved for result in results}
        for result in new:
            listed = {one.match for one in results}
            self.endings = {match: one for match, one in self.endings.items() if match in listed}
            places = self._room.connections.by_peer.values()
            witnesses = {one.member.key for one, at in places if at.state.match == result.number}
            file, now = self._recorder.paths.get(result.number), self._arrivals.timeline.now()
            self.endings[result.match] = ending = Ending(result, file, witnesses, now, set())
            if result.people:
                self._unkept.append(ending)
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
            self._called = trio.Event()
            try:
                if not self._may_prune:
                    await self.at_the_book(take_in_journals)
                    await self.in_thread(partial(archive.prune, archive.matches_folder()))
                    self._may_prune = True
                endings, corrections = self._unkept.copy(), self._corrections.copy()
                if endings or corrections:
                    await self.at_the_book(self._keeping(endings, corrections))
                    del self._unkept[: len(endings)], self._corrections[: len(corrections)]
                await self._serve_requests()
                if (questions := self._room.league.questions(book_stamp())) != answered:
                    self._show(await self.at_the_book(partial(_look_up, questions)))
                    answered = questions
            except Refused as problem:
                self._show([LeagueNews(standings=Standings(problem=Refusal.of(problem)))])
                self._turn_down_requests(problem)
                answered, self._may_prune = None, False
                await trio.sleep(LOOK_SECONDS)
            with trio.move_on_after(LOOK_SECONDS):
                await self._called.wait()

    async def keep_tidy(self) -> None:
        """Apart from the book and from the syncing, since reading a journal can take a second."""
        while True:
            await trio.sleep(TIDY_SECONDS)
            if self._recorder.is_untidy:
                self._recorder.is_untidy = False
                with suppress(Refused):
                    await self.in_thread(self.tidy)

    def tidy(self) -> None:
        tidy(archive.matches_folder())
        if self._may_prune:
            archive.prune(archive.matches_folder())

    def undo_branch(self) -> None:
        """The table has gone on elsewhere."""
        self._unkept += [
            Ending(one, None, set(), 0, set()) for one in undone_results(self._room.state)
        ]

    def finish(self) -> None:
        """What fails here is taken in from its journal later."""
        with suppress(Refused):
            self._keeping(self._unkept, self._corrections)()
        for request in self._room.league.requests:
            with suppress(Refused):
                carry_out(request)

    def _keeping(self, endings: list[Ending], corrections: list[Entry]) -> Callable[[], None]:
        """An inherited room may bring entries of a league that was never shared with it."""
        entries = [*(ending.result for ending in endings), *corrections]
        own = [one for one in entries if self._room.league.has_opened(one.league)]
        files = [ending.file for ending in endings if ending.file]
        return partial(keep_results, own, files) if own else lambda: None

    async def _serve_requests(self) -> None:
        room = self._room
        while room.league.requests:
            request = room.league.requests[0]
            try:
                event = await self.at_the_book(partial(carry_out, request))
            except Refused as refused:
                if isinstance(request.job, MoveResult):  # the room has it as done
                    raise
                event = LeagueRefused(Refusal.of(refused))
            room.league.requests.popleft()
            with self._arrivals.interlude():
                if isinstance(event, RecordRead | LeagueRefused):
                    room.tell_one(request.key, event)
                elif event:
                    room.news.add(event)
                    room.refresh()

    def _turn_down_requests(self, problem: Refused) -> None:
        """But for a result that has moved, which the room has as done."""
        requests = self._room.league.requests
        for request in [one for one in requests if not isinstance(one.job, MoveResult)]:
            requests.remove(request)
            with self._arrivals.interlude():
                self._room.tell_one(request.key, LeagueRefused(Refusal.of(problem)))

    def _show(self, news: list[LeagueNews]) -> None:
        league = self._room.league
        if news != league.by_table or not (league.is_open or league.is_withheld):
            if problem := news[0].standings.problem:
                self._log(NoResults(problem))
            with self._arrivals.interlude():
                self._room.league.take_news(news)
                self._room.refresh()


def _look_up(questions: list[Question]) -> list[LeagueNews]:
    return list(map(look_up, questions))
