"""Who has the controls. A leader who is away only lends them."""

from kortnet.engine.news import Leads
from kortnet.engine.refusals import Refused
from kortnet.store.room import Member, RoomState
from kortnet.table.absences import Absences
from kortnet.table.surroundings import News


class Leadership:
    def __init__(self, room: RoomState, absences: Absences, news: News) -> None:
        self._room, self._absences, self._news = room, absences, news

    @property
    def leader(self) -> Member | None:
        return self._room.person(self._room.leader)

    def give(self, member: Member) -> None:
        """For good: whoever has lent the controls does not get them back."""
        if member.bot or not self._absences.is_here(member):
            raise Refused("cannot_lead", who=member.name)
        self._room.lead_owed_to = ""
        self._pass_to(member)

    def inherit(self, host: str, *, handed_over: bool) -> None:
        """The controls come along with the table, unless a guest had them when it vanished."""
        room = self._room
        if handed_over:
            room.leader, room.lead_owed_to = host, ""
        elif room.leader == room.host:
            self._note_loan()
            room.leader = host

    def welcome(self, member: Member) -> None:
        if member.key == self._room.lead_owed_to:
            self.give(member)

    def review(self) -> None:
        """The lead passes on when its holder is gone: back to the host, or to the first player."""
        room, people = self._room, self._room.people
        if not room.hosted and all(one.long_away for one in people):
            room.locked = False  # or nobody might ever unlock it
        if not any(one.key == room.lead_owed_to for one in people):
            room.lead_owed_to = ""
        if not self._is_gone(self.leader) or (room.hosted and not room.host):
            return
        here = filter(self._absences.is_here, people)
        able = [one for one in here if one.wants_seat or one.name == room.host]
        if able and room.leader:
            self._note_loan()
            self._pass_to(min(able, key=lambda one: one.name != room.host))
        elif able or not self.leader:
            room.leader = able[0].name if able else None

    def _note_loan(self) -> None:
        """Someone who has only borrowed the controls has no claim to them."""
        if (leader := self.leader) and not (leader.has_left or self._room.lead_owed_to):
            self._room.lead_owed_to = leader.key

    def _pass_to(self, member: Member) -> None:
        if member.name != self._room.leader:
            self._room.leader = member.name
            self._news.add(Leads(member.name))

    def _is_gone(self, member: Member | None) -> bool:
        absence = self._absences.of(member) if member else None
        return member is None or bool(absence and absence.given_up)
