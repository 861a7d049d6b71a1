"""A scene of the full screen, and the context that it shares with the overlays."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial

from kortnet.engine.actions import Action
from kortnet.engine.screen import Cue, Errand, Offer, Screen, Text
from kortnet.frontends.terminal.canvas import Box, Canvas
from kortnet.frontends.terminal.deck import Deck
from kortnet.frontends.terminal.keys import Key, Manner, nothing
from kortnet.present.presenter import Presenter
from kortnet.store.settings import Settings
from kortnet.text.words import Words


class Context:
    """The presenter and the settings, and offers as keys."""

    def __init__(self, presenter: Presenter, settings: Settings) -> None:
        self.presenter, self.settings = presenter, settings

    @property
    def words(self) -> Words:
        return self.presenter.viewer.words

    def deck(self, canvas: Canvas) -> Deck:
        return Deck(canvas, self.settings.four_colours, self.words)

    def choosing(self, action: Action | None) -> Callable[[], None]:
        return partial(self.presenter.choose, action) if action else nothing

    def key_label(self, key: str) -> str:
        if key == " ":
            return self.words("Space")
        if arrow := {"left": "←", "right": "→"}.get(key):
            return arrow
        return key.capitalize() if key.isalpha() and len(key) > 1 else key

    def key_for(self, offer: Offer) -> Key:
        """One that cannot be used now still answers, with the reason, but is not listed."""
        listed = offer.kind != "gesture" and (offer.available or offer.kind == "main")
        meaning = offer.label + " ✓" * offer.on if listed else ""
        action = self.choosing(offer.action)
        label = self.key_label(offer.key)
        return Key(offer.key, action, meaning, label, only_sends=True, manner=_manner(offer))


def _manner(offer: Offer) -> Manner:
    if isinstance(offer.action, Errand) and offer.action.name in ("type", "team"):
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
        return [self.context.key_for(offer) for offer in screen.offers]

    def prompt(self, screen: Screen) -> Text:
        """The model's prompt, with this keyboard's keys in it."""
        words, prompt = self.context.words, screen.prompt
        about = [offer for name in prompt.offers for offer in screen.offers if offer.id == name]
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
