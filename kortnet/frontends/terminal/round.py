"""A round in play: the felt, the seats round it, and my hand below."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from kortnet.engine.actions import Action
from kortnet.engine.cards import Card
from kortnet.engine.refusals import Refused
from kortnet.engine.screen import Cue, Offer, Round, Screen, Spot, Text, Zone
from kortnet.frontends.terminal.canvas import Box, Canvas
from kortnet.frontends.terminal.deck import HEAVY_LINES
from kortnet.frontends.terminal.hand import PickedHand
from kortnet.frontends.terminal.keys import Key, Manner, nothing
from kortnet.frontends.terminal.layout import TablePlan
from kortnet.frontends.terminal.scene import Context, Scene
from kortnet.frontends.terminal.seats import paint_seats
from kortnet.frontends.terminal.theme import FACES, TONES
from kortnet.text.words import N_, SUIT_SYMBOLS

TIME_TO_SEE = 0.18  # seconds; nobody sees a new card and presses a key faster
TIME_TO_STOP = 1.0  # a hand that was already on its way may land this long after the card went

_CLOTHS = {  # the cloth, the text on it, the keys on it and its edge
    "calm": ("felt", "felt_strong", "felt_key", "╭╮╰╯─│"),
    "closed": ("felt_closed", "felt_closed", "felt_closed", "╭╮╰╯─│"),
    "open": ("felt", "felt_strong", "felt_key", HEAVY_LINES),
    "opening": ("shout", "shout", "shout", HEAVY_LINES),
}
_MOMENTS = {
    "ace": "shout",
    "skip": "signal",
    "turn": "coach",
    "debt": "shout",
    "race": "cursor",
    "call": "signal",
}


@dataclass
class Place:
    """Which card a key means, when cards in a race come and go faster than a hand can stop."""

    action: Action | None = None
    since: float = -math.inf
    former: Action | None = None
    gone_at: float = -math.inf

    @property
    def manner(self) -> Manner:
        return "race" if self.action and self.action.is_race else "once"

    def show(self, action: Action | None, now: float) -> None:
        if action != self.action:
            if action is None:
                self.former, self.gone_at = self.action, now
            self.action, self.since = action, now

    def meant(self, now: float) -> Action:
        """What a key pressed now was aimed at, even if the card is gone."""
        if self.action and (not self.action.is_race or now - self.since >= TIME_TO_SEE):
            return self.action
        if self.former and self.former.is_race and now - self.gone_at < TIME_TO_STOP:
            return self.former  # the host then says who won it, and by how much
        raise Refused("just_changed" if self.action else "empty_place")


class RoundScene(Scene):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._hand = PickedHand()
        self._places: defaultdict[str, Place] = defaultdict(Place)  # by key
        self._aiming: Offer | None = None  # the one that waits for a seat to be chosen

    def follow(self, screen: Screen, cues: Sequence[Cue]) -> None:
        assert screen.round
        for zone in screen.round.zones:
            if zone.kind == "hand" and _picks_cards(screen):
                self._hand.follow(zone)
            for spot in zone.spots:
                if spot.offer and spot.offer.kind == "cards" and screen.me is not None:
                    self._places[spot.offer.key].show(spot.offer.action, screen.now)
        for cue in cues:
            if cue.kind == "pick":
                self._hand.pick(cue.cards)
            elif cue.kind == "from_seat" and cue.seat == screen.me:
                self._hand.pick([])
            elif cue.errand:
                self._aiming = None

    def prompt(self, screen: Screen) -> Text:
        words, prompt = self.context.words, screen.prompt
        if self._aiming and screen.round:
            aims = zip(self._aiming.at_seats, screen.round.seats, strict=True)
            how = " · ".join(f"{offer.key} {seat.name}" for offer, seat in aims if offer)
            return Text(f"{self._aiming.asks_whom} {how}", "urgent")
        if not any(offer.takes_cards and offer.id in prompt.offers for offer in screen.offers):
            return super().prompt(screen)
        if self._hand.picked:
            cards = words.cards(self._hand.cards())
            if not self._hand.fits():
                text = N_("{cards} cannot go on the pile. Pick one marked ▲, or undo with Esc.")
                return Text(words(text, cards=cards), prompt.tone)
            return Text(
                words("Enter lays {cards}. The last one ends on top.", cards=cards), prompt.tone
            )
        return Text(f"{prompt.text} {words('Pick a card marked ▲ and press Enter.')}", prompt.tone)

    def keys(self, screen: Screen) -> list[Key]:
        assert screen.round
        keys = [
            Key(key, partial(self._reach_for, key), only_sends=True, manner=place.manner)
            for key, place in self._places.items()
        ]
        if self._aiming:
            aims = filter(None, self._aiming.at_seats)
            keys += [Key(offer.key, partial(self._aim_at, offer)) for offer in aims]
        for offer in screen.offers:
            if offer.takes_cards:
                keys += self._picking_keys(offer)
            elif offer.asks_whom and self._aiming:
                back = partial(self._aim, None)
                keys += [
                    Key("escape", back, self.context.words("back"), "Esc"),
                    Key(offer.key, back),
                ]
            elif offer.asks_whom:
                keys.append(Key(offer.key, partial(self._aim, offer), offer.label))
            elif not self._aiming or offer.kind in ("cards", "main", "table"):
                # While aiming, b for "Bo" must not cost a point.
                keys.append(self.context.key_for(offer))
        playable = self._hand.playable_groups()
        if "Q" in playable:  # its key picks the queens
            keys = [key._replace(label="^C") if key.name == "q" else key for key in keys]
        # A rank that does not fit is picked too, or Enter would lay the card at the cursor.
        held = {spot.group for spot in self._hand.spots}
        return [*self._rank_keys(playable), *keys, *self._rank_keys(held - playable)]

    def paint(self, canvas: Canvas, stage: Box, screen: Screen) -> None:
        plan, shown = TablePlan.on(stage), screen.round
        assert shown
        aims = self._aiming.at_seats if self._aiming else []
        boxes = paint_seats(canvas, plan, screen, aims, self.context.words)
        for seat, box in boxes.items():
            if aims and (offer := aims[seat]):
                canvas.on_click(box, partial(self._aim_at, offer))
        self._paint_felt(canvas, plan, shown, screen.pointed_cards)
        hand = next((zone for zone in shown.zones if zone.kind == "hand"), None)
        if hand and _picks_cards(screen):
            self._hand.paint(self.context.deck(canvas), plan, screen.pointed_cards)
        elif hand and hand.spots:
            slots = plan.row_of_cards(plan.hand, plan.hand.y, len(hand.spots), 1)
            self._paint_slots(canvas, slots, hand, screen.pointed_cards)
            self._paint_gestures(canvas, plan, slots[0].x, screen)
            if screen.aside:
                left = slots[-1].right + 2
                beside = Box(left, plan.hand.y, min(20, plan.stage.right - left), plan.card_height)
                _paint_aside(canvas, beside, screen.aside)

    def _picking_keys(self, offer: Offer) -> list[Key]:
        hand, words = self._hand, self.context.words
        return [
            Key("right", partial(hand.move, 1), words("pick"), "←→"),
            Key("left", partial(hand.move, -1)),
            Key(offer.key, partial(self._use, offer), offer.label),
            Key(" ", hand.toggle, words("lay several"), words("Space")),
            *(Key(name, hand.toggle, manner="once") for name in ("up", "down")),
            Key("escape", hand.picked.clear, words("undo") if hand.picked else "", "Esc"),
            Key("2–A", nothing, words("pick a rank"), "2–A"),
        ]

    def _rank_keys(self, ranks: set[str]) -> list[Key]:
        """As in English, and by the card's own letter where that is not for drawing."""
        letters, keys = self.context.words.rank_letters, []
        for rank in ranks:
            local = letters.get(rank, rank).lower()
            for name in {"0", "1"} if rank == "10" else {rank.lower(), local} - {"d"}:
                keys.append(Key(name, partial(self._hand.pick_group, rank)))
        return keys

    def _use(self, offer: Offer) -> None:
        if offer.kind == "cards":
            self._reach_for(offer.key)
        elif offer.action:
            self.context.presenter.choose(
                offer.action, self._hand.cards() if offer.takes_cards else ()
            )

    def _reach_for(self, key: str) -> None:
        presenter = self.context.presenter
        try:
            presenter.choose(self._places[key].meant(self.context.clock()))
        except Refused as refused:
            presenter.report(refused)

    def _aim(self, offer: Offer | None) -> None:
        self._aiming = offer

    def _aim_at(self, offer: Offer) -> None:
        self._aiming = None
        self._use(offer)

    def _paint_felt(
        self, canvas: Canvas, plan: TablePlan, shown: Round, pointed: list[Card]
    ) -> None:
        felt, box, deck = shown.felt, plan.felt, self.context.deck(canvas)
        cloth, strong, key_style, edge = _CLOTHS[felt.state]
        canvas.frame(box, cloth, edge)
        if moment := shown.moment:
            canvas.centre(box, box.y, f"  {moment.sign}  {moment.text}  ", _MOMENTS[moment.kind])
        elif felt.banner:
            canvas.centre(box, box.y, f"  {felt.banner}  ", strong)
        zones = [zone for zone in shown.zones if zone.kind != "hand"]
        spots = [(zone, spot) for zone in zones for spot in zone.spots or [Spot()]]
        gap = 3 if len(spots) > 3 else 7
        places = plan.row_of_cards(
            box, box.y + (box.height - plan.card_height - 1) // 2, len(spots), gap
        )
        for (zone, spot), at in zip(spots, places, strict=True):
            wide, middle = at.centred(at.width + gap, 1), at.y + at.height // 2
            if zone.suit:
                canvas.centre(wide, middle - 1, zone.caption, strong)
                label = f" {SUIT_SYMBOLS[zone.suit]} {deck.words.suits[zone.suit]} "
                canvas.centre(
                    wide, middle, label, deck.ink(zone.suit, "chosen" if zone.stressed else "card")
                )
                continue
            if spot.card:
                deck.card(at, spot.card, FACES.get(spot.face, "card"))
            elif spot.face == "back":
                deck.back(at)
            elif zone.kind != "table":
                canvas.frame(at, cloth)
            if spot.offer and spot.offer.kind == "cards":
                canvas.centre(at, at.bottom, *_key_under(spot, pointed, key_style))
            else:
                canvas.centre(wide, at.bottom, zone.caption, cloth)
            if spot.offer and (spot.offer.key in self._places or spot.offer.kind != "cards"):
                canvas.on_click(at._replace(height=at.height + 1), partial(self._use, spot.offer))
        if felt.footer:
            footer = felt.footer.text
            if felt.deadline:
                footer += " · " + felt.countdown.format(seconds=canvas.seconds_until(felt.deadline))
            style = "shout" if felt.footer.tone == "urgent" else strong
            canvas.centre(box, box.bottom - 1, f" {footer} ", style)

    def _paint_slots(
        self, canvas: Canvas, boxes: list[Box], hand: Zone, pointed: list[Card]
    ) -> None:
        for box, spot in zip(boxes, hand.spots, strict=True):
            if not spot.card:
                canvas.frame(box, "faint")
                continue
            self.context.deck(canvas).card(box, spot.card, FACES.get(spot.face, "card"))
            if spot.offer:
                style = "shout" if hand.stressed else "dim"
                canvas.centre(box, box.bottom, *_key_under(spot, pointed, style))
                canvas.on_click(box._replace(height=box.height + 1), partial(self._use, spot.offer))

    def _paint_gestures(self, canvas: Canvas, plan: TablePlan, left: int, screen: Screen) -> None:
        """In a row above the hand or, where there is none to spare, in two columns to its left."""
        row_above = plan.me._replace(y=plan.me.bottom).centred(80, 1)
        for number, offer in enumerate(one for one in screen.offers if one.kind == "gesture"):
            column, row = divmod(number, 4)
            box = Box(left - 20 + column * 10, plan.hand.y + 1 + row, 9, 1)
            if row_above.y < plan.hand.y:
                box = Box(row_above.x + number * 10, row_above.y, 9, 1)
            canvas.write(box.x, box.y, offer.key, "gold")
            canvas.write(box.x + 2, box.y, offer.label, "room", box.width - 2)
            canvas.on_click(box, partial(self._use, offer))


def _key_under(spot: Spot, pointed: list[Card], style: str) -> tuple[str, str]:
    key = spot.offer.key if spot.offer else ""
    return (f"▶ {key} ◀", "coach") if spot.card in pointed else (f" {key} ", style)


def _picks_cards(screen: Screen) -> bool:
    return any(offer.takes_cards for offer in screen.offers)


def _paint_aside(canvas: Canvas, box: Box, aside: Text) -> None:
    if aside.tone == "signal":
        canvas.frame(box, "signal", HEAVY_LINES)
        canvas.centre(box, box.y + box.height // 2, aside.text, "signal")
    else:
        canvas.paragraph(box._replace(y=box.y + 1), aside.text, TONES[aside.tone])
