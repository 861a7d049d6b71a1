"""The players round the table."""

from typing import NamedTuple

from kortnet.client.mirror import Mirror
from kortnet.rules.games import GamesView, team_of
from kortnet.rules.vandatta import VandattaView
from kortnet.text.language import _
from kortnet.text.names import team_letter
from kortnet.ui.screen.canvas import Box, Canvas, clipped, width_of
from kortnet.ui.screen.desk import Remark
from kortnet.ui.screen.name_tags import name_tags
from kortnet.ui.screen.scene import TablePlan

Piece = tuple[str, str]  # text and style


class SeatLook(NamedTuple):
    """What a scene adds to a seat."""

    doing: Remark | None = None
    marker: str = ""  # whose turn it is, or the key that picks this seat
    name_style: str = ""


def link_label(mirror: Mirror, seat: int) -> Piece:
    person, ping = mirror.table.seats[seat], mirror.ping(seat)
    if person.bot:
        return _("bot"), "dim"
    if not person.connected:
        return (_("by bot") if person.stand_in else _("away")), "warning"
    return ("" if ping is None else f"{min(ping, 999)}ms"), "dim"


def paint_seats(
    canvas: Canvas, plan: TablePlan, mirror: Mirror, looks: list[SeatLook]
) -> dict[int, Box]:
    """Returns where each of the others sits. A spectator looks on from behind the first seat."""
    size, mine = len(looks), mirror.table.seat or 0
    others = [(mine + step) % size for step in range(1, size)]
    boxes = dict(zip(others, plan.other_seats(size - 1), strict=True))
    for seat, box in boxes.items():
        lines = _lines(mirror, seat, looks[seat], box.width - 1)
        for row, pieces in enumerate(lines):
            _centre(canvas, box, box.y + row, pieces)
    name, standing, doing = _lines(mirror, mine, looks[mine], 30)
    gap = ("  ", "room")
    # What I am doing comes and goes, and must not push the rest about.
    end = _centre(canvas, plan.me, plan.me.y, [*name, gap, *standing])
    for text, style in doing:
        canvas.write(end + 2, plan.me.y, text, style)
    return boxes


def _lines(mirror: Mirror, seat: int, look: SeatLook, width: int) -> list[list[Piece]]:
    board, name_style = mirror.board, "strong"
    lead: list[Piece] = [(look.marker, "shout"), (" ", "room")] if look.marker else []
    if isinstance(board, GamesView):
        team = team_of(seat, len(board.cards))
        name_style = f"team{team}"
        lead = lead or [(f"[{team_letter(team)}] ", name_style)]  # one letter to a seat
    room = width - sum(width_of(text) for text, _style in lead)
    name = [*lead, (name_tags(*mirror.names, width=room)[seat], look.name_style or name_style)]

    count, points = board.cards[seat], _("{points}p").format(points=board.scores[seat])
    link, link_style = link_label(mirror, seat)
    if isinstance(board, VandattaView) and board.out[seat]:
        cards = [(_("out"), "dim")]
    else:
        backs = width - width_of(f" {count}  {points} {link}")
        cards = [("▮" * max(1, min(count, backs)), "back"), (f" {count}", "strong")]
    standing = [*cards, (f"  {points} ", "room"), (link, link_style)]
    if sum(width_of(text) for text, _style in standing) > width:
        standing[-2] = f" {points} ", "room"

    doing = look.doing
    return [name, standing, [(clipped(doing.text, width), doing.style)] if doing else []]


def _centre(canvas: Canvas, box: Box, y: int, pieces: list[Piece]) -> int:
    x = box.x + max(0, box.width - sum(width_of(text) for text, _style in pieces)) // 2
    for text, style in pieces:
        x = canvas.write(x, y, text, style, box.right - x)
    return x
