"""The end of a round or a match: the cards that decided it, and how the score came about."""

from functools import partial

from kortnet.rules.cards import sorted_by_rank
from kortnet.rules.game import RoundResult
from kortnet.rules.games import GamesView, partner_of
from kortnet.rules.moves import Ready
from kortnet.rules.vandatta import VandattaView, penalty
from kortnet.text.language import _
from kortnet.text.names import listed, team_letter
from kortnet.ui import summaries
from kortnet.ui.screen import menus, signs
from kortnet.ui.screen.canvas import Box, Canvas
from kortnet.ui.screen.keys import Key
from kortnet.ui.screen.name_tags import name_tags
from kortnet.ui.screen.scene import Prompt, Scene
from kortnet.wire.actions import Start, ToLobby

_CARD = Box(0, 0, 7, 5)
_CARDS_ON_THE_SAME_ROW = 6


class Results(Scene):
    def prompt(self, canvas: Canvas) -> Prompt:
        mirror, board = self.mirror, self.mirror.board
        if board.phase == "match_over":
            if self.desk.occasion.lesson:
                return Prompt(_("Press Enter to try again, or q to leave."), "gold")
            if mirror.leads and mirror.table.missing:
                way_out = _("Press l for the lobby.")
                return Prompt(f"{summaries.what_is_missing(mirror)} {way_out}", "gold")
            if mirror.leads:
                return Prompt(_("Press Enter to play again, or l to change the game."), "gold")
            return Prompt(_("The host can start another match. Press e to see the scores."), "room")
        awaited = summaries.awaited_for_next_round(mirror)
        if board.seat in awaited:
            return Prompt(_("Press Enter when you are ready for the next round."), "gold")
        if awaited:
            who = listed([mirror.names[seat] for seat in awaited])
            return Prompt(_("Waiting for {who}.").format(who=who), "room")
        return Prompt(_("The next round is dealt in a moment."), "room")

    def keys(self) -> list[Key]:
        desk, mirror = self.desk, self.mirror
        keys = []
        if mirror.board.phase == "round_over":
            if mirror.table.seat in summaries.awaited_for_next_round(mirror):
                keys.append(Key("enter", desk.sending(Ready()), _("ready")))
        elif mirror.leads:
            keys.append(Key("enter", desk.sending(Start()), _("play again")))
            if not desk.occasion.lesson:
                keys.append(Key("l", desk.sending(ToLobby()), _("lobby")))
        return [*keys, Key("e", partial(menus.show_scores, desk), _("scores")), *signs.keys(desk)]

    def paint(self, canvas: Canvas, stage: Box) -> None:
        board, names = self.mirror.board, self.mirror.names
        stage = stage.centred(80, min(stage.height, 20))
        if board.phase == "match_over":
            canvas.fill(stage._replace(height=1), "shout")
            canvas.centre(stage, stage.y, f"★ {summaries.who_won(board.winners, names)} ★", "shout")
        result = board.result or RoundResult("", [None] * len(names), [0] * len(names))
        ending = summaries.how_round_ended(result, names) or _("The host ended the match.")
        canvas.centre(stage, stage.y + 1, ending, "strong")
        body = Box(stage.x + 1, stage.y + 2, stage.width - 2, stage.height - 2)
        if isinstance(board, VandattaView):
            self._paint_penalties(canvas, body, board, result)
        else:
            self._paint_teams(canvas, body, board, result)

    def _paint_penalties(
        self, canvas: Canvas, body: Box, board: VandattaView, result: RoundResult
    ) -> None:
        roomy = len(board.cards) <= 4
        y = body.y + roomy
        canvas.align_right(body.x + 64, y, _("penalty"), "dim")
        canvas.align_right(body.x + 71, y, _("total"), "dim")
        y += 1
        for seat, name in enumerate(name_tags(*self.mirror.names, width=13)):
            hand = sorted(sorted_by_rank(result.hands[seat] or []), key=penalty, reverse=True)
            canvas.write(body.x, y, name, "gold" if seat == result.seat else "strong")
            working = f"{summaries.penalty_sum(hand)} = " if len(hand) > 1 else ""
            if result.hands[seat] is not None:
                canvas.align_right(body.x + 64, y, f"{working}{result.points[seat]}", "room")
            canvas.align_right(body.x + 71, y, str(board.scores[seat]), "strong")
            if board.out[seat]:
                canvas.write(body.x + 73, y, _("out"), "warning")
            elif seat in board.ready:
                canvas.write(body.x + 73, y, "✓", "gold")
            if len(hand) <= _CARDS_ON_THE_SAME_ROW and len(working) < 26:
                cards = Box(body.x + 14, y, 25, 1)
            else:
                spare = body.bottom - y - (len(board.cards) - seat)
                cards = Box(body.x + 2, y + 1, body.width - 2, max(1, spare))
            y = cards.y + self.deck(canvas).chips(cards, hand) + roomy

    def _paint_teams(
        self, canvas: Canvas, body: Box, board: GamesView, result: RoundResult
    ) -> None:
        shown = [(seat, hand) for seat, hand in enumerate(result.hands) if hand]
        for number, (seat, hand) in enumerate(shown):
            width = body.width // len(shown)
            area = Box(body.x + number * width, body.y + 1, width, 6).centred(4 * _CARD.width, 6)
            for at, card in enumerate(sorted_by_rank(hand)):
                box = _CARD._replace(x=area.x + at * _CARD.width, y=area.y)
                self.deck(canvas).card(box, card)
            canvas.centre(area, area.bottom - 1, self.mirror.names[seat], "room")
        y = body.y + (8 if shown else 2)
        for right, title in ((44, _("right call")), (58, _("wrong calls")), (67, _("round"))):
            canvas.align_right(body.x + right, y, title, "dim")
        canvas.align_right(body.x + 75, y, _("total"), "dim")
        for seat, names in summaries.sides(board, name_tags(*self.mirror.names, width=14)):
            y += 1
            team = (seat, partner_of(seat, len(board.cards)))
            wrong = sum(board.wrong_calls[member] for member in team)
            points = result.points[seat] if board.result else -wrong
            canvas.write(body.x, y, f"[{team_letter(seat)}] {names}", f"team{seat}")
            for right, number in ((44, points + wrong), (58, -wrong), (67, points)):
                canvas.align_right(body.x + right, y, f"{number:+}" if number else "0", "room")
            canvas.align_right(body.x + 75, y, str(board.scores[seat]), "strong")
        if board.phase == "round_over":
            canvas.centre(body, y + 2, signs.reminder(self.mirror), "dim")
