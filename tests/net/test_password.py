"""The password and the encryption, as seen through a relay."""

import pytest
import trio

from kortnet.client.joining import Ticket, enter, knock
from kortnet.engine.refusals import Refused
from kortnet.net.address import Address
from kortnet.net.certificate import host_context, new_identity
from kortnet.server import acceptor
from kortnet.server.plan import Plan
from kortnet.server.server import Server
from kortnet.store.keys import Keyring
from rig.relay import Relay

PASSWORD = "blåbärssoppa"


def test_players_and_spectators_alike_need_the_password(world):
    host, guest = world.headless("--password", PASSWORD), world.machine("guest")
    for flags, words in [
        ((), "has a password"),
        (("--watch",), "has a password"),
        (("--password", "lingon"), "Wrong password"),
    ]:
        done = guest.run("join", host.address, "--json", *flags)
        assert (done.returncode, done.stdout) == (1, "")
        assert words in done.stderr
    decomposed = "bla\u030aba\u0308rssoppa"
    assert guest.run("join", host.address, KORTNET_PASSWORD=decomposed).returncode == 0


def test_join_asks_for_it_at_a_terminal(world):
    host = world.headless("--password", PASSWORD)
    screen = world.screen("join", host.address)
    screen.wait_for("password:")
    screen.press(PASSWORD + "\n")
    screen.wait_for("password · ")
    assert PASSWORD.encode() not in screen.output


def test_nothing_readable_passes_or_is_saved(world):
    host = world.headless("--password", PASSWORD, "--game", "vandatta", "--players", 2, "--bots", 1)
    relay = world.keep(Relay(host.port))
    world.join(relay.address, "Adalbert", "--password", PASSWORD).do("say hemligheter")
    assert len(relay.recording) > 1500
    for word in (PASSWORD, "Adalbert", "hemligheter", "snapshot", "hand", "kortnet"):
        assert word.encode() not in relay.recording
    [journal] = world.folder.glob("home/**/*.kortnet-journal")
    assert PASSWORD not in journal.read_text()


def test_a_relay_with_its_own_certificate_is_turned_away_and_learns_nothing(world):
    host = world.headless("--password", PASSWORD)
    relay = world.keep(Relay(host.port, tls=host_context(new_identity())))
    done = world.machine("guest").run(
        "join", relay.address, "--password", PASSWORD, "--name", "Adalbert"
    )
    assert (done.returncode, done.stdout) == (1, "")
    assert b"pake" in relay.recording
    assert PASSWORD.encode() not in relay.recording
    assert b"Adalbert" not in relay.recording


def test_an_impostor_cannot_get_by_with_claiming_to_need_no_password(world):
    done = world.machine("guest").run("join", world.headless().address, "--password", PASSWORD)
    assert (done.returncode, done.stdout) == (1, "")


def test_a_tables_seat_key_is_never_shown_to_another(world):
    host, _players = world.table("vandatta", ["Ada", "Bo"])
    relay = world.keep(Relay(host.port, tls=host_context(new_identity())))
    done = world.machine("Ada").run("join", relay.address, "--name", "Ada")
    assert "name Ada is taken" in done.stderr


async def test_guesses_are_slowed_without_locking_out_those_who_know(monkeypatch):
    monkeypatch.setattr(acceptor, "FREE_GUESSES", 1)
    server = Server(Plan(bind="127.0.0.1", port=0, password=PASSWORD))
    address, keys = Address("127.0.0.1", server.opened.port), Keyring.load()
    async with server.running():
        start = trio.current_time()
        for _ in range(3):
            with pytest.raises(Refused, match="wrong_password"):
                await enter(await knock(address), Ticket("Eve", keys, password="guess"))
        assert trio.current_time() - start >= 2 / acceptor.GUESSES_PER_SECOND
        admission = await enter(await knock(address), Ticket("Ada", keys, password=PASSWORD))
        admission.greeting.link.close()
    assert admission.welcome.name == "Ada"


async def test_a_right_guess_does_not_count(monkeypatch):
    for name, value in {"FREE_GUESSES": 1, "GUESSES_PER_SECOND": 0.001}.items():
        monkeypatch.setattr(acceptor, name, value)
    server = Server(Plan(bind="127.0.0.1", port=0, password=PASSWORD))
    address, keys = Address("127.0.0.1", server.opened.port), Keyring.load()
    async with server.running():
        for name in ("Ada", "Bo"):
            admission = await enter(await knock(address), Ticket(name, keys, password=PASSWORD))
            admission.greeting.link.close()
            assert admission.welcome.name == name
