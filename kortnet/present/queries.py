"""The commands that are answered from the mirror, without asking the host."""

from kortnet.engine.actions import Move
from kortnet.engine.refusals import Refused
from kortnet.engine.verbs import Query
from kortnet.present.parsing import help_lines
from kortnet.present.phones import phone_lines
from kortnet.present.rules_page import rules_text
from kortnet.present.standings import standings_lines
from kortnet.present.summaries import score_line, tally_lines
from kortnet.present.tables import table_lines
from kortnet.present.viewer import Viewer


def answer_query(query: Query, viewer: Viewer) -> list[str]:
    mirror, words, keyboard = viewer.mirror, viewer.words, viewer.setup.keyboard
    match query:
        case "help":
            lines = [*help_lines(mirror.game, words, viewer), words("Type help all for the rest.")]
            pointer = words("New to the game? Type rules, or run kortnet learn for a guided round.")
            return [*lines, pointer] if keyboard else lines
        case "help all":
            return help_lines(mirror.game, words)
        case "rules":
            if not mirror.game:
                raise Refused("no_game_chosen")
            return rules_text(mirror.game, mirror.table.rules, words, keys=keyboard)
        case "hint":
            return [hint_for(viewer)[1]]
        case "scores":
            return [*_sheet(viewer), *tally_lines(mirror.table, words)]
        case "standings":
            return standings_lines(mirror.table, words, mirror.name)
        case "tables":
            return table_lines(mirror.table, words)
        case "moves":
            seen = [line.text for line in viewer.public.moves if line.serial > viewer.came_at]
            return seen or [words("Nothing has happened in this round yet.")]
        case "review":
            return _review(viewer)
        case "ping":
            pings = [(name, mirror.ping(seat)) for seat, name in enumerate(mirror.names)]
            lines = [f"{name}: {ms} ms." for name, ms in pings if ms is not None]
            return lines or [words("No ping has been measured yet.")]
        case "phones":
            table = mirror.table
            return phone_lines(table.link, table.no_phones, words, names_firewall=mirror.hosts)
        case "quit":
            return []


def hint_for(viewer: Viewer) -> tuple[Move, str]:
    if not viewer.game:
        raise Refused("no_hint")
    return viewer.game.hint()


def total_scores(viewer: Viewer) -> str:
    game, board = viewer.mirror.game, viewer.mirror.board
    if not (game and board):
        return ""
    return viewer.words("Scores: {scores}.", scores=score_line(game, viewer.scorers, board.scores))


def _review(viewer: Viewer) -> list[str]:
    game = viewer.game
    if not (game and game.reviews and game.board.seat is not None):
        raise Refused("no_review")
    if game.board.phase == "playing":
        raise Refused("round_not_over")
    return game.review() or [viewer.words("The coach has nothing to point out.")]


def _sheet(viewer: Viewer) -> list[str]:
    game, board, words = viewer.mirror.game, viewer.mirror.board, viewer.words
    if not (game and board):
        return []
    lines = [
        words(
            "Round {round}: {scores}.",
            round=number,
            scores=score_line(game, viewer.scorers, points),
        )
        for number, points in board.rounds_on_sheet()
    ]
    return [*lines, total_scores(viewer)]
