"""What a page and its table say to each other, as JSON."""

from contextlib import suppress
from typing import Annotated, Any

import msgspec

from kortnet.engine.actions import Action
from kortnet.engine.game import Hand
from kortnet.engine.screen import Choice, Confirm, HandOrder, Job, LaptopJob
from kortnet.engine.seats import Face
from kortnet.games import GAMES
from kortnet.present.viewer import ViewerSetup
from kortnet.wire.framing import ProtocolError, cleaned
from kortnet.wire.messages import Join, Leave, Message, Number, Pong, Token

AWAKE = b'{"t":"awake"}'
_Seconds = Annotated[float, msgspec.Meta(ge=0, le=1e9)]
_encoder = msgspec.json.Encoder()


class PageJoin(Message, tag="join"):
    name: str
    key: Token
    session: Token
    account: Token | None = None
    watch: bool = False
    again: bool = False
    language: str = "en"
    coach: bool = False
    coached: Annotated[list[str], msgspec.Meta(max_length=16)] = []  # games that need no coach
    sort: HandOrder = "suit"
    tv: bool = False
    face: Face | None = None
    next: tuple[Token, Token] | None = None  # the keys that follow `key` in this browser
    former: Annotated[list[Token], msgspec.Meta(max_length=2)] = []  # from another address

    @property
    def is_rekeyed(self) -> bool:
        return self.next is not None and self.key == self.next[0]

    def setup(self) -> ViewerSetup:
        uncoached = GAMES.keys() - self.coached if self.coach and not self.tv else set()
        return ViewerSetup(
            keyboard=False, television=self.tv, uncoached=uncoached, hand_order=self.sort
        )

    def on_the_wire(self) -> Join:
        watch = self.watch or self.tv
        join = Join(self.name, self.key, self.session, self.account, None, watch, self.again)
        join.face, join.keep_place = self.face, True  # a reload is no new wish
        join.television = self.tv
        return join


class Tap(Message):
    n: Number
    scene: str
    seen: float


class Choose(Tap):
    action: Action | None = None  # None for one that cannot be read
    cards: Hand = []
    # Of the page's latest messages, newest first: each one's `now`, and the seconds since it came.
    shown: Annotated[list[tuple[_Seconds, _Seconds]], msgspec.Meta(max_length=16)] = []

    @property
    def is_race(self) -> bool:
        return bool(self.action and self.action.is_race)


class TypeLine(Tap, tag="type"):
    line: str
    team: bool = False

    @property
    def is_race(self) -> bool:
        """Any command may be a grab or a call, and is read only when it is carried out."""
        return self.is_command

    @property
    def is_command(self) -> bool:
        return self.line.startswith("/")


class Dismiss(Message):
    pass


class SpeakLanguage(Message, tag="language"):
    code: str


_FROM_PAGE = {
    kind.__struct_config__.tag: kind
    for kind in (PageJoin, Choose, TypeLine, Dismiss, SpeakLanguage, Pong, Leave)
}
_LOCAL: list[type[Action]] = [*Choice.__subclasses__(), Job, LaptopJob]
_LOCAL_ACTIONS = {kind.__struct_config__.tag: kind for kind in _LOCAL}


def read_from_page(plain: bytes) -> Message | None:
    """None for a message of a later version."""
    try:
        fields = cleaned(msgspec.json.decode(plain, type=dict))
        if not (kind := _FROM_PAGE.get(str(fields.get("t")))):
            return None
        action = fields.pop("action", None)
        message = msgspec.convert(fields, kind)
    except (ValueError, RecursionError) as error:
        raise ProtocolError("a page's message is malformed") from error
    if isinstance(message, Choose) and isinstance(action, dict):
        with suppress(ValueError):
            message.action = _read_action(action)
    return message


def _read_action(fields: dict[str, Any]) -> Action:
    if (local := _LOCAL_ACTIONS.get(str(fields.get("do")))) is Confirm:
        return Confirm(_read_action(msgspec.convert(fields.get("action"), dict)))
    return msgspec.convert(fields, local) if local else GAMES.read_action(fields)


def to_page(kind: str, **fields: object) -> bytes:
    return _encoder.encode({"t": kind, **fields})
