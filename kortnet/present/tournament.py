"""A tournament, as one viewer has it: choosing it, what comes next, and how it stands."""

from kortnet.engine import actions
from kortnet.engine.league_view import champions
from kortnet.engine.plaintext import name_key
from kortnet.engine.screen import Ask, Offer, Prompt, Question, Row, ScoreRow
from kortnet.engine.seats import MAX_TOURNAMENT_MATCHES
from kortnet.engine.table_view import TableView, TournamentView
from kortnet.present.explain import explain
from kortnet.present.faces import face_named
from kortnet.present.offers import carefully, offers_for, one_of
from kortnet.present.tables import (
    left_out,
    time_to_wait,
    where_i_am,
    why_others_play_on,
)
from kortnet.present.viewer import Viewer
from kortnet.text.words import N_, Words

FEWEST_PEOPLE, PODIUM_PLACES = 4, 3


def tournament_rows(viewer: Viewer) -> list[Row]:
    """For the lobby, once there are people enough."""
    table, words, tournament = viewer.mirror.table, viewer.words, viewer.mirror.table.tournament
    people = sum(not one.bot for one in table.seats + table.guests)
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
        row.offers.append(Offer("tournament", words("choices"), Ask("tournament"), key))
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
    offer = Offer("tournament", viewer.words("Tournament"), Ask("tournament"))
    has_choice = tournament_rows(viewer) and tournament_question(viewer)
    return [offer] if has_choice else []


def tournament_question(viewer: Viewer) -> Question | None:
    mirror, words, tournament = viewer.mirror, viewer.words, viewer.mirror.table.tournament
    matches, drawn = (tournament.matches, tournament.draws_pairs) if tournament else (0, False)
    offers = [
        Offer(
            f"tournament {count}",
            words.plural("{count} match and a final", "{count} matches and a final", count),
            actions.HoldTournament(count, drawn),
            on=count == matches,
        )
        for count in range(1, MAX_TOURNAMENT_MATCHES + 1)
    ]
    if tournament and mirror.game and mirror.game.has_teams:
        label = words("Keep the same pairs") if drawn else words("Draw new pairs for each match")
        offers.append(Offer("tournament pairs", label, actions.HoldTournament(matches, not drawn)))
    if tournament:
        off = carefully(actions.HoldTournament(0), viewer)
        offers += [
            *offers_for("pair", viewer),
            Offer("tournament off", words("No tournament"), off),
        ]
    return one_of(viewer, "tournament", words("Tournament"), offers)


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
    if table.is_any_match_in_play:
        text, offers = why_others_play_on(viewer)
        return Prompt(text, "plain", tuple(one.id for one in offers) or ("tables",)), offers
    who_starts = words("Waiting for {who} to start.", who=table.leader) if table.leader else ""
    if viewer.setup.television:
        return Prompt(who_starts, "plain"), []
    if not tournament.has_begun:
        text, label = where_i_am(viewer) or length_of(tournament, words), words("start")
    elif tournament.sitting < tournament.matches:
        text, label = "", words("next match")
    elif tournament.final:
        text, label = words("The final crowned nobody."), words("deal the final again")
    else:
        text, label = "", words("start the final")
    if table.missing:
        return Prompt(explain(table.missing, words), "plain"), []
    start = Offer("start", label, actions.Start(), "enter", "main")
    if not viewer.may(actions.Start()):
        return Prompt(f"{text} {who_starts}".strip(), "good"), []
    text = text or words("Start when everyone is here.")
    return Prompt(f"{left_out(viewer)} {text}".strip(), "good", ("start",)), [start]


def my_standing(viewer: Viewer, tournament: TournamentView) -> list[str]:
    """Between two matches: such as "4th of 14, +7.5", and where the viewer plays next."""
    following = _next_table(viewer, tournament) if tournament.draw else ""
    return [line for line in (_my_place(viewer, tournament), following) if line]


def _my_place(viewer: Viewer, tournament: TournamentView) -> str:
    words, me = viewer.words, name_key(viewer.mirror.name)
    rows = zip(tournament.standings, tournament.changes, strict=False)
    if not (mine := next((row for row in rows if name_key(row[0].name) == me), None)):
        return ""
    now, (former_place, gain) = mine
    if former_place is None and gain is None:  # a latecomer, who has had no chance yet
        return ""
    count = len({tuple(one.side) for one in tournament.standings})
    text = words("{place} of {count}", place=words.ordinal(now.place), count=count)
    if tournament.final or gain is None:
        return f"{text}."
    return f"{text}, {words.decimal(gain, signed=True).removesuffix(f'{words.decimal_mark}0')}."


def for_a_latecomer(viewer: Viewer, tournament: TournamentView) -> str:
    table, words, me = viewer.mirror.table, viewer.words, viewer.mirror.name
    if tournament.sitting >= tournament.matches or any(me in one.players for one in table.tables):
        return ""
    return f"{words('You play in the next match.')} {time_to_wait(table, words)}".strip()


def tournament_fact(viewer: Viewer, tournament: TournamentView) -> str:
    prompt, offers = between_matches(viewer, tournament)
    how = viewer.words("Type: {line}", line=" / ".join(one.id for one in offers)) if offers else ""
    return " ".join(filter(None, [*my_standing(viewer, tournament), prompt.text, how]))


def stage_of(tournament: TournamentView, words: Words, later: int = 0) -> str:
    if (number := tournament.sitting + later) > tournament.matches:
        return words("the final")
    return words("match {number} of {count}", number=number, count=tournament.matches)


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
            place=place,
            faces=[face_named(table, name) for name in names[:2]],
        )
        for place, names in steps.items()
    ]


def _next_table(viewer: Viewer, tournament: TournamentView) -> str:
    me, words = viewer.mirror.name, viewer.words
    tables = [[name for side in sides for name in side] for sides in tournament.draw]
    if tournament.sitting >= tournament.matches and tables:
        text = words("In the final: {names}.", names=words.listed(tables[0]))
        places = {one.name: one.place for one in tournament.standings}
        absent = {name for one in viewer.mirror.table.tables for name in one.absent}
        passed_over = {places[name] for name in places.keys() - absent - set(tables[0])}
        if any(places.get(name) in passed_over for name in tables[0]):
            text += " " + words("Lots were drawn between those who were level.")
        return text
    for number, drawn in enumerate(tournament.draw, start=1):
        for side in (side for side in drawn if me in side):
            if partner := next((name for name in side if name != me), None):
                text = N_("Next: table {number}, with {who} as your partner.")
                return words(text, number=number, who=partner)
            rivals = words.listed([name for name in tables[number - 1] if name != me])
            text = N_("Next: table {number}, against {names}.")
            return words(text, number=number, names=rivals or words("bots"))
    return ""
