"""The commands that are about one table. Who may give them is the room's to say."""

from kortnet.engine import actions
from kortnet.engine.actions import Action
from kortnet.engine.house_rules import MAX_SAVED_RULES
from kortnet.engine.news import Relieves, Removed
from kortnet.engine.plaintext import name_key, tidy_name
from kortnet.engine.refusals import Refused
from kortnet.engine.spec import SomeSpec
from kortnet.games import GAMES
from kortnet.store.room import Member
from kortnet.table.match import Match
from kortnet.table.surroundings import Surroundings
from kortnet.table.table import Table

HURRIED_SPEED = 4

RuleControl = (
    actions.ChooseGame | actions.SetRule | actions.UsePreset | actions.SetLevel | actions.SaveRules
)
SeatControl = (
    actions.Pair
    | actions.Shuffle
    | actions.AddBot
    | actions.MoveTo
    | actions.Bench
    | actions.Handicap
)
PlayControl = actions.Deal | actions.Pause | actions.StandIn


class TableControls:
    def __init__(self, table: Table, around: Surroundings) -> None:
        self._table, self._state, self._seating = table, table.state, table.seating
        self._around = around

    def carry_out(self, action: Action) -> None:
        table, state = self._table, self._state
        match action:
            case actions.Start():
                self.require_no_match()
                table.start_match()
            case actions.ToLobby():
                self.require_no_match()
                table.return_to_lobby()
            case actions.ChooseGame(typed):
                self.require_no_match()
                self._choose_game(GAMES[GAMES.named(typed)])
            case actions.SaveRules(name, on):
                self._save_rules(tidy_name(name), on=on)
            case actions.Handicap(name, cards):
                self.require_no_match()
                self._give_handicap(self._seating.named(name), cards)
            case actions.End():
                game, state.paused = self._require_match().game, False
                table.guarded(game.break_off)
            case actions.Pause(on):
                self._require_match()
                state.paused = on
            case actions.StandIn(name, on):
                table.attendance.stand_in(self._seating.named(name), on=on)
            case actions.Deal():
                if (game := self._require_match().game).state.phase == "playing":
                    raise Refused("round_not_over")
                table.guarded(game.deal)
            case _:
                self.require_no_match()
                if table.match:
                    raise Refused("lobby_only")
                self._arrange(action)

    def relieve(self, member: Member, name: str) -> None:
        game, state = self._require_match().game, self._state
        bot, tournament = self._seating.named(name), self._around.room.tournament
        if member in state.seats:
            raise Refused("already_seated")
        if not (bot.bot and state.seats.index(bot) in game.contenders()):
            raise Refused("not_a_bot_in_play", who=bot.name)
        if tournament:
            raise Refused("tournament_seats")
        if member.is_outdated:
            raise Refused("upgrade_client")
        if rival := next((one for one in state.watchers if one.relieves == bot.name), None):
            raise Refused("relieved_already", who=rival.name)
        member.relieves, member.wants_seat = bot.name, True
        if not game.state.last_round:  # or it would promise a deal that never comes
            self._around.news.add(Relieves(member.name, bot.name), state)

    def hurry(self, member: Member, *, skip: bool) -> None:
        match, seats, bots = self._require_match(), self._state.seats, self._table.bots
        assert bots
        if member not in seats or not all(seats[seat].bot for seat in match.game.contenders()):
            raise Refused("people_still_play")
        pace = 0 if skip else min(match.pace, self._around.room.pace / HURRIED_SPEED)
        match.change_pace(pace)
        bots.change_pace(pace)

    def remove_bot(self, bot: Member) -> None:
        if self._seating.fixed:
            raise Refused("lobby_only")
        self._around.news.about(Removed, bot)
        self._seating.drop(bot)

    def require_no_match(self) -> None:
        if self._table.in_play:
            raise Refused("match_in_progress")

    def _choose_game(self, spec: SomeSpec) -> None:
        state = self._state
        self._table.return_to_lobby()
        state.game = spec.name
        if state.size:  # the seats asked for at the start may not suit this game
            state.size = next((size for size in spec.sizes if size >= state.size), None)

    def _arrange(self, action: Action) -> None:
        state, seating = self._state, self._seating
        match action:
            case actions.SetRule(key, value):
                if not state.game:
                    raise Refused("no_game_chosen")
                chosen = GAMES.read_rule([state.game], key, value)[state.game]
                state.rules[state.game] = state.rules.get(state.game, {}) | chosen
            case actions.UsePreset(name, game):
                self._use_preset(name, game)
            case actions.Pair(name, other):
                seating.pairs.make(seating.named(name), seating.named(other))
            case actions.Shuffle():
                seating.shuffle(self._table.timeline.lots)
            case actions.SetLevel(level):
                state.level = level
                for member in state.seats:
                    member.bot = member.bot and level
            case actions.AddBot(level):
                seating.seat(seating.new_bot(level))
            case actions.MoveTo(name, seat):
                seating.swap(seating.named(name), seat)
            case actions.Bench(name) if seating.named(name).bot:
                self.remove_bot(seating.named(name))
            case actions.Bench(name):
                seating.sit(seating.named(name), on=False)

    def _use_preset(self, name: str, game: str | None) -> None:
        if not (game := game or self._state.game):
            raise Refused("no_game_chosen")
        spec = GAMES[GAMES.named(game)]
        known = {key: preset.rules for key, preset in spec.presets.items()}
        known |= self._around.room.saved_rules.get(spec.name, {})
        rules = next((known[key] for key in known if name_key(key) == name_key(name.strip())), None)
        if rules is None:
            raise Refused("unknown_preset", text=name, options=", ".join(known))
        self._choose_game(spec)
        self._state.rules[spec.name] = dict(rules)

    def _save_rules(self, name: str, *, on: bool) -> None:
        spec, room = self._require_game(), self._around.room
        before = room.saved_rules.get(spec.name, {})
        saved = {key: rules for key, rules in before.items() if name_key(key) != name_key(name)}
        if not on and saved == before:
            raise Refused("no_saved_rules", text=name)
        if on:
            if name_key(name) in spec.presets:
                raise Refused("preset_exists", text=name)
            if len(saved) >= MAX_SAVED_RULES:
                raise Refused("too_many_presets", most=MAX_SAVED_RULES)
            saved[name] = dict(self._state.rules.get(spec.name, {}))
        room.saved_rules = room.saved_rules | {spec.name: saved}

    def _give_handicap(self, member: Member, cards: int) -> None:
        spec = self._require_game()
        if not 0 <= cards <= (most := spec.rules.most_handicap(self._table.rules())):
            raise (
                Refused("bad_handicap", most=most)
                if most
                else Refused("no_handicap", game=spec.name)
            )
        member.handicap = cards

    def _require_game(self) -> SomeSpec:
        if not self._state.game:
            raise Refused("no_game_chosen")
        return GAMES[self._state.game]

    def _require_match(self) -> Match:
        if not (self._table.match and self._table.in_play):
            raise Refused("no_match")
        return self._table.match
