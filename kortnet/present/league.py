"""The questions about the league: which one, who is who, and corrections to its results."""

from collections.abc import Callable, Iterable

from kortnet.engine import actions
from kortnet.engine.actions import Action
from kortnet.engine.match_result import MatchResult
from kortnet.engine.plaintext import MAX_NAME, folded
from kortnet.engine.screen import Fact, Field, Offer, Question
from kortnet.engine.table_view import TableView
from kortnet.games import GAMES
from kortnet.present.questions import asking, confirm, one_of, whom
from kortnet.present.standings import all_standings, listed_line, outcome
from kortnet.present.summaries import named_or_counted
from kortnet.present.tables import everyone
from kortnet.present.viewer import Viewer
from kortnet.text.words import N_

LEAGUES_OFFERED = 12
_THEN = "  "  # between two names, which never have two spaces in a row


def league_question(viewer: Viewer, name: str, about: str) -> Question | None:
    table, words = viewer.mirror.table, viewer.words
    view, corrects = table.league_view, viewer.may(actions.MergeNames(""))

    def who(title: str, names: Iterable[str], action: Callable[[str], Action]) -> Question | None:
        return whom(viewer, title, sorted(names, key=words.alphabetical), action)

    match name:
        case "near" if near := near_misses(viewer):
            return _near_miss(viewer, near)
        case "iam":
            return who(words("Which of the league's players are you?"), view.unseated, actions.IAm)
        case "record":
            names = {rank.name for standings in all_standings(table) for rank in standings.ranks}
            return who(words("Whose record?"), names, actions.AskRecord)
        case "league" if corrects:
            return one_of(viewer, words("League"), _choices(viewer) + _corrections(viewer))
        case "merge" if corrects and _THEN in about:
            spelling, person = about.split(_THEN, 1)
            title = words("Count {who} as {other} from now on?", who=spelling, other=person)
            return confirm(viewer, title, actions.MergeNames(spelling, person))
        case "merge" if corrects and about:
            title = words("Who is {who} really?", who=about)
            others = {*view.names, *everyone(table)} - {about}
            return who(title, others, lambda person: asking(f"merge {about}{_THEN}{person}"))
        case "merge" if corrects:
            title = words("Which name is a second spelling of someone?")
            return who(title, view.names, lambda spelling: asking(f"merge {spelling}"))
        case "unmerge" if corrects:
            return who(words("Who is a person apart after all?"), view.merged, actions.MergeNames)
        case "strike" if corrects:
            return _strikes(viewer, about)
        case "include" if corrects:
            return _inclusions(viewer)
    return None


def league_offers(viewer: Viewer) -> list[Offer]:
    """For the menu."""
    mirror, words, offers = viewer.mirror, viewer.words, []
    view = mirror.table.league_view
    if not viewer.setup.solo and (_choices(viewer) or _corrections(viewer)):
        offers.append(Offer("league", words("League and corrections"), asking("league")))
    own = viewer.channel.leagues
    league = mirror.table.league or own.last
    if own.is_asked(mirror.table, mirror.name) or (own.has(league) and not own.shares(league)):
        label = words("Share {league} with this table", league=league)
        offers.append(Offer("share", label, actions.Share()))
    if view.unseated and mirror.name not in [*view.names, *view.merged]:
        offers.append(Offer("iam", words("I have played in the league"), asking("iam")))
    return offers


def known_leagues(viewer: Viewer) -> list[str]:
    """The viewer's own laptop's, and the table's."""
    names = [*viewer.channel.leagues.names[:LEAGUES_OFFERED], *viewer.mirror.table.leagues]
    return [*{folded(name): name for name in names}.values()]


def sharing_question(viewer: Viewer) -> str:
    table, words, name = viewer.mirror.table, viewer.words, viewer.mirror.name
    if viewer.declined == table.league or not viewer.channel.leagues.is_asked(table, name):
        return ""
    if table.league_askers and viewer.mirror.hosts:
        text = N_("{who} has not played in {league}. Share its results all the same?")
        return words(text, who=named_or_counted(table.league_askers, words), league=table.league)
    return words("Is this table's {league} your {league}? Then share it.", league=table.league)


def has_league_choices(viewer: Viewer) -> bool:
    """Apart from naming a new one."""
    return len(_choices(viewer) + _corrections(viewer)) > 1


def league_field(viewer: Viewer) -> Field:
    words, league = viewer.words, viewer.mirror.table.league
    meaning = words("A league's results are shared between the laptops that meet in it.")
    return Field("league", words("League"), "/league ", league, meaning, "off", MAX_NAME)


def near_misses(viewer: Viewer) -> list[str]:
    return viewer.mirror.table.league_view.near_misses.get(viewer.mirror.name, [])


def near_miss_note(viewer: Viewer, who: str) -> str:
    near = viewer.mirror.table.league_view.near_misses.get(who)
    return viewer.words("same as {who}?", who=near[0]) if near else ""


def identity_fact(viewer: Viewer) -> Fact:
    sentence = N_("Are you {who} of the league? Then type iam {who}. If you are new, type iam.")
    near = near_misses(viewer)
    return Fact("iam", viewer.words(sentence, who=near[0]) if near else "")


def outside_league(table: TableView) -> list[MatchResult]:
    """The evening's matches that could be moved into the table's league."""
    league = folded(table.league)
    return [one for one in table.results if league and one.people and folded(one.league) != league]


def _near_miss(viewer: Viewer, near: list[str]) -> Question:
    words, league = viewer.words, viewer.mirror.table.league
    offers = [Offer(f"iam {who}", words("I am {who}", who=who), actions.IAm(who)) for who in near]
    new = words("No, {who} is new here", who=viewer.mirror.name)
    title = words("{league} knows {who}. Is that you?", league=league, who=words.listed(near))
    return Question("near", title, [*offers, Offer("iam", new, actions.IAm())])


def _choices(viewer: Viewer) -> list[Offer]:
    table, words, field = viewer.mirror.table, viewer.words, league_field(viewer)
    if not viewer.may(actions.SetLeague()):
        return []
    offers = [
        Offer(f"league {name}", words("Play in {league}", league=name), actions.SetLeague(name))
        for name in known_leagues(viewer)
        if folded(name) != folded(table.league) or table.league_remembered
    ]
    offers.append(Offer("league name", words("Name a new league"), field.opener, field=field))
    if table.league:
        offers.append(Offer("league off", words("Play in no league"), actions.SetLeague()))
    return offers


def _corrections(viewer: Viewer) -> list[Offer]:
    table, words = viewer.mirror.table, viewer.words
    if not viewer.may(actions.MergeNames("")):
        return []
    view, include = (
        table.league_view,
        words("Count earlier matches in {league}", league=table.league),
    )
    possible = [
        ("include", include, outside_league(table)),
        ("merge", words("Merge two names"), view.names),
        ("unmerge", words("Undo a merge"), view.merged),
        ("strike", words("Strike a result out"), view.results),
    ]
    return [Offer(name, label, asking(name)) for name, label, subjects in possible if subjects]


def _strikes(viewer: Viewer, match: str) -> Question | None:
    words, offers = viewer.words, []
    for result in viewer.mirror.table.league_view.results:
        line = listed_line(result, words)
        if result.match == match:
            title = N_("Count it again? {match}") if result.struck else N_("Strike it out? {match}")
            action = actions.StrikeResult(match, not result.struck)
            return confirm(viewer, words(title, match=line), action)
        label = line + f" ({words('struck out')})" * result.struck
        offers.append(Offer(f"strike {result.match}", label, asking(f"strike {result.match}")))
    return one_of(viewer, words("Which result?"), offers)


def _inclusions(viewer: Viewer) -> Question | None:
    table, words = viewer.mirror.table, viewer.words
    offers = [
        Offer(
            f"include {one.number}",
            f"{one.number}. {GAMES.title_of(one.game)}, {outcome(one, words)}",
            actions.Include(one.number),
        )
        for one in outside_league(table)
    ]
    everything = [Offer("include all", words("All of them"), actions.Include())] * (len(offers) > 1)
    title = words("Which match should count in {league}?", league=table.league)
    return one_of(viewer, title, everything + offers)
