"""The command line. A mistake in it ends with one sentence and exit status 2."""

import argparse
import os
from collections.abc import Callable, Sequence
from datetime import date
from functools import partial, wraps
from typing import Any, NoReturn

from kortnet import __version__
from kortnet.cli.console import as_text, note
from kortnet.engine.game import MAX_PACE
from kortnet.engine.house_rules import Choices
from kortnet.engine.plaintext import tidy_name
from kortnet.engine.refusals import Refused
from kortnet.engine.seats import LEVELS, MAX_SEATS, MAX_TOURNAMENT_MATCHES
from kortnet.games import GAMES
from kortnet.net.address import DEFAULT_PORT, parse_address
from kortnet.present.explain import explain
from kortnet.text.language import language_named, languages
from kortnet.text.words import N_, Words

DEFAULT_SOLO_SIZE = 4
# argparse's own phrases, listed here so that they are in our catalogues.
_ARGPARSE_PHRASES = (
    N_("usage: "),
    N_("options"),
    N_("positional arguments"),
    N_("show this help message and exit"),
    N_("unrecognized arguments: %s"),
    N_("expected one argument"),
    N_("not allowed with argument %s"),
    N_("invalid choice: %(value)r (choose from %(choices)s)"),
)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        note(f"{self.prog}: {message.rstrip('.')}.")
        raise SystemExit(2)


def language_asked_for(line: Sequence[str]) -> str | None:
    """Read ahead of the rest, since even complaints about the rest must be in that language."""
    for word, following in zip(line, [*line[1:], ""], strict=False):
        flag, equals, value = word.partition("=")
        if flag == "--lang":
            return language_named(value if equals else following)
    return None


def parse_arguments(line: list[str], words: Words) -> argparse.Namespace:
    argparse._ = words  # type: ignore[attr-defined]  # it has no other hook for translation
    parser = _parser(words)
    arguments = parser.parse_args(line)
    if arguments.command is None:
        parser.print_help()
        raise SystemExit(0)
    if "password" in arguments and arguments.password is None:
        arguments.password = as_text(os.environ.get("KORTNET_PASSWORD", "")) or None
    try:
        if arguments.command in ("host", "play"):
            for flag in ("players", "bots", "resume") if arguments.tournament else ():
                if getattr(arguments, flag):
                    parser.error(_not_with("--tournament", f"--{flag}", words))
            _settle_table(arguments)
            for flag in ("headless", "plain", "json") if arguments.browser else ():
                if getattr(arguments, flag, False):
                    parser.error(_not_with("--browser", f"--{flag}", words))
            arguments.module = "browser.command" if arguments.browser else arguments.module
        elif arguments.command == "join" and arguments.address:
            # Several words, so that a pasted `kortnet join 192.168.1.20` works too.
            arguments.address = parse_address(" ".join(arguments.address))
        elif arguments.command == "stats":
            arguments.person = arguments.person and tidy_name(" ".join(arguments.person))
            if arguments.html and not arguments.html.lower().endswith((".html", ".htm")):
                raise Refused("html_file", text=arguments.html)  # it may be meant as a person
            if arguments.matches and arguments.html is not None:
                parser.error(_not_with("--html", "--matches", words))
    except Refused as refused:
        parser.error(explain(refused, words))
    return arguments


def _not_with(flag: str, other: str, words: Words) -> str:
    return f"{flag}: " + words("not allowed with argument %s") % other


def _parser(words: Words) -> _Parser:
    about = words("Vändåtta and Games in the terminal, across a local network.")
    parser = _Parser(prog="kortnet", description=about, allow_abbrev=False)
    parser.add_argument(
        "--version",
        action="version",
        version=f"kortnet {__version__}",
        help=words("show the version"),
    )
    _add_language(parser, words)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, module: str, meaning: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=meaning, description=meaning, allow_abbrev=False)
        added.set_defaults(module=module, never_host=False, browser=False, tournament=None)
        _add_language(added, words)
        return added

    play = command("play", "hosting", words("play against bots on this machine"))
    _add_table_flags(play, words)
    browser = words("also give a link for a browser on this machine")
    play.add_argument("--phones", action="store_true", default=None, help=browser)
    _add_seat_flags(play, words)

    learn = command("learn", "hosting", words("learn a game in a guided round"))
    learn.add_argument("game", nargs="?", type=_typed(GAMES.named, words), help=", ".join(GAMES))
    _add_pace(learn, words)
    _add_seat_flags(learn, words)

    host = command("host", "hosting", words("open a table for others to join"))
    _add_table_flags(host, words)
    length = _whole(1, MAX_TOURNAMENT_MATCHES, words)
    meaning = words("N matches for all, and a final")
    host.add_argument("--tournament", type=length, metavar="N", help=meaning)
    port = words("the TCP port; {port} or the next free one by default", port=DEFAULT_PORT)
    host.add_argument("--port", type=_whole(0, 65535, words), metavar="N", help=port)
    host.add_argument("--bind", metavar="ADDR", help=words("listen on this address alone"))
    host.add_argument("--headless", action="store_true", help=words("take no seat, and show a log"))
    phones = words("let browsers join; they may by default, unless there is a password")
    host.add_argument("--phones", action=argparse.BooleanOptionalAction, help=phones)
    host.add_argument(
        "--stay",
        action=argparse.BooleanOptionalAction,
        help=words("never let the table move by itself"),
    )
    add = host.add_mutually_exclusive_group().add_argument
    league = words("count the matches in this league, which is remembered")
    add("--league", type=_typed(partial(_league, words), words), metavar="NAME", help=league)
    none = words("no league, whatever was used last")
    add("--no-league", dest="league", action="store_const", const="", help=none)
    _add_password(host, words)
    forget = words("take away the password that was set on the host's page")
    host.add_argument("--no-password", action="store_true", help=forget)
    _add_seat_flags(host, words)

    join = command("join", "joining", words("sit down at a table"))
    address = words("as the host's screen shows it; without it, tables are searched for")
    join.add_argument("address", nargs="*", metavar="ADDR[:PORT]", help=address)
    join.add_argument("--watch", action="store_true", help=words("be a spectator"))
    league = words("share this league with the table, if it has that one or none")
    join.add_argument("--league", type=_typed(tidy_name, words), metavar="NAME", help=league)
    never = words("never be given the table")
    join.add_argument("--never-host", action="store_true", help=never)
    _add_password(join, words)
    _add_seat_flags(join, words)

    rules = command("rules", "rules", words("show the rules and the house rules"))
    rules.add_argument("game", nargs="?", type=_typed(GAMES.named, words), help=", ".join(GAMES))

    matches = command("matches", "matches", words("list the saved matches"))
    matches.add_argument("--files", action="store_true", help=words("also show each one's file"))
    as_json = words("one JSON object a line, for scripts")
    matches.add_argument("--json", action="store_true", help=as_json)

    _add_stats_flags(
        command("stats", "stats", words("show standings, or one person's record")), words
    )

    replay = command("replay", "replay", words("step through a saved match"))
    replay.add_argument("file", nargs="?", help=words("the latest match by default"))
    _add_interface_flags(replay, words)
    return parser


def _add_language(parser: argparse.ArgumentParser, words: Words) -> None:
    def language(typed: str) -> str:
        return language_named(typed) or typed

    parser.add_argument("--lang", type=language, choices=languages(), help=words("the language"))


def _add_table_flags(parser: argparse.ArgumentParser, words: Words) -> None:
    add = parser.add_argument
    add("--game", type=_typed(GAMES.named, words), help=", ".join(GAMES))
    seats = words("seats, bots included; the match starts when all are taken")
    add("--players", type=_whole(2, MAX_SEATS, words), metavar="N", help=seats)
    add("--bots", type=_whole(0, MAX_SEATS, words), metavar="N", help=words("bots that take seats"))
    add("--level", type=str.lower, choices=LEVELS, help=words("how well the bots play"))
    add("--preset", metavar="NAME", help=words("ready-made or saved rules, such as lunch"))
    rule = words("a house rule, as listed by kortnet rules; may be repeated")
    add("--rule", action="append", default=[], metavar="KEY=VALUE", help=rule)
    _add_pace(parser, words)
    resume = words("go on with the latest unfinished match, or with the one in FILE")
    add("--resume", nargs="?", const=True, default=False, metavar="FILE", help=resume)
    add("--browser", action="store_true", help=words("take your own seat in the default browser"))


def _add_stats_flags(parser: argparse.ArgumentParser, words: Words) -> None:
    add, name = parser.add_argument, _typed(tidy_name, words)
    add("person", nargs="*", metavar="NAME", help=words("whose record to show"))
    add("--league", type=name, metavar="NAME", help=words("only this league"))
    add("--game", type=_typed(GAMES.named, words), help=", ".join(GAMES))
    since = words("only from this day, such as 2026-12-01, 1 dec or 3 weeks")
    add("--since", type=_typed(partial(_date, words), words), metavar="DATE", help=since)
    form = parser.add_mutually_exclusive_group().add_argument
    form("--json", action="store_true", help=words("one JSON object a line, for scripts"))
    form("--csv", action="store_true", help=words("for a spreadsheet"))
    page = words("as a web page with a chart, in FILE if it is given")
    form("--html", nargs="?", const="", metavar="FILE", help=page)
    job = parser.add_mutually_exclusive_group().add_argument
    job("--matches", action="store_true", help=words("list the matches, each with its id"))
    job("--tournaments", action="store_true", help=words("list the tournaments, newest first"))
    merge = words("count the first spelling as the second")
    job("--merge", nargs=2, type=name, metavar="NAME", help=merge)
    job("--split", type=name, metavar="NAME", help=words("undo a merge"))
    job("--strike", metavar="ID", help=words("strike a wrong result out"))
    job("--unstrike", metavar="ID", help=words("count it again"))


def _league(words: Words, typed: str) -> str:
    from kortnet.present.standings import league_named

    return league_named(tidy_name(typed), words)


def _date(words: Words, typed: str) -> date:
    from kortnet.present.dates import read_date

    return read_date(typed, date.today(), words)


def _add_pace(parser: argparse.ArgumentParser, words: Words) -> None:
    meaning = words("scales the pauses made for people; 0 removes them")
    parser.add_argument("--pace", type=_typed(_pace, words), metavar="X", help=meaning)


def _add_password(parser: argparse.ArgumentParser, words: Words) -> None:
    meaning = words("the table's password; also from KORTNET_PASSWORD")
    parser.add_argument("--password", metavar="P", help=meaning)


def _add_seat_flags(parser: argparse.ArgumentParser, words: Words) -> None:
    add = parser.add_argument
    add("--name", type=_typed(tidy_name, words), help=words("your name, which is remembered"))
    add("--bell", action="store_true", help=words("ring at your turn and at “grip”"))
    _add_interface_flags(parser, words)


def _add_interface_flags(parser: argparse.ArgumentParser, words: Words) -> None:
    lines = parser.add_mutually_exclusive_group().add_argument
    lines("--plain", action="store_true", help=words("sentences instead of the full screen"))
    lines("--json", action="store_true", help=words("one JSON object a line, for scripts"))
    parser.add_argument("--ascii", action="store_true", help=words("draw without Unicode"))
    parser.add_argument(
        "--four-colours", action="store_true", help=words("one colour for each suit")
    )


def _typed(read: Callable[[str], Any], words: Words) -> Callable[[str], Any]:
    @wraps(read)
    def convert(typed: str) -> Any:
        try:
            return read(typed)
        except Refused as refused:
            raise argparse.ArgumentTypeError(explain(refused, words)) from None

    return convert


def _whole(least: int, most: int, words: Words) -> Callable[[str], Any]:
    def read(typed: str) -> int:
        if not (typed.strip().isdecimal() and len(typed) < 20 and least <= int(typed) <= most):
            raise Refused("flag_needs_whole", text=typed, least=least, most=most)
        return int(typed)

    return _typed(read, words)


def _pace(typed: str) -> float:
    try:
        if 0 <= (pace := float(typed.replace(",", "."))) <= MAX_PACE:
            return pace
    except ValueError:
        pass
    raise Refused("flag_needs_number", text=typed, most=MAX_PACE)


def _settle_table(arguments: argparse.Namespace) -> None:
    """Check the table's flags against each other, and work out `rules`, `players` and `bots`."""
    games = [arguments.game] if arguments.game else list(GAMES)
    rules: dict[str, Choices] = {}
    for typed in arguments.rule:
        key, equals, value = typed.partition("=")
        for game, chosen in GAMES.read_rule(games, key, value if equals else "on").items():
            rules[game] = rules.get(game, {}) | chosen
    players, bots = arguments.players, arguments.bots
    if arguments.command == "play":
        players = players or (DEFAULT_SOLO_SIZE if bots is None else bots + 1)
        bots = players - 1 if bots is None else bots
    bots = bots or 0
    sizes = {size for game in games for size in GAMES[game].sizes}
    if players and players not in sizes:
        raise Refused("bad_size", game=games[0], players=players)
    if bots > (players or max(sizes)):
        raise Refused("too_many_bots", bots=bots, most=players or max(sizes))
    arguments.rules, arguments.players, arguments.bots = rules, players, bots
