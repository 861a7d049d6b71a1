"""People's names and faces, which they can change."""

from kortnet.engine.news import Renamed
from kortnet.engine.plaintext import folded, tidy_name
from kortnet.engine.refusals import Refused
from kortnet.net.allowance import Allowances
from kortnet.room.context import Context
from kortnet.room.guest_list import GuestList
from kortnet.room.scorekeeper import Scorekeeper
from kortnet.table.state import Member

# From one person. Each is sent to everyone, and is a line in the journal.
NAMES_PER_SECOND, NAMES_AT_ONCE = 0.1, 5
FACES_PER_SECOND, FACES_AT_ONCE = 1, 24
MAX_FORMER_NAMES = 4


class Profiles:
    def __init__(self, guests: GuestList, scorekeeper: Scorekeeper, context: Context) -> None:
        self._room, self._news, self._now = context.room, context.news, context.timeline.now
        self._guests, self._scorekeeper = guests, scorekeeper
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
        if self._scorekeeper.are_two_people(old, new):
            raise Refused("played_each_other", who=old, other=new)
        self._spend(self._names, member)
        self._guests.free_name(new)
        member.name, member.is_new = new, False
        member.former_names = [*member.former_names, folded(old)][-MAX_FORMER_NAMES:]
        self._follow(old, new)
        self._scorekeeper.rename(old, new)
        self._news.add(Renamed(old, new))

    def _follow(self, old: str, new: str) -> None:
        room = self._room
        if room.leader == old:
            room.leader = new
        if room.host == old:
            room.host = new
        if old in room.laptops:
            room.laptops[new] = room.laptops.pop(old)
        for table in room.tables:
            for left_behind in table.seats:
                if left_behind.presence == "elsewhere" and left_behind.name == old:
                    left_behind.name = new
        for one in [*room.members, *(removal.member for removal in room.removals)]:
            if one.partner == old:
                one.partner = new

    def _spend(self, allowances: Allowances, member: Member) -> None:
        if not allowances.of(member.key).permits(self._now()):
            raise Refused("too_many_changes")
