"""What each phase of an evening puts on the screen."""

from abc import ABC, abstractmethod

from kortnet.engine.game import MatchView
from kortnet.engine.screen import Fact, Now, Offer, Prompt, Screen
from kortnet.present.viewer import Viewer
from kortnet.text.words import Words


class Stage(ABC):
    def __init__(self, viewer: Viewer) -> None:
        self.viewer, self.mirror = viewer, viewer.mirror

    @property
    def words(self) -> Words:
        return self.viewer.words

    @abstractmethod
    def show(self, screen: Screen, now: Now) -> None:
        """Fill in this phase's own part."""

    @abstractmethod
    def prompt(self, now: Now) -> Prompt: ...

    @abstractmethod
    def offers(self) -> list[Offer]: ...

    @abstractmethod
    def facts(self) -> list[Fact]: ...


class MatchStage(Stage):
    def __init__(self, viewer: Viewer) -> None:
        super().__init__(viewer)
        assert viewer.game
        assert viewer.mirror.game
        self.game, self.spec = viewer.game, viewer.mirror.game

    @property
    def board(self) -> MatchView:
        return self.game.board

    def offers(self) -> list[Offer]:
        return [] if self.game.board.seat is None else self.game.offers()
