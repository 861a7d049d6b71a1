"""Reading a typed command, and listing those that can be typed."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise, product, repeat

from kortnet.client.mirror import Mirror
from kortnet.engine import actions
from kortnet.engine.house_rules import nearest
from kortnet.engine.phrasebook import Names
from kortnet.engine.plaintext import harmless
from kortnet.engine.refusals import Refused
from kortnet.engine.screen import Sort
from kortnet.engine.seats import LEVELS
from kortnet.engine.spec import SomeSpec
from kortnet.engine.verbs import Misuse, Parsed, Typed, Verb
from kortnet.games import GAMES
from kortnet.present.commands import COMMANDS, FOR_A_ROUND
from kortnet.present.explain import this_game_first
from kortnet.present.viewer import Viewer
from kortnet.text.language import languages
from kortnet.text.words import N_, Words
from kortnet.wire.limits import MAX_CHAT

_SYNONYMS = {"?": "help", "exit": "quit", "again": "start", "kick": "remove", "resume": "continue"}

# Of a command's form: what stands for something, and the words that are read in any language.
_PARTS = {N_("NAME"), N_("NEW"), N_("NUMBER"), N_("TABLE"), N_("TEXT"), N_("KEY"), N_("VALUE")}
_PARTS |= {"all", "here", "off", "suit", "rank", "longest", "losers", "kept", "drawn", *LEVELS}


def parse_at(mirror: Mirror, line: str, words: Words) -> Parsed:
    return parse(
        line,
        words,
        mirror.names,
        mirror.game,
        [*mirror.table.league_view.names, *mirror.table.everyone],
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
    yield from COMMANDS.values()
    for spec in this_game_first(game):
        yield from spec.phrases.verbs


def name_in(words: Words, command: str) -> str:
    return words(f"/{command}").split()[0].removeprefix("/")


def help_lines(game: SomeSpec | None, words: Words, viewer: Viewer | None = None) -> list[str]:
    """With a `viewer`, only the commands that they may give just now."""
    general = [one for one in COMMANDS.values() if not viewer or _is_of_use(one, viewer)]
    moves = game.phrases.verbs if game and (not viewer or _is_playing(viewer)) else ()
    is_brief = viewer and viewer.mirror.table.phase == "playing"
    named = [one for one in general if is_brief and one.name not in FOR_A_ROUND]
    explained = [*moves, *(one for one in general if one not in named)]
    lines = [f"{_form_in(words, verb)}: {words(verb.meaning)}" for verb in explained]
    if named:
        names = ", ".join(name_in(words, verb.name) for verb in named)
        lines.append(words("Also: {commands}.", commands=names))
    return lines


def _form_in(words: Words, verb: Verb) -> str:
    _, space, rest = verb.form.partition(" ")
    rest = re.sub(r"\w+", lambda word: words(word[0]) if word[0] in _PARTS else word[0], rest)
    return name_in(words, verb.name) + space + rest


def _is_of_use(verb: Verb, viewer: Viewer) -> bool:
    """Whether it is permitted when it is typed as its form shows, about anyone at any table."""
    mirror, table, words = viewer.mirror, viewer.mirror.table, viewer.words
    names = [*table.everyone, *table.own.bots, *table.removed]
    first, *required = re.sub(r"\[(?!TABLE).*?\]|–\S+|[][]", "", verb.form).split()[1:] or [""]
    for (name, other), way, at in product(
        pairwise([*names, mirror.name]), first.split("|"), table.tables
    ):
        number = repeat(str(at.number))
        fillings = {"NAME": iter([name, other]), "N": number, "NUMBER": number, "TABLE": number}
        rest = (next(fillings[word]) if word in fillings else word for word in [way, *required])
        parsed = verb.read(Typed(" ".join(rest), names, words, names))
        if _is_timely(parsed, viewer):
            return True
    return False


def _is_timely(parsed: Parsed, viewer: Viewer) -> bool:
    """Permission leaves moves to the game, and knows nothing of what this laptop has."""
    table, game = viewer.mirror.table, viewer.game
    match parsed:
        case actions.Ready():
            return table.phase == "round_over" and table.seat is not None
        case actions.Move() | Sort():
            return table.phase == "playing" and table.seat is not None
        case actions.Share():
            return bool(table.league or viewer.channel.leagues.last)
        case "moves":
            return table.phase != "lobby"
        case "review":
            return bool(game and game.reviews and table.seat is not None and game.board.result)
        case "rules":
            return bool(table.game)
    return isinstance(parsed, str) or viewer.may(parsed)


def _is_playing(viewer: Viewer) -> bool:
    return viewer.mirror.table.in_play and viewer.mirror.table.seat is not None
