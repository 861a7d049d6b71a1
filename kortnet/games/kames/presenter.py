"""Games as one viewer sees it, and what they may do."""

from collections.abc import Sequence
from typing import Literal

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
    Fact,
    Now,
    Offer,
    Prompt,
    Question,
    Result,
    ScoreRow,
    Screen,
    ShownHand,
    Spot,
    Text,
    Zone,
)
from kortnet.games.kames import lesson
from kortnet.games.kames.characters import describe
from kortnet.games.kames.events import (
    Called,
    Grip,
    HadGames,
    HadSignalled,
    PutBack,
    Signalled,
    Swept,
)
from kortnet.games.kames.moves import Call, Discard, Grab, Motgames, Signal
from kortnet.games.kames.onlooker import KamesOnlooker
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
    agreeing_prompt,
    our_sign,
    sign_offers,
    sign_question,
    sign_reminder,
)
from kortnet.games.kames.story import round_story
from kortnet.games.kames.words import PHRASES
from kortnet.text.words import N_, Words

DISCARD_KEYS = "56789"
SUSPECT_KEYS = "zxvnhjkl"  # none of them is a team's letter
SIGNAL_SECONDS = 4


class KamesPresenter(GamePresenter[KamesView]):
    phrases = PHRASES
    onlooker = KamesOnlooker
    lesson_rules = lesson.LESSON_RULES

    def __init__(self, viewer: Viewpoint, board: KamesView) -> None:
        super().__init__(viewer, board)
        self._partner = partner_of(board.seat or 0, len(board.cards))
        self._suspects: list[Offer | None] = [None] * len(board.cards)
        for seat, key in zip(board.opponents(), SUSPECT_KEYS, strict=False):
            self._suspects[seat] = Offer(
                f"motgames {seat}", "motgames", Motgames(seat), key, "call"
            )
        self._slots: list[Card | None] = []
        self._signal_until = 0.0
        self._seen, self._table_is_new = lesson.Observations(), False
        self._story: dict[tuple[str, int], Event] = {}  # it is told again after a reconnect

    def notice(self, board: KamesView, events: Sequence[Event], now: float) -> None:
        if board.hand != self.board.hand or not self._slots:
            self._slots = in_their_slots(self._slots, board.hand)
        self.board, self._table_is_new = board, False
        self._seen.notice(board, events)
        for event in events:
            match event:
                case Swept() | Reconnected():
                    self._table_is_new = True
                case Grip():
                    self.viewer.cue(Cue("ring"))
                case PutBack(board.seat, card):
                    text = N_("You held five cards for too long, so {card} went back.")
                    self.viewer.tell_me(self.words(text, card=self.words.card(card)), "warning")
                case Signalled():
                    self._seen.signalled, self._signal_until = True, now + SIGNAL_SECONDS
                case Called(other=self._partner):
                    self._seen.signalled, self._signal_until = False, 0
                case Called():
                    self._seen.signalled = now < self._signal_until
                case HadGames(seat) | HadSignalled(seat):
                    self._story[event.name, seat] = event

    def hand(self) -> Zone:
        face: Literal["bright", "plain"] = "bright" if has_games(self.board.hand) else "plain"
        spots = [
            Spot(
                card,
                face,
                Offer(f"discard {key}", "", Discard(card) if card else None, key, "cards"),
            )
            for card, key in zip(self._slots, DISCARD_KEYS, strict=True)
        ]
        return Zone("hand", spots, stressed=self.board.must_discard)

    def mark(self, screen: Screen, now: Now) -> None:
        if now.before(self._signal_until):
            screen.signal_from = self._partner
            screen.aside = Text(self.words("★ SIGNAL ★"), "signal")
        elif reminder := sign_reminder(self.board, self.words):
            screen.aside = Text(reminder, "quiet")

    def prompt(self, now: Now) -> Prompt:
        board, words = self.board, self.viewer.words
        if board.seat is None:
            return Prompt("", "plain")
        if now.before(self._signal_until) or (self._seen.signalled and self.viewer.coached):
            partner = self.viewer.names[self._partner]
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
        if prompt := lesson.prompt(board, words):
            return prompt
        if has_games(board.hand):
            partner = self.viewer.names[self._partner]
            if board.rules.signals == "real":
                return Prompt(words("Four alike! Give {who} your sign.", who=partner), "good")
            return Prompt(words("Four alike! Signal to {who}.", who=partner), "good", ("signal",))
        prompt = self._collecting_prompt()
        if board.pact and not board.grip:  # whoever has relieved a bot has agreed on nothing
            return replace(prompt, text=f"{prompt.text} {sign_reminder(board, words)}")
        return prompt

    def offers(self) -> list[Offer]:
        board, words = self.board, self.viewer.words
        if board.phase == "match_over":
            return []
        if board.phase == "round_over" or board.agreeing:
            return sign_offers(board, self.viewer.face(board.seat or 0), words)
        face, may_grab = self.viewer.face(board.seat or 0), board.grip and not board.must_discard
        offers = [
            Offer("grab", words("grab"), None, "1–4", "cards", may_grab),
            Offer("discard", words("lay down"), None, "5–9", "cards", board.must_discard),
            Offer(
                "pass", words("pass"), Pass(), " ", "main", may_grab, on=board.seat in board.passed
            ),
        ]
        if board.rules.signals != "real":
            pact = board.pact if board.rules.signs_can_be_missed else None  # to know by sight
            sign = replace(face, gesture=pact.sign) if pact else None
            offers.append(Offer("signal", words("signal"), Signal(), "s", face=sign))
        whom = words("Motgames on whom?")
        return [
            *offers,
            Offer("games", "games", Call(), "g", "call"),
            Offer("dobbelgames", "dobbelgames", Call(double=True), "b", "call"),
            Offer(
                "motgames", "motgames", None, "m", "call", asks_whom=whom, at_seats=self._suspects
            ),
            *sign_offers(board, face, words),
        ]

    def question(self) -> Question | None:
        if not self.board.pact or self.board.phase == "match_over":
            return None
        return sign_question(self.board, self.viewer.face(self.board.seat or 0), self.words)

    def pending(self, action: Action) -> str:
        if not (action.is_race and self.board.rules.even_ping):
            return ""
        if isinstance(action, Grab):
            return self.words("You reach for {card}…", card=self.words.card(action.card))
        return self.words("You call…")

    def done(self, action: Action) -> str:
        if not isinstance(action, Signal):
            return ""
        if has_games(self.board.hand):
            return self.words("Signal given.")
        return self.words("Signal given, though you do not have four alike.")

    def result(self, result: RoundResult) -> Result:
        board, words, names = self.board, self.words, self.viewer.names
        rows = []
        for team, seats in enumerate(Kames.teams(len(names))):
            wrong = sum(board.wrong_calls[seat] for seat in seats)
            points = result.points[team] if board.result else -wrong
            cells = [
                f"{number:+}" if number else "0" for number in (points + wrong, -wrong, points)
            ]
            cells.append(str(board.scores[team]))
            players = " & ".join(self.viewer.scorers[seat] for seat in seats)
            rows.append(ScoreRow(players, [one.replace("-", "−") for one in cells], team))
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
        return lesson.tip(self.board, self._seen, self.viewer.names, self.words)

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

    def _collecting_prompt(self) -> Prompt:
        board, words = self.board, self.words
        if not board.grip:
            return Prompt(words("Look at the cards, and wait for “grip”…"), "plain")
        if board.seat in board.passed:
            return Prompt(words("You have passed, but may still grab."), "plain", ("grab",))
        text = words("Collect four alike: grab a card, or pass.")
        return Prompt(text, "strong", ("grab", "pass"))


def in_their_slots(slots: list[Card | None], hand: list[Card]) -> list[Card | None]:
    """A hand in five slots. Cards stay where they are, and a new one takes the first free slot."""
    new = sorted_by_rank(card for card in hand if card not in slots)
    kept = [card if card in hand else None for card in slots or [None] * (HAND_SIZE + 1)]
    return [card or (new.pop(0) if new else None) for card in kept]
