"""A scene of the full screen, and the context that it shares with the overlays."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial

from kortnet.client.clock import fine_time
from kortnet.engine.actions import Action
from kortnet.engine.screen import Cue, Job, Offer, Screen, Text
from kortnet.frontends.terminal.canvas import Box, Canvas
from kortnet.frontends.terminal.deck import Deck
from kortnet.frontends.terminal.keys import Key, Manner, nothing
from kortnet.present.presenter import Presenter, Presenting
from kortnet.store.settings import Settings
from kortnet.text.words import Words


class Context:
    """The presenter and the settings, and offers as keys."""

    def __init__(self, presenter: Presenting, settings: Settings) -> None:
        self.presenter, self.settings = presenter, settings
        self.lobby_row = "game"  # by its id, so that the cursor stays as rows and tables change
        self.shows_all_rules = False

    @property
    def words(self) -> Words:
        return self.presenter.words

    def clock(self) -> float:
        return (
            self.presenter.viewer.clock() if isinstance(self.presenter, Presenter) else fine_time()
        )

    def deck(self, canvas: Canvas) -> Deck:
        return Deck(canvas, self.settings.four_colours, self.words)

    def choosing(self, action: Action | None) -> Callable[[], None]:
        return partial(self.presenter.choose, action) if action else nothing

    def key_label(self, key: str) -> str:
        if key == " ":
            return self.words("Space")
        if arrow := {"left": "←", "right": "→", "up": "↑", "down": "↓", "escape": "Esc"}.get(key):
            return arrow
        return key.capitalize() if key.isalpha() and len(key) > 1 else key

    def key_for(self, offer: Offer) -> Key:
        """One that cannot be used now still answers, with the reason, but is not listed."""
        listed = offer.kind != "gesture" and (offer.available or offer.kind == "main")
        meaning = f"{offer.label} ✓" if offer.on else offer.label
        return Key(
            offer.key,
            self.choosing(offer.action),
            meaning if listed and offer.key else "",
            self.key_label(offer.key),
            only_sends=True,
            pinned=offer.id in ("help", "menu", "quit"),
            manner=_manner(offer),
        )


def _manner(offer: Offer) -> Manner:
    if isinstance(offer.action, Job) and offer.action.name in ("type", "team"):
        return "writes"
    if offer.key in ("left", "right"):
        return "repeats"
    return "call" if offer.kind == "call" else "once"


class Scene(ABC):
    """Paints one part of the model, and keeps the cursor in it."""

    def __init__(self, context: Context) -> None:
        self.context = context

    def follow(self, screen: Screen, cues: Sequence[Cue]) -> None:  # noqa: B027  (some keep no state)
        """The model has changed, whether or not it will be painted."""

    @abstractmethod
    def paint(self, canvas: Canvas, stage: Box, screen: Screen) -> None: ...

    def keys(self, screen: Screen) -> list[Key]:
        """The next step comes first."""
        offers = sorted(screen.offers, key=lambda offer: offer.kind != "main")
        return [*map(self.context.key_for, offers)]

    def prompt(self, screen: Screen) -> Text:
        """The model's prompt, with this keyboard's keys in it."""
        words, prompt = self.context.words, screen.prompt
        about = [offer for name in prompt.offers for offer in screen.offers if offer.id == name]
        about = [offer for offer in about if offer.key]
        match [self.context.key_label(offer.key) for offer in about]:
            case _ if prompt.offers == ("menu",):
                how = words("Tab: choices.")
            case [key]:
                how = words("Press {key}.", key=key)
            case [first, second]:
                how = words("Press {first} or {second}.", first=first, second=second)
            case _:
                how = ""
        return Text(f"{prompt.text} {how}".strip(), prompt.tone)
