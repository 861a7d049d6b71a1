"""Vändåtta as one viewer sees it, and what they may do."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from kortnet.engine.actions import Move, Pass
from kortnet.engine.cards import SUITS, Card, Suit, rank_of, sorted_by_rank, sorted_by_suit, suit_of
from kortnet.engine.events import Event
from kortnet.engine.game import RoundResult
from kortnet.engine.news import TakenBack
from kortnet.engine.presenting import GamePresenter, Json, Tip, Viewpoint
from kortnet.engine.refusals import Refused
from kortnet.engine.screen import (
    Cue,
    Fact,
    GameChoice,
    Now,
    Offer,
    Prompt,
    Question,
    Result,
    ScoreRow,
    Screen,
    Spot,
    Text,
    Zone,
)
from kortnet.games.vandatta import lesson
from kortnet.games.vandatta.events import (
    Drew,
    ForgotLappen,
    ForgotVarning,
    Played,
)
from kortnet.games.vandatta.moves import MAX_PLAY, Play
from kortnet.games.vandatta.onlooker import LAY, VandattaOnlooker, draw_offer, lay_offer
from kortnet.games.vandatta.round_log import RoundLog, Step
from kortnet.games.vandatta.rules import MAX_DRAWS, VandattaView, lasting_merit, penalty
from kortnet.games.vandatta.words import PHRASES, what_befell
from kortnet.text.words import N_, SUIT_SYMBOLS

HINT_SECONDS = 8
_WORDS = {"lappen": "l", "varning": "v"}  # that may have to be said, and their keys


class VandattaPresenter(GamePresenter[VandattaView]):
    phrases = PHRASES
    onlooker = VandattaOnlooker
    reviews = sorts_hand = True
    lesson_rules = lesson.LESSON_RULES

    def __init__(self, viewer: Viewpoint, board: VandattaView) -> None:
        super().__init__(viewer, board)
        self._fitting = board.playable() if board.my_turn else []
        self._saying: set[str] = set()  # with the next play
        self._eights: list[Card] = []  # that wait for their suit
        self._hinted_suit: Suit | None = None
        self._new: list[Card] = []  # until the next play, or the next turn's first draw
        self._was_my_turn = False
        self._log = RoundLog(board)

    def notice(self, board: VandattaView, events: Sequence[Event], now: float) -> None:
        drawn = []
        if board.hand != self.board.hand:
            drawn = list((Counter(board.hand) - Counter(self.board.hand)).elements())
        self.board, self._fitting = board, board.playable() if board.my_turn else []
        self._log.add(board, events, stood_in_for=self.viewer.stood_in_for)
        for event in events:
            if isinstance(event, Played) and event.seat == board.seat:
                self._saying, self._new, self._hinted_suit = set(), [], None
            elif board.seat is not None and event == Drew(board.seat, 1):
                self._new = []
            elif isinstance(event, TakenBack):
                drawn = []
        if board.my_turn and not self._was_my_turn:
            self.viewer.cue(Cue("ring"))
        self._was_my_turn, self._new = board.my_turn, self._new + drawn
        if text := what_befell(board, events, drawn, self.viewer.names, self.words):
            is_own_fault = any(isinstance(one, ForgotLappen | ForgotVarning) for one in events)
            self.viewer.tell_me(text, "warning" if is_own_fault else "good")

    def recall(
        self, steps: Sequence[tuple[Sequence[Event], VandattaView, bool]], *, moved_in: bool
    ) -> None:
        self._log.recall([Step(*step) for step in steps], moved_in=moved_in)

    def hand(self) -> Zone:
        board, spots, unmarked = self.board, [], list(self._new)
        for card in self._in_my_order(board.hand):
            if is_new := card in unmarked:  # with two decks, one of two equal cards may be old
                unmarked.remove(card)
            fits = card in self._fitting
            face: Literal["plain", "dull"] = "dull" if board.my_turn and not fits else "plain"
            spots.append(Spot(card, face, fits=fits, group=rank_of(card), new=is_new))
        first = min(range(len(spots)), key=lambda at: (not spots[at].fits, spots[at].group == "8"))
        return Zone("hand", spots, start_at=first)

    def mark(self, screen: Screen, now: Now) -> None:
        screen.my_turn = self.board.my_turn

    def prompt(self, now: Now) -> Prompt:
        board, words, deadline = self.board, self.words, self.viewer.deadline("turn")
        if not board.my_turn:
            text = words("It is {who}'s turn.", who=self.viewer.names[board.turn])
            if board.seat is not None and board.out[board.seat]:
                text = f"{words('You are out of this match.')} {text}"
            return Prompt(text, "plain", (), deadline)
        if board.owed:
            offers = ("play", "draw") if self._fitting else ("draw",)
            return Prompt(self._debt(), "urgent", offers, deadline)
        if self._fitting:
            return Prompt(words("Your turn."), "urgent", ("play",), deadline)
        text = N_("Your turn: nothing fits, so draw ({count} of {most}).")
        return Prompt(
            words(text, count=board.drawn + 1, most=MAX_DRAWS), "urgent", ("draw",), deadline
        )

    def offers(self) -> list[Offer]:
        board, words = self.board, self.words
        if board.phase != "playing" or not board.hand:
            return []
        offers = [
            lay_offer(words, able=bool(self._fitting)),
            draw_offer(board, words, able=board.may_draw),
        ]
        if board.rules.free_draw:
            offers.append(Offer("pass", words("pass"), Pass(), "p", available=board.may_pass))
        offers.append(
            Offer("hint", words("hint"), GameChoice("hint"), "h", available=board.my_turn)
        )
        for word, is_due in zip(_WORDS, (board.rules.last_card, board.rules.warning), strict=True):
            if is_due:
                offers.append(
                    Offer(word, word, GameChoice(word), _WORDS[word], on=word in self._saying)
                )
        return offers

    def question(self) -> Question | None:
        board, words = self.board, self.words
        still_held = self._eights and Counter(self._eights) <= Counter(board.hand)
        if not (board.my_turn and still_held):
            return None
        held = [suit_of(card) for card in board.hand if rank_of(card) != "8"]
        label = N_("{symbol} {suit} (you hold {count})")
        offers = [
            Offer(
                f"play {suit}",
                words(
                    label, symbol=SUIT_SYMBOLS[suit], suit=words.suits[suit], count=held.count(suit)
                ),
                self._saying_it(self._eights, suit),
                str(number),
            )
            for number, suit in enumerate(SUITS, start=1)
        ]
        best = self._hinted_suit or max(SUITS, key=held.count)
        return Question("suit", words("Which suit must follow?"), offers, SUITS.index(best))

    def choose(self, choice: GameChoice, cards: Sequence[Card]) -> None:
        if choice == LAY and 0 < len(cards) <= MAX_PLAY:
            self._play(cards)
        elif choice.name == "hint":
            move, sentence = self.hint()
            self.viewer.tell(sentence, HINT_SECONDS)
            if isinstance(move, Play):
                self._saying |= {word for word in _WORDS if getattr(move, word)}
                self._hinted_suit = move.suit
                self.viewer.cue(Cue("pick", cards=move.cards))
        elif (word := choice.name) in _WORDS:
            self._saying ^= {word}
            text = N_("You will not say “{word}”.")
            if word in self._saying:
                text = N_("You will say “{word}” with your next play.")
            self.viewer.tell(self.words(text, word=word))

    def hint(self) -> tuple[Move, str]:
        if not self.board.my_turn:
            raise Refused("no_hint")
        from kortnet.games.vandatta.advice import hint_after  # the bots load only when asked

        move, words = hint_after(self._log), self.words
        if not isinstance(move, Play):
            return move, words("Hint: draw.") if self.board.owed else words("Hint: draw a card.")
        cards = words.cards(move.cards)
        text = words("Hint: lay {cards}.", cards=cards)
        if move.suit:
            sentence = N_("Hint: lay {cards} and name {suit}.")
            text = words(sentence, cards=cards, suit=words.suits[move.suit])
        if move.varning or move.lappen:
            text += " " + words("Say “{word}”.", word="varning" if move.varning else "lappen")
        return move, text

    def review(self) -> list[str]:
        from kortnet.games.vandatta.review import review  # the bots load only when asked

        if self.board.phase == "playing":
            return []
        if self._log.moved_in:
            late = self.words("The coach begins where the table came here, after the deal.")
            return [late, *review(self._log, self.viewer.names, self.words)]
        if not any(step.own for step in self._log.steps):
            return [self.words("The coach saw no move of yours in that round.")]
        return review(self._log, self.viewer.names, self.words)

    def result(self, result: RoundResult) -> Result:
        board, words, rows = self.board, self.words, []
        for seat, name in enumerate(self.viewer.scorers):
            hand = sorted(sorted_by_rank(result.hands[seat] or []), key=penalty, reverse=True)
            working = f"{_penalty_sum(hand)} = " if len(hand) > 1 else ""
            points = "" if result.hands[seat] is None else f"{working}{result.points[seat]}"
            row = ScoreRow(name, [points, str(board.scores[seat])], None, hand, seat == result.seat)
            if board.out[seat]:
                row.mark = Text(words("out"), "warning")
            elif seat in board.ready:
                row.mark = Text("✓", "good")
            rows.append(row)
        return Result([words("penalty"), words("total")], rows)

    def merit(self, seat: int) -> tuple[int, ...]:
        return lasting_merit(self.board, self.board.out, seat)

    def held(self, seat: int, result: RoundResult) -> str:
        return self.words("That is {points} points.", points=result.points[seat])

    def facts(self) -> list[Fact]:
        board, words, names = self.board, self.words, self.viewer.names
        standing = N_("{who} has {cards} in hand and {score} points.")
        players = [
            words(standing, who=names[seat], cards=board.cards[seat], score=board.scores[seat])
            for seat in board.contenders()
        ]
        top = words("The top card is {card}.", card=words.card(board.top))
        if board.suit != suit_of(board.top):
            top += " " + words("The suit to follow is {suit}.", suit=words.suits[board.suit])
        facts = [
            Fact("players", " ".join(players), implied=True),
            Fact("stock", words("Cards in the stock: {count}.", count=board.stock), implied=True),
        ]
        if board.direction_matters:
            after = words(
                "After {who} comes {other}.", who=names[board.turn], other=names[board.follower]
            )
            facts.append(Fact("direction", after, implied=True))
        if board.hand:
            hand = words("Your hand: {cards}.", cards=words.cards(self._in_my_order(board.hand)))
            facts.append(Fact("hand", hand, implied=not board.my_turn or board.drawn > 0))
        if not board.my_turn:
            turn = words("It is {who}'s turn.", who=names[board.turn])
            if board.owed:
                debt = words("{who} owes {count} cards", who=names[board.turn], count=board.owed)
                turn += f" {debt}."
            return [*facts, Fact("top", top, implied=True), Fact("turn", turn)]
        move = words("Nothing fits: type draw.")
        if fitting := board.playable():
            move = words("You can play {cards}.", cards=words.cards(sorted_by_suit(set(fitting))))
            if board.may_draw:
                move += " " + words("You may also draw.")
            if board.rules.last_card and len(board.hand) <= 4:
                move += " " + words("Add the word lappen if you get down to one card.")
            if board.rules.warning and 4 <= len(board.hand) <= 7:
                move += " " + words("Add the word varning if you get down to three or two.")
        if board.owed:
            return [*facts, Fact("turn", f"{self._debt()} {move if fitting else ''}".strip())]
        return [
            *facts,
            Fact("turn", move if board.drawn else f"{words('Your turn.')} {top} {move}"),
        ]

    def tip(self) -> Tip:
        tip = lesson.tip(self.board, self._saying, self.words)
        if tip.cards and (pointed := (self.board, sorted(tip.cards))) not in self._log.tips:
            self._log.tips.append(pointed)  # so that the review does not blame it
        return tip

    @classmethod
    def json_state(cls, board: VandattaView | None) -> Json:
        fields = ("top", "suit", "turn", "drawn", "direction", "owed")
        return {field: getattr(board, field, None) for field in fields}

    @classmethod
    def json_player(cls, board: VandattaView | None, seat: int, size: int) -> Json:
        return {"out": board is not None and board.out[seat]}

    def _in_my_order(self, cards: Sequence[Card]) -> list[Card]:
        return (sorted_by_rank if self.viewer.hand_order == "rank" else sorted_by_suit)(cards)

    def _debt(self) -> str:
        if self._fitting:
            return self.words("Your turn: lay a two, or draw {count} cards.", count=self.board.owed)
        return self.words("Your turn: draw {count} cards for the twos.", count=self.board.owed)

    def _saying_it(self, cards: list[Card], suit: Suit | None) -> Play:
        return Play(cards, suit, "lappen" in self._saying, "varning" in self._saying)

    def _play(self, picked: Sequence[Card]) -> None:
        """The last one picked ends on top if it can, but any order that can be laid will do."""
        board = self.board
        plays = (move.cards for move in board.legal_moves() if isinstance(move, Play))
        orders = [cards for cards in plays if sorted(cards) == sorted(picked)]
        cards = max(
            orders, key=lambda one: (one[-1] == picked[-1], one[0] == picked[0]), default=[]
        )
        if cards and rank_of(cards[0]) == "8" and len(cards) < len(board.hand):
            self._eights = cards
            self.viewer.ask_about_move()
        else:  # the table says what is wrong with it, if anything
            fitting_first = sorted(picked, key=lambda card: card not in self._fitting)
            self.viewer.send(self._saying_it(cards or fitting_first, None))


def _penalty_sum(hand: Sequence[Card]) -> str:
    """Such as `25 + 3×5`."""
    counts = sorted(Counter(map(penalty, hand)).items(), reverse=True)
    return " + ".join(f"{count}×{points}" if count > 1 else str(points) for points, count in counts)
