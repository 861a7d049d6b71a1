"""Bring the translations in kortnet/text/locale up to date with the source.

python scripts/catalogues.py        updates every language
python scripts/catalogues.py da     also starts a new one
"""

import ast
import sys
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

PACKAGE = Path(__file__).resolve().parent.parent / "kortnet"
FOLDER = PACKAGE / "text" / "locale"


def source_texts() -> Catalog:
    """Found with `ast`, since Babel's own reader does not see into f-strings on Python 3.11."""
    template = Catalog()
    for path in sorted(PACKAGE.rglob("*.py")):
        nodes = ast.walk(ast.parse(path.read_bytes()))
        calls = [node for node in nodes if isinstance(node, ast.Call)]
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            words = [str(word.value) for word in call.args if isinstance(word, ast.Constant)]
            match getattr(call.func, "id", None), words:
                case "_" | "N_", [text]:
                    template.add(text)
                case "ngettext", [one, many]:
                    template.add((one, many))
                case "pgettext", [context, text]:
                    template.add(text, context=context)
    return template


def update(language: str, template: Catalog) -> int:
    """Returns how many texts still lack a translation."""
    path = FOLDER / f"{language}.po"
    if path.exists():
        with path.open("rb") as file:
            catalogue = read_po(file)
    else:
        catalogue = Catalog(
            language, header_comment="# The texts of kortnet.", project="kortnet", fuzzy=False
        )
    catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
    with path.open("wb") as file:
        write_po(file, catalogue, width=100, no_location=True, ignore_obsolete=True)
    return sum(not text.string or not all(text.string) for text in catalogue if text.id)


if __name__ == "__main__":
    texts = source_texts()
    for code in sorted({*sys.argv[1:], *(path.stem for path in FOLDER.glob("*.po"))}):
        print(f"{code}: {update(code, texts)} of {len(texts)} texts to translate")
