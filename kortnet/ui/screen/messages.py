"""The few rows between the table and the prompt, which notices, chat and news share."""

from kortnet.ui.screen.canvas import Box, Canvas, clipped, width_of, wrapped
from kortnet.ui.screen.desk import Desk, Remark

# Chat then has every row for a while. The seats still show who did what.
CHAT_ALONE_SECONDS = 8
CHAT_SECONDS = 25

Row = tuple[str, str]  # text and style


def paint_messages(canvas: Canvas, box: Box, desk: Desk) -> None:
    """A notice comes first, then fresh chat, the latest news, older chat and older news."""
    said = [one for one in list(desk.chat)[-8:] if canvas.before(one.until)]
    fresh = said and canvas.before(said[-1].until - CHAT_SECONDS + CHAT_ALONE_SECONDS)
    news = _packed([one for one in desk.news if canvas.before(one.until)], box, " ")
    news[1:] = [(text, "dim") for text, _style in news[1:]]
    rows = _packed([desk.notice], box, "") if canvas.before(desk.notice.until) else []
    if news and not fresh:
        rows.append(news.pop(0))
    if len(rows) < box.height:
        rows += _packed(said, box._replace(height=box.height - len(rows)), " · ") + news
    for number, (text, style) in enumerate(rows[: box.height], start=1):
        canvas.centre(box, box.bottom - number, text, style)


def _packed(remarks: list[Remark], box: Box, between: str) -> list[Row]:
    """Rows from the bottom up. Short remarks share a row, and a long one takes several."""
    rows: list[Row] = []
    shareable = False
    for remark in reversed(remarks):
        if shareable and width_of(joined := remark.text + between + rows[-1][0]) <= box.width:
            rows[-1] = joined, rows[-1][1]
            continue
        lines = wrapped(remark.text, box.width)
        if len(lines) > box.height:
            lines[box.height - 1 :] = [clipped(" ".join(lines[box.height - 1 :]), box.width)]
        if rows and len(rows) + len(lines) > box.height:
            break  # its end without its beginning would only puzzle
        rows += [(line, remark.style) for line in reversed(lines)]
        shareable = len(lines) == 1
    return rows
