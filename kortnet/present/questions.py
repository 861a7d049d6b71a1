"""The kinds of question that the menus are made of."""

from collections.abc import Callable, Iterable, Sequence

from kortnet.engine.actions import Action
from kortnet.engine.screen import Choice, Offer, Question
from kortnet.present.faces import face_of
from kortnet.present.viewer import Viewer


def asking(question: str) -> Choice:
    return Choice("ask", question)


def one_of(viewer: Viewer, title: str, offers: Iterable[Offer]) -> Question | None:
    """Of those that the viewer may choose, if there are any."""
    permitted = viewer.permitted(offers)
    return Question(viewer.question, title, permitted) if permitted else None


def whom(
    viewer: Viewer, title: str, names: Sequence[str], action: Callable[[str], Action]
) -> Question | None:
    table = viewer.mirror.table
    faces = {one.name: face_of(one) for one in table.seats + table.watchers}
    if not faces.keys() >= set(names):
        faces = {}
    offers = [
        Offer(f"{viewer.question} {who}", who, action(who), face=faces.get(who)) for who in names
    ]
    return one_of(viewer, title, offers)


def confirm(viewer: Viewer, title: str, action: Action) -> Question | None:
    no, yes = viewer.words("No"), viewer.words("Yes")
    answers = [
        Offer("no", no, asking(""), no[0].lower()),
        Offer("yes", yes, action, yes[0].lower()),
    ]
    return Question(viewer.question, title, answers) if viewer.may(action) else None


def opening(viewer: Viewer, offer: Offer, answers: Iterable[Action]) -> list[Offer]:
    """An offer that opens a question is made only if one of its answers may be given."""
    return [offer] if any(map(viewer.may, answers)) else []
