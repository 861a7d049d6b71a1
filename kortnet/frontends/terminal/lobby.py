"""The lobby: the players on the left, the rules on the right, and a cursor among them."""

from functools import partial

from kortnet.engine.screen import Errand, LeagueTable, Lobby, Row, Screen
from kortnet.engine.seats import team_letter
from kortnet.frontends.terminal.canvas import Box, Canvas, width_of
from kortnet.frontends.terminal.keys import Key
from kortnet.frontends.terminal.people import face_text
from kortnet.frontends.terminal.scene import Context, Scene

_FORM_WIDTH, _MOST_ROWS = 5, 12


class LobbyScene(Scene):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._cursor = "game"  # a row's id, so that it stays put when others come and go

    def keys(self, screen: Screen) -> list[Key]:
        context, rows = self.context, _rows(screen)
        row = next((row for row in rows if row.id == self._cursor), Row("", "", "", ""))
        taken = {offer.key for offer in row.offers}
        offers = [offer for offer in screen.offers if offer.key not in taken]
        keys = [context.key_for(offer) for offer in offers if offer.kind == "main"]
        keys += [
            Key("down", partial(self._move, rows, 1), context.words("move"), "↑↓"),
            Key("up", partial(self._move, rows, -1)),
            Key("right", context.choosing(row.more), row.verb, "←→"),
            Key("left", context.choosing(row.less)),
            Key(" ", context.choosing(row.more)),
        ]
        rest = [offer for offer in offers if offer.kind != "main"]
        rest += [offer for offer in row.offers if offer.key]
        for offer in sorted(rest, key=lambda one: one.kind == "table"):
            key = context.key_for(offer)
            # Two lines hold no more, and these are listed on every other row.
            gives_way = len(taken) > 1 and offer.id in ("preset", "shuffle")
            keys.append(key._replace(meaning="") if gives_way else key)
        for digit in "0123456789" if row.typed else "":
            keys.append(Key(digit, context.choosing(Errand("type", row.typed + digit))))
        return keys

    def paint(self, canvas: Canvas, stage: Box, screen: Screen) -> None:
        lobby = screen.lobby
        assert lobby
        stage = stage.centred(min(stage.width, 90), min(stage.height, 18))
        _paint_invitation(canvas, stage, lobby)
        half = stage.width // 2
        seats = Box(stage.x + 1, stage.y + 3, half - 2, 11)
        settings = seats._replace(x=seats.x + half)
        self._paint_column(canvas, seats, lobby.seats_heading, lobby.seats)
        self._paint_column(canvas, settings, lobby.settings_heading, lobby.settings)
        # Under the players, or above them when they fill their column.
        y = seats.y + len(lobby.seats) + 2
        above = Box(seats.x, seats.y - 1, stage.width - 2, 1)
        if y < seats.bottom:
            canvas.write(seats.x, y, lobby.watchers, "dim", seats.width)
        elif lobby.watchers:
            x = canvas.write(seats.x, above.y, lobby.watchers, "dim", seats.width) + 1
            above = above._replace(x=x, width=above.right - x)
        if screen.standings:
            y += bool(lobby.watchers)
            under = seats._replace(y=y, height=seats.bottom - y)
            _paint_standings(canvas, under, above, screen.standings)
        top = max(seats.bottom, settings.y + min(len(lobby.settings), _MOST_ROWS) + 1)
        for row in _rows(screen):
            if row.id == self._cursor:
                self._paint_meaning(
                    canvas, Box(seats.x, top, stage.width - 2, stage.bottom - top), row
                )

    def _paint_column(self, canvas: Canvas, box: Box, heading: str, rows: list[Row]) -> None:
        """One that is too long scrolls with the cursor."""
        canvas.write(box.x, box.y, heading, "gold")
        at = next((at for at, row in enumerate(rows) if row.id == self._cursor), 0)
        first = max(0, min(at - _MOST_ROWS // 2, len(rows) - _MOST_ROWS))
        more = "▲" * (first > 0) + "▼" * (first + _MOST_ROWS < len(rows))
        canvas.align_right(box.right - 2, box.y, more, "gold")
        for offset, row in enumerate(rows[first : first + _MOST_ROWS], start=1):
            self._paint_row(canvas, box._replace(y=box.y + offset, height=1), row)

    def _paint_row(self, canvas: Canvas, box: Box, row: Row) -> None:
        here = row.id == self._cursor
        style = "cursor" if here else "room"
        canvas.fill(box, style)
        canvas.write(box.x, box.y, "▶" * here, style)
        canvas.on_click(box, partial(self._point_at, row.id))
        if here and row.more:
            left = canvas.align_right(box.right, box.y, f"◀ {row.value} ▶", style)
            canvas.on_click(Box(left, box.y, box.right - left, 1), self.context.choosing(row.more))
            canvas.on_click(Box(left - 1, box.y, 3, 1), self.context.choosing(row.less))
        else:
            left = canvas.align_right(box.right - 2, box.y, row.value, style if here else "strong")
        team = "" if row.team is None else f"[{team_letter(row.team)}] "
        end = canvas.write(box.x + 2, box.y, team + row.label, style, left - box.x - 3)
        if end + len(face := face_text(row.face)) + 1 < left:
            canvas.write(end + 1, box.y, face, style if here else "dim")

    def _paint_meaning(self, canvas: Canvas, box: Box, row: Row) -> None:
        if not row.options:
            canvas.paragraph(box._replace(y=box.y + (box.height > 2), height=2), row.meaning, "dim")
        for number, option in enumerate(row.options):
            width = box.width // len(row.options)
            column = Box(box.x + number * width, box.y, width - 1, box.height)
            style = "gold" if option.chosen else "room"
            canvas.write(column.x, box.y, "▶ " * option.chosen + option.label, style)
            canvas.paragraph(column._replace(y=box.y + 1, height=3), option.meaning, "dim")
            canvas.on_click(column, self.context.choosing(option.action))

    def _point_at(self, row: str) -> None:
        self._cursor = row

    def _move(self, rows: list[Row], step: int) -> None:
        ids = [row.id for row in rows]
        at = ids.index(self._cursor) + step if self._cursor in ids else 0
        self._cursor = ids[at % len(ids)]


def _rows(screen: Screen) -> list[Row]:
    return screen.lobby.settings + screen.lobby.seats if screen.lobby else []


def _paint_standings(canvas: Canvas, box: Box, spare_line: Box, table: LeagueTable) -> None:
    """Those at the table, and as many others as fit. The menu has them all."""
    if box.height - 1 < max(1, sum(row.stressed for row in table.rows)):
        canvas.write(spare_line.x, spare_line.y, table.line, "dim", spare_line.width)
        return
    chosen = sorted(table.rows, key=lambda row: not row.stressed)[: box.height - 1]
    left = canvas.align_right(box.right - 2, box.y, _cells(table.columns, table.columns), "dim")
    canvas.write(box.x, box.y, table.heading, "gold", left - box.x - 1)
    for y, row in enumerate((row for row in table.rows if row in chosen), start=box.y + 1):
        left = canvas.align_right(box.right - 2, y, _cells(row.cells, table.columns), "strong")
        canvas.write(box.x + 2, y, row.name, "room" if row.stressed else "dim", left - box.x - 3)


def _cells(cells: list[str], columns: list[str]) -> str:
    widths = [*map(len, columns[:-1]), max(len(columns[-1]), _FORM_WIDTH)]
    return " ".join(cell.rjust(width) for cell, width in zip(cells, widths, strict=True))


def _paint_invitation(canvas: Canvas, stage: Box, lobby: Lobby) -> None:
    if not lobby.join_line:
        canvas.centre(stage, stage.y + 1, lobby.invitation, "dim")
        return
    label, line = lobby.invitation, f" {lobby.join_line} "
    x = stage.x + max(0, stage.width - width_of(label + line) - 1) // 2
    canvas.write(canvas.write(x, stage.y, label, "room") + 1, stage.y, line, "shout")
    canvas.centre(stage, stage.y + 1, lobby.notes, "dim")
