"""A step of a replay: the felt, with everyone's hand open on it."""

import math

from kortnet.engine.screen import Screen, SeatCard
from kortnet.frontends.terminal.canvas import Box, Canvas, width_of
from kortnet.frontends.terminal.deck import Deck
from kortnet.frontends.terminal.layout import TablePlan
from kortnet.frontends.terminal.people import name_tags
from kortnet.frontends.terminal.scene import Scene

_NAME_WIDTH, _CHIP_WIDTH = 14, 4


class ReplayScene(Scene):
    def paint(self, canvas: Canvas, stage: Box, screen: Screen) -> None:
        assert screen.round
        seats, deck, plan = screen.round.seats, self.context.deck(canvas), TablePlan.on(stage)
        felt = stage.centred(min(stage.width - 2, 110), stage.height)
        canvas.frame(felt, "felt")
        inside = felt.centred(felt.width - 4, felt.height - 2)
        each = max(1, (inside.height - plan.card_height) // len(seats))  # rows for a hand
        far = math.ceil(len(seats) / 2)
        y = inside.centred(0, each * len(seats) + plan.card_height).y
        names = name_tags(*(seat.name for seat in seats), width=_NAME_WIDTH - 3)
        spots = screen.round.zones[0].spots
        for box, spot in zip(
            plan.row_of_cards(felt, y + each * far, len(spots), 3), spots, strict=True
        ):
            if spot.card:
                deck.card(box, spot.card)
        widest = _NAME_WIDTH + _CHIP_WIDTH * max(len(seat.hand or ()) for seat in seats)
        column = inside.centred(min(inside.width, widest + 1), each)
        for at, (seat, name) in enumerate(zip(seats, names, strict=True)):
            top = y + each * at + (plan.card_height if at >= far else 0)
            _paint_hand(deck, column._replace(y=top), seat, name)


def _paint_hand(deck: Deck, box: Box, seat: SeatCard, name: str) -> None:
    fits_a_row = _NAME_WIDTH + _CHIP_WIDTH * len(seat.hand or ()) < box.width
    y = box.y + (box.height // 2 if fits_a_row else 0)
    label = f"▶ {name}" if seat.turn else name
    x = box.x + _NAME_WIDTH
    deck.canvas.write(x - 1 - width_of(label), y, label, "felt_key" if seat.turn else "felt_strong")
    deck.chips(Box(x, y, box.right - x, box.bottom - y), seat.hand or ())
