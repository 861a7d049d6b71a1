import runpy
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from pathlib import Path
from random import Random

import pytest

import tune_vandatta
from kortnet.games.vandatta.bot import hard_weights, normal_weights
from kortnet.games.vandatta.bot.hard_weights import HARD
from kortnet.games.vandatta.bot.judge import CHANCE_A_UNIT
from kortnet.games.vandatta.bot.memory import Memory
from kortnet.games.vandatta.rules import Vandatta
from tuning.evidence import Evidence
from tuning.features import OF_HARD
from tuning.generations import UNTUNED, improved
from tuning.imitation import imitation
from tuning.trials import Playout, Trial


def test_the_same_seed_gives_the_same_weights_with_any_number_of_workers():
    def tuned(seed, count):
        with ThreadPoolExecutor(count) as workers:
            return improved(UNTUNED, seed, range(2), workers)

    first = tuned(1, 1)
    assert first == tuned(1, 2)
    assert UNTUNED != first != tuned(2, 1)


def test_the_tuner_writes_both_levels(tmp_path):
    command = [sys.executable, tune_vandatta.__file__, "--matches", "2", "--output", tmp_path]
    subprocess.run(command, check=True)
    hard = runpy.run_path(str(tmp_path / "hard_weights.py"))["HARD"]
    normal = runpy.run_path(str(tmp_path / "normal_weights.py"))["NORMAL"]
    assert hard != UNTUNED
    assert normal["duel"].keys() < hard["duel"].keys()


@pytest.mark.parametrize(("level", "module"), [("hard", hard_weights), ("normal", normal_weights)])
def test_the_shipped_files_are_in_the_tuners_form_and_name_its_defaults(level, module):
    table = getattr(module, level.upper())
    written = tune_vandatta.as_module(level, table, tune_vandatta.SEED, tune_vandatta.MATCHES)
    assert Path(module.__file__).read_text("utf-8") == written


def test_normal_makes_up_for_a_feature_that_it_lacks_with_one_that_it_has():
    weights = {**UNTUNED["duel"], "plain_ranks_squared": (20, 20)}
    calm, urgent = imitation(dict.fromkeys(UNTUNED, weights), seed=1, matches=4)["crowd"][
        "plain_ranks"
    ]
    assert min(calm, urgent) > 1


def test_a_fork_sees_what_the_game_shows_and_plays_out_alone_with_the_same_luck():
    game = Vandatta.begin(4, {}, Random(0))
    game.deal()
    playout = Playout(game, Memory(game.view(None)), HARD, sparring=False)
    playout.next_decision()
    assert playout.view() == game.view(0)
    before, fork = deepcopy((game.state, vars(playout.memory))), playout.fork()
    chance = fork.finish_round()
    assert (game.state, vars(playout.memory)) == before
    assert (playout.finish_round(), game.state) == (chance, fork.game.state)


def test_the_fit_moves_a_weight_towards_what_the_trials_show_and_no_other():
    difference = [float(name == "behind") for name in OF_HARD]
    evidence = Evidence(OF_HARD)
    for _ in range(100):
        evidence.add([Trial("duel", 0.5, difference, gain=-40 * CHANCE_A_UNIT)] * 100)
    fitted = dict(evidence.fit(UNTUNED["duel"], stride=0.1))
    assert fitted.pop("behind") == pytest.approx((-4, -4), abs=0.2)
    assert fitted.items() <= UNTUNED["duel"].items()
