"""Stepping through a saved match on the full screen."""

from functools import partial

import trio

from kortnet.rules.cards import sorted_by_suit
from kortnet.text.language import _
from kortnet.text.names import GAME_TITLES, short_card
from kortnet.ui.replay import Replay, open_cards, story
from kortnet.ui.screen.canvas import Box, Canvas
from kortnet.ui.screen.deck import Deck
from kortnet.ui.screen.keys import Key, paint_keys, press
from kortnet.ui.screen.name_tags import name_tags
from kortnet.ui.screen.terminal import Terminal


class ReplayScreen:
    def __init__(self, replay: Replay, *, four_colours: bool, ascii_only: bool) -> None:
        self._replay, self._four_colours = replay, four_colours
        self._terminal = Terminal(ascii_only=ascii_only)

    def run(self) -> None:
        self._terminal.run(self, trio.sleep_forever)

    def press(self, key: str) -> bool:
        return press(self._keys(), key)

    def paste(self, text: str) -> None:
        """There is nowhere to type."""

    def paint(self, canvas: Canvas) -> None:
        replay, whole = self._replay, canvas.box
        moment, deck = replay.moment(), Deck(canvas, self._four_colours)
        state = moment.game.state
        canvas.fill(whole._replace(height=1), "bar")
        title = _("{game}, round {round}, step {step} of {steps}").format(
            game=GAME_TITLES[moment.game.name],
            round=state.round,
            step=replay.at + 1,
            steps=len(replay),
        )
        canvas.write(canvas.write(1, 0, "kortnet replay", "key") + 2, 0, title, "bar_strong")

        felt = Box(1, 1, 36, 7)
        canvas.frame(felt, "felt")
        for at, card in enumerate(open_cards(moment)):
            if card:
                deck.card(Box(felt.x + 2 + at * 8, felt.y + 1, 7, 5), card)
        canvas.centre(felt, 7, f" {_('stock {count}').format(count=len(state.stock))} ", "felt")
        told = " ".join(story(moment, short_card))
        canvas.paragraph(Box(39, 2, whole.width - 40, 6), told, "gold")

        y, acting = 9, {event.seat for event in moment.events}
        for seat, name in enumerate(name_tags(*moment.names, width=14)):
            canvas.write(1, y, "▶" * (seat in acting), "gold")
            canvas.write(3, y, name, "strong")
            canvas.align_right(23, y, _("{points}p").format(points=state.scores[seat]), "room")
            spare = whole.height - 1 - y - (len(moment.names) - seat)
            area = Box(25, y, whole.width - 25, max(1, spare))
            y += deck.chips(area, sorted_by_suit(state.hands[seat]))
        paint_keys(canvas, Box(0, whole.height - 2, whole.width, 2), self._keys())

    def _keys(self) -> list[Key]:
        replay = self._replay
        return [
            Key("left", partial(replay.step, -1), _("back"), "←"),
            Key("right", partial(replay.step, 1), _("forward"), "→"),
            Key(" ", partial(replay.step, 1)),
            Key("up", partial(replay.seek, "dealt", -1), _("previous round"), "↑"),
            Key("down", partial(replay.seek, "dealt", 1), _("next round"), "↓"),
            Key("r", partial(replay.seek, "race", 1), _("next race")),
            Key("home", partial(replay.step, -len(replay)), _("first")),
            Key("end", partial(replay.step, len(replay)), _("last")),
            Key("q", self._terminal.close, _("leave")),
            *(Key(name, self._terminal.close) for name in ("escape", "interrupt")),
        ]
