"""The players round the table."""

from collections.abc import Sequence

from kortnet.engine.screen import Offer, Round, Screen, SeatCard
from kortnet.engine.seats import team_letter
from kortnet.frontends.terminal.canvas import Box, Canvas, Piece, clipped, width_of
from kortnet.frontends.terminal.layout import TablePlan
from kortnet.frontends.terminal.people import face_text, name_tags
from kortnet.frontends.terminal.theme import TONES
from kortnet.text.words import Words

BAR_WIDTH = 15
_SPACE = " ", "room"
_BESIDE_THE_BACKS = len(" 10 100p")


def paint_seats(
    canvas: Canvas, plan: TablePlan, screen: Screen, aims: Sequence[Offer | None], words: Words
) -> dict[int, Box]:
    """Returns where each of the others sits. A spectator looks on from behind the first seat."""
    assert screen.round
    size, mine = len(screen.round.seats), screen.me or 0
    others = [(mine + step) % size for step in range(1, size)]
    boxes = dict(zip(others, plan.other_seats(size - 1), strict=True))
    for seat, box in boxes.items():
        lines = _lines(screen, seat, box.width - 1, aims, words)
        for row, pieces in enumerate(filter(None, lines)):
            _centre(canvas, box, box.y + row, pieces)
    name, standing, doing = _lines(screen, mine, 30, aims, words)
    gap = ("  ", "room")
    # What I am doing comes and goes, and must not push the rest about.
    end = _centre(canvas, plan.me, plan.me.y, [*name, gap, *standing]) + 2
    canvas.pieces(end, plan.me.y, doing, plan.me.right)
    return boxes


def _lines(
    screen: Screen, at: int, width: int, aims: Sequence[Offer | None], words: Words
) -> list[list[Piece]]:
    assert screen.round
    seats = screen.round.seats
    seat, aim = seats[at], aims[at] if aims else None
    name_style = "strong" if seat.team is None else f"team{seat.team}"
    lead: list[Piece] = []
    if marker := aim.key if aim else "▶" if seat.turn else "":
        lead = [(f" {marker} ", "shout"), (" ", "room")]
    elif seat.team is not None:  # one letter to a seat
        lead = [(f"[{team_letter(seat.team)}] ", name_style)]
    tail: list[Piece] = [(f" {seat.handicap}", "dim")] if seat.handicap else []
    room = width - sum(width_of(text) for text, _style in [*lead, *tail])
    tag = name_tags(*(one.name for one in seats), width=room)[at]
    tag_style = "signal" if screen.signal_from == at else "gold" if seat.turn else name_style
    name = [*lead, (tag, tag_style), *tail]
    facts = [
        _cards(screen.round, seat, width, words),
        [(seat.score if seat.points else "", "room")],
        [(seat.link.text, TONES[seat.link.tone])],
    ]
    standing = [piece for fact in facts if fact[0][0] for piece in (_SPACE, *fact)]
    return [name, standing[1:], _doing(seat, width)]


def _cards(shown: Round, seat: SeatCard, width: int, words: Words) -> list[Piece]:
    """One back for each card, or else none for anyone: a row that is cut short would mislead."""
    if seat.out or not shown.counts_cards:
        return [(seat.out, "dim")]
    if all(one.cards + _BESIDE_THE_BACKS + width_of(one.link.text) < width for one in shown.seats):
        return [("▮" * seat.cards, "back"), (f" {seat.cards}", "strong")]
    if seat.points and seat.link.text:
        return [(f"[{seat.cards}]", "strong")]
    return [(words.plural("{count} card", "{count} cards", seat.cards), "strong")]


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
    return canvas.pieces(x, y, pieces, box.right)
