"""The guide of `kortnet learn`: one tip for each situation that a first round runs into."""

from collections import Counter
from typing import Any

from kortnet.rules.cards import rank_of
from kortnet.rules.games import GamesView, has_games
from kortnet.rules.vandatta import VandattaView
from kortnet.text.language import _
from kortnet.text.names import rank_words


def tip(board: Any, *, signalled: bool) -> str:
    """`signalled`: the partner has given the signal in this round."""
    if board is None or board.seat is None:
        return ""
    if (
        board.phase == "match_over"
        and isinstance(board, GamesView)
        and board.seat not in board.winners
    ):
        return _(
            "The others were first: one had four alike and signalled, and their partner called."
        )
    if board.phase == "match_over":
        return _("That is the whole game! Leave, and run kortnet play for a real match.")
    if board.phase == "round_over":
        return _("Nobody has won yet, so there is another round. The cards are dealt anew.")
    if isinstance(board, VandattaView):
        return _vandatta_tip(board)
    return _games_tip(board, signalled)


def _vandatta_tip(board: VandattaView) -> str:
    if board.turn != board.seat:
        return _("Your opponent plays by the same rules. Whoever runs out of cards first wins.")
    fitting = {rank_of(card) for card in board.playable()}
    held = Counter(map(rank_of, board.hand))
    if not fitting:
        return _("Nothing of yours fits, so draw. After three cards with no luck, the turn passes.")
    if board.pile == 1:
        return _(
            "The aim is to get rid of your cards. Lay one that has the same suit or the same rank "
            "as the top card of the pile."
        )
    if any(held[rank] > 1 for rank in fitting - {"8"}):
        return _(
            "You have several of one rank, and can lay them together. The first must fit; the last "
            "ends on top and sets the suit."
        )
    if "A" in fitting:
        return _("An ace fits. It makes every opponent draw a card, and then you go again.")
    if "8" in fitting:
        return _(
            "An eight goes on anything, and you name the suit. It is worth saving, but costs 25 "
            "points if you are caught with it."
        )
    return _(
        "Cards left in your hand become penalty points, so shed the dear ones first: an ace is 15, "
        "a ten or a picture card 10, the rest 5."
    )


def _games_tip(board: GamesView, signalled: bool) -> str:
    if signalled and has_games(board.hand):
        return _("Your partner signalled, and you have four alike too. Call dobbelgames: 2 points!")
    if signalled:
        return _("That signal means your partner has four alike. Call games now, and score!")
    if has_games(board.hand):
        return _("Four alike: you have games! You cannot call it yourself. Signal to your partner.")
    held = Counter(map(rank_of, board.hand))
    on_table = {rank_of(card) for card in board.table if card}
    rank = max(held, key=lambda rank: (held[rank], rank in on_table), default="")
    wanted = rank_words().get(rank, rank)
    if len(board.hand) > len(board.table):
        sentence = _("You hold five, so lay one down. Keep the rank that you collect: {rank}.")
    elif not board.grip:
        sentence = _(
            "The aim is four cards of one rank. There are no turns: look at the table, and grab "
            "when “grip” is called, but not before."
        )
    elif rank in on_table:
        sentence = _("The rank that you collect is on the table: {rank}. Grab it before they do!")
    elif held[rank] > 2:
        sentence = _(
            "One more to go: {rank}. Pass for new cards. And watch the opponents: if one seems to "
            "have four alike, call motgames."
        )
    else:
        sentence = _(
            "Collect the rank that you have most of: {rank}. When the table has none, pass. When "
            "all have passed, four new cards are laid."
        )
    return sentence.format(rank=wanted)
