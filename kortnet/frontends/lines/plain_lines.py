"""`--plain`: short sentences with cards in words, and only what has changed in the model."""

from collections.abc import Iterable, Sequence

from kortnet.engine.actions import Action, Look
from kortnet.engine.events import Event
from kortnet.engine.refusals import Refused
from kortnet.engine.screen import Sort
from kortnet.engine.verbs import Parsed, Query
from kortnet.present.presenter import Presenter
from kortnet.present.queries import answer_query


class PlainLines:
    def __init__(self, presenter: Presenter, *, bell: bool = False) -> None:
        self._presenter, self._bell = presenter, bell
        self._scene = ""
        self._told: dict[str, str] = {}
        self._just_told: list[str] = []

    def changed(self, events: Sequence[Event], *, whole: bool) -> None:
        self._presenter.changed(events, whole=whole)
        screen, cues = self._presenter.screen(), self._presenter.take_cues()
        fresh_start, self._scene = screen.scene != self._scene, screen.scene
        self._just_told = [
            fact.text
            for fact in screen.facts
            if fresh_start or not (fact.implied or fact.text == self._told.get(fact.topic))
        ]
        self._told = {fact.topic: fact.text for fact in screen.facts}
        if self._bell and any(cue.kind == "ring" for cue in cues):
            print("\a", end="")
        _say([*(cue.text for cue in cues if cue.kind == "told"), *self._just_told])

    def query(self, query: Query) -> None:
        _say(answer_query(query, self._presenter.viewer))

    def sort(self, order: Sort) -> None:
        self._presenter.choose(order)
        _say(fact.text for fact in self._presenter.screen().facts if fact.topic == "hand")

    def sent(self, action: Action) -> None:
        if game := self._presenter.viewer.game:
            _say([game.pending(action)])

    def answered(self, command: Parsed | None, refused: Refused | None) -> None:
        viewer = self._presenter.viewer
        if refused:
            _say([viewer.explain(refused)])
        elif isinstance(command, Look):
            _say(fact for fact in self._told.values() if fact not in self._just_told)
        elif isinstance(command, Action):
            _say([viewer.done(command)])


def _say(lines: Iterable[str]) -> None:
    print("".join(f"{line}\n" for line in lines if line), end="", flush=True)
