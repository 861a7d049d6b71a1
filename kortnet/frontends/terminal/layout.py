"""Where things go on a screen of any size: pure functions of the size and of what there is."""

from collections.abc import Sequence
from typing import NamedTuple

from kortnet.frontends.terminal.canvas import Box

PANES_FROM = 120  # columns
_STAGE_HEIGHT = 18  # the least
_SEAT_HEIGHT = 3
_CARD_HEIGHTS = (13, 11, 9, 7, 5)  # each is two columns wider than it is high
_WIDEST_STAGE = 170


class ScreenPlan(NamedTuple):
    """From the top down, with the panes to the right. A part that has no room has no height."""

    header: Box
    stage: Box
    tip: Box
    messages: Box
    prompt: Box
    keys: Box
    panes: Box

    @classmethod
    def on(cls, whole: Box, *, has_tip: bool, has_panes: bool) -> "ScreenPlan":
        aside = min(60, max(34, whole.width // 4)) if has_panes else 0
        width, bottom = whole.width - aside, whole.height - 3
        tip = 2 if has_tip else 0
        spare = bottom - _STAGE_HEIGHT - tip
        header = 1 if spare > 1 else 0
        messages = min(spare - header, 2 if spare < 10 else 3)
        column = Box(0, 0, width, 0).centred(min(width, _WIDEST_STAGE), 0)
        stage = column._replace(y=header, height=bottom - header - tip - messages)
        return cls(
            Box(0, 0, whole.width, header),
            stage,
            Box(0, stage.bottom, width, tip),
            Box(column.x + 1, bottom - messages, column.width - 2, messages),
            Box(0, bottom, width, 1),
            Box(0, bottom + 1, whole.width, 2),
            Box(width, header, aside, bottom + 1 - header),
        )


def stacked(box: Box, wanted: Sequence[int]) -> list[Box]:
    """Boxes that fill the box. The short ones get all that they want, and the others the rest."""
    heights, left = [0] * len(wanted), box.height
    for done, at in enumerate(sorted(range(len(wanted)), key=wanted.__getitem__)):
        heights[at] = min(wanted[at], left // (len(wanted) - done))
        left -= heights[at]
    heights[-1] += left
    return [box._replace(y=box.y + sum(heights[:at]), height=one) for at, one in enumerate(heights)]


def side_by_side(box: Box, count: int) -> list[Box]:
    width = box.width // count
    return [box._replace(x=box.x + at * width, width=width) for at in range(count)]


class TablePlan(NamedTuple):
    """The felt in the middle, the others round it, and my hand at the foot, by the prompt."""

    stage: Box
    card_width: int
    card_height: int
    seat_width: int
    felt: Box
    me: Box
    hand: Box

    @classmethod
    def on(cls, room: Box) -> "TablePlan":
        seat_width = room.width // 5
        felt_width = room.width - 2 * seat_width - 2
        for card_height in _CARD_HEIGHTS:
            gap = 1 if card_height > _CARD_HEIGHTS[-1] else 0
            spare = room.height - (_SEAT_HEIGHT + 2 * card_height + 5 + 2 * gap)
            if spare >= 0 and 4 * (card_height + 2) + 13 <= felt_width:
                break
        hand = Box(room.x + 1, room.bottom - card_height - 1, room.width - 2, card_height + 1)
        me = Box(room.x, hand.y - gap - 1, room.width, 1)
        felt_height = card_height + 3 + min(spare, card_height) // 2 * 2
        felt = Box(room.x + seat_width + 1, me.y - gap - felt_height, felt_width, felt_height)
        stage = room._replace(y=felt.y - _SEAT_HEIGHT, height=room.bottom - felt.y + _SEAT_HEIGHT)
        return cls(stage, card_height + 2, card_height, seat_width, felt, me, hand)

    def card_at(self, x: int, y: int) -> Box:
        return Box(x, y, self.card_width, self.card_height)

    def row_of_cards(self, within: Box, y: int, count: int, gap: int) -> list[Box]:
        step = self.card_width + gap
        left = within.x + (within.width - count * step + gap) // 2
        return [self.card_at(left + number * step, y) for number in range(count)]

    def other_seats(self, count: int) -> list[Box]:
        """Clockwise from my left, so that a partner is straight across."""
        stage, felt, width = self.stage, self.felt, self.seat_width
        per_side = 0 if count < 2 else 1 if count < 7 else 2
        on_top = count - 2 * per_side
        step = min(stage.width // max(on_top, 1), width + 4)
        left = stage.x + (stage.width - step * (on_top - 1) - width) // 2
        first_row = felt.y + (felt.height - per_side * (_SEAT_HEIGHT + 1) + 2) // 2
        rows = [first_row + number * (_SEAT_HEIGHT + 1) for number in range(per_side)]
        corners = [
            *((stage.x, y) for y in reversed(rows)),
            *((left + number * step, stage.y) for number in range(on_top)),
            *((stage.right - width, y) for y in rows),
        ]
        return [Box(x, y, width, _SEAT_HEIGHT) for x, y in corners]
