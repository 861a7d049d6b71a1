"""The end of a round or a match: the hands that were shown, and the score table."""

import math

from kortnet.engine.screen import Result, ScoreRow, Screen, ShownHand
from kortnet.engine.seats import team_letter
from kortnet.frontends.terminal.canvas import Box, Canvas, width_of, wrapped
from kortnet.frontends.terminal.deck import Deck
from kortnet.frontends.terminal.layout import side_by_side
from kortnet.frontends.terminal.people import face_text, name_tags
from kortnet.frontends.terminal.room import paint_room, room_panels
from kortnet.frontends.terminal.scene import Scene
from kortnet.frontends.terminal.theme import TONES

_CARD = Box(0, 0, 7, 5)
_MARK_WIDTH, _HANDS_IN_A_ROW, _NAME_WIDTH = 7, 3, 9
_LEAST_HEIGHT, _WIDEST = 18, 100
_PODIUM_HEIGHT, _LEAST_PANEL, _STANDINGS_ROWS = 6, 5, 3
_CUP = ("╭─┬───────┬─╮", "╰─┤ ★ ★ ★ ├─╯", "╰──┬─┬──╯", "▄▄█▄█▄▄")


class ResultScene(Scene):
    def paint(self, canvas: Canvas, stage: Box, screen: Screen) -> None:
        result, deck = screen.result, self.context.deck(canvas)
        assert result
        stage = stage.centred(min(stage.width, _WIDEST), stage.height)
        room = room_panels(screen, stage.width)
        needed = _height_of(result, stage.width) + (_PODIUM_HEIGHT if screen.podium else 0)
        below = min(stage.height - needed, max((len(lines) + 2 for _, lines in room), default=0))
        if result.is_final and (screen.podium or screen.tables) and below < _LEAST_PANEL + 3:
            # The room matters more than the cards.
            body = _paint_banner(canvas, stage, screen, has_cup=False)
        else:
            below = below if below >= _LEAST_PANEL else 0
            has_cup = stage.height - needed - below > len(_CUP) and not screen.podium
            height = min(stage.height, max(_LEAST_HEIGHT, needed + below + len(_CUP)))
            stage = stage.centred(stage.width, height)
            body = _paint_banner(canvas, stage, screen, has_cup=has_cup)
            _paint_result(deck, body._replace(height=body.height - below), screen, brief=not below)
            body = body.below(body.height - below)
        paint_room(deck, body, room)


def _height_of(result: Result, width: int) -> int:
    """With room for all of it."""
    story = sum(len(wrapped(sentence, width)) for sentence in result.story)
    hands = _CARD.height + 3 + math.ceil(len(result.hands) / _HANDS_IN_A_ROW) if result.hands else 1
    has_cards = any(row.cards for row in result.rows)
    return 5 + story + hands + len(result.rows) * (2 if has_cards else 1)


def _paint_banner(canvas: Canvas, stage: Box, screen: Screen, *, has_cup: bool) -> Box:
    """Returns the room that is left."""
    assert screen.result
    if banner := screen.result.banner:
        for line in _CUP if has_cup else ():
            canvas.centre(stage, stage.y, line, "gold")
            stage = stage.below(1)
        canvas.fill(stage._replace(height=1), "shout")
        canvas.centre(stage, stage.y, f"★ {banner} ★", "shout")
    canvas.centre(
        stage, stage.y + 1, " ".join(screen.my_standing) or screen.result.ending, "strong"
    )
    body = stage.below(2)
    if screen.podium:
        _paint_podium(canvas, body._replace(height=_PODIUM_HEIGHT), screen.podium)
        body = body.below(_PODIUM_HEIGHT)
    return body


def _paint_podium(canvas: Canvas, box: Box, steps: list[ScoreRow]) -> None:
    columns = dict(zip((2, 1, 3), side_by_side(box.centred(78, box.height), 3), strict=True))
    for step in steps:
        place = step.place or 1
        block = columns[place].below(place + 1).centred(24, box.height - place - 1)
        canvas.centre(block, block.y - 2, " ".join(map(face_text, step.faces)), "dim")
        canvas.centre(block, block.y - 1, step.name, "gold" if place == 1 else "strong")
        canvas.fill(block, style := "shout" if place == 1 else "cursor")
        canvas.centre(block, block.y, str(place), style)


def _paint_result(deck: Deck, body: Box, screen: Screen, *, brief: bool) -> None:
    """If `brief`, the standings have no panel, and get a line or two here."""
    canvas, result = deck.canvas, screen.result
    assert result
    body = body.centred(body.width - 2, body.height)
    for line in (line for sentence in result.story for line in wrapped(sentence, body.width)):
        canvas.centre(body, body.y, line, "room")
        body = body.below(1)
    if screen.standings and brief:
        rows = min(len(wrapped(screen.standings.line, body.width)), _STANDINGS_ROWS)
        body = body._replace(height=body.height - rows)
        canvas.paragraph(body._replace(y=body.bottom, height=rows), screen.standings.line, "gold")
    if result.hands:
        spare = body.height - len(result.rows) - 1 - bool(result.note)
        body = body.below(_paint_hands(deck, body._replace(height=spare), result.hands))
    elif len(result.rows) <= 5:
        body = body.below(1)
    y = _paint_table(deck, body, result)
    canvas.centre(body, y + (y + 1 < body.bottom), result.note, "dim")


def _paint_hands(deck: Deck, box: Box, hands: list[ShownHand]) -> int:
    """The hands that decided the round are drawn whole if there is room. Returns the rows taken."""
    large = [hand for hand in hands if hand.decisive]
    if _CARD.height + 1 + math.ceil((len(hands) - len(large)) / _HANDS_IN_A_ROW) > box.height:
        large = []
    small = [hand for hand in hands if hand not in large]
    large_rows = _CARD.height + 1 if large else 0
    rows = large_rows + math.ceil(len(small) / _HANDS_IN_A_ROW)
    y = box.y + (box.height > rows + 1)
    for number, hand in enumerate(large):
        width, height = box.width // len(large), _CARD.height + 1
        area = Box(box.x + number * width, y, width, height)
        area = area.centred(len(hand.cards) * _CARD.width, height)
        for at, card in enumerate(hand.cards):
            deck.card(_CARD._replace(x=area.x + at * _CARD.width, y=y), card)
        deck.canvas.centre(area, area.bottom - 1, hand.name, "gold")
    y += large_rows
    names = name_tags(*(hand.name for hand in small), width=_NAME_WIDTH - 1)
    width = box.width // _HANDS_IN_A_ROW
    columns = math.ceil(len(small) / max(1, math.ceil(len(small) / _HANDS_IN_A_ROW)))  # even rows
    for number, (hand, name) in enumerate(zip(small, names, strict=True)):
        row, column = divmod(number, columns)
        x = box.x + (box.width - columns * width) // 2 + column * width + _NAME_WIDTH
        deck.canvas.align_right(x - 1, y + row, name, "gold" if hand.decisive else "room")
        deck.chips(Box(x, y + row, width - _NAME_WIDTH + 1, 1), hand.cards)
    return rows + min(2, max(0, box.height - rows))


def _paint_table(deck: Deck, body: Box, result: Result) -> int:
    """Returns the row below it."""
    canvas, rows, y = deck.canvas, result.rows, body.y
    has_cards = any(row.cards for row in rows)
    has_teams = any(row.team is not None for row in rows)
    edges = [body.right - (3 if has_teams else _MARK_WIDTH)]  # of each column, on its right
    for at in reversed(range(1, len(result.columns))):
        cells = [result.columns[at], *(row.cells[at] for row in rows)]
        edges.insert(0, edges[0] - max(map(width_of, cells)) - 3)
    canvas.write(body.x, y, "─" * (edges[-1] - body.x), "faint")
    for edge, title in zip(edges, result.columns, strict=True):
        canvas.align_right(edge, y, f" {title}", "dim")
    y += 1
    names = name_tags(*(row.name for row in rows), width=11 if has_cards else 30)
    for number, (row, name) in enumerate(zip(rows, names, strict=True)):
        if row.team is None:
            canvas.write(body.x, y, f"{row.place} {name}", "gold" if row.place == 1 else "strong")
        else:
            canvas.write(
                body.x, y, f"{row.place} [{team_letter(row.team)}] {name}", f"team{row.team}"
            )
        for edge, cell in zip(edges, row.cells, strict=True):
            canvas.align_right(edge, y, cell, "strong" if edge == edges[-1] else "room")
        if row.mark:
            canvas.write(edges[-1] + 2, y, row.mark.text, TONES[row.mark.tone])
        cards = Box(body.x + 14, y, edges[0] - width_of(row.cells[0]) - body.x - 15, 1)
        if sum(width_of(deck.words.card(card)) + 1 for card in row.cards) > max(0, cards.width):
            spare = body.bottom - y - (len(rows) - number)
            cards = Box(body.x + 2, y + 1, body.width - 2, max(1, spare))
        y = cards.y + deck.chips(cards, row.cards) + (has_cards and len(rows) <= 4)
    return y
