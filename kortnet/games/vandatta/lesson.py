"""The coach: one tip for each situation that a first round of Vändåtta runs into."""

from collections import Counter

from kortnet.engine.cards import rank_of
from kortnet.engine.house_rules import Choices
from kortnet.engine.presenting import Tip
from kortnet.games.vandatta.rulebook import HOUSE_RULES
from kortnet.games.vandatta.rules import VandattaView, penalty
from kortnet.text.words import Words

LESSON_RULES: Choices = {"target": 1}


def tip(board: VandattaView, words: Words) -> Tip:
    if board.phase != "playing":
        return Tip()
    if board.turn != board.seat:
        return Tip(words("Whoever runs out of cards first wins the round."))
    if board.owed:
        twos, text = board.playable(), words("Only a two passes the cards on to the next player.")
        return Tip(text, "play" if twos else "draw", twos)
    if not (fitting := board.playable()):
        return Tip(words("You draw until a card fits, but three at most."), "draw")
    held = Counter(map(rank_of, board.hand))
    several = [card for card in fitting if held[rank_of(card)] > 1 and rank_of(card) != "8"]
    if board.rules.warning and len(board.hand) == 4:
        return Tip(words("Say “{word}” before you lay.", word="varning"), "varning", fitting)
    if board.rules.last_card and len(board.hand) == 2:
        return Tip(words("Say “{word}” before you lay.", word="lappen"), "lappen", fitting)
    if board.pile == 1:
        return Tip(words("Lay a card of the pile's suit or rank."), "play", fitting)
    if several:
        together = [card for card in board.hand if rank_of(card) == rank_of(several[0])]
        text = words("You have several of one rank, and can lay them together.")
        return Tip(text, "play", together)
    if aces := [card for card in fitting if rank_of(card) == "A"]:
        return Tip(words("An ace fits: the others draw, and you go again."), "play", aces)
    if eights := [card for card in fitting if rank_of(card) == "8"]:
        return Tip(words("An eight goes on anything, and you name the suit."), "play", eights)
    for rule, rank in (("twos", "2"), ("queens", "Q"), ("jacks", "J")):
        if getattr(board.rules, rule) and (
            cards := [one for one in fitting if rank_of(one) == rank]
        ):
            return Tip(words(HOUSE_RULES[rule].meaning), "play", cards)
    text = words("Cards that you are left with cost points, so lay the high ones first.")
    return Tip(text, "play", [max(fitting, key=penalty)])
