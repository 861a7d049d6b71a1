"""Fills in the sentences, with cards either short (7♥) or spoken (7 of hearts)."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

from kortnet.text.failures import FAILURES
from kortnet.text.language import _
from kortnet.text.names import GAME_TITLES, milliseconds, spoken_card, suit_words
from kortnet.text.refusals import REFUSALS
from kortnet.text.rulebook import SIZES

SpellCard = Callable[[str], str]
_LONGEST_QUOTE = 60


def explain(
    code: str,
    details: Mapping[str, str | int | float],
    names: Sequence[str] = (),
    spell_card: SpellCard = spoken_card,
) -> str:
    """A refusal as a sentence. Its details may come from a peer, so any may be missing or odd."""
    if details.get("ms") == 0 and f"{code}_by_lot" in REFUSALS:
        code = f"{code}_by_lot"
    template = REFUSALS.get(code) or FAILURES.get(code)
    if template is None:
        return _("The table refused that ({code}).").format(code=code[:_LONGEST_QUOTE])
    values: dict[str, object] = defaultdict(lambda: "?", details, guess="")
    for key, value in details.items():
        match key, value:
            case "card" | "top", str(card):
                values[key] = spell_card(card)
            case "suit", str(suit):
                values[key] = suit_words().get(suit, suit)
            case "game", str(game):
                values[key] = GAME_TITLES.get(game, game)
                values["sizes"] = _(SIZES[game]) if game in SIZES else "?"
            case "seat", int(seat) if 0 <= seat < len(names):
                values["who"] = names[seat]
            case "ms", int(ms) | float(ms):
                values[key] = milliseconds(ms)
            case "count", 1:
                values[key] = _("one")
            case "nearest", str(nearest) if nearest:
                values["guess"] = " " + _("Did you mean {word}?").format(word=nearest)
            case "text", str(text) if len(text) > _LONGEST_QUOTE and code != "usage":
                values[key] = text[:_LONGEST_QUOTE] + "…"
    return _(template).format_map(values)
