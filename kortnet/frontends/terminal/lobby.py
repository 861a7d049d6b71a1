"""The lobby: the players on the left, the rules on the right, and a cursor among them."""

from collections.abc import Callable
from functools import partial

from kortnet.engine.actions import Action
from kortnet.engine.screen import Job, Lobby, Row, Screen
from kortnet.engine.seats import team_letter
from kortnet.frontends.terminal.canvas import Box, Canvas, clipped, width_of
from kortnet.frontends.terminal.keys import Key
from kortnet.frontends.terminal.layout import side_by_side
from kortnet.frontends.terminal.pages import Line, paint_panel, text_lines
from kortnet.frontends.terminal.people import face_text
from kortnet.frontends.terminal.room import paint_room, room_panels
from kortnet.frontends.terminal.scene import Scene
from kortnet.text.words import Words

_WIDEST, _MEANING_ROWS, _LEAST_PANEL = 120, 3, 4
_FOLD = "all rules"  # the id of the row that shows the rest


class LobbyScene(Scene):
    def keys(self, screen: Screen) -> list[Key]:
        context, rows = self.context, [*self._settings(screen), *_seats(screen)]
        row = next((row for row in rows if row.id == context.lobby_row), Row("", "", "", ""))
        taken = {offer.key for offer in row.offers}
        offers = [offer for offer in screen.offers if offer.key not in taken]
        keys = [context.key_for(offer) for offer in offers if offer.kind == "main"]
        keys += [
            Key("down", partial(self._move, rows, 1), context.words("move"), "↑↓"),
            Key("up", partial(self._move, rows, -1)),
            Key("right", self._changing(row, row.more), row.verb, "←→"),
            Key("left", self._changing(row, row.less)),
            Key(" ", self._changing(row, row.more)),
        ]
        rest = [offer for offer in offers if offer.kind != "main"]
        rest.sort(key=lambda offer: offer.id not in screen.prompt.offers)
        asked = sum(offer.id in screen.prompt.offers for offer in rest)
        keys += map(context.key_for, [*rest[:asked], *row.offers, *rest[asked:]])
        for digit in "0123456789" if row.typed else "":
            keys.append(Key(digit, context.choosing(Job("type", row.typed + digit))))
        return keys

    def paint(self, canvas: Canvas, stage: Box, screen: Screen) -> None:
        lobby, settings, deck = screen.lobby, self._settings(screen), self.context.deck(canvas)
        assert lobby
        width = min(stage.width, _WIDEST)
        room = room_panels(screen, width)
        watchers = text_lines(lobby.watchers, width // 2 - 4, "bar_dim")
        rows = max(len(settings), len(lobby.seats) + len(watchers)) + 2
        wanted = max((len(lines) + 2 for _, lines in room), default=0)
        # From the top, so that nothing moves as people come.
        stage = stage.centred(width, stage.height).below(max(0, stage.height - 30) // 3)
        rows = min(rows, stage.height - 2 - _MEANING_ROWS)
        _paint_invitation(canvas, stage, lobby)
        left, right = side_by_side(Box(stage.x, stage.y + 2, width, rows), 2)
        blank = [Line()] * len(lobby.seats)
        paint_panel(deck, left, lobby.seats_heading, (blank + watchers)[: rows - 2])
        paint_panel(deck, right, lobby.settings_heading, [])
        self._paint_rows(canvas, left, lobby.seats)
        self._paint_rows(canvas, right, settings)
        meaning = Box(stage.x + 1, left.bottom, width - 2, _MEANING_ROWS)
        for row in [*settings, *lobby.seats]:
            if row.id == self.context.lobby_row:
                self._paint_meaning(canvas, meaning, row)
        rest = Box(stage.x, meaning.bottom, width, stage.bottom - meaning.bottom)
        if rest.height >= min(wanted, _LEAST_PANEL):
            paint_room(deck, rest, room)
        elif screen.standings:
            canvas.write(meaning.x, stage.bottom - 1, screen.standings.line, "dim", meaning.width)

    def _settings(self, screen: Screen) -> list[Row]:
        """The ready-made rules by name, and what differs. The usual ones are a step away."""
        lobby, context, words = screen.lobby, self.context, self.context.words
        assert lobby
        general = [row for row in lobby.settings if not row.id.startswith("rule ")]
        if not (rules := lobby.settings[len(general) :]):
            return general
        fold = Row(_FOLD, words("All the rules"), words("hidden"), "", verb=words("show"))
        if context.shows_all_rules:
            fold.value, fold.verb = words("shown"), words("hide")
        shown = [row for row in rules if not row.folded or row.id == context.lobby_row]
        if context.shows_all_rules:
            return [*general, _ready_made(lobby, words), fold, *rules]
        return [*general, _ready_made(lobby, words), *shown, fold]

    def _changing(self, row: Row, action: Action | None) -> Callable[[], None]:
        return self._fold if row.id == _FOLD else self.context.choosing(action)

    def _fold(self) -> None:
        self.context.shows_all_rules = not self.context.shows_all_rules

    def _paint_rows(self, canvas: Canvas, panel: Box, rows: list[Row]) -> None:
        """Too many of them scroll with the cursor."""
        box = panel.centred(panel.width - 2, panel.height - 2)
        at = next((at for at, row in enumerate(rows) if row.id == self.context.lobby_row), 0)
        first = max(0, min(at - box.height // 2, len(rows) - box.height))
        if first:
            canvas.align_right(box.right - 1, panel.y, " ▲ ", "key")
        if first + box.height < len(rows):
            canvas.align_right(box.right - 1, box.bottom, " ▼ ", "key")
        for y, row in enumerate(rows[first : first + box.height], start=box.y):
            self._paint_row(canvas, box._replace(y=y, height=1), row)

    def _paint_row(self, canvas: Canvas, box: Box, row: Row) -> None:
        here = row.id == self.context.lobby_row
        style, value = "cursor" if here else "bar", clipped(row.value, box.width * 3 // 5)
        canvas.fill(box, style)
        canvas.write(box.x, box.y, "▶" if here else "", style)
        canvas.on_click(box, partial(self._point_at, row.id))
        if here and row.verb:
            left = canvas.align_right(box.right, box.y, f"◀ {value} ▶", style)
            canvas.on_click(Box(left, box.y, box.right - left, 1), self._changing(row, row.more))
            canvas.on_click(Box(left - 1, box.y, 3, 1), self._changing(row, row.less))
        else:
            left = canvas.align_right(box.right - 2, box.y, value, style if here else "bar_strong")
        team = "" if row.team is None else f"[{team_letter(row.team)}] "
        end = canvas.write(box.x + 2, box.y, team + row.label, style, left - box.x - 3)
        if end + len(face := face_text(row.face)) + 1 < left:
            canvas.write(end + 1, box.y, face, style if here else "bar_dim")

    def _paint_meaning(self, canvas: Canvas, box: Box, row: Row) -> None:
        if not row.options:
            canvas.paragraph(box._replace(height=2), row.meaning, "dim")
            return
        for y, option in enumerate(row.options[: box.height], start=box.y):
            label = f"▶ {option.label}: " if option.chosen else f"  {option.label}: "
            pieces = [(label, "gold" if option.chosen else "room"), (option.meaning, "dim")]
            canvas.pieces(box.x, y, pieces, box.right)
            canvas.on_click(box._replace(y=y, height=1), self.context.choosing(option.action))

    def _point_at(self, row: str) -> None:
        self.context.lobby_row = row

    def _move(self, rows: list[Row], step: int) -> None:
        ids, cursor = [row.id for row in rows], self.context.lobby_row
        self._point_at(ids[(ids.index(cursor) + step) % len(ids) if cursor in ids else 0])


def _seats(screen: Screen) -> list[Row]:
    return screen.lobby.seats if screen.lobby else []


def _ready_made(lobby: Lobby, words: Words) -> Row:
    presets = lobby.presets
    row = Row("preset", words("Rules"), words("our own"), lobby.rules_in_brief)
    at = max((at for at, one in enumerate(presets) if one.chosen), default=-1)
    if at >= 0:
        row.value, row.meaning = presets[at].label, presets[at].meaning
    if presets and presets[0].action:
        row.verb = words("change")
        row.less, row.more = presets[max(at, 0) - 1].action, presets[(at + 1) % len(presets)].action
    return row


def _paint_invitation(canvas: Canvas, stage: Box, lobby: Lobby) -> None:
    if not lobby.join_line:
        canvas.centre(stage, stage.y + 1, lobby.invitation, "dim")
        return
    label, line = lobby.invitation, f" {lobby.join_line} "
    x = stage.x + max(0, stage.width - width_of(label + line) - 1) // 2
    canvas.write(canvas.write(x, stage.y, label, "room") + 1, stage.y, line, "shout")
    canvas.centre(stage, stage.y + 1, lobby.notes, "dim")
