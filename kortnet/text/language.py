"""The language of this process. English is in the source; each other one is a file in locale/."""

import gettext
import io
import locale
import os
import sys
from pathlib import Path

LOCALE_FOLDER = Path(__file__).with_name("locale")
_ALSO_READS = {"no": "nb", "nn": "nb"}

_catalogue = gettext.NullTranslations()
_current = "en"


def languages() -> list[str]:
    return ["en", *sorted(path.stem for path in LOCALE_FOLDER.glob("*.po"))]


def language_named(typed: str) -> str | None:
    """The language that a code such as `SV`, `nb-NO` or `sv_FI.UTF-8` stands for."""
    code = typed.strip().lower().replace("-", "_").replace(".", "_").partition("_")[0]
    code = _ALSO_READS.get(code, code)
    return code if code in languages() else None


def system_language() -> str:
    chosen = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if sys.platform == "win32" and not chosen:
        import ctypes

        chosen = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    wishes = [*os.environ.get("LANGUAGE", "").split(":"), chosen]
    return next(filter(None, map(language_named, wishes)), "en")


def terminal_has_unicode() -> bool:
    encoding = sys.stdout.encoding if sys.platform == "win32" else locale.getencoding()
    return all("utf" in name.lower() for name in (encoding, sys.stdout.encoding))


def use_language(code: str) -> None:
    global _catalogue, _current
    _current = code
    if code == "en":
        _catalogue = gettext.NullTranslations()
    else:
        import polib  # compiled as it is loaded, so that there is no build step to forget

        compiled = polib.pofile(str(LOCALE_FOLDER / f"{code}.po")).to_binary()
        _catalogue = gettext.GNUTranslations(io.BytesIO(compiled))


def current_language() -> str:
    return _current


def _(message: str) -> str:
    return _catalogue.gettext(message)


def ngettext(one: str, many: str, count: int) -> str:
    return _catalogue.ngettext(one, many, count)


def pgettext(context: str, message: str) -> str:
    return _catalogue.pgettext(context, message)


def N_(message: str) -> str:
    """Marks a text for the catalogues; `_` translates it when it is used."""
    return message
