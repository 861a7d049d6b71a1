"""Puts a table together from a plan, and runs it."""

import ipaddress
import secrets
import socket
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import ExitStack, asynccontextmanager
from functools import partial
from pathlib import Path
from random import SystemRandom

import trio
from msgspec.structs import asdict

from kortnet import heap
from kortnet.engine.events import Event
from kortnet.engine.house_rules import MAX_SAVED_RULES
from kortnet.engine.news import AddressGone
from kortnet.engine.plaintext import folded
from kortnet.engine.refusals import Refused
from kortnet.failover.host import Takeover
from kortnet.frontends.web.built import why_no_page
from kortnet.games import GAMES
from kortnet.net import certificate, discovery
from kortnet.net.address import Address
from kortnet.net.interfaces import is_own_address, reachable_hosts
from kortnet.net.listening import listen
from kortnet.net.password import table_secret
from kortnet.room.presets import Presets
from kortnet.room.room import Room
from kortnet.room.saved import SavedMatch, taken_up
from kortnet.room.saved_results import caught_up
from kortnet.room.seating import Seating
from kortnet.room.state import RoomState, Tournament
from kortnet.server.acceptor import Acceptor
from kortnet.server.arrival_order import ArrivalOrder
from kortnet.server.awake import stay_awake_for_guests
from kortnet.server.giving_way import wait_for_successor
from kortnet.server.keeping import Keeper
from kortnet.server.plan import Departure, Opened, Plan
from kortnet.server.result_sync import SyncServer
from kortnet.server.results import TableResults
from kortnet.store.access import Access, new_link_key
from kortnet.store.archive import matches_folder
from kortnet.store.journal import damaged
from kortnet.store.recorder import Recorder
from kortnet.store.settings import Settings, load_settings
from kortnet.table.state import TableState

ADDRESS_CHECK_SECONDS = 5
MAX_ADDRESSES = 8


class Server:
    """Creating one opens the port, or raises `Refused`."""

    def __init__(self, plan: Plan, log: Callable[[Event], None] = lambda event: None) -> None:
        saved = taken_up(Path(plan.resume), plan.saved) if plan.resume else None
        if saved and not plan.inherited:
            saved = caught_up(saved)
        room = saved.room if saved else _new_room(plan)
        if plan.pace is not None:
            room.pace = plan.pace
        if plan.league is not None:
            room.league, room.league_declined = plan.league, not plan.league
            room.league_remembered = plan.league_remembered
        room.open_leagues = _open_leagues(room, plan)
        room.hosted = plan.owner_token is not None
        settings = load_settings()[0]
        _add_own_presets(room, settings)
        if not saved:
            _apply_flags(room, plan)
        if plan.stay is not None:
            room.stays = plan.stay
        if inherited := plan.inherited:
            if room.host:  # who may go on after all
                room.laptops[room.host] = inherited.former_address
        else:
            room.host, room.leader = plan.host, plan.host if room.hosted else room.leader
        former_secret = saved.access.secret if saved else None
        access = _access(plan, saved)
        _settle_phones(room, plan, access, new_password=access.secret != former_secret)
        try:
            context = certificate.host_context(access.identity)
        except (OSError, ValueError) as error:
            if saved:
                raise damaged(saved.path, 1) from None
            raise Refused("no_certificate", text=str(error)) from None

        self._listeners = listen(access.bind, plan.port, preferred=access.port)
        host, access.port, *_ = self._listeners[0].getsockname()
        self._access, self._fingerprint = access, certificate.fingerprint(access.identity)
        self._recorder = Recorder(matches_folder(), access)
        self._arrivals = ArrivalOrder()
        self.room = Room(
            room,
            self._arrivals.timeline,
            SystemRandom(),
            recorder=None if plan.lesson else self._recorder,
            access=access,
            stays=room.stays or not room.hosted,
            takeover=Takeover(inherited.term, inherited.votes) if inherited else None,
            log=log,
            on_failure=self._note_failure,
        )
        choices = partial(_choices, room, plan, is_solo=access.solo)
        stored: dict[str, object] = asdict(settings)
        # What a saved table came with was chosen on another day, or on another laptop.
        remembered = stored | choices() if saved else stored
        if plan.league and not plan.league_remembered:
            remembered["league"] = settings.league
        self._keeper = Keeper(self.room, self._arrivals, self._recorder, choices, remembered)
        self._arrivals.on_wake = self.room.refresh  # the countdowns on display have moved
        self._results = TableResults(
            self.room,
            self._arrivals,
            self._recorder,
            log,
            self._note_failure,
            is_heir=bool(inherited),
        )
        self._sync = SyncServer(self.room, self._arrivals, self._results, self._fingerprint)
        if saved:
            self.room.replication.resume(saved)
            if saved.moved_to:  # its file was named, to go on from the older copy
                self.room.replication.go_on()
        if inherited and plan.host:
            self.room.people.inherit(plan.host, handed_over=not inherited.votes)
        self._acceptor = Acceptor(
            context,
            self._arrivals,
            self.room,
            access,
            self._sync,
            plan.owner_token,
            self._note_failure,
        )
        own = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        views = self.room.views
        views.addresses, views.page_missing = self._addresses(), why_no_page()
        addresses = list(map(str, views.addresses))
        self.opened = Opened(
            own, access.port, addresses, views.link(), views.why_no_phones(), room.league
        )

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        with ExitStack() as cleanup:
            if not self.room.state.lesson:
                cleanup.callback(self._results.tidy)
            cleanup.callback(self._recorder.close)
            cleanup.callback(self._close_listeners)
            async with trio.open_nursery() as nursery:
                self._show_addresses(self.room.views.addresses)
                nursery.start_soon(self._arrivals.keep_time)
                nursery.start_soon(self._keeper.keep_synced)
                nursery.start_soon(self._keeper.keep_settings)
                nursery.start_soon(self._listen, nursery)
                if not self.room.state.lesson:
                    cleanup.callback(self._results.finish)
                    nursery.start_soon(self._results.work)
                    nursery.start_soon(self._results.keep_tidy)
                if not self._access.solo:
                    nursery.start_soon(stay_awake_for_guests, self.room)
                yield
                self._keeper.finish()
                nursery.cancel_scope.cancel()

    async def serve_until(self, told_to_stop: Callable[[], Awaitable[bool]]) -> Departure | None:
        """Or until the table has moved. `told_to_stop` says whether it is on purpose."""

        async def obey() -> None:
            on_purpose = await told_to_stop()
            await self._sync.wait_for_copies()
            await self.say_goodbye(on_purpose=on_purpose)
            nursery.cancel_scope.cancel()

        async with trio.open_nursery() as nursery:
            nursery.start_soon(obey)
            successor = await wait_for_successor(self.room, self._fingerprint, self._access.port)
            departure = self._give_way(successor)
            nursery.cancel_scope.cancel()
            return departure
        return None

    async def set_password(self, password: str) -> None:
        """An empty one takes it away. Those who have been at the table need none."""
        secret = await trio.to_thread.run_sync(table_secret, password, self._fingerprint)
        with self._arrivals.interlude():
            self._access.secret = secret if password else None
            self.room.state.link_key = new_link_key() if password else ""
            self._acceptor.read_password()
            self.room.replication.host.renew_copy()
            self.room.refresh()

    def _give_way(self, address: Address) -> Departure:
        with self._arrivals.interlude():
            played_on = self.room.replication.host.has_branched
            self._recorder.moved_away(str(address))
            self._results.undo_branch()
            self.room.point_to(address, branch=played_on)
        return Departure(address, played_on)

    async def say_goodbye(self, *, on_purpose: bool) -> None:
        """After a mishap, guests stay if there is a match to resume or a standby to take over."""
        is_saved, in_play = await self._keeper.has_saved_all(), self.room.in_play
        if on_purpose and not in_play:
            self._recorder.close_table()
        if not on_purpose and (in_play or self.room.replication.addresses()):
            self.room.close(None)
        elif in_play:
            self.room.close(Refused("table_suspended" if is_saved else "table_unsaved"))
        else:
            self.room.close(Refused("table_closed"))

    def _note_failure(self, error: Exception) -> None:
        self._keeper.note_failure(error)

    async def _listen(self, connections: trio.Nursery) -> None:
        """Once the address that it is bound to is gone, on all that the machine has."""
        while True:
            describe = partial(self.room.views.beacon, self._fingerprint, self._access.port)
            async with trio.open_nursery() as nursery:
                for listener in self._listeners:
                    nursery.start_soon(self._acceptor.serve, listener, connections)
                    nursery.start_soon(discovery.announce, listener, describe)
                await self._keep_addresses_true()
                nursery.cancel_scope.cancel()
            self._close_listeners()
            self.room.news.add(AddressGone(self._access.bind or ""))
            self._access.bind, self._listeners = None, listen(None, None, self._access.port)
            self._access.port = self._listeners[0].getsockname()[1]
            self._show_addresses(self._addresses())

    def _close_listeners(self) -> None:
        for listener in self._listeners:
            listener.close()

    async def _keep_addresses_true(self) -> None:
        """The host may get on the network afterwards. Returns when a bound address is gone."""
        while True:
            await trio.sleep(ADDRESS_CHECK_SECONDS)
            if self._access.bind and not is_own_address(
                discovery.host_of(self._listeners[0].getsockname())
            ):
                return
            addresses = await trio.to_thread.run_sync(self._addresses)
            if addresses != self.room.views.addresses:
                self._show_addresses(addresses)

    def _show_addresses(self, addresses: list[Address]) -> None:
        with self._arrivals.interlude():
            self.room.views.addresses = addresses
            self.room.refresh()

    def _addresses(self) -> list[Address]:
        hosts = [listener.getsockname()[0] for listener in self._listeners]
        if ipaddress.ip_address(hosts[0]).is_unspecified:
            families = {listener.family for listener in self._listeners}
            hosts = reachable_hosts(
                ipv4=socket.AF_INET in families, ipv6=socket.AF_INET6 in families
            )
        return [Address(host, self._access.port) for host in hosts[:MAX_ADDRESSES]]


def tune_process() -> None:
    """For a process that does nothing but run a table."""
    # A worker thread that checks a password then holds the game up for 0.1 ms at a time, not 5.
    sys.setswitchinterval(0.0001)
    for spec in GAMES.values():
        spec.load_bot()  # now, rather than in the middle of a race
    heap.end_start()


def _new_room(plan: Plan) -> RoomState:
    table = TableState(plan.game, dict(plan.rules), plan.level, plan.players)
    room = RoomState([table], lesson=plan.lesson)
    seating = Seating(room, table)
    for _ in range(plan.bots):
        seating.seat(seating.new_bot())
    return room


def _apply_flags(room: RoomState, plan: Plan) -> None:
    """A preset that only one game has also chooses that game."""
    table, presets = room.tables[0], Presets(room)
    if plan.preset:
        games = [GAMES[plan.game]] if plan.game else [*GAMES.values()]
        having = [game for game in games if presets.has(game, plan.preset)] or games[:1]
        for game in having:
            presets.use(game, table, plan.preset)
            table.rules[game.name] |= plan.rules.get(game.name, {})
        table.game = having[0].name if len(having) == 1 else None
    if plan.tournament:
        if not table.game:
            raise Refused("tournament_needs_game")
        room.tournament = Tournament(secrets.token_hex(16), plan.tournament, False, 1)


def _open_leagues(room: RoomState, plan: Plan) -> list[str]:
    """A table that comes from another laptop gets no more of this one's results than it had."""
    if plan.inherited:
        return plan.inherited.leagues
    is_own_choice = plan.league is not None or room.open_leagues is None
    return [*(room.open_leagues or ()), *([folded(room.league)] if is_own_choice else ())]


def _choices(room: RoomState, plan: Plan, *, is_solo: bool) -> dict[str, object]:
    """What is remembered for the next evening."""
    choices: dict[str, object] = {}
    if room.hosted and not plan.lesson:
        choices["level"] = room.tables[0].level
        if room.matches:
            choices["has_played"] = True
        if not is_solo:  # an experiment against bots must not change the family's table
            choices["rules"] = dict(room.tables[0].rules)
    is_open = folded(room.league) in (room.open_leagues or ())
    if not is_solo and (is_open if room.league else room.league_declined):
        choices["league"] = room.league
    return choices


def _add_own_presets(room: RoomState, settings: Settings) -> None:
    """This account's come before those that the table came with."""
    for game, own in settings.presets.items():
        others = {
            name: one for name, one in room.saved_rules.get(game, {}).items() if name not in own
        }
        room.saved_rules[game] = dict(list((own | others).items())[:MAX_SAVED_RULES])
        handicaps = room.saved_handicaps.get(game, {}).items()
        theirs = {name: one for name, one in handicaps if name in others}
        room.saved_handicaps[game] = theirs | settings.handicaps.get(game, {})


def _access(plan: Plan, saved: SavedMatch | None) -> Access:
    if saved:
        access = saved.access
        if plan.bind or not (access.bind and is_own_address(access.bind)):
            access.bind = plan.bind
    else:
        access = Access(certificate.new_identity(), None, plan.bind, 0, plan.solo)
    if plan.password:
        access.secret = table_secret(plan.password, certificate.fingerprint(access.identity))
    return access


def _settle_phones(room: RoomState, plan: Plan, access: Access, *, new_password: bool) -> None:
    """Plain http protects less than a password promises, so that is for the host to choose."""
    if plan.phones is not None:
        room.phones = plan.phones
    elif room.phones is None or new_password:
        room.phones = not (access.secret or access.solo)
    if access.secret and (new_password or not room.link_key):
        room.link_key = new_link_key()
