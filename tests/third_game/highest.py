"""Highest, a game that kortnet has never heard of: each lays a card, and the highest scores."""

from typing import Annotated

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from kortnet.engine.actions import Move
from kortnet.engine.cards import DECK, Card, sorted_by_rank
from kortnet.engine.events import AtSeat
from kortnet.engine.game import CommonRules, Game, MatchState, MatchView, RoundResult
from kortnet.engine.phrasebook import Phrasebook, RuleWords
from kortnet.engine.presenting import GamePresenter, Onlooker, Tip
from kortnet.engine.refusals import Refused
from kortnet.engine.screen import Fact, Felt, Offer, Prompt, Result, Round, ScoreRow, Spot, Zone
from kortnet.engine.seats import Seat
from kortnet.engine.spec import GameSpec
from kortnet.engine.statistics import Count
from kortnet.engine.verbs import taking

HAND_SIZE = 3


class Lay(Move, frozen=True):
    card: Card


class TrickWon(AtSeat, frozen=True):
    with_card: Card


class Rules(CommonRules, frozen=True):
    target: Annotated[int, Meta(ge=0, le=100)] = 4
    low_wins: bool = False


class HighestState(MatchState, kw_only=True):
    rules: Rules
    trick: list[Card | None]
    won: list[int]
    mover: Seat = 0


class HighestView(MatchView, kw_only=True):
    rules: Rules
    trick: list[Card | None]
    mover: Seat

    def legal_moves(self):
        if self.phase == "playing" and self.seat == self.mover:
            yield from map(Lay, self.hand)


class Highest(Game):
    name, sizes = "highest", (2, 3, 4)
    rules_type, state_type, view_type = Rules, HighestState, HighestView
    open_fields = (*Game.open_fields, "trick", "mover")

    @classmethod
    def begin(cls, size, rules, chance):
        state = HighestState(
            rules=msgspec.convert(rules, Rules),
            hands=[[] for _ in range(size)],
            scores=[0] * size,
            trick=[None] * size,
            won=[0] * size,
        )
        return cls(state, chance)

    def open_cards(self):
        return self.state.trick

    def needs(self):
        return [self.state.mover]

    def timers(self):
        return []

    def expire(self, timer):
        raise AssertionError("it asked for no timer")

    def _deal(self):
        state = self.state
        state.stock = self.chance.sample(DECK, len(DECK))
        state.hands = [[state.stock.pop() for _ in range(HAND_SIZE)] for _ in self.seats]
        state.won = [0 for _ in self.seats]

    def _play(self, seat, move):
        state = self.state
        if not isinstance(move, Lay):
            raise Refused("other_game")
        self._require_round()
        if seat != state.mover:
            raise Refused("wait_for_mover", seat=state.mover)
        if move.card not in state.hands[seat]:
            raise Refused("not_in_hand", card=move.card)
        state.hands[seat].remove(move.card)
        state.trick[seat], state.mover = move.card, (seat + 1) % len(self.seats)
        if all(state.trick):
            self._take_trick()

    def _take_trick(self):
        state = self.state
        best = sorted_by_rank(state.trick)[0 if state.rules.low_wins else -1]
        winner = state.trick.index(best)
        state.won[winner] += 1
        state.scores[winner] += 1
        state.stock[:0], state.trick = state.trick, [None for _ in self.seats]
        self._tell(TrickWon(winner, best))
        if not any(state.hands):
            self._end_round(RoundResult("played_out", [None for _ in self.seats], state.won.copy()))
            if 0 < state.rules.target <= max(state.scores):
                self._end_match()

    def _leaders(self):
        return [seat for seat in self.seats if self.state.scores[seat] == max(self.state.scores)]


class HighestBot:
    def __init__(self, level, chance):
        self._move, self._due = None, None

    def see(self, view, events, now):
        self._move = view.safe_move()
        self._due = now + 1 if self._move else None

    def due(self):
        return self._due

    def act(self, now):
        return self._move


def narrate_trick(event, names, words):
    if isinstance(event, TrickWon):
        return f"{names[event.seat]} takes the trick with {words.card(event.with_card)}."
    return ""


class HighestOnlooker(Onlooker):
    def round(self, seats, deadlines, now):
        seats = [
            replace(card, cards=self.board.cards[seat], turn=seat == self.board.mover)
            for seat, card in enumerate(seats)
        ]
        return Round([Zone("table", [*map(Spot, self.board.trick)])], Felt(), seats)


class HighestPresenter(GamePresenter):
    onlooker = HighestOnlooker
    lesson_rules = {"target": 1}
    phrases = Phrasebook(
        in_a_line="The highest card takes the trick.",
        sizes="2 to 4",
        seating="Play goes down this list.",
        goal="{target} tricks",
        keys="1–3 lay a card.",
        house_rules={
            "target": RuleWords("Tricks to win", "The first with this many wins."),
            "low_wins": RuleWords("Low wins", "The lowest card takes the trick instead."),
        },
        examples=[],
        emblem=["As"],
        rulebook=lambda rules, words: [["Take {target} tricks before anyone else."]],
        refusals={"wait_for_mover": "{who} lays first."},
        endings={"played_out": "All three tricks are taken."},
        verbs=[taking("lay 7h", "lay that card", lambda typed: Lay(typed.card()))],
        narrate=narrate_trick,
    )

    def hand(self):
        spots = [
            Spot(card, offer=Offer(f"lay {card}", "", Lay(card), str(key), "cards"))
            for key, card in enumerate(self.board.hand, start=1)
        ]
        return Zone("hand", spots)

    def prompt(self, now):
        if self.board.seat == self.board.mover:
            return Prompt("Lay a card.", "urgent", ("lay",))
        return Prompt("Wait a moment.")

    def offers(self):
        return [Offer("lay", "lay", None, "1–3", "cards")] if self.board.hand else []

    def result(self, result):
        scores = zip(self.viewer.names, result.points, self.board.scores, strict=True)
        rows = [ScoreRow(name, [str(points), str(total)]) for name, points, total in scores]
        return Result(["tricks", "total"], rows)

    def facts(self):
        mine = self.board.seat == self.board.mover
        return [Fact("turn", f"Lay one of {self.words.cards(self.board.hand)}." * mine)]

    def tip(self):
        return Tip("High cards are good.")

    @classmethod
    def json_state(cls, board):
        return {"mover": board and board.mover}


SPEC = GameSpec(
    title="Highest",
    rules=Highest,
    moves=[Lay],
    events=[TrickWon],
    load_bot=lambda: HighestBot,
    load_presenter=lambda: HighestPresenter,
    statistics=[
        Count("tricks", "Tricks", lambda event: event.seat if type(event) is TrickWon else None)
    ],
)
