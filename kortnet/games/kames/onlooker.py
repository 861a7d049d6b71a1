"""A round of Games as anyone may see it."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Literal, NamedTuple

from msgspec.structs import replace

from kortnet.engine.cards import Card
from kortnet.engine.events import Event, Race
from kortnet.engine.phrasebook import Names
from kortnet.engine.presenting import Onlooker
from kortnet.engine.screen import Cue, Felt, Moment, Now, Offer, Round, SeatCard, Spot, Text, Zone
from kortnet.games.kames.events import Called, Gestured, Grip, Laid, PutBack, Shown, Took, Whispered
from kortnet.games.kames.moves import Grab
from kortnet.games.kames.rules import KamesView
from kortnet.games.kames.words import GESTURES_SEEN
from kortnet.text.words import Words

GRAB_KEYS = "1234"  # digits lie in one row on every keyboard, two or more from any key that calls
GRIP_FLASH_SECONDS = 0.8
GLIMPSE_SECONDS = 2  # of a move or a gesture, at its seat
SHOWN_SECONDS = 6


class _Glimpse(NamedTuple):
    text: Text
    until: float
    gesture: str = ""


class KamesOnlooker(Onlooker[KamesView]):
    routine = (Took, Laid)
    routine_fields = ("table", "cards")

    def __init__(self, board: KamesView, names: Names, words: Words) -> None:
        super().__init__(board, names, words)
        self._glimpses: dict[int, _Glimpse] = {}  # by seat
        self._grip_until = 0.0

    def notice(self, board: KamesView, events: Sequence[Event], now: float) -> list[Cue]:
        self.board, words, cues, until = board, self.words, [], now + GLIMPSE_SECONDS
        for event in events:
            match event:
                case Took(seat, card):
                    text = words("took {cards}", cards=words.card(card))
                    self._glimpses[seat] = _Glimpse(Text(text, "good"), until)
                    cues.append(Cue("to_seat", "", seat, [card]))
                case Laid(seat, card) | PutBack(seat, card):
                    text = words("laid {cards}", cards=words.card(card))
                    self._glimpses[seat] = _Glimpse(Text(text), until)
                    cues.append(Cue("from_seat", "", seat, [card]))
                case Gestured(seat, gesture):
                    text = words(GESTURES_SEEN[gesture])
                    self._glimpses[seat] = _Glimpse(Text(text, "glimpse"), until, gesture)
                case Whispered(seat):
                    text = words("whispers")
                    self._glimpses[seat] = _Glimpse(Text(text, "glimpse"), until, "whisper")
                case Shown(seat, cards):
                    text = words("shows {cards}", cards=" ".join(map(words.card, cards)))
                    self._glimpses[seat] = _Glimpse(Text(text, "glimpse"), now + SHOWN_SECONDS)
                case Grip():
                    self._grip_until = now + GRIP_FLASH_SECONDS
        return cues

    def moment(self, events: Sequence[Event]) -> Moment | None:
        for event in events:
            match event:
                case Called(seat, _, points, call):
                    return Moment("call", f"{points:+}".replace("-", "−"), call, seat)
                case Race(winner, _, ms):
                    text = self.words("{who} was first", who=self.names[winner])
                    return Moment("race", f"{self.words.milliseconds(ms)} ms", text, winner)
        return None

    def round(self, seats: Sequence[SeatCard], deadlines: Mapping[str, float], now: Now) -> Round:
        board, words, shown = self.board, self.words, []
        for at, (seat, count) in enumerate(zip(seats, board.cards, strict=True)):
            glimpse = self._glimpses.get(at)
            if glimpse and now.before(glimpse.until):
                seat = replace(seat, cards=count, doing=glimpse.text)
                if glimpse.gesture and seat.face:
                    seat = replace(seat, face=replace(seat.face, gesture=glimpse.gesture))
            elif at in board.passed:
                seat = replace(seat, cards=count, doing=Text(words("passes"), "quiet"))
            else:
                seat = replace(seat, cards=count)
            shown.append(seat)
        table = Zone("table", [*map(_place, board.table, GRAB_KEYS)])
        return Round([table], self._felt(deadlines.get("sweep"), now), shown)

    def _felt(self, sweep: float | None, now: Now) -> Felt:
        board, words = self.board, self.words
        footer = Text(words("stock {count}", count=board.stock))
        if not board.stock:
            footer = Text(words("last chance to call!"), "urgent")
        if not board.grip:
            return Felt("closed", words("wait…"), footer)
        state: Literal["opening", "open"] = "opening" if now.before(self._grip_until) else "open"
        countdown = words("sweep in {seconds}") if sweep else ""
        return Felt(state, words("G R I P !"), footer, sweep, countdown)


@cache
def _place(card: Card | None, key: str) -> Spot:
    return Spot(card, offer=Offer(f"grab {key}", "", Grab(card) if card else None, key, "cards"))
