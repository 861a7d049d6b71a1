"""Vändåtta as one viewer sees it, and what they may do."""

from collections import Counter
from collections.abc import Sequence
from itertools import repeat

from kortnet.engine.actions import Move, Pass
from kortnet.engine.cards import SUITS, Card, Suit, rank_of, sorted_by_rank, sorted_by_suit, suit_of
from kortnet.engine.events import Event
from kortnet.engine.game import RoundResult
from kortnet.engine.news import TakenBack
from kortnet.engine.presenting import GamePresenter, Json, Tip, Viewpoint
from kortnet.engine.refusals import Refused
from kortnet.engine.screen import (
    Choice,
    Cue,
    Fact,
    Now,
    Offer,
    Prompt,
    Question,
    Result,
    Round,
    ScoreRow,
    SeatCard,
    Text,
)
from kortnet.engine.sharing import kept, shared
from kortnet.games.vandatta import lesson
from kortnet.games.vandatta.events import (
    AceDraw,
    Drew,
    ForgotLappen,
    ForgotVarning,
    Lappen,
    Played,
    QueenSkip,
    TwosDraw,
    Varning,
)
from kortnet.games.vandatta.moves import MAX_PLAY, Draw, Play
from kortnet.games.vandatta.parts import (
    Deed,
    felt,
    hand_zone,
    pile_zone,
    seated,
    stock_zone,
    suit_zone,
)
from kortnet.games.vandatta.round_log import RoundLog, Step
from kortnet.games.vandatta.rules import MAX_DRAWS, VandattaView, penalty
from kortnet.games.vandatta.words import PHRASES
from kortnet.text.words import N_, SUIT_SYMBOLS, Words

HINT_SECONDS = 8
_SUIT_QUESTION = "suit"
_WORDS = {"lappen": "l", "varning": "v"}  # that may have to be said, and their keys


class VandattaPresenter(GamePresenter[VandattaView]):
    phrases = PHRASES
    reviews = True
    lesson_rules = lesson.LESSON_RULES

    def __init__(self, viewer: Viewpoint, board: VandattaView) -> None:
        super().__init__(viewer, board)
        self._latest: list[Deed | None] = [None] * len(board.cards)  # by seat
        self._hand_zone = kept(hand_zone)
        self._fitting = board.playable() if board.my_turn else []
        self._saying: set[str] = set()  # with the next play
        self._eights: list[Card] = []  # that wait for their suit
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
            match event:
                case Played(seat, cards):
                    self._latest[seat] = tuple(cards)
                    self.viewer.cue(Cue("from_seat", "", seat, cards))
                    if seat == board.seat:
                        self._saying, self._new = set(), []
                case (
                    Drew(seat, count)
                    | AceDraw(seat, count)
                    | TwosDraw(seat, count)
                    | ForgotLappen(seat, count)
                    | ForgotVarning(seat, count)
                ):
                    self._latest[seat] = count
                    self.viewer.cue(Cue("to_seat", "", seat))
                    if seat == board.seat and event == Drew(seat, 1):
                        self._new = []
                case Lappen(seat):
                    self._latest[seat] = "lappen"
                case Varning(seat):
                    self._latest[seat] = "varning"
                case QueenSkip(seat) if seat != board.turn:
                    self._latest[seat] = "skipped"
                case TakenBack():
                    self._latest, drawn = [None] * len(board.cards), []
        if board.my_turn and not self._was_my_turn:
            self.viewer.cue(Cue("ring"))
        self._was_my_turn = board.my_turn
        if drawn:
            self._new = self._new + drawn  # a new list: the old one is kept with its hand
            text = self.words("You drew {cards}.", cards=self.words.cards(drawn))
            if word := _forgotten_word(events, board.seat):
                text = f"{self.words('You forgot to say “{word}”.', word=word)} {text}"
                self.viewer.tell(text, HINT_SECONDS, "warning")
            else:
                self.viewer.tell(text)
            self.viewer.cue(Cue("told", text))

    def recall(
        self, steps: Sequence[tuple[Sequence[Event], VandattaView, bool]], *, moved_in: bool
    ) -> None:
        self._log.recall([Step(*step) for step in steps], moved_in=moved_in)

    def round(self, seats: Sequence[SeatCard], now: Now) -> Round:
        board, words, my_turn = self.board, self.viewer.words, self.board.my_turn
        draw, lay = (self._draw(), self._lay()) if board.hand else (None, None)
        zones = [
            stock_zone(board.stock, draw, words),
            pile_zone(board.top, lay, words),
            suit_zone(board.suit, board.top, words),
        ]
        if board.hand:
            zones.append(self._hand_zone(board.hand, self._fitting if my_turn else None, self._new))
        turns = [False] * len(seats)
        turns[board.turn] = True
        cards = map(seated, seats, board.cards, turns, board.out, self._latest, repeat(words))
        names = self.viewer.names
        follower = names[board.follower] if self._direction_matters() else ""
        middle = felt(
            names[board.turn] * bool(board.owed), board.owed, follower, board.direction, words
        )
        return Round(zones, middle, [*cards], counts_cards=True)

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
        offers = [self._lay(), self._draw()]
        if board.rules.free_draw:
            offers.append(Offer("pass", words("pass"), Pass(), "p", available=board.may_pass))
        offers.append(_hint_offer(board.my_turn, words))
        for word, is_due in zip(_WORDS, (board.rules.last_card, board.rules.warning), strict=True):
            if is_due:
                offers.append(
                    Offer(word, word, Choice(word), _WORDS[word], on=word in self._saying)
                )
        return offers

    def question(self, question: str) -> Question | None:
        board, words = self.board, self.words
        still_held = self._eights and Counter(self._eights) <= Counter(board.hand)
        if not (question == _SUIT_QUESTION and board.my_turn and still_held):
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
        longest = SUITS.index(max(SUITS, key=held.count))
        return Question(question, words("Which suit must follow?"), offers, longest)

    def choose(self, choice: Choice, cards: Sequence[Card]) -> None:
        if choice.name == "play" and 0 < len(cards) <= MAX_PLAY:
            self._play(cards)
        elif choice.name == "hint":
            move, sentence = self.hint()
            self.viewer.tell(sentence, HINT_SECONDS)
            if isinstance(move, Play):
                self._saying |= {word for word in _WORDS if getattr(move, word)}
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
        if self._direction_matters():
            after = words(
                "After {who} comes {other}.", who=names[board.turn], other=names[board.follower]
            )
            facts.append(Fact("direction", after, implied=True))
        if board.hand:
            hand = words("Your hand: {cards}.", cards=words.cards(sorted_by_suit(board.hand)))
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
        return lesson.tip(self.board, self.words)

    @classmethod
    def json_state(cls, board: VandattaView | None) -> Json:
        fields = ("top", "suit", "turn", "drawn", "direction", "owed")
        return {field: getattr(board, field, None) for field in fields}

    @classmethod
    def json_player(cls, board: VandattaView | None, seat: int, size: int) -> Json:
        return {"out": board is not None and board.out[seat]}

    def _direction_matters(self) -> bool:
        return self.board.rules.jacks and len(self.board.contenders()) > 2

    def _debt(self) -> str:
        if self._fitting:
            return self.words("Your turn: lay a two, or draw {count} cards.", count=self.board.owed)
        return self.words("Your turn: draw {count} cards for the twos.", count=self.board.owed)

    def _saying_it(self, cards: list[Card], suit: Suit | None) -> Play:
        return Play(cards, suit, "lappen" in self._saying, "varning" in self._saying)

    def _lay(self) -> Offer:
        return _lay_offer(bool(self._fitting), self.viewer.words)

    def _draw(self) -> Offer:
        board = self.board
        harmless = not (
            board.rules.free_draw or board.owed
        )  # the rules then refuse a draw too many
        able = board.my_turn and board.may_draw  # the first is much quicker to tell
        return _draw_offer(able, harmless, self.viewer.words)

    def _play(self, picked: Sequence[Card]) -> None:
        """The last one picked ends on top; of the others, one that fits goes first."""
        board, fitting = self.board, self.board.playable()
        cards = [*sorted(picked[:-1], key=lambda card: card not in fitting), picked[-1]]
        names_suit = rank_of(cards[0]) == "8" and len(cards) < len(board.hand)
        if board.my_turn and cards[0] in fitting and names_suit:
            self._eights = cards
            self.viewer.ask(_SUIT_QUESTION)
        else:
            self.viewer.send(self._saying_it(cards, None))


def _forgotten_word(events: Sequence[Event], seat: int | None) -> str:
    for event in events:
        if isinstance(event, ForgotLappen | ForgotVarning) and event.seat == seat:
            return "lappen" if isinstance(event, ForgotLappen) else "varning"
    return ""


@shared
def _lay_offer(able: bool, words: Words) -> Offer:
    return Offer("play", words("lay"), Choice("play"), "enter", "main", able, takes_cards=True)


@shared
def _draw_offer(able: bool, harmless: bool, words: Words) -> Offer:
    return Offer("draw", words("draw"), Draw(), "d", available=able, repeats=harmless)


@shared
def _hint_offer(able: bool, words: Words) -> Offer:
    return Offer("hint", words("hint"), Choice("hint"), "h", available=able)


def _penalty_sum(hand: Sequence[Card]) -> str:
    """Such as `25 + 3×5`."""
    counts = sorted(Counter(map(penalty, hand)).items(), reverse=True)
    return " + ".join(f"{count}×{points}" if count > 1 else str(points) for points, count in counts)
