"""The pages that can be read at the table: help, the scores and the chat."""

from kortnet import __version__
from kortnet.engine.screen import Block, Page, PageName
from kortnet.games import GAMES
from kortnet.present.narration import as_event, narrate
from kortnet.present.phones import phones_page
from kortnet.present.queries import answer_query
from kortnet.present.records import record_page
from kortnet.present.rules_page import rules_page
from kortnet.present.standings import running_table, standings_page
from kortnet.present.summaries import join_line, sides, tally_lines, unusual_rules
from kortnet.present.tables import table_lines
from kortnet.present.viewer import Viewer


def panes_for(viewer: Viewer) -> list[Page]:
    """What a wide screen keeps open beside the table."""
    mirror, words = viewer.mirror, viewer.words
    table, panes = mirror.table, []
    if mirror.board and mirror.game:
        panes.append(Page("scores", _sheet(viewer), title=words("scores")))
        if table.phase == "playing":
            panes.append(page_for(viewer, "moves"))
        if rules := unusual_rules(mirror.game, table.rules, words):
            panes.append(Page("rules", [Block(rules)], title=words("House rules")))
    if table.phase in ("playing", "round_over") and table.is_split:
        lines = [*map(Block, table_lines(table, words))]
        panes.append(Page("tables", lines, title=words("tables")))
        if table.tournament:
            shown = running_table(table, mirror.name, words)
            panes.append(Page("standings", [Block(table=shown)], title=shown.heading))
    return panes if viewer.setup.solo else [*panes, page_for(viewer, "chat")]


def page_for(viewer: Viewer, name: PageName) -> Page:
    words = viewer.words
    match name:
        case "help":
            return Page("help", _help(viewer), title=words("help"))
        case "scores":
            return Page("scores", _scores(viewer), title=words("scores"))
        case "standings":
            return standings_page(viewer.mirror.table, words, viewer.mirror.name)
        case "record":
            return record_page(viewer.records, viewer.mirror.table.league, words)
        case "phones":
            return phones_page(viewer)
        case "chat":
            lines = [Block(narrate(as_event(line), words)) for line in viewer.mirror.chat]
            return Page("chat", lines, from_end=True, title=words("chat"))
        case "moves":
            lines = [*map(Block, answer_query("moves", viewer))]
            return Page("moves", lines, from_end=True, title=words("last moves"))


def _help(viewer: Viewer) -> list[Block]:
    mirror, words, setup, page = viewer.mirror, viewer.words, viewer.setup, []
    if setup.keyboard and not setup.lesson:
        page.append(Block(words("New to the game? Run kortnet learn for a guided round.")))
    for game in [mirror.game] if mirror.game else GAMES.values():
        title, *rules = rules_page(game, mirror.table.rules, words, keys=setup.keyboard)
        page += (
            [title, Block(words(game.phrases.keys)), *rules] if setup.keyboard else [title, *rules]
        )
    if not setup.keyboard:
        return [*page, Block(f"kortnet {__version__}")]
    everywhere = words(
        "t opens the chat, where a line such as /help is a command. Tab opens the menu, and Ctrl-C "
        "leaves. Cards and keys can be clicked."
    )
    page += [Block(words("Everywhere"), heading=True), Block(everywhere)]
    if not setup.solo:
        page.append(Block(words("Others join with:"), heading=True))
        page += [Block(join_line(address)) for address in mirror.table.addresses]
    return [*page, Block(f"kortnet {__version__}")]


def _sheet(viewer: Viewer) -> list[Block]:
    board, game, words = viewer.mirror.board, viewer.mirror.game, viewer.words
    if not (board and game):
        return []
    columns = sides(game, viewer.scorers)
    rows = [*board.rounds_on_sheet(), (words("total"), board.scores)]
    grid = [[str(label), *(str(one[seats[0]]) for seats, _ in columns)] for label, one in rows]
    return [Block(grid=[[words("round"), *(name for _, name in columns)], *grid])]


def _scores(viewer: Viewer) -> list[Block]:
    tally = map(Block, tally_lines(viewer.mirror.table, viewer.words))
    return [*_sheet(viewer), Block(viewer.words("This evening"), heading=True), *tally]
