"""Getting back to one's table after the link was lost, and what there is to tell about it."""

from collections.abc import Callable
from typing import NamedTuple

import trio

from kortnet.client.joining import Admission, Greeting, Ticket, enter
from kortnet.client.locating import RETRY_SECONDS, locate
from kortnet.client.mirror import Mirror
from kortnet.engine.events import Event
from kortnet.engine.news import Reconnected, TableMoved, TakenBack
from kortnet.engine.refusals import Refused
from kortnet.failover.standby import Standby
from kortnet.net.address import Address, is_loopback
from kortnet.wire.diff import Plain
from kortnet.wire.messages import Hello, Snapshot

_PASSING_TROUBLE = ("join_broke_off", "too_many_guesses", "table_moving")


class _Left(NamedTuple):
    """The table as it was when the link was lost."""

    greeting: Greeting
    view: Plain
    host: str | None
    is_branch: bool


class Reconnector:
    def __init__(self, ticket: Ticket, mirror: Mirror, standby: Standby) -> None:
        self.applied: list[int] = []  # my latest commands that the table was found to have
        self._ticket, self._mirror, self._standby = ticket, mirror, standby
        self._left: _Left | None = None
        self._last_move = 0, 0  # the match, and the command's number
        self._search = False

    def note_move(self, number: int) -> None:
        """One that was answered, and changed something."""
        self._last_move = self._mirror.table.match, number

    def change_table(self) -> None:
        """The new table's matches say nothing of my moves at the old one."""
        self._last_move = 0, 0

    def lose(self, greeting: Greeting, *, is_branch: bool) -> None:
        """If that table was only tentative, all is again as it was before."""
        if self._left:
            self._mirror.apply(Snapshot(self._left.view))
        else:
            self._left = _Left(greeting, self._mirror.plain, self._mirror.table.host, is_branch)

    async def come_back(self, on_other_table: Callable[[], None]) -> Admission:
        """Keep trying until the table lets us in, or refuses for good."""
        assert self._left
        ticket, standby, standbys = self._ticket, self._standby, self._mirror.standbys()
        lost = self._left.greeting
        hosts = [lost.link.remote_host, *(address.host for address in standbys)]
        self._search |= not all(map(is_loopback, hosts))

        def is_current(hello: Hello) -> bool:
            return hello.term >= standby.lowest_term(trio.current_time())

        def places() -> list[Address]:
            return [lost.address, *standby.leads(), *standbys, *ticket.own_addresses()]

        def on_other(other: Greeting) -> None:
            is_other = other.table != lost.table or other.hello.term < lost.hello.term
            if is_other and other.address == lost.address:
                on_other_table()

        with_password, lives = False, ticket.table_lives  # it knows us by our seat key
        while greeting := await locate(
            lost.table, is_current, places, search=self._search, again=lives, on_other=on_other
        ):
            try:
                admission = await enter(greeting, ticket, again=True, with_password=with_password)
            except Refused as refused:
                if refused.code == "password_needed" and ticket.password and not with_password:
                    with_password = True
                elif refused.code not in _PASSING_TROUBLE:
                    raise
            else:
                self.applied = admission.welcome.applied
                return admission
            await trio.sleep(RETRY_SECONDS)
        raise Refused("table_stopped")

    def news(self, term: int) -> list[Event]:
        """Once, when the table that was found is settled: an inherited one may be withdrawn."""
        left, table = self._left, self._mirror.table
        if not left or table.moving:
            return []
        news: list[Event] = [Reconnected()]
        if table.host and table.host != left.host and term > left.greeting.hello.term:
            news.append(TableMoved(table.host))
            news += [] if self._mirror.hosts else self._ticket.news_of_old_table()
        # A lobby's file, and a later match's, have no word of the moves before them.
        would_have_it = table.match < self._last_move[0] or table.phase in ("playing", "round_over")
        latest = table.match, max(self.applied, default=0)
        if left.is_branch or (would_have_it and latest < self._last_move):
            news.append(TakenBack())
        self._left, self._last_move = None, min(self._last_move, latest)
        return news
