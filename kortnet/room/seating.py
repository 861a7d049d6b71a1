"""Where a table's people sit, who waits, and whose turn it is to sit out."""

import zlib
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import chain, count
from random import Random

from kortnet.engine.match_result import result_numbered
from kortnet.engine.plaintext import folded, looks_like, name_key
from kortnet.engine.refusals import Refused
from kortnet.engine.seats import FACES, MAX_SEATS, Level
from kortnet.games import GAMES
from kortnet.room.pairs import Pairs
from kortnet.room.state import RoomState
from kortnet.table.state import Member, TableState

BOT_NAMES = ("Hugin", "Munin", "Tomte", "Huldra", "Troll", "Fenris", "Mimer", "Ymer", "Kraken")


class Seating:
    def __init__(
        self, room: RoomState, table: TableState, has_match: Callable[[], bool] = lambda: False
    ) -> None:
        self.pairs = Pairs(table)
        self._room, self._table, self._has_match = room, table, has_match
        self._line_up: list[Member] = []  # the seats before someone sat out, until they are changed
        for member in table.members:
            self.give_face(member)

    @property
    def sizes(self) -> Sequence[int]:
        return GAMES[self._table.game].sizes if self._table.game else range(1, MAX_SEATS + 1)

    @property
    def capacity(self) -> int:
        return self._table.size or self.sizes[-1]

    @property
    def queue(self) -> list[Member]:
        """A tournament has none: it draws everyone for the next sitting."""
        if self._room.tournament:
            return []
        return [one for one in self._table.watchers if one.would_play and one.intent == "play"]

    def find(self, name: str) -> Member | None:
        key = name_key(name)
        return next((one for one in self._table.members if name_key(one.name) == key), None)

    def named(self, name: str) -> Member:
        if member := self.find(name):
            return member
        raise Refused("no_such_person", text=name)

    def free_seats(self) -> int:
        """For people, to whom bots give way."""
        return self.capacity - sum(map(_is_person, self._table.seats))

    def has_seat_for_next_match(self) -> bool:
        """For one more, with nobody pushed out."""
        return len(self.queue) < self._seats_for_the_queue()

    def seat(self, member: Member) -> None:
        """People sit down ahead of the bots that wait at the end, unless a bot must give way."""
        seats = self._table.seats
        bots = [] if member.bot else self._bots_to_give_way(seats)
        if bots and self._is_complete() and self.free_seats() > 0:
            self.replace(bots[0], member)
        else:
            self.drop(member)
            place = len(seats)
            while place and seats[place - 1].bot and not member.bot:
                place -= 1
            seats.insert(place, member)
        self._line_up = []

    def take_in(self, member: Member) -> None:
        """To a seat if they want one and can have it now, and otherwise among the watchers."""
        is_open = not (self._has_match() or self._room.tournament) and self.free_seats() > 0
        if is_open and member.intent == "play":
            self.seat(member)
        else:
            self.let_watch(member)

    def sit(self, member: Member, *, on: bool) -> None:
        was_waiting, member.relieves = member.intent in ("play", "break"), ""
        member.wish("sit" if on else "watch")
        if member not in self._table.seats and on and not was_waiting:
            self.take_in(member)  # or to the end of the queue
        elif member in self._table.seats and not (on or self._has_match()):
            self.let_watch(member)

    def place_in_queue(self, member: Member) -> int:
        """From 1, or 0 for someone who needs nobody's seat to play the next match."""
        queue = self.queue
        waits = member in queue and queue.index(member) >= self._seats_for_the_queue()
        return queue.index(member) + 1 if waits else 0

    def arrange_lobby(self) -> None:
        """Those who are expected after a resume keep their seats, though no match deals them in."""
        for member in self._table.seats.copy():
            if member.is_left_out and member.presence != "expected":
                self._sit_out(member)
        self._queue_the_overflow()
        for party in self.pairs.parties(self.queue):
            if len(party) <= self.free_seats():
                for member in party:
                    self._seat_again(member)
        self.pairs.keep()

    def let_watch(self, member: Member) -> None:
        self.drop(member)
        self._table.watchers.append(member)

    def drop(self, member: Member) -> None:
        for group in (self._table.seats, self._table.watchers):
            if member in group:
                group.remove(member)

    def swap(self, member: Member, seat: int) -> None:
        seats = self._table.seats
        if member not in seats:
            raise Refused("not_seated", who=member.name)
        if seat >= len(seats):
            raise Refused("no_such_seat", count=len(seats))
        own = seats.index(member)
        seats[own], seats[seat] = seats[seat], seats[own]
        self.pairs.note()
        self._line_up = []

    def new_bot(self, level: Level | None = None, beside: Sequence[Member] = ()) -> Member:
        """Its name is that of nobody at this table, and of no person at any."""
        taken = [*self._table.seats, *self._room.people, *beside]
        names = chain(BOT_NAMES, (f"Troll{number}" for number in count(2)))
        name = next(name for name in names if not any(looks_like(name, one.name) for one in taken))
        bot = Member(name, bot=level or self._table.level)
        self.give_face(bot)
        return bot

    def add_bot(self, level: Level | None) -> None:
        """At a full table, it gets a seat that was kept for someone who has not come back."""
        seats, bot = self._table.seats, self.new_bot(level)
        if len(seats) >= self.capacity:
            self.let_watch(next(one for one in reversed(seats) if one.is_left_out))
        self.seat(bot)

    def give_face(self, member: Member) -> None:
        """One that is least in use and, where it can be, the same as on other evenings."""
        if member.face is None:
            in_use = Counter(one.face for one in (*self._room.people, *self._table.members))
            first = zlib.crc32(folded(member.name).encode())
            faces = ((first + step) % FACES for step in range(FACES))
            member.face = min(faces, key=lambda face: in_use[face])

    def next_seats(self) -> list[Member]:
        """Among several tables, nobody has to see to it that the number suits the game."""
        staying = [one for one in self._table.seats if one.would_play]
        seats = self._regrouped(staying) if self._has_match() else staying
        return self._filled(seats) if len(self._room.tables) > 1 and seats else seats

    def reseat(self, seats: list[Member]) -> None:
        """Whoever loses a seat goes to the end of the queue."""
        table = self._table
        self._line_up = table.seats if set(seats) <= set(table.seats) else []
        unseated = (one for one in table.watchers + table.seats if one not in seats)
        table.watchers = [*filter(_is_person, unseated)]
        table.seats = seats
        for member in table.members:
            member.relieves = ""

    def seat_sides(self, sides: Sequence[Sequence[Member]]) -> None:
        """In an empty lobby: these players or pairs, and bots in the places that they leave."""
        table = self._table
        width = 2 if table.game and GAMES[table.game].has_teams else 1
        size = next((one for one in self.sizes if one >= width * len(sides)), self.sizes[-1])
        teams = GAMES[table.game].rules.teams(size) if table.game else ()
        places = teams or [(seat,) for seat in range(size)]
        seated = {
            seat: member
            for side, seats in zip(sides, places, strict=False)
            for seat, member in zip(seats, side, strict=False)
        }
        everyone = [member for side in sides for member in side]
        table.watchers += [member for member in everyone if member not in seated.values()]
        for seat in range(size):
            table.seats.append(seated.get(seat) or self.new_bot(beside=everyone))
        self._line_up = []

    def replace(self, leaving: Member, coming: Member) -> None:
        seat = self._table.seats.index(leaving)
        self.drop(coming)
        self._table.seats[seat] = coming

    def shuffle(self, lots: Random) -> None:
        lots.shuffle(self._table.seats)
        self.pairs.dissolve()
        self.pairs.note()
        self._line_up = []

    def _seats_for_the_queue(self) -> int:
        staying = [one for one in self._table.seats if one.would_play and not one.bot]
        return self.capacity - len(staying)

    def _queue_the_overflow(self) -> None:
        """More may have sat down than the game that was then chosen has seats for."""
        table = self._table
        while len(table.seats) > self.capacity:
            last = [*table.seats, *(one for one in table.seats if one.bot)][-1]
            table.seats.remove(last)
            if not last.bot:
                table.watchers.insert(0, last)

    def _sit_out(self, member: Member) -> None:
        if not any(one.is_left_out and one in self._table.watchers for one in self._line_up):
            self._line_up = self._table.seats.copy()
        self.let_watch(member)

    def _seat_again(self, member: Member) -> None:
        """Where they sat before, if the seats have been left alone since."""
        table = self._table
        if member in self._line_up and len(table.seats) < self.capacity:
            self.drop(member)
            table.seats = [one for one in self._line_up if one is member or one in table.seats]
        else:
            self.seat(member)

    def _regrouped(self, staying: list[Member]) -> list[Member]:
        """With the queue in. Bots make room first, and then people in turn."""
        sizes = self.sizes
        seats, going, coming = staying, self._next_to_go(staying), list[Member]()

        def has_room_for(party: list[Member]) -> bool:
            return sum(not one.bot for one in seats) + len(coming) + len(party) <= sizes[-1]

        for party in self.pairs.parties(self.queue):
            while going and not has_room_for(party):
                leaving = going.pop(0)
                seats = [one for one in seats if one not in leaving]
            if has_room_for(party):
                coming += party
        takes_turns = seats is not staying
        for bot in self._bots_to_give_way(seats):
            if coming and (size := len(seats) + len(coming)) > sizes[0] and size not in sizes:
                seats[seats.index(bot)] = coming.pop(0)
        return self._filled(seats + coming) if takes_turns else seats + coming

    def _next_to_go(self, seats: list[Member]) -> list[list[Member]]:
        turns, result = self._room.turns, result_numbered(self._table.match, self._room.results)
        if turns == "off" or not self.queue:
            return []
        by_seat = zip(self._table.seats, result.players if result else (), strict=False)
        places = {member: player.place for member, player in by_seat}

        def place(party: list[Member]) -> int:
            return places.get(party[0], 1)

        def stint(party: list[Member]) -> int:
            return max(member.in_a_row for member in party)

        parties = self.pairs.parties([one for one in seats if not one.bot])[::-1]
        if turns == "losers" and (losers := [party for party in parties if place(party) > 1]):
            return sorted(losers, key=lambda party: (-place(party), -stint(party)))
        return sorted(parties, key=lambda party: (-stint(party), -place(party)))

    def _filled(self, seats: list[Member]) -> list[Member]:
        while len(seats) not in self.sizes and len(seats) < self.sizes[-1]:
            seats = [*seats, self.new_bot(beside=seats)]
        return seats

    def _is_complete(self) -> bool:
        """Whether one more seat would be one too many. With `size`, more are expected."""
        table, taken = self._table, len(self._table.seats)
        sizes = self.sizes if table.game and not table.size else ()
        return taken >= self.capacity or (taken in sizes and taken + 1 not in sizes)

    def _bots_to_give_way(self, seats: list[Member]) -> list[Member]:
        """First those without a partner, and last those that a person would miss."""

        def ties(bot: Member) -> int:
            partner = self.pairs.partner_of(bot)
            return 0 if not partner or partner not in seats else 1 if partner.bot else 2

        return sorted((one for one in seats if one.bot), key=ties)


def _is_person(member: Member) -> bool:
    return not member.bot and member.presence != "elsewhere"
