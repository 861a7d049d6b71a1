"""What stands above the table: the match, its condition, and the coach's tip."""

from collections.abc import Sequence

from msgspec.structs import replace

from kortnet.engine.cards import Card
from kortnet.engine.presenting import Tip
from kortnet.engine.screen import Screen, Zone
from kortnet.engine.table_view import TableView
from kortnet.games import GAMES
from kortnet.present.viewer import Viewer
from kortnet.text.words import Words


def header(
    table: TableView, last_round: bool, name: str, words: Words
) -> tuple[list[str], list[str]]:
    """The title, and the notes beside it."""
    return _title(table, last_round, words), [*_notes(table, words), name]


def _title(table: TableView, last_round: bool, words: Words) -> list[str]:
    if not table.game:
        return []
    game = GAMES[table.game]
    parts = [game.title]
    if table.phase != "lobby":
        if last_round:
            parts.append(words("last round"))
        elif rounds := table.rules.get("rounds"):
            parts.append(words("round {round} of {rounds}", round=table.round, rounds=rounds))
        else:
            parts.append(words("round {round}", round=table.round))
        if target := table.rules.get("target"):
            parts.append(words(game.phrases.goal, target=target))
    return parts


def _notes(table: TableView, words: Words) -> list[str]:
    away = ", ".join(person.name for person in table.seats if not person.connected)
    notes = [
        f"({words('away')}: {away})" * bool(away),
        words("NOT SAVED") * (not table.saving),
        words("{count} watching", count=len(table.watchers)) * bool(table.watchers),
    ]
    return list(filter(None, notes))


def coach_tip(viewer: Viewer) -> Tip:
    game, words = viewer.game, viewer.words
    if not game or game.board.seat is None:
        return Tip()
    if game.board.phase == "playing":
        return game.tip()
    if not viewer.setup.lesson:
        return Tip()
    if (tip := game.tip()).text:
        return tip
    if game.board.phase == "match_over":
        return Tip(words("That is the whole game! Leave, and run kortnet play for a real match."))
    return Tip(words("Nobody has won yet, so there is another round. The cards are dealt anew."))


def show_tip(screen: Screen, tip: Tip) -> None:
    screen.tip, screen.pointed = tip.text, tip.offer
    if screen.round and tip.cards:
        zones = [_pointed_in(zone, tip.cards) for zone in screen.round.zones]
        screen.round = replace(screen.round, zones=zones)


def _pointed_in(zone: Zone, cards: Sequence[Card]) -> Zone:
    if zone.kind == "pile":  # with two decks, its card may be in the hand too
        return zone
    return replace(zone, spots=[replace(spot, pointed=spot.card in cards) for spot in zone.spots])
