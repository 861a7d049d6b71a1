"""The lobby: how to join, who is here, the game and its rules."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from kortnet.rules.catalogue import GAMES
from kortnet.rules.game import LEVELS
from kortnet.rules.games import team_of
from kortnet.rules.house import HouseRule, Value, house_rules, spell
from kortnet.text import names, rulebook
from kortnet.text.language import _
from kortnet.ui.screen import menus
from kortnet.ui.screen.canvas import Box, Canvas, width_of
from kortnet.ui.screen.desk import Desk
from kortnet.ui.screen.keys import Key
from kortnet.ui.screen.scene import Prompt, Scene
from kortnet.ui.screen.seats import link_label
from kortnet.ui.summaries import join_line, what_is_missing
from kortnet.wire import actions

_POINTS = (0, 1, 2, 3, 5, 7, 10, 15, 25, 50, 75, 100, 150, 200, 300, 500, 1000)
_SECONDS = (0, 2, 3, 5, 8, 10, 15, 20, 30, 45, 60, 120)


class Row(NamedTuple):
    """A line that the cursor can rest on. `change` takes −1 or +1."""

    key: str
    label: str
    value: str
    meaning: str
    change: Callable[[int], None]


def stepped(rule: HouseRule, value: Value, step: int) -> Value:
    if rule.options:
        at = rule.options.index(value) if value in rule.options else 0
        return rule.options[(at + step) % len(rule.options)]
    ladder = (_SECONDS if rule.in_seconds else _POINTS)[::step]
    return next((rung for rung in ladder if (rung - float(value)) * step > 0), value)


class Lobby(Scene):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._cursor = "game"  # a row's key, so that it stays put when others come and go

    def prompt(self, canvas: Canvas) -> Prompt:
        mirror, table = self.mirror, self.mirror.table
        missing = what_is_missing(mirror) if table.game else ""
        if not mirror.leads:
            return Prompt(missing or _("Waiting for the host to start. Press ? to read the rules."))
        if not table.game:
            return Prompt(_("Press Enter to choose the game."), "gold")
        if table.missing and table.missing.code == "too_few_players":
            return Prompt(f"{missing} {_('Press b to add a bot.')}", "gold")
        return Prompt(missing or _("Press Enter to start when everyone is here."), "gold")

    def keys(self) -> list[Key]:
        desk, table = self.desk, self.mirror.table
        keys = [
            Key("down", partial(self._move, 1), _("move"), "↑↓"),
            Key("up", partial(self._move, -1)),
        ]
        if not self.mirror.leads:
            return keys
        seat = self._seat_at_cursor()
        row = next((row for row in self._rows() if row.key == self._cursor), None)
        if table.game:
            keys.insert(0, Key("enter", desk.sending(actions.Start()), _("start")))
        else:
            keys.insert(0, Key("enter", partial(menus.choose_game, desk), _("choose the game")))
        if row:
            meaning = _("change") if seat is None else _("change seat")
            keys.append(Key("right", partial(row.change, 1), meaning, "←→"))
            keys += [Key("left", partial(row.change, -1)), Key(" ", partial(row.change, 1))]
        keys.append(Key("b", desk.sending(actions.AddBot()), _("add a bot")))
        bots = [person for person in table.seats if person.bot]
        if seat is not None and not table.seats[seat].bot:
            keys.append(
                Key("w", desk.sending(actions.Bench(table.seats[seat].name)), _("to watch"))
            )
        if seat is not None and table.seats[seat].name != self.mirror.name:
            keys.append(Key("x", partial(menus.remove, desk, table.seats[seat]), _("remove")))
        elif bots:
            keys.append(Key("x", partial(menus.remove, desk, bots[-1]), _("remove a bot")))
        rule = house_rules(table.game).get(self._cursor) if table.game else None
        if rule and not rule.options:
            keys += [
                Key(digit, partial(menus.type_line, desk, f"/rule {rule.key}={digit}"))
                for digit in "0123456789"
            ]
        return keys

    def paint(self, canvas: Canvas, stage: Box) -> None:
        stage = stage.centred(min(stage.width, 90), min(stage.height, 18))
        self._paint_join_line(canvas, stage)
        half = stage.width // 2
        seats = Box(stage.x + 1, stage.y + 3, half - 2, 11)
        settings = seats._replace(x=seats.x + half)
        self._paint_seats(canvas, seats)
        self._paint_watchers(canvas, seats, settings)
        canvas.write(settings.x, settings.y, _("The game and its rules"), "gold")
        for offset, row in enumerate(self._setting_rows(), start=1):
            self._paint_row(canvas, settings._replace(y=settings.y + offset, height=1), row)
        self._paint_meaning(canvas, Box(stage.x + 1, stage.y + 14, stage.width - 2, 4))

    def _paint_join_line(self, canvas: Canvas, stage: Box) -> None:
        table = self.mirror.table
        if self.desk.occasion.solo or not table.addresses:
            canvas.centre(stage, stage.y + 1, _("A table of your own, against bots"), "dim")
            return
        label, line = _("Others join with:"), f" {join_line(table.addresses[0])} "
        x = stage.x + max(0, stage.width - width_of(label + line) - 1) // 2
        canvas.write(canvas.write(x, stage.y, label, "room") + 1, stage.y, line, "shout")
        notes = [
            _("The table is locked.") * table.locked,
            _("It has a password.") * table.password,
            _("Other addresses: {list}").format(list=", ".join(table.addresses[1:]))
            * (len(table.addresses) > 1),
        ]
        canvas.centre(stage, stage.y + 1, " ".join(filter(None, notes)), "dim")

    def _paint_seats(self, canvas: Canvas, box: Box) -> None:
        table = self.mirror.table
        count = f"{len(table.seats)}/{table.size}" if table.size else str(len(table.seats))
        canvas.write(box.x, box.y, _("Players: {count}").format(count=count), "gold")
        for offset, row in enumerate(self._seat_rows(), start=1):
            self._paint_row(canvas, box._replace(y=box.y + offset, height=1), row)

    def _paint_watchers(self, canvas: Canvas, seats: Box, settings: Box) -> None:
        """Under the players, or under the rules when the players fill their column."""
        table = self.mirror.table
        if table.watchers:
            y = seats.y + len(table.seats) + 2
            box = seats._replace(y=y) if y < seats.bottom else settings._replace(y=seats.bottom - 1)
            watchers = ", ".join(person.name for person in table.watchers)
            text = _("Watching: {names}.").format(names=watchers)
            canvas.write(box.x, box.y, text, "dim", box.width)

    def _paint_row(self, canvas: Canvas, box: Box, row: Row) -> None:
        here = row.key == self._cursor
        style = "cursor" if here else "room"
        canvas.fill(box, style)
        canvas.write(box.x, box.y, "▶" * here, style)
        canvas.on_click(box, partial(self._point_at, row.key))
        if here and self.mirror.leads:
            left = canvas.align_right(box.right, box.y, f"◀ {row.value} ▶", style)
            canvas.on_click(Box(left, box.y, box.right - left, 1), partial(row.change, 1))
            canvas.on_click(Box(left - 1, box.y, 3, 1), partial(row.change, -1))
        else:
            left = canvas.align_right(box.right - 2, box.y, row.value, style if here else "strong")
        canvas.write(box.x + 2, box.y, row.label, style, left - box.x - 3)

    def _paint_meaning(self, canvas: Canvas, box: Box) -> None:
        if self._cursor != "signals" or self.mirror.table.game != "games":
            meaning = next((row.meaning for row in self._rows() if row.key == self._cursor), "")
            canvas.paragraph(box._replace(y=box.y + 1, height=2), meaning, "dim")
            return
        width = box.width // len(rulebook.SIGNAL_MODES)
        for number, (mode, (label, meaning)) in enumerate(rulebook.SIGNAL_MODES.items()):
            chosen = self.mirror.table.rules.get("signals") == mode
            column = Box(box.x + number * width, box.y, width - 1, box.height)
            canvas.write(column.x, box.y, "▶ " * chosen + _(label), "gold" if chosen else "room")
            canvas.paragraph(column._replace(y=box.y + 1, height=3), _(meaning), "dim")
            canvas.on_click(column, self.desk.sending(actions.SetRule("signals", mode)))

    def _rows(self) -> list[Row]:
        return self._setting_rows() + self._seat_rows()

    def _setting_rows(self) -> list[Row]:
        table, game = self.mirror.table, self.mirror.table.game
        title = names.GAME_TITLES[game] if game else _("not chosen")
        about = _(rulebook.GAME_IN_A_LINE[game]) if game else ""
        rows = [Row("game", _("Game"), title, about, self._change_game)]
        for key, (label, meaning) in rulebook.HOUSE_RULES.get(game or "", {}).items():
            rule = house_rules(game)[key]
            value = table.rules.get(key, rule.default)
            change = partial(self._change_rule, rule, value)
            rows.append(Row(key, _(label), rulebook.rule_value(value), _(meaning), change))
        level, meaning = _(names.LEVELS[table.level]), _("How well the bots play.")
        return [*rows, Row("level", _("Bots"), level, meaning, self._change_level)]

    def _seat_rows(self) -> list[Row]:
        table, rows = self.mirror.table, []
        size = len(table.seats)
        teams = table.game == "games" and size % 2 == 0
        meaning = (
            _("Partners sit opposite each other: change seats to change teams.")
            if table.game == "games"
            else _("Play goes down this list.")
        )
        for seat, person in enumerate(table.seats):
            team = f"[{names.team_letter(team_of(seat, size))}] " if teams else ""
            role = _("host") if person.name == table.leader else ""
            value = " ".join(filter(None, [role, link_label(self.mirror, seat)[0]]))
            change = partial(self._change_seat, seat)
            rows.append(Row(f"seat {person.name}", team + person.name, value, meaning, change))
        return rows

    def _seat_at_cursor(self) -> int | None:
        keys = [row.key for row in self._seat_rows()]
        return keys.index(self._cursor) if self._cursor in keys else None

    def _point_at(self, key: str) -> None:
        self._cursor = key

    def _move(self, step: int) -> None:
        keys = [row.key for row in self._rows()]
        at = keys.index(self._cursor) + step if self._cursor in keys else 0
        self._cursor = keys[at % len(keys)]

    def _change_game(self, step: int) -> None:
        games, game = list(GAMES), self.mirror.table.game
        at = games.index(game) + step if game else 0
        self.desk.send(actions.ChooseGame(games[at % len(games)]))

    def _change_rule(self, rule: HouseRule, value: Value, step: int) -> None:
        if type(value) is str and not rule.options:
            value = rule.default
        self.desk.send(actions.SetRule(rule.key, spell(stepped(rule, value, step))))

    def _change_level(self, step: int) -> None:
        at = LEVELS.index(self.mirror.table.level) + step
        self.desk.send(actions.SetLevel(LEVELS[at % len(LEVELS)]))

    def _change_seat(self, seat: int, step: int) -> None:
        everyone = self.mirror.names
        self.desk.send(actions.MoveTo(everyone[seat], (seat + step) % len(everyone)))
