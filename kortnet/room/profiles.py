"""People's names and faces, which they can change."""

from kortnet.engine.news import Renamed
from kortnet.engine.plaintext import folded, tidy_name
from kortnet.engine.refusals import Refused
from kortnet.engine.statistics import WINS
from kortnet.games import GAMES
from kortnet.net.allowance import Allowances
from kortnet.room.guest_list import GuestList
from kortnet.store.room import Member
from kortnet.table.surroundings import Surroundings

# From one person. Each is sent to everyone, and is a line in the journal.
NAMES_PER_SECOND, NAMES_AT_ONCE = 0.1, 5
FACES_PER_SECOND, FACES_AT_ONCE = 1, 24
MAX_FORMER_NAMES = 4


class Profiles:
    def __init__(self, guests: GuestList, around: Surroundings) -> None:
        self._room, self._news, self._guests = around.room, around.news, guests
        self._now = around.timeline.now
        self._names = Allowances(NAMES_PER_SECOND, NAMES_AT_ONCE)
        self._faces = Allowances(FACES_PER_SECOND, FACES_AT_ONCE)

    def choose_face(self, member: Member, face: int) -> None:
        self._spend(self._faces, member)
        member.face = face

    def rename(self, member: Member, typed: str) -> None:
        old, new = member.name, tidy_name(typed)
        if new == old:
            return
        if holder := self._guests.holder_of(new, apart_from=member):
            raise Refused("name_in_use", who=holder.name)
        if self._guests.is_reserved(new):
            raise Refused("name_in_use", who=new)
        self._spend(self._names, member)
        self._guests.free_name(new)
        member.name, member.is_new = new, False
        member.former_names = [*member.former_names, folded(old)][-MAX_FORMER_NAMES:]
        self._follow(old, new)
        self._news.add(Renamed(old, new))

    def _follow(self, old: str, new: str) -> None:
        """Results stay as they were filed: another copy of one may be on any laptop by now."""
        room = self._room
        if room.leader == old:
            room.leader = new
        if room.host == old:
            room.host = new
        if old in room.laptops:
            room.laptops[new] = room.laptops.pop(old)
        for table in room.tables:
            if old in table.figures:
                table.figures[new] = table.figures.pop(old)
            for left_behind in (one for one in table.seats if one.elsewhere and one.name == old):
                left_behind.name = new
        for sitting in room.tournament.sittings if room.tournament else ():
            for side in (side for match in sitting for side in match):
                side.names = [new if name == old else name for name in side.names]
        for one in [*room.members, *(removal.member for removal in room.removals)]:
            if one.partner == old:
                one.partner = new
        for statistic in [WINS, *(one for spec in GAMES.values() for one in spec.statistics)]:
            statistic.rename(room.tally, old, new)

    def _spend(self, allowances: Allowances, member: Member) -> None:
        if not allowances.of(member.key).permits(self._now()):
            raise Refused("too_many_changes")
