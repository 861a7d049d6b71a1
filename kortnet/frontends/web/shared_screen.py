"""One public screen for all the pages at a table that read one language, and its edits."""

from weakref import WeakValueDictionary

import msgspec

from kortnet.client.clock import fine_time
from kortnet.engine.game import MatchView
from kortnet.engine.screen import Cue, Round
from kortnet.engine.table_view import TableView
from kortnet.frontends.web.edits import edits_of
from kortnet.frontends.web.messages import to_page
from kortnet.games import GAMES
from kortnet.present.public import PublicScreen
from kortnet.table.broadcast import Broadcast, Public
from kortnet.text.words import Words

_BY_TABLE: WeakValueDictionary[tuple[Broadcast, Words], "SharedScreen"] = WeakValueDictionary()


class SharedScreen(PublicScreen):
    """Whichever page is first given a change brings it up to date."""

    def __init__(self, words: Words) -> None:
        super().__init__(words)
        self.board: MatchView | None = None
        self._is_routine = False
        self._seen: Public | None = None
        self._view: TableView | None = None
        self._made: tuple[Round | None, Round | None, list[Cue], bytes] = None, None, [], b""

    @classmethod
    def of(cls, public: Public, words: Words) -> "SharedScreen":
        if not (shared := _BY_TABLE.get((public.source, words))):
            shared = _BY_TABLE[public.source, words] = cls(words)
        shared.follow(public)
        return shared

    def is_routine_at(self, public: Public) -> bool:
        """Whether that is the latest change, and leaves the players' own parts as they are."""
        return self._is_routine and self._seen is public

    def follow(self, public: Public) -> None:
        seen, view, update = self._seen, self._view, public.update
        if seen and seen.serial >= public.serial:
            return
        self._seen, self._is_routine = public, False
        if seen and view and view.game and seen.table is public.table and update.ev:
            onlooker = GAMES[view.game].load_presenter().onlooker
            self._is_routine = all(type(event) in onlooker.routine for event in update.ev) and all(
                edit[0] in onlooker.routine_fields for edit in update.set
            )
        if not (view and self._is_routine):
            view = self._view = msgspec.convert(public.table | public.board, TableView)
        self.board, now = None, fine_time()
        if view.game and view.phase != "lobby":
            self.board = msgspec.convert(public.board, GAMES[view.game].rules.view_type)
        deadlines = {name: now + ms / 1000 for name, ms in (update.due or {}).items()}
        self.see(view, self.board, deadlines, update.ev, now)

    def message(self, shown: Round, now: float, cues: list[Cue]) -> bytes:
        """For a page that shows that round. All such pages get the very same bytes."""
        current = self.round(now)
        if self._made[0] is not shown or self._made[1] is not current or self._made[2] != cues:
            edits = edits_of(shown, current, ("round",))
            self._made = shown, current, cues, to_page("edit", now=now, set=edits, cues=cues)
        return self._made[3]
