"""The full screen: it picks the scene for the model, and paints what surrounds every scene."""

import math
from collections.abc import Hashable

from msgspec.structs import replace

from kortnet.engine.phrasebook import on_or_off
from kortnet.engine.screen import Choice, Errand, Feed, Field, Offer, Screen
from kortnet.frontends.terminal.canvas import Box, Canvas, clipped, width_of, wrapped
from kortnet.frontends.terminal.keys import Key, Manner, manner_of, paint_keys, press
from kortnet.frontends.terminal.layout import STAGE_HEIGHT
from kortnet.frontends.terminal.lobby import LobbyScene
from kortnet.frontends.terminal.overlays import Menu, Reader
from kortnet.frontends.terminal.results import ResultScene
from kortnet.frontends.terminal.round import RoundScene
from kortnet.frontends.terminal.scene import Context, Scene
from kortnet.frontends.terminal.terminal import Terminal
from kortnet.frontends.terminal.theme import TONES
from kortnet.frontends.terminal.typing_line import TypingLine
from kortnet.present.explain import settings_notes
from kortnet.present.presenter import Presenter
from kortnet.present.viewer import Channel, ViewerSetup
from kortnet.store.settings import THEMES, Settings, load_settings, remember
from kortnet.text.words import Words

MAX_WIDTH = 120
_NOTE_WIDTH = 24
# Seconds in which a key is taken to be meant for what was there before.
RESULT_SETTLES, SCENE_SETTLES = 1.0, 0.4

Line = tuple[str, str]  # text and style


class FullScreen:
    def __init__(
        self, channel: Channel, words: Words, settings: Settings, setup: ViewerSetup
    ) -> None:
        self._settings, self._setup = settings, setup
        self.terminal = Terminal(words, settings.theme, ascii_only=setup.ascii_only)
        self.presenter = Presenter(channel, words, setup, own_offers=self._own_offers)
        self.presenter.on_change = self._follow
        self._context = Context(self.presenter, settings)
        self._scene: Scene = LobbyScene(self._context)
        self._scene_id = ""
        self._menu: Menu | None = None
        self._reader: Reader | None = None
        self._typing: TypingLine | None = None
        self._drafts: dict[bool, str] = {}  # by whether it is for the team
        self._settles_at = -math.inf
        self._follow()
        self._settles_at = -math.inf  # nothing came before the first screen
        if notes := settings_notes(load_settings()[1], words):  # the screen hides the printed ones
            self.presenter.viewer.tell(notes[0])

    @property
    def place(self) -> Hashable:
        question, page = self._menu and self._menu.question, self._reader and self._reader.page
        return self._scene, self._typing, question and question.id, page and page.id

    @property
    def is_typing(self) -> bool:
        return self._typing is not None

    @property
    def leave_question(self) -> str:
        question = self._menu and self._menu.question
        return question.title if question and question.id == "leave" else ""

    def manner(self, key: str) -> Manner:
        if self._typing:
            return "once" if key in ("enter", "escape", "interrupt") else "repeats"
        overlay = self._menu or self._reader
        return manner_of(overlay.keys() if overlay else self._keys(self._shown()), key)

    def press(self, key: str) -> bool:
        if key == "interrupt":
            self._typing = None
            self.presenter.choose(Errand("leave") if self.leave_question else Choice("leave"))
        elif overlay := self._typing or self._menu or self._reader:
            overlay.press(key)
        elif key == "enter" and self._is_settling():
            return False
        else:
            return press(self._keys(self._shown()), key)
        return True

    def paste(self, text: str) -> None:
        """Pasted text is never taken for keys: one of them might be a call."""
        if self._typing:
            self._typing.insert(text)

    def paint(self, canvas: Canvas) -> None:
        screen, whole = self._shown(), canvas.box
        if screen.stale_at is not None:
            canvas.stale_at = screen.stale_at
        if screen.result:
            canvas.before(self._settles_at)
        top = 2 if screen.tip else 1
        spare = whole.height - top - 3 - STAGE_HEIGHT
        message_rows = min(spare, 2 if spare < 10 else 4)
        column = whole.centred(min(whole.width, MAX_WIDTH), whole.height)
        stage = column._replace(y=top, height=whole.height - top - 3 - message_rows)
        if screen.tip:
            canvas.fill(whole._replace(height=top), "coach")
            canvas.paragraph(Box(column.x + 1, 0, column.width - 2, top), screen.tip, "coach")
        else:
            _paint_header(canvas, whole._replace(height=1), screen)
        self._scene.paint(canvas, stage, screen)
        messages = Box(column.x + 1, stage.bottom, column.width - 2, message_rows)
        _paint_messages(canvas, messages, screen.feed)
        self._paint_prompt(canvas, Box(0, whole.height - 3, whole.width, 1), screen)
        paint_keys(canvas, Box(0, whole.height - 2, whole.width, 2), self._keys(screen))
        if self._typing:
            self._typing.paint(canvas)
        elif self._menu:
            leaving = bool(self.leave_question)
            self._menu.paint(canvas, self._context.words("Ctrl-C again leaves.") * leaving)
        elif self._reader:
            self._reader.paint(canvas)

    def _is_settling(self) -> bool:
        return self.presenter.viewer.clock() < self._settles_at

    def _shown(self) -> Screen:
        """A result that has just come offers nothing that would take it away."""
        screen = self.presenter.screen()
        if not (screen.result and self._is_settling()):
            return screen
        kept = [offer for offer in screen.offers if isinstance(offer.action, Choice | Errand)]
        return replace(screen, offers=kept)

    def _follow(self) -> None:
        """Keep the cursors true to the model, also when several changes share one painting."""
        context, cues = self._context, self.presenter.take_cues()
        screen = self.presenter.screen()
        kind = LobbyScene if screen.lobby else RoundScene if screen.round else ResultScene
        if type(self._scene) is not kind or screen.scene != self._scene_id:
            self._scene, self._scene_id = kind(context), screen.scene
            self._settles_at = screen.now + (RESULT_SETTLES if screen.result else SCENE_SETTLES)
        self._scene.follow(screen, cues)
        if self._menu and screen.question and self._menu.question.id == screen.question.id:
            self._menu.question = screen.question
        else:
            self._menu = Menu(context, screen.question) if screen.question else None
        if self._reader and screen.page and self._reader.page.id == screen.page.id:
            self._reader.page = screen.page
        else:
            self._reader = Reader(context, screen.page) if screen.page else None
        for cue in cues:
            if cue.kind == "ring" and self._settings.bell:
                self.terminal.ring()
            elif cue.errand:
                self._run_errand(cue.errand)
        self.terminal.repaint()

    def _run_errand(self, errand: Errand) -> None:
        settings = self._settings
        match errand.name:
            case "type" | "team" if not (self._typing or self._menu or self._reader):
                team = errand.name == "team"
                text = errand.value or self._drafts.get(team, "")
                field = _field_for(text, self.presenter.screen())
                self._typing = TypingLine(
                    self._context, text, self._stop_typing, team=team, field=field
                )
            case "bell":
                settings.bell = not settings.bell
                remember(bell=settings.bell)
            case "four_colours":
                settings.four_colours = not settings.four_colours
                remember(four_colours=settings.four_colours)
            case "theme":
                following = THEMES[(THEMES.index(settings.theme) + 1) % len(THEMES)]
                settings.theme = self.terminal.theme = following
                remember(theme=following)
            case "language":
                self.terminal.words = self._context.words
                remember(language=errand.value)
            case "step_out":
                self._setup.left_running = True
                self.terminal.close()
            case "lesson" | "leave":
                self._setup.lesson_wanted = errand.value or None
                self.terminal.close()

    def _stop_typing(self) -> None:
        if self._typing:
            self._drafts[self._typing.team] = self._typing.draft
        self._typing = None

    def _own_offers(self, words: Words) -> list[Offer]:
        switches = [
            ("bell", words("Bell"), self._settings.bell),
            ("four_colours", words("Four-colour deck"), self._settings.four_colours),
        ]
        themes = {
            "auto": words("Colours: as the terminal"),
            "light": words("Colours: light"),
            "dark": words("Colours: dark"),
        }
        offers = [
            Offer(name, f"{label}: {on_or_off(on, words)}", Errand(name))
            for name, label, on in switches
        ]
        return [*offers, Offer("theme", themes[self._settings.theme], Errand("theme"))]

    def _keys(self, screen: Screen) -> list[Key]:
        keys = [
            key._replace(label="?/F1") if key.name == "?" else key
            for key in self._scene.keys(screen)
        ]
        choosing = self._context.choosing
        return [
            *keys,
            Key("/", choosing(Errand("type", "/")), manner="writes"),
            Key("f1", choosing(Choice("read", "help"))),
        ]

    def _paint_prompt(self, canvas: Canvas, line: Box, screen: Screen) -> None:
        prompt = self._scene.prompt(screen)
        text = prompt.text
        if deadline := screen.prompt.deadline:
            text += f" ({canvas.seconds_until(deadline)} s)"
        canvas.fill(line, TONES[prompt.tone])
        canvas.centre(line, line.y, text, TONES[prompt.tone])


def _field_for(line: str, screen: Screen) -> Field | None:
    if not ((lobby := screen.lobby) and lobby.me):
        return None
    fields = [row.field for row in lobby.settings]
    fields += [offer.field for offer in (*lobby.me.offers, *lobby.rule_offers)]
    return next((field for field in fields if field and line.startswith(field.line)), None)


def _paint_header(canvas: Canvas, box: Box, screen: Screen) -> None:
    notes = " · ".join(clipped(note, _NOTE_WIDTH) for note in screen.notes)
    canvas.fill(box, "bar")
    right = canvas.align_right(box.right - 1, 0, notes, "bar_dim")
    x = canvas.write(1, 0, "kortnet", "key") + 2
    canvas.write(x, 0, " · ".join(screen.title), "bar_strong", right - x - 1)


def _paint_messages(canvas: Canvas, box: Box, feed: Feed) -> None:
    """A notice comes first, then fresh chat, the latest news, older chat and older news."""
    news = _packed(feed.news, "room", box, " ")
    news[1:] = [(text, "dim") for text, _style in news[1:]]
    rows = _packed([feed.notice.text], TONES[feed.notice.tone], box, "") if feed.notice else []
    if news and not feed.fresh:
        rows.append(news.pop(0))
    if len(rows) < box.height:
        rows += (
            _packed(feed.chat, "chat", box._replace(height=box.height - len(rows)), " · ") + news
        )
    for number, (text, style) in enumerate(rows[: box.height], start=1):
        canvas.centre(box, box.bottom - number, text, style)


def _packed(remarks: list[str], style: str, box: Box, between: str) -> list[Line]:
    """Rows from the bottom up. Short remarks share a row, and a long one takes several."""
    rows: list[Line] = []
    shareable = False
    for remark in reversed(remarks):
        if shareable and width_of(joined := remark + between + rows[-1][0]) <= box.width:
            rows[-1] = joined, rows[-1][1]
            continue
        lines = wrapped(remark, box.width)
        if len(lines) > box.height:
            lines[box.height - 1 :] = [clipped(" ".join(lines[box.height - 1 :]), box.width)]
        if rows and len(rows) + len(lines) > box.height:
            break  # its end without its beginning would only puzzle
        rows += [(line, style) for line in reversed(lines)]
        shareable = len(lines) == 1
    return rows
