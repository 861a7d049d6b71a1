"""Faces in a few ASCII characters: two brackets, two eyes and a mouth."""

from kortnet.engine.screen import Face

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


def face_text(face: Face | None) -> str:
    if face is None:
        return ""
    look = _LOOKS[face.look % len(_LOOKS)]
    drawn = _GESTURES.get(face.gesture, f"({look})").replace("E", look[0])
    return drawn.replace("(", "[").replace(")", "]") if face.bot else drawn
