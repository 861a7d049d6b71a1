"""`--plain`: short sentences with cards in words, and only what has changed."""

from collections import Counter
from collections.abc import Iterable, Sequence

from kortnet.client.mirror import Mirror
from kortnet.rules import moves
from kortnet.rules.cards import Card, sorted_by_rank, sorted_by_suit, suit_of
from kortnet.rules.games import GamesView, has_games, partner_of
from kortnet.rules.house import spell
from kortnet.rules.outcomes import Event, Refused
from kortnet.rules.vandatta import VandattaView
from kortnet.text.language import _
from kortnet.text.names import (
    GAME_TITLES,
    gesture_name,
    listed,
    spoken_card,
    spoken_cards,
    suit_words,
)
from kortnet.text.sentences import explain
from kortnet.ui import coach, summaries
from kortnet.ui.commands import Parsed, Query
from kortnet.ui.lines.queries import answer_query, total_scores
from kortnet.ui.narration import narrate
from kortnet.ui.occasion import Occasion
from kortnet.wire.actions import Look

Facts = dict[str, str]  # a sentence for each topic


class PlainLines:
    def __init__(self, mirror: Mirror, occasion: Occasion, *, bell: bool = False) -> None:
        self._mirror, self._bell, self._occasion = mirror, bell, occasion
        self._told: Facts = {}
        self._hand: list[Card] = []
        self._signalled = False
        self._just_told: list[str] = []

    def changed(self, events: Sequence[Event], *, whole: bool) -> None:
        mirror, happened = self._mirror, {event.name for event in events}
        self._signalled = "signal" in happened or (self._signalled and "dealt" not in happened)
        lines = [narrate(event, mirror.names, spoken_card) for event in events]
        if "started" in happened:
            lines.insert(0, summaries.unusual_rules(mirror))
        if "dealt" in happened:
            self._told, self._hand = {"join": self._told.get("join", "")}, []
        facts = self._facts()
        news = {topic: fact for topic, fact in facts.items() if fact != self._told.get(topic)}
        if self._told and "dealt" not in happened:
            lines += self._cards_drawn()
            for topic in self._implied(happened):
                news.pop(topic, None)
        self._told, self._hand = facts, mirror.board.hand if mirror.board else []
        self._just_told = list(news.values())
        my_turn = "turn" in news and getattr(mirror.board, "turn", None) == mirror.table.seat
        if self._bell and (my_turn or "grip" in happened):
            print("\a", end="")
        _say([*lines, *news.values()])

    def query(self, query: Query) -> None:
        _say(answer_query(query, self._mirror))

    def answered(self, command: Parsed | None, refused: Refused | None) -> None:
        if refused:
            _say([explain(refused.code, refused.details, self._mirror.names)])
        elif isinstance(command, Look):
            _say(fact for fact in self._facts().values() if fact not in self._just_told)
        elif isinstance(command, moves.Signal):
            _say([_("Signal given.")])

    def _implied(self, happened: set[str]) -> list[str]:
        """Topics whose change the events have already told. `look` repeats them."""
        board = self._mirror.board
        if not board:
            return []
        topics = ["players", "stock", "top", "grip"]
        if isinstance(board, VandattaView):
            my_turn_begins = board.turn == board.seat and not board.drawn
            return [*topics, *([] if my_turn_begins else ["hand"])]
        return [*topics, *([] if happened & {"swept", "reconnected"} else ["table"])]

    def _cards_drawn(self) -> list[str]:
        board = self._mirror.board
        if not isinstance(board, VandattaView):
            return []
        drawn = list((Counter(board.hand) - Counter(self._hand)).elements())
        return [_("You got {cards}.").format(cards=spoken_cards(drawn))] if drawn else []

    def _facts(self) -> Facts:
        mirror, board = self._mirror, self._mirror.board
        if board is None:
            facts = _lobby(mirror)
        elif board.phase != "playing":
            facts = _result(mirror)
        else:
            facts = _vandatta(mirror) if isinstance(board, VandattaView) else _games(mirror)
        if board and board.seat is None:
            facts["watching"] = _("You are watching.")
        facts["halted"] = summaries.why_halted(mirror)
        if self._occasion.solo:
            facts.pop("join", None)
        if self._occasion.lesson:
            facts["tip"] = coach.tip(board, signalled=self._signalled)
        return facts


def _say(lines: Iterable[str]) -> None:
    print("".join(f"{line}\n" for line in lines if line), end="", flush=True)


def _lobby(mirror: Mirror) -> Facts:
    table, facts = mirror.table, {}
    if table.addresses:
        facts["join"] = _("Others join with: {line}").format(
            line=summaries.join_line(table.addresses[0])
        )
    facts["seats"] = _("At the table: {names}.").format(names=listed(mirror.names))
    if table.watchers:
        watchers = listed([person.name for person in table.watchers])
        facts["watchers"] = _("Watching: {names}.").format(names=watchers)
    if table.game:
        facts["game"] = _("The game is {game}.").format(game=GAME_TITLES[table.game])
        rules = ", ".join(f"{key} {spell(value)}" for key, value in table.rules.items())
        facts["rules"] = _("House rules: {rules}.").format(rules=rules)
    if table.locked:
        facts["locked"] = _("The table is locked.")
    if not table.game and mirror.leads:
        facts["next"] = _("Which game? Type game vandatta or game games.")
    elif table.game and (missing := summaries.what_is_missing(mirror)):
        facts["next"] = missing + (" " + _("Type bot to add a bot.") if mirror.leads else "")
    elif mirror.leads:
        facts["next"] = _("Type start to begin, or help for all commands.")
    else:
        facts["next"] = _("Waiting for the host to start.")
    return facts


def _vandatta(mirror: Mirror) -> Facts:
    board, names = mirror.board, mirror.names
    players = [
        _("{who} has {cards} in hand and {score} points.").format(
            who=names[seat], cards=board.cards[seat], score=board.scores[seat]
        )
        for seat in range(len(names))
        if not board.out[seat]
    ]
    top = _("The top card is {card}.").format(card=spoken_card(board.top))
    if board.suit != suit_of(board.top):
        top += " " + _("The suit to follow is {suit}.").format(suit=suit_words()[board.suit])
    facts = {"players": " ".join(players), "stock": _stock(board.stock)}
    if board.hand:
        facts["hand"] = _("Your hand: {cards}.").format(
            cards=spoken_cards(sorted_by_suit(board.hand))
        )
    if board.turn != board.seat:
        return facts | {"top": top, "turn": _("It is {who}'s turn.").format(who=names[board.turn])}
    if not (fitting := board.playable()):
        move = _("Nothing fits: type draw.")
    else:
        move = _("You can play {cards}.").format(cards=spoken_cards(sorted_by_suit(set(fitting))))
        if board.rules.last_card and len(board.hand) <= 4:
            move += " " + _("Add the word lappen if you get down to one card.")
    return facts | {"turn": move if board.drawn else f"{_('Your turn.')} {top} {move}"}


def _games(mirror: Mirror) -> Facts:
    board: GamesView = mirror.board
    facts = {"scores": total_scores(mirror), "stock": _stock(board.stock)}
    if board.seat is not None:
        partner = mirror.names[partner_of(board.seat, len(board.cards))]
        facts["partner"] = _("Your partner is {who}.").format(who=partner)
        facts["hand"] = _("Your hand: {cards}.").format(
            cards=spoken_cards(sorted_by_rank(board.hand))
        )
        if has_games(board.hand):
            facts["games"] = _("You have four alike!")
        if len(board.hand) > len(board.table):
            facts["discard"] = _("Discard one.")
    if board.pact:
        facts["sign"] = _("Your sign: {gesture}.").format(gesture=gesture_name(board.pact.sign))
    if board.agreeing:
        facts["agreeing"] = _("Teams agree on their signs: one types propose, the other accept.")
    facts["table"] = _("On the table: {cards}.").format(cards=spoken_cards(board.table))
    facts["grip"] = _("Grabbing is open.") if board.grip else _("Wait for “grip”.")
    return facts


def _result(mirror: Mirror) -> Facts:
    board, names, facts = mirror.board, mirror.names, {}
    if result := board.result:
        facts["ending"] = summaries.how_round_ended(result, names)
        for seat, hand in enumerate(result.hands):
            if hand:
                fact = _("{who} held {cards}.").format(who=names[seat], cards=spoken_cards(hand))
                if isinstance(board, VandattaView):
                    fact += " " + _("That is {points} points.").format(points=result.points[seat])
                facts[f"hand {seat}"] = fact
    facts["scores"] = total_scores(mirror)
    if board.phase == "match_over":
        facts["winners"] = summaries.who_won(board.winners, names)
        if mirror.leads:
            facts["next"] = _("Type start to play again, or lobby to change game.")
    elif board.seat in (awaited := summaries.awaited_for_next_round(mirror)):
        facts["next"] = _("Type ready for the next round.")
    elif awaited:
        facts["next"] = _("Waiting for {who}.").format(who=listed([names[one] for one in awaited]))
    return facts


def _stock(count: int) -> str:
    return _("Cards in the stock: {count}.").format(count=count)
