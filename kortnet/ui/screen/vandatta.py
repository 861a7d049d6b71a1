"""The table during a round of Vändåtta."""

import math
from collections.abc import Sequence
from functools import partial

from kortnet.rules.cards import SUITS, Card, rank_of, sorted_by_suit, suit_of
from kortnet.rules.moves import Draw, Pass, Play
from kortnet.rules.outcomes import Event, Refused
from kortnet.rules.vandatta import MAX_DRAWS, VandattaView
from kortnet.text.language import _
from kortnet.text.names import SUIT_SYMBOLS, listed, short_card, suit_words
from kortnet.ui.screen.canvas import Box, Canvas
from kortnet.ui.screen.desk import Desk, Remark
from kortnet.ui.screen.keys import Key
from kortnet.ui.screen.overlays import Overlay
from kortnet.ui.screen.scene import Prompt, Scene, TablePlan
from kortnet.ui.screen.seats import SeatLook, paint_seats
from kortnet.ui.summaries import hint_sentence, hinted_move

_SLIVER_WIDTH, _SLIVER_HEIGHT = 3, 3


class VandattaScene(Scene):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._hand: list[Card] = []
        self._playable: list[Card] = []
        self._cursor = 0
        self._chosen: list[int] = []  # places in the hand, in the order they will be laid
        self._lappen = False
        self._suit_menu: Overlay | None = None
        self._was_my_turn = False
        self._doing: dict[int, Remark] = {}

    @property
    def _board(self) -> VandattaView:
        board: VandattaView = self.mirror.board
        return board

    @property
    def _my_turn(self) -> bool:
        return self._board.turn == self._board.seat

    def notice(self, events: Sequence[Event]) -> None:
        for event in events:
            if event.seat is not None and (text := _at_the_seat(event)):
                self._doing[event.seat] = Remark(text, "dim", math.inf)
        hand, self._playable = sorted_by_suit(self._board.hand), self._board.playable()
        changed, turn_begins = hand != self._hand, self._my_turn and not self._was_my_turn
        if changed:
            self._follow(hand)
        if self._my_turn and (changed or turn_begins):
            self._point_at_playable()
        if turn_begins:
            self.desk.ring()
        if not self._my_turn and self.desk.overlay is self._suit_menu:
            self.desk.close_overlay()
        self._was_my_turn = self._my_turn

    def prompt(self, canvas: Canvas) -> Prompt:
        board, clock = self._board, self.countdown(canvas, "turn")
        if not self._my_turn:
            turn = _("It is {who}'s turn.").format(who=self.mirror.names[board.turn])
            out = board.seat is not None and board.out[board.seat]
            return Prompt(f"{_('You are out of this match.')} " * out + turn + clock, "room")
        if self._chosen:
            cards = listed([short_card(card) for card in self._cards_to_lay()])
            text = _("Enter lays {cards}. The last one ends on top.").format(cards=cards)
        elif self._playable:
            text = _("Your turn: pick a card marked ▲ and press Enter.")
        else:
            text = _("Your turn: nothing fits, so press d to draw ({count} of {most}).").format(
                count=board.drawn + 1, most=MAX_DRAWS
            )
        return Prompt(text + clock, "shout")

    def keys(self) -> list[Key]:
        if not self._hand:
            return []
        desk, rules = self.desk, self._board.rules
        keys = [
            Key("right", partial(self._move, 1), _("pick"), "←→"),
            Key("left", partial(self._move, -1)),
            Key("enter", self._lay, _("lay")),
            Key(" ", self._toggle_at_cursor, _("lay several"), _("Space")),
            *(Key(name, self._toggle_at_cursor) for name in ("up", "down")),
            Key("escape", self._chosen.clear, _("undo") * bool(self._chosen), "Esc"),
            Key("d", desk.sending(Draw()), _("draw")),
            Key("p", desk.sending(Pass()), _("pass") * rules.free_draw),
            Key("h", self._hint, _("hint")),
        ]
        if rules.last_card:
            keys.append(Key("l", self._toggle_lappen, "lappen" + " ✓" * self._lappen))
        return keys

    def paint(self, canvas: Canvas, stage: Box) -> None:
        plan, board = TablePlan.on(stage), self._board
        looks = [
            SeatLook(self._doing.get(seat), *((" ▶ ", "gold") if seat == board.turn else ()))
            for seat in range(len(board.cards))
        ]
        paint_seats(canvas, plan, self.mirror, looks)
        self._paint_felt(canvas, plan)
        if (len(self._hand) - 1) * _SLIVER_WIDTH + plan.card_width <= plan.hand.width:
            self._paint_fan(canvas, plan)
        else:
            self._paint_slivers(canvas, plan.hand)

    def _paint_felt(self, canvas: Canvas, plan: TablePlan) -> None:
        board, felt, deck = self._board, plan.felt, self.deck(canvas)
        canvas.frame(felt, "felt")
        stock, pile, suit = plan.row_of_cards(felt, felt.y + 1, 3, 7)
        if board.stock:
            deck.back(stock)
        else:
            canvas.frame(stock, "felt")
        deck.card(pile, board.top)
        canvas.on_click(stock, self.desk.sending(Draw()))
        canvas.on_click(pile, self._lay)

        def caption(box: Box, y: int, text: str, style: str) -> None:
            canvas.centre(box.centred(box.width + 7, 1), y, text, style)

        caption(stock, stock.bottom, _("stock {count}").format(count=board.stock), "felt")
        caption(pile, pile.bottom, _("pile"), "felt")
        middle, named = suit.y + suit.height // 2, board.suit != suit_of(board.top)
        caption(suit, middle - 1, _("named suit") if named else _("follow"), "felt_strong")
        label = f" {SUIT_SYMBOLS[board.suit]} {suit_words()[board.suit]} "
        caption(suit, middle, label, deck.ink(board.suit, "chosen" if named else "card"))

    def _paint_fan(self, canvas: Canvas, plan: TablePlan) -> None:
        area, count = plan.hand, len(self._hand)
        step = min(plan.card_width + 1, (area.width - plan.card_width) // max(1, count - 1))
        left = area.x + (area.width - step * (count - 1) - plan.card_width) // 2
        for place, card in enumerate(self._hand):
            box = plan.card_at(left + place * step, area.y)
            overlapped = step < box.width - 1 and place < count - 1
            self.deck(canvas).card(box, card, self._face(place), overlapped=overlapped)
            self._paint_mark(canvas, box, place, min(step, box.width))

    def _paint_slivers(self, canvas: Canvas, area: Box) -> None:
        """Two rows. A hand that outgrows even those scrolls with the cursor."""
        per_row = min(area.width // _SLIVER_WIDTH, math.ceil(len(self._hand) / 2))
        first = max(0, self._cursor // per_row - 1) * per_row
        left = area.x + (area.width - per_row * _SLIVER_WIDTH) // 2
        for shown, card in enumerate(self._hand[first : first + 2 * per_row]):
            row, column = divmod(shown, per_row)
            box = Box(left + column * _SLIVER_WIDTH, area.y + row * _SLIVER_HEIGHT, 3, 2)
            self.deck(canvas).sliver(box.x, box.y, card, self._face(first + shown))
            self._paint_mark(canvas, box, first + shown, box.width)
        canvas.write(area.x - 1, area.y, "◀" * bool(first), "gold")
        more = first + 2 * per_row < len(self._hand)
        canvas.write(area.right, area.y + _SLIVER_HEIGHT, "▶" * more, "gold")

    def _paint_mark(self, canvas: Canvas, card: Box, place: int, width: int) -> None:
        """Below a card: its number among the chosen or whether it fits, and the cursor."""
        mark = "▲" if self._my_turn and self._fits(place) else " "
        if place in self._chosen:
            mark = str(self._chosen.index(place) + 1)
        here, below = place == self._cursor, Box(card.x, card.bottom, width, 1)
        canvas.centre(below, below.y, f"[{mark}]" if here else mark, "shout" if here else "gold")
        canvas.on_click(card._replace(height=card.height + 1), partial(self._click, place))

    def _face(self, place: int) -> str:
        if place in self._chosen:
            return "chosen"
        goes_along = self._chosen and self._rank(place) == self._rank(self._chosen[0])
        return "dull" if self._my_turn and not (self._fits(place) or goes_along) else "card"

    def _rank(self, place: int) -> str:
        return rank_of(self._hand[place])

    def _fits(self, place: int) -> bool:
        return self._hand[place] in self._playable

    def _follow(self, hand: list[Card]) -> None:
        """Keep the cursor and the choice on the same cards as the hand changes."""
        pointed = self._hand[self._cursor] if self._hand else None
        chosen = [self._hand[place] for place in self._chosen]
        self._hand = hand
        self._cursor = (
            hand.index(pointed) if pointed in hand else max(0, min(self._cursor, len(hand) - 1))
        )
        self._choose(chosen)

    def _choose(self, cards: list[Card]) -> None:
        self._chosen.clear()
        for card in cards:
            places = (place for place, held in enumerate(self._hand) if held == card)
            self._chosen += [place for place in places if place not in self._chosen][:1]

    def _point_at_playable(self) -> None:
        fitting = [place for place in range(len(self._hand)) if self._fits(place)]
        if fitting and self._cursor not in fitting and not self._chosen:
            self._cursor = min(fitting, key=lambda place: self._rank(place) == "8")

    def _move(self, step: int) -> None:
        self._cursor = (self._cursor + step) % len(self._hand)

    def _click(self, place: int) -> None:
        self._cursor = place
        self._toggle_at_cursor()

    def _toggle_at_cursor(self) -> None:
        if self._cursor in self._chosen:
            self._chosen.remove(self._cursor)
            return
        if self._chosen and self._rank(self._chosen[0]) != self._rank(self._cursor):
            self._chosen.clear()
        self._chosen.append(self._cursor)

    def _toggle_lappen(self) -> None:
        self._lappen = not self._lappen
        if self._lappen:
            self.desk.tell(_("You will say “lappen” with your next play."))

    def _hint(self) -> None:
        try:
            move = hinted_move(self.mirror)
        except Refused as refused:
            self.desk.report(refused)
            return
        self.desk.tell(hint_sentence(move, short_card), seconds=8)
        if isinstance(move, Play):
            self._choose(move.cards)
            self._cursor = self._chosen[-1]

    def _cards_to_lay(self) -> list[Card]:
        """The last one chosen ends on top; of the others, one that fits goes first."""
        *under, top = self._chosen or [self._cursor]
        under.sort(key=lambda place: not self._fits(place))
        return [self._hand[place] for place in [*under, top]]

    def _lay(self) -> None:
        if not self._hand:
            return
        cards = self._cards_to_lay()
        is_eight = rank_of(cards[0]) == "8" and cards[0] in self._playable
        if not (self._my_turn and is_eight and len(cards) < len(self._hand)):
            self._send(cards, None)
            return
        kept = [suit_of(card) for card in self._hand if rank_of(card) != "8"]
        entries = [
            Key(
                str(number),
                partial(self._send, cards, suit),
                _("{symbol} {suit} (you hold {count})").format(
                    symbol=SUIT_SYMBOLS[suit], suit=suit_words()[suit], count=kept.count(suit)
                ),
            )
            for number, suit in enumerate(SUITS, start=1)
        ]
        longest = SUITS.index(max(SUITS, key=kept.count))
        self.desk.offer(_("Which suit must follow?"), entries, longest)
        self._suit_menu = self.desk.overlay

    def _send(self, cards: list[Card], suit: str | None) -> None:
        def answered(refused: Refused | None) -> None:
            self.desk.report(refused)
            if not refused:
                self._chosen.clear()
                self._lappen = False

        self.desk.send(Play(cards, suit, self._lappen), answered)


def _at_the_seat(event: Event) -> str:
    match event.name:
        case "played":
            return _("laid {cards}").format(cards=" ".join(map(short_card, event.cards or ())))
        case "drew" | "ace_draw" | "forgot_lappen":
            return _("drew {count}").format(count=event.count)
        case "lappen":
            return "“lappen”"
    return ""
