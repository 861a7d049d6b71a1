"""A match's own file, which is for replays and guests' copies, is derived from its room's journal.

Any kortnet may write one that is missing, and none is ever changed. A journal that has been begun
anew is deleted only once all its matches are elsewhere: one that was still in play, in a part.
"""

import os
import threading
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from kortnet.engine.events import Dealt, Event
from kortnet.engine.refusals import Refused
from kortnet.room.migration import steps_of
from kortnet.store import archive
from kortnet.store.document import FIRST_TABLE, FORMAT, of_one_table
from kortnet.store.files import discard, sync_to_disk, write_whole
from kortnet.store.journal import Header, Record, Step, encode_line, last_mark, read_header
from kortnet.wire.diff import Plain, diff

_one_at_a_time = threading.Lock()  # so that a journal is not read twice for the same file


class TableStep(NamedTuple):
    """A record, as one table with a match saw it."""

    room: Plain
    table: Plain
    state: Plain
    events: list[Event]
    record: Record
    line: int
    is_last: bool = False  # the match has left play

    @property
    def in_play(self) -> bool:
        return not self.is_last and self.state.get("phase") != "match_over"

    @property
    def has_deal(self) -> bool:
        return any(type(event) is Dealt for event in self.events)

    def alone(self) -> Plain:
        return of_one_table(self.room, self.table, self.state)


def at_tables(step: Step) -> Iterator[tuple[int, TableStep]]:
    """With each match's number."""
    document, record = step.document, step.record
    for key, state in document["matches"].items():
        if state is not None:
            table, events = document["tables"][key], record.events.get(key, [])
            yield (
                table["match"],
                TableStep(document["room"], table, state, events, record, step.line),
            )


def matches_in(path: Path, later: Sequence[Path] = ()) -> dict[int, list[TableStep]]:
    """By number, from as early as this machine has them: the steps with events, and the last."""
    found: dict[int, list[TableStep]] = {}
    for step in steps_of(path):
        for number, seen in at_tables(step):
            steps = found.setdefault(number, [])
            if steps and steps[-1].is_last:
                continue
            if len(steps) > 1 and not (steps[-1].events or steps[-1].record.access):
                steps.pop()
            steps.append(seen)
        for number in found.keys() & step.record.ends:
            found[number][-1] = found[number][-1]._replace(is_last=True)
    return with_earlier_steps(path, found, later)


def with_earlier_steps(
    path: Path, matches: dict[int, list[TableStep]], later: Sequence[Path] = ()
) -> dict[int, list[TableStep]]:
    """These matches of a journal, also with what came before it if they were dealt before it.

    `later` are the journals that have led here, so that a circle of them comes to an end.
    """
    header, in_former = read_header(path), {}
    undealt = {
        number: steps[0]
        for number, steps in matches.items()
        if steps[0].in_play and not steps[0].has_deal
    }
    if undealt and header.follows and path not in later:
        with suppress(Refused):  # it is gone once its parts are written
            in_former = matches_in(path.parent / Path(header.follows).name, [*later, path])
    whole = dict(matches)
    for number, first in undealt.items():
        earlier = in_former.get(number, [])
        if not earlier and path not in later and (part := _part_of(path, header, first)):
            with suppress(Refused):
                earlier = matches_in(part, [*later, path]).get(number, [])
        whole[number] = earlier + matches[number]
    return whole


def derive_all(folder: Path) -> None:
    """Give each match that has ended its own file, as far as the disk allows."""
    with _one_at_a_time:
        for journal in folder.glob(f"*{archive.JOURNAL}"):
            if missing := archive.without_own_file(journal):
                with suppress(Refused, OSError, LookupError, TypeError):
                    _derive(journal, missing)


def tidy(folder: Path) -> None:
    """Also delete the journals whose place another has taken."""
    derive_all(folder)
    with _one_at_a_time:
        successors = archive.successors(archive.all_files(folder))
        waiting = [path for path in successors if path not in successors.values()]
        for journal in waiting:  # the earliest first, since only its successor hides one
            with suppress(OSError, LookupError, TypeError):
                if _retire(journal, successors[journal]) and successors[journal] in successors:
                    waiting.append(successors[journal])


def _retire(journal: Path, successor: Path) -> bool:
    if archive.in_use(journal):
        return False
    with successor.open("r+b") as file:
        sync_to_disk(file.fileno())
    try:
        header, matches = read_header(journal), matches_in(journal)
    except Refused as problem:
        if problem.code != "damaged_journal":
            return False
        journal.rename(journal.with_suffix(".damaged"))
        return True
    if archive.without_own_file(journal) & matches.keys():
        return False
    used = []
    for number, steps in matches.items():
        last = steps[-1]
        if last.in_play:
            _write(archive.own_path(journal, number, archive.PART), header, steps)
        used.append(_part_of(journal, header, last))
    journal.unlink()
    for path in filter(None, used):
        discard(path)
    return True


def _derive(journal: Path, numbers: set[int]) -> None:
    header, matches = read_header(journal), matches_in(journal)
    for number in numbers & matches.keys():
        _write(archive.own_path(journal, number), header, matches[number])


def _write(path: Path, header: Header, steps: Sequence[TableStep]) -> None:
    """Of the room, it has only what it takes to file the match's result."""
    last = steps[-1]
    results = [one for one in last.room.get("results", []) if one["number"] == last.table["match"]]
    room: Plain = {name: last.room[name] for name in ("league", "term") if name in last.room}
    room["results"] = results
    lines, written = [encode_line(Header(FORMAT, header.access))], Plain()
    for step in steps:
        document, told = of_one_table(room, step.table, step.state), step.record
        record = Record(diff(written, document), access=told.access)
        if step.events:
            record.events, record.by, record.at = {FIRST_TABLE: step.events}, told.by, told.at
        if step is last:
            record.over, record.in_room = last.is_last, True
        lines.append(encode_line(record))
        written = document
    if not path.exists():
        write_whole(path, b"".join(lines))
        if last.record.at:  # which `kortnet matches` gives as its date
            os.utime(path, (last.record.at / 1000,) * 2)


def _part_of(journal: Path, header: Header, step: TableStep) -> Path | None:
    """The file with this match from before the journal or, in format 2, from beside it."""
    if header.follows:
        former = journal.parent / Path(header.follows).name
        return archive.own_path(former, step.table["match"], archive.PART)
    if journal.suffix != archive.OLD_ROOM:
        return None
    match = step.table.get("match_id")
    for path in archive.all_files(journal.parent):
        mark = last_mark(path)
        if mark.in_room and not (mark.over or mark.moved_to) and path.stem[-6:] == str(match)[:6]:
            return path
    return None
