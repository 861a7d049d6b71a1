"""How things stand, in sentences that several parts of the model use."""

from collections.abc import Sequence

from kortnet.engine.game import RoundResult
from kortnet.engine.house_rules import Choices
from kortnet.engine.phrasebook import Names
from kortnet.engine.spec import SomeSpec
from kortnet.engine.table_view import TableView
from kortnet.games import GAMES
from kortnet.present.explain import explain
from kortnet.present.standings import evening_lines
from kortnet.text.words import N_, Words

LEVEL_NAMES = {"easy": N_("easy"), "normal": N_("normal"), "hard": N_("hard")}


def join_line(address: str) -> str:
    # A shell would take the brackets of an IPv6 address for a pattern.
    return f'kortnet join "{address}"' if "[" in address else f"kortnet join {address}"


def what_is_missing(table: TableView, words: Words) -> str:
    if table.game and table.size and len(table.seats) < table.size:
        return words("The match starts by itself when all {size} seats are taken.", size=table.size)
    return explain(table.missing, words) if table.missing else ""


def unusual_rules(game: SomeSpec, chosen: Choices, words: Words) -> str:
    """Those that differ from the traditional game's."""
    rules = game.with_defaults(chosen)
    return ", ".join(
        words(rule.label) + ("" if rules[key] is True else f": {rule.value(rules[key], words)}")
        for key, rule in game.rule_words.items()
        if rules[key] != game.house_rules[key].default and rule.matters(rules)
    )


def why_halted(table: TableView, words: Words) -> str:
    if table.doubt and table.doubt.went_on_at:
        text = N_("The match went on at {who}'s laptop, and waits for {who} to join.")
        return words(text, who=table.doubt.went_on_at)
    if table.doubt and table.doubt.awaited:
        text = N_("Waiting for {who}, who may have played on without this laptop.")
        return words(text, who=named_or_counted(table.doubt.awaited, words))
    if table.paused:
        return words("The match is paused.")
    if not table.waiting:
        return ""
    who = named_or_counted([table.seats[seat].name for seat in table.waiting], words)
    return words("Waiting for {who} to come back.", who=who)


def named_or_counted(names: Names, words: Words) -> str:
    return words("{count} players", count=len(names)) if len(names) > 2 else words.listed(names)


def how_round_ended(game: SomeSpec, result: RoundResult, names: Names, words: Words) -> str:
    if not (sentence := game.phrases.endings.get(result.reason)):
        return ""
    shown = words.listed([name for name, hand in zip(names, result.hands, strict=True) if hand])
    return words(sentence, who="" if result.seat is None else names[result.seat], shown=shown)


def who_won(winners: Sequence[int], names: Names, words: Words) -> str:
    if not winners:
        return words("The match was ended early, and nobody wins it.")
    if len(winners) == len(names):
        return words("The match ends in a draw.")
    sentence = N_("{who} wins the match!") if len(winners) == 1 else N_("{who} win the match!")
    return words(sentence, who=words.listed([names[seat] for seat in winners]))


def team_by_seat(game: SomeSpec | None, size: int) -> dict[int, int]:
    teams = game.rules.teams(size) if game else ()
    return {seat: number for number, team in enumerate(teams) for seat in team}


def sides(game: SomeSpec, names: Names) -> list[tuple[tuple[int, ...], str]]:
    """Those who have a score of their own, players or teams: their seats and their names."""
    teams = game.rules.teams(len(names)) or [(seat,) for seat in range(len(names))]
    return [(team, " & ".join(names[seat] for seat in team)) for team in teams]


def score_line(game: SomeSpec, names: Names, points: Sequence[int]) -> str:
    return ", ".join(f"{name} {points[seats[0]]}" for seats, name in sides(game, names))


def tally_lines(table: TableView, words: Words) -> list[str]:
    lines = [statistic.line(table.tally, words) for statistic in GAMES.statistics.values()]
    lines = [*evening_lines(table.results, words), *lines]
    return list(filter(None, lines)) or [words("No match has been finished at this table yet.")]
