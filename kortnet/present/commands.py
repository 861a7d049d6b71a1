"""The one table of commands. It gives the parser, `help`, the menus and the rows of keys."""

import re
from functools import partial
from typing import get_args

from kortnet.engine import actions
from kortnet.engine.house_rules import SWITCH
from kortnet.engine.screen import Sort
from kortnet.engine.seats import FACES, LEVELS, MAX_SEATS, Level
from kortnet.engine.table_view import TableView
from kortnet.engine.verbs import QUOTES, Button, Misuse, Parsed, Typed, Verb, alone, naming, taking
from kortnet.games import GAMES
from kortnet.present.standings import all_standings, league_named
from kortnet.present.summaries import LEVEL_NAMES
from kortnet.text.words import N_


def _level(typed: Typed) -> Level:
    for level in LEVELS:
        if typed.rest.casefold() in (level, typed.words(LEVEL_NAMES[level])):
            return level
    raise Misuse


def _rule(typed: Typed) -> actions.SetRule:
    if not (found := re.fullmatch(r"([^\s=]+)[\s=]+(.+)", typed.rest)):
        raise Misuse
    return actions.SetRule(*found.groups())


def _seat(typed: Typed) -> actions.MoveTo:
    found = re.fullmatch(r"(.+) ([0-9]{1,2})", typed.rest)
    if not found or not 0 < int(found[2]) <= MAX_SEATS:
        raise Misuse
    return actions.MoveTo(found[1], int(found[2]) - 1)


def _handicap(typed: Typed) -> actions.Handicap:
    if not (found := re.fullmatch(r"(.+) ([0-9]{1,3})", typed.rest)):
        raise Misuse
    return actions.Handicap(found[1], int(found[2]))


def _number(text: str) -> int:
    if not re.fullmatch("[0-9]{1,6}", text):
        raise Misuse
    return int(text)


def _is_word(typed: Typed, text: str, word: str) -> bool:
    return text.casefold() in (word, typed.words(word))


def _start(typed: Typed) -> actions.Start:
    if typed.rest and not _is_word(typed, typed.rest, N_("here")):
        raise Misuse
    return actions.Start(here=bool(typed.rest))


def _end(typed: Typed) -> actions.End:
    if _is_word(typed, typed.rest, N_("all")):
        return actions.End(everywhere=True)
    return actions.End(_number(typed.rest) if typed.rest else None)


def _split(typed: Typed) -> actions.Split:
    return actions.Split(_number(typed.rest) if typed.rest else None)


def _turns(typed: Typed) -> actions.TakeTurns:
    if SWITCH.get(typed.rest.casefold()) is False:
        return actions.TakeTurns("off")
    if _is_word(typed, typed.rest, N_("losers")):
        return actions.TakeTurns("losers")
    if _is_word(typed, typed.rest, N_("longest")) or SWITCH.get(typed.rest.casefold() or "on"):
        return actions.TakeTurns("longest")
    raise Misuse


def _tournament(typed: Typed) -> actions.HoldTournament:
    length, _space, pairs = typed.rest.partition(" ")
    if SWITCH.get(length.casefold()) is False:
        return actions.HoldTournament(0)
    is_drawn = _is_word(typed, pairs.strip(), N_("drawn"))
    if pairs and not (is_drawn or _is_word(typed, pairs.strip(), N_("kept"))):
        raise Misuse
    return actions.HoldTournament(_number(length), is_drawn)


def _include(typed: Typed) -> actions.Include:
    is_all = not typed.rest or _is_word(typed, typed.rest, N_("all"))
    return actions.Include(None if is_all else _number(typed.rest))


def _help(typed: Typed) -> Parsed:
    if typed.rest and not _is_word(typed, typed.rest, N_("all")):
        raise Misuse
    return "help all" if typed.rest else "help"


def _phones(typed: Typed) -> Parsed:
    if not (rest := typed.rest.casefold()):
        return "phones"
    if rest in SWITCH:
        return actions.Phones(SWITCH[rest])
    if rest == "renew":
        return actions.RenewLink()
    raise Misuse


def _replay(typed: Typed) -> actions.StepReplay:
    for jump in get_args(actions.Jump):
        if (typed.rest.casefold() or "end") == jump:
            return actions.StepReplay(jump)
    raise Misuse


def _league(typed: Typed) -> actions.SetLeague:
    return actions.SetLeague(league_named(typed.rest.strip(QUOTES), typed.words))


def _face(typed: Typed) -> actions.ChooseFace:
    if not re.fullmatch("[0-9]{1,2}", typed.rest) or not 0 < int(typed.rest) <= FACES:
        raise Misuse
    return actions.ChooseFace(int(typed.rest) - 1)


def _bot(typed: Typed) -> actions.AddBot:
    return actions.AddBot(_level(typed) if typed.rest else None)


def _sort(typed: Typed) -> Sort:
    if _is_word(typed, typed.rest, N_("suit")):
        return Sort("suit")
    if _is_word(typed, typed.rest, N_("rank")):
        return Sort("rank")
    raise Misuse


def _playing(table: TableView) -> list[str]:
    return [one.name for one in table.seats if not (one.bot or one.stand_in)]


def _with_bots(table: TableView) -> list[str]:
    return table.everyone + table.own.bots


def _ranked(table: TableView) -> set[str]:
    return {rank.name for standings in all_standings(table) for rank in standings.ranks}


# What `help` explains while a round is played. It only names the others then.
FOR_A_ROUND = ("pass", "look", "moves", "sort", "say", "rules", "scores", "quit")
_COMMANDS = [
    alone("pass", N_("want none of the table's cards, or end your turn"), actions.Pass()),
    alone("ready", N_("go on to the next round"), actions.Ready()),
    alone("look", N_("tell how things stand"), actions.Look()),
    alone("moves", N_("the round's last moves"), "moves"),
    taking("sort suit|rank", N_("the order of your hand"), _sort),
    naming("say TEXT", N_("chat"), actions.Say),
    alone("rules", N_("the rules as this table plays them"), "rules"),
    alone("scores", N_("the score sheet and the evening's tally"), "scores"),
    alone("standings", N_("the standings, and what the last match did to them"), "standings"),
    naming(
        "record NAME",
        N_("someone's form, rivals and rating"),
        actions.AskRecord,
        Button("elsewhere", whom=(N_("Whose record?"),), among=_ranked),
    ),
    alone("share", N_("exchange the table's league with it, or suggest your own"), actions.Share()),
    Verb(
        "iam [NAME]",
        N_("your name in the league; none if you are new"),
        lambda typed: actions.IAm(typed.rest),
        Button(
            "elsewhere",
            N_("I have played in the league"),
            when=lambda table, me: (
                me.name not in [*table.league_view.names, *table.league_view.merged]
            ),
            whom=(N_("Which of the league's players are you?"),),
            among=lambda table: table.league_view.unseated,
        ),
        actions.IAm,
    ),
    Verb("replay [back|forward|call|race|start|close]", N_("look back at the round"), _replay),
    alone("review", N_("the coach's word on your last round"), "review"),
    alone("ping", N_("everyone's delay to the host"), "ping"),
    Verb("phones [on|off|renew]", N_("the link for phones; the host can also change it"), _phones),
    alone(
        "pause",
        N_("pause the match, or ask the host to"),
        actions.Pause(),
        Button("menu", N_("Pause"), when=lambda table, me: not table.paused),
    ),
    alone(
        "continue",
        N_("go on after a pause"),
        actions.Pause(on=False),
        Button("menu", N_("Go on"), when=lambda table, me: table.paused),
    ),
    Verb(
        "end [TABLE|all]",
        N_("end the match early, as nobody's win"),
        _end,
        Button("menu", N_("End the match")),
    ),
    alone(
        "deal",
        N_("deal without waiting for everyone"),
        actions.Deal(),
        Button("menu", N_("Deal without waiting")),
    ),
    alone(
        "break",
        N_("sit matches out; in a match, a bot plays for you"),
        actions.Break(),
        Button("menu", N_("Take a break"), when=lambda table, me: not me.on_break),
    ),
    alone(
        "back",
        N_("play again after a break"),
        actions.Break(on=False),
        Button("menu", N_("I am back"), when=lambda table, me: me.on_break),
    ),
    naming(
        "relieve NAME",
        N_("take a bot's seat from the next deal"),
        actions.Relieve,
        Button(
            "menu",
            N_("Take a bot's seat"),
            whom=(N_("Whose seat? The result is yours if you play at least half of the match."),),
            among=lambda table: table.own.bots,
        ),
    ),
    alone("faster", N_("when only bots are left: speed them up"), actions.Hurry()),
    alone("skip", N_("when only bots are left: go to the result"), actions.Hurry(skip=True)),
    alone(
        "watch",
        N_("give up your seat between matches"),
        actions.Sit(on=False),
        Button(
            "menu",
            N_("Just watch"),
            when=lambda table, me: me.wants_seat or (table.seat is not None and not table.in_play),
        ),
    ),
    alone(
        "sit",
        N_("take a seat between matches"),
        actions.Sit(),
        Button(
            "menu",
            N_("Take a seat"),
            when=lambda table, me: table.seat is None and not me.wants_seat,
        ),
    ),
    alone("tables", N_("who plays at which table"), "tables"),
    taking("table N", N_("go to that table"), lambda typed: actions.GoTo(_number(typed.rest))),
    naming("name NEW", N_("correct your name, also in this evening's results"), actions.Rename),
    taking(f"face 1–{FACES}", N_("choose your face"), _face),
    Verb("help [all]", N_("the commands that you can give now, or all of them"), _help),
    alone("quit", N_("leave the table"), "quit"),
    # The leader's
    naming(f"game {'|'.join(GAMES)}", N_("choose the game"), actions.ChooseGame),
    taking("league NAME|off", N_("count the coming matches in a league"), _league),
    Verb("include [NUMBER]", N_("count this evening's earlier matches in the league"), _include),
    naming(
        "merge NAME NAME",
        N_("count the first spelling as the second"),
        actions.MergeNames,
        Button(
            "corrections",
            N_("Merge two names"),
            when=lambda table, me: table.league_view.names,
            whom=(N_("Which name is a second spelling of someone?"), N_("Who is {who} really?")),
            among=lambda table: {*table.league_view.names, *table.everyone},
        ),
    ),
    naming(
        "unmerge NAME",
        N_("undo a merge"),
        actions.MergeNames,
        Button(
            "corrections",
            N_("Undo a merge"),
            whom=(N_("Who is a person apart after all?"),),
            among=lambda table: table.league_view.merged,
        ),
    ),
    naming("strike NUMBER|ID", N_("strike a wrong result out"), actions.StrikeResult),
    naming("unstrike NUMBER|ID", N_("count it again"), partial(actions.StrikeResult, on=False)),
    taking("rule KEY=VALUE", N_("set a house rule"), _rule),
    Verb("bot [easy|normal|hard]", N_("add a bot"), _bot, Button("lobby", N_("add a bot"), "b")),
    taking(
        "level easy|normal|hard",
        N_("how well the bots play"),
        lambda typed: actions.SetLevel(_level(typed)),
    ),
    taking("seat NAME NUMBER", N_("move someone to a seat, counted from 1"), _seat),
    naming(
        "pair NAME NAME",
        N_("make two players partners"),
        actions.Pair,
        Button(
            "elsewhere",
            N_("Choose partners"),
            whom=(N_("Who gets a new partner?"), N_("Who plays with {who}?")),
            among=_with_bots,
        ),
    ),
    alone(
        "shuffle",
        N_("draw the seats by lot"),
        actions.Shuffle(),
        Button("lobby", N_("draw seats"), "s", when=lambda table, me: len(table.seats) > 2),
    ),
    taking("handicap NAME NUMBER", N_("deal someone so many cards fewer; 0 ends it"), _handicap),
    naming("save NAME", N_("keep these rules under a name, for preset"), actions.SaveRules),
    naming("forget NAME", N_("forget saved rules"), partial(actions.SaveRules, on=False)),
    naming("preset NAME", N_("use a ready-made choice of rules, such as lunch"), actions.UsePreset),
    Verb("start [here]", N_("start a match, at every table that is free"), _start),
    Verb("split [N]", N_("spread everyone over several tables"), _split),
    Verb("turns [longest|losers|off]", N_("who makes room for the queue after a match"), _turns),
    taking("tournament N|off [kept|drawn]", N_("N matches for all, and a final"), _tournament),
    alone("lobby", N_("go back to the lobby after a match"), actions.ToLobby()),
    naming(
        "standin NAME",
        N_("let a bot play for someone"),
        actions.StandIn,
        Button(
            "manage",
            N_("Let a bot play for someone"),
            whom=(N_("Let a bot play for whom?"),),
            among=_playing,
        ),
    ),
    naming(
        "wait NAME",
        N_("keep waiting for someone who is away"),
        partial(actions.StandIn, on=False),
        Button("elsewhere", N_("Keep waiting for someone"), whom=(N_("Keep waiting for whom?"),)),
    ),
    naming(
        "bench NAME",
        N_("have someone watch instead of play"),
        actions.Bench,
        Button(
            "manage",
            N_("Leave someone out of the draw"),
            when=lambda table, me: table.tournament,
            whom=(N_("Who sits out?"),),
        ),
    ),
    alone(
        "lock",
        N_("keep newcomers out"),
        actions.Lock(),
        Button(
            "manage",
            N_("Lock the table"),
            when=lambda table, me: not table.locked,
            needs_company=True,
        ),
    ),
    alone(
        "unlock",
        N_("let newcomers in"),
        actions.Lock(on=False),
        Button("manage", N_("Unlock the table"), when=lambda table, me: table.locked),
    ),
    naming(
        "remove NAME",
        N_("send someone away for the evening"),
        actions.Remove,
        Button("manage", N_("Remove someone"), whom=(N_("Remove whom?"),)),
    ),
    naming(
        "allow NAME",
        N_("undo a removal, or give someone their seat on a new device"),
        actions.Allow,
        Button(
            "manage",
            N_("Undo a removal"),
            whom=(N_("Let whom back in?"),),
            among=lambda table: table.removed,
        ),
    ),
    naming(
        "deny NAME",
        N_("turn down the device that asks for a seat"),
        partial(actions.Allow, on=False),
    ),
    naming(
        "handover NAME",
        N_("move the table to someone's laptop"),
        actions.Handover,
        Button(
            "manage",
            N_("Move the table to another laptop"),
            whom=(N_("Whose laptop takes the table?"),),
        ),
    ),
    naming(
        "lead NAME",
        N_("give someone else the controls"),
        actions.Lead,
        Button(
            "manage", N_("Give someone else the controls"), whom=(N_("Who should run the table?"),)
        ),
    ),
]
COMMANDS = {verb.name: verb for verb in _COMMANDS}
