"""The full screen: it picks the scene, and paints what surrounds every scene."""

import math
from collections.abc import Sequence
from functools import partial

from kortnet.rules.outcomes import Event, Refused
from kortnet.text.language import _
from kortnet.text.names import GAME_TITLES, short_card
from kortnet.ui import coach
from kortnet.ui.narration import narrate
from kortnet.ui.screen import menus
from kortnet.ui.screen.canvas import Box, Canvas, clipped
from kortnet.ui.screen.desk import Desk, remark
from kortnet.ui.screen.games import GamesScene
from kortnet.ui.screen.keys import Key, paint_keys, press
from kortnet.ui.screen.lobby import Lobby
from kortnet.ui.screen.messages import CHAT_SECONDS, paint_messages
from kortnet.ui.screen.overlays import TypingLine
from kortnet.ui.screen.results import Results
from kortnet.ui.screen.scene import STAGE_HEIGHT, Prompt, Scene
from kortnet.ui.screen.vandatta import VandattaScene
from kortnet.ui.summaries import unusual_rules, why_halted

SCENES: dict[str, type[Scene]] = {"vandatta": VandattaScene, "games": GamesScene}
MAX_WIDTH = 120
NEWS_SECONDS = 6
FIRST_TIME_SECONDS = 10
# In Games these show for a moment at the seat and nowhere else: remembering is the game.
_NO_HISTORY = {"took", "laid", "passed", "gesture", "signal", "grip"}
_UNTIL_PUSHED_OUT = {"played", "drew", "ace_draw", "turn_passed", "skipped", "forgot_lappen"}


class Screen:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._mirror = desk, desk.mirror
        self._scene: Scene = Lobby(desk)
        self._scene_key: object = None
        self._signalled = False
        self._link_news = Event("disconnected")
        self._pings_shown: list[int | None] = []

    def run(self) -> Refused | None:
        """Returns why it ended, unless the reason is that the player left."""
        desk = self._desk
        self._choose_scene()
        if self._mirror.leads and not self._mirror.table.game and desk.occasion.solo:
            menus.choose_game(desk)
        elif desk.occasion.first_time:
            offer = _("New to the game? Run kortnet learn for a guided round.")
            desk.chat.append(remark(offer, "chat", FIRST_TIME_SECONDS))
        return desk.terminal.run(self, partial(desk.session.run, self))

    def changed(self, events: Sequence[Event], *, whole: bool) -> None:
        self._choose_scene()
        self._scene.notice(events)
        for event in events:
            self._signalled |= event.name == "signal"
            self._signalled &= event.name not in ("dealt", "called")
            if event.name in ("disconnected", "other_table"):
                self._link_news = event
            else:
                self._post(event)
            if event.name == "started" and not self._desk.occasion.lesson:
                self._announce_rules()
        self._desk.terminal.repaint()

    def pinged(self) -> None:
        """Repaint only for a change that matters: an idle table must leave the battery alone."""
        old, new = self._pings_shown, list(self._mirror.pings.values())
        if len(old) != len(new) or any(map(_differs_notably, old, new)):
            self._pings_shown = new
            self._desk.terminal.repaint()

    def press(self, key: str) -> bool:
        desk = self._desk
        if key == "interrupt":
            if desk.overlay and desk.overlay is desk.leave_question:
                desk.terminal.close()
            else:
                menus.ask_to_leave(desk)
        elif desk.overlay:
            desk.overlay.press(key)
        else:
            return press(self._keys(), key)
        return True

    def paste(self, text: str) -> None:
        """Pasted text is never taken for keys: one of them might be a call."""
        if isinstance(self._desk.overlay, TypingLine):
            self._desk.overlay.insert(text)

    def paint(self, canvas: Canvas) -> None:
        desk, whole = self._desk, canvas.box
        top = 2 if desk.occasion.lesson else 1
        spare = whole.height - top - 3 - STAGE_HEIGHT
        message_rows = min(spare, 2 if spare < 10 else 4)
        column = whole.centred(min(whole.width, MAX_WIDTH), whole.height)
        stage = column._replace(y=top, height=whole.height - top - 3 - message_rows)
        if desk.occasion.lesson:
            canvas.fill(whole._replace(height=top), "coach")
            tip = coach.tip(self._mirror.board, signalled=self._signalled)
            canvas.paragraph(Box(column.x + 1, 0, column.width - 2, top), tip, "coach")
        else:
            self._paint_header(canvas, whole._replace(height=1))
        self._scene.paint(canvas, stage)
        paint_messages(
            canvas, Box(column.x + 1, stage.bottom, column.width - 2, message_rows), desk
        )
        prompt, line = self._prompt(canvas), Box(0, whole.height - 3, whole.width, 1)
        canvas.fill(line, prompt.style)
        canvas.centre(line, line.y, prompt.text, prompt.style)
        paint_keys(canvas, Box(0, whole.height - 2, whole.width, 2), self._keys())
        if desk.overlay:
            desk.overlay.paint(canvas)

    def _choose_scene(self) -> None:
        table = self._mirror.table
        if table.phase == "lobby":
            kind: type[Scene] = Lobby
        else:
            kind = SCENES[table.game or ""] if table.phase == "playing" else Results
        if (key := (kind, table.match, table.round)) != self._scene_key:
            self._scene, self._scene_key = kind(self._desk), key
            self._scene.notice([])
            self._desk.news.clear()

    def _announce_rules(self) -> None:
        if rules := unusual_rules(self._mirror):
            self._desk.tell(rules)

    def _post(self, event: Event) -> None:
        if event.name in _NO_HISTORY:
            return
        if not (text := narrate(event, self._mirror.names, short_card)):
            return
        if event.name in ("chat", "team_chat"):
            self._desk.chat.append(remark(text, "chat", CHAT_SECONDS))
        else:
            seconds = math.inf if event.name in _UNTIL_PUSHED_OUT else NEWS_SECONDS
            self._desk.news.append(remark(text, "room", seconds))

    def _keys(self) -> list[Key]:
        desk = self._desk
        return [
            *self._scene.keys(),
            Key("t", partial(menus.type_line, desk), _("chat")),
            Key("/", partial(menus.type_line, desk, "/")),
            Key("f1", partial(menus.show_help, desk), _("help"), "?/F1"),
            Key("?", partial(menus.show_help, desk)),
            Key("tab", partial(menus.main_menu, desk), _("menu")),
            Key("q", partial(menus.ask_to_leave, desk), _("leave")),
        ]

    def _prompt(self, canvas: Canvas) -> Prompt:
        mirror = self._mirror
        if not self._desk.session.online:
            return Prompt(narrate(self._link_news, (), short_card), "shout")
        if not (halted := why_halted(mirror)):
            return self._scene.prompt(canvas)
        if (deadline := mirror.deadlines.get("stand_in")) and not mirror.table.paused:
            seconds = canvas.seconds_until(deadline)
            halted += " " + _("A bot steps in: {seconds} s.").format(seconds=seconds)
        return Prompt(halted + f" {_('Tab: choices.')}" * mirror.leads, "shout")

    def _paint_header(self, canvas: Canvas, box: Box) -> None:
        table = self._mirror.table
        parts = [GAME_TITLES[table.game]] if table.game else []
        if board := self._mirror.board:
            parts.append(_("round {round}").format(round=board.round))
            if board.rules.target:
                goal = _("out at {target}") if table.game == "vandatta" else _("first to {target}")
                parts.append(goal.format(target=board.rules.target))
        away = ", ".join(person.name for person in table.seats if not person.connected)
        notes = [
            clipped(f"{_('away')}: {away}", 24) * bool(away),
            _("NOT SAVED") * (not table.saving),
            _("{count} watching").format(count=len(table.watchers)) * bool(table.watchers),
            clipped(self._mirror.name, 16),
        ]
        canvas.fill(box, "bar")
        right = canvas.align_right(box.right - 1, 0, " · ".join(filter(None, notes)), "bar_dim")
        x = canvas.write(1, 0, "kortnet", "key") + 2
        canvas.write(x, 0, " · ".join(parts), "bar_strong", right - x - 1)


def _differs_notably(old: int | None, new: int | None) -> bool:
    if old is None or new is None:
        return old != new
    return abs(old - new) > max(3, old // 4)
