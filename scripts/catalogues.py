"""Bring the translations in the locale folders up to date with the source.

python scripts/catalogues.py        updates every language
python scripts/catalogues.py da     also starts a new one
"""

import ast
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

from kortnet.games import GAMES
from kortnet.text.language import LOCALE_FOLDER, languages

Text = tuple[str | tuple[str, str], str | None]  # with its plural, and its context
PACKAGE = Path(__file__).resolve().parent.parent / "kortnet"


@cache
def source_texts() -> dict[Path, Catalog]:
    """By locale folder. A game's own has the texts that nothing outside the game uses."""
    games = {spec.locale.parent: spec.locale for spec in GAMES.values() if spec.locale}
    users: defaultdict[Text, set[Path]] = defaultdict(set)
    for path in sorted(PACKAGE.rglob("*.py")):
        folder = next((games[game] for game in games if game in path.parents), LOCALE_FOLDER)
        for text in _texts_in(path):
            users[text].add(folder)
    templates = {folder: Catalog() for folder in (LOCALE_FOLDER, *games.values())}
    for (message, context), folders in users.items():
        templates[min(folders) if len(folders) == 1 else LOCALE_FOLDER].add(
            message, context=context
        )
    return templates


def _texts_in(path: Path) -> Iterator[Text]:
    """Found with `ast`, since Babel's own reader does not see into f-strings on Python 3.11."""
    calls = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        given = [str(word.value) for word in call.args if isinstance(word, ast.Constant)]
        match ast.unparse(call.func).rpartition(".")[2], given:
            case "words" | "N_", [text] if "GAMES" not in ast.unparse(call.func):
                yield text, None
            case "alone" | "taking" | "naming" | "Verb", _ if call.args and (
                form := re.match(r"f?.(\w+)", ast.unparse(call.args[0]))
            ):
                if not isinstance(call.args[0], ast.Name):
                    yield f"/{form[1]}", None
            case "plural", [one, many]:
                yield (one, many), None
            case "within", [context, text]:
                yield text, context


def update(folder: Path, language: str, template: Catalog, known: Catalog) -> int:
    """Returns how many texts still lack a translation. `known` has those of all folders."""
    path = folder / f"{language}.po"
    folder.mkdir(exist_ok=True)
    if path.exists():
        with path.open("rb") as file:
            catalogue = read_po(file)
    else:
        catalogue = Catalog(
            language, header_comment="# The texts of kortnet.", project="kortnet", fuzzy=False
        )
    for text in known:
        if text.id and text.string and not catalogue.get(text.id, text.context):
            catalogue[text.id] = text
    catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
    with path.open("wb") as file:
        write_po(file, catalogue, width=100, no_location=True, ignore_obsolete=True)
    return sum(not text.string or not all(text.string) for text in catalogue if text.id)


def all_translations(language: str) -> Catalog:
    """So that a text keeps its translation when it moves to another folder."""
    known = Catalog(language)
    for path in PACKAGE.rglob(f"{language}.po"):
        with path.open("rb") as file:
            for text in read_po(file):
                known[text.id] = text
    return known


if __name__ == "__main__":
    for code in sorted({*sys.argv[1:], *languages()[1:]}):
        translated = all_translations(code)
        for locale, texts in source_texts().items():
            missing = update(locale, code, texts, translated)
            print(f"{locale.parent.name}, {code}: {missing} of {len(texts)} texts to translate")
