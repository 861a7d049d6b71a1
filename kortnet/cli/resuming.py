"""Choosing the saved match that `kortnet host` or `kortnet play` goes on with."""

import time
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from kortnet.cli.console import agrees, has_terminal, note
from kortnet.engine.refusals import Refused
from kortnet.games import GAMES
from kortnet.net.interfaces import is_own_address
from kortnet.room import salvage
from kortnet.room.saved import SavedMatch, read_match
from kortnet.room.saved_results import has_gone_on, is_overtaken
from kortnet.store import archive
from kortnet.store.journal import last_mark, read_header
from kortnet.text.words import Words

_LOCK_RELEASE_SECONDS = 2


def match_to_resume(arguments: Namespace, words: Words, *, solo: bool) -> SavedMatch | None:
    """None for a new table."""
    has_no_keys = arguments.json or arguments.browser or (not solo and arguments.headless)
    may_ask = has_terminal() and not has_no_keys
    if arguments.resume:
        named = None if arguments.resume is True else archive.journal_of(Path(arguments.resume))
        saved = _asked_for(named, words, solo=solo, may_ask=may_ask)
        if named or not (saved.moved_to or was_finished_elsewhere(saved)):
            note(_announcement(saved, words))
    elif solo or not (offered := _offer(words, may_ask=may_ask)):
        return None
    else:
        saved = offered
    bound_to = saved.access.bind
    if bound_to and not (solo or arguments.bind or is_own_address(bound_to)):
        gone = words(
            "This machine no longer has {address}, so the table opens on all its addresses."
        )
        note(gone.format(address=bound_to))
    return saved


def was_finished_elsewhere(saved: SavedMatch) -> bool:
    tables = zip(saved.room.tables, saved.games, strict=True)
    playing = [table for table, game in tables if game and game.state.phase != "match_over"]
    is_behind = any(is_overtaken(saved.room, table) for table in playing)
    return not saved.access.solo and (is_behind or has_gone_on(saved.room))


def _asked_for(named: Path | None, words: Words, *, solo: bool, may_ask: bool) -> SavedMatch:
    passed_over: list[Path] = []
    path = _once_let_go(named, passed_over, solo=solo)
    while True:
        if solo and not read_header(path).access.solo:
            raise Refused("not_a_solo_match", path=str(path))
        if last_mark(path).over:
            raise Refused("match_finished", path=str(path))
        saved, has_hole = salvage.read_before_hole(path)
        if was_finished_elsewhere(saved):
            passed_over.append(path)
        if path not in passed_over or path == (path := _once_let_go(named, passed_over, solo=solo)):
            break
    is_own = path.resolve().parent == archive.matches_folder().resolve()
    if not has_hole:
        return saved if is_own else salvage.own_copy(saved)

    note(words("The end of {path} is damaged, as after a power cut.", path=str(path)))
    question = words("Go on from the last good move? Enter for yes, n to stop:")
    if not (agrees(question) if may_ask else named):
        raise Refused("hole_in_journal", path=str(path), text="play" if solo else "host")
    original = salvage.cut_at_hole(path, saved.length) if is_own else path
    saved = saved if is_own else salvage.own_copy(saved)
    note(words("Play goes on from the last good move. The original is {path}", path=str(original)))
    return saved


def _once_let_go(named: Path | None, without: list[Path], *, solo: bool) -> Path:
    """The table of a host that was just killed takes a moment to notice, and to let go."""
    give_up = time.monotonic() + _LOCK_RELEASE_SECONDS
    while True:
        try:
            if named and archive.in_use(named):
                raise Refused("match_in_use")
            return named or archive.latest_unfinished(
                archive.matches_folder(), solo=solo, without=without
            )
        except Refused as refused:
            if refused.code != "match_in_use" or time.monotonic() > give_up:
                raise
            time.sleep(0.05)


def cut_short() -> SavedMatch | None:
    """The last hosted table, if it is worth going on with."""
    with suppress(Refused):  # a damaged match is reported when someone asks to resume it
        if path := archive.worth_offering(archive.matches_folder()):
            saved = read_match(path)
            return None if was_finished_elsewhere(saved) else saved
    return None


def all_unfinished() -> list[SavedMatch]:
    """Every match and tournament that can be gone on with, and the last lobby; the latest first."""
    found = []
    for path in archive.saved_tables(archive.matches_folder()):
        with suppress(Refused):
            if archive.is_unfinished(path) and not (
                archive.has_moved(path) or archive.in_use(path)
            ):
                found.append(read_match(path))
    latest = archive.worth_offering(archive.matches_folder())
    worth_it = (one for one in found if one.in_play or one.path == latest)
    return [one for one in worth_it if not was_finished_elsewhere(one)]


def what_was_cut_short(saved: SavedMatch, words: Words) -> str:
    if saved.is_evening:
        facts = words("An evening with {count} people at several tables was cut short.")
    elif saved.in_play:
        facts = words("There is an unfinished match of {game} with {names}, in round {round}.")
    else:
        facts = words("A table with {names} stopped between matches.")
    return _filled(facts, saved, words)


def _offer(words: Words, *, may_ask: bool) -> SavedMatch | None:
    if not (saved := cut_short()):
        return None
    facts = what_was_cut_short(saved, words)
    if not may_ask:
        note(f"{facts} {words('To go on with it, run kortnet host --resume.')}")
        return None
    note(facts)
    return saved if agrees(words("Go on with it? Enter for yes, n for a new table:")) else None


def _announcement(saved: SavedMatch, words: Words) -> str:
    if saved.is_evening:
        sentence = words("Resuming all the tables, with {count} people: {path}")
    elif saved.in_play:
        sentence = words("Resuming {game} with {names}, in round {round}: {path}")
    else:
        sentence = words("Resuming the table with {names}, between matches: {path}")
    return _filled(sentence, saved, words)


def _filled(sentence: str, saved: SavedMatch, words: Words) -> str:
    names = [member.name for member in saved.table.seats or saved.table.watchers]
    return sentence.format(
        game=saved.game and GAMES[saved.game.name].title,
        names=words.listed(names) if names else words("nobody"),
        round=saved.game and saved.game.state.round,
        count=len(saved.room.people),
        path=saved.path,
    )
