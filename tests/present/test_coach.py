import pytest

from kortnet.games.kames import lesson as kames_lesson
from kortnet.games.vandatta import lesson as vandatta_lesson
from kortnet.text.words import Words
from support.positions import games, vandatta


@pytest.mark.parametrize(
    ("game", "signalled", "words"),
    [
        (games("5h 10s Qh Kc", table="2c 10d 3c 4c"), False, "on the table: 10"),
        (games("Qs Qd Qh Kc"), False, "One more to go: queen"),
        (games("Qs Qd Qh Qc"), False, "Signal to your partner"),
        (games("Qs Qd Qh Kc"), True, "Call games"),
        (games("Qs Qd Qh Qc"), True, "Call dobbelgames"),
        (vandatta("2c", "3c"), False, "draw"),
        (vandatta("2h 2c", "3c", pile="4d 7h"), False, "lay them together"),
        (vandatta("Ah 2c", "3c", pile="4d 7h"), False, "An ace fits"),
        (vandatta("8s 2c", "3c", pile="4d 7h"), False, "An eight goes on anything"),
    ],
)
def test_the_tip_fits_the_situation(game, signalled, words):
    if game.name == "games":
        assert words in kames_lesson.tip(game.view(0), Words(), signalled=signalled).text
    else:
        assert words in vandatta_lesson.tip(game.view(0), Words()).text
