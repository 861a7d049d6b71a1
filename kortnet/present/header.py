"""What stands above the table: the match, its condition, and the coach's tip."""

from collections.abc import Sequence

from msgspec.structs import replace

from kortnet.engine.cards import Card
from kortnet.engine.presenting import Tip
from kortnet.engine.screen import Screen, Zone
from kortnet.present.viewer import Viewer


def header_title(viewer: Viewer) -> list[str]:
    game, table, words = viewer.mirror.game, viewer.mirror.table, viewer.words
    parts = [game.title] if game else []
    if game and table.phase != "lobby":
        board = viewer.mirror.board
        if board and board.last_round:
            parts.append(words("last round"))
        elif board and board.rules.rounds:
            parts.append(
                words("round {round} of {rounds}", round=table.round, rounds=board.rules.rounds)
            )
        else:
            parts.append(words("round {round}", round=table.round))
        if target := table.rules.get("target"):
            parts.append(words(game.phrases.goal, target=target))
    return parts


def header_notes(viewer: Viewer) -> list[str]:
    table, words = viewer.mirror.table, viewer.words
    away = ", ".join(person.name for person in table.seats if not person.connected)
    notes = [
        f"({words('away')}: {away})" * bool(away),
        words("NOT SAVED") * (not table.saving),
        words("{count} watching", count=len(table.watchers)) * bool(table.watchers),
        viewer.mirror.name,
    ]
    return list(filter(None, notes))


def coach_tip(viewer: Viewer) -> Tip:
    game, words = viewer.game, viewer.words
    if not (game and game.board.seat is not None and viewer.coached):
        return Tip()
    if game.board.phase == "playing":
        return game.tip()
    if not viewer.occasion.lesson:
        return Tip()
    if (tip := game.tip()).text:
        return tip
    if game.board.phase == "match_over":
        return Tip(words("That is the whole game! Leave, and run kortnet play for a real match."))
    return Tip(words("Nobody has won yet, so there is another round. The cards are dealt anew."))


def show_tip(screen: Screen, tip: Tip) -> None:
    screen.tip, screen.pointed = tip.text, tip.offer
    if screen.round and tip.cards:
        screen.round.zones = [_pointed_in(zone, tip.cards) for zone in screen.round.zones]


def _pointed_in(zone: Zone, cards: Sequence[Card]) -> Zone:
    if zone.kind == "pile":  # with two decks, its card may be in the hand too
        return zone
    return replace(zone, spots=[replace(spot, pointed=spot.card in cards) for spot in zone.spots])
