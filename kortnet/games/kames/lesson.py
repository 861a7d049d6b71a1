"""The coach: one tip for each situation that a first round of Games runs into."""

from collections import Counter

from kortnet.engine.cards import rank_of
from kortnet.engine.house_rules import Choices
from kortnet.engine.presenting import Tip
from kortnet.games.kames.rules import KamesView, has_games
from kortnet.games.kames.signs import next_in_agreeing
from kortnet.games.kames.words import GESTURE_NAMES
from kortnet.text.words import N_, Words

LESSON_RULES: Choices = {"target": 1, "quiet_sweep": 0, "hold_limit": 0}


def tip(board: KamesView, words: Words, *, signalled: bool) -> Tip:
    """`signalled`: the partner has given the signal, and nobody has called since."""
    if board.phase == "match_over" and board.seat not in board.winners:
        return Tip(
            words(
                "The others were first: one had four alike and signalled, and their partner called."
            )
        )
    if board.phase != "playing":
        return Tip()
    if signalled and has_games(board.hand):
        return Tip(words("You both have four alike. Call dobbelgames: 2 points!"), "dobbelgames")
    if signalled:
        return Tip(words("Your partner has four alike. Call games now, and score!"), "games")
    if board.agreeing:
        text = words("You make the sign when you have four alike, and your partner then calls.")
        if board.rules.signs_can_be_missed:
            text = words("Make the sign when you have four alike. Your partner must spot it.")
        return Tip(text, next_in_agreeing(board))
    if not has_games(board.hand):
        return _watching(board, words) or _collecting(board, words)
    if board.rules.signals == "real":
        return Tip(words("You cannot call it yourself: your partner must see your sign."))
    if board.rules.signs_can_be_missed:
        text = words("Make your sign, and again if no call comes: your partner may miss it.")
        return Tip(text, "signal")
    return Tip(words("You cannot call it yourself. Signal to your partner."), "signal")


def _watching(board: KamesView, words: Words) -> Tip | None:
    """In idle moments. It goes by no gesture, or it would be a cue."""
    is_idle = not board.must_discard and (not board.grip or board.seat in board.passed)
    if not (board.pact and board.rules.signs_can_be_missed and is_idle):
        return None
    text = N_("Collect four alike, and call games if your partner makes your sign: {gesture}.")
    return Tip(words(text, gesture=words(GESTURE_NAMES[board.pact.sign])))


def _collecting(board: KamesView, words: Words) -> Tip:
    held = Counter(map(rank_of, board.hand))
    on_table = {rank_of(card) for card in board.table if card}
    rank = max(held, key=lambda rank: (held[rank], rank in on_table), default="")
    wanted = words.ranks.get(rank, rank)
    if board.must_discard:
        spare = min(board.hand, key=lambda card: (rank_of(card) == rank, held[rank_of(card)]))
        text = words(
            "Your rank is {rank}, so lay down {card}.", rank=wanted, card=words.card(spare)
        )
        return Tip(text, "discard", [spare])
    if not board.grip:
        return Tip(words("The aim is four of one rank. There are no turns: all grab at once."))
    if cards := [card for card in board.table if card and rank_of(card) == rank]:
        return Tip(words("Your rank is on the table: {rank}. Grab it!", rank=wanted), "grab", cards)
    if board.seat in board.passed:
        return Tip(words("When all have passed, four new cards are laid."))
    if held[rank] > 2:
        return Tip(words("One more to go: {rank}. Pass for new cards.", rank=wanted), "pass")
    return Tip(words("Collect one rank: {rank}. The table has none, so pass.", rank=wanted), "pass")
