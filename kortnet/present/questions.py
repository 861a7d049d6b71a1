"""The kinds of question that the menus are made of."""

from collections.abc import Callable, Sequence

from kortnet.engine.actions import Action
from kortnet.engine.screen import Choice, Offer, Question
from kortnet.present.faces import face_of
from kortnet.present.viewer import Viewer


def asking(question: str) -> Choice:
    return Choice("ask", question)


def one_of(viewer: Viewer, title: str, offers: list[Offer]) -> Question | None:
    return Question(viewer.question, title, offers) if offers else None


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


def confirm(viewer: Viewer, title: str, action: Action) -> Question:
    no, yes = viewer.words("No"), viewer.words("Yes")
    answers = [
        Offer("no", no, asking(""), no[0].lower()),
        Offer("yes", yes, action, yes[0].lower()),
    ]
    return Question(viewer.question, title, answers)
