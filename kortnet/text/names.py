"""What cards, games, calls and gestures are called."""

from collections.abc import Iterable, Sequence

from kortnet.text.language import N_, _, pgettext

SUIT_SYMBOLS = {"c": "♣", "d": "♦", "h": "♥", "s": "♠"}
GAME_TITLES = {"vandatta": "Vändåtta", "games": "Games"}
LEVELS = {"easy": N_("easy"), "normal": N_("normal"), "hard": N_("hard")}
# As a key's label, and as what someone is seen to do.
GESTURES = {
    "cough": (N_("cough"), N_("coughs")),
    "wink": (N_("wink"), N_("winks")),
    "ear": (N_("ear"), N_("tugs an ear")),
    "yawn": (N_("yawn"), N_("yawns")),
    "nose": (N_("nose"), N_("rubs the nose")),
    "stretch": (N_("stretch"), N_("stretches")),
    "hum": (N_("hum"), N_("hums")),
    "tap": (N_("tap"), N_("taps the table")),
}


def rank_letters() -> dict[str, str]:
    return {
        "J": pgettext("letter for the jack", "J"),
        "Q": pgettext("letter for the queen", "Q"),
        "K": pgettext("letter for the king", "K"),
        "A": pgettext("letter for the ace", "A"),
    }


def rank_words() -> dict[str, str]:
    return {"J": _("jack"), "Q": _("queen"), "K": _("king"), "A": _("ace")}


def suit_words() -> dict[str, str]:
    return {"c": _("clubs"), "d": _("diamonds"), "h": _("hearts"), "s": _("spades")}


def rank_letter(rank: str) -> str:
    return rank if rank.isdigit() else rank_letters().get(rank, rank)


def short_card(card: str) -> str:
    return rank_letter(card[:-1]) + SUIT_SYMBOLS.get(card[-1:], "")


def spoken_card(card: str) -> str:
    rank, suit = card[:-1], card[-1:]
    return _("{rank} of {suit}").format(
        rank=rank_words().get(rank, rank), suit=suit_words().get(suit, suit)
    )


def spoken_cards(cards: Iterable[str | None]) -> str:
    """Empty places are left out."""
    return listed([spoken_card(card) for card in cards if card])


def gesture_name(gesture: str) -> str:
    return _(GESTURES[gesture][0]) if gesture in GESTURES else gesture


def gesture_seen(gesture: str) -> str:
    return _(GESTURES[gesture][1]) if gesture in GESTURES else gesture


def team_letter(team: int) -> str:
    return "ABCDE"[team]


def listed(items: Sequence[str]) -> str:
    if len(items) < 2:
        return "".join(items)
    return _("{first} and {last}").format(first=", ".join(items[:-1]), last=items[-1])


def milliseconds(ms: float) -> str:
    """As many decimals as a close race needs."""
    decimals = 0 if ms >= 10 else 1 if ms >= 0.1 else 3
    return f"{ms:.{decimals}f}".replace(".", pgettext("decimal mark", "."))
