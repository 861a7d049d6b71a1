"""The end of a round or a match: the hands that were shown, and the score table."""

import math

from kortnet.engine.screen import Result, Screen, ShownHand
from kortnet.engine.seats import team_letter
from kortnet.frontends.terminal.canvas import Box, Canvas, width_of, wrapped
from kortnet.frontends.terminal.deck import Deck
from kortnet.frontends.terminal.people import name_tags
from kortnet.frontends.terminal.scene import Scene
from kortnet.frontends.terminal.theme import TONES

_CARD = Box(0, 0, 7, 5)
_MARK_WIDTH, _STANDINGS_ROWS = 7, 3
_HANDS_IN_A_ROW, _NAME_WIDTH = 3, 9


class ResultScene(Scene):
    def paint(self, canvas: Canvas, stage: Box, screen: Screen) -> None:
        result, deck = screen.result, self.context.deck(canvas)
        assert result
        stage = stage.centred(80, min(stage.height, 20))
        if result.banner:
            canvas.fill(stage._replace(height=1), "shout")
            canvas.centre(stage, stage.y, f"★ {result.banner} ★", "shout")
        canvas.centre(stage, stage.y + 1, result.ending, "strong")
        body = Box(stage.x + 1, stage.y + 2, stage.width - 2, stage.height - 2)
        for line in (line for sentence in result.story for line in wrapped(sentence, body.width)):
            canvas.centre(body, body.y, line, "room")
            body = _below(body, 1)
        if screen.standings:
            rows = min(len(wrapped(screen.standings.line, body.width)), _STANDINGS_ROWS)
            body = body._replace(height=body.height - rows)
            canvas.paragraph(
                body._replace(y=body.bottom, height=rows), screen.standings.line, "gold"
            )
        if result.hands:
            spare = body.height - len(result.rows) - 1 - bool(result.note)
            body = _below(body, _paint_hands(deck, body._replace(height=spare), result.hands))
        elif len(result.rows) <= 5:
            body = _below(body, 1)
        y = _paint_table(deck, body, result)
        canvas.centre(body, y + (y + 1 < body.bottom), result.note, "dim")


def _below(box: Box, rows: int) -> Box:
    return box._replace(y=box.y + rows, height=box.height - rows)


def _paint_hands(deck: Deck, box: Box, hands: list[ShownHand]) -> int:
    """The hands that decided the round are drawn whole if there is room. Returns the rows taken."""
    large = [hand for hand in hands if hand.decisive]
    if _CARD.height + 1 + math.ceil((len(hands) - len(large)) / _HANDS_IN_A_ROW) > box.height:
        large = []
    small = [hand for hand in hands if hand not in large]
    rows = (_CARD.height + 1) * bool(large) + math.ceil(len(small) / _HANDS_IN_A_ROW)
    y = box.y + (box.height > rows + 1)
    for number, hand in enumerate(large):
        width, height = box.width // len(large), _CARD.height + 1
        area = Box(box.x + number * width, y, width, height)
        area = area.centred(len(hand.cards) * _CARD.width, height)
        for at, card in enumerate(hand.cards):
            deck.card(_CARD._replace(x=area.x + at * _CARD.width, y=y), card)
        deck.canvas.centre(area, area.bottom - 1, hand.name, "gold")
    y += (_CARD.height + 1) * bool(large)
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
    for edge, title in zip(edges, result.columns, strict=True):
        canvas.align_right(edge, y, title, "dim")
    y += 1
    names = name_tags(*(row.name for row in rows), width=13 if has_cards else 30)
    for number, (row, name) in enumerate(zip(rows, names, strict=True)):
        if row.team is None:
            canvas.write(body.x, y, name, "gold" if row.stressed else "strong")
        else:
            canvas.write(body.x, y, f"[{team_letter(row.team)}] {name}", f"team{row.team}")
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
