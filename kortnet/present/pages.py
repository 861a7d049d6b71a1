"""The pages that can be read at the table: help, the scores and the chat."""

from kortnet.engine.house_rules import Choices
from kortnet.engine.screen import Block, Page
from kortnet.engine.spec import SomeSpec
from kortnet.games import GAMES
from kortnet.present.look_back import look_back_page
from kortnet.present.narration import as_event, narrate
from kortnet.present.phones import phones_page
from kortnet.present.records import record_page
from kortnet.present.standings import standings_page
from kortnet.present.summaries import join_line, sides, tally_lines
from kortnet.present.viewer import Viewer
from kortnet.text.words import Words


def page_for(viewer: Viewer) -> Page | None:
    words = viewer.words
    match viewer.page:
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
    return look_back_page(viewer)


def rules_page(game: SomeSpec, chosen: Choices, words: Words, *, keys: bool = True) -> list[Block]:
    """The title, the rules as chosen, and the house rules: with `keys`, as they are typed."""
    rules, described = game.with_defaults(chosen), game.rule_words
    values = {key: rule.value(rules[key], words) for key, rule in described.items()}
    page = [Block(game.title, heading=True)]
    for sentences in game.phrases.rulebook(rules, words):
        page.append(Block(" ".join(filter(None, sentences)).format_map(values)))
    page.append(Block(words("House rules"), heading=True))
    for key, rule in described.items():
        label = words(rule.label) + f" ({key})" * keys
        page.append(Block(f"{label}: {values[key]}. {words(rule.meaning)}"))
    return page


def _help(viewer: Viewer) -> list[Block]:
    mirror, words, setup, page = viewer.mirror, viewer.words, viewer.setup, []
    if setup.keyboard and not setup.lesson:
        page.append(Block(words("New to the game? Run kortnet learn for a guided round.")))
    for game in [mirror.game] if mirror.game else GAMES.values():
        title, *rules = rules_page(game, mirror.table.rules, words, keys=setup.keyboard)
        page += [title, *[Block(words(game.phrases.keys))] * setup.keyboard, *rules]
    if not setup.keyboard:
        return page
    everywhere = words(
        "t opens the chat, where a line such as /help is a command. Tab opens the menu, and Ctrl-C "
        "leaves. Cards and keys can be clicked."
    )
    page += [Block(words("Everywhere"), heading=True), Block(everywhere)]
    if not setup.solo:
        page.append(Block(words("Others join with:"), heading=True))
        page += [Block(join_line(address)) for address in mirror.table.addresses]
    return page


def _scores(viewer: Viewer) -> list[Block]:
    mirror, words, page = viewer.mirror, viewer.words, []
    if (board := mirror.board) and mirror.game:
        columns = sides(mirror.game, viewer.scorers)
        rows = [*board.rounds_on_sheet(), (words("total"), board.scores)]
        grid = [
            [str(label), *(str(points[seats[0]]) for seats, _ in columns)] for label, points in rows
        ]
        page.append(Block(grid=[[words("round"), *(name for _, name in columns)], *grid]))
    page.append(Block(words("This evening"), heading=True))
    return page + [Block(line) for line in tally_lines(mirror.table, words)]
