"""`--json`: one object a line, for scripts and bots."""

import json
from collections.abc import Sequence
from typing import Any

import msgspec

from kortnet.client.mirror import Mirror
from kortnet.rules.games import GamesView, team_of
from kortnet.rules.outcomes import Event, Refused
from kortnet.rules.vandatta import VandattaView
from kortnet.text.sentences import explain
from kortnet.ui.commands import Parsed, Query
from kortnet.ui.lines.queries import answer_query
from kortnet.ui.summaries import hinted_move, join_line

Json = dict[str, Any]
_GAME_FIELDS = {
    "vandatta": ("top", "suit", "turn", "drawn"),
    "games": ("table", "grip", "passed", "agreeing", "pact"),
}
_TABLE_FIELDS = ("match", "rules", "leader", "locked", "paused", "waiting", "saving")


def print_json(line: Json) -> None:
    print(json.dumps(line), flush=True)


def state_of(mirror: Mirror) -> Json:
    table, plain = mirror.table, mirror.plain
    state = {
        "type": "state",
        "game": table.game,
        "phase": table.phase,
        "round": table.round,
        "seat": table.seat,
        "players": [_player(mirror, seat) for seat in range(len(table.seats))],
        "hand": mirror.board.hand if mirror.board else [],
        "stock": mirror.board.stock if mirror.board else 0,
    }
    board = msgspec.to_builtins(mirror.board) or {}
    state |= {field: board.get(field) for field in _GAME_FIELDS.get(table.game or "", ())}
    if table.game == "games" and not board:
        state |= {"table": [None] * 4, "grip": False}
    state |= {field: board[field] for field in ("ready", "result") if board}
    if table.phase == "match_over":
        state["winners"] = board["winners"]
    state |= {field: plain[field] for field in _TABLE_FIELDS}
    state["watchers"] = [person.name for person in table.watchers]
    state["join"] = join_line(table.addresses[0]) if table.addresses else None
    return state


def _player(mirror: Mirror, seat: int) -> Json:
    table, board, person = mirror.table, mirror.board, mirror.table.seats[seat]
    player = {
        "name": person.name,
        "cards": board.cards[seat] if board else 0,
        "score": board.scores[seat] if board else 0,
        "connected": person.connected,
        "bot": bool(person.bot or person.stand_in),
        "stand_in": person.stand_in,
    }
    if table.game == "vandatta":
        player["out"] = isinstance(board, VandattaView) and board.out[seat]
    elif table.game == "games":
        size = len(table.seats)
        player["team"] = team_of(seat, size if isinstance(board, GamesView) else size + size % 2)
    return player


class JsonLines:
    def __init__(self, mirror: Mirror) -> None:
        self._mirror = mirror
        self._state: Json = {}

    def changed(self, events: Sequence[Event], *, whole: bool) -> None:
        state = state_of(self._mirror)
        if whole or state != self._state:
            self._state = state
            print_json(state)
        for event in events:
            print_json({"type": "event", **msgspec.to_builtins(event)})

    def query(self, query: Query) -> None:
        mirror = self._mirror
        line: Json = {"type": "info", "name": query, "text": answer_query(query, mirror)}
        if query == "hint":
            line["move"] = msgspec.to_builtins(hinted_move(mirror))
        elif query == "ping":
            line["ms"] = [mirror.ping(seat) for seat in range(len(mirror.names))]
        elif query == "scores":
            line["sheet"] = mirror.board.sheet if mirror.board else []
            line["tally"] = msgspec.to_builtins(mirror.table.tally)
        print_json(line)

    def answered(self, command: Parsed | None, refused: Refused | None) -> None:
        if refused is None:
            print_json({"type": "ok"})
        else:
            text = explain(refused.code, refused.details, self._mirror.names)
            line = {"type": "refused", "code": refused.code, "text": text}
            print_json(line | ({"details": refused.details} if refused.details else {}))
