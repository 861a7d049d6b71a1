"""A whole kortnet client that plays Vändåtta, with only the standard library and msgpack.

python example_client.py 192.168.1.20 28052 Ada
"""

import secrets
import socket
import ssl
import sys
from typing import Any

import msgpack

Map = dict[str, Any]


def send(link: ssl.SSLSocket, **message: Any) -> None:
    body = msgpack.packb(message)
    link.sendall(len(body).to_bytes(2, "big") + body)


def apply(view: Map, edits: list[list[Any]]) -> None:
    for *path, last, value in edits:
        container = view
        for step in path:
            container = container[step]
        container[last] = value


def choose(view: Map) -> Map | None:
    """Lay the first card that fits, under the default house rules."""
    seat = view["seat"]
    if view["phase"] == "round_over" and seat is not None and seat not in view["ready"]:
        return {"do": "ready"}
    if view["phase"] != "playing" or view["turn"] != seat or view["paused"]:
        return None
    for card in view["hand"]:
        if card[:-1] in ("8", view["top"][:-1]) or card[-1] == view["suit"]:
            return {"do": "play", "cards": [card]}
    return {"do": "draw"}


def play(host: str, port: int, name: str) -> None:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname = False  # the table's certificate is self-signed
    context.verify_mode = ssl.CERT_NONE
    link = context.wrap_socket(socket.create_connection((host, port)))
    incoming = link.makefile("rb")
    send(link, t="hello", version=1, oldest=1)
    view: Map = {}
    sent = answered = 0
    while view.get("phase") != "match_over":
        message = msgpack.unpackb(incoming.read(int.from_bytes(incoming.read(2), "big")))
        match message["t"]:
            case "hello":
                key, session = secrets.token_bytes(32), secrets.token_bytes(16)
                send(link, t="join", name=name, key=key, session=session)
            case "snapshot":
                view = message["view"]
            case "diff":
                apply(view, message.get("set", []))
            case "ping":
                send(link, t="pong", n=message["n"])
            case "answer":
                answered = message["n"]
            case "goodbye":
                sys.exit(message["why"]["code"])
        if view and sent == answered and (action := choose(view)):
            sent += 1
            send(link, t="command", n=sent, action=action)
    print("Won by", *(view["seats"][seat]["name"] for seat in view["winners"]))


if __name__ == "__main__":
    play(sys.argv[1], int(sys.argv[2]), sys.argv[3])
