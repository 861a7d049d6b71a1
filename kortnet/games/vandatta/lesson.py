"""The coach: one tip for each situation that a first round of Vändåtta runs into.

A tip points at one whole play, and first at any word that must be said with it. So whoever follows
it is never refused or punished.
"""

from collections.abc import Collection

from kortnet.engine.cards import rank_of
from kortnet.engine.house_rules import Choices
from kortnet.engine.presenting import Tip
from kortnet.games.vandatta.moves import Play
from kortnet.games.vandatta.rulebook import HOUSE_RULES
from kortnet.games.vandatta.rules import VandattaRules, VandattaView, penalty
from kortnet.text.words import N_, Words

LESSON_RULES: Choices = {"target": 1}
_WITH_EFFECT = {
    "A": N_("An ace fits: the others draw, and you go again."),
    "8": N_("An eight goes on anything, and you name the suit."),
}
_HOUSE_RANKS = {"2": "twos", "Q": "queens", "J": "jacks"}


def tip(board: VandattaView, saying: Collection[str], words: Words) -> Tip:
    """`saying` are the words that the viewer has chosen to say with the next play."""
    if board.phase != "playing":
        text = N_(
            "Cards left in a hand are penalty points. In a real match, at {target} you are out."
        )
        return Tip(words(text, target=VandattaRules().target))
    if board.turn != board.seat:
        return Tip(words("Whoever runs out of cards first wins the round."))
    if not (plays := [move for move in board.legal_moves() if isinstance(move, Play)]):
        if not board.may_draw:
            return Tip(words("Nothing fits, and you cannot draw: pass."), "pass")
        if board.owed:
            return Tip(words("Only a two passes the cards on to the next player."), "draw")
        return Tip(words("You draw until a card fits, but three at most."), "draw")
    play, why = _worth_showing(board, plays)
    for word, is_due in (("varning", play.varning), ("lappen", play.lappen)):
        if is_due and word not in saying:
            text = N_("Say “{word}” before you lay, or you must draw three.")
            return Tip(words(text, word=word), word, play.cards)
    return Tip(words(why), "play", play.cards)


def _worth_showing(board: VandattaView, plays: list[Play]) -> tuple[Play, str]:
    singly = sorted(plays, key=lambda play: (len(play.cards), rank_of(play.cards[0]) == "8"))
    if board.owed:
        return singly[0], N_("Only a two passes the cards on to the next player.")
    if board.pile == 1 and rank_of(singly[0].cards[0]) != "8":
        return singly[0], N_("Lay a card of the pile's suit or rank.")
    if sets := [one for one in singly if len(one.cards) > 1 and rank_of(one.cards[0]) != "8"]:
        return sets[-1], N_("You have several of one rank, and can lay them together.")
    house = {rank: rule for rank, rule in _HOUSE_RANKS.items() if getattr(board.rules, rule)}
    effects = _WITH_EFFECT | {rank: HOUSE_RULES[rule].meaning for rank, rule in house.items()}
    for rank, effect in effects.items():
        if play := next((one for one in singly if rank_of(one.cards[0]) == rank), None):
            return play, effect
    highest = max(singly, key=lambda play: penalty(play.cards[0]))
    return highest, N_("Cards that you are left with cost points, so lay the high ones first.")
