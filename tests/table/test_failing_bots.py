import pytest

from kortnet.games import GAMES
from kortnet.games.vandatta.bot.player import VandattaBot
from support.tabletop import Tabletop


def fail(*_):
    raise ZeroDivisionError("a bot's own fault")


@pytest.mark.parametrize("method", ["__init__", "see", "due", "act"])
@pytest.mark.parametrize("game", GAMES)
def test_a_round_is_played_out_although_its_bots_always_fail(monkeypatch, game, method):
    monkeypatch.setattr(GAMES[game].load_bot(), method, fail)
    failures = []
    top, _ = Tabletop.playing(game, 4, bots=4, pace=1, on_failure=failures.append)
    top.wait_until(lambda: top.state.result)
    assert {type(error) for error in failures} == {ZeroDivisionError}


def test_a_bot_that_failed_once_is_itself_again_after_one_move(monkeypatch):
    failures, moves, act = [], [], VandattaBot.act

    def fail_at_first(bot, now):
        moves.append(act(bot, now) if failures else fail())
        return moves[-1]

    monkeypatch.setattr(VandattaBot, "act", fail_at_first)
    top, (ada,) = Tabletop.playing("vandatta", 2, bots=1, on_failure=failures.append)
    top.state.hands[0] += ["2c"] * 20  # so that the round lasts
    while not any(moves):
        top.wait_until(lambda: ada.board.my_turn or any(moves))
        ada.ask(ada.board.safe_move() or "look")
    assert len(failures) == 1
