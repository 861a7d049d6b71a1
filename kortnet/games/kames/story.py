"""A round's story in a few sentences, as one viewer may know it."""

from collections.abc import Sequence

from kortnet.engine.events import Event
from kortnet.engine.phrasebook import Names
from kortnet.games.kames.events import HadGames, HadSignalled
from kortnet.games.kames.rules import KamesView, has_games, partner_of
from kortnet.text.words import N_, Words

# By whether it was the viewer who signalled, and by who then called.
_SIGNALS = {
    (True, "them"): N_("You signalled {seconds} s before their call."),
    (True, "partner"): N_("You signalled {seconds} s before your partner's call."),
    (True, "nobody"): N_("You signalled {seconds} s before the end."),
    (False, "them"): N_("{who} signalled to you {seconds} s before their call."),
    (False, "partner"): N_("{who} signalled to you {seconds} s before your call."),
    (False, "nobody"): N_("{who} signalled to you {seconds} s before the end."),
}


def round_story(board: KamesView, told: Sequence[Event], names: Names, words: Words) -> list[str]:
    """After a resume or a move of the table, it has no times."""
    if not (board.result and board.open_hands):
        return []
    times = {event.seat: event.ms for event in told if isinstance(event, HadGames)}
    holders = [seat for seat, hand in enumerate(board.open_hands) if has_games(hand)]
    holders.sort(key=lambda seat: -times.get(seat, 0))
    listed = [
        words("{who} for {seconds} s", who=names[seat], seconds=words.decimal(times[seat] / 1000))
        if seat in times
        else names[seat]
        for seat in holders
    ]
    story = [
        words("Had four alike: {who}.", who=words.listed(listed))
        if holders
        else words("Nobody had four alike.")
    ]
    signals = [event for event in told if isinstance(event, HadSignalled)]
    for signal in signals:
        template = _SIGNALS[signal.seat == board.seat, _caller(board, signal)]
        seconds = words.decimal(signal.ms / 1000)
        story.append(words(template, who=names[signal.seat], seconds=seconds))
    silent = board.seat in times and all(signal.seat != board.seat for signal in signals)
    if silent and board.rules.signals != "real" and not _we_called(board):
        story.append(words("You never signalled."))
    return story


def _we_called(board: KamesView) -> bool:
    caller = board.result.seat if board.result else None
    return caller is not None and board.seat in (caller, partner_of(caller, len(board.cards)))


def _caller(board: KamesView, signal: HadSignalled) -> str:
    caller = board.result.seat if board.result else None
    if caller in (None, signal.seat):
        return "nobody"
    return "partner" if caller == signal.other else "them"
