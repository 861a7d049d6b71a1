"""The full screen: it picks the scene for the model, and paints what surrounds every scene."""

import math
from collections.abc import Hashable

from msgspec.structs import replace

from kortnet.engine.phrasebook import on_or_off
from kortnet.engine.screen import Choice, Do, Field, Job, Offer, Page, Read, Screen
from kortnet.frontends.terminal.canvas import Box, Canvas, Piece, clipped, width_of, wrapped
from kortnet.frontends.terminal.keys import Key, Manner, manner_of, paint_keys, press
from kortnet.frontends.terminal.layout import PANES_FROM, ScreenPlan
from kortnet.frontends.terminal.lobby import LobbyScene
from kortnet.frontends.terminal.overlays import Menu, Reader
from kortnet.frontends.terminal.panes import paint_panes
from kortnet.frontends.terminal.replay import ReplayScene
from kortnet.frontends.terminal.results import ResultScene
from kortnet.frontends.terminal.round import RoundScene
from kortnet.frontends.terminal.scene import Context, Scene
from kortnet.frontends.terminal.terminal import Terminal
from kortnet.frontends.terminal.theme import TONES
from kortnet.frontends.terminal.typing_line import TypingLine
from kortnet.present.explain import settings_notes
from kortnet.present.presenter import Presenter, Presenting
from kortnet.present.viewer import ViewerSetup
from kortnet.store.settings import THEMES, Settings, load_settings, remember
from kortnet.text.words import Words

_NOTE_WIDTH = 24
TYPING_SECONDS = 0.8  # between two letters of one sentence
# Seconds in which a key is taken to be meant for what was there before.
RESULT_SETTLES, SCENE_SETTLES = 1.0, 0.4


class FullScreen:
    def __init__(self, presenter: Presenting, settings: Settings, setup: ViewerSetup) -> None:
        self.presenter, self._settings, self._setup = presenter, settings, setup
        self.terminal = Terminal(presenter.words, settings.theme, ascii_only=setup.ascii_only)
        self.presenter.on_change = self._follow
        self._context = Context(self.presenter, settings)
        self._scene: Scene = LobbyScene(self._context)
        self._scene_id = ""
        self._menu: Menu | None = None
        self._reader: Reader | None = None
        self._typing: TypingLine | None = None
        self._drafts: dict[bool, str] = {}  # by whether it is for the team
        self._settles_at = -math.inf
        self._shows_panes, self._has_room_for_panes = True, False
        self._letters, self._letter_at = "", -math.inf  # that may be the start of a sentence
        self._follow()
        self._settles_at = -math.inf  # nothing came before the first screen
        notes = settings_notes(load_settings()[1], presenter.words)
        if notes and isinstance(presenter, Presenter):  # the screen hides the printed ones
            presenter.viewer.tell(notes[0])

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
            self.presenter.choose(Job("leave") if self.leave_question else Do("leave"))
        elif overlay := self._typing or self._menu or self._reader:
            overlay.press(key)
        elif key == "enter" and self._is_settling():
            return False
        elif sentence := self._sentence_begun_by(key):
            self.presenter.choose(Job("type", self._drafts.get(False, "") + sentence))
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
        self._has_room_for_panes = whole.width >= PANES_FROM
        panes = self._panes() if self._shows_panes else []
        plan = ScreenPlan.on(whole, has_tip=bool(screen.tip), has_panes=bool(panes))
        if plan.header.height:
            _paint_header(canvas, plan.header, screen)
        self._scene.paint(canvas, plan.stage, screen)
        if screen.tip:
            canvas.fill(plan.tip, "coach")
            for y, line in enumerate(
                wrapped(self._tip(screen), plan.tip.width - 2)[:2], plan.tip.y
            ):
                canvas.centre(plan.tip, y, line, "coach")
        _paint_messages(canvas, plan.messages, screen, with_chat=not panes or screen.feed.fresh)
        if panes:
            paint_panes(self._context.deck(canvas), plan.panes, panes)
        self._paint_prompt(canvas, plan.prompt, screen)
        paint_keys(canvas, plan.keys, self._keys(screen))
        if self._typing:
            self._typing.paint(canvas)
        elif self._menu:
            note = self._context.words("Ctrl-C leaves at once.") if self.leave_question else ""
            self._menu.paint(canvas, note)
        elif self._reader:
            self._reader.paint(canvas)

    def _tip(self, screen: Screen) -> str:
        """With the key for a call that it points at, unless the prompt names it."""
        if screen.pointed in screen.prompt.offers:
            return screen.tip
        for offer in screen.offers:
            if offer.kind == "call" and offer.id == screen.pointed:
                return f"{screen.tip} {self._context.words('Press {key}.', key=offer.key)}"
        return screen.tip

    def _panes(self) -> list[Page]:
        presenter = self.presenter
        if self._has_room_for_panes and isinstance(presenter, Presenter):
            return presenter.panes()
        return []

    def _toggle_panes(self) -> None:
        self._shows_panes = not self._shows_panes

    def _sentence_begun_by(self, key: str) -> str:
        """Where a letter can be a call, the second one in a row is taken for writing."""
        now, offers = self._context.clock(), self.presenter.screen().offers
        before = self._letters if now - self._letter_at < TYPING_SECONDS else ""
        is_letter = len(key) == 1 and key.isalpha()
        self._letters, self._letter_at = (
            before + key if is_letter or (before and key == " ") else "",
            now,
        )
        if not (is_letter and before and any(offer.kind == "call" for offer in offers)):
            return ""
        if _is_play(before.strip().lower(), key.lower(), offers):
            self._letters = ""
            return ""
        sentence, self._letters = self._letters, ""
        return sentence

    def _is_settling(self) -> bool:
        return self._context.clock() < self._settles_at

    def _shown(self) -> Screen:
        """A result that has just come offers nothing that would take it away."""
        screen = self.presenter.screen()
        if not (screen.result and self._is_settling()):
            return screen
        kept = [offer for offer in screen.offers if isinstance(offer.action, Choice | Job)]
        return replace(screen, offers=kept)

    def _follow(self) -> None:
        """Keep the cursors true to the model, also when several changes share one painting."""
        context, cues = self._context, self.presenter.take_cues()
        screen = self.presenter.screen()
        kind = _scene_for(screen)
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
                self._do(cue.errand)
        self.terminal.repaint()

    def _do(self, job: Job) -> None:
        settings = self._settings
        match job.name:
            case "type" | "team" if not (self._typing or self._menu or self._reader):
                team = job.name == "team"
                text = job.value or self._drafts.get(team, "")
                field = _field_for(text, self.presenter.screen())
                self._typing = TypingLine(
                    self._context, text, self._stop_typing, team=team, field=field
                )
            case "bell":
                settings.bell = not settings.bell
                remember(bell=settings.bell)
            case "four colours":
                settings.four_colours = not settings.four_colours
                remember(four_colours=settings.four_colours)
            case "theme":
                following = THEMES[(THEMES.index(settings.theme) + 1) % len(THEMES)]
                settings.theme = self.terminal.theme = following
                remember(theme=following)
            case "language":
                self.terminal.words = self._context.words
                remember(language=job.value)
            case "sort":
                remember(sort=job.value)
            case "step out":
                self._setup.left_running = True
                self.terminal.close()
            case "lesson" | "leave":
                self._setup.lesson_wanted = job.value or None
                self.terminal.close()

    def _stop_typing(self) -> None:
        if self._typing:
            self._drafts[self._typing.team] = self._typing.draft
        self._typing = None

    def _keys(self, screen: Screen) -> list[Key]:
        keys = [
            key._replace(label="?/F1") if key.name == "?" else key
            for key in self._scene.keys(screen)
        ]
        choosing = self._context.choosing
        panes = self._context.words("panes") if self._has_room_for_panes else ""
        return [
            *keys,
            Key(".", self._toggle_panes, panes),
            Key("/", choosing(Job("type", "/")), manner="writes"),
            Key("f1", choosing(Read("help"))),
        ]

    def _paint_prompt(self, canvas: Canvas, line: Box, screen: Screen) -> None:
        prompt = self._scene.prompt(screen)
        text = prompt.text
        if deadline := screen.prompt.deadline:
            text += f" ({canvas.seconds_until(deadline)} s)"
        canvas.fill(line, TONES[prompt.tone])
        canvas.centre(line, line.y, text, TONES[prompt.tone])


def _is_play(first: str, second: str, offers: list[Offer]) -> bool:
    """Whether the two are pressed in a row in the game, and begin no word."""
    by_key = {offer.key: offer for offer in offers}
    if not (former := by_key.get(first)):
        return first == second
    latter = by_key.get(second, Offer("", ""))
    return (
        second in (first, *(aim.key for aim in former.at_seats if aim))
        or (former.id, latter.kind) == ("signal", "call")
        or (former.kind, latter.id) == ("call", "say")
    )


def _scene_for(screen: Screen) -> type[Scene]:
    if screen.round:
        return ReplayScene if screen.is_replay else RoundScene
    return LobbyScene if screen.lobby else ResultScene


def own_offers(settings: Settings, words: Words) -> list[Offer]:
    themes = {
        "auto": words("Colours: as the terminal"),
        "light": words("Colours: light"),
        "dark": words("Colours: dark"),
    }
    deck = f"{words('Four-colour deck')}: {on_or_off(settings.four_colours, words)}"
    return [
        Offer("bell", f"{words('Bell')}: {on_or_off(settings.bell, words)}", Job("bell")),
        Offer("four_colours", deck, Job("four colours")),
        Offer("theme", themes[settings.theme], Job("theme")),
    ]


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


def _paint_messages(canvas: Canvas, box: Box, screen: Screen, *, with_chat: bool) -> None:
    """A notice comes first, then what befell me, fresh chat, the latest news and the older."""
    feed, story = screen.feed, screen.round.story if screen.round else []
    news = _packed(story + feed.news, "room", box, " ")
    news[1:] = [(text, "dim") for text, _style in news[1:]]
    told = filter(None, [feed.notice, feed.to_me])
    rows = [row for one in told for row in _packed([one.text], TONES[one.tone], box, "")]
    chat = feed.chat if with_chat else []
    if news and not feed.fresh:
        rows.append(news.pop(0))
    if len(rows) < box.height:
        rows += _packed(chat, "chat", box._replace(height=box.height - len(rows)), " · ") + news
    for number, (text, style) in enumerate(rows[: box.height], start=1):
        canvas.centre(box, box.bottom - number, text, style)


def _packed(remarks: list[str], style: str, box: Box, between: str) -> list[Piece]:
    """Rows from the bottom up. Short remarks share a row, and a long one takes several."""
    rows: list[Piece] = []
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
