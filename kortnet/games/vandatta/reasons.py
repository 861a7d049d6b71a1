"""Why one plan beats another: of the plain facts in its favour, the one that `hard` weighs most."""

from collections.abc import Iterator

from kortnet.engine.cards import rank_of
from kortnet.engine.phrasebook import Names
from kortnet.games.vandatta.advice import Lapse
from kortnet.games.vandatta.bot.judge import Judge
from kortnet.games.vandatta.bot.options import Plan
from kortnet.text.words import N_, Words

NEARLY_OUT = 3  # cards
# Smaller differences than these are not worth a sentence.
MUCH_FEWER_POINTS = 0.8
MORE_LIKELY = 0.1

# The features that each kind of reason stands for.
_EIGHTS = ("eights", "eight_to_finish")
_ACES = ("lays_aces", "stranded", "aces", "ace_to_finish", "aces_with_sequel", "sequel_to_finish")
_RANKS = ("plain_ranks", "plain_ranks_squared", "behind")
_POINTS = (
    "points",
    "points_at_risk",
    "points_when_behind",
    "points_if_next_goes_out",
    "points_if_later_goes_out",
    "surcharge",
    "surcharge_at_risk",
    "surcharge_if_next_goes_out",
)
_BLOCKING = ("next_is_blocked", "blocked_to_finish", "next_passes", "next_drew_on_suit")
_THREAT = ("points_if_next_goes_out", "surcharge_if_next_goes_out")
_FOLLOWING = (
    "suits",
    "cards_in_suit",
    "suit_to_finish",
    "follows_next",
    "follows_next_to_finish",
    "follows_unseen",
    "follows_unseen_to_finish",
    "follows_previous",
)

Reason = tuple[tuple[str, ...], str]


def reason_for(lapse: Lapse, names: Names, words: Words) -> str:
    """A clause, or nothing if no plain fact speaks for the better plan."""
    if lapse.made is None or not lapse.better.kept:
        return words("you would have won the round then and there")
    comparison = _Comparison(lapse.judge, lapse.made, lapse.better, names, words)
    weighed = [(comparison.gain(features), text) for features, text in comparison.reasons()]
    gain, text = max(weighed, default=(0, ""))
    return text if gain > 0 else ""


class _Comparison:
    def __init__(self, judge: Judge, made: Plan, better: Plan, names: Names, words: Words) -> None:
        self._judge, self._made, self._better = judge, made, better
        self._names, self._words = names, words
        self._was, self._could_be = judge.features(made), judge.features(better)

    def gain(self, features: tuple[str, ...]) -> float:
        return self._judge.weigh({name: self._more(name) for name in features})

    def reasons(self) -> Iterator[Reason]:
        yield from self._aces()
        # After an ace the turn went on, so what it left behind was not decided by this move.
        if not self._made.aces:
            yield from self._hand()
            yield from self._points()
            if not self._better.stranded:
                yield from self._pile()

    def _more(self, feature: str) -> float:
        return self._could_be[feature] - self._was[feature]

    def _aces(self) -> Iterator[Reason]:
        words, made, better = self._words, self._made, self._better
        if made.stranded and not better.stranded and len(made.first.cards) == made.aces:
            yield _ACES, words("after the ace it was your turn again, with nothing that fitted")
        elif better.aces and not made.aces:
            yield _ACES, words("an ace makes every opponent draw, and then you go again")
        elif made.aces and not better.aces and self._judge.shortest_hand > NEARLY_OUT:
            yield _ACES, words("nobody was nearly out, so the ace was worth saving")

    def _hand(self) -> Iterator[Reason]:
        words = self._words
        if self._more("eights") > 0:
            yield _EIGHTS, words("an eight is worth saving for when nothing else fits")
        fewer, more = (len(set(map(rank_of, plan.kept))) for plan in (self._better, self._made))
        if fewer < more and self._more("plain_ranks") < 0:
            text = N_(
                "a turn gets rid of one rank, and you would have had {fewer} ranks, not {more}"
            )
            yield _RANKS, words(text, fewer=fewer, more=more)

    def _points(self) -> Iterator[Reason]:
        judge, board, words = self._judge, self._judge.view, self._words
        fewer, more = int(self._could_be["points"]), int(self._was["points"])
        target = board.rules.target
        if fewer < target - board.scores[board.turn] <= more:
            text = N_(
                "being caught with {more} points would take you to the limit of {target}, "
                "and {fewer} would not"
            )
            yield _POINTS, words(text, fewer=fewer, more=more, target=target)
        elif fewer <= more * MUCH_FEWER_POINTS and judge.shortest_hand <= NEARLY_OUT:
            who = self._names[min(judge.opponents, key=board.cards.__getitem__)]
            text = words.plural(
                "{who} had only {count} card left, and you would have risked {fewer} points "
                "instead of {more}",
                "{who} had only {count} cards left, and you would have risked {fewer} points "
                "instead of {more}",
                judge.shortest_hand,
                who=who,
                fewer=fewer,
                more=more,
            )
            yield _POINTS, text

    def _pile(self) -> Iterator[Reason]:
        words, suit = self._words, self._better.suit
        if self._more("next_is_blocked") >= MORE_LIKELY:
            text = N_("going by the cards so far, {who} was less likely to be able to follow")
            if self._more("next_drew_on_suit") > 0:
                text = N_("{who} had drawn on {suit} earlier, and was less likely to follow now")
            who = self._names[self._judge.next_seat]
            threat = _THREAT if self._more("points") >= 0 else ()
            yield _BLOCKING + threat, words(text, who=who, suit=words.suits[suit])
        if self._could_be["cards_in_suit"] and not self._was["cards_in_suit"]:
            text = N_("the suit to follow would have been {suit}, which you still held")
            yield _FOLLOWING, words(text, suit=words.suits[suit])
        elif self._more("follows_next") + self._more("follows_unseen") >= MORE_LIKELY:
            text = N_("your remaining cards would have been likelier to fit next time")
            yield _FOLLOWING, words(text)
