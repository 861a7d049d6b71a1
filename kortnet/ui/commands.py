"""Typed commands, for the line interface and for the chat line's slash."""

import re
from collections.abc import Callable
from typing import Literal, NamedTuple

from kortnet.rules import moves
from kortnet.rules.cards import Card
from kortnet.rules.game import LEVELS, Level
from kortnet.rules.house import nearest
from kortnet.rules.outcomes import MAX_SEATS, Refused
from kortnet.text.language import N_, _
from kortnet.text.names import LEVELS as LEVEL_NAMES
from kortnet.text.names import gesture_name
from kortnet.ui.typed_cards import read_cards, read_suit, words_of
from kortnet.wire import actions
from kortnet.wire.limits import MAX_CHAT
from kortnet.wire.plaintext import folded, harmless

Query = Literal["help", "rules", "hint", "scores", "ping", "quit"]  # answered without the host
Parsed = actions.AnyAction | Query


class _Misuse(Exception):
    """The words after a command do not have the form that it takes."""


class Verb(NamedTuple):
    form: str
    meaning: str
    read: Callable[[str, list[str]], Parsed]  # given the rest of the line, and the seats' names


def parse(line: str, names: list[str]) -> Parsed:
    word, _space, rest = harmless(line).strip().partition(" ")
    name = word.casefold().lstrip("/").rstrip("!.,") or word
    verb = VERBS.get(_SYNONYMS.get(name, name))
    if verb is None:
        raise Refused("unknown_command", text=word, nearest=nearest(name[:40], VERBS))
    try:
        return verb.read(rest.strip(), names)
    except _Misuse:
        raise Refused("usage", text=verb.form) from None


def help_lines(game: str | None, *, leads: bool) -> list[str]:
    groups = [_BY_GAME.get(game or "", []), _FOR_ALL, _FOR_THE_LEADER if leads else []]
    return [f"{verb.form}: {_(verb.meaning)}" for group in groups for verb in group]


def _alone(form: str, meaning: str, result: Parsed) -> Verb:
    def read(rest: str, names: list[str]) -> Parsed:
        if rest:
            raise _Misuse
        return result

    return Verb(form, meaning, read)


def _taking(form: str, meaning: str, make: Callable[[str], Parsed]) -> Verb:
    def read(rest: str, names: list[str]) -> Parsed:
        if not rest:
            raise _Misuse
        return make(rest)

    return Verb(form, meaning, read)


def _play(rest: str) -> moves.Play:
    words = words_of(rest)
    cards, extra = read_cards([word for word in words if word != "lappen"])
    if extra and not read_suit(extra[0]):
        raise Refused("bad_card", text=extra[0])
    if not 0 < len(cards) <= moves.MAX_PLAY or len(extra) > 1:
        raise _Misuse
    return moves.Play(cards, read_suit(extra[0]) if extra else None, "lappen" in words)


def _card(rest: str) -> Card:
    cards, extra = read_cards(words_of(rest))
    if len(cards) != 1 or extra:
        raise _Misuse
    return cards[0]


def _motgames(rest: str, names: list[str]) -> moves.Motgames:
    if not rest:
        raise _Misuse
    known = [folded(name) for name in names]
    for typed in (folded(rest), folded(rest.strip("\"'“”"))):
        if typed in known:
            return moves.Motgames(known.index(typed))
    raise Refused("no_such_person", text=rest)


def _gesture(rest: str) -> moves.Gesture:
    for gesture in moves.GESTURES:
        if rest.casefold() in (gesture, gesture_name(gesture).casefold()):
            return gesture
    raise _Misuse


def _level(rest: str) -> Level:
    for level in LEVELS:
        if rest.casefold() in (level, _(LEVEL_NAMES[level])):
            return level
    raise _Misuse


def _say(rest: str, *, team: bool = False) -> actions.Say:
    if len(rest) > MAX_CHAT:
        raise Refused("long_chat", most=MAX_CHAT)
    return actions.Say(rest, team)


def _rule(rest: str) -> actions.SetRule:
    if not (found := re.fullmatch(r"([^\s=]+)[\s=]+(.+)", rest)):
        raise _Misuse
    return actions.SetRule(*found.groups())


def _seat(rest: str) -> actions.MoveTo:
    found = re.fullmatch(r"(.+) ([0-9]{1,2})", rest)
    if not found or not 0 < int(found[2]) <= MAX_SEATS:
        raise _Misuse
    return actions.MoveTo(found[1], int(found[2]) - 1)


def _bot(rest: str, names: list[str]) -> actions.AddBot:
    return actions.AddBot(_level(rest) if rest else None)


_GESTURES = "|".join(moves.GESTURES)
_BY_GAME = {
    "vandatta": [
        _taking("play 2h 2c", N_("lay cards in this order; after eights, add a suit"), _play),
        _alone("draw", N_("draw one card"), moves.Draw()),
        _alone("hint", N_("what a bot would play"), "hint"),
    ],
    "games": [
        _taking("grab 7s", N_("take that table card"), lambda rest: moves.Grab(_card(rest))),
        _taking("discard 2h", N_("lay that card down"), lambda rest: moves.Discard(_card(rest))),
        _alone("signal", N_("give your partner the signal"), moves.Signal()),
        _alone("games", N_("call that your partner has four alike"), moves.Call()),
        _alone("dobbelgames", N_("call that you both have"), moves.Call(double=True)),
        Verb("motgames NAME", N_("call that this opponent has"), _motgames),
        _taking(
            f"gesture {_GESTURES}",
            N_("with signs: make a gesture"),
            lambda rest: moves.Gesticulate(_gesture(rest)),
        ),
        _taking(
            f"propose {_GESTURES}",
            N_("with signs: suggest your team's sign"),
            lambda rest: moves.Propose(_gesture(rest)),
        ),
        _alone("accept", N_("with signs: agree to your partner's suggestion"), moves.Accept()),
        _taking(
            "team TEXT",
            N_("talk to your partner alone, between rounds"),
            lambda rest: _say(rest, team=True),
        ),
    ],
}
_FOR_ALL = [
    _alone("pass", N_("want none of the table's cards, or end your turn"), moves.Pass()),
    _alone("ready", N_("go on to the next round"), moves.Ready()),
    _alone("look", N_("tell how things stand"), actions.Look()),
    _taking("say TEXT", N_("chat"), _say),
    _alone("rules", N_("the rules as this table plays them"), "rules"),
    _alone("scores", N_("the score sheet and the evening's tally"), "scores"),
    _alone("ping", N_("everyone's delay to the host"), "ping"),
    _alone("watch", N_("give up your seat between matches"), actions.Sit(on=False)),
    _alone("sit", N_("take a seat between matches"), actions.Sit()),
    _alone("help", N_("this list"), "help"),
    _alone("quit", N_("leave the table"), "quit"),
]
_FOR_THE_LEADER = [
    _taking("game vandatta|games", N_("choose the game"), actions.ChooseGame),
    _taking("rule KEY=VALUE", N_("set a house rule"), _rule),
    Verb("bot [easy|normal|hard]", N_("add a bot"), _bot),
    _taking(
        "level easy|normal|hard",
        N_("how well the bots play"),
        lambda rest: actions.SetLevel(_level(rest)),
    ),
    _taking("seat NAME NUMBER", N_("move someone to a seat, counted from 1"), _seat),
    _taking("bench NAME", N_("have someone watch instead of play"), actions.Bench),
    _alone("start", N_("start a match"), actions.Start()),
    _alone("lobby", N_("go back to the lobby after a match"), actions.ToLobby()),
    _alone("pause", N_("pause the match"), actions.Pause()),
    _alone("continue", N_("go on after a pause"), actions.Pause(on=False)),
    _alone("end", N_("end the match as it stands"), actions.End()),
    _alone("lock", N_("keep newcomers out"), actions.Lock()),
    _alone("unlock", N_("let newcomers in"), actions.Lock(on=False)),
    _taking("remove NAME", N_("send someone away for the evening"), actions.Remove),
    _taking("standin NAME", N_("let a bot play for someone who is away"), actions.StandIn),
    _taking(
        "wait NAME",
        N_("keep waiting for someone who is away"),
        lambda name: actions.StandIn(name, on=False),
    ),
    _taking("allow NAME", N_("give someone their seat on a new computer"), actions.Allow),
]
VERBS = {
    verb.form.split()[0]: verb
    for group in (*_BY_GAME.values(), _FOR_ALL, _FOR_THE_LEADER)
    for verb in group
}
_SYNONYMS = {"?": "help", "exit": "quit", "again": "start", "kick": "remove", "resume": "continue"}
