"""The commands that are answered from the mirror, without asking the host."""

from kortnet.client.mirror import Mirror
from kortnet.rules.outcomes import Refused
from kortnet.text.language import _
from kortnet.text.names import spoken_card
from kortnet.ui.commands import Query, help_lines
from kortnet.ui.summaries import hint_sentence, hinted_move, rules_page, sides, tally_lines


def answer_query(query: Query, mirror: Mirror) -> list[str]:
    table = mirror.table
    match query:
        case "help":
            pointer = _("New to the game? Type rules, or run kortnet learn for a guided round.")
            return [*help_lines(table.game, leads=mirror.leads), pointer]
        case "rules":
            if not table.game:
                raise Refused("no_game_chosen")
            return rules_page(table.game, table.rules)
        case "hint":
            return [hint_sentence(hinted_move(mirror), spoken_card)]
        case "scores":
            return [*_sheet(mirror), *tally_lines(mirror)]
        case "ping":
            pings = [(name, mirror.ping(seat)) for seat, name in enumerate(mirror.names)]
            lines = [f"{name}: {ms} ms." for name, ms in pings if ms is not None]
            return lines or [_("No ping has been measured yet.")]
        case "quit":
            return []


def total_scores(mirror: Mirror) -> str:
    return _("Scores: {scores}.").format(scores=_score_line(mirror, mirror.board.scores))


def _score_line(mirror: Mirror, points: list[int]) -> str:
    return ", ".join(f"{name} {points[seat]}" for seat, name in sides(mirror.board, mirror.names))


def _sheet(mirror: Mirror) -> list[str]:
    if not (board := mirror.board):
        return []
    lines = [
        _("Round {round}: {scores}.").format(round=number, scores=_score_line(mirror, points))
        for number, points in board.rounds_on_sheet()
    ]
    return [*lines, total_scores(mirror)]
