import runpy
import sys
from copy import deepcopy
from pathlib import Path
from random import Random

import pytest

import tune_vandatta
from kortnet.games.vandatta.bot import hard_weights
from kortnet.games.vandatta.bot.memory import Memory
from kortnet.games.vandatta.rules import Vandatta
from tuning.evidence import CHANCE_A_UNIT, Evidence
from tuning.start import FEATURES, START
from tuning.trials import Playout, Trial


def test_the_same_seed_writes_the_same_weights(tmp_path, monkeypatch):
    def tuned(seed):
        output = tmp_path / "weights.py"
        arguments = ["--seed", str(seed), "--matches", "2", "--output", str(output)]
        monkeypatch.setattr(sys, "argv", ["tune_vandatta.py", *arguments])
        tune_vandatta.main()
        return runpy.run_path(str(output))["HARD"]

    first = tuned(1)
    assert first == tuned(1)
    assert START != first != tuned(2)


def test_the_shipped_file_is_in_the_tuners_form_and_names_its_defaults():
    written = tune_vandatta.as_module(hard_weights.HARD, tune_vandatta.SEED, tune_vandatta.MATCHES)
    assert Path(hard_weights.__file__).read_text("utf-8") == written


def test_a_fork_sees_what_the_game_shows_and_plays_out_alone_with_the_same_luck():
    game = Vandatta.begin(4, {}, Random(0))
    game.deal()
    playout = Playout(game, Memory(game.view(None)), START, against_normal=False)
    playout.next_decision()
    assert playout.view() == game.view(0)
    before, fork = deepcopy((game.state, vars(playout.memory))), playout.fork()
    chance = fork.finish_round()
    assert (game.state, vars(playout.memory)) == before
    assert (playout.finish_round(), game.state) == (chance, fork.game.state)


def test_the_fit_moves_a_weight_towards_what_the_trials_show_and_no_other():
    difference = [float(name == "behind") for name in FEATURES]
    evidence = Evidence()
    for _ in range(100):
        evidence.add([Trial("duel", 0.5, difference, gain=-40 * CHANCE_A_UNIT)] * 100)
    fitted = dict(evidence.fit(START["duel"]))
    assert fitted.pop("behind") == pytest.approx((-4, -4), abs=0.2)
    assert fitted.items() <= START["duel"].items()
