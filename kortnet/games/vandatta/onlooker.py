"""A round of Vändåtta as anyone may see it."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from kortnet.engine.cards import suit_of
from kortnet.engine.events import Event
from kortnet.engine.news import TakenBack
from kortnet.engine.phrasebook import Names
from kortnet.engine.presenting import Onlooker
from kortnet.engine.screen import (
    Cue,
    Felt,
    GameChoice,
    Moment,
    Now,
    Offer,
    Round,
    SeatCard,
    Spot,
    Text,
    Zone,
)
from kortnet.games.vandatta.events import (
    AceDraw,
    Drew,
    ForgotLappen,
    ForgotVarning,
    Lappen,
    Played,
    QueenSkip,
    Reversed,
    TwosDraw,
    Varning,
)
from kortnet.games.vandatta.moves import Draw
from kortnet.games.vandatta.rules import VandattaView
from kortnet.text.words import Words

LAY = GameChoice("play")
_DRAWS = (Drew, AceDraw, TwosDraw, ForgotLappen, ForgotVarning)


class VandattaOnlooker(Onlooker[VandattaView]):
    def __init__(self, board: VandattaView, names: Names, words: Words) -> None:
        super().__init__(board, names, words)
        self._latest: dict[int, str] = {}  # what each seat last did, or had done to it

    def notice(self, board: VandattaView, events: Sequence[Event], now: float) -> list[Cue]:
        self.board, words, cues, deeds = board, self.words, [], dict[int, list[str]]()
        for event in events:
            match event:
                case Played(seat, cards):
                    deeds[seat] = [words("laid {cards}", cards=" ".join(map(words.card, cards)))]
                    cues.append(Cue("from_seat", "", seat, cards))
                case Lappen(seat) | Varning(seat):
                    deeds.setdefault(seat, []).append(f"“{event.name}”")
                case QueenSkip(seat):  # their own queens may come round to them
                    deeds.setdefault(seat, [words("skipped")])
                case TakenBack():
                    self._latest = {}
                case _ if isinstance(event, _DRAWS):
                    deeds.setdefault(event.seat, []).append(
                        words("drew {count}", count=event.count)
                    )
                    cues.append(Cue("to_seat", "", event.seat))
        self._latest |= {seat: ", ".join(done) for seat, done in deeds.items()}
        return cues

    def moment(self, events: Sequence[Event]) -> Moment | None:
        words, names, board = self.words, self.names, self.board
        if not (played := next((one for one in events if isinstance(one, Played)), None)):
            return None
        for event in events:
            match event:
                case AceDraw(_, count):
                    return Moment("ace", f"+{count}", words("the others draw"), played.seat)
                case QueenSkip(seat) if seat != played.seat:
                    return Moment("skip", "»", words("{who} is skipped", who=names[seat]), seat)
                case Reversed(seat) if len(board.contenders()) > 2:
                    return Moment("turn", self._arrow(), words("the other way round"), seat)
                case Played() if board.owed:
                    text = words("for {who} to draw", who=names[board.turn])
                    return Moment("debt", f"+{board.owed}", text, board.turn)
        return None

    def round(self, seats: Sequence[SeatCard], deadlines: Mapping[str, float], now: Now) -> Round:
        board, words = self.board, self.words
        stock = Spot(face="back" if board.stock else "plain", offer=draw_offer(board, words))
        is_named = board.suit != suit_of(board.top)
        zones = [
            Zone("stock", [stock], words("stock {count}", count=board.stock)),
            Zone("pile", [Spot(board.top, offer=lay_offer(words))], words("pile")),
            Zone(
                "suit",
                [],
                words("named suit") if is_named else words("follow"),
                board.suit,
                is_named,
            ),
        ]
        shown = [
            replace(
                seat,
                cards=board.cards[at],
                turn=at == board.turn,
                out=words("out") if board.out[at] else "",
                doing=Text(self._latest[at], "quiet") if at in self._latest else None,
            )
            for at, seat in enumerate(seats)
        ]
        return Round(zones, Felt(footer=self._footer()), shown, counts_cards=True)

    def _footer(self) -> Text | None:
        board, words, names = self.board, self.words, self.names
        if board.owed:
            text = words("{who} owes {count} cards", who=names[board.turn], count=board.owed)
            return Text(text, "urgent")
        if board.direction_matters:
            return Text(f"{self._arrow()} {words('then {who}', who=names[board.follower])}")
        return None

    def _arrow(self) -> str:
        return "↻" if self.board.direction > 0 else "↺"


def lay_offer(words: Words, *, able: bool = True) -> Offer:
    return Offer("play", words("lay"), LAY, "enter", "main", able, takes_cards=True)


def draw_offer(board: VandattaView, words: Words, *, able: bool = True) -> Offer:
    """A second tap is harmless where the rules refuse a draw too many."""
    harmless = not (board.rules.free_draw or board.owed)
    return Offer("draw", words("draw"), Draw(), "d", available=able, repeats=harmless)
