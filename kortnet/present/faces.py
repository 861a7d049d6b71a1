"""How people appear at the table: their faces and names, and changing one's own."""

import zlib

from kortnet.engine.actions import ChooseFace
from kortnet.engine.plaintext import MAX_NAME
from kortnet.engine.screen import Ask, Face, Field, Offer, Question
from kortnet.engine.seats import FACES
from kortnet.engine.table_view import Person, TableSummary, TableView
from kortnet.text.words import N_, Words

_LOOKS = (
    N_("glasses"),
    N_("plaits"),
    N_("red beard"),
    N_("curls"),
    N_("knitted hat"),
    N_("headscarf"),
    N_("moustache"),
    N_("black bob"),
    N_("cap"),
    N_("flower"),
    N_("white beard"),
    N_("spiky hair"),
)


def face_of(person: Person) -> Face:
    """For someone who is not here, the name decides."""
    look = zlib.crc32(person.name.encode()) if person.face is None else person.face
    return Face(look % FACES, bot=bool(person.bot))


def face_named(view: TableView, name: str, at: TableSummary | None = None) -> Face:
    """Of anyone in the room. Each table has bots of the same names."""
    for table in [at] if at else view.tables:
        faces = dict(zip(table.players + table.queue + table.watchers, table.faces, strict=False))
        if name in faces:
            return Face(faces[name], bot=name in table.bots)
    return face_of(view.person(name))


def face_offer(words: Words) -> Offer:
    return Offer("face", words("Change my face"), Ask("face"))


def face_question(me: Person, words: Words) -> Question:
    mine = face_of(me).look
    offers = [
        Offer(
            f"face {look + 1}",
            words(description),
            ChooseFace(look),
            on=look == mine,
            face=Face(look),
        )
        for look, description in enumerate(_LOOKS)
    ]
    return Question("face", words("Choose your face"), offers, mine)


def name_offer(me: Person, words: Words) -> Offer:
    field = Field("name", words("Your name"), "/name ", me.name, longest=MAX_NAME)
    return Offer("name", words("Change my name"), field.opener, field=field)
