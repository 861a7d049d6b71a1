"""Everyone's rating after each match, which is stored to save time.

A scope is a league, or everything on this laptop. Only what follows its earliest new or struck
result is worked out again, unless a spelling has been joined or split.
"""

from collections.abc import Iterator

import msgspec

from kortnet.engine.match_result import MatchResult
from kortnet.engine.plaintext import folded, name_key
from kortnet.league.book import Book
from kortnet.league.corrections import Corrections, results_in
from kortnet.league.skill import BOT_SKILLS, Skill, skills_after

# Ratings that another version has stored are kept apart, since it may share this laptop.
RATING_VERSION = 2
Skills = dict[tuple[str, bool, str], Skill]  # by game, whether against bots, and person


def rated_scope(book: Book, league: str | None) -> str:
    """Bring those ratings up to date, and return the key that they are stored under."""
    scope = _scope_of(league)
    while (done := _rated_up_to(book, scope)) < (latest := book.latest_serial()):
        since = _earliest_change(book, league, done)
        rows = [] if since is None else list(_rate_from(book, league, since))
        with book.writing():  # only now, since rating thousands of matches takes seconds
            if (_rated_up_to(book, scope), book.latest_serial()) != (done, latest):
                continue
            if since is not None:
                book.sql("DELETE FROM ratings WHERE scope = ? AND at >= ?", [scope, since])
            book.sql_for_each(f"INSERT INTO ratings VALUES ({', '.join('?' * 16)})", rows)
            book.sql("INSERT OR REPLACE INTO rated VALUES (?, ?)", [scope, latest])
    return scope


def _scope_of(league: str | None) -> str:
    return f"{RATING_VERSION}\t{folded(league or '')}"


def _rated_up_to(book: Book, scope: str) -> int:
    found = book.sql("SELECT up_to FROM rated WHERE scope = ?", [scope]).fetchone()
    return found[0] if found else 0


def _earliest_change(book: Book, league: str | None, done: int) -> int | None:
    query = """
        SELECT min(CASE kind WHEN 'alias' THEN 0 ELSE (
            SELECT min(at) FROM entries INDEXED BY entries_by_match
            WHERE match = new.match AND kind = 'result'
        ) END) FROM entries AS new WHERE serial > :done AND :league IN ('', league)
    """
    found = book.sql(query, {"league": folded(league or ""), "done": done})
    since: int | None = found.fetchone()[0]
    return since


def _rate_from(book: Book, league: str | None, since: int) -> Iterator[tuple[object, ...]]:
    scope = _scope_of(league)
    query = """
        SELECT game, against_bots, person, max(turn), mu, sigma FROM ratings
        WHERE scope = ? AND at < ? GROUP BY game, against_bots, person
    """
    before = book.sql(query, [scope, since]).fetchall()
    skills: Skills = {(row[0], row[1], row[2]): Skill(row[4], row[5]) for row in before}
    corrections, turn = Corrections.of(book), max((row[3] for row in before), default=0)
    for result in results_in(book, league, since):
        if not corrections.is_struck(result):
            turn += 1
            yield from _rate(result, corrections, skills, scope, turn)


def _rate(
    result: MatchResult, corrections: Corrections, skills: Skills, scope: str, turn: int
) -> Iterator[tuple[object, ...]]:
    players, pool = result.players, (result.game, result.against_bots)
    names = [corrections.person(result.league, player.name) for player in players]
    old = [
        BOT_SKILLS[player.bot] if player.bot else skills.get((*pool, name_key(name)), Skill())
        for player, name in zip(players, names, strict=True)
    ]
    new = skills_after(players, old) if result.is_rated else old
    counted, winners = set(), result.winners
    for player, name, was, skill in zip(players, names, old, new, strict=True):
        person = name_key(name)
        if player.bot or person in counted:  # two spellings may have been joined by mistake
            continue
        counted.add(person)
        skills[*pool, person] = skill
        yield (
            *(scope, *pool, person, turn, result.match, result.at, name),
            *(player.team, player.place, result.early, player in winners),
            *(*skill, skill.mu - was.mu, msgspec.json.encode(player.figures).decode()),
        )
