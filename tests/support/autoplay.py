"""Plays whole matches through the line interface."""

from collections import Counter


def vandatta_command(state):
    for card in state["hand"]:
        if card[:-1] == "8":
            return f"play {card}" + " s" * (len(state["hand"]) > 1)  # the last card names none
        if card[:-1] == state["top"][:-1] or card[-1] == state["suit"]:
            return f"play {card}"
    return "draw"


def play_vandatta(players):
    while (state := players[0].look())["phase"] != "match_over":
        if state["phase"] == "round_over":
            for player, shown in zip(players, state["players"], strict=True):
                if not shown["out"]:
                    player.do("ready")
        else:
            mover = players[state["turn"]]
            mover.do(vandatta_command(mover.look()))
    return state


def improvement(state):
    """A table card and a hand card to swap for it, if that makes the longest set longer."""
    held = Counter(card[:-1] for card in state["hand"])
    for card in filter(None, state["table"]):
        if held[card[:-1]] == max(held.values()):
            return card, next(own for own in state["hand"] if own[:-1] != card[:-1])
    return None


def play_games(players):
    """Seat 0 collects and signals, and its partner calls."""
    collector, partner = players[0], players[len(players) // 2]
    while (state := collector.look())["phase"] != "match_over":
        if state["phase"] == "round_over":
            for player in players:
                player.do("ready")
        elif len({card[:-1] for card in state["hand"]}) == 1:
            collector.do("signal")
            assert partner.event("signal")["seat"] == 0
            partner.do("games")
        elif swap := improvement(state):
            collector.do(f"grab {swap[0]}")
            collector.do(f"discard {swap[1]}")
        else:
            for player in players:
                player.do("pass")
    return state
