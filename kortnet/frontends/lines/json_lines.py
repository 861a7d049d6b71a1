"""`--json`: one object a line, for scripts and bots."""

import json
from collections.abc import Sequence

import msgspec

from kortnet.client.mirror import Mirror
from kortnet.engine.actions import Action
from kortnet.engine.events import Event, RoundSoFar
from kortnet.engine.league_view import Standings
from kortnet.engine.presenting import Json
from kortnet.engine.refusals import Refused
from kortnet.engine.screen import Sort
from kortnet.engine.table_view import TableView
from kortnet.engine.verbs import Parsed, Query
from kortnet.present.league import sharing_question
from kortnet.present.presenter import Presenter
from kortnet.present.queries import answer_query, hint_for
from kortnet.present.summaries import join_line

_TABLE_FIELDS = ("match", "rules", "leader", "locked", "paused", "waiting", "saving")


def print_json(line: Json) -> None:
    print(json.dumps(line), flush=True)


def state_of(mirror: Mirror) -> Json:
    table, board = mirror.table, mirror.board
    state: Json = {
        "type": "state",
        "game": table.game,
        "phase": table.phase,
        "round": table.round,
        "seat": table.seat,
        "players": [_player(mirror, seat) for seat in range(len(table.seats))],
        "hand": board.hand if board else [],
        "stock": board.stock if board else 0,
    }
    if mirror.game:
        state = state | mirror.game.load_presenter().json_state(board) | state
    if board:
        state |= {"ready": board.ready, "result": msgspec.to_builtins(board.result)}
        if board.phase == "match_over":
            state["winners"] = board.winners
    state |= {field: mirror.plain[field] for field in _TABLE_FIELDS}
    state["watchers"] = [person.name for person in table.watchers]
    state["join"] = join_line(table.addresses[0]) if table.addresses else None
    state["link"], state["host"] = table.link, table.host
    state["league"] = table.league or None
    state |= _room(table)
    if table.suggestion:
        state["suggested_league"] = table.suggestion.league
    if near := table.league_view.near_misses.get(mirror.name):
        state["near_names"] = near
    if table.doubt:
        state["doubt"] = {
            "awaited": table.doubt.awaited,
            "went_on_at": table.doubt.went_on_at or None,
        }
    if table.look_back and table.look_back.own:
        state["replay"] = mirror.plain["look_back"]
    return state


def _room(table: TableView) -> Json:
    summaries, tournament = table.tables, table.tournament
    tables = [
        {
            "number": one.number,
            "phase": table.phase if one is table.own else one.phase,
            "players": one.next if table.is_split and one.next is not None else one.players,
            "game": one.game,
            "waits_for": one.waits_for,
        }
        for one in summaries
    ]
    shown = ("sitting", "matches", "final", "over", "standings", "minutes", "draws_pairs", "draw")
    return {
        "queue": [name for one in summaries for name in one.queue],
        "table_number": table.table_number,
        "tables": tables,
        "tournament": tournament
        and {key: msgspec.to_builtins(getattr(tournament, key)) for key in shown},
    }


def _player(mirror: Mirror, seat: int) -> Json:
    table, board, person = mirror.table, mirror.board, mirror.table.seats[seat]
    player: Json = {
        "name": person.name,
        "cards": board.cards[seat] if board else 0,
        "score": board.scores[seat] if board else 0,
        "connected": person.connected,
        "bot": bool(person.bot or person.stand_in),
        "stand_in": person.stand_in,
    }
    if person.handicap:
        player["handicap"] = person.handicap
    if not mirror.game:
        return player
    return player | mirror.game.load_presenter().json_player(board, seat, len(table.seats)) | player


def _ranks(standings: Standings) -> list[Json]:
    return [msgspec.to_builtins(one) | {"provisional": one.provisional} for one in standings.ranks]


class JsonLines:
    def __init__(self, presenter: Presenter) -> None:
        self._presenter, self._viewer = presenter, presenter.viewer
        self._mirror = presenter.viewer.mirror
        self._state: Json = {}

    def changed(self, events: Sequence[Event], *, whole: bool) -> None:
        self._presenter.changed(events, whole=whole)
        self._presenter.take_cues()
        state = state_of(self._mirror)
        if sharing_question(self._viewer):
            state["share"] = self._mirror.table.league
        # A table that is still tentative takes no command, and may yet be withdrawn.
        is_tentative = self._mirror.table.moving and not self._viewer.channel.online
        if (whole or state != self._state) and not is_tentative:
            self._state = state
            print_json(state)
        for event in events:
            if type(event) is not RoundSoFar:
                print_json({"type": "event", **msgspec.to_builtins(event)})

    def query(self, query: Query) -> None:
        mirror = self._mirror
        line: Json = {"type": "info", "name": query, "text": answer_query(query, self._viewer)}
        if query == "hint":
            line["move"] = msgspec.to_builtins(hint_for(self._viewer)[0])
        elif query == "ping":
            line["ms"] = [mirror.ping(seat) for seat in range(len(mirror.names))]
        elif query == "scores":
            line["sheet"] = mirror.board.sheet if mirror.board else []
            line["tally"] = mirror.table.tally
            line["matches"] = msgspec.to_builtins(mirror.table.results)
        elif query == "standings":
            line["standings"] = _ranks(mirror.table.standings)
            line["tournaments"] = msgspec.to_builtins(mirror.table.league_view.tournaments)
            line["others"] = [
                {"game": one.game, "standings": _ranks(one)}
                for one in mirror.table.league_view.others
            ]
        print_json(line)

    def sort(self, order: Sort) -> None:
        self._presenter.choose(order)

    def sent(self, action: Action) -> None:
        if (game := self._viewer.game) and (text := game.pending(action)):
            print_json({"type": "pending", "move": msgspec.to_builtins(action), "text": text})

    def answered(self, command: Parsed | None, refused: Refused | None) -> None:
        if refused is None:
            print_json({"type": "ok"})
        else:
            text = self._viewer.explain(refused)
            line: Json = {"type": "refused", "code": refused.code, "text": text}
            print_json(line | ({"details": refused.details} if refused.details else {}))
