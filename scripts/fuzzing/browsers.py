"""What a browser sends: requests, WebSocket frames and taps."""

import json
import re
from contextlib import suppress
from random import Random
from typing import Any

from fuzzing.mutation import mutated_bytes, mutated_value
from fuzzing.tables import new_room
from kortnet.client.clock import fine_time
from kortnet.engine.game import Arrival
from kortnet.frontends.web.messages import PageJoin, read_from_page
from kortnet.frontends.web.seat import PageSeat
from kortnet.server.browsers.carriers import WebSocket
from kortnet.server.browsers.http import HttpSocket
from kortnet.server.browsers.sealing import Seals
from kortnet.wire.framing import ProtocolError

_HEAD = b" HTTP/1.1\r\nHost: 10.0.0.1:80\r\nOrigin: http://10.0.0.1:80\r\n"
REQUESTS = [
    b"GET /ws?k=09&keyed=1" + _HEAD + b"Connection: Upgrade\r\nUpgrade: websocket\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n",
    b"POST /send?k=09" + _HEAD + b"Content-Length: 5\r\n\r\nhello",
    b"POST /send" + _HEAD + b"Transfer-Encoding: chunked\r\n\r\n5\r\nhello\r\n0\r\n\r\n",
    b"HEAD /" + _HEAD + b"\r\n",
]


class _Wire:
    """Stands in for a socket: it hands over what it was given, in pieces."""

    closed = broken = False
    socket = readable = None

    def __init__(self, data: bytes, chance: Random) -> None:
        self.left, self._chance = data, chance

    def read(self) -> tuple[bytes, None]:
        size = self._chance.choice([1, 7, 200, 16384])
        data, self.left = self.left[:size], self.left[size:]
        return data, None

    def write(self, data: bytes) -> None:
        pass

    def break_off(self) -> None:
        self.left, self.broken = b"", True


def fuzz_requests(chance: Random) -> None:
    """HTTP, and the WebSocket frames that may follow it."""
    request = chance.choice([mutated_bytes(chance.choice(REQUESTS), chance), REQUESTS[0]])
    wire: Any = _Wire(request, chance)
    http, seals = HttpSocket(wire), Seals(bytes([9] * 32), b"")
    with suppress(ProtocolError):
        asked = None
        while wire.left and not asked:
            http.receive()
            asked = http.next_request()
        if asked and asked.is_for_this_machine([]) and asked.is_from_our_page(may_be_silent=True):
            if asked.path != "/ws":
                http.respond(200, body=b"page")
                return
            carrier = WebSocket(wire, seals, asked)
            wire.left = mutated_bytes(b"\x82\x85\0\0\0\0hello\x89\x80\0\0\0\0" * 3, chance)
            while wire.left:
                carrier.receive()
                carrier.send(b"{}")
            list(carrier.messages)


def fuzz_pages(chance: Random) -> None:
    """Taps on the offers of a real model, mutated half the time."""
    room, guests = new_room(chance)
    guest, sent = guests[chance.randrange(2)], list[bytes]()
    seat = PageSeat(PageJoin("Ada", bytes(16), bytes(16), coach=True), sent.append)
    for number in range(12):
        while guest.sent:
            seat.feed(*guest.sent.popleft())
        seat.finish()
        actions = re.findall(rb'"action":(\{[^{}]*\})', b"".join(sent))
        tap = {"t": chance.choice(["choose", "choose", "type", "dismiss", "language"]), "n": number}
        tap |= {"scene": f"{room.state.matches}.{room.state.matches}.1", "seen": fine_time()}
        tap |= {
            "action": json.loads(chance.choice(actions)),
            "cards": ["8h"],
            "line": "/rules",
            "code": "sv",
        }
        plain = json.dumps(mutated_value(tap, chance) if chance.random() < 0.5 else tap).encode()
        with suppress(ProtocolError):
            message = read_from_page(
                mutated_bytes(plain, chance) if chance.random() < 0.1 else plain
            )
            for command in seat.hear(message) if message and not guest.closed else ():
                room.submit(guest, command, Arrival(0, 0))
