"""What the commands about one table's rules and seats do."""

from kortnet.engine import actions
from kortnet.engine.actions import Action
from kortnet.engine.news import Removed
from kortnet.engine.plaintext import tidy_name
from kortnet.engine.refusals import Refused
from kortnet.engine.spec import SomeSpec
from kortnet.games import GAMES
from kortnet.room.context import Context
from kortnet.room.matches import Matches
from kortnet.room.pairs import pair_up
from kortnet.room.presets import Presets
from kortnet.room.tables import Tables
from kortnet.table.state import Member
from kortnet.table.table import Table


class LobbyControls:
    def __init__(
        self, tables: Tables, matches: Matches, presets: Presets, context: Context
    ) -> None:
        self._tables, self._matches, self._presets = tables, matches, presets
        self._news = context.news

    def carry_out(self, table: Table, action: Action) -> None:
        state, seating = table.state, self._tables.seating(table)
        match action:
            case actions.ChooseGame(typed):
                self._choose_game(table, GAMES[GAMES.named(typed)])
            case actions.SetRule(key, value):
                game = _game_at(table).name
                chosen = GAMES.read_rule([game], key, value)[game]
                state.rules[game] = state.rules.get(game, {}) | chosen
            case actions.UsePreset(name, game):
                spec = GAMES[GAMES.named(game)] if game else _game_at(table)
                self._presets.use(spec, state, name)
                self._choose_game(table, spec)
            case actions.SaveRules(name, True, replaces):
                self._presets.save(_game_at(table), state, tidy_name(name), replaces=replaces)
            case actions.SaveRules(name):
                self._presets.forget(_game_at(table), tidy_name(name))
            case actions.SetLevel(level):
                state.level = level
                for member in state.seats:
                    member.bot = member.bot and level
            case actions.Handicap(name, cards):
                self._give_handicap(table, seating.named(name), cards)
            case actions.Pair(name, other):
                pair_up(seating.named(name), seating.named(other))
            case actions.Shuffle():
                seating.shuffle(table.timeline.lots)
            case actions.AddBot(level):
                seating.add_bot(level)
            case actions.MoveTo(name, seat):
                seating.swap(seating.named(name), seat)
            case actions.Remove(name) | actions.Bench(name) if (bot := seating.named(name)).bot:
                self._news.about(Removed, bot)
                seating.drop(bot)
            case actions.Bench(name):
                seating.sit(seating.named(name), on=False)

    def _choose_game(self, table: Table, spec: SomeSpec) -> None:
        state = table.state
        self._matches.return_to_lobby(table)
        state.game = spec.name
        if state.size:  # the seats asked for at the start may not suit this game
            state.size = next((size for size in spec.sizes if size >= state.size), None)

    def _give_handicap(self, table: Table, member: Member, cards: int) -> None:
        spec = _game_at(table)
        if not 0 <= cards <= (most := spec.rules.most_handicap(self._matches.rules_at(table))):
            raise (
                Refused("bad_handicap", most=most)
                if most
                else Refused("no_handicap", game=spec.name)
            )
        member.handicap = cards


def _game_at(table: Table) -> SomeSpec:
    if not table.state.game:
        raise Refused("no_game_chosen")
    return GAMES[table.state.game]
