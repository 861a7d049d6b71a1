"""How things stand, in sentences and small tables that both interfaces show."""

from collections import Counter
from collections.abc import Sequence

from kortnet.client.mirror import Mirror
from kortnet.rules.cards import Card, rank_of
from kortnet.rules.game import MatchView, RoundResult
from kortnet.rules.games import GamesView, partner_of
from kortnet.rules.house import Choices, house_rules, with_defaults
from kortnet.rules.moves import Move, Play
from kortnet.rules.outcomes import Refused
from kortnet.rules.vandatta import VandattaView, penalty
from kortnet.text.language import _
from kortnet.text.names import GAME_TITLES, listed, milliseconds, suit_words
from kortnet.text.rulebook import HOUSE_RULES, rule_paragraphs, rule_value
from kortnet.text.sentences import SpellCard, explain


def join_line(address: str) -> str:
    # A shell would take the brackets of an IPv6 address for a pattern.
    return f'kortnet join "{address}"' if "[" in address else f"kortnet join {address}"


def what_is_missing(mirror: Mirror) -> str:
    table = mirror.table
    if table.game and table.size and len(table.seats) < table.size:
        return _("The match starts by itself when all {size} seats are taken.").format(
            size=table.size
        )
    return explain(table.missing.code, table.missing.details) if table.missing else ""


def unusual_rules(mirror: Mirror) -> str:
    """For those who never saw the lobby, because their arrival started the match."""
    game, chosen = mirror.table.game or "", mirror.table.rules
    changed = [
        f"{_(label)} {rule_value(chosen[key])}"
        for key, (label, _meaning) in HOUSE_RULES.get(game, {}).items()
        if key in chosen and chosen[key] != house_rules(game)[key].default
    ]
    return _("House rules: {rules}.").format(rules=", ".join(changed)) if changed else ""


def why_halted(mirror: Mirror) -> str:
    table = mirror.table
    if table.paused:
        return _("The host has paused the match.")
    if table.waiting:
        names = listed([mirror.names[seat] for seat in table.waiting])
        if len(table.waiting) > 2:
            names = _("{count} players").format(count=len(table.waiting))
        return _("Waiting for {who} to come back.").format(who=names)
    return ""


def awaited_for_next_round(mirror: Mirror) -> list[int]:
    board = mirror.board
    return [
        seat
        for seat, person in enumerate(mirror.table.seats)
        if not (person.bot or person.stand_in or seat in board.ready)
        and not (isinstance(board, VandattaView) and board.out[seat])
    ]


def how_round_ended(result: RoundResult, names: Sequence[str]) -> str:
    who = "" if result.seat is None else names[result.seat]
    shown = listed([name for name, hand in zip(names, result.hands, strict=True) if hand])
    sentences = {
        "went_out": _("{who} laid the last card and wins the round."),
        "blocked": _("Nobody could play or draw, so everyone takes penalties."),
        "games": _("{who} called games, and {shown} had four alike: +1."),
        "dobbelgames": _("{who} called dobbelgames, and both had four alike: +2."),
        "motgames": _("{who} called motgames, and {shown} had four alike: +1."),
        "empty_stock": _("The stock ran out before anyone made a right call."),
    }
    return sentences.get(result.reason, "").format(who=who, shown=shown)


def who_won(winners: Sequence[int], names: Sequence[str]) -> str:
    if len(winners) == len(names):
        return _("The match ends in a draw.")
    who = listed([names[seat] for seat in winners])
    sentence = _("{who} wins the match!") if len(winners) == 1 else _("{who} win the match!")
    return sentence.format(who=who)


def penalty_sum(hand: Sequence[Card]) -> str:
    """Such as `25 + 3×5`."""
    counts = sorted(Counter(map(penalty, hand)).items(), reverse=True)
    return " + ".join(f"{count}×{points}" if count > 1 else str(points) for points, count in counts)


def sides(board: MatchView, names: Sequence[str]) -> list[tuple[int, str]]:
    """Those who have a score of their own, players or teams: a seat of each, and their names."""
    if not isinstance(board, GamesView):
        return list(enumerate(names))
    return [
        (seat, f"{names[seat]} & {names[partner_of(seat, len(names))]}")
        for seat in range(len(names) // 2)
    ]


def hinted_move(mirror: Mirror) -> Move:
    board = mirror.board
    if not isinstance(board, VandattaView) or board.phase != "playing" or board.turn != board.seat:
        raise Refused("no_hint")
    from kortnet.bots.vandatta import hint  # most guests never ask, and all want a fast start

    return hint(board)


def hint_sentence(move: Move, spell_card: SpellCard) -> str:
    if not isinstance(move, Play):
        return _("Hint: draw a card.")
    cards = listed([spell_card(card) for card in move.cards])
    if move.suit and rank_of(move.cards[0]) == "8":
        sentence = _("Hint: lay {cards} and name {suit}.")
        return sentence.format(cards=cards, suit=suit_words()[move.suit])
    return _("Hint: lay {cards}.").format(cards=cards)


def rules_page(game: str, chosen: Choices) -> list[str]:
    """Paragraphs: the rules under these house rules, and then the house rules one by one."""
    rules = with_defaults(game, chosen)
    page = [GAME_TITLES[game], *rule_paragraphs(game, rules), _("House rules")]
    for key, (label, meaning) in HOUSE_RULES[game].items():
        page.append(f"{_(label)} ({key}): {rule_value(rules[key])}. {_(meaning)}")
    return page


def tally_lines(mirror: Mirror) -> list[str]:
    tally, lines = mirror.table.tally, []
    for heading, counts in (
        (_("Matches won"), tally.wins),
        (_("Right calls"), tally.right_calls),
        (_("Wrong calls"), tally.wrong_calls),
    ):
        if counts:
            ranked = (f"{name} {count}" for name, count in Counter(counts).most_common())
            lines.append(f"{heading}: {', '.join(ranked)}.")
    for sentence, feat in (
        (_("Quickest grab: {who}, {ms} ms after “grip”."), tally.quickest_grab),
        (_("Closest race: {who} beat {other} by {ms} ms."), tally.closest_race),
    ):
        if feat:
            lines.append(
                sentence.format(who=feat.who, other=feat.against, ms=milliseconds(feat.ms))
            )
    return lines or [_("No match has been finished yet.")]
