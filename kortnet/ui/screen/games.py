"""The table during a round of Games."""

import time
from collections.abc import Sequence
from functools import partial

from kortnet.rules.cards import Card
from kortnet.rules.games import PLACES, GamesView, has_games, partner_of
from kortnet.rules.moves import GESTURES, Call, Discard, Gesticulate, Grab, Motgames, Pass, Signal
from kortnet.rules.outcomes import Event, Refused
from kortnet.text.language import _
from kortnet.text.names import gesture_name, gesture_seen, short_card
from kortnet.ui.screen import signs
from kortnet.ui.screen.canvas import Box, Canvas
from kortnet.ui.screen.deck import HEAVY_LINES
from kortnet.ui.screen.desk import Desk, Remark, remark
from kortnet.ui.screen.keys import Key
from kortnet.ui.screen.places import Place, in_their_slots
from kortnet.ui.screen.scene import Prompt, Scene, TablePlan
from kortnet.ui.screen.seats import SeatLook, paint_seats

# Digits lie in the same row on every keyboard, and two rows or more from any key that calls.
GRAB_KEYS, DISCARD_KEYS = "1234", "56789"
GESTURE_KEYS = dict(zip("weruiopa", GESTURES, strict=True))
SUSPECT_KEYS = "zxvnhjkl"  # none of them is a team's letter

GRIP_FLASH_SECONDS = 0.8
SIGNAL_SECONDS = 4
GLIMPSE_SECONDS = 2  # of a move or a gesture, at its seat
SHOWN_SECONDS = 6


class GamesScene(Scene):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._places = [Place() for _ in range(PLACES)]
        self._slots: list[Card | None] = []
        self._doing: dict[int, Remark] = {}
        self._grip_until = self._signal_until = 0.0
        self._accusing = False
        self._lost_grab = False

    @property
    def _board(self) -> GamesView:
        board: GamesView = self.mirror.board
        return board

    @property
    def _opponents(self) -> list[int]:
        """Clockwise from my left."""
        size, mine = len(self._board.cards), self._board.seat or 0
        return [(mine + step) % size for step in range(1, size) if step != size // 2]

    @property
    def _partner(self) -> int:
        return partner_of(self._board.seat or 0, len(self._board.cards))

    def notice(self, events: Sequence[Event]) -> None:
        now = time.monotonic()
        for place, card in zip(self._places, self._board.table, strict=True):
            place.show(card, now)
        self._slots = in_their_slots(self._slots, self._board.hand)
        for event in events:
            if event.name == "grip":
                self._grip_until = now + GRIP_FLASH_SECONDS
                self.desk.ring()
            elif event.name == "signal":
                self._signal_until = now + SIGNAL_SECONDS
            elif event.seat is not None and (doing := _at_the_seat(event)):
                self._doing[event.seat] = doing

    def prompt(self, canvas: Canvas) -> Prompt:
        board, partner = self._board, self.mirror.names[self._partner]
        if board.seat is None:
            return Prompt(_("You are watching."), "room")
        if self._accusing:
            return Prompt(_("Motgames on whom? Press the letter at their seat, or Esc."), "shout")
        if canvas.before(self._signal_until):
            if has_games(board.hand):
                text = _("{who} signals, and you have games too! Press b for dobbelgames.")
            else:
                text = _("{who} signals! Press g to call games.")
            return Prompt(text.format(who=partner), "signal")
        if board.agreeing:
            return Prompt(
                signs.agreeing_prompt(self.mirror) + self.countdown(canvas, "agree"), "gold"
            )
        if len(board.hand) > PLACES:
            return Prompt(
                _("Lay one card down: press 5–9.") + self.countdown(canvas, "hold"), "shout"
            )
        if has_games(board.hand):
            if board.rules.signals == "real":
                return Prompt(_("Four alike! Give {who} your sign.").format(who=partner), "gold")
            return Prompt(_("Four alike! Press s to signal {who}.").format(who=partner), "gold")
        if not board.grip:
            return Prompt(_("Look at the cards, and wait for “grip”…"), "room")
        if board.seat in board.passed:
            return Prompt(_("You have passed, but may still grab with 1–4."), "room")
        return Prompt(_("Collect four alike: grab with 1–4, or press Space to pass."))

    def keys(self) -> list[Key]:
        desk, board = self.desk, self._board
        if board.seat is None:
            return []
        keys = [
            *(
                Key(key, partial(self._grab, at), only_sends=True)
                for at, key in enumerate(GRAB_KEYS)
            ),
            *(
                Key(key, partial(self._discard, at), only_sends=True)
                for at, key in enumerate(DISCARD_KEYS)
            ),
            Key("", _nothing, _("grab"), "1–4"),
            Key("", _nothing, _("lay down"), "5–9"),
            Key(" ", desk.sending(Pass()), _("pass"), _("Space")),
            Key("s", self._signal, _("signal") * (board.rules.signals != "real")),
        ]
        if self._accusing:  # without the other calls, or b for "Bo" would cost a point
            pairs = zip(SUSPECT_KEYS, self._opponents, strict=False)
            suspects = [Key(key, partial(self._accuse, seat)) for key, seat in pairs]
            back = Key("escape", self._toggle_accusing, _("back"), "Esc")
            return [*suspects, *keys, back, Key("m", self._toggle_accusing)]
        keys += [
            Key("g", desk.sending(Call()), "games"),
            Key("b", desk.sending(Call(double=True)), "dobbelgames"),
            Key("m", self._toggle_accusing, "motgames"),
        ]
        if board.pact:
            keys += [
                Key(key, desk.sending(Gesticulate(made))) for key, made in GESTURE_KEYS.items()
            ]
        return keys + signs.keys(desk)

    def paint(self, canvas: Canvas, stage: Box) -> None:
        plan, board = TablePlan.on(stage), self._board
        signalled = canvas.before(self._signal_until)
        markers = dict(zip(self._opponents, SUSPECT_KEYS, strict=False)) if self._accusing else {}
        looks = [
            SeatLook(
                self._doing_now(canvas, seat),
                f" {markers[seat]} " if seat in markers else "",
                "signal" if signalled and seat == self._partner else "",
            )
            for seat in range(len(board.cards))
        ]
        for seat, box in paint_seats(canvas, plan, self.mirror, looks).items():
            if seat in markers:
                canvas.on_click(box, partial(self._accuse, seat))
        self._paint_felt(canvas, plan)
        if board.seat is None:
            return
        slots = plan.row_of_cards(plan.hand, plan.hand.y, len(self._slots), 1)
        self._paint_hand(canvas, slots)
        if board.pact:
            self._paint_gestures(canvas, plan.hand._replace(width=slots[0].x - plan.hand.x))
        beside = Box(slots[-1].right + 2, plan.hand.y, 17, plan.card_height)
        if signalled:
            canvas.frame(beside, "signal", HEAVY_LINES)
            canvas.centre(beside, beside.y + beside.height // 2, _("★ SIGNAL ★"), "signal")
        elif board.pact:
            canvas.paragraph(beside._replace(y=beside.y + 1), signs.reminder(self.mirror), "dim")

    def _doing_now(self, canvas: Canvas, seat: int) -> Remark | None:
        doing = self._doing.get(seat)
        if doing and canvas.before(doing.until):
            return doing
        return Remark(_("passes"), "dim", float("inf")) if seat in self._board.passed else None

    def _paint_felt(self, canvas: Canvas, plan: TablePlan) -> None:
        board, felt = self._board, plan.felt
        flashing = board.grip and canvas.before(self._grip_until)
        if flashing:
            cloth = strong = key_style = "shout"
            canvas.frame(felt, cloth, HEAVY_LINES)
        elif board.grip:
            cloth, strong, key_style = "felt", "felt_strong", "felt_key"
            canvas.frame(felt, cloth, HEAVY_LINES)
        else:
            cloth = strong = key_style = "felt_closed"
            canvas.frame(felt, cloth)
        banner = _("G R I P !") if board.grip else _("wait…")
        canvas.centre(felt, felt.y, f"  {banner}  ", strong)
        for at, box in enumerate(plan.row_of_cards(felt, felt.y + 1, PLACES, 3)):
            if card := board.table[at]:
                self.deck(canvas).card(box, card)
            canvas.centre(box, box.bottom, GRAB_KEYS[at], key_style)
            canvas.on_click(box._replace(height=box.height + 1), partial(self._grab, at))
        if board.stock:
            footer = _("stock {count}").format(count=board.stock)
        else:
            footer, strong = _("last chance to call!"), "shout"
        if deadline := self.mirror.deadlines.get("sweep"):
            footer += " · " + _("sweep in {seconds}").format(seconds=canvas.seconds_until(deadline))
        canvas.centre(felt, felt.bottom - 1, f" {footer} ", strong)

    def _paint_hand(self, canvas: Canvas, boxes: list[Box]) -> None:
        hand = self._board.hand
        for at, (box, card) in enumerate(zip(boxes, self._slots, strict=True)):
            if card:
                self.deck(canvas).card(box, card, "chosen" if has_games(hand) else "card")
                style = "shout" if len(hand) > PLACES else "dim"
                canvas.centre(box, box.bottom, f" {DISCARD_KEYS[at]} ", style)
                canvas.on_click(box._replace(height=box.height + 1), partial(self._discard, at))
            else:
                canvas.frame(box, "faint")

    def _paint_gestures(self, canvas: Canvas, area: Box) -> None:
        for number, (key, gesture) in enumerate(GESTURE_KEYS.items()):
            column, row = divmod(number, 4)
            box = Box(area.right - 20 + column * 10, area.y + 1 + row, 9, 1)
            canvas.write(box.x, box.y, key, "gold")
            canvas.write(box.x + 2, box.y, gesture_name(gesture), "room", box.width - 2)
            canvas.on_click(box, self.desk.sending(Gesticulate(gesture)))

    def _grab(self, at: int) -> None:
        def answered(refused: Refused | None) -> None:
            self._lost_grab = refused is not None
            self.desk.report(refused)

        try:
            self.desk.send(Grab(self._places[at].meant(time.monotonic())), answered)
        except Refused as refused:
            self.desk.report(refused)

    def _discard(self, at: int) -> None:
        def answered(refused: Refused | None) -> None:
            # A discard pressed right behind a lost grab must not hide who won the race.
            if not (behind_a_grab and self._lost_grab):
                self.desk.report(refused)

        behind_a_grab = bool(self.desk.session.unanswered)
        if card := self._slots[at]:
            self.desk.send(Discard(card), answered)
        else:
            self.desk.report(Refused("empty_place"))

    def _signal(self) -> None:
        def answered(refused: Refused | None) -> None:
            self.desk.tell(_("Signal given."), seconds=GLIMPSE_SECONDS)
            self.desk.report(refused)

        self.desk.send(Signal(), answered)

    def _toggle_accusing(self) -> None:
        self._accusing = not self._accusing

    def _accuse(self, seat: int) -> None:
        self._accusing = False
        self.desk.send(Motgames(seat))


def _nothing() -> None:
    """For a label that stands for several keys."""


def _at_the_seat(event: Event) -> Remark | None:
    cards = " ".join(map(short_card, event.cards or ([event.card] if event.card else [])))
    match event.name:
        case "took":
            return remark(_("took {cards}").format(cards=cards), "gold", GLIMPSE_SECONDS)
        case "laid" | "put_back":
            return remark(_("laid {cards}").format(cards=cards), "room", GLIMPSE_SECONDS)
        case "gesture":
            return remark(gesture_seen(event.text or ""), "cursor", GLIMPSE_SECONDS)
        case "shown":
            return remark(_("shows {cards}").format(cards=cards), "cursor", SHOWN_SECONDS)
    return None
