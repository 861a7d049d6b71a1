"""Each stage of an evening as the terminal paints it, with no terminal."""

from kortnet.engine.actions import StepReplay
from kortnet.frontends.terminal.canvas import Canvas
from kortnet.frontends.terminal.screen import FullScreen
from kortnet.store.settings import Settings
from support.tabletop import NAMES, Tabletop

GUESTS = [*NAMES, "Kari", "Lars"]


def lobby(language):
    top = Tabletop("vandatta", rules={"twos": True, "queens": True})
    ada, *_ = (top.join(name) for name in NAMES[:3])
    ada.do("bot")
    return top, ada.presenter(language)


def vandatta(language):
    top, (ada, bo, *_) = Tabletop.playing("vandatta", 4, rules={"twos": True})
    state = top.state
    state.hands[:2] = ["Jc", "9d", "Kd", "8s", "9s", "4h", "9h"], ["Ah", "5h", "2c"]
    state.pile, state.suit, state.turn, state.scores = ["7h"], "h", 1, [12, 0, 27, 63]
    ada.do("look")
    presenter = ada.presenter(language)
    bo.do("play Ah", "say Sorry!")
    return top, presenter


def games(language):
    top, (ada, bo, *others) = Tabletop.playing("games", 10, rules={"signals": "signs"})
    presenter = ada.presenter(language)
    bo.do(f"grab {top.state.table[0]}")
    others[3].do("signal")
    top.wait(1)
    return top, presenter


def result(language):
    top, (ada, *_) = Tabletop.playing("vandatta", 4, rules={"rounds": 1})
    top.state.hands[0], presenter = ["8c"], ada.presenter(language)
    ada.do("play 8c")
    return top, presenter


def replay(language):
    top, presenter = result(language)
    presenter.choose(StepReplay())
    return top, presenter


def _tournament(language, sittings):
    top = Tabletop("vandatta", rules={"rounds": 1})
    guests = {name: top.join(name) for name in GUESTS}
    guests["Ada"].do("tournament 1")
    presenter = guests["Ada"].presenter(language)
    for tables in sittings:
        guests["Ada"].do("start")
        playing = [table for table in top.room.tables.all if table.in_play]
        playing.sort(key=lambda table: "Ada" not in [one.name for one in table.state.seats])
        for table in playing[:tables]:
            state = table.match.game.state
            state.hands[state.turn] = ["8c"]
            guests[table.state.seats[state.turn].name].do("play 8c")
    top.wait(11)
    return top, presenter


def waiting(language):
    return _tournament(language, [1])


def draw(language):
    return _tournament(language, [2])


def podium(language):
    return _tournament(language, [2, 1])


STAGES = {
    one.__name__: one for one in (lobby, vandatta, games, result, replay, waiting, draw, podium)
}


def painted(top, presenter, width, height):
    screen = FullScreen(presenter, Settings(), presenter.viewer.setup)
    screen.paint(canvas := Canvas(width, height, top.now))
    return canvas


def lines_of(canvas):
    return ["".join(text for text, _style in row).rstrip() for row in canvas.rows]
