"""A tournament, as one viewer has it: choosing it, what comes next, and how it stands."""

from kortnet.engine import actions
from kortnet.engine.league_view import champions
from kortnet.engine.screen import Offer, Prompt, Question, Row, ScoreRow, Text
from kortnet.engine.seats import MAX_TOURNAMENT_MATCHES
from kortnet.engine.table_view import TableView, TournamentView
from kortnet.present.explain import explain
from kortnet.present.faces import face_of
from kortnet.present.questions import asking, confirm, one_of, whom
from kortnet.present.tables import everyone, left_out, table_with, where_i_am
from kortnet.present.viewer import Viewer
from kortnet.text.words import N_, Words

FEWEST_PEOPLE, PODIUM_PLACES = 4, 3
_USUAL_LENGTHS = (2, 3, 4, 6)


def tournament_rows(viewer: Viewer) -> list[Row]:
    """For the lobby, once there are people enough."""
    table, words, tournament = viewer.mirror.table, viewer.words, viewer.mirror.table.tournament
    people = sum(not one.bot for one in table.seats + table.watchers)
    if not (tournament or table.is_split or people >= FEWEST_PEOPLE):
        return []
    meaning = words("Everyone plays in new company each time, and then the best meet in a final.")
    row = Row("tournament", words("Tournament"), words("none"), meaning)
    matches, drawn = (tournament.matches, tournament.draws_pairs) if tournament else (0, False)
    if tournament:
        row.value = words("{count} + final", count=matches)
        row.meaning = row.note = length_of(tournament, words)
    if viewer.may(actions.HoldTournament(1)):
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
    offer = Offer("tournament", viewer.words("Tournament"), asking("tournament"))
    has_choice = tournament_rows(viewer) and tournament_question(viewer, "tournament", "")
    return [offer] if has_choice else []


def tournament_question(viewer: Viewer, name: str, about: str) -> Question | None:
    mirror, words, tournament = viewer.mirror, viewer.words, viewer.mirror.table.tournament
    if name == "pairs":
        people = [who for who in everyone(mirror.table) if _can_be_paired(viewer, who)]
        return whom(
            viewer, words("Who gets a new partner?"), people, lambda who: asking(f"pair {who}")
        )
    if name != "tournament" or not viewer.may(actions.HoldTournament(0)):
        return None
    if about:
        title = words("Call the tournament off? Its standings are kept, but nobody wins it.")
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
    if tournament and _can_be_paired(viewer, mirror.name):
        offers.append(Offer("pair", words("Choose partners"), asking("pairs")))
    if tournament:
        is_running = tournament.has_begun and not tournament.over
        off = asking("tournament off") if is_running else actions.HoldTournament(0)
        offers.append(Offer("tournament off", words("No tournament"), off))
    return one_of(viewer, words("Tournament"), offers)


def between_matches(viewer: Viewer, tournament: TournamentView) -> tuple[Prompt, list[Offer]]:
    """What to do when the viewer's own table is not playing."""
    table, words = viewer.mirror.table, viewer.words
    if tournament.over:
        ways_on = [
            Offer("lobby", words("lobby"), actions.ToLobby(), "l"),
            Offer("start", words("play on"), actions.Start(), "s"),
        ]
        offers = [] if viewer.setup.television else viewer.permitted(ways_on)
        return Prompt(who_won_it(tournament, words), "good"), offers
    if playing := [str(one.number) for one in table.tables if one.in_play]:
        text = words.plural(
            "Waiting for table {tables}.",
            "Waiting for tables {tables}.",
            len(playing),
            tables=words.listed(playing),
        )
        return Prompt(text, "plain", ("tables",)), []
    if viewer.setup.television:
        return Prompt(words("Waiting for the host to start."), "plain"), []
    if not tournament.has_begun:
        text, label = where_i_am(viewer) or length_of(tournament, words), words("start")
    elif tournament.sitting < tournament.matches:
        text, label = _next_table(viewer, tournament), words("next match")
    elif tournament.final:
        text = f"{words('The final crowned nobody.')} {_next_table(viewer, tournament)}"
        label = words("deal the final again")
    else:
        text, label = _next_table(viewer, tournament), words("start the final")
    if table.missing:
        text = explain(table.missing, words)
    start = Offer("start", label, actions.Start(), "enter", "main", not table.missing)
    if not viewer.may(actions.Start()):
        return Prompt(text, "good"), []
    return Prompt(f"{left_out(viewer)} {text}".strip(), "good", ("start",)), [start]


def tournament_fact(viewer: Viewer, tournament: TournamentView) -> str:
    prompt, offers = between_matches(viewer, tournament)
    return " ".join([prompt.text, *(viewer.words("Type: {line}", line=one.id) for one in offers)])


def stage_of(tournament: TournamentView, words: Words) -> str:
    if tournament.final:
        return words("the final")
    return words("match {number} of {count}", number=tournament.sitting, count=tournament.matches)


def who_won_it(tournament: TournamentView, words: Words) -> str:
    winners = champions(tournament.standings)
    one, many = N_("{who} wins the tournament!"), N_("{who} win the tournament!")
    text = words(one if len(winners) == 1 else many, who=words.listed(winners))
    if tournament.by_standings:
        text += " " + words("The final stayed level, so the standings decided.")
    return text


def podium(table: TableView, words: Words) -> list[ScoreRow]:
    """The three best places, as the standings have them. Partners and those who tie share one."""
    if not (table.tournament and table.tournament.over):
        return []
    steps: dict[int, list[str]] = {}
    for one in table.tournament.standings:
        if one.place <= PODIUM_PLACES:
            steps.setdefault(one.place, []).append(one.name)
    return [
        ScoreRow(
            words.listed(names),
            [],
            mark=Text(str(place)),
            faces=[face_of(table.person(name)) for name in names[:2]],
        )
        for place, names in steps.items()
    ]


def _can_be_paired(viewer: Viewer, who: str) -> bool:
    return any(viewer.may(actions.Pair(who, other)) for other in everyone(viewer.mirror.table))


def _next_table(viewer: Viewer, tournament: TournamentView) -> str:
    me, words = viewer.mirror.name, viewer.words
    tables = [[name for side in sides for name in side] for sides in tournament.draw]
    if tournament.sitting >= tournament.matches and tables:
        text = words("In the final: {names}.", names=words.listed(tables[0]))
        places = {one.name: one.place for one in tournament.standings}
        is_passed_over = me not in tables[0] and me not in viewer.mirror.table.own.absent
        if is_passed_over and places.get(me) in {places.get(name) for name in tables[0]}:
            text += " " + words("Lots were drawn between those who were level.")
        return text
    for number, names in enumerate(tables, start=1):
        if me in names:
            where = table_with(number, [name for name in names if name != me], words)
            return words("Next: {table}", table=where)
    return words("The next matches are drawn.")
