"""What the table suggests to one viewer beside the game: one offer, and a sentence about it."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from kortnet.client.mirror import Mirror
from kortnet.engine import actions
from kortnet.engine.events import AtSeat, Dealt, Event
from kortnet.engine.game import MatchView
from kortnet.engine.news import PauseAsked
from kortnet.engine.screen import Ask, AskWhom, Do, Now, Offer, Prompt
from kortnet.engine.table_view import TableView
from kortnet.present.league import outside_league, sharing_question
from kortnet.present.offers import offers_for
from kortnet.present.summaries import named_or_counted
from kortnet.present.tables import crowd_offers, my_turn_to_wait, overflow, tables_offers
from kortnet.present.tournament import for_a_latecomer
from kortnet.present.viewer import Viewer
from kortnet.text.words import N_

LONG_WAIT_SECONDS = 30
PAUSE_REQUEST_SECONDS = 20
HALF_THE_MATCH = N_("The result stays the bot's unless you play at least half of the match.")
_YES, _NO = "y", "n"  # to whatever is suggested


class Nudge(NamedTuple):
    text: str
    line: str = ""  # what to type instead
    offers: Sequence[Offer] = ()
    urgent: bool = True  # it matters more than the game's own prompt

    def prompt(self) -> Prompt:
        about = tuple(offer.id for offer in self.offers)
        return Prompt(self.text, "good" if about else "plain", about)


class Nudges:
    def __init__(self, viewer: Viewer) -> None:
        self._viewer = viewer
        self._waiting_since: dict[int, float] = {}
        self._pause_asked: tuple[str, float] = "", 0

    def notice(self, events: Sequence[Event], now: float) -> None:
        mirror = self._viewer.mirror
        if not self._viewer.has_the_say(actions.Deal()):
            self._waiting_since, self._pause_asked = {}, ("", 0)  # from when they had it
            return
        stirred = {event.seat for event in events if isinstance(event, AtSeat)}
        before = {} if any(isinstance(event, Dealt) for event in events) else self._waiting_since
        self._waiting_since = {
            seat: now if seat in stirred else before.get(seat, now) for seat in awaited(mirror)
        }
        for event in events:
            if isinstance(event, PauseAsked):
                self._pause_asked = event.who, now + PAUSE_REQUEST_SECONDS

    def nudge(self, now: Now) -> Nudge | None:
        viewer, board = self._viewer, self._viewer.mirror.board
        if viewer.setup.television:
            return None
        if viewer.me.on_break:
            return self._on_a_break()
        table = viewer.mirror.table
        if nudge := self._claim():
            return nudge
        if not table.in_play and (nudge := self._league() or self._crowd()):
            return nudge
        if not board:
            return None
        is_over = board.phase == "match_over"
        if is_over and (text := my_turn_to_wait(viewer)):
            return Nudge(text, urgent=not viewer.may(actions.Start()))
        if table.paused:
            return Nudge(
                "",
                "",
                [replace(one, key=_YES) for one in offers_for("continue", viewer)],
                urgent=False,
            )
        if not is_over and (nudge := self._for_the_leader(board, now)):
            return nudge
        if board.seat is None:
            return self._for_a_watcher(board)
        return None if is_over else self._for_the_out(board)

    def _claim(self) -> Nudge | None:
        table, words = self._viewer.mirror.table, self._viewer.words
        for who in (who for one in table.tables for who in one.claims):
            if self._viewer.may(allow := actions.Allow(who)):
                text = words("Another device asks for {who}'s seat.", who=who)
                offer = Offer(f"allow {who}", words("give {who} the seat", who=who), allow, _YES)
                is_playing = table.phase == "playing" and table.seat is not None
                return Nudge(text, offer.id, [offer], urgent=not is_playing)
        return None

    def _league(self) -> Nudge | None:
        table, words = self._viewer.mirror.table, self._viewer.words
        if text := sharing_question(self._viewer):
            offers = [
                Offer("share", words("share"), actions.Share(), _YES),
                Offer("no", words("not now"), Do("decline"), _NO),
            ]
            return Nudge(text, "share", offers)
        if not self._viewer.may(actions.SetLeague()):
            return None
        if suggestion := table.suggestion:
            league, who = suggestion.league, named_or_counted(suggestion.who, words)
            text = words("{who} last played in {league}. Play in it?", who=who, league=league)
            offers = [
                Offer(
                    f"league {league}", words("yes, in the league"), actions.SetLeague(league), _YES
                ),
                Offer("league off", words("no league"), actions.SetLeague(), _NO),
            ]
            return Nudge(text, f"league {league} / league off", offers)
        if not table.league_withheld and (outside := outside_league(table)):
            include = Offer("include", words("count earlier matches"), Ask("include"), "i")
            if not (table.league_remembered and outside[-1].number == table.match):
                return Nudge("", "", [include], urgent=False)
            text = N_("That match is outside {league}, since fewer than two of its people played.")
            return Nudge(words(text, league=table.league), "include", [include], urgent=False)
        return None

    def _crowd(self) -> Nudge | None:
        table, words = self._viewer.mirror.table, self._viewer.words
        if table.turns or not (count := overflow(table)) or not self._viewer.may(actions.Split()):
            return None
        text = words.plural(
            "There is no seat for {count} person. Take turns, or split up?",
            "There are no seats for {count} people. Take turns, or split up?",
            count,
        )
        return Nudge(text, "turns longest / turns losers / split", crowd_offers(self._viewer))

    def _on_a_break(self) -> Nudge:
        words = self._viewer.words
        viewer, table = self._viewer, self._viewer.mirror.table
        back = Offer("back", words("I am back"), actions.Break(on=False), "enter", "main")
        if not (table.in_play and table.seat is not None):
            text = words("You are on a break, and sit matches out until you are back.")
            if viewer.may(actions.Start()):  # which a leader does without playing
                return Nudge(text, "back", [replace(back, key=_YES, kind="move")], urgent=False)
            return Nudge(text, "back", [back])
        if viewer.stood_in_for:
            return Nudge(words("You are on a break."), "back", [back])
        return Nudge(words("You are on a break, and the table waits for you."), "back", [back])

    def _for_the_leader(self, board: MatchView, now: Now) -> Nudge | None:
        table, words, may = self._viewer.mirror.table, self._viewer.words, self._viewer.may
        asker, until = self._pause_asked
        if now.before(until):
            pause = Offer("pause", words("pause"), actions.Pause(), _YES)
            return Nudge(
                words("{who} asks for a pause.", who=asker), "pause", [pause], urgent=False
            )
        for seat in table.waiting:
            if not (one := table.seats[seat]).connected and may(actions.StandIn(one.name)):
                return Nudge("", "", [self._stand_in(one.name)], urgent=False)
        for seat, since in self._waiting_since.items():
            if seat != board.seat and not now.before(since + LONG_WAIT_SECONDS):
                who = table.seats[seat].name
                if board.phase == "round_over":
                    deal = Offer("deal", words("deal now"), actions.Deal(), _YES)
                    return Nudge(words("Deal without waiting for {who}?", who=who), "deal", [deal])
                if may(actions.StandIn(who)):
                    offer = self._stand_in(who)
                    text = words("{who} is not playing. Let a bot stand in?", who=who)
                    return Nudge(text, offer.id, [offer])
        return None

    def _stand_in(self, who: str) -> Offer:
        label = self._viewer.words("let a bot play")
        return Offer(f"standin {who}", label, actions.StandIn(who), _YES)

    def _for_a_watcher(self, board: MatchView) -> Nudge | None:
        mirror, words, me = self._viewer.mirror, self._viewer.words, self._viewer.me
        relieve = Offer("relieve", words("take a bot's seat"), AskWhom("relieve"), _YES)
        bots = [one for one in mirror.table.own.bots if self._viewer.may(actions.Relieve(one))]
        if not me.wants_seat:
            sit = Offer("sit", words("join the next match"), actions.Sit(), "j")
            return Nudge("", "", [sit, relieve] if bots else [sit], urgent=False)
        if mirror.table.waiting or board.phase == "match_over":
            return None
        if mirror.table.tournament:
            text = for_a_latecomer(self._viewer, mirror.table.tournament)
            return Nudge(text) if text else None
        if me.relieves in _bots_in_play(mirror.table, board) and not board.last_round:
            return Nudge(words("You take over from {who} at the next deal.", who=me.relieves))
        if bots:
            text = words("You can take a bot's seat from the next deal.")
            if words.spoken:  # on a screen, the question of whose seat says so
                text += " " + words(HALF_THE_MATCH)
            return Nudge(text, f"relieve {bots[0]}", [relieve])
        if waiting := my_turn_to_wait(self._viewer):
            return Nudge(waiting)
        if sum(not one.bot for one in mirror.table.seats) >= self._most_players():
            return Nudge(words("You are watching: all the seats are taken."))
        return Nudge(words("You are watching, and will play in the next match."))

    def _most_players(self) -> int:
        game = self._viewer.mirror.game
        return game.sizes[-1] if game else 0

    def _for_the_out(self, board: MatchView) -> Nudge | None:
        words = self._viewer.words
        is_reading = board.seat in board.last_players() and board.seat not in board.ready
        if board.seat in board.contenders() or is_reading:
            return None
        if not self._viewer.may(actions.Hurry()):
            elsewhere = tables_offers(self._viewer)
            text = words("You are out, and can go to another table.")
            return Nudge(text, "table NUMBER", elsewhere) if elsewhere else None
        offers = [
            Offer("faster", words("faster"), actions.Hurry(), "f"),
            Offer("skip", words("skip to the result"), actions.Hurry(skip=True), "enter", "main"),
        ]
        return Nudge(words("Only bots are left: watch faster, or skip."), "faster / skip", offers)


def _bots_in_play(table: TableView, board: MatchView) -> list[str]:
    return [table.seats[seat].name for seat in board.contenders() if table.seats[seat].bot]


def awaited(mirror: Mirror) -> list[int]:
    """The people who are here, and whom the others are waiting for."""
    table, board = mirror.table, mirror.board
    if not board or board.phase == "match_over" or table.paused:
        return []
    seats = board.awaited() if board.phase == "playing" else board.readers()
    return [
        seat
        for seat in seats
        if table.seats[seat].connected
        and not (table.seats[seat].bot or table.seats[seat].on_break or seat in board.ready)
    ]


def with_nudge(offers: list[Offer], nudge: Nudge) -> list[Offer]:
    """An offer of the game's gives up its key, and the main one its place. The hand stays."""
    keys, kept = {offer.key for offer in nudge.offers}, []
    for offer in offers:
        if offer.key not in keys:
            kept.append(offer)
        elif offer.takes_cards:
            kept.append(replace(offer, key="", label="", kind="cards"))
        elif offer.kind != "main":
            kept.append(replace(offer, key=""))
    return [*(replace(offer, occasional=True) for offer in nudge.offers), *kept]
