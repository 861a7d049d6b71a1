"""Who has the controls. A leader who is away only lends them."""

from kortnet.engine.news import Leads
from kortnet.engine.presence import KEEPS_THE_LEAD
from kortnet.room.context import News
from kortnet.room.state import RoomState
from kortnet.table.state import Member


class Leadership:
    """They pass only to someone who is here, and not on a break."""

    def __init__(self, room: RoomState, news: News) -> None:
        self._room, self._news = room, news

    @property
    def leader(self) -> Member | None:
        return self._room.person(self._room.leader)

    def give(self, member: Member) -> None:
        """For good: whoever has lent the controls does not get them back."""
        self._room.lead_owed_to = ""
        self._pass_to(member)

    def inherit(self, host: str, *, handed_over: bool) -> None:
        """The controls come along with the table, unless a guest had them when it vanished."""
        room, heir = self._room, self._room.person(host)
        if heir and heir.intent == "break":
            return
        if handed_over:
            room.leader, room.lead_owed_to = host, ""
        elif room.leader == room.host:
            self._note_loan()
            room.leader = host

    def review(self) -> None:
        """The lead passes on when its holder is gone: back to the host, or to the first player."""
        room, people = self._room, self._room.people
        if not room.hosted and all(one.has_gone_home for one in people):
            room.locked = False  # or nobody might ever unlock it
        if not (lender := next((one for one in people if one.key == room.lead_owed_to), None)):
            room.lead_owed_to = ""
        elif lender.attends:
            self.give(lender)
        leader = self.leader
        if (leader and leader.presence in KEEPS_THE_LEAD) or (room.hosted and not room.host):
            return
        able = [one for one in people if one.attends and (one.wants_seat or one.name == room.host)]
        if able and room.leader:
            self._note_loan()
            self._pass_to(min(able, key=lambda one: one.name != room.host))
        elif able or not leader:
            room.leader = able[0].name if able else None

    def _note_loan(self) -> None:
        """Someone who has only borrowed the controls has no claim to them."""
        if (leader := self.leader) and leader.presence != "left" and not self._room.lead_owed_to:
            self._room.lead_owed_to = leader.key

    def _pass_to(self, member: Member) -> None:
        if member.name != self._room.leader:
            self._room.leader = member.name
            self._news.add(Leads(member.name))
