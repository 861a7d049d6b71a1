"""What a table asks of the host's results. It may all wait for the disk."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from kortnet.engine.actions import AskRecord, MergeNames, StrikeResult
from kortnet.engine.events import Event
from kortnet.engine.league_view import LeagueView, ListedResult, Rank, Standings
from kortnet.engine.match_result import MatchResult
from kortnet.engine.news import Merged, RecordRead, Struck, Unmerged
from kortnet.engine.plaintext import folded, name_key
from kortnet.engine.refusals import Refused
from kortnet.engine.seats import MAX_TABLES
from kortnet.league.book import Book, open_book
from kortnet.league.corrections import Corrections, merge, move, results_in, split, strike
from kortnet.league.standings import PEOPLE_CHARTED, History, Pool, Tables

LEAGUES_SHOWN, RESULTS_SHOWN, OTHERS_SHOWN, NEAR_MISSES_SHOWN = 12, 12, 3, 3
# Of a league's people, as many as keep the view within a frame.
_PEOPLE_SHOWN, _MOST_BYTES = (64, 32, 16, 8), 14_000
_NEAR = 0.75  # by difflib: Bo is near Bob, but Ada is not near Ida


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


class LeagueNews(NamedTuple):
    """What the host's results say. They are read off the game loop, so this comes a little late."""

    leagues: list[str] = []
    ledger: str = ""
    standings: Standings = Standings()
    view: LeagueView = LeagueView()
    histories: dict[Pool, dict[str, History]] = {}  # of the best, for pages to save


class MoveResult(NamedTuple):
    moved: MatchResult
    former_league: str


class Request(NamedTuple):
    """From the member who has that key."""

    key: str
    league: str
    job: AskRecord | MergeNames | StrikeResult | MoveResult


class _Contents(NamedTuple):
    leagues: list[str]
    ledger: str
    tables: dict[Pool, list[Rank]]
    names: list[str]
    corrections: Corrections
    results: list[MatchResult]  # the latest first


def look_up(question: Question) -> LeagueNews:
    contents = _read(question.league, question.stamp)
    changes = _changes(question.league, question.after, question.stamp) if question.after else {}
    for most in _PEOPLE_SHOWN:
        standings, view = _shown(question, contents, changes, most)
        if len(msgspec.msgpack.encode([standings, view])) <= _MOST_BYTES:
            break
    histories = histories_of(question.league, [standings, *view.others], question.stamp)
    return LeagueNews(contents.leagues, contents.ledger, standings, view, histories)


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
                return Struck(_listed(strike(book, league, match, on=on), struck=on))
            case MoveResult(moved, former_league):
                move(book, moved, former_league)
    return None


def near_names(name: str, known: Iterable[str]) -> list[str]:
    """Those that someone who gave this name may have meant, the likeliest first."""
    mine = _bare_words(name)
    likeness = {other: _likeness(mine, _bare_words(other)) for other in known}
    near = [other for other, how in likeness.items() if how >= _NEAR]
    return sorted(near, key=lambda other: -likeness[other])[:NEAR_MISSES_SHOWN]


def _bare_words(name: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", name_key(name).replace("ø", "o").replace("æ", "a"))
    return re.findall(r"\w+", re.sub("['\u0300-\u036f]", "", letters)) or [name]


def _likeness(one: list[str], other: list[str]) -> float:
    short, long = sorted((one[0], other[0]), key=len)
    same_first_name = short == long or (len(short) > 2 and long.startswith(short))
    return max(SequenceMatcher(None, "".join(one), "".join(other)).ratio(), _NEAR * same_first_name)


def _shown(
    question: Question, contents: _Contents, changes: dict[str, float], most: int
) -> tuple[Standings, LeagueView]:
    league, corrections = question.league, contents.corrections

    def keys(names: Iterable[str]) -> set[str]:
        return {name_key(corrections.person(league, name)) for name in names}

    results = [one for one in contents.results if league or one.match in question.matches]
    players, present = keys(question.players), keys(question.present)
    met = present | keys(person.name for one in results for person in one.people)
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
        tables = Tables(book, league or None)
        return _Contents(
            book.leagues()[:LEAGUES_SHOWN],
            book.ledger(league) if league else "",
            tables.standings(),
            tables.names(),
            Corrections.of(book),
            _latest_results(book, league),
        )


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
        return Tables(book, league or None).changes(match)


@lru_cache(maxsize=MAX_TABLES)
def _histories(
    league: str, charted: tuple[tuple[Pool, tuple[str, ...]], ...], stamp: object
) -> dict[Pool, dict[str, History]]:
    with open_book() as book:
        history = Tables(book, league or None).history
        return {pool: {name: history(pool, name) for name in names} for pool, names in charted}


def _record(book: Book, league: str, name: str) -> RecordRead:
    tables, person = Tables(book, league or None), Corrections.of(book).person(league, name)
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
