"""Who belongs at the table and where they sit."""

import zlib
from collections import Counter
from itertools import chain, count
from random import Random

from kortnet.engine.plaintext import folded, looks_like, name_key
from kortnet.engine.refusals import Refused
from kortnet.engine.seats import FACES, MAX_SEATS, Level
from kortnet.games import GAMES
from kortnet.store.room import Member, Room

BOT_NAMES = ("Hugin", "Munin", "Tomte", "Huldra", "Troll", "Fenris", "Mimer", "Ymer", "Kraken")


class Seating:
    def __init__(self, room: Room) -> None:
        self.pairs = Pairs(room)
        self._room = room
        self._line_up: list[Member] = []  # the seats before someone sat out, until they are changed
        for member in self.everyone:
            self.give_face(member)

    @property
    def everyone(self) -> list[Member]:
        return self._room.seats + self._room.watchers

    @property
    def people(self) -> list[Member]:
        return [one for one in self.everyone if not one.bot]

    @property
    def capacity(self) -> int:
        room = self._room
        return room.size or (GAMES[room.game].sizes[-1] if room.game else MAX_SEATS)

    def find(self, name: str) -> Member | None:
        return next((one for one in self.everyone if name_key(one.name) == name_key(name)), None)

    def named(self, name: str) -> Member:
        if member := self.find(name):
            return member
        raise Refused("no_such_person", text=name)

    def seat_of(self, member: Member) -> int | None:
        return self._room.seats.index(member) if member in self._room.seats else None

    def has_room_for_a_person(self) -> bool:
        return sum(not one.bot for one in self._room.seats) < self.capacity

    def seat(self, member: Member) -> None:
        """People sit down ahead of the bots that wait at the end, unless a bot must give way."""
        seats = self._room.seats
        bots = [] if member.bot else self._bots_to_give_way(seats)
        if bots and self._is_complete() and self.has_room_for_a_person():
            self.replace(bots[0], member)
        elif len(seats) >= self.capacity:
            raise Refused("table_full", count=len(seats))
        else:
            self.drop(member)
            place = len(seats)
            while place and seats[place - 1].bot and not member.bot:
                place -= 1
            seats.insert(place, member)
        self._line_up = []

    def sit_out(self, member: Member) -> None:
        if not any(one.long_away and one in self._room.watchers for one in self._line_up):
            self._line_up = self._room.seats.copy()
        self.let_watch(member)

    def seat_again(self, member: Member) -> None:
        """Where they sat before, if the seats have been left alone since."""
        room = self._room
        if member in self._line_up and len(room.seats) < self.capacity:
            self.drop(member)
            room.seats = [one for one in self._line_up if one is member or one in room.seats]
        else:
            self.seat(member)

    def let_watch(self, member: Member) -> None:
        self.drop(member)
        self._room.watchers.append(member)

    def drop(self, member: Member) -> None:
        for group in (self._room.seats, self._room.watchers):
            if member in group:
                group.remove(member)

    def swap(self, member: Member, seat: int) -> None:
        seats, own = self._room.seats, self.seat_of(member)
        if own is None:
            raise Refused("not_seated", who=member.name)
        if seat >= len(seats):
            raise Refused("no_such_seat", count=len(seats))
        seats[own], seats[seat] = seats[seat], seats[own]
        self.pairs.note()
        self._line_up = []

    def new_bot(self, level: Level | None = None) -> Member:
        names = chain(BOT_NAMES, (f"Troll{number}" for number in count(2)))
        name = next(
            name for name in names if not any(looks_like(name, one.name) for one in self.everyone)
        )
        bot = Member(name, bot=level or self._room.level)
        self.give_face(bot)
        return bot

    def give_face(self, member: Member) -> None:
        """One that is least in use and, where it can be, the same as on other evenings."""
        if member.face is None:
            in_use = Counter(one.face for one in self.everyone)
            first = zlib.crc32(folded(member.name).encode())
            faces = ((first + step) % FACES for step in range(FACES))
            member.face = min(faces, key=lambda face: in_use[face])

    def regrouped(self) -> list[Member]:
        """The seats of the next match: the long absent out, latecomers in, and bots make room."""
        room = self._room
        assert room.game
        sizes = GAMES[room.game].sizes
        seats = [one for one in room.seats if one.would_play]
        late = [one for one in room.watchers if one.would_play]
        late = late[: sizes[-1] - sum(not one.bot for one in seats)]
        for bot in self._bots_to_give_way(seats):
            if late and (size := len(seats) + len(late)) > sizes[0] and size not in sizes:
                seats[seats.index(bot)] = late.pop(0)
        return seats + late

    def reseat(self, seats: list[Member]) -> None:
        room = self._room
        self._line_up = room.seats if set(seats) <= set(room.seats) else []
        room.watchers = [one for one in self.everyone if one not in seats and not one.bot]
        room.seats = seats
        for member in self.everyone:
            member.relieves = ""

    def replace(self, leaving: Member, coming: Member) -> None:
        seat = self._room.seats.index(leaving)
        self.drop(coming)
        self._room.seats[seat] = coming

    def shuffle(self, lots: Random) -> None:
        lots.shuffle(self._room.seats)
        self.pairs.dissolve()
        self.pairs.note()
        self._line_up = []

    def _is_complete(self) -> bool:
        """Whether one more seat would be one too many. With `size`, more are expected."""
        room, taken = self._room, len(self._room.seats)
        sizes = GAMES[room.game].sizes if room.game and not room.size else ()
        return taken >= self.capacity or (taken in sizes and taken + 1 not in sizes)

    def _bots_to_give_way(self, seats: list[Member]) -> list[Member]:
        """First those without a partner, and last those that a person would miss."""

        def ties(bot: Member) -> int:
            partner = self.pairs.partner_of(bot)
            return 0 if not partner or partner not in seats else 1 if partner.bot else 2

        return sorted((one for one in seats if one.bot), key=ties)


class Pairs:
    """Partners, who stay together as others come and go. A pair is two who name each other."""

    def __init__(self, room: Room) -> None:
        self._room = room

    def partner_of(self, member: Member) -> Member | None:
        for one in self._room.seats + self._room.watchers:
            if one.name == member.partner and one.partner == member.name:
                return one
        return None

    def make(self, one: Member, other: Member) -> None:
        room = self._room
        for member in (one, other):
            if member not in room.seats:
                raise Refused("not_seated", who=member.name)
        if one is other or not self._has_teams():
            raise Refused("no_pairs" if one is not other else "pair_needs_two")
        one.partner, other.partner = other.name, one.name

    def dissolve(self) -> None:
        if self._has_teams():
            for member in self._room.seats:
                member.partner = ""

    def note(self) -> None:
        """Those who are a team now stay so, except one whose own partner waits for a seat."""
        seats = self._room.seats
        for seat, opposite in self._partner_seats().items():
            partner = self.partner_of(seats[seat])
            if not (partner and partner.wants_seat and partner not in seats):
                seats[seat].partner = seats[opposite].name

    def keep(self) -> None:
        """Move each pair into one team, if there are teams at a table of this size."""
        seats = self._room.seats
        for seat, opposite in self._partner_seats().items():
            if (partner := self.partner_of(seats[seat])) and partner in seats:
                there = seats.index(partner)
                seats[there], seats[opposite] = seats[opposite], seats[there]

    def _has_teams(self) -> bool:
        return self._room.game is not None and GAMES[self._room.game].has_teams

    def _partner_seats(self) -> dict[int, int]:
        room = self._room
        teams = GAMES[room.game].rules.teams(len(room.seats)) if room.game else ()
        return {seat: team[at - 1] for team in teams for at, seat in enumerate(team)}
