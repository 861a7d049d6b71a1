"""The coach of Games: one tip for each situation that a first round runs into.

It points at a call only when that is sure to be right, unless the partner has signalled falsely.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence

from kortnet.engine.cards import Card, rank_of
from kortnet.engine.events import Event
from kortnet.engine.house_rules import Choices
from kortnet.engine.phrasebook import Names
from kortnet.engine.presenting import Tip
from kortnet.engine.screen import Prompt
from kortnet.games.kames.chapters import CHAPTERS, LEARNER, RIVAL, Topic, chapter_of
from kortnet.games.kames.events import Gestured, Laid, PutBack, Swept, Took
from kortnet.games.kames.moves import Gesture
from kortnet.games.kames.rules import HAND_SIZE, KamesRules, KamesView, has_games
from kortnet.games.kames.signs import next_in_agreeing
from kortnet.games.kames.words import GESTURE_NAMES, GESTURES_SEEN
from kortnet.text.words import N_, Words

LESSON_RULES: Choices = {"target": 0, "rounds": len(CHAPTERS), "quiet_sweep": 0, "hold_limit": 0}
SUSPICIOUS = 2  # cards of one rank that someone has taken, or times that they made one gesture
_LEARNT: dict[Topic, str] = {
    "collect": N_(
        "You signalled and your partner called: 1 point. Next, it is the other way round."
    ),
    "call": N_("A right call scores 1, and a wrong one costs 1. Next, you both collect four."),
    "double": N_("When you both have four alike, dobbelgames scores 2. Next, watch the others."),
    "catch": N_("That is why you signal in secret. Next, the traditional way: a secret sign."),
    "sign": N_("Everyone saw your gesture, but only your partner knew it. Next, crack theirs."),
}


class Observations:
    """What a learner could have noticed in this round."""

    def __init__(self) -> None:
        self.signalled = False  # by the partner, and nobody has called since
        self.lost: Took | None = None  # at this table: another took a card of the learner's rank
        self.held: defaultdict[int, set[Card]] = defaultdict(set)  # by seat, as far as is seen
        self.gestures: Counter[tuple[int, Gesture]] = Counter()

    def notice(self, board: KamesView, events: Sequence[Event]) -> None:
        for event in events:
            match event:
                case Took(seat, card):
                    self.held[seat].add(card)
                    is_mine = sum(rank_of(one) == rank_of(card) for one in board.hand) > 1
                    self.lost = event if is_mine and seat != board.seat else self.lost
                case Laid(seat, card) | PutBack(seat, card):
                    self.held[seat].discard(card)
                case Gestured(seat, gesture):
                    self.gestures[seat, gesture] += 1
                case Swept():
                    self.lost = None


def tip(board: KamesView, seen: Observations, names: Names, words: Words) -> Tip:
    signalled = seen.signalled
    if board.phase == "round_over" and board.lesson:
        return Tip(words(_LEARNT[chapter_of(board.round).topic]))
    if board.phase != "playing":
        text = N_("A real match goes to {target} points, with the private signal or with signs.")
        return Tip(words(text, target=KamesRules().target))
    if signalled and has_games(board.hand):
        return Tip(words("You both have four alike. Call dobbelgames: 2 points!"), "dobbelgames")
    if signalled and not _wants_double(board):
        return Tip(words("Your partner has four alike. Call games now, and score!"), "games")
    if board.agreeing:
        text = words("You make the sign when you have four alike, and your partner then calls.")
        if board.rules.signs_can_be_missed:
            text = words("Make the sign when you have four alike. Your partner must spot it.")
        return Tip(text, next_in_agreeing(board))
    if not has_games(board.hand):
        return (
            _in_chapter(board, seen, names, words)
            or _suspecting(board, seen, names, words)
            or _watching(board, words)
            or _collecting(board, seen, names, words)
        )
    if _wants_double(board):
        return Tip(words("Four alike! Now wait for your partner's signal: it may come too."))
    if board.rules.signals == "real":
        return Tip(words("You cannot call it yourself: your partner must see your sign."))
    if board.rules.signs_can_be_missed:
        text = words("Make your sign, and again if no call comes: your partner may miss it.")
        return Tip(text, "signal")
    if board.pact:
        return Tip(words("Signal: it makes your secret sign, for all to see."), "signal")
    return Tip(words("You cannot call it yourself. Signal to your partner."), "signal")


def prompt(board: KamesView, words: Words) -> Prompt | None:
    """Where the game's own would lead the learner away from the lesson."""
    if has_games(board.hand):
        return Prompt(words("You have four alike!"), "good") if _wants_double(board) else None
    if board.lesson and LEARNER not in chapter_of(board.round).hands:
        return Prompt(words("This round you only watch, and call."), "plain")
    return None


def _wants_double(board: KamesView) -> bool:
    return board.lesson and chapter_of(board.round).topic == "double"


def _in_chapter(board: KamesView, seen: Observations, names: Names, words: Words) -> Tip | None:
    """Where the lesson has nothing for the learner to collect."""
    if not board.lesson or board.must_discard:
        return None
    chapter, who = chapter_of(board.round), names[RIVAL]
    gesture = next((one for seat, one in seen.gestures if seat == RIVAL), None)
    match chapter.topic:
        case "call":
            return Tip(words("This time your partner is collecting. Wait for the signal."))
        case "catch" if chapter.prize in seen.held[RIVAL] and board.cards[RIVAL] == HAND_SIZE:
            text = N_("{who} snatched one card, and wants no more. Four alike? Call motgames!")
            return Tip(words(text, who=who), "motgames")
        case "catch":
            return Tip(words("Watch what {who} takes.", who=who))
        case "crack" if gesture and seen.gestures[RIVAL, gesture] >= SUSPICIOUS:
            text = N_("{who} {gesture} again and again: that is their sign. Call motgames!")
            return Tip(words(text, who=who, gesture=words(GESTURES_SEEN[gesture])), "motgames")
        case "crack":
            return Tip(words("The others have a secret sign too. Watch their faces."))
    return None


def _suspecting(board: KamesView, seen: Observations, names: Names, words: Words) -> Tip | None:
    """In idle moments. It points at nothing, since a guess may cost a point."""
    for seat in board.opponents() if _is_idle(board) and not board.lesson else ():
        if max(Counter(map(rank_of, seen.held[seat])).values(), default=0) > SUSPICIOUS:
            text = N_("{who} has taken three alike. If you think it is four, call motgames.")
            return Tip(words(text, who=names[seat]))
        if any(by == seat and times > SUSPICIOUS for (by, _), times in seen.gestures.items()):
            text = N_("{who} repeats a gesture. If you think it is their sign, call motgames.")
            return Tip(words(text, who=names[seat]))
    return None


def _is_idle(board: KamesView) -> bool:
    return not board.must_discard and (not board.grip or board.seat in board.passed)


def _watching(board: KamesView, words: Words) -> Tip | None:
    """In idle moments. It goes by no gesture, or it would be a cue."""
    if not (board.pact and board.rules.signs_can_be_missed and _is_idle(board)):
        return None
    text = N_("Collect four alike, and call games if your partner makes your sign: {gesture}.")
    return Tip(words(text, gesture=words(GESTURE_NAMES[board.pact.sign])))


def _collecting(board: KamesView, seen: Observations, names: Names, words: Words) -> Tip:
    held = Counter(map(rank_of, board.hand))
    on_table = {rank_of(card) for card in board.table if card}
    rank = max(held, key=lambda rank: (held[rank], rank in on_table), default="")
    if board.lesson and (mine := chapter_of(board.round).hands.get(LEARNER)):
        rank = rank_of(mine.split()[0])
    wanted = words.ranks.get(rank, rank)
    if board.must_discard:
        spare = min(board.hand, key=lambda card: (rank_of(card) == rank, held[rank_of(card)]))
        text = words(
            "Your rank is {rank}, so lay down {card}.", rank=wanted, card=words.card(spare)
        )
        return Tip(text, "discard", [spare])
    if not board.grip and rank in on_table:
        text = N_("Collect four alike. At “grip”, be first to grab your rank: {rank}.")
        return Tip(words(text, rank=wanted))
    if not board.grip:
        return Tip(words("The aim is four of one rank. There are no turns: all grab at once."))
    if cards := [card for card in board.table if card and rank_of(card) == rank]:
        return Tip(words("Your rank is on the table: {rank}. Grab it!", rank=wanted), "grab", cards)
    if board.seat in board.passed:
        return Tip(words("When all have passed, four new cards are laid."))
    if lost := seen.lost:
        text = N_("{who} was quicker, and took {card}. Pass: it may be laid down again.")
        return Tip(words(text, who=names[lost.seat], card=words.card(lost.card)), "pass")
    if held[rank] > 2:
        return Tip(words("One more to go: {rank}. Pass for new cards.", rank=wanted), "pass")
    return Tip(words("Collect one rank: {rank}. The table has none, so pass.", rank=wanted), "pass")
