"""What kortnet remembers between runs: a name, the look, and the host's choices."""

import json
from collections.abc import Callable, Iterable
from contextlib import suppress
from copy import deepcopy
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_args

import msgspec

from kortnet.engine.house_rules import MAX_SAVED_RULES, Choices, SavedHandicaps, SavedRules, spell
from kortnet.engine.plaintext import name_key, tidy_name
from kortnet.engine.refusals import Refused
from kortnet.engine.screen import HandOrder
from kortnet.engine.seats import MAX_HANDICAP, Level
from kortnet.games import GAMES
from kortnet.store.files import change_file, config_folder
from kortnet.text.language import language_named, languages

FORMAT_VERSION = 1
MAX_FILE = 64 * 1024
MAX_REPORTED, _LONGEST_QUOTE = 5, 40

Theme = Literal["auto", "light", "dark"]
THEMES: tuple[Theme, ...] = get_args(Theme)


class Settings(msgspec.Struct):
    version: int = FORMAT_VERSION
    name: str | None = None
    language: str | None = None
    bell: bool = False
    four_colours: bool = False
    has_played: bool = False
    level: Level = "normal"
    rules: dict[str, Choices] = {}
    theme: Theme = "auto"
    sort: HandOrder = "suit"
    league: str = ""
    presets: SavedRules = {}
    handicaps: SavedHandicaps = {}  # of the presets


class Unknown(NamedTuple):
    """A setting, game or language that a later version may know. The rest of the file is used."""

    path: str
    line: int
    text: str
    options: list[str]


Problem = Refused | list[Unknown]


def load_settings() -> tuple[Settings, Problem | None]:
    """The settings and what is wrong with the file. After a mistake they are the defaults."""
    try:
        settings, _, unknown = _read()
    except Refused as problem:
        return Settings(), problem
    return settings, unknown or None


def remember(**changes: Any) -> None:
    """Change some settings, if it can be done. Of `rules`, only the games named are changed."""

    def edit(stored: dict[str, Any]) -> None:
        for key, value in changes.items():
            stored[key] = stored.get(key, {}) | value if key == "rules" else value

    with suppress(Refused):
        _change(edit)


def save_preset(game: str, name: str, rules: Choices | None, handicaps: dict[str, int]) -> None:
    """With no `rules`, forget it. Raises `Refused` unless the disk has the change."""

    def edit(stored: dict[str, Any]) -> None:
        for part, value in (("presets", rules), ("handicaps", handicaps or None)):
            saved = stored.get(part, {}).get(game, {})
            kept = {key: one for key, one in saved.items() if name_key(key) != name_key(name)}
            if value is not None:
                kept[name] = value
            if len(kept) > MAX_SAVED_RULES:
                raise Refused("too_many_presets", most=MAX_SAVED_RULES)
            if kept != saved:
                stored.setdefault(part, {})[game] = kept

    _change(edit)


def _change(edit: Callable[[dict[str, Any]], None]) -> None:
    """A file that cannot be read is left for its owner to mend."""

    def changed() -> bytes | None:
        _, before, _ = _read()
        edit(stored := {"version": FORMAT_VERSION} | deepcopy(before))
        content = json.dumps(stored, indent=2, ensure_ascii=False).encode() + b"\n"
        return None if stored == before else content

    try:
        change_file(_path(), changed)
    except OSError as error:
        raise Refused("not_saved", text=error.strerror or "") from None


def _path() -> Path:
    return config_folder() / "settings.json"


def _read() -> tuple[Settings, dict[str, Any], list[Unknown]]:
    path = _path()
    try:
        with path.open("rb") as file:
            text = _decoded(file.read(MAX_FILE + 1))
    except (FileNotFoundError, NotADirectoryError):
        return Settings(), {}, []
    except OSError as error:
        raise Refused("file_unreadable", path=str(path), text=error.strerror or "") from None
    except ValueError:
        raise Refused("bad_settings", path=str(path), line=1) from None
    try:
        stored = json.loads(text if text.strip() else "{}")
        settings = msgspec.convert(stored, Settings)
    except json.JSONDecodeError as error:
        raise Refused("bad_settings", path=str(path), line=error.lineno) from None
    except (ValueError, RecursionError) as error:
        key = str(error).rpartition("$.")[2].partition("[")[0].strip("`")
        raise Refused("bad_settings", path=str(path), line=_line_of(key, text)) from None
    if settings.version > FORMAT_VERSION:
        raise Refused("file_too_new", path=str(path))
    try:
        settings.league = settings.league.strip() and tidy_name(settings.league)
    except Refused:
        raise Refused("bad_settings", path=str(path), line=_line_of("league", text)) from None
    for game in GAMES.keys() & settings.rules.keys():
        settings.rules[game] = _checked(settings.rules[game], game, text, after=game)
    for game in GAMES.keys() & settings.presets.keys():
        typed, settings.presets[game] = settings.presets[game], {}
        for name, rules in typed.items():
            if len(settings.presets[game]) == MAX_SAVED_RULES or not _is_tidy(name):
                raise Refused("bad_settings", path=str(path), line=_line_of(name, text, "presets"))
            settings.presets[game][name] = _checked(rules, game, text, after=name)
    for saved in (one for game in settings.handicaps.values() for one in game.values()):
        for name, cards in saved.items():
            if not 0 <= cards <= MAX_HANDICAP:
                raise Refused(
                    "bad_settings", path=str(path), line=_line_of(name, text, "handicaps")
                )
    return settings, stored, _unknown_in(text, stored, settings)


def _checked(typed: Choices, game: str, text: str, *, after: str) -> Choices:
    rules: Choices = {}
    for key, value in typed.items():
        try:
            rules |= GAMES.read_rule([game], key, spell(value))[game]
        except Refused:
            line = _line_of(key, text, after)
            raise Refused("bad_settings", path=str(_path()), line=line) from None
    return rules


def _is_tidy(name: str) -> bool:
    with suppress(Refused):
        return bool(tidy_name(name))
    return False


def _unknown_in(text: str, stored: Iterable[str], settings: Settings) -> list[Unknown]:
    keys = list(Settings.__struct_fields__)
    found = [(key, "", keys) for key in stored if key not in keys]
    found += [(game, "rules", list(GAMES)) for game in settings.rules if game not in GAMES]
    if settings.language and not language_named(settings.language):
        found.append((settings.language, "language", languages()))
    return [
        Unknown(str(_path()), _line_of(word, text, after), word[:_LONGEST_QUOTE], options)
        for word, after, options in found[:MAX_REPORTED]
    ]


def _decoded(content: bytes) -> str:
    """The text, in whichever encoding an editor saved it."""
    if len(content) > MAX_FILE:
        raise ValueError("the file is too long")
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        return content.decode("cp1252")


def _line_of(key: str, text: str, after: str = "") -> int:
    start = max(0, text.find(f'"{after}"'))
    return text.count("\n", 0, max(0, text.find(f'"{key}"', start))) + 1
