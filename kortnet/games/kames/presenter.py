"""Games as one viewer sees it, and what they may do."""

from collections.abc import Sequence
from functools import partial

import msgspec
from msgspec.structs import replace

from kortnet.engine.actions import Action, Pass
from kortnet.engine.cards import Card, sorted_by_rank
from kortnet.engine.events import Event
from kortnet.engine.game import RoundResult
from kortnet.engine.news import Reconnected
from kortnet.engine.presenting import GamePresenter, Json, Tip, Viewpoint
from kortnet.engine.screen import (
    Cue,
    Face,
    Fact,
    Now,
    Offer,
    Prompt,
    Question,
    Result,
    Round,
    ScoreRow,
    SeatCard,
    ShownHand,
    Text,
)
from kortnet.engine.sharing import kept, shared
from kortnet.games.kames import lesson
from kortnet.games.kames.characters import describe
from kortnet.games.kames.events import (
    Called,
    Gestured,
    Grip,
    HadGames,
    HadSignalled,
    Laid,
    PutBack,
    Shown,
    Signalled,
    Swept,
    Took,
    Whispered,
)
from kortnet.games.kames.moves import Call, Grab, Signal
from kortnet.games.kames.parts import (
    felt,
    glimpsed,
    hand_zone,
    holding,
    passing,
    seated,
    table_zone,
)
from kortnet.games.kames.rules import (
    HAND_SIZE,
    PLACES,
    Kames,
    KamesView,
    has_games,
    partner_of,
    team_of,
)
from kortnet.games.kames.signs import (
    SIGN_QUESTION,
    agreeing_prompt,
    our_sign,
    sign_offers,
    sign_question,
    sign_reminder,
)
from kortnet.games.kames.story import round_story
from kortnet.games.kames.words import PHRASES
from kortnet.text.words import Words

GRIP_FLASH_SECONDS = 0.8
SIGNAL_SECONDS = 4
GLIMPSE_SECONDS = 2  # of a move or a gesture, at its seat
SHOWN_SECONDS = 6


class KamesPresenter(GamePresenter[KamesView]):
    phrases = PHRASES
    lesson_rules = lesson.LESSON_RULES

    def __init__(self, viewer: Viewpoint, board: KamesView) -> None:
        super().__init__(viewer, board)
        self._partner = partner_of(board.seat or 0, len(board.cards))
        self._seated = kept(partial(seated, board.opponents() if board.seat is not None else ()))
        self._hand_zone, self._felt = kept(hand_zone), kept(felt)
        self._has_games = False
        self._slots: list[Card | None] = []
        self._glimpses: dict[int, tuple[Event, float]] = {}  # by seat, and until when
        self._grip_until = self._signal_until = 0.0
        self._signalled = self._table_is_new = False
        self._story: dict[tuple[str, int], Event] = {}  # it is told again after a reconnect

    def notice(self, board: KamesView, events: Sequence[Event], now: float) -> None:
        if board.hand != self.board.hand or not self._slots:
            self._slots = in_their_slots(self._slots, board.hand)
            self._has_games = has_games(board.hand)
        self.board, self._table_is_new = board, False
        for event in events:
            match event:
                case Took():
                    self._glimpses[event.seat] = event, now + GLIMPSE_SECONDS
                    self.viewer.cue(Cue("to_seat", "", event.seat, [event.card]))
                case Laid() | PutBack():
                    self._glimpses[event.seat] = event, now + GLIMPSE_SECONDS
                    self.viewer.cue(Cue("from_seat", "", event.seat, [event.card]))
                case Gestured(seat) | Whispered(seat):
                    self._glimpses[seat] = event, now + GLIMPSE_SECONDS
                case Shown(seat):
                    self._glimpses[seat] = event, now + SHOWN_SECONDS
                case Swept() | Reconnected():
                    self._table_is_new = True
                case Grip():
                    self._grip_until = now + GRIP_FLASH_SECONDS
                    self.viewer.cue(Cue("ring"))
                case Signalled():
                    self._signalled, self._signal_until = True, now + SIGNAL_SECONDS
                case Called(other=self._partner):
                    self._signalled, self._signal_until = False, 0
                case Called():
                    self._signalled = now < self._signal_until
                case HadGames(seat) | HadSignalled(seat):
                    self._story[event.name, seat] = event

    def round(self, seats: Sequence[SeatCard], now: Now) -> Round:
        board, words = self.board, self.viewer.words
        cards, sweep = self._seats(seats, now), self.viewer.deadline("sweep")
        just_opened = board.grip and now.before(self._grip_until)
        middle = self._felt(board.grip, just_opened, board.stock, sweep, words)
        if board.seat is None:
            return Round([table_zone(tuple(board.table), None)], middle, cards)
        zones = [
            table_zone(tuple(board.table), board.grip and not board.must_discard),
            self._hand_zone(self._slots, board.grip),
        ]
        if now.before(self._signal_until):
            cards[self._partner] = replace(cards[self._partner], signalling=True)
            return Round(zones, middle, cards, Text(words("★ SIGNAL ★"), "signal"))
        reminder = sign_reminder(board, words)
        return Round(zones, middle, cards, Text(reminder, "quiet") if reminder else None)

    def prompt(self, now: Now) -> Prompt:
        board, words = self.board, self.viewer.words
        if board.seat is None:
            return Prompt("", "plain")
        if now.before(self._signal_until) or (self._signalled and self.viewer.coached):
            partner = self.viewer.names[self._partner]
            if self._has_games:
                text = words(
                    "{who} signals, and you have games too! Call dobbelgames.", who=partner
                )
                return Prompt(text, "signal", ("dobbelgames",))
            return Prompt(words("{who} signals! Call games.", who=partner), "signal", ("games",))
        if board.agreeing:
            return agreeing_prompt(board, words, self.viewer.deadline("agree"))
        if board.must_discard:
            deadline = self.viewer.deadline("hold")
            return Prompt(words("Lay one card down."), "urgent", ("discard",), deadline)
        if self._has_games:
            partner = self.viewer.names[self._partner]
            if board.rules.signals == "real":
                return Prompt(words("Four alike! Give {who} your sign.", who=partner), "good")
            return Prompt(words("Four alike! Signal to {who}.", who=partner), "good", ("signal",))
        prompt = _collecting_prompt(board.grip, board.seat in board.passed, words)
        if board.pact and not board.grip:  # whoever has relieved a bot has agreed on nothing
            return replace(prompt, text=f"{prompt.text} {sign_reminder(board, words)}")
        return prompt

    def offers(self) -> list[Offer]:
        board, words = self.board, self.viewer.words
        if board.phase == "match_over":
            return []
        if board.phase == "round_over" or board.agreeing:
            return sign_offers(board, self.viewer.face(board.seat or 0), words)
        may_pass, passed = board.grip and not board.must_discard, board.seat in board.passed
        may_signal = board.rules.signals != "real"
        if not board.pact:
            return _offers_in_play(may_pass, passed, may_signal, None, words)
        face = self.viewer.face(board.seat or 0)
        sign = replace(face, gesture=board.pact.sign) if board.rules.signs_can_be_missed else None
        offers = _offers_in_play(may_pass, passed, may_signal, sign, words)
        return offers + sign_offers(board, face, words)

    def question(self, question: str) -> Question | None:
        board = self.board
        if question != SIGN_QUESTION or not board.pact or board.phase == "match_over":
            return None
        return sign_question(self.viewer.face(board.seat or 0), self.words)

    def pending(self, action: Action) -> str:
        if not (action.is_race and self.board.rules.even_ping):
            return ""
        if isinstance(action, Grab):
            return self.words("You reach for {card}…", card=self.words.card(action.card))
        return self.words("You call…")

    def done(self, action: Action) -> str:
        return self.words("Signal given.") if isinstance(action, Signal) else ""

    def result(self, result: RoundResult) -> Result:
        board, words, names = self.board, self.words, self.viewer.names
        rows = []
        for team, seats in enumerate(Kames.teams(len(names))):
            wrong = sum(board.wrong_calls[seat] for seat in seats)
            points = result.points[team] if board.result else -wrong
            cells = [
                f"{number:+}" if number else "0" for number in (points + wrong, -wrong, points)
            ]
            players = " & ".join(self.viewer.scorers[seat] for seat in seats)
            rows.append(ScoreRow(players, [*cells, str(board.scores[team])], team))
        return Result(
            [words("right call"), words("wrong calls"), words("round"), words("total")],
            rows,
            [
                ShownHand(names[at], sorted_by_rank(hand), decisive=bool(result.hands[at]))
                for at, hand in enumerate(board.open_hands or result.hands)
                if hand
            ],
            story=round_story(board, [*self._story.values()], names, words),
            note=sign_reminder(board, words) if board.phase == "round_over" else "",
        )

    def facts(self) -> list[Fact]:
        board, words = self.board, self.words
        facts = [Fact("stock", words("Cards in the stock: {count}.", count=board.stock), True)]
        if board.seat is not None:
            partner, hand = self.viewer.names[self._partner], sorted_by_rank(board.hand)
            facts += [
                Fact("partner", words("Your partner is {who}.", who=partner)),
                Fact("hand", words("Your hand: {cards}.", cards=words.cards(hand))),
                Fact("games", words("You have four alike!") if has_games(hand) else ""),
                Fact("discard", words("Discard one.") if board.must_discard else ""),
            ]
        if board.pact:
            facts.append(Fact("sign", our_sign(board, board.pact, words)))
        if board.agreeing:
            text = words("Teams agree on their signs: one types propose, the other accept.")
            facts.append(Fact("agreeing", text))
        table = words("On the table: {cards}.", cards=words.cards(board.table))
        grip = words("Grabbing is open.") if board.grip else words("Wait for “grip”.")
        return [*facts, Fact("table", table, not self._table_is_new), Fact("grip", grip, True)]

    def tip(self) -> Tip:
        return lesson.tip(self.board, self.words, signalled=self._signalled)

    @classmethod
    def bot_character(cls, name: str, words: Words) -> tuple[str, str]:
        return describe(name, words)

    @classmethod
    def json_state(cls, board: KamesView | None) -> Json:
        return {
            "table": board.table if board else [None] * PLACES,
            "grip": board is not None and board.grip,
            "passed": board and board.passed,
            "agreeing": board and board.agreeing,
            "open_hands": board.open_hands if board else [],
            "pact": board and msgspec.to_builtins(board.pact),
        }

    @classmethod
    def json_player(cls, board: KamesView | None, seat: int, size: int) -> Json:
        return {"team": team_of(seat, size + size % 2)}

    def _seats(self, bare: Sequence[SeatCard], now: Now) -> list[SeatCard]:
        board, words = self.board, self.viewer.words
        seats = self._seated(bare).copy()
        for seat, count in enumerate(board.cards):
            if count != HAND_SIZE:
                seats[seat] = holding(seats[seat], count)
        for seat in board.passed:
            seats[seat] = passing(seats[seat], words)
        for seat, (event, until) in self._glimpses.items():
            if now.before(until):
                seats[seat] = glimpsed(seats[seat], event, words)
        return seats


@shared
def _collecting_prompt(grip: bool, passed: bool, words: Words) -> Prompt:
    if not grip:
        return Prompt(words("Look at the cards, and wait for “grip”…"), "plain")
    if passed:
        return Prompt(words("You have passed, but may still grab."), "plain", ("grab",))
    return Prompt(words("Collect four alike: grab a card, or pass."), "strong", ("grab", "pass"))


@shared
def _offers_in_play(
    may_pass: bool, passed: bool, may_signal: bool, sign: Face | None, words: Words
) -> list[Offer]:
    """The `sign` is pictured for those who must know it by sight."""
    return [
        Offer("grab", words("grab"), None, "1–4", "cards"),
        Offer("discard", words("lay down"), None, "5–9", "cards"),
        Offer("pass", words("pass"), Pass(), " ", "main", may_pass, on=passed),
        *[Offer("signal", words("signal"), Signal(), "s", face=sign)] * may_signal,
        Offer("games", "games", Call(), "g", "call"),
        Offer("dobbelgames", "dobbelgames", Call(double=True), "b", "call"),
        Offer("motgames", "motgames", None, "m", "call", asks_whom=words("Motgames on whom?")),
    ]


def in_their_slots(slots: list[Card | None], hand: list[Card]) -> list[Card | None]:
    """A hand in five slots. Cards stay where they are, and a new one takes the first free slot."""
    new = sorted_by_rank(card for card in hand if card not in slots)
    kept = [card if card in hand else None for card in slots or [None] * (HAND_SIZE + 1)]
    return [card or (new.pop(0) if new else None) for card in kept]
