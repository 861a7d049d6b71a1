"""A phone and a television follow their table from laptop to laptop."""

import base64
import http.client
import json
import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import quote, urlsplit

from playwright.sync_api import expect

from rig.browser import ADDRESS, on_the_lan
from rig.page_client import PageClient
from rig.processes import Headless, wait_until
from rig.relay import Relay
from rig.wire_client import WireClient
from support.autoplay import vandatta_command
from support.touch import banner, control, expect_cards
from support.world import LOOPBACK, address_of, hand_over

FOUR_FOR_VANDATTA = ("--game", "vandatta", "--players", 4)
ADA = 3


def expect_at(page, link, path=""):
    """With nothing but the table's link in the address bar."""
    expect(page).to_have_url(link + path)
    expect(page.locator("[data-zone=pile] [data-card]").first).to_be_visible()
    expect(banner(page)).to_have_count(0)


def news(page):
    return page.locator("[data-link=moved]")


def port_of(host):
    return urlsplit(host.state["link"]).port


def stored(page):
    return page.evaluate("({...localStorage})")


def key_of(page):
    return json.loads(stored(page)["kortnet.player.keys"])[0]["key"]


def moved(table, key, **more):
    """The fragment as a released page writes it."""
    visit = {"table": table, "name": "Mallory", "watch": False}
    brought = {"visit": visit, "keys": {"key": key, "account": key}, "linkKey": ""}
    return "#moved=" + quote(json.dumps(brought | {"settings": {"theme": "dark"}} | more))


def seat_taken(port, name):
    """By a client of the released protocol. Returns the table and the key."""
    with closing(PageClient(f"http://127.0.0.1:{port}/")) as client:
        assert client.join(name)["t"] == "screen"
    return client.hello["table"], base64.b64encode(WireClient.key_of(name)).decode()


def open_anew(page, url):
    page.goto("about:blank")  # or only the fragment would change
    page.goto(url)


def expect_seated(page, name):
    expect(page.locator(".lobby")).to_contain_text(name)
    expect(banner(page)).to_have_count(0)


class Impostor(ThreadingHTTPServer):
    """Passes each request on to the real table, with the `Host` that it was asked for."""

    def __init__(self, port, real_port):
        asked = self.asked = []

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                asked.append(self.path)
                with closing(http.client.HTTPConnection("127.0.0.1", real_port)) as real:
                    host = self.headers["Host"]
                    real.request("GET", self.path, headers={"Host": host})
                    answer = real.getresponse()
                    self.send_response_only(answer.status)
                    for header in answer.getheaders():
                        self.send_header(*header)
                    self.end_headers()
                    self.wfile.write(answer.read())

        super().__init__(("127.0.0.1", port), Handler)
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def close(self):
        self.shutdown()
        self.server_close()


def test_browsers_follow_an_accident_and_then_a_handover(world, new_phone):
    host = world.player("host", "--name", "Bo", *FOUR_FOR_VANDATTA, *LOOPBACK)
    address = address_of(host)
    port = port_of(host)
    laptops = {name: world.join(address, name) for name in ("Cy", "Di")}
    phone, television = new_phone(), new_phone((1280, 720))
    phone.open(port).evaluate("localStorage['kortnet.language'] = 'sv'")
    phone.page.evaluate("localStorage['kortnet.theme'] = 'dark'")
    page, screen = phone.join(port, "Ada"), television.open(port, "tv")
    expect_at(screen, on_the_lan(port), "tv")
    seated = [host, *laptops.values()]
    while (turn := host.look()["turn"]) != ADA:  # then nobody can change her hand
        seated[turn].do(vandatta_command(seated[turn].look()))
    expect(control(page, "draw")).to_be_visible()
    held = page.locator("[data-zone=hand] [data-card]")
    expect(held).to_have_count(host.state["players"][ADA]["cards"])
    hand, secret = phone.cards("hand"), page.evaluate("localStorage['kortnet.secret']")

    for browser in (phone, television):  # on loopback, the standby would answer here too
        browser.context.route(f"http://{ADDRESS}:*/**", lambda route: route.abort())
    host.kill()
    expect_at(page, host.state["link"])
    expect_at(screen, host.state["link"], "tv")
    expect_cards(page, "hand", hand)
    expect(news(page)).to_contain_text("Ett drag som gjordes strax innan kan saknas.")

    for laptop in laptops.values():
        laptop.until(lambda state: state["host"] != "Bo")
    giver = laptops.pop(laptops["Cy"].state["host"])
    ((name, taker),) = laptops.items()
    hand_over(giver, name)
    taker.until(lambda state: state["host"] == name)
    expect_at(page, taker.state["link"])
    expect_at(screen, taker.state["link"], "tv")
    assert address_of(taker) != address
    expect(news(page)).to_have_count(0)

    page.reload()
    expect_cards(page, "hand", hand)
    expect(page.locator("html")).to_have_attribute("lang", "sv")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    assert secret not in page.evaluate("JSON.stringify(localStorage)")
    taker.until(lambda state: state["players"][ADA]["connected"] and state["watchers"])
    assert [one["name"] for one in taker.state["players"]] == ["Bo", "Cy", "Di", "Ada"]


def test_a_link_that_is_malformed_is_thrown_away(world, new_phone):
    port = world.headless().port
    page = new_phone().open(port, '#moved={"visit":null}')
    expect(page.locator("input[name=name]")).to_be_visible()
    assert page.url == on_the_lan(port)


def test_an_impostor_gets_nothing_and_the_real_table_replaces_the_key(world, new_phone):
    host = world.player("host", "--name", "Bo", "--game", "vandatta", *LOOPBACK)
    first_port = port_of(host)
    cy, di = (world.join(address_of(host), name) for name in ("Cy", "Di"))
    relay = world.keep(Relay(first_port))
    page, astray = new_phone().join(first_port, "Ada"), new_phone().join(relay.port, "Eva")
    with closing(WireClient(first_port)) as watcher:
        watcher.join("Onlooker", watch=True)
        watcher.until(lambda view: view["heirs"])
    host.do("say hej")
    expect(astray.locator("body")).to_contain_text("hej")  # so it knows the standbys' address

    links = []
    page.on("framenavigated", lambda frame: links.append(frame.url))
    relay.to_client = False  # it misses the handover, and only that address is left to it
    hand_over(host, "Cy")
    link = cy.until(lambda state: state["host"] == "Cy")["link"]
    expect(page).to_have_url(link)
    expect_seated(page, "Ada")
    [used] = [url for url in links if "#moved=" in url]
    assert quote(key_of(page), safe="") not in used

    host.until(lambda state: state["host"] == "Cy")
    relay.close()
    impostor = world.keep(Impostor(first_port, port_of(cy)))
    wait_until(lambda: len(impostor.asked) > 1)  # the first answer has been judged
    expect(banner(astray)).to_be_visible()
    assert astray.url == on_the_lan(relay.port)
    assert {path.partition("?")[0] for path in impostor.asked} == {"/proof"}

    thief = new_phone().page
    thief.goto(used)
    expect(thief.locator("input[name=name]")).to_have_value("")

    # The table comes back to where the phone was first, and she opens that address herself.
    page.goto("about:blank")
    impostor.close()
    for laptop in (host, di, cy):
        laptop.kill_with_children()
    world.player("host", "--resume", "--bind", "127.0.0.1", "--port", first_port, account="Cy")
    page.goto(on_the_lan(first_port))
    expect_seated(page, "Ada")


def test_whoever_takes_the_address_and_claims_to_be_the_table_is_shown_no_key(world, new_phone):
    host = world.headless()
    page = new_phone().join(host.port, "Ada")
    table, _ = seat_taken(host.port, "Mallory")
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    host.kill()
    (site := world.folder / "site").mkdir()
    (site / "sitecustomize.py").write_text(
        f"import kortnet.net.certificate as c; c.fingerprint = lambda _: bytes.fromhex({table!r})"
    )
    flags = ("--bind", "127.0.0.1", "--port", host.port)
    world.keep(Headless(world.machine("Mallory")._replace(site=site), *flags))
    for _ in range(2):
        with page.expect_websocket() as opened:
            pass
        opened.value.wait_for_event("close")
    expect(banner(page)).to_contain_text("Not connected")
    assert sent == []


def test_a_new_table_at_the_address_does_not_end_the_search_for_ones_own(world, new_phone):
    host = world.player("host", "--name", "Bo", "--game", "vandatta", *LOOPBACK)
    cy, _ = (world.join(address_of(host), name) for name in ("Cy", "Di"))
    relay = world.keep(Relay(port_of(host)))
    page = new_phone().join(relay.port, "Ada")
    with closing(WireClient(port_of(host))) as watcher:
        watcher.join("Onlooker", watch=True)
        watcher.until(lambda view: view["heirs"])
    host.do("say hej")
    expect(page.locator("body")).to_contain_text("hej")
    page.route("**/proof?*", lambda route: route.abort())
    relay.close()
    world.headless("--port", relay.port)
    expect(banner(page)).to_contain_text("Another table has this address")
    page.unroute("**/proof?*")
    expect(page).to_have_url(cy.state["link"])
    expect_seated(page, "Ada")


def test_a_forged_link_changes_nothing(world, new_phone):
    port = world.headless().port
    table, key = seat_taken(port, "Mallory")
    page = new_phone().join(port, "Ada")
    before = stored(page)
    for forged in (moved(table, key), moved(table, "A" * 43 + "="), moved("00", key)):
        open_anew(page, on_the_lan(port) + forged)
        expect_seated(page, "Ada")
        assert stored(page) == before
        expect(page.locator("html")).to_have_attribute("data-theme", "light")
        expect(news(page)).to_have_count(0)
    seat_taken(port, "Mallory")  # her key is still hers


def test_a_seat_outlasts_a_lost_answer_and_a_return_to_an_earlier_address(world, new_phone):
    port = world.headless().port
    table, first = seat_taken(port, "Ada")
    watcher = world.wire(port, "Onlooker", watch=True)
    watcher.until(lambda view: view["seats"][0].get("connected") is False)
    here, there, page = on_the_lan(port), f"http://127.0.0.1:{port}/", new_phone().page
    page.add_init_script(
        """if (!sessionStorage.deaf && location.hostname != "127.0.0.1") {
          const send = WebSocket.prototype.send;
          WebSocket.prototype.send = function (frame) {
            sessionStorage.deaf = "once";
            this.onmessage = null;
            send.call(this, frame);
          };
        }"""
    )
    page.goto(here + moved(table, first))
    watcher.until(lambda view: view["seats"][0].get("connected", True))
    assert "kortnet.player.keys" not in stored(page)
    page.reload()
    expect_seated(page, "Ada")
    expect(news(page)).to_contain_text("may be missing")

    keys = [first, key_of(page)]
    for address in (there, here):
        page.goto(address + moved(table, keys[-1], missing="yes"))
        expect_seated(page, "Ada")
        keys.append(key_of(page))
    assert len(set(keys)) == 4
    expect(news(page)).to_contain_text("are undone")
    news(page).get_by_role("button").tap()
    expect(news(page)).to_have_count(0)
    for spent in keys[:-1]:
        with closing(PageClient(there)) as thief:
            answer = thief.join("Ada", next=["A" * 43 + "="] * 2, former=[spent])
            assert answer["code"] == "seat_needs_key"
