"""The pages that can be read at the table: help, and the scores."""

from collections.abc import Iterable

from kortnet.client.mirror import Mirror
from kortnet.rules.catalogue import GAMES
from kortnet.text.language import N_, _
from kortnet.ui.occasion import Occasion
from kortnet.ui.screen.canvas import width_of
from kortnet.ui.screen.name_tags import name_tags
from kortnet.ui.screen.overlays import Heading
from kortnet.ui.summaries import join_line, rules_page, sides, tally_lines

_PAGE_WIDTH = 76
_HOW_TO = {
    "vandatta": N_(
        "← and → pick a card, and Enter lays it. To lay several of a rank, press Space on each, "
        "with the one that should end on top last. Press d to draw and h for a hint."
    ),
    "games": N_(
        "1–4 grab a table card, 5–9 lay one of yours down, and Space passes. s signals to your "
        "partner. The calls are g for games, b for dobbelgames and m for motgames."
    ),
}


def help_page(mirror: Mirror, occasion: Occasion) -> list[str]:
    table, lines = mirror.table, list[str]()
    for game in [table.game] if table.game else GAMES:
        title, *paragraphs = rules_page(game, table.rules if table.game else {})
        lines += [Heading(title), _(_HOW_TO[game]), ""]
        for paragraph in paragraphs:
            lines += [Heading(paragraph) if paragraph == _("House rules") else paragraph, ""]
    everywhere = _(
        "t opens the chat, where a line such as /help is a command. Tab opens the menu, and Ctrl-C "
        "leaves. Cards and keys can be clicked."
    )
    lines += [Heading(_("Everywhere")), everywhere]
    if not occasion.lesson:
        lines[:0] = [_("New to the game? Run kortnet learn for a guided round."), ""]
    if not occasion.solo:
        lines += ["", Heading(_("Others join with:")), *map(join_line, table.addresses)]
    return lines


def scores(mirror: Mirror) -> list[str]:
    lines: list[str] = []
    if board := mirror.board:
        columns = sides(board, mirror.names)
        width = min(22, (_PAGE_WIDTH - 8) // len(columns))

        def row(label: object, cells: Iterable[str]) -> str:
            return f"{label!s:8}" + "".join(" " * (width - width_of(one)) + one for one in cells)

        def numbers(points: list[int]) -> list[str]:
            return [str(points[seat]) for seat, _name in columns]

        names = name_tags(*(name for _seat, name in columns), width=width - 1)
        lines.append(Heading(row(_("round"), names)))
        lines += [row(number, numbers(points)) for number, points in board.rounds_on_sheet()]
        lines += [Heading(row(_("total"), numbers(board.scores))), ""]
    return [*lines, Heading(_("This evening")), *tally_lines(mirror)]
