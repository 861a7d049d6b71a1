"""Games as one viewer sees it, and what they may do."""

from collections.abc import Sequence
from typing import Literal

import msgspec
from msgspec.structs import replace

from kortnet.engine.actions import Action, Move, Pass
from kortnet.engine.cards import Card, sorted_by_rank
from kortnet.engine.events import Event
from kortnet.engine.game import RoundResult
from kortnet.engine.news import Reconnected
from kortnet.engine.presenting import GamePresenter, Json, Tip, Viewpoint
from kortnet.engine.screen import (
    Cue,
    Fact,
    Felt,
    Now,
    Offer,
    Prompt,
    Question,
    Result,
    Round,
    ScoreRow,
    SeatCard,
    ShownHand,
    Spot,
    Text,
    Zone,
)
from kortnet.games.kames import lesson
from kortnet.games.kames.characters import describe
from kortnet.games.kames.events import (
    Called,
    Gestured,
    Grip,
    Laid,
    PutBack,
    Shown,
    Signalled,
    Swept,
    Took,
    Whispered,
)
from kortnet.games.kames.moves import Call, Discard, Grab, Motgames, Signal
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
    sign_offers,
    sign_question,
    sign_reminder,
)
from kortnet.games.kames.story import HadGames, HadSignalled
from kortnet.games.kames.telling import round_story
from kortnet.games.kames.words import GESTURE_NAMES, GESTURES_SEEN, PHRASES
from kortnet.text.words import Words

# Digits lie in the same row on every keyboard, and two rows or more from any key that calls.
GRAB_KEYS, DISCARD_KEYS = "1234", "56789"
SUSPECT_KEYS = "zxvnhjkl"  # none of them is a team's letter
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
        suspects = zip(
            board.opponents() if board.seat is not None else (), SUSPECT_KEYS, strict=False
        )
        self._accusations = {
            seat: Offer(f"motgames {seat}", "motgames", Motgames(seat), key, "call")
            for seat, key in suspects
        }
        self._slots: list[Card | None] = []
        self._glimpses: dict[int, tuple[Event, float]] = {}  # by seat, and until when
        self._grip_until = self._signal_until = 0.0
        self._signalled = self._table_is_new = False
        self._story: dict[tuple[str, int], Event] = {}  # it is told again after a reconnect

    def notice(self, board: KamesView, events: Sequence[Event], now: float) -> None:
        if board.hand != self.board.hand or not self._slots:
            self._slots = in_their_slots(self._slots, board.hand)
        self.board = board
        self._table_is_new = any(isinstance(event, Swept | Reconnected) for event in events)
        for event in events:
            match event:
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
                case Shown(seat):
                    self._glimpses[seat] = event, now + SHOWN_SECONDS
                case Took(seat, card):
                    self.viewer.cue(Cue("to_seat", seat=seat, cards=[card]))
                case Laid(seat, card) | PutBack(seat, card):
                    self.viewer.cue(Cue("from_seat", seat=seat, cards=[card]))
            if isinstance(event, Took | Laid | PutBack | Gestured | Whispered):
                self._glimpses[event.seat] = event, now + GLIMPSE_SECONDS

    def round(self, now: Now) -> Round:
        board, words = self.board, self.words
        places = [
            Spot(
                card,
                offer=self._on_card(
                    "grab", Grab(card) if card else None, key, not board.must_discard
                ),
            )
            for card, key in zip(board.table, GRAB_KEYS, strict=True)
        ]
        shown = Round([Zone("table", places)], self._felt(now))
        if board.seat is None:
            return shown
        face: Literal["bright", "plain"] = "bright" if has_games(board.hand) else "plain"
        hand = [
            Spot(
                card,
                face,
                self._on_card("discard", Discard(card) if card else None, key, board.must_discard),
            )
            for card, key in zip(self._slots, DISCARD_KEYS, strict=True)
        ]
        shown.zones.append(Zone("hand", hand, stressed=board.must_discard))
        if now.before(self._signal_until):
            shown.aside = Text(words("★ SIGNAL ★"), "signal")
        elif reminder := sign_reminder(board, words):
            shown.aside = Text(reminder, "quiet")
        return shown

    def dress(self, seat: int, card: SeatCard, now: Now) -> None:
        card.signalling = seat == self._partner and now.before(self._signal_until)
        card.offer = self._accusations.get(seat)
        if seat in self._glimpses and now.before(self._glimpses[seat][1]):
            event = self._glimpses[seat][0]
            card.doing = _glimpse(event, self.words)
            if isinstance(event, Gestured | Whispered) and card.face:
                gesture = event.text if isinstance(event, Gestured) else "whisper"
                card.face = replace(card.face, gesture=gesture)
        elif seat in self.board.passed:
            card.doing = Text(self.words("passes"), "quiet")

    def prompt(self, now: Now) -> Prompt:
        board, words, partner = self.board, self.words, self.viewer.names[self._partner]
        if board.seat is None:
            return Prompt("", "plain")
        if now.before(self._signal_until) or (self._signalled and self.viewer.coached):
            if has_games(board.hand):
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
        if has_games(board.hand):
            if board.rules.signals == "real":
                return Prompt(words("Four alike! Give {who} your sign.", who=partner), "good")
            return Prompt(words("Four alike! Signal to {who}.", who=partner), "good", ("signal",))
        if not board.grip:
            return Prompt(words("Look at the cards, and wait for “grip”…"), "plain")
        if board.seat in board.passed:
            return Prompt(words("You have passed, but may still grab."), "plain", ("grab",))
        return Prompt(
            words("Collect four alike: grab a card, or pass."), "strong", ("grab", "pass")
        )

    def offers(self) -> list[Offer]:
        board, words = self.board, self.words
        if board.phase == "match_over":
            return []
        about_signs = sign_offers(board, self.viewer.face(board.seat or 0), words)
        if board.phase == "round_over" or board.agreeing:
            return about_signs
        may_pass = board.grip and not board.must_discard
        offers = [
            Offer("grab", words("grab"), None, "1–4", "cards"),
            Offer("discard", words("lay down"), None, "5–9", "cards"),
            Offer(
                "pass", words("pass"), Pass(), " ", "main", may_pass, on=board.seat in board.passed
            ),
        ]
        if board.rules.signals != "real":
            offers.append(Offer("signal", words("signal"), Signal(), "s"))
        return [
            *offers,
            Offer("games", "games", Call(), "g", "call"),
            Offer("dobbelgames", "dobbelgames", Call(double=True), "b", "call"),
            Offer("motgames", "motgames", None, "m", "call", asks_whom=words("Motgames on whom?")),
            *about_signs,
        ]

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
            players = " & ".join(names[seat] for seat in seats)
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
            sign = words(GESTURE_NAMES[board.pact.sign])
            facts.append(Fact("sign", words("Your sign: {gesture}.", gesture=sign)))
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

    def _on_card(self, verb: str, move: Move | None, key: str, able: bool) -> Offer | None:
        if self.board.seat is None:
            return None
        return Offer(f"{verb} {key}", "", move, key, "cards", able and self.board.grip)

    def _felt(self, now: Now) -> Felt:
        board, words = self.board, self.words
        felt = Felt("closed", words("wait…"), Text(words("stock {count}", count=board.stock)))
        if board.grip:
            felt.state = "opening" if now.before(self._grip_until) else "open"
            felt.banner = words("G R I P !")
        if not board.stock:
            felt.footer = Text(words("last chance to call!"), "urgent")
        if deadline := self.viewer.deadline("sweep"):
            felt.deadline, felt.countdown = deadline, words("sweep in {seconds}")
        return felt


def _glimpse(event: Event, words: Words) -> Text | None:
    match event:
        case Took(_, card):
            return Text(words("took {cards}", cards=words.card(card)), "good")
        case Laid(_, card) | PutBack(_, card):
            return Text(words("laid {cards}", cards=words.card(card)))
        case Gestured(_, gesture):
            return Text(words(GESTURES_SEEN[gesture]), "glimpse")
        case Whispered():
            return Text(words("whispers"), "glimpse")
        case Shown(_, cards):
            return Text(words("shows {cards}", cards=" ".join(map(words.card, cards))), "glimpse")
    return None


def in_their_slots(slots: list[Card | None], hand: list[Card]) -> list[Card | None]:
    """A hand in five slots. Cards stay where they are, and a new one takes the first free slot."""
    new = sorted_by_rank(card for card in hand if card not in slots)
    kept = [card if card in hand else None for card in slots or [None] * (HAND_SIZE + 1)]
    return [card or (new.pop(0) if new else None) for card in kept]
