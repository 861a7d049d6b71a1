"""The players round the table."""

from kortnet.engine.screen import SeatCard
from kortnet.engine.seats import team_letter
from kortnet.frontends.terminal.canvas import Box, Canvas, clipped, width_of
from kortnet.frontends.terminal.layout import TablePlan
from kortnet.frontends.terminal.people import face_text, name_tags
from kortnet.frontends.terminal.theme import TONES

Piece = tuple[str, str]  # text and style
BAR_WIDTH = 15


def paint_seats(
    canvas: Canvas, plan: TablePlan, seats: list[SeatCard], me: int | None, *, aiming: bool
) -> dict[int, Box]:
    """Returns where each of the others sits. A spectator looks on from behind the first seat."""
    size, mine = len(seats), me or 0
    others = [(mine + step) % size for step in range(1, size)]
    boxes = dict(zip(others, plan.other_seats(size - 1), strict=True))
    for seat, box in boxes.items():
        lines = _lines(seats, seat, box.width - 1, aiming)
        for row, pieces in enumerate(lines):
            _centre(canvas, box, box.y + row, pieces)
    name, standing, doing = _lines(seats, mine, 30, aiming)
    gap = ("  ", "room")
    # What I am doing comes and goes, and must not push the rest about.
    end = _centre(canvas, plan.me, plan.me.y, [*name, gap, *standing]) + 2
    for text, style in doing:
        end = canvas.write(end, plan.me.y, text, style)
    return boxes


def _lines(seats: list[SeatCard], at: int, width: int, aiming: bool) -> list[list[Piece]]:
    seat = seats[at]
    name_style = "strong" if seat.team is None else f"team{seat.team}"
    lead: list[Piece] = []
    if marker := seat.offer.key if aiming and seat.offer else "▶" * seat.turn:
        lead = [(f" {marker} ", "shout"), (" ", "room")]
    elif seat.team is not None:  # one letter to a seat
        lead = [(f"[{team_letter(seat.team)}] ", name_style)]
    tail: list[Piece] = [(f" {seat.handicap}", "dim")] if seat.handicap else []
    room = width - sum(width_of(text) for text, _style in [*lead, *tail])
    tag = name_tags(*(one.name for one in seats), width=room)[at]
    tag_style = "signal" if seat.signalling else "gold" if seat.turn else name_style
    name = [*lead, (tag, tag_style), *tail]
    count, points, link, link_style = seat.cards, seat.score, seat.link.text, TONES[seat.link.tone]
    if seat.out:
        cards = [(seat.out, "dim")]
    else:
        backs = width - width_of(f" {count}  {points} {link}")
        cards = [("▮" * max(1, min(count, backs)), "back"), (f" {count}", "strong")]
    standing = [*cards, (f"  {points} ", "room"), (link, link_style)]
    if sum(width_of(text) for text, _style in standing) > width:
        standing[-2] = f" {points} ", "room"

    return [name, standing, _doing(seat, width)]


def _doing(seat: SeatCard, width: int) -> list[Piece]:
    """The face gives way to the words."""
    face, doing = (face_text(seat.face), "dim"), seat.doing
    if not doing:
        return [face]
    said = clipped(doing.text, width), TONES[doing.tone]
    if seat.face and seat.face.gesture:  # a bar across the seat, to be seen while watching cards
        both = f"{face[0]} {said[0]}"
        return [
            ((both if width_of(both) <= width else said[0]).center(min(width, BAR_WIDTH)), said[1])
        ]
    return [face, (" ", "room"), said] if width_of(face[0] + said[0]) < width else [said]


def _centre(canvas: Canvas, box: Box, y: int, pieces: list[Piece]) -> int:
    x = box.x + max(0, box.width - sum(width_of(text) for text, _style in pieces)) // 2
    for text, style in pieces:
        x = canvas.write(x, y, text, style, box.right - x)
    return x
