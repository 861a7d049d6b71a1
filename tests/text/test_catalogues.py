import re
from pathlib import Path
from string import Formatter

import polib
import pytest

import kortnet
from catalogues import LOCALE_FOLDER, source_texts
from kortnet.games import GAMES
from kortnet.text.error_messages import CONSOLE_ERRORS, TABLE_ERRORS
from kortnet.text.language import languages, system_language

FOLDERS = [LOCALE_FOLDER, *(spec.locale for spec in GAMES.values() if spec.locale)]


def placeholders(text):
    fields = {field for _, field, _, _ in Formatter().parse(text) if field is not None}
    return fields | set(re.findall(r"%(?:\(\w+\))?[sr]", text))


@pytest.mark.parametrize("language", languages()[1:])
@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.parent.name)
def test_every_text_is_translated_with_its_placeholders(folder, language):
    entries = polib.pofile(str(folder / f"{language}.po")).translated_entries()
    texts = source_texts()[folder]
    wanted = {(text.context, text.id[0] if text.pluralizable else text.id) for text in texts}
    assert {(entry.msgctxt, entry.msgid) for entry in entries} == wanted - {(None, "")}
    for entry in entries:
        for translation in entry.msgstr_plural.values() or [entry.msgstr]:
            assert placeholders(translation) == placeholders(entry.msgid), entry.msgid


def test_every_refusal_has_a_sentence():
    source = "".join(
        path.read_text("utf-8") for path in Path(kortnet.__file__).parent.rglob("*.py")
    )
    codes = set(re.findall(r'Refus(?:ed|al)\(\s*"(\w+)"', source))
    assert len(codes) > 80
    of_games = {code for game in GAMES.values() for code in game.phrases.refusals}
    assert codes <= TABLE_ERRORS.keys() | CONSOLE_ERRORS.keys() | of_games


@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ({"LANG": "sv_FI.UTF-8"}, "sv"),
        ({"LANG": "sv_SE", "LC_ALL": "nn_NO"}, "nb"),
        ({"LANG": "de_DE", "LANGUAGE": "da:no"}, "nb"),
        ({"LANG": "de_DE"}, "en"),
    ],
)
def test_the_language_follows_the_locale(variables, language, monkeypatch):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert system_language() == language
