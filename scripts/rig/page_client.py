"""A bare, blocking client that speaks the page's protocol, written from protocol/page.md."""

import base64
import http.client
import json
import socket
from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from kortnet.wire.diff import patched
from rig.processes import PATIENCE
from rig.wire_client import Message, WireClient

_CLOSE = 0x88  # how a WebSocket's last frame begins


class PageClient:
    """Over a WebSocket or, with `fallback`, over plain HTTP."""

    def __init__(self, link: str, *, fallback: bool = False, patience: float = PATIENCE) -> None:
        url, own = urlsplit(link), X25519PrivateKey.generate()
        self.screen: Message = {}
        self.cues: list[Message] = []
        self.seen, self.recording, self.taps = 0.0, b"", 0
        self._host, self._key = url.netloc, own.public_key().public_bytes_raw()
        self._sent = self._read = 0
        self._awaits_reply = False
        self._posts = http.client.HTTPConnection(url.netloc, timeout=patience) if fallback else None
        self.socket = socket.create_connection((url.hostname, url.port), timeout=patience)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._open("events" if fallback else "ws", keyed=bool(url.fragment))
        hosts_key = self.read_frame()
        shared = own.exchange(X25519PublicKey.from_public_bytes(hosts_key))
        salt = base64.urlsafe_b64decode(url.fragment + "==")
        keys = HKDF(SHA256(), 64, salt, b"kortnet page 1" + self._key + hosts_key).derive(shared)
        self._up, self._down = ChaCha20Poly1305(keys[:32]), ChaCha20Poly1305(keys[32:])
        self.hello = self.read()

    def join(self, name: str, **fields: Any) -> Message:
        """The screen, or the goodbye."""
        key = base64.b64encode(WireClient.key_of(name)).decode()
        self.send({"t": "join", "name": name, "key": key, "session": key} | fields)
        return self.read()

    def sealed(self, message: Message) -> bytes:
        self._sent += 1
        return self._up.encrypt((self._sent - 1).to_bytes(12), json.dumps(message).encode(), None)

    def send(self, message: Message) -> None:
        self.send_frame(self.sealed(message))

    def send_frame(self, frame: bytes) -> None:
        self.recording += frame
        if self._posts:
            if self._posts.sock and self._awaits_reply:
                self._posts.getresponse().read()
            origin = {"Origin": f"http://{self._host}"}
            self._posts.request("POST", f"/send?k={self._key.hex()}", frame, origin)
            self._awaits_reply = True
            return
        size = len(frame)
        length = bytes([128 + size]) if size < 126 else b"\xfe" + size.to_bytes(2)
        self.socket.sendall(b"\x82" + length + bytes(4) + frame)  # a mask of zeros changes nothing

    def fetch(self, path: str) -> tuple[int, bytes]:
        """Ask for a file on the connection that carries the posts, as a browser may."""
        assert self._posts
        if self._awaits_reply:
            self._posts.getresponse().read()
        self._awaits_reply = False
        self._posts.request("GET", path)
        response = self._posts.getresponse()
        return response.status, response.read()

    def tap(self, kind: str = "choose", **fields: Any) -> Message:
        self.taps += 1
        return {
            "t": kind,
            "n": self.taps,
            "scene": self.screen["scene"],
            "seen": self.seen,
        } | fields

    def start(self, do: str, **fields: Any) -> None:
        self.send(self.tap(action={"do": do, **fields}))

    def answer(self) -> str:
        """The warning that the latest tap led to, if any. No ping is answered meanwhile."""
        while self.read(pong=False).get("done") != self.taps:
            pass
        notice = self.screen["feed"].get("notice") or {}
        return str(notice["text"]) if notice.get("tone") == "warning" else ""

    def ask(self, do: str, **fields: Any) -> str:
        self.start(do, **fields)
        return self.answer()

    def cards(self, kind: str) -> list[str]:
        zones = (self.screen.get("round") or {}).get("zones", [])
        spots = [spot for zone in zones if zone["kind"] == kind for spot in zone["spots"]]
        return [spot["card"] for spot in spots if spot.get("card")]

    def until(self, holds: Callable[[Message], object]) -> None:
        while not holds(self.screen):
            self.read()

    def read(self, *, pong: bool = True) -> Message:
        return self.take_in(self.read_frame(), pong=pong)

    def take_in(self, frame: bytes, *, pong: bool = True) -> Message:
        message: Message = json.loads(self._down.decrypt(self._read.to_bytes(12), frame, None))
        self._read += 1
        self.seen = message.get("now", self.seen)
        self.screen = patched(message.get("screen", self.screen), message.get("set", []))
        self.cues = [*self.cues[-200:], *message.get("cues", [])]
        if message["t"] == "ping" and pong:
            self.send({"t": "pong", "n": message["n"]})
        return message

    def read_frame(self) -> bytes:
        if self._posts:
            frame = base64.b64decode(self._through(b"\n\n").removeprefix(b"data: "))
        else:
            kind, size = self._exactly(2)
            if kind == _CLOSE:
                raise EOFError("the host closed the WebSocket")
            frame = self._exactly(int.from_bytes(self._exactly(2)) if size == 126 else size)
        self.recording = self.recording[-65536:] + frame
        return frame

    def close(self) -> None:
        self.socket.close()
        if self._posts:
            self._posts.close()

    def _open(self, route: str, *, keyed: bool) -> None:
        self.socket.sendall(
            f"GET /{route}?k={self._key.hex()}&keyed={keyed:d} HTTP/1.1\r\nHost: {self._host}\r\n"
            f"Origin: http://{self._host}\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
            f"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {'A' * 22}==\r\n\r\n".encode()
        )
        if (status := self._through(b"\r\n\r\n").split()[1]) not in (b"101", b"200"):
            raise ConnectionRefusedError(status.decode())

    def _through(self, end: bytes) -> bytes:
        data = b""
        while not data.endswith(end):
            data += self._exactly(1)
        return data

    def _exactly(self, count: int) -> bytes:
        data = b""
        while len(data) < count:
            if not (more := self.socket.recv(count - len(data))):
                raise EOFError("the host hung up")
            data += more
        return data
