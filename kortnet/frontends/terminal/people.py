"""People in little room: names cut so that they can still be told apart, and faces in ASCII."""

from functools import lru_cache

from kortnet.engine.screen import Face
from kortnet.frontends.terminal.canvas import clipped, width_of

# Two brackets, two eyes and a mouth.
_LOOKS = ("^_^", "o_o", "^v^", "o.o", "*_*", "=_=", "^w^", "@_@", "'_'", "n_n", "ovo", "^.^")
# The brackets are where the hands go, and E is the face's own eye.
_GESTURES = {
    "cough": "(>o<)~",
    "wink": "(E_-)",
    "ear": "d(E_E)",
    "yawn": "(-O-)",
    "nose": "(E^E)/",
    "stretch": "\\(E_E)/",
    "hum": "(E3E)~",
    "tap": "(E_E)m",
    "whisper": "(E.E|",
}


@lru_cache(maxsize=64)
def name_tags(*names: str, width: int) -> tuple[str, ...]:
    tags = [clipped(name, width) for name in names]
    for at, twins in _lookalikes(tags).items():
        shared = _shared_start([names[twin] for twin in twins])
        start = clipped(shared, width // 2)
        tags[at] = start + clipped(names[at].removeprefix(shared).lstrip(), width - width_of(start))
    if _lookalikes(tags):
        tags = [clipped(f"{at} {name}", width) for at, name in enumerate(names, start=1)]
    return tuple(tags)


def _lookalikes(tags: list[str]) -> dict[int, list[int]]:
    """For each tag that is there more than once, all its places."""
    return {
        at: [other for other in range(len(tags)) if tags[other] == tag]
        for at, tag in enumerate(tags)
        if tags.count(tag) > 1
    }


def _shared_start(names: list[str]) -> str:
    start = names[0]
    while not all(name.startswith(start) for name in names):
        start = start[:-1]
    return start


def face_text(face: Face | None) -> str:
    if face is None:
        return ""
    look = _LOOKS[face.look % len(_LOOKS)]
    drawn = _GESTURES.get(face.gesture, f"({look})").replace("E", look[0])
    return drawn.replace("(", "[").replace(")", "]") if face.bot else drawn
