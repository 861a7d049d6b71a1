"""Several tables and the queue, as one viewer has them: a glance at each, and the way there."""

import math

from msgspec.structs import replace

from kortnet.engine import actions
from kortnet.engine.house_rules import has_own_end
from kortnet.engine.permission import starts_all
from kortnet.engine.screen import Offer, Question, ScoreRow, TableCard, Text
from kortnet.engine.seats import MAX_TABLES, Turns
from kortnet.engine.table_view import TableSummary, TableView
from kortnet.games import GAMES
from kortnet.present.questions import asking, confirm, one_of
from kortnet.present.summaries import named_or_counted, sides
from kortnet.present.viewer import Viewer
from kortnet.text.words import N_, Words

MOST_NAMED = 5
TURNS: dict[Turns, str] = {
    "longest": N_("Those who have played longest go out"),
    "losers": N_("The losers go out"),
    "off": N_("Nobody has to go out"),
}


def everyone(table: TableView) -> list[str]:
    """The people at all tables, those at this one first."""
    others = (name for one in table.tables if one is not table.own for name in one.people)
    return [*table.own.people, *others]


def left_out(viewer: Viewer) -> str:
    """For whoever starts the next match: who would like to play, but is not dealt in."""
    table, words = viewer.mirror.table, viewer.words
    is_for_all = table.tournament or starts_all(actions.Start(), viewer.mirror)
    absent = [
        item for one in (table.tables if is_for_all else [table.own]) for item in one.absent.items()
    ]
    if not (names := [name for name, absence in absent if absence != "away"]):
        return ""
    if len(names) > MOST_NAMED:
        names[MOST_NAMED - 1 :] = [words("{count} more", count=len(names) - MOST_NAMED + 1)]
    return words("Left out, as away or on a break: {names}.", names=words.listed(names))


def ending(viewer: Viewer, question: str, end: actions.End) -> Question | None:
    """Whoever ends a match early is first told what that does."""
    table, words = viewer.mirror.table, viewer.words
    if table.tournament and table.tournament.final:
        question += " " + words("The final then crowns nobody, and can be dealt again.")
    elif table.tournament:
        question += " " + words("Nobody wins it, and its finished rounds decide the points.")
    elif end != actions.End() or has_own_end(table.rules):
        question += " " + words("Nobody wins it.")
    return confirm(viewer, question, end)


def overflow(table: TableView) -> int:
    return 0 if table.tournament else sum(one.overflow for one in table.tables)


def table_cards(viewer: Viewer) -> list[TableCard]:
    table, words, cards = viewer.mirror.table, viewer.words, []
    if viewer.setup.television and table.is_split and table.tournament and table.tournament.draw:
        return _coming_tables(table.tournament.draw, words)
    for one in table.tables if table.is_split else ():
        card = TableCard(_title(one, words), _status(one, words), _players(one))
        card.queue = words("In the queue: {names}.", names=words.listed(one.queue)) * bool(
            one.queue
        )
        if not viewer.setup.television:
            card.mine = one.number == table.table_number
            if card.mine:
                card.title += f" · {words('you are here')}"
            elif viewer.may(actions.GoTo(one.number)):
                card.offer = _going_to(one, card.title)
                card.title += f" · {words('go there')}"
        cards.append(card)
    return cards


def table_lines(table: TableView, words: Words) -> list[str]:
    with_game, lines = len({one.game for one in table.tables}) > 1, []
    for one in table.tables:
        title, status = _title(one, words, with_game=with_game), _status(one, words).text
        lines.append(f"{title}, {status}: {', '.join(one.players)}")
    return lines


def where_i_am(viewer: Viewer) -> str:
    table, words = viewer.mirror.table, viewer.words
    if not table.is_split:
        return ""
    if table.seat is None:
        return words("You are watching table {number}.", number=table.table_number)
    others = [one.name for one in table.seats if one.name != viewer.mirror.name]
    return table_with(table.table_number, others, words)


def table_with(number: int, others: list[str], words: Words) -> str:
    if not others:
        return words("Table {number}", number=number) + "."
    return words("Table {number}, with {names}.", number=number, names=words.listed(others))


def my_turn_to_wait(viewer: Viewer) -> str:
    """Where the viewer stands in the queue, if there are more people than seats."""
    table, words, name = viewer.mirror.table, viewer.words, viewer.mirror.name
    own = table.own
    if own.next is not None and own.overflow and (name in own.next) != (name in own.players):
        if name in own.next:
            return words("You play in the next match.")
        return words("You sit out the next match, so that those who have waited can play.")
    if name in own.queue and (own.overflow or table.phase == "lobby"):
        place = own.queue.index(name) + 1
        return words("All the seats are taken. You are number {place} in the queue.", place=place)
    return ""


def who_changes(table: TableView, words: Words) -> str:
    """For whoever starts the next match, when people take turns."""
    if (own := table.own).next is None or not own.overflow:
        return ""
    coming = [name for name in own.next if name not in own.players]
    going = [name for name in own.players if name not in own.next]
    text = words("In: {coming}. Out: {going}.")
    return text.format(coming=", ".join(coming), going=", ".join(going)) if coming and going else ""


def tables_offers(viewer: Viewer) -> list[Offer]:
    label = viewer.label(viewer.words("tables"), viewer.words("All the tables"))
    return [Offer("tables", label, asking("tables"), "m")] * viewer.mirror.table.is_split


def start_offers(viewer: Viewer, start: Offer) -> list[Offer]:
    """The leader of several tables can start them all."""
    table, words = viewer.mirror.table, viewer.words
    idle = [one for one in table.tables if one.free and not one.in_play]
    if not (starts_all(actions.Start(), viewer.mirror) and len(idle) > 1):
        return viewer.permitted([start])
    here = Offer("start here", words("start only here"), actions.Start(here=True), "h")
    here = replace(here, available=start.available)
    return viewer.permitted([replace(start, label=words("start all"), available=True), here])


def crowd_offers(viewer: Viewer) -> list[Offer]:
    """The leader's two ways."""
    words = viewer.words
    return [
        Offer("turns", words("take turns"), asking("turns"), "k"),
        Offer("split", words("split up"), actions.Split(), "j"),
    ]


def tables_question(viewer: Viewer, name: str, about: str) -> Question | None:
    table, words = viewer.mirror.table, viewer.words
    match name:
        case "tables" if table.is_split:
            offers = []
            for one, line in zip(table.tables, table_lines(table, words), strict=True):
                offer = _going_to(one, line)
                offers.append(replace(offer, available=viewer.may(actions.GoTo(one.number))))
            title = words("Go to a table, to play there or to watch")
            return Question(name, title, offers, table.table_number - 1)
        case "turns":
            offers = [
                Offer(f"turns {who}", words(label), actions.TakeTurns(who), on=who == table.turns)
                for who, label in TURNS.items()
            ]
            return one_of(viewer, words("After each match, who makes room for the queue?"), offers)
        case "seating":
            return one_of(viewer, words("Tables"), _seating(viewer))
        case "end" if about == "all":
            return ending(
                viewer, words("End every match as it stands?"), actions.End(everywhere=True)
            )
        case "end" if about.isdecimal() and len(about) < 3:
            title = words("End the match at table {number} as it stands?", number=about)
            return ending(viewer, title, actions.End(int(about)))
    return None


def seating_offers(viewer: Viewer) -> list[Offer]:
    """For the leader's menu."""
    table, words = viewer.mirror.table, viewer.words
    is_needed = table.is_split or overflow(table) or table.turns or _splits(viewer)
    if is_needed and _seating(viewer):
        return [Offer("split", words("Tables and taking turns"), asking("seating"))]
    return []


def _seating(viewer: Viewer) -> list[Offer]:
    table, words = viewer.mirror.table, viewer.words
    if not viewer.may(actions.TakeTurns()):
        return []
    playing = [one for one in table.tables if one.in_play and table.is_split]
    offers = []
    for one in playing:
        for who in one.waits_for:
            if who != viewer.mirror.name:
                label = words("Let a bot play for {who} now", who=who)
                offers.append(Offer(f"standin {who}", label, actions.StandIn(who)))
    if not table.tournament:
        offers += [*_splits(viewer), Offer("turns", words("Take turns"), asking("turns"))]
    for one in playing:
        label = words("End the match at table {number}", number=one.number)
        offers.append(Offer(f"end {one.number}", label, asking(f"end {one.number}")))
    if len(playing) > 1:
        offers.append(Offer("end all", words("End every match"), asking("end all")))
    return viewer.permitted(offers)


def _splits(viewer: Viewer) -> list[Offer]:
    """Around the fewest tables that hold everyone, and none so many that they are half empty."""
    table, words, game = viewer.mirror.table, viewer.words, viewer.mirror.game
    if not game:
        return []
    if table.is_any_match_in_play:
        return viewer.permitted(
            [Offer("split", words("Give those who wait a table"), actions.Split())]
        )
    people = sum(one.free for one in table.tables)
    fewest, most = math.ceil(people / game.sizes[-1]), min(MAX_TABLES, people // 4)
    counts = {1} if table.is_split else set()
    return viewer.permitted(
        Offer(
            f"split {count}",
            words.plural("Gather at {count} table", "Spread over {count} tables", count),
            actions.Split(count),
        )
        for count in sorted(counts | {*range(max(2, fewest), min(most, fewest + 2) + 1)})
    )


def _coming_tables(draw: list[list[list[str]]], words: Words) -> list[TableCard]:
    return [
        TableCard(
            words("Table {number}", number=number),
            Text(words("next match"), "good"),
            [ScoreRow(" & ".join(side), []) for side in table],
        )
        for number, table in enumerate(draw, start=1)
    ]


def _going_to(table: TableSummary, label: str) -> Offer:
    key = str(table.number) if table.number < 10 else ""
    return Offer(f"table {table.number}", label, actions.GoTo(table.number), key)


def _title(table: TableSummary, words: Words, *, with_game: bool = True) -> str:
    game = f" · {GAMES.title_of(table.game)}" if table.game and with_game else ""
    return words("Table {number}", number=table.number) + game


def _status(table: TableSummary, words: Words) -> Text:
    if table.waits_for:
        return Text(
            words("waits for {who}", who=named_or_counted(table.waits_for, words)), "warning"
        )
    if table.phase == "lobby":
        return Text(words("in the lobby"), "quiet")
    if table.phase == "match_over":
        return Text(words("match over"), "good")
    return Text(words("round {round}", round=table.round or 1))


def _players(table: TableSummary) -> list[ScoreRow]:
    """A pair is one row."""
    game, names = GAMES.get(table.game or ""), table.players
    rows: list[tuple[tuple[int, ...], str]] = [((seat,), name) for seat, name in enumerate(names)]
    if game and len(names) in game.sizes:
        rows = [*sides(game, names)]
    return [ScoreRow(name, [*map(str, table.scores[seats[0] :][:1])]) for seats, name in rows]
