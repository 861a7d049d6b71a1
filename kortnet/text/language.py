"""Which languages there are. English is in the source; each other one is a file in locale/."""

import locale
import os
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

LOCALE_FOLDER = Path(__file__).with_name("locale")
_ALSO_READS = {"no": "nb", "nn": "nb"}
_MAC_PREFERENCES = "Library/Preferences/.GlobalPreferences.plist"


@cache
def languages() -> list[str]:
    return ["en", *sorted(path.stem for path in LOCALE_FOLDER.glob("*.po"))]


def language_named(typed: str) -> str | None:
    """The language that a code such as `SV`, `nb-NO` or `sv_FI.UTF-8` stands for."""
    code = typed.strip().lower().replace("-", "_").replace(".", "_").partition("_")[0]
    code = _ALSO_READS.get(code, code)
    return code if code in languages() else None


def system_language() -> str:
    chosen = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    wishes = os.environ.get("LANGUAGE", "").split(":")
    wishes += [chosen] if chosen else _desktop_languages()
    return next(filter(None, map(language_named, wishes)), "en")


def _desktop_languages() -> list[str]:
    """For Windows, and for the many terminals on macOS that leave LANG unset."""
    if sys.platform == "win32":
        import ctypes

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    if sys.platform == "darwin":
        import plistlib

        with suppress(Exception):  # plistlib has no one error for a damaged file
            preferences = plistlib.loads((Path.home() / _MAC_PREFERENCES).read_bytes())
            return list(map(str, preferences["AppleLanguages"]))
    return []


def terminal_has_unicode() -> bool:
    encoding = sys.stdout.encoding if sys.platform == "win32" else locale.getencoding()
    return all("utf" in name.lower() for name in (encoding, sys.stdout.encoding))
