import shlex
import socket
import subprocess
import sys
import threading

import pytest

from kortnet.cli import main
from kortnet.net.certificate import host_context, new_identity
from rig.wire_client import framed


def fails_with(done, words, status=1):
    assert (done.returncode, done.stderr.count("\n")) == (status, 1), done.stderr
    assert words in done.stderr


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("host --frobnicate", "unrecognized arguments"),
        ("host --game poker", "no game called “poker”"),
        ("host --game games --players 5", "4, 6, 8 or 10 players, not 5"),
        ("play --game games --bots 2", "not 3"),
        ("host --players 2 --bots 3", "only 2 seats"),
        ("host --port 70000", "from 0 to 65535"),
        ("host --pace nan", "from 0 to 100"),
        ("host --rule tagret=5", "Did you mean target?"),
        ("join 192.168.1.300", "is not an address"),
        (f"join 127.0.0.1 --name {'x' * 33}", "at most 32"),
        ("join 127.0.0.1 --plain --json", "not allowed"),
        ("rules --lang tlh", "invalid choice"),
    ],
)
def test_a_wrong_command_line_gets_one_sentence(words, expected, capsys):
    assert main(words.split()) == 2
    said = capsys.readouterr().err
    assert expected in said
    assert said.count("\n") == 1


@pytest.mark.parametrize(
    ("flags", "locale", "word"),
    [((), "C", "stock"), (("--lang", "sv"), "C.UTF-8", "talong"), ((), "nb_NO.UTF-8", "Forhånd")],
)
def test_rules_in_the_readers_language(world, flags, locale, word):
    done = world.machine().run("rules", *flags, LANG=locale, PYTHONUTF8="1")
    assert word in done.stdout
    assert "quiet_sweep" in done.stdout


def test_a_busy_port_a_full_table_and_a_taken_name(world):
    host, stranger = world.headless("--players", 2), world.machine("stranger")
    busy = stranger.run("host", "--bind", "127.0.0.1", "--port", host.port, "--plain")
    fails_with(busy, "already in use")
    world.join(host.address, "Ada")
    fails_with(stranger.run("join", host.address, "--name", "ADA"), "name Ada is taken")
    world.join(host.address, "Bo")
    waiting = stranger.run("join", host.address, "--name", "Cy", "--plain", typed="look")
    assert "You are number 1 in the queue." in waiting.stdout


def test_nothing_to_resume_or_replay(world):
    fails_with(world.machine().run("host", "--resume", "--bind", "127.0.0.1"), "no unfinished")
    fails_with(world.machine().run("replay"), "no saved match")


@pytest.mark.parametrize(
    ("redirection", "status"), [("<&-", 0), (">&-", 0), (">/dev/full", 1), ("--name \udce5sa", 0)]
)
def test_odd_streams_and_bytes_give_no_traceback(world, redirection, status):
    machine = world.machine()
    command = f"{shlex.join(machine.command('play', '--game', 'games', '--json'))} {redirection}"
    done = subprocess.run(
        command, shell=True, env=machine.environment(), input=b"", capture_output=True
    )
    assert (done.returncode, done.stderr.count(b"\n")) == (status, status)


def test_nothing_listens(world):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        done = world.machine().run("join", f"127.0.0.1:{unused.getsockname()[1]}")
    fails_with(done, "Nothing listens")


HELLO = {"t": "hello", "version": 1, "oldest": 1}
WELCOME = framed(HELLO) + framed({"t": "welcome", "name": "Ada"})


@pytest.mark.parametrize(
    ("tls", "says", "expected"),
    [
        (False, b"HTTP/1.1 400 Bad Request\r\n\r\n", "does not answer as a kortnet table"),
        (True, b"\x00\x03abc", "does not answer as a kortnet table"),
        (True, framed(HELLO | {"version": 9, "oldest": 9}), "upgrade it on this machine"),
        (True, framed(HELLO | {"version": 0, "oldest": 0}), "the host must upgrade"),
        (
            True,
            WELCOME + framed({"t": "snapshot", "view": {"seats": 7}}),
            "this kortnet cannot read",
        ),
        (True, framed({"t": "goodbye", "why": {"code": "\x1b[2J{x}"}}), "refused that ([2J{x})"),
    ],
)
def test_the_client_distrusts_what_answers(world, tls, says, expected):
    def serve():
        sock = listener.accept()[0]
        with (
            host_context(new_identity()).wrap_socket(sock, server_side=True)
            if tls
            else sock as peer
        ):
            peer.recv(4096)
            peer.sendall(says)
            finished.wait()

    finished = threading.Event()
    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=serve, daemon=True).start()
        done = world.machine().run("join", f"127.0.0.1:{listener.getsockname()[1]}", "--json")
        finished.set()
    fails_with(done, expected)


def test_an_unknown_setting_is_reported_with_its_line(world):
    path = world.machine().home / ".config" / "kortnet" / "settings.json"
    path.parent.mkdir(parents=True)
    path.write_text('{\n"language": "klingon",\n"bel": true\n}')
    said = world.machine().run("rules").stderr
    assert "line 2: “klingon” is unknown" in said
    assert "line 3: “bel” is unknown" in said


def test_joining_loads_nothing_that_is_needed_only_later():
    program = "import sys, kortnet.cli.joining; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"cryptography", "ifaddr", "sqlite3", "openskill", "segno"} & {*loaded}
