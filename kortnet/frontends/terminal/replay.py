"""Stepping through a saved match on the full screen."""

from functools import partial

import trio

from kortnet.engine.cards import sorted_by_suit
from kortnet.engine.events import Dealt, Race
from kortnet.frontends.terminal.canvas import Box, Canvas
from kortnet.frontends.terminal.deck import Deck
from kortnet.frontends.terminal.keys import Key, Manner, manner_of, paint_keys, press
from kortnet.frontends.terminal.people import name_tags
from kortnet.frontends.terminal.terminal import Terminal
from kortnet.present.replay import Replay, position_in, story, time_of
from kortnet.store.settings import Theme
from kortnet.text.words import Words


class ReplayScreen:
    place, is_typing, leave_question = "replay", False, ""

    def __init__(
        self,
        replay: Replay,
        words: Words,
        *,
        four_colours: bool,
        ascii_only: bool,
        theme: Theme = "auto",
    ) -> None:
        self._replay, self._words, self._four_colours = replay, words, four_colours
        self._terminal = Terminal(words, theme, ascii_only=ascii_only)

    def run(self) -> None:
        self._terminal.run(self, trio.sleep_forever)

    def press(self, key: str) -> bool:
        return press(self._keys(), key)

    def manner(self, key: str) -> Manner:
        return manner_of(self._keys(), key)

    def paste(self, text: str) -> None:
        """There is nowhere to type."""

    def paint(self, canvas: Canvas) -> None:
        replay, words, whole = self._replay, self._words, canvas.box
        moment, deck = replay.moment(), Deck(canvas, self._four_colours, words)
        state = moment.game.state
        canvas.fill(whole._replace(height=1), "bar")
        title = position_in(replay, moment, words)
        canvas.write(canvas.write(1, 0, "kortnet replay", "key") + 2, 0, title, "bar_strong")
        canvas.align_right(whole.right - 1, 0, time_of(moment, words), "bar_strong")

        felt = Box(1, 1, 36, 7)
        canvas.frame(felt, "felt")
        for at, card in enumerate(moment.game.open_cards()):
            if card:
                deck.card(Box(felt.x + 2 + at * 8, felt.y + 1, 7, 5), card)
        canvas.centre(felt, 7, f" {words('stock {count}', count=len(state.stock))} ", "felt")
        told = " ".join(story(moment, words))
        canvas.paragraph(Box(39, 2, whole.width - 40, 6), told, "gold")

        y, acting = 9, {seat for event in moment.events for seat in event.seats()[:1]}
        for seat, name in enumerate(name_tags(*moment.names, width=14)):
            canvas.write(1, y, "▶" * (seat in acting), "gold")
            canvas.write(3, y, name, "strong")
            canvas.align_right(23, y, words("{points}p", points=state.scores[seat]), "room")
            spare = whole.height - 1 - y - (len(moment.names) - seat)
            area = Box(25, y, whole.width - 25, max(1, spare))
            y += deck.chips(area, sorted_by_suit(state.hands[seat]))
        paint_keys(canvas, Box(0, whole.height - 2, whole.width, 2), self._keys())

    def _keys(self) -> list[Key]:
        replay, words = self._replay, self._words
        return [
            Key("left", partial(replay.step, -1), words("back"), "←"),
            Key("right", partial(replay.step, 1), words("forward"), "→"),
            Key(" ", partial(replay.step, 1), manner="repeats"),
            Key("up", partial(replay.seek, Dealt, -1), words("previous round"), "↑"),
            Key("down", partial(replay.seek, Dealt, 1), words("next round"), "↓"),
            Key("r", partial(replay.seek, Race, 1), words("next race")),
            Key(
                "c", partial(replay.seek, replay.calls, 1), words("next call") * bool(replay.calls)
            ),
            Key("home", partial(replay.step, -len(replay)), words("first")),
            Key("end", partial(replay.step, len(replay)), words("last")),
            Key("q", self._terminal.close, words("leave")),
            *(Key(name, self._terminal.close) for name in ("escape", "interrupt")),
        ]
