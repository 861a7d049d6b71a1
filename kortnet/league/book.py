"""This laptop's results, in SQLite. All of it may wait for the disk, so keep it off game loops."""

import hashlib
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from kortnet.engine.plaintext import folded
from kortnet.engine.refusals import Refused
from kortnet.league.entries import Entry, Filed, checked, filed, read_result
from kortnet.store.files import data_folder, make_private_folder

if TYPE_CHECKING:
    import sqlite3

FORMAT_VERSION = 1
MAX_ENTRIES = 100_000  # past this, other laptops' entries are turned down; our own never are
_LOCK_SECONDS = 10

# `entries` is the record. `ratings` and `rated` follow from it, and only save time.
_SCHEMA = (
    """CREATE TABLE entries (
        serial INTEGER PRIMARY KEY, id BLOB NOT NULL UNIQUE, league TEXT NOT NULL,
        title TEXT NOT NULL, kind TEXT NOT NULL, match TEXT, at INTEGER NOT NULL, body TEXT NOT NULL
    )""",
    "CREATE INDEX entries_by_league ON entries (league, id)",
    "CREATE INDEX entries_by_match ON entries (match, kind)",
    "CREATE INDEX entries_by_kind ON entries (kind, at)",
    "CREATE TABLE journals_taken_in (name TEXT PRIMARY KEY)",
    """CREATE TABLE ratings (
        scope TEXT, game TEXT, against_bots INTEGER, person TEXT, turn INTEGER, match TEXT,
        at INTEGER, name TEXT, team INTEGER, place INTEGER, early INTEGER, won INTEGER,
        mu REAL, sigma REAL, change REAL, figures TEXT,
        PRIMARY KEY (scope, game, against_bots, person, turn)
    ) WITHOUT ROWID""",
    "CREATE INDEX ratings_by_turn ON ratings (scope, turn, team, place, name)",
    "CREATE TABLE rated (scope TEXT PRIMARY KEY, up_to INTEGER NOT NULL)",
)


def book_path() -> Path:
    return data_folder() / "results.sqlite"


def book_stamp() -> object:
    """It changes whenever the book does."""
    with suppress(OSError):
        status = book_path().stat()
        return status.st_ino, status.st_mtime_ns, status.st_size
    return None


@contextmanager
def open_book(*, create: bool = False) -> Iterator["Book"]:
    """Unless asked to `create` it, a book that does not exist is an empty one that is not saved."""
    import sqlite3  # here, in a worker thread, rather than at every start

    path = book_path()
    with _blaming(path, OSError):  # but not for what the caller does, such as printing
        if create:
            make_private_folder(path.parent)
            with suppress(FileExistsError):  # opening one that is in use would drop its locks
                path.touch(mode=0o600, exist_ok=False)
        place = path if path.exists() else ":memory:"
    with _blaming(path, sqlite3.Error, msgspec.MsgspecError):
        database = sqlite3.connect(place, timeout=_LOCK_SECONDS, isolation_level=None)
        with closing(Book(database)) as book:
            book.sql("PRAGMA fullfsync = ON")  # or a Mac may lose it after its journal is pruned
            book.require_schema(path)
            yield book


@contextmanager
def _blaming(path: Path, *errors: type[Exception]) -> Iterator[None]:
    try:
        yield
    except errors as error:
        reason = getattr(error, "strerror", None) or str(error)
        raise Refused("results_unusable", path=str(path), text=reason) from None


class Book:
    def __init__(self, database: "sqlite3.Connection") -> None:
        self._database = database

    def sql(
        self, query: str, values: Sequence[object] | Mapping[str, object] = ()
    ) -> "sqlite3.Cursor":
        return self._database.execute(query, values)

    def sql_for_each(self, query: str, rows: Iterable[Sequence[object]]) -> None:
        self._database.executemany(query, rows)

    def close(self) -> None:
        self._database.close()

    def even_if_unwritable(self, job: Callable[[], str]) -> str:
        """For a job that only saves time by writing. On a full disk it gets a copy in memory."""
        import sqlite3

        with suppress(sqlite3.OperationalError):
            return job()
        with closing(self._database) as on_disk:
            self._database = sqlite3.connect(":memory:", isolation_level=None)
            on_disk.backup(self._database)
        return job()

    @contextmanager
    def writing(self) -> Iterator[None]:
        """All or nothing, and alone: a table and its host's player share the file."""
        self.sql("BEGIN IMMEDIATE")
        with self._database:
            yield

    def require_schema(self, path: Path) -> None:
        if not self._version():
            with self.writing():
                for statement in _SCHEMA if not self._version() else ():
                    self.sql(statement)
                self.sql(f"PRAGMA user_version = {self._version() or FORMAT_VERSION}")
        if self._version() > FORMAT_VERSION:
            raise Refused("file_too_new", path=str(path))

    def add(self, entries: Iterable[Entry]) -> None:
        self._file([*filter(None, map(filed, entries))])

    def take_from_others(self, league: str, bodies: Iterable[bytes]) -> None:
        """Whatever is malformed, of another league or over the limit is left out."""
        sound = [one for one in map(checked, bodies) if one and one.league == folded(league)]
        self._file(sound[: max(0, MAX_ENTRIES - self.latest_serial())])

    def latest_serial(self) -> int:
        return int(self.sql("SELECT coalesce(max(serial), 0) FROM entries").fetchone()[0])

    def ids(self, league: str) -> list[bytes]:
        found = self.sql("SELECT id FROM entries WHERE league = ? ORDER BY id", [folded(league)])
        return [id for (id,) in found]

    def has(self, league: str) -> bool:
        query = "SELECT 1 FROM entries WHERE league = ? LIMIT 1"
        return bool(self.sql(query, [folded(league)]).fetchone())

    def ledger(self, league: str) -> str:
        """The same on all laptops that have the same entries of that league."""
        return hashlib.sha256(b"".join([folded(league).encode(), *self.ids(league)])).hexdigest()[
            :32
        ]

    def bodies(self, league: str, ids: Collection[bytes]) -> list[bytes]:
        query = "SELECT body FROM entries WHERE league = ? AND id = ?"
        return [body.encode() for id in ids for (body,) in self.sql(query, [folded(league), id])]

    def leagues(self) -> list[str]:
        """The most recently played first, each as it was last spelled."""
        titles, league = [], ""
        # League by league, since grouping would read every entry.
        following = "SELECT min(league) FROM entries WHERE league > ?"
        latest = "SELECT max(serial) FROM entries WHERE league = ?"
        while league := self.sql(following, [league]).fetchone()[0]:
            query = f"SELECT at, title FROM entries WHERE serial = ({latest})"
            titles.append(self.sql(query, [league]).fetchone())
        return [title for _, title in sorted(titles, reverse=True)]

    def last_league(self) -> str:
        """That of the latest match between people, which may be none."""
        query = "SELECT body FROM entries WHERE kind = 'result' ORDER BY at DESC, serial DESC"
        results = (read_result(body) for (body,) in self.sql(query))
        return next((one.league for one in results if not one.against_bots), "")

    def _file(self, rows: Sequence[Filed]) -> None:
        if not rows:
            return
        columns = ", ".join(Filed._fields)
        with self.writing():
            self.sql_for_each(
                f"INSERT OR IGNORE INTO entries ({columns}) VALUES (?, ?, ?, ?, ?, ?, ?)", rows
            )

    def _version(self) -> int:
        return int(self.sql("PRAGMA user_version").fetchone()[0])
