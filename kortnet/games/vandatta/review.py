"""The coach's look back at a round: the viewer's costliest moves, in words."""

from typing import NamedTuple

from kortnet.engine.cards import suit_of
from kortnet.engine.phrasebook import Names
from kortnet.games.vandatta.advice import CLEARLY_BETTER, Lapse, Silence, lapses, silences
from kortnet.games.vandatta.events import ForgotVarning
from kortnet.games.vandatta.moves import Play
from kortnet.games.vandatta.reasons import reason_for
from kortnet.games.vandatta.round_log import RoundLog
from kortnet.games.vandatta.rules import VandattaView
from kortnet.text.words import N_, Words

MAX_REMARKS = 2


class _Remark(NamedTuple):
    loss: float
    step: int
    text: str


def review(log: RoundLog, names: Names, words: Words) -> list[str]:
    """In the order of play."""
    remarks = [
        _Remark(lapse.loss, lapse.step, _on_lapse(lapse, reason, words))
        for lapse in lapses(log)
        if (reason := reason_for(lapse, names, words))
    ]
    remarks += [
        _Remark(silence.forgot.count * CLEARLY_BETTER, silence.step, _on_silence(silence, words))
        for silence in silences(log)
    ]
    costliest = sorted(remarks, reverse=True)[:MAX_REMARKS]
    return [remark.text for remark in sorted(costliest, key=lambda remark: remark.step)]


def _on_lapse(lapse: Lapse, reason: str, words: Words) -> str:
    better = _laid(lapse.better.first, words)
    if lapse.better.aces and not lapse.better.stranded:
        better = words(
            "{first}, then {second}", first=better, second=_laid(lapse.better.last, words)
        )
    moment = _moment(lapse.judge.view, lapse.made.first if lapse.made else None, words)
    return f"{moment} {words('Better was {play}: {reason}.', play=better, reason=reason)}"


def _on_silence(silence: Silence, words: Words) -> str:
    text = N_("That left one card, and saying “lappen” would have saved you from drawing {count}.")
    if isinstance(silence.forgot, ForgotVarning):
        text = N_("Saying “varning” with that play would have saved you from drawing {count}.")
    return (
        f"{_moment(silence.board, silence.play, words)} {words(text, count=silence.forgot.count)}"
    )


def _moment(board: VandattaView, play: Play | None, words: Words) -> str:
    top, hand = words.card(board.top), len(board.hand)
    if board.suit != suit_of(board.top):
        top = words("{cards} (naming {suit})", cards=top, suit=words.suits[board.suit])
    if play is None:
        return words("With {top} on the pile, you chose not to lay a card.", top=top)
    text = N_("With {top} on the pile and {count} cards in your hand, you laid {play}.")
    return words(text, top=top, count=hand, play=_laid(play, words))


def _laid(play: Play, words: Words) -> str:
    cards = words.cards(play.cards)
    if play.suit:
        return words("{cards} (naming {suit})", cards=cards, suit=words.suits[play.suit])
    if len(set(play.cards)) > 1:
        return words("{cards} ({card} on top)", cards=cards, card=words.card(play.cards[-1]))
    return cards
