"""What a table asks of the host's results. It may all wait for the disk."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from kortnet.engine.actions import AskRecord, MergeNames, StrikeResult
from kortnet.engine.events import Event
from kortnet.engine.league_view import LeagueView, ListedResult, Rank, Standings, TournamentRecord
from kortnet.engine.match_result import MatchResult
from kortnet.engine.news import Merged, RecordRead, Struck, Unmerged
from kortnet.engine.plaintext import folded, name_key
from kortnet.engine.refusals import Refused
from kortnet.engine.seats import MAX_TABLES
from kortnet.league.book import Book, open_book
from kortnet.league.corrections import (
    Corrections,
    merge,
    move,
    results_in,
    results_of,
    split,
    strike,
)
from kortnet.league.entries import Correction
from kortnet.league.likeness import near_names
from kortnet.league.standings import PEOPLE_CHARTED, History, Pool, RatingTables, tournaments_in

RESULTS_SHOWN, OTHERS_SHOWN = 12, 3
# So many of a league's people, and of its tournaments: the most that keep the view within a frame.
_SIZES, _MOST_BYTES = ((64, 2), (64, 1), (32, 1), (16, 1), (8, 0)), 14_000


class Question(NamedTuple):
    """All that a table's news of the league depends on."""

    league: str
    pool: Pool
    after: str
    players: tuple[str, ...]  # the people in its seats
    present: tuple[str, ...]
    unconfirmed: tuple[str, ...]  # those who would play, and have not said that they are new
    matches: tuple[str, ...]  # the ids of its results
    stamp: object
    is_open: bool = True  # if not, the host's results of that league are not to be shown
    is_remembered: bool = False  # nobody has chosen the league for this table


class LeagueNews(NamedTuple):
    """What the host's results say. They are read off the game loop, so this comes a little late."""

    leagues: list[str] = []  # all of the host's, which the table is not told
    ledger: str = ""
    standings: Standings = Standings()
    view: LeagueView = LeagueView()
    histories: dict[Pool, dict[str, History]] = {}  # of the best, for pages to save
    people: frozenset[str] = frozenset()  # the keys of the names that count in the league
    corrections: list[Correction] = []  # those that bear on the table's own results
    is_among_strangers: bool = False  # so nothing is told of the league's absent people


class MoveResult(NamedTuple):
    moved: MatchResult
    former_league: str


class Request(NamedTuple):
    """From the member who has that key."""

    key: str
    league: str
    job: AskRecord | MergeNames | StrikeResult | MoveResult
    matches: tuple[str, ...] = ()  # the table's own, which a strike reaches in any league


class _Contents(NamedTuple):
    leagues: list[str]
    ledger: str
    tables: dict[Pool, list[Rank]]
    names: list[str]
    corrections: Corrections
    results: list[MatchResult]  # the latest first
    tournaments: list[TournamentRecord]  # likewise
    people: frozenset[str]


class _Own(NamedTuple):
    """What was played at the table itself."""

    results: list[MatchResult]
    tournaments: list[TournamentRecord]


def look_up(question: Question) -> LeagueNews:
    if not question.is_open:
        question = question._replace(league="")
    contents, own = _read(question.league, question.stamp), _own(question.matches, question.stamp)
    changes = _changes(question.league, question.after, question.stamp) if question.after else {}
    if is_among_strangers := _is_among_strangers(question, contents):
        contents = _without_the_absent(question, contents, own.results)
    by_id = {one.id: one for one in contents.tournaments + own.tournaments}
    tournaments = sorted(by_id.values(), key=lambda one: -one.at)
    for most, count in _SIZES:
        standings, view = _shown(question, contents, own.results, changes, most)
        view.tournaments = [
            replace(one, standings=one.standings[:most]) for one in tournaments[:count]
        ]
        if len(msgspec.msgpack.encode([standings, view])) <= _MOST_BYTES:
            break
    histories = histories_of(question.league, [standings, *view.others], question.stamp)
    corrections = contents.corrections.bearing_on(own.results)
    return LeagueNews(
        contents.leagues,
        contents.ledger,
        standings,
        view,
        histories,
        contents.people,
        corrections,
        is_among_strangers,
    )


def histories_of(
    league: str, standings: list[Standings], stamp: object
) -> dict[Pool, dict[str, History]]:
    """For a chart of the best. They are read again when the `stamp` is new."""
    charted = tuple(
        (Pool(one.game, one.against_bots), tuple(rank.name for rank in one.ranks[:PEOPLE_CHARTED]))
        for one in standings
    )
    return _histories(league, charted, stamp)


def carry_out(request: Request) -> Event | None:
    """Returns what there is to tell, or raises `Refused`."""
    league = request.league
    with open_book(create=not isinstance(request.job, AskRecord)) as book:
        match request.job:
            case AskRecord(name):
                return _record(book, league, name)
            case MergeNames(name, ""):
                split(book, league, name)
                return Unmerged(name)
            case MergeNames(name, person):
                merge(book, league, name, person)
                return Merged(name, person)
            case StrikeResult(match, on):
                result = strike(book, league, match, on=on, also=request.matches)
                return Struck(_listed(result, struck=on))
            case MoveResult(moved, former_league):
                move(book, moved, former_league)
    return None


def _is_among_strangers(question: Question, contents: _Contents) -> bool:
    """A league that is only remembered may be the colleagues', on a day with Grandma."""
    members = sum(name_key(name) in contents.people for name in question.present)
    return question.is_remembered and members < min(2, len(question.present))


def _without_the_absent(
    question: Question, contents: _Contents, own: list[MatchResult]
) -> _Contents:
    """Their names stay, for one of them to say who they are."""
    present = set(map(name_key, question.present))
    tables = {
        pool: [rank for rank in ranks if name_key(rank.name) in present]
        for pool, ranks in contents.tables.items()
    }
    return contents._replace(tables=tables, results=own[::-1][:RESULTS_SHOWN], tournaments=[])


def _shown(
    question: Question,
    contents: _Contents,
    own: list[MatchResult],
    changes: dict[str, float],
    most: int,
) -> tuple[Standings, LeagueView]:
    league, corrections = question.league, contents.corrections

    def keys(names: Iterable[str]) -> set[str]:
        return {name_key(corrections.person(league, name)) for name in names}

    results = [one for one in contents.results if league or one.match in question.matches]
    players, present = keys(question.players), keys(question.present)
    met = present | keys(person.name for one in own for person in one.people)
    names = [name for name in contents.names if league or name_key(name) in met][:most]
    unseated = [name for name in names if league and name_key(name) not in present]
    known = keys(contents.names)
    new = [name for name in question.unconfirmed if not keys([name]) & known]
    tables = {}
    for pool, everyone in contents.tables.items():
        leaders = most // (1 if pool == question.pool else 2) if league else 0
        ranks = [
            replace(rank, change=changes.get(name_key(rank.name)))
            for number, rank in enumerate(everyone)
            if number < leaders or name_key(rank.name) in players
        ]
        if ranks and (pool == question.pool or not pool.against_bots):
            tables[pool] = Standings(*pool, question.after, ranks)
    standings, shown = tables.pop(question.pool, Standings()), keys(names)
    merged = [item for item in corrections.spellings(league).items() if name_key(item[1]) in shown]
    return standings, LeagueView(
        [*tables.values()],
        names,
        unseated,
        {name: near for name in new[:most] if (near := near_names(name, unseated))},
        dict(merged[-most:]),
        [_listed(one, struck=corrections.is_struck(one)) for one in results],
    )


@lru_cache(maxsize=1)  # so that people come and go without the book being read
def _read(league: str, stamp: object) -> _Contents:
    with open_book() as book:
        tables, corrections = RatingTables(book, league or None), Corrections.of(book)
        names = tables.names()
        return _Contents(
            book.leagues(),
            book.ledger(league) if league else "",
            tables.standings(),
            names,
            corrections,
            _latest_results(book, league),
            tables.tournaments if league else [],
            _with_spellings(names, corrections.spellings(league)) if league else frozenset(),
        )


def _with_spellings(names: list[str], spellings: dict[str, str]) -> frozenset[str]:
    keys = frozenset(map(name_key, names))
    return keys | {name_key(name) for name, person in spellings.items() if name_key(person) in keys}


@lru_cache(maxsize=1)
def _own(matches: tuple[str, ...], stamp: object) -> _Own:
    with open_book() as book:
        results = results_of(book, matches)
        ids = {one.sitting.tournament for one in results if one.sitting}
        return _Own(results, tournaments_in(book, None, only=ids) if ids else [])


def _latest_results(book: Book, league: str) -> list[MatchResult]:
    query = """
        SELECT DISTINCT at FROM entries INDEXED BY entries_by_kind
        WHERE kind = 'result' AND league = ? ORDER BY at DESC LIMIT ?
    """
    times = book.sql(query, [folded(league), RESULTS_SHOWN]).fetchall()
    return results_in(book, league, times[-1][0])[::-1][:RESULTS_SHOWN] if times else []


@lru_cache(maxsize=MAX_TABLES)
def _changes(league: str, match: str, stamp: object) -> dict[str, float]:
    with open_book() as book:
        return RatingTables(book, league or None).changes(match)


@lru_cache(maxsize=MAX_TABLES)
def _histories(
    league: str, charted: tuple[tuple[Pool, tuple[str, ...]], ...], stamp: object
) -> dict[Pool, dict[str, History]]:
    with open_book() as book:
        history = RatingTables(book, league or None).history
        return {pool: {name: history(pool, name) for name in names} for pool, names in charted}


def _record(book: Book, league: str, name: str) -> RecordRead:
    tables, person = RatingTables(book, league or None), Corrections.of(book).person(league, name)
    records = [
        tables.summary(pool, rank)
        for pool, ranks in tables.standings().items()
        for rank in ranks
        if name_key(rank.name) == name_key(person)
    ]
    if not records:
        raise Refused("unknown_person", text=name)
    return RecordRead(records)


def _listed(result: MatchResult, *, struck: bool) -> ListedResult:
    winners = [winner.name for winner in result.winners]
    placed = sorted(result.players, key=lambda player: player.place)
    others = [player.name for player in placed if player.name not in winners][:OTHERS_SHOWN]
    return ListedResult(result.match, result.at, result.game, winners, others, struck)
