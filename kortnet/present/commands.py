"""Typed commands, for the line interface and for the chat line's slash."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from typing import get_args

from kortnet.client.mirror import Mirror
from kortnet.engine import actions
from kortnet.engine.actions import Action
from kortnet.engine.house_rules import SWITCH, nearest
from kortnet.engine.permission import refusal
from kortnet.engine.phrasebook import Names
from kortnet.engine.plaintext import MAX_NAME, harmless, name_key
from kortnet.engine.refusals import Refused
from kortnet.engine.seats import FACES, LEVELS, MAX_SEATS, Level
from kortnet.engine.spec import SomeSpec
from kortnet.engine.verbs import Misuse, Parsed, Typed, Verb, alone, taking
from kortnet.games import GAMES
from kortnet.present.explain import this_game_first
from kortnet.present.standings import league_named
from kortnet.present.summaries import LEVEL_NAMES
from kortnet.present.tables import everyone
from kortnet.text.language import languages
from kortnet.text.words import N_, Words
from kortnet.wire.limits import MAX_CHAT

_SYNONYMS = {"?": "help", "exit": "quit", "again": "start", "kick": "remove", "resume": "continue"}
_BETWEEN_NAMES, _QUOTES = ("and", "&", "+", "=", "into", "och", "og", "med"), '"“”'


def parse_at(mirror: Mirror, line: str, words: Words) -> Parsed:
    return parse(
        line,
        words,
        mirror.names,
        mirror.game,
        [*mirror.table.league_view.names, *everyone(mirror.table)],
    )


def parse(
    line: str, words: Words, names: Names = (), game: SomeSpec | None = None, league: Names = ()
) -> Parsed:
    word, _space, rest = harmless(line).strip().partition(" ")
    name = word.casefold().lstrip("/").rstrip("!.,") or word
    if not (verb := _verb_named(_SYNONYMS.get(name, name), words, game)):
        known = (one for verb in verbs(game) for one in (verb.name, *verb.synonyms(words)))
        raise Refused("unknown_command", text=word, nearest=nearest(name[:40], known))
    try:
        parsed = verb.read(Typed(rest.strip(), names, words, league))
    except Misuse:
        raise Refused("usage", text=verb.form) from None
    if isinstance(parsed, actions.Say) and len(parsed.text) > MAX_CHAT:
        raise Refused("long_chat", most=MAX_CHAT)
    return parsed


def _verb_named(name: str, words: Words, game: SomeSpec | None) -> Verb | None:
    """In English, in the typist's language, and then in any: English names never change meaning."""
    name = unicodedata.normalize("NFC", name)
    if english := next((verb for verb in verbs(game) if verb.name == name), None):
        return english
    for language in (words.language, *languages()):
        spoken = GAMES.words(language)
        if local := next((verb for verb in verbs(game) if name in verb.synonyms(spoken)), None):
            return local
    return None


def verbs(game: SomeSpec | None = None) -> Iterator[Verb]:
    """Other games' too, so that the table can say why they are of no use now."""
    yield from (*_FOR_ALL, *_FOR_THE_LEADER)
    for spec in this_game_first(game):
        yield from spec.phrases.verbs


def name_in(words: Words, command: str) -> str:
    return words(f"/{command}").split()[0].removeprefix("/")


def help_lines(game: SomeSpec | None, words: Words, mirror: Mirror | None = None) -> list[str]:
    """With a `mirror`, only the commands that its viewer may give just now."""
    general = [*_FOR_ALL, *_FOR_THE_LEADER]
    if mirror:
        general = [verb for verb in general if _is_of_use(verb, mirror, words)]
    return [
        verb.form
        + "".join(f" ({name})" for name in verb.synonyms(words)[:1])
        + f": {words(verb.meaning)}"
        for verb in [*(game.phrases.verbs if game else ()), *general]
    ]


def _is_of_use(verb: Verb, mirror: Mirror, words: Words) -> bool:
    """Whether it is permitted when it is typed as its form shows, about anyone."""
    table = mirror.table
    names = [*everyone(table), *table.own.bots, *table.removed]
    required = re.sub(r"\[.*?\]|[|–]\S+", "", verb.form).split()[1:]
    for name, other in zip(names, [*names[1:], mirror.name], strict=False):
        fillings = {"NAME": iter([name, other]), "N": iter("1"), "NUMBER": iter("1")}
        rest = " ".join(next(fillings[word]) if word in fillings else word for word in required)
        parsed = verb.read(Typed(rest, names, words, names))
        if isinstance(parsed, str) or not refusal(parsed, mirror):
            return True
    return False


def _with_rest(make: Callable[[str], Action]) -> Callable[[Typed], Action]:
    return lambda typed: make(typed.rest)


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


def _two_names(rest: str, names: Names) -> tuple[str, str]:
    """Names may have spaces in them, so the line is split where both halves are names."""
    parts, known = rest.replace(",", " ").split(), set(map(name_key, names))
    if not 2 <= len(parts) <= MAX_NAME:
        raise Misuse
    ways = [
        (" ".join(parts[:at]).strip(_QUOTES), " ".join(parts[at + gap :]).strip(_QUOTES))
        for at in range(1, len(parts))
        for gap in range(1 + (parts[at].casefold() in _BETWEEN_NAMES and at + 1 < len(parts)))
    ]
    return max(ways, key=lambda way: sum(name_key(name) in known for name in way))


def _pair(typed: Typed) -> actions.Pair:
    return actions.Pair(*_two_names(typed.rest, [*typed.names, *typed.league_names]))


def _merge(typed: Typed) -> actions.MergeNames:
    return actions.MergeNames(*_two_names(typed.rest, typed.league_names))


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


def _replay(typed: Typed) -> actions.LookBack:
    for jump in get_args(actions.Jump):
        if (typed.rest.casefold() or "end") == jump:
            return actions.LookBack(jump)
    raise Misuse


def _league(typed: Typed) -> actions.SetLeague:
    return actions.SetLeague(league_named(typed.rest.strip(_QUOTES), typed.words))


def _face(typed: Typed) -> actions.ChooseFace:
    if not re.fullmatch("[0-9]{1,2}", typed.rest) or not 0 < int(typed.rest) <= FACES:
        raise Misuse
    return actions.ChooseFace(int(typed.rest) - 1)


def _bot(typed: Typed) -> actions.AddBot:
    return actions.AddBot(_level(typed) if typed.rest else None)


_FOR_ALL = [
    alone("pass", N_("want none of the table's cards, or end your turn"), actions.Pass()),
    alone("ready", N_("go on to the next round"), actions.Ready()),
    alone("look", N_("tell how things stand"), actions.Look()),
    taking("say TEXT", N_("chat"), lambda typed: actions.Say(typed.rest)),
    alone("rules", N_("the rules as this table plays them"), "rules"),
    alone("scores", N_("the score sheet and the evening's tally"), "scores"),
    alone("standings", N_("the standings, and what the last match did to them"), "standings"),
    taking("record NAME", N_("someone's form, rivals and rating"), _with_rest(actions.AskRecord)),
    alone("share", N_("exchange the table's league with it, or suggest your own"), actions.Share()),
    Verb("iam [NAME]", N_("your name in the league; none if you are new"), _with_rest(actions.IAm)),
    Verb("replay [back|forward|call|race|start|close]", N_("look back at the round"), _replay),
    alone("review", N_("the coach's word on your last round"), "review"),
    alone("ping", N_("everyone's delay to the host"), "ping"),
    Verb("phones [on|off|renew]", N_("the link for phones; the host can also change it"), _phones),
    alone("break", N_("sit matches out; in a match, a bot plays for you"), actions.Break()),
    alone("back", N_("play again after a break"), actions.Break(on=False)),
    alone("pause", N_("pause the match, or ask the host to"), actions.Pause()),
    taking("relieve NAME", N_("take a bot's seat from the next deal"), _with_rest(actions.Relieve)),
    alone("faster", N_("when only bots are left: speed them up"), actions.Hurry()),
    alone("skip", N_("when only bots are left: go to the result"), actions.Hurry(skip=True)),
    alone("watch", N_("give up your seat between matches"), actions.Sit(on=False)),
    alone("sit", N_("take a seat between matches"), actions.Sit()),
    alone("tables", N_("who plays at which table"), "tables"),
    taking("table N", N_("go to that table"), lambda typed: actions.GoTo(_number(typed.rest))),
    taking(
        "name NEW",
        N_("correct your name, also in this evening's results"),
        _with_rest(actions.Rename),
    ),
    taking(f"face 1–{FACES}", N_("choose your face"), _face),
    Verb("help [all]", N_("the commands that you can give now, or all of them"), _help),
    alone("quit", N_("leave the table"), "quit"),
]
_FOR_THE_LEADER = [
    taking(f"game {'|'.join(GAMES)}", N_("choose the game"), _with_rest(actions.ChooseGame)),
    taking("league NAME|off", N_("count the coming matches in a league"), _league),
    Verb("include [NUMBER]", N_("count this evening's earlier matches in the league"), _include),
    taking("merge NAME NAME", N_("count the first spelling as the second"), _merge),
    taking("unmerge NAME", N_("undo a merge"), _with_rest(actions.MergeNames)),
    taking("strike NUMBER|ID", N_("strike a wrong result out"), _with_rest(actions.StrikeResult)),
    taking(
        "unstrike NUMBER|ID",
        N_("count it again"),
        lambda typed: actions.StrikeResult(typed.rest, on=False),
    ),
    taking("rule KEY=VALUE", N_("set a house rule"), _rule),
    Verb("bot [easy|normal|hard]", N_("add a bot"), _bot),
    taking(
        "level easy|normal|hard",
        N_("how well the bots play"),
        lambda typed: actions.SetLevel(_level(typed)),
    ),
    taking("seat NAME NUMBER", N_("move someone to a seat, counted from 1"), _seat),
    taking("bench NAME", N_("have someone watch instead of play"), _with_rest(actions.Bench)),
    taking("pair NAME NAME", N_("make two players partners"), _pair),
    alone("shuffle", N_("draw the seats by lot"), actions.Shuffle()),
    taking("handicap NAME NUMBER", N_("deal someone so many cards fewer; 0 ends it"), _handicap),
    taking(
        "save NAME", N_("keep these rules under a name, for preset"), _with_rest(actions.SaveRules)
    ),
    taking(
        "forget NAME",
        N_("forget saved rules"),
        _with_rest(lambda name: actions.SaveRules(name, on=False)),
    ),
    taking(
        "preset NAME",
        N_("use a ready-made choice of rules, such as lunch"),
        _with_rest(actions.UsePreset),
    ),
    taking("handover NAME", N_("move the table to someone's laptop"), _with_rest(actions.Handover)),
    taking("lead NAME", N_("give someone else the controls"), _with_rest(actions.Lead)),
    taking(
        "deny NAME",
        N_("turn down the device that asks for a seat"),
        lambda typed: actions.Allow(typed.rest, on=False),
    ),
    Verb("start [here]", N_("start a match, at every table that is free"), _start),
    Verb("split [N]", N_("spread everyone over several tables"), _split),
    Verb("turns [longest|losers|off]", N_("who makes room for the queue after a match"), _turns),
    taking("tournament N|off [kept|drawn]", N_("N matches for all, and a final"), _tournament),
    alone("lobby", N_("go back to the lobby after a match"), actions.ToLobby()),
    alone("deal", N_("deal without waiting for everyone"), actions.Deal()),
    alone("continue", N_("go on after a pause"), actions.Pause(on=False)),
    Verb("end [TABLE|all]", N_("end the match early, as nobody's win"), _end),
    alone("lock", N_("keep newcomers out"), actions.Lock()),
    alone("unlock", N_("let newcomers in"), actions.Lock(on=False)),
    taking("remove NAME", N_("send someone away for the evening"), _with_rest(actions.Remove)),
    taking("standin NAME", N_("let a bot play for someone"), _with_rest(actions.StandIn)),
    taking(
        "wait NAME",
        N_("keep waiting for someone who is away"),
        lambda typed: actions.StandIn(typed.rest, on=False),
    ),
    taking(
        "allow NAME",
        N_("undo a removal, or give someone their seat on a new device"),
        _with_rest(actions.Allow),
    ),
]
