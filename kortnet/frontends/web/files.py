"""The fixed list of files that a table serves, with the headers that fence the page in."""

import gzip
import html
from collections.abc import Mapping
from string import Template

import msgspec

from kortnet.engine.cards import SUITS
from kortnet.frontends.web.built import BUILT_PAGE, why_no_page
from kortnet.frontends.web.link_texts import LINK_TEXTS
from kortnet.frontends.web.texts import TEXTS
from kortnet.games import GAMES
from kortnet.text.language import language_named, languages
from kortnet.text.words import N_, Words

_SVG = "image/svg+xml"
_FIGURES = [f"court-{rank}{suit}.svg" for rank in "JQK" for suit in SUITS]
_TYPES = {
    "app.js": "text/javascript; charset=utf-8",
    "app.css": "text/css; charset=utf-8",
    "nosleep.js": "text/javascript; charset=utf-8",
    "home.css": "text/css; charset=utf-8",
    "television.css": "text/css; charset=utf-8",
    "icon.svg": _SVG,
    "licences.txt": "text/plain; charset=utf-8",
}
# The video that keeps the screen on is data.
# The page asks other addresses for a table that has moved, and a policy cannot name a range.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "media-src data:; connect-src http: ws://{host}; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'"
)
UNFIT = N_(
    "The game could not start in this browser. It needs JavaScript, and at least Safari 14, "
    "Chrome 79 or Firefox 78. If you have that, load the page again."
)


class ServedFile:
    def __init__(self, kind: str, content: bytes, caching: str = "no-cache") -> None:
        self._kind, self._caching = kind, caching
        self._content, self._packed = content, gzip.compress(content)

    def answer(self, host: str, asked: Mapping[str, str]) -> tuple[list[tuple[str, str]], bytes]:
        """The headers and the body, for a `host` that has been checked."""
        headers = [
            ("Content-Type", self._kind),
            ("Content-Security-Policy", _POLICY.format(host=host)),
            ("X-Content-Type-Options", "nosniff"),
            ("Referrer-Policy", "same-origin"),
            ("Cache-Control", self._caching),
        ]
        if "gzip" in asked.get("accept-encoding", ""):
            return [*headers, ("Content-Encoding", "gzip")], self._packed
        return headers, self._content


def page_files() -> dict[str, dict[str, ServedFile]]:
    """By the browser's language, and then by path. Without a built page there are none."""
    everyones = msgspec.json.encode({code: _texts(GAMES.words(code)) for code in languages()})
    if why_no_page():
        return {code: {} for code in languages()}
    files = {
        f"/{name}": ServedFile(kind, (BUILT_PAGE / name).read_bytes())
        for name, kind in _TYPES.items()
    }
    for name in _FIGURES:  # cached, or a browser might fetch one each time that it is laid
        files[f"/{name}"] = ServedFile(_SVG, (BUILT_PAGE / name).read_bytes(), "max-age=86400")
    files["/words.json"] = ServedFile("application/json", everyones)
    return {code: files | dict.fromkeys(("/", "/tv"), _index(code)) for code in languages()}


def _index(language: str) -> ServedFile:
    """It says why the game did not start, since a browser that needs telling runs no script."""
    page = Template((BUILT_PAGE / "index.html").read_text("utf-8"))
    filled = page.substitute(language=language, unfit=html.escape(GAMES.words(language)(UNFIT)))
    return ServedFile("text/html; charset=utf-8", filled.encode())


def preferred_language(accepted: str) -> str:
    wishes = (language_named(wish.partition(";")[0]) for wish in accepted.split(",")[:10])
    return next(filter(None, wishes), "en")


def _texts(words: Words) -> dict[str, str]:
    return {
        **{key: words(text) for key, text in (TEXTS | LINK_TEXTS).items()},
        **{f"rank_{rank}": letter for rank, letter in words.rank_letters.items()},
        **{f"rank_name_{rank}": name for rank, name in words.ranks.items()},
        **{f"suit_{suit}": name for suit, name in words.suits.items()},
        "card_name": words("{rank} of {suit}"),
    }
