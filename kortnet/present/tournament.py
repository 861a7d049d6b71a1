"""A tournament, as one viewer has it: choosing it, what comes next, and how it stands."""

from kortnet.engine import actions
from kortnet.engine.league_view import Entrant
from kortnet.engine.screen import LeagueTable, Offer, Prompt, Question, Row, ScoreRow, Text
from kortnet.engine.seats import MAX_TOURNAMENT_MATCHES
from kortnet.engine.table_view import Person, TableView, TournamentView
from kortnet.present.faces import face_of
from kortnet.present.questions import asking, confirm
from kortnet.present.tables import table_with, where_i_am
from kortnet.present.viewer import Viewer
from kortnet.text.words import N_, Words

FEWEST_PEOPLE, PODIUM_PLACES, LEADERS_IN_A_LINE = 4, 3, 5
_USUAL_LENGTHS = (2, 3, 4, 6)


def tournament_rows(viewer: Viewer) -> list[Row]:
    """For the lobby, once there are people enough."""
    table, words, tournament = viewer.mirror.table, viewer.words, viewer.mirror.table.tournament
    people = sum(not one.bot for one in table.seats + table.watchers)
    if not (tournament or table.is_split or (table.tables and people >= FEWEST_PEOPLE)):
        return []
    meaning = words("Everyone plays in new company each time, and then the best meet in a final.")
    row = Row("tournament", words("Tournament"), words("none"), meaning)
    matches, drawn = (tournament.matches, tournament.draws_pairs) if tournament else (0, False)
    if tournament:
        row.value = words("{count} + final", count=matches)
        row.meaning = row.note = length_of(tournament, words)
    if viewer.mirror.leads:
        row.verb, steps = words("change"), MAX_TOURNAMENT_MATCHES + 1
        row.less = actions.HoldTournament(max(0, matches - 1), drawn)
        row.more = actions.HoldTournament((matches + 1) % steps, drawn)
        key = "u" if tournament else "enter"  # which would otherwise start ordinary matches
        row.offers.append(Offer("tournament", words("choices"), asking("tournament"), key))
    return [row]


def length_of(tournament: TournamentView, words: Words) -> str:
    return words.plural(
        "{count} match and a final: about {minutes} minutes.",
        "{count} matches and a final: about {minutes} minutes.",
        tournament.matches,
        minutes=tournament.minutes,
    )


def tournament_offers(viewer: Viewer) -> list[Offer]:
    """For the leader's menu."""
    table = viewer.mirror.table
    can_choose = table.tournament or (tournament_rows(viewer) and not table.is_anything_in_play)
    return [Offer("tournament", viewer.words("Tournament"), asking("tournament"))] * bool(
        can_choose
    )


def tournament_question(viewer: Viewer, name: str, about: str) -> Question | None:
    mirror, words, tournament = viewer.mirror, viewer.words, viewer.mirror.table.tournament
    if name != "tournament" or not mirror.leads:
        return None
    if about:
        title = words("Call the tournament off? Its standings are lost.")
        return confirm(viewer, title, actions.HoldTournament(0))
    matches, drawn = (tournament.matches, tournament.draws_pairs) if tournament else (0, False)
    offers = [
        Offer(
            f"tournament {count}",
            words("{count} matches and a final", count=count),
            actions.HoldTournament(count, drawn),
            on=count == matches,
        )
        for count in _USUAL_LENGTHS
    ]
    if tournament and mirror.game and mirror.game.has_teams:
        label = words("Keep the same pairs") if drawn else words("Draw new pairs for each match")
        offers.append(Offer("tournament pairs", label, actions.HoldTournament(matches, not drawn)))
    if tournament:
        is_running = tournament.has_begun and not tournament.over
        off = asking("tournament off") if is_running else actions.HoldTournament(0)
        offers.append(Offer("tournament off", words("No tournament"), off))
    return Question(name, words("Tournament"), offers)


def between_matches(viewer: Viewer, tournament: TournamentView) -> tuple[Prompt, list[Offer]]:
    """What to do when the viewer's own table is not playing."""
    table, words = viewer.mirror.table, viewer.words
    may_start = viewer.may_start and not viewer.setup.television
    if tournament.over:
        lobby = Offer("lobby", words("lobby"), actions.ToLobby(), "l")
        return Prompt(who_won_it(tournament, words), "good"), [lobby] * may_start
    playing = [str(one.number) for one in table.tables if one.phase in ("playing", "round_over")]
    if playing:
        text = words.plural(
            "Waiting for table {tables}.",
            "Waiting for tables {tables}.",
            len(playing),
            tables=words.listed(playing),
        )
        return Prompt(text, "plain", ("tables",)), []
    if not tournament.has_begun:
        text, label = where_i_am(viewer) or length_of(tournament, words), words("start")
    elif tournament.sitting < tournament.matches:
        text, label = _next_table(viewer, tournament), words("next match")
    else:
        text, label = _next_table(viewer, tournament), words("start the final")
    if viewer.setup.television:
        return Prompt(words("Waiting for the host to start."), "plain"), []
    start = Offer("start", label, actions.Start(), "enter", "main")
    return Prompt(text, "good", ("start",) * may_start), [start] * may_start


def tournament_fact(viewer: Viewer, tournament: TournamentView) -> str:
    prompt, offers = between_matches(viewer, tournament)
    return " ".join([prompt.text, *(viewer.words("Type: {line}", line=one.id) for one in offers)])


def stage_of(tournament: TournamentView, words: Words) -> str:
    if tournament.final:
        return words("the final")
    return words("match {number} of {count}", number=tournament.sitting, count=tournament.matches)


def who_won_it(tournament: TournamentView, words: Words) -> str:
    if not (winners := [one.name for one in tournament.standings if one.place == 1]):
        return words("The tournament is over.")
    one, many = N_("{who} wins the tournament!"), N_("{who} win the tournament!")
    return words(one if len(winners) == 1 else many, who=words.listed(winners))


def tournament_table(tournament: TournamentView, me: str, words: Words) -> LeagueTable:
    entrants = sorted(
        tournament.standings, key=lambda one: (one.place, words.alphabetical(one.name))
    )
    rows = [
        ScoreRow(
            f"{one.place}. {one.name}",
            [str(one.wins), _points(one, words)],
            stressed=one.name == me,
            mark=Text(words("in the final"), "good") if one.finalist else None,
        )
        for one in entrants
    ]
    brief = [row for at, row in enumerate(rows) if at < LEADERS_IN_A_LINE or row.stressed]
    title = words("Tournament")
    line = f"{title}: {', '.join(f'{row.name} {row.cells[-1]}' for row in brief)}"
    note = words(
        "A match gives from 10 points for first place to 0 for last. Ties go by wins, and then by "
        "the opponents' points. The final decides the top places."
    )
    return LeagueTable(title, [words("won"), words("points")], rows, line, note)


def podium(table: TableView, words: Words) -> list[ScoreRow]:
    """The three best places. Partners and those who tie share one."""
    if not (table.tournament and table.tournament.over):
        return []
    people = {one.name: one for one in table.seats + table.watchers}
    steps: dict[int, list[str]] = {}
    for one in table.tournament.standings:
        steps.setdefault(one.place, []).append(one.name)
    return [
        ScoreRow(
            words.listed(names),
            [],
            mark=Text(str(step)),
            faces=[face_of(people.get(name) or Person(name)) for name in names[:2]],
        )
        for step, names in enumerate([*steps.values()][:PODIUM_PLACES], start=1)
    ]


def _next_table(viewer: Viewer, tournament: TournamentView) -> str:
    me, words = viewer.mirror.name, viewer.words
    tables = [[name for side in sides for name in side] for sides in tournament.draw]
    if tournament.sitting >= tournament.matches and tables:
        text = words("In the final: {names}.", names=words.listed(tables[0]))
        places = {one.name: one.place for one in tournament.standings}
        if me not in tables[0] and places.get(me) in {places.get(name) for name in tables[0]}:
            text += " " + words("Lots were drawn between those who were level.")
        return text
    for number, names in enumerate(tables, start=1):
        if me in names:
            where = table_with(number, [name for name in names if name != me], words)
            return words("Next: {table}", table=where)
    return words("The next matches are drawn.")


def _points(entrant: Entrant, words: Words) -> str:
    return words.decimal(entrant.points).removesuffix(f"{words.decimal_mark}0")
