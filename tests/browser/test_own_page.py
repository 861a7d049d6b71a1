"""`--browser`: all that a host can do without a terminal, and who else gets nothing."""

import json
import os
import re
import socket
import stat
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from rig.processes import Process
from support.autoplay import play_vandatta
from support.layout import TIGHTEST, assert_fits, serious_faults
from support.needs import need
from support.touch import control
from support.world import LOOPBACK, address_of

ONE_ROUND = ("--game", "vandatta", "--pace", 0, "--rule", "rounds=1")


class Laptop:
    def __init__(self, world, new_phone, *flags, browser="echo", command="host"):
        self.machine = world.machine("Ada")
        self.process = world.keep(
            Process(self.machine, command, "--browser", *flags, BROWSER=browser)
        )
        self.link = self.process.read_until(r"http://\S+")[0]
        self.window = new_phone((1280, 720), is_mobile=False)
        self.page = self.window.page

    def sit(self, name="Ada"):
        self.page.goto(self.link)
        self.window.give_name(name)
        return self.page

    def at_home(self, verb):
        control(self.page, "home").tap()
        control(self.page, verb).tap()

    def in_menu(self, verb):
        control(self.page, "menu").tap()
        self.answer(verb)

    def answer(self, verb):
        control(self.page.get_by_role("dialog"), verb).first.tap()

    def enter(self, text):
        self.page.fill("dialog input", text)
        self.page.keyboard.press("Enter")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as holder:
        return holder.getsockname()[1]


@pytest.fixture
def laptop(world, new_phone):
    return lambda *flags, **options: Laptop(world, new_phone, *flags, **options)


def test_the_host_leads_sets_a_password_comes_back_and_closes(world, new_phone, laptop):
    port = free_port()
    ada = laptop("--bind", "127.0.0.1", "--port", port, *ONE_ROUND)
    first = new_phone()
    ada.page.goto(ada.link)
    expect(ada.page.locator("input[name=name]")).to_be_visible()
    bo = world.join(f"127.0.0.1:{port}", "Bo")
    ada.window.give_name("Bo")
    expect(ada.page.locator("body")).to_contain_text("The name Bo is taken")
    assert bo.ask("bot")["type"] == "refused"
    ada.window.give_name("Ada")
    expect(ada.page.locator(".own-invitation")).to_contain_text("on no network")
    assert bo.look()["leader"] == "Ada"

    ada.at_home("search")
    ada.answer("join")
    ada.enter(f"http://127.0.0.1:{port}/#key")
    ada.answer("yes")  # to leaving Bo, which it does not come to
    expect(ada.page.get_by_role("dialog")).to_contain_text("the table that you are at")
    ada.answer("join")
    expect(ada.page.locator("dialog input")).to_have_value(f"http://127.0.0.1:{port}/#key")
    ada.page.keyboard.press("Escape")
    control(ada.page, "table").tap()
    ada.in_menu("password")
    ada.enter("två ord")
    expect(ada.page.locator("header")).to_contain_text("password")
    link = bo.until(lambda state: "#" in state["link"])["link"]
    stranger = world.machine("Cy").run("join", f"127.0.0.1:{port}", "--json")
    assert (stranger.returncode, "password" in stranger.stderr) == (1, True)
    world.join(f"127.0.0.1:{port}", "Cy", "--password", "två ord")
    first.join(link, "Di")

    ada.page.goto("about:blank")
    assert bo.event("away")["who"] == "Ada"
    again = ada.machine.run("host", "--browser", *LOOPBACK, BROWSER="echo")
    assert (again.returncode, again.stdout.strip()) == (0, ada.link)
    ada.page = new_phone((1280, 720), is_mobile=False).page
    ada.page.goto(ada.link)
    assert bo.event("back")["who"] == "Ada"

    control(ada.page, "start").tap()
    bo.until(lambda state: state["phase"] == "playing")
    ada.in_menu("password")
    expect(ada.page.locator("dialog input")).to_be_visible()  # also in a round
    ada.page.keyboard.press("Escape")
    ada.at_home("quit")
    ada.answer("yes")
    expect(ada.page.locator("body")).to_contain_text("kortnet has ended")
    assert (ada.process.popen.wait(10), bo.popen.wait(10)) == (0, 0)
    for flags, is_shut in [
        (["--resume"], True),
        (LOOPBACK, True),
        ([*LOOPBACK, "--no-password"], False),
    ]:
        host = world.player("host", *flags, account="Ada")
        assert (host.look()["link"] == link) == ("--resume" in flags)
        stranger = world.machine("Ed").run("join", address_of(host), "--json")
        assert ("password" in stranger.stderr) == is_shut
        host.do("quit")
        host.finish()


def test_an_unfinished_match_is_offered_and_a_finished_one_replayed(world, laptop):
    host = world.player("host", *LOOPBACK, *ONE_ROUND, "--name", "Ada", account="Ada")
    bo = world.join(address_of(host), "Bo")
    host.do("start")
    play_vandatta([host, bo])
    hand = host.do("start")["hand"]
    host.do("quit")
    host.popen.wait(10)

    ada = laptop(*LOOPBACK, browser="false")
    page = ada.sit()
    expect(page.locator(".match")).to_contain_text("unfinished, in round 1")
    control(page, "matches").tap()
    expect(page.locator(".match .winner")).to_have_count(1)
    control(page, "replay").tap()
    page.get_by_role("button", name="later").tap()
    expect(page.locator(".replay")).to_contain_text("Step 2 of")
    page.go_back()
    expect(page.locator(".match .winner")).to_have_count(1)
    control(page, "resume").tap()
    expect(page.locator("[data-zone=hand] [data-card]")).to_have_count(len(hand))
    assert sorted(ada.window.cards("hand")) == sorted(hand)

    control(page, "home").tap()
    expect(page.locator(".home [role=status]")).to_contain_text(re.compile("your turn|goes on"))
    control(page, "learn").tap()
    ada.answer("learn")
    ada.answer("yes")
    expect(page.locator(".tip")).to_be_visible()
    ada.in_menu("quit")
    control(page.locator(".home"), "play").tap()  # and not the lesson's Lay
    ada.answer("game")
    expect(page.locator("[data-seat]")).to_have_count(4)
    ada.at_home("host")
    ada.answer("yes")
    expect(page.locator(".lobby")).to_be_visible()
    control(page, "home").tap()
    expect(page.locator(".match")).to_have_count(2)
    assert_fits(ada.window, [*TIGHTEST, ((1280, 720), 1)])
    assert serious_faults(page) == []

    ada.process.kill_with_children()
    expect(page.locator("body")).to_contain_text("kortnet has stopped")


def test_a_busy_port_is_told_and_the_laptop_takes_over_someone_elses_table(world, laptop):
    bo = world.player(
        "host", *LOOPBACK, *ONE_ROUND, "--password", "x", "--name", "Bo", account="Bo"
    )
    address = bo.look()["join"].split()[-1]
    ada = laptop("--bind", "127.0.0.1", "--port", address.split(":")[1])
    ada.page.add_init_script("delete window.WebSocket")  # so all of this goes by plain HTTP
    page = ada.sit()
    expect(page.locator(".home")).to_contain_text("is in use by another program")
    control(page, "search").tap()
    ada.answer("join")
    ada.enter(address)
    ada.answer("enter")
    ada.enter("x")
    expect(page.locator(".lobby")).to_contain_text("Bo")
    page.goto("about:blank")
    assert bo.event("away")["who"] == "Ada"
    page.goto(ada.link)
    assert bo.event("back")["who"] == "Ada"
    bo.do("handover Ada")
    expect(page.locator("body")).to_contain_text("The table is now on Ada's laptop")
    bo.until(lambda state: state["host"] == "Ada")
    control(page, "bot").tap()
    bo.until(lambda state: len(state["players"]) == 3)


def test_nobody_else_gets_the_page(new_phone, laptop):
    ada = laptop(command="play")
    bare, key = ada.link.split("#")
    for link in (bare, f"{bare}#{key[::-1]}"):
        page = new_phone().page
        page.goto(link)
        expect(page.locator("body")).to_contain_text("This link is no longer valid")
    [file] = ada.machine.home.rglob("browser-link")
    assert stat.S_IMODE(file.stat().st_mode) == 0o600

    port = urlsplit(bare).port
    assert status(port, f"Host: 127.0.0.1:{port}") == "200"
    assert status(port, f"Host: 127.0.0.1:{port}\r\nOrigin: http://example.org") == "403"
    assert status(port, f"Host: example.org:{port}") == "421"
    need(None if os.getuid() == 0 else "being another account needs root")
    assert status(port, f"Host: 127.0.0.1:{port}", user=65534) == ""


def status(port, headers, user=None):
    request = json.dumps(f"GET / HTTP/1.1\r\n{headers}\r\n\r\n")
    script = f"""
import contextlib, encodings.idna, os, socket
os.setuid({user or os.getuid()})
with socket.create_connection(("127.0.0.1", {port})) as link, contextlib.suppress(ConnectionError):
    link.sendall({request}.encode())
    print(link.recv(12)[9:].decode(), end="")
"""
    return subprocess.check_output([sys.executable, "-c", script], text=True)
