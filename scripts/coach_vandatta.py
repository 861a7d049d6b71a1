"""Print how often the coach has something to say after a round, and how long it takes to think.

python scripts/coach_vandatta.py
"""

import statistics
from random import Random
from time import thread_time

from kortnet.engine.events import heard_by
from kortnet.engine.seats import Level
from kortnet.games.vandatta.bot.player import VandattaBot
from kortnet.games.vandatta.review import review
from kortnet.games.vandatta.round_log import RoundLog
from kortnet.games.vandatta.rules import Vandatta
from kortnet.text.words import Words
from tournament_vandatta import Tally, ask, greedy

ROUNDS, SIZES, PUPIL = 500, (2, 3, 4, 5, 6), 0
PUPILS: tuple[Level | None, ...] = ("easy", None, "normal")  # None is greedy


def played_round(level: Level | None, size: int, chance: Random) -> RoundLog:
    """What the pupil is shown of one round against greedy."""
    game = Vandatta.begin(size, {}, chance)
    game.deal()
    log, bot = RoundLog(game.view(PUPIL)), level and VandattaBot(level, chance)
    while True:
        view, events = game.view(PUPIL), heard_by(PUPIL, game.take_events())
        log.add(view, events, stood_in_for=False)
        if view.phase != "playing":
            return log
        if bot:
            bot.see(view, events, now=0)
        if bot and view.turn == PUPIL:
            game.play(PUPIL, ask(bot, Tally()))
        else:
            game.play(view.turn, greedy(game.view(view.turn), chance))


def main() -> None:
    for level in PUPILS:
        remarked, seconds = 0, []
        for number in range(ROUNDS):
            size = SIZES[number % len(SIZES)]
            log = played_round(level, size, Random(f"coach {number}"))
            start = thread_time()
            remarked += bool(review(log, ["Someone"] * size, Words()))
            seconds.append(thread_time() - start)
        print(
            f"{level or 'greedy'}: remarks after {remarked / ROUNDS:.0%} of {ROUNDS} rounds, in "
            f"{statistics.median(seconds) * 1000:.1f} ms and at most {max(seconds) * 1000:.1f} ms"
        )


if __name__ == "__main__":
    main()
