"""Several tables and the queue, as one viewer has them: a glance at each, and the way there."""

import math

from msgspec.structs import replace

from kortnet.engine import actions
from kortnet.engine.permission import starts_all
from kortnet.engine.screen import Ask, Confirm, Offer, Question, ScoreRow, TableCard, Text
from kortnet.engine.seats import MAX_TABLES, Turns
from kortnet.engine.table_view import TableSummary, TableView, TournamentView
from kortnet.games import GAMES
from kortnet.present.faces import face_named
from kortnet.present.offers import one_of
from kortnet.present.summaries import named_or_counted
from kortnet.present.viewer import Viewer
from kortnet.text.words import N_, Words

MOST_NAMED = 5
TURNS: dict[Turns, str] = {
    "longest": N_("Those who have played longest go out"),
    "losers": N_("The losers go out"),
    "off": N_("Nobody has to go out"),
}


def left_out(viewer: Viewer) -> str:
    """For whoever starts the next match: who would like to play, but is not dealt in."""
    table, words = viewer.mirror.table, viewer.words
    is_for_all = table.tournament or starts_all(actions.Start(), viewer.mirror)
    absent = [
        item for one in (table.tables if is_for_all else [table.own]) for item in one.absent.items()
    ]
    names = [name for name, absence in absent if absence != "away"]
    if (tournament := table.tournament) and tournament.sitting >= tournament.matches:
        names = [one.name for one in tournament.standings if one.name in names]  # of the final
    if not names:
        return ""
    if len(names) > MOST_NAMED:
        names[MOST_NAMED - 1 :] = [words("{count} more", count=len(names) - MOST_NAMED + 1)]
    return words("Left out, as away or on a break: {names}.", names=words.listed(names))


def overflow(table: TableView) -> int:
    return 0 if table.tournament else sum(one.overflow for one in table.tables)


def table_cards(viewer: Viewer) -> list[TableCard]:
    table, words, cards = viewer.mirror.table, viewer.words, []
    if table.tournament and table.tournament.draw:
        return _coming_tables(viewer, table.tournament)
    for one in table.tables if table.is_split else ():
        title = _title(one, words, with_game=not table.tournament)
        if table.tournament and table.tournament.final:
            title = words("The final")
        card = TableCard(title, _status(one, words), _players(table, one, words))
        card.queue = in_the_queue(one, words)
        if not viewer.setup.television:
            card.mine = one.number == table.table_number
            if card.mine:
                card.title += f" · {words('you are here')}"
            elif viewer.may(actions.GoTo(one.number)):
                card.offer = _going_to(one, card.title)
                card.title += f" · {words('go there')}"
        if card.players or not table.tournament:
            cards.append(card)
    return cards


def in_the_queue(table: TableSummary, words: Words) -> str:
    return words("In the queue: {names}.", names=words.listed(table.queue)) if table.queue else ""


def why_others_play_on(viewer: Viewer) -> tuple[str, list[Offer]]:
    """What the room waits for, and what the viewer can do about it."""
    words, playing = viewer.words, [one for one in viewer.mirror.table.tables if one.in_play]
    for one in playing:
        if one.paused:
            go_on = actions.Pause(on=False, table=one.number)
            offer = Offer("continue", words("Go on"), go_on, "y", "main")
            return words("Table {number} is paused.", number=one.number), viewer.permitted([offer])
    for one in (one for one in playing if one.waits_for):
        who, first = named_or_counted(one.waits_for, words), one.waits_for[0]
        label = words("Let a bot play for {who} now", who=first)
        offer = Offer(f"standin {first}", label, actions.StandIn(first), "y", "main")
        text = words("Table {number} waits for {who}.", number=one.number, who=who)
        return text, viewer.permitted([offer])
    text = words.plural(
        "Waiting for table {tables}.",
        "Waiting for tables {tables}.",
        len(playing),
        tables=words.listed([str(one.number) for one in playing]),
    )
    return f"{text} {time_to_wait(viewer.mirror.table, words)}".strip(), []


def time_to_wait(table: TableView, words: Words) -> str:
    """Until the slowest table has finished, with a minute for its last round."""
    left = [one.minutes_left for one in table.tables if one.minutes_left is not None]
    if not left:
        return ""
    return words.plural("About {count} minute more.", "About {count} minutes more.", max(left) + 1)


def table_lines(table: TableView, words: Words) -> list[str]:
    with_game, lines = len({one.game for one in table.tables}) > 1, []
    for one in table.tables:
        title, status = _title(one, words, with_game=with_game), _status(one, words).text
        lines.append(
            f"{title}, {status}: {', '.join(map(at_a_glance, _players(table, one, words)))}"
        )
    return lines


def at_a_glance(side: ScoreRow) -> str:
    return " ".join([side.name, *side.cells, *([f"({side.mark.text})"] if side.mark else [])])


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
    return [Offer("tables", label, Ask("tables"), "m")] if viewer.mirror.table.is_split else []


def start_offers(viewer: Viewer, start: Offer) -> list[Offer]:
    """The leader of several tables can start them all."""
    table, words = viewer.mirror.table, viewer.words
    if not starts_all(actions.Start(), viewer.mirror) or len(_idle(table)) == 1:
        return viewer.permitted([start])
    if not _idle(table):  # a table of bots alone is started only by name
        return viewer.permitted([replace(start, action=actions.Start(here=True))])
    here = Offer("start here", words("start only here"), actions.Start(here=True), "h")
    here = replace(here, available=start.available)
    return viewer.permitted([replace(start, label=words("start all"), available=True), here])


def crowd_offers(viewer: Viewer) -> list[Offer]:
    """The leader's two ways."""
    words = viewer.words
    return [
        Offer("turns", words("take turns"), Ask("turns"), "1"),
        Offer("split", words("split up"), actions.Split(), "2"),
    ]


def tables_question(viewer: Viewer) -> Question | None:
    table, words = viewer.mirror.table, viewer.words
    offers = [
        replace(_going_to(one, line), available=viewer.may(actions.GoTo(one.number)))
        for one, line in zip(table.tables, table_lines(table, words), strict=True)
    ]
    title = words("Go to a table, to play there or to watch")
    return Question("tables", title, offers, table.table_number - 1) if table.is_split else None


def turns_question(viewer: Viewer) -> Question | None:
    words, chosen = viewer.words, viewer.mirror.table.turns
    offers = [
        Offer(f"turns {who}", words(label), actions.TakeTurns(who), on=who == chosen)
        for who, label in TURNS.items()
    ]
    return one_of(viewer, "turns", words("After each match, who makes room for the queue?"), offers)


def seating_question(viewer: Viewer) -> Question | None:
    return one_of(viewer, "seating", viewer.words("Tables"), _seating(viewer))


def seating_offers(viewer: Viewer) -> list[Offer]:
    """For the leader's menu."""
    table, words = viewer.mirror.table, viewer.words
    is_needed = table.is_split or overflow(table) or table.turns or _splits(viewer)
    if is_needed and _seating(viewer):
        return [Offer("split", words("Tables and taking turns"), Ask("seating"))]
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
        if table.own.in_play and _idle(table):
            offers.append(Offer("start", words("Start the tables that wait"), actions.Start()))
        offers += [*_splits(viewer), Offer("turns", words("Take turns"), Ask("turns"))]
    for one in playing:
        label = words("End the match at table {number}", number=one.number)
        offers.append(Offer(f"end {one.number}", label, Confirm(actions.End(one.number))))
    if len(playing) > 1:
        offers.append(
            Offer("end all", words("End every match"), Confirm(actions.End(everywhere=True)))
        )
    return viewer.permitted(offers)


def _idle(table: TableView) -> list[TableSummary]:
    return [one for one in table.tables if one.free and not one.in_play]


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


def _coming_tables(viewer: Viewer, tournament: TournamentView) -> list[TableCard]:
    table, words, cards = viewer.mirror.table, viewer.words, []
    is_final = tournament.sitting >= tournament.matches
    for number, drawn in enumerate(tournament.draw, start=1):
        title = words("The final") if is_final else words("Table {number}", number=number)
        players = [_side(table, side, []) for side in drawn]
        card = TableCard(title, Text(words("next match"), "good"), players)
        card.mine = any(viewer.mirror.name in side for side in drawn)
        cards.append(card)
    return cards


def _going_to(table: TableSummary, label: str) -> Offer:
    key = str(table.number) if table.number < 10 else ""
    return Offer(f"table {table.number}", label, actions.GoTo(table.number), key)


def _title(table: TableSummary, words: Words, *, with_game: bool = True) -> str:
    game = f" · {GAMES.title_of(table.game)}" if table.game and with_game else ""
    return words("Table {number}", number=table.number) + game


def _status(table: TableSummary, words: Words) -> Text:
    if table.paused:
        return Text(words("paused"), "warning")
    if table.waits_for:
        return Text(
            words("waits for {who}", who=named_or_counted(table.waits_for, words)), "warning"
        )
    if table.phase == "lobby":
        return Text(words("in the lobby"), "quiet")
    if table.phase == "match_over":
        return Text(words("match over"), "good")
    parts = [words("round {round}", round=table.round or 1)]
    if table.minutes_left:
        parts.append(words("{count} min left", count=table.minutes_left))
    elif table.minutes_left == 0:
        parts = [words("last round")]
    return Text(" · ".join(parts))


def _players(view: TableView, table: TableSummary, words: Words) -> list[ScoreRow]:
    """A pair is one row."""
    game, names, rows = GAMES.get(table.game or ""), table.players, []
    teams = game.rules.teams(len(names)) if game and len(names) in game.sizes else ()
    for seats in teams or [(seat,) for seat in range(len(names))]:
        score = [str(one).replace("-", "−") for one in table.scores[seats[0] :][:1]]
        rows.append(row := _side(view, [names[seat] for seat in seats], score, table))
        if any(names[seat] in table.absent for seat in seats):
            row.mark = Text(words("away"), "warning")
    return rows


def _side(
    view: TableView, names: list[str], cells: list[str], at: TableSummary | None = None
) -> ScoreRow:
    return ScoreRow(" & ".join(names), cells, faces=[face_named(view, one, at) for one in names])
