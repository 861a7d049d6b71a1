"""Play seeded Vändåtta matches between bots and print each level's share of wins.

python scripts/tournament_vandatta.py --matches 5000
python scripts/tournament_vandatta.py --levels hard --against normal --players 2 6

`hint` is `hard` without its search.
"""

import argparse
import json
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from time import thread_time
from typing import Any

from intervals import wilson_interval
from kortnet.engine.actions import Move
from kortnet.engine.cards import rank_of, suit_of
from kortnet.engine.events import Event, heard_by
from kortnet.engine.seats import LEVELS
from kortnet.games.vandatta.bot.memory import Memory
from kortnet.games.vandatta.bot.options import plays, suit_after, without
from kortnet.games.vandatta.bot.player import VandattaBot, hint
from kortnet.games.vandatta.moves import Draw, Play
from kortnet.games.vandatta.rules import Vandatta, VandattaView, penalty

LONG_SLICE = 0.005


@dataclass
class Tally:
    wins: int = 0
    # In seconds of processor time.
    longest_thought: float = 0
    longest_slice: float = 0
    slices: int = 0
    long_slices: int = 0


def greedy(view: VandattaView, chance: Random) -> Move:
    """The yardstick: shed the most points, save eights, and end on or name the longest suit.

    It spends its eights one at a time, unless they take it out: that beats laying them together.
    """

    def greed(play: Play) -> tuple[bool, bool, int, int, float]:
        kept = without(view.hand, play.cards)
        suits = [suit_of(card) for card in kept if rank_of(card) != "8"]
        eights = rank_of(play.cards[0]) == "8"
        shed = -len(play.cards) if eights else sum(map(penalty, play.cards))
        return not kept, not eights, shed, suits.count(suit_after(play)), chance.random()

    options = plays(view.hand, view.top, view.suit, view.rules, view.owed)
    return max(options, key=greed, default=Draw())


def ask(bot: VandattaBot, tally: Tally) -> Move:
    """Let a bot think until it moves, without waiting out its pause."""
    move, thought = None, 0.0
    while move is None:
        due = bot.due()
        assert due is not None, "a bot on turn has to be due"
        start = thread_time()
        move = bot.act(due)
        spent = thread_time() - start
        thought += spent
        tally.slices += 1
        tally.long_slices += spent > LONG_SLICE
        tally.longest_slice = max(tally.longest_slice, spent)
    tally.longest_thought = max(tally.longest_thought, thought)
    return move


YARDSTICKS = {"hint": hint}
PLAYERS = (*LEVELS, "greedy", *YARDSTICKS)


def play_match(
    players: Sequence[str], hero: int, rules: dict[str, Any], seed: str, tally: Tally
) -> None:
    """Play until the hero has won or is out."""
    game = Vandatta.begin(len(players), rules, Random(f"{seed} cards"))
    chance = Random(f"{seed} players")
    bots = {seat: VandattaBot(one, chance) for seat, one in enumerate(players) if one in LEVELS}
    news: dict[int, list[Event]] = {seat: [] for seat in game.seats}
    memories: dict[int, Memory] = {}
    state = game.state
    while state.phase != "match_over" and not state.out[hero]:
        seat = state.turn
        if dealing := state.phase == "round_over":
            game.deal()
            memories = {
                seat: Memory(game.view(seat)) for seat in game.seats if players[seat] in YARDSTICKS
            }
        elif seat in bots:
            game.play(seat, ask(bots[seat], tally))
        elif seat in memories:
            game.play(seat, YARDSTICKS[players[seat]](game.view(seat), memories[seat]))
        else:
            game.play(seat, greedy(game.view(seat), chance))
        told = game.take_events()
        for seat in [*bots, *memories]:
            news[seat] += heard_by(seat, told)
            if dealing or seat == state.turn:  # a view takes longer to make than a move
                view, events, news[seat] = game.view(seat), news[seat], []
                if seat in bots:
                    bots[seat].see(view, events, now=0)
                elif not dealing:
                    memories[seat].update(view, events)
    tally.wins += state.winners == [hero]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--matches", type=int, default=1000, help="for each row")
    parser.add_argument("--levels", nargs="+", choices=PLAYERS, default=LEVELS)
    parser.add_argument("--against", choices=PLAYERS, default="greedy")
    parser.add_argument("--players", nargs="+", type=int, choices=Vandatta.sizes, default=[2, 4])
    parser.add_argument("--rules", type=json.loads, default={}, help="house rules, as JSON")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    if arguments.matches < 1:
        parser.error("--matches must be at least 1")
    if arguments.rules.get("target") == 0:
        parser.error("a match with target 0 never ends")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    matches = arguments.matches
    print("| level | against | won | 95% interval | longest thought | longest slice | over 5 ms |")
    print("|---" * 7 + "|")
    for level in arguments.levels:
        for size in arguments.players:
            tally = Tally()
            for number in range(matches):
                hero = number % size
                levels = [level if seat == hero else arguments.against for seat in range(size)]
                seed = f"{arguments.seed} {size} {number}"
                play_match(levels, hero, arguments.rules, seed, tally)
            low, high = wilson_interval(tally.wins, matches)
            print(
                f"| `{level}` | {size - 1} {arguments.against} | {tally.wins / matches:.1%} "
                f"| {low:.1%}–{high:.1%} | {tally.longest_thought * 1000:.1f} ms "
                f"| {tally.longest_slice * 1000:.1f} ms "
                f"| {tally.long_slices} of {tally.slices:,} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
