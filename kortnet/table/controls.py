"""What the commands about the table do: everyone's requests, and the leader's controls."""

from kortnet.engine import actions
from kortnet.engine.actions import Action
from kortnet.engine.news import PauseAsked
from kortnet.engine.refusals import Refused
from kortnet.engine.spec import SomeSpec
from kortnet.games import GAMES
from kortnet.net.allowance import Allowances
from kortnet.store.room import Member, Room, new_link_key
from kortnet.table.evening import Evening
from kortnet.table.guest_list import GuestList
from kortnet.table.league_controls import LeagueControls
from kortnet.table.match import Match
from kortnet.table.participants import Participants
from kortnet.table.profiles import Profiles
from kortnet.table.timeline import Timeline

PAUSE_REQUESTS_PER_SECOND = 0.1  # from one person; more are not passed on


class Controls:
    def __init__(
        self,
        room: Room,
        participants: Participants,
        guests: GuestList,
        evening: Evening,
        league: LeagueControls,
        timeline: Timeline,
    ) -> None:
        self._room, self._participants, self._evening = room, participants, evening
        self._guests, self._league, self._timeline = guests, league, timeline
        self._profiles = Profiles(room, participants, guests, timeline.now)
        self._pause_requests = Allowances(PAUSE_REQUESTS_PER_SECOND, 1)

    def carry_out(self, member: Member, action: Action) -> None:
        match action:
            case actions.Sit(on):
                self._participants.sit(member, on=on)
            case actions.Rename(name):
                self._require_no_match()
                self._profiles.rename(member, name)
            case actions.IAm(""):
                member.is_new = True
            case actions.IAm(name):
                self._profiles.rename(member, self._league.known_name(name))
            case actions.ChooseFace(face):
                self._profiles.choose_face(member, face)
            case actions.Break(on):
                self._participants.take_break(member, on=on)
            case actions.Relieve(name):
                self._require_match()
                self._evening.relieve(member, self._participants.seating.named(name))
            case actions.Hurry(skip):
                self._require_match()
                self._evening.hurry(member, skip=skip)
            case actions.Control() if member.name == self._room.leader:
                self._control(member, action)
            case actions.Start() | actions.ToLobby() if self._participants.deputises(member):
                self._control(member, action)
            case actions.Pause(on) if self._evening.in_play:
                self._ask_for_pause(member, on=on)
            case _:
                raise Refused("not_the_host")

    def _ask_for_pause(self, member: Member, *, on: bool) -> None:
        """With no leader to answer, a player's word is enough."""
        if member in self._room.seats and not self._participants.is_attending(
            self._participants.leadership.leader
        ):
            self._room.paused = on
        elif not on:
            raise Refused("not_the_host")
        elif self._pause_requests.of(member.key).permits(self._timeline.now()):
            self._participants.tell(PauseAsked, member)

    def _control(self, member: Member, action: actions.Control) -> None:
        room, participants, evening = self._room, self._participants, self._evening
        named = participants.seating.named
        match action:
            case actions.Start():
                self._require_no_match()
                evening.start_match()
                participants.take_break(member, on=False)
            case actions.ToLobby():
                self._require_no_match()
                evening.return_to_lobby()
            case actions.ChooseGame(typed):
                self._require_no_match()
                self._choose_game(GAMES[GAMES.named(typed)])
            case actions.SetLeague(name):
                self._require_no_match()
                self._league.choose(name)
            case actions.MergeNames() | actions.StrikeResult() | actions.Include():
                self._league.carry_out(member, action)
            case actions.End():
                self._require_match()
                evening.end_match()
            case actions.Pause(on):
                self._require_match()
                room.paused = on
            case actions.Lock(on):
                room.locked = on
            case actions.Phones(on):
                room.phones = on
            case actions.RenewLink():
                if not room.link_key:
                    raise Refused("no_link_key")
                room.link_key = new_link_key()
            case actions.Remove(name):
                self._guests.remove(named(name))
            case actions.StandIn(name, on):
                participants.stand_in(named(name), on=on)
            case actions.Allow(name, on):
                self._guests.allow(name, on=on)
            case actions.Lead(name):
                participants.leadership.give(named(name))
            case actions.Deal():
                if (game := self._require_match().game).state.phase == "playing":
                    raise Refused("round_not_over")
                game.deal()
            case _:
                self._require_no_match()
                if evening.match:
                    raise Refused("lobby_only")
                self._arrange(action)

    def _choose_game(self, spec: SomeSpec) -> None:
        room = self._room
        self._evening.return_to_lobby()
        room.game = spec.name
        if room.size:  # the seats asked for at the start may not suit this game
            room.size = next((size for size in spec.sizes if size >= room.size), None)

    def _arrange(self, action: actions.Control) -> None:
        room, seating = self._room, self._participants.seating
        match action:
            case actions.SetRule(key, value):
                if not room.game:
                    raise Refused("no_game_chosen")
                chosen = GAMES.read_rule([room.game], key, value)[room.game]
                room.rules[room.game] = room.rules.get(room.game, {}) | chosen
            case actions.UsePreset(name, game):
                self._use_preset(name, game)
            case actions.Pair(name, other):
                seating.pairs.make(seating.named(name), seating.named(other))
            case actions.Shuffle():
                seating.shuffle(self._timeline.lots)
            case actions.SetLevel(level):
                room.level = level
                for member in room.seats:
                    member.bot = member.bot and level
            case actions.AddBot(level):
                seating.seat(seating.new_bot(level))
            case actions.MoveTo(name, seat):
                seating.swap(seating.named(name), seat)
            case actions.Bench(name) if seating.named(name).bot:
                self._guests.remove(seating.named(name))
            case actions.Bench(name):
                self._participants.sit(seating.named(name), on=False)

    def _use_preset(self, name: str, game: str | None) -> None:
        if not (game := game or self._room.game):
            raise Refused("no_game_chosen")
        spec = GAMES[GAMES.named(game)]
        if not (preset := spec.presets.get(name.strip().casefold())):
            raise Refused("unknown_preset", text=name, options=", ".join(spec.presets))
        self._choose_game(spec)
        self._room.rules[spec.name] = dict(preset.rules)

    def _require_match(self) -> Match:
        if not (self._evening.match and self._evening.in_play):
            raise Refused("no_match")
        return self._evening.match

    def _require_no_match(self) -> None:
        if self._evening.in_play:
            raise Refused("match_in_progress")
