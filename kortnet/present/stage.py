"""What each phase of an evening puts on the screen."""

from abc import ABC, abstractmethod

from msgspec.structs import replace

from kortnet.engine.game import MatchView
from kortnet.engine.screen import Fact, Now, Offer, Prompt, Read, Screen
from kortnet.present.queries import total_scores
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


class RoundStage(MatchStage):
    def show(self, screen: Screen, now: Now) -> None:
        screen.round = public = self.viewer.public.round(now.time)
        if self.board.hand:
            screen.round = replace(public, zones=[*public.zones, self.game.hand()])
            self.game.mark(screen, now)

    def prompt(self, now: Now) -> Prompt:
        prompt = self.game.prompt(now)
        if prompt.text or self.board.seat is not None or self.viewer.setup.television:
            return prompt
        return Prompt(self.words("You are watching."), "plain")

    def offers(self) -> list[Offer]:
        moves = Offer("moves", self.words("last moves"), Read("moves"), ",", "table")
        return [*super().offers(), moves]

    def facts(self) -> list[Fact]:
        return [Fact("scores", total_scores(self.viewer)), *self.game.facts()]
