"""The questions about the league: which one, who is who, and corrections to its results."""

from kortnet.engine import actions
from kortnet.engine.match_result import MatchResult
from kortnet.engine.plaintext import MAX_NAME, folded
from kortnet.engine.screen import Ask, Confirm, Fact, Field, Offer, Question
from kortnet.engine.table_view import TableView
from kortnet.games import GAMES
from kortnet.present.offers import offers_for, offers_in, one_of
from kortnet.present.standings import listed_line, outcome
from kortnet.present.summaries import named_or_counted
from kortnet.present.viewer import Viewer
from kortnet.text.words import N_

LEAGUES_OFFERED = 12


def league_question(viewer: Viewer) -> Question | None:
    return one_of(viewer, "league", viewer.words("League"), _choices(viewer) + _corrections(viewer))


def league_offers(viewer: Viewer) -> list[Offer]:
    """For the menu."""
    mirror, words, offers = viewer.mirror, viewer.words, []
    if not viewer.setup.solo and (_choices(viewer) or _corrections(viewer)):
        offers.append(Offer("league", words("League and corrections"), Ask("league")))
    own = viewer.channel.leagues
    league = mirror.table.league or own.last
    if own.is_asked(mirror.table, mirror.name) or (own.has(league) and not own.shares(league)):
        label = words("Share {league} with this table", league=league)
        offers.append(Offer("share", label, actions.Share()))
    return offers + offers_for("iam", viewer)


def known_leagues(viewer: Viewer) -> list[str]:
    """The viewer's own laptop's, and the table's."""
    names = [*viewer.channel.leagues.names[:LEAGUES_OFFERED], *viewer.mirror.table.leagues]
    return [*{folded(name): name for name in names}.values()]


def sharing_question(viewer: Viewer) -> str:
    table, words, name = viewer.mirror.table, viewer.words, viewer.mirror.name
    if viewer.declined == table.league or not viewer.channel.leagues.is_asked(table, name):
        return ""
    if table.league_askers and viewer.mirror.hosts:
        text = N_("{who} asks for the results of {league}. Give them now, before they have played?")
        return words(text, who=named_or_counted(table.league_askers, words), league=table.league)
    return words(
        "Is this table's {league} the same as yours? Sharing mixes their results.",
        league=table.league,
    )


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


def near_miss_question(viewer: Viewer) -> Question | None:
    words, league = viewer.words, viewer.mirror.table.league
    if not (near := near_misses(viewer)):
        return None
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
    offers = offers_in("corrections", viewer)
    if outside_league(table):
        label = words("Count earlier matches in {league}", league=table.league)
        offers.insert(0, Offer("include", label, Ask("include")))
    if table.league_view.results:
        offers.append(Offer("strike", words("Strike a result out"), Ask("strike")))
    return offers


def strike_question(viewer: Viewer) -> Question | None:
    words, offers = viewer.words, []
    for result in viewer.mirror.table.league_view.results:
        label = listed_line(result, words) + (f" ({words('struck out')})" if result.struck else "")
        action = Confirm(actions.StrikeResult(result.match, not result.struck))
        offers.append(Offer(f"strike {result.match}", label, action))
    return one_of(viewer, "strike", words("Which result?"), offers)


def include_question(viewer: Viewer) -> Question | None:
    table, words = viewer.mirror.table, viewer.words
    offers = [
        Offer(
            f"include {one.number}",
            f"{one.number}. {GAMES.title_of(one.game)}, {outcome(one, words)}",
            actions.Include(one.number),
        )
        for one in outside_league(table)
    ]
    if len(offers) > 1:
        offers.insert(0, Offer("include all", words("All of them"), actions.Include()))
    title = words("Which match should count in {league}?", league=table.league)
    return one_of(viewer, "include", title, offers)
