"""The page's protocol over real sockets, without a browser."""

import http.client
import itertools
import json
import os
import re
import socket
import subprocess
import sys
from contextlib import closing, suppress

import pytest
from cryptography.exceptions import InvalidTag

from kortnet.frontends.web.built import why_no_page
from kortnet.games import GAMES
from rig.page_client import PageClient
from rig.processes import Player
from support.world import LOOPBACK

pytestmark = pytest.mark.skipif(
    why_no_page() is not None and not os.environ.get("CI"), reason="the page is not built"
)
GAMES_TABLE = ("--game", "games", "--pace", 0, "--rule", "quiet_sweep=0", "--rule", "hold_limit=0")
TEXT, BINARY, CLOSE, PING, PONG = b"\x81", b"\x82", b"\x88", b"\x89", b"\x8a"


def page(world, link, name=None, *, fallback=False, **fields):
    client = world.keep(PageClient(link, fallback=fallback))
    if name:
        assert client.join(name, **fields)["t"] == "screen"
    return client


def link_of(host):
    return f"http://{host.address}/"


def get(host, path, method="GET", **headers):
    with closing(http.client.HTTPConnection(host.address, timeout=30)) as connection:
        connection.request(method, path, headers=headers)
        response = connection.getresponse()
        return response.status, response.headers, response.read()


def goodbye(client):
    while (message := client.read())["t"] != "goodbye":
        pass
    return message["code"]


def phone_and_laptops(world, **options):
    host = world.headless(*GAMES_TABLE, "--players", 4)
    phone = page(world, link_of(host), "Ada", **options)
    laptops = [world.wire(host.port, name) for name in ("Bo", "Cy", "Di")]
    phone.until(lambda screen: phone.cards("table"))
    for laptop in laptops:
        laptop.until(lambda view: view.get("grip"))
    return host, phone, laptops


def test_only_the_listed_files_are_served_and_only_under_this_machines_names(idle_host):
    host = idle_host
    status, headers, body = get(host, "/")
    assert (status, b"app.js" in body) == (200, True)
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert get(host, "/tv", "HEAD")[::2] == (200, b"")
    assert json.loads(get(host, "/words.json")[2])["sv"]["suit_h"] == "hjärter"
    for path in ("/../built.py", "/%2e%2e/built.py", "/not-built.txt", "/static/app.js"):
        assert get(host, path)[0] == 404
    assert get(host, "/", Host="cards.example")[0] == 421
    assert get(host, "/ws")[0] == get(host, "/send", "POST")[0] == 403
    assert get(host, "/events", Origin="http://cards.example")[0] == 403


def test_the_machines_name_is_taken_under_local_domains_only(idle_host):
    host, name = idle_host, socket.gethostname().partition(".")[0]
    for domain in ("lan", "local", "local.", "home", "home.arpa", "localdomain", "internal"):
        assert get(host, "/", Host=f"{name}.{domain}:{host.port}")[0] == 200
    for strangers in (f"{name}.example", f"{name}.lan.example", f"x.{name}.lan", f"{name}."):
        assert get(host, "/", Host=strangers)[0] == 421


def test_errors_are_in_the_browsers_language_and_are_never_cached(idle_host):
    host, swedish = idle_host, {"Accept-Language": "sv-SE,en;q=0.5"}
    for path, headers in (("/nothing", {}), ("/", {"Host": "cards.example"}), ("/ws", {})):
        english = get(host, path, **headers)[2].decode()
        _status, answered, text = get(host, path, **headers, **swedish)
        assert text.decode() == GAMES.words("sv")(english)
        assert answered["Cache-Control"] == "no-store"
    status, answered, _text = get(host, "/send", "POST", Origin=f"http://{host.address}")
    assert (status, answered["Cache-Control"]) == (410, "no-store")


def test_a_connection_that_has_carried_posts_serves_a_reload_and_then_posts_again(world):
    host = world.headless()
    phone = page(world, link_of(host), "Ada", fallback=True)
    for path in ("/", "/app.js", "/court-Qh.svg"):
        assert phone.fetch(path) == (200, get(host, path)[2])
        assert not phone.ask("say", text=path)


def websocket_frames(phone):
    """The first byte and the content of each frame, until the host hangs up."""
    with phone.socket.makefile("rb") as stream:
        while head := stream.read(2):
            size = int.from_bytes(stream.read(2)) if head[1] == 126 else head[1]
            yield head[:1], stream.read(size)


@pytest.mark.parametrize(
    ("ending", "code"), [(CLOSE + b"\x82\0\0\0\0\x03\xe9", 1001), (TEXT + b"\x80\0\0\0\0", 1003)]
)
def test_a_websockets_ping_and_its_end_are_answered(world, ending, code):
    phone = page(world, link_of(world.headless()), "Ada")
    phone.socket.sendall(PING + b"\x82\0\0\0\0hi" + ending + PING + b"\x80\0\0\0\0")
    controls = [frame for frame in websocket_frames(phone) if frame[0] != BINARY]
    assert controls == [(PONG, b"hi"), (CLOSE, code.to_bytes(2))]
    assert not list(world.folder.rglob("crash.log"))


def test_the_host_ends_a_websocket_with_a_close(world):
    phone = page(world, link_of(world.headless()), "Ada")
    phone.send({"t": "leave"})
    assert [*websocket_frames(phone)][-1] == (CLOSE, (1000).to_bytes(2))


@pytest.mark.parametrize("fallback", [False, True])
def test_the_earlier_grab_wins_between_a_phone_and_a_laptop(world, fallback):
    host, phone, (bo, *others) = phone_and_laptops(world, fallback=fallback)
    card = bo.view["table"][0]
    for racers in itertools.islice(itertools.cycle([(phone, bo), (bo, phone)]), 30):
        for other in others:
            other.show_life()
        host.freeze()
        for racer in racers:
            racer.start("grab", card=card)
        host.thaw()
        assert [bool(racer.answer()) for racer in racers] == [False, True]
        assert not racers[0].ask("discard", card=card)
    assert "Bo took" in phone.screen["feed"]["notice"]["text"]


def test_a_late_tap_and_a_repeated_frame_count_for_nothing(world):
    _host, phone, (bo, *_) = phone_and_laptops(world)
    call = {"do": "call"}
    for stale in ({"seen": phone.seen - 3}, {"scene": "0.0"}):
        phone.send(phone.tap(action=call, **stale))
        assert "too late" in phone.answer()
    frame = phone.sealed(phone.tap(action=call))
    phone.send_frame(frame)
    phone.answer()
    phone.send_frame(frame)
    bo.until(lambda view: view["waiting"])
    assert bo.view["wrong_calls"][0] == 1


def test_radios_are_kept_awake_and_a_signal_sends_an_opponents_page_nothing(world):
    _host, phone, (bo, _cy, _di) = phone_and_laptops(world)
    assert bo.ask("signal") is None
    bo.ask("say", text="after")
    heard = []
    while not phone.screen["feed"].get("chat"):
        heard.append(phone.read())
    edits = [message for message in heard if message["t"] == "edit"]
    assert not [edit for edit in edits if "signal" in json.dumps(edit) or not edit.get("set")]
    while phone.read()["t"] != "awake":
        pass
    assert not re.search(rb"Ada|after|card", phone.recording)


def test_a_television_gets_the_code_and_the_margins_but_never_a_seat(world):
    host, phone, (bo, *_) = phone_and_laptops(world)
    television = page(world, link_of(host), "TV", tv=True)
    assert television.screen["invitation"]["link"] == link_of(host)
    card = bo.view["table"][0]
    bo.ask("grab", card=card)
    phone.ask("grab", card=card)
    television.until(lambda screen: screen.get("margins"))
    assert television.screen["margins"][0].startswith("Bo beat Ada")
    assert not television.cards("hand")
    television.ask("sit")
    bo.ask("look")
    assert [(one["name"], one.get("wants_seat")) for one in bo.view["watchers"]] == [("TV", None)]


def test_at_a_password_table_the_links_key_lets_phones_in_once_they_are_on(world):
    ada = world.player("host", *LOOPBACK, "--password", "fjäll", "--name", "Ada")
    bare = f"http://{ada.state['join'].split()[-1]}/"
    assert ada.state["link"] is None
    with pytest.raises(ConnectionRefusedError, match="403"):
        page(world, bare)
    link = ada.do("phones on")["link"]
    assert page(world, bare).join("Eve")["code"] == "password_needed"
    page(world, link, "Bo").close()

    halfway = page(world, link)  # greeted under the old key, and yet to join
    assert ada.do("phones renew")["link"] != link
    assert halfway.join("Eve").get("code") == "password_needed"
    with pytest.raises(InvalidTag):
        page(world, link)
    bo = page(world, bare, "Bo")  # a seat needs no key
    ada.do("phones off")
    assert goodbye(bo) == "phones_off"


def test_phones_and_their_link_survive_a_resume_but_not_a_new_password(world):
    flags = ("--game", "vandatta", "--players", 2, "--bots", 1)
    ada = world.player("host", *LOOPBACK, *flags, "--password", "a", "--phones")
    link = ada.state["link"]
    for more, expected in (((), link), (("--password", "b"), None)):
        ada.kill()
        ada = world.player("host", "--resume", *more)
        assert ada.state["link"] == expected


def test_the_lock_and_a_removal_hold_for_a_browser(world):
    ada = world.player("host", *LOOPBACK, "--name", "Ada")
    bo = page(world, ada.state["link"], "Bo", language="sv")
    ada.do("remove Bo")
    assert goodbye(bo) == "removed"
    assert page(world, ada.state["link"]).join("Bo")["code"] == "removed"
    ada.do("lock")
    assert "låst" in page(world, ada.state["link"]).join("Cy", language="sv-FI")["text"]


def test_broken_slow_and_large_requests_leave_the_table_playing(world):
    host, phone, (bo, *_) = phone_and_laptops(world)
    head = f"Host: {host.address}\r\nOrigin: http://{host.address}\r\n".encode()
    for request in (
        b"\0" * 100,
        b"GET / HTTP/1.1\r\nHost",
        b"GET / HTTP/1.1\r\n" + b"X: y\r\n" * 9000,
        b"GET /ws?k=00 HTTP/1.1\r\n" + head + b"\r\n",
        b"GET /ws?k=" + b"09" * 32 + b" HTTP/1.1\r\n" + head + b"\r\n",
        b"POST /send HTTP/1.1\r\n" + head + b"Content-Length: 99999\r\n\r\n" + bytes(9000),
        (b"GET /app.js HTTP/1.1\r\n" + head + b"\r\n") * 50,
    ):
        sock = world.keep(socket.create_connection(("127.0.0.1", host.port)))
        with suppress(OSError):
            sock.sendall(request)
        assert bo.ask("look") is None
    phone.ask("look")  # a tap is refused unless the page has seen a recent message
    assert "did not understand" in phone.ask("dance")
    assert not phone.ask("grab", card=bo.view["table"][0])
    assert not list(world.folder.rglob("crash.log"))


def test_a_table_without_phones_loads_no_presenter(world):
    program = "import sys, kortnet.server.__main__; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not [name for name in loaded if re.search("present|h11|wsproto|segno", name)]


def test_a_solo_table_has_a_link_only_when_asked(world):
    assert world.player("play").state["link"] is None
    ada = world.keep(Player(world.machine(), "play", "--phones", "--players", 3, "--bots", 1))
    assert page(world, ada.until()["link"], "Bo").screen["me"] == 1
