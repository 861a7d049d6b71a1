"""What Windows does differently, acted out on any system."""

import errno
import io
import os
import socket
import sys
from pathlib import Path
from unittest.mock import Mock

import ifaddr
import pytest

from kortnet.cli import console, main, rules
from kortnet.frontends.terminal import terminal
from kortnet.net import interfaces, listening
from kortnet.store import files
from kortnet.store.access import Access
from kortnet.store.document import FORMAT
from kortnet.store.journal import Header
from kortnet.store.journal_file import JournalFile
from kortnet.store.settings import load_settings, remember
from kortnet.text.words import Words

HOTSPOT = "Microsoft Wi-Fi Direct Virtual Adapter"


def test_a_console_of_80_columns_is_enough_although_79_are_reported(pretend, monkeypatch):
    pretend("win32", terminal)
    monkeypatch.setattr(terminal, "create_output", Mock)
    monkeypatch.setattr(terminal, "Application", Mock())
    window = terminal.Terminal(Words(), "dark", ascii_only=False)
    window._content = content = Mock(leave_question="")
    assert "79×24" in "".join(cell[0] for cell in window._painted(78, 24).rows[0])
    content.paint.assert_not_called()
    window._painted(79, 24)
    content.paint.assert_called_once()


def adapters(monkeypatch, *listed):
    made = [
        ifaddr.Adapter(name, name, [ifaddr.IP(ip, prefix, name)]) for name, ip, prefix in listed
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: made)


def test_the_laptops_own_hotspot_comes_before_idle_and_virtual_adapters(pretend, monkeypatch):
    pretend("win32", interfaces)
    idle = ["169.254.7.7", "10.0.0.5"]
    monkeypatch.setattr(interfaces, "is_own_address", lambda host: host not in idle)
    adapters(
        monkeypatch,
        ("Bluetooth Device (Personal Area Network)", idle[0], 16),
        ("Realtek Ethernet", idle[1], 24),
        ("Hyper-V Virtual Ethernet Adapter", "172.20.0.1", 20),
        (f"{HOTSPOT} #2", "192.168.137.1", 24),
    )
    assert interfaces.reachable_hosts()[:2] == ["192.168.137.1", "172.20.0.1"]


def test_a_prefix_of_unknown_length(monkeypatch):
    adapters(monkeypatch, ("Wi-Fi", "192.168.1.5", 255), ("Wi-Fi", ("fd00::5", 0, 0), 255))
    assert interfaces.reachable_hosts() == ["192.168.1.5", "fd00::5"]


def test_the_port_is_neither_shared_nor_withheld(pretend):
    pretend("win32", listening)
    sock = Mock(family=socket.AF_INET)
    listening._prepare(sock)
    options = {call.args[1] for call in sock.setsockopt.call_args_list}
    assert not options & {socket.SO_REUSEADDR, ~socket.SO_REUSEADDR}  # the latter is EXCLUSIVE


@pytest.mark.parametrize(("filename", "status"), [(None, 0), ("a?b", 1)])
def test_a_closed_pipe_is_no_failure_but_a_bad_file_name_is(pretend, monkeypatch, filename, status):
    pretend("win32", console)
    monkeypatch.setattr(rules, "run", Mock(side_effect=OSError(errno.EINVAL, "Invalid", filename)))
    reading, writing = os.pipe()
    with os.fdopen(reading), os.fdopen(writing, "w") as pipe:
        monkeypatch.setattr(sys, "stdout", pipe)
        assert main(["rules", "games"]) == status


@pytest.mark.parametrize(("asked_for", "encoding"), [("", "utf-8"), ("cp1252", "cp1252")])
def test_redirected_output_is_utf_8(pretend, monkeypatch, asked_for, encoding):
    pretend("win32", console)
    monkeypatch.setenv("PYTHONIOENCODING", asked_for)
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(written := io.BytesIO(), "cp1252"))
    console.prepare_streams()
    print("Vändåtta", end="", flush=True)
    assert written.getvalue() == "Vändåtta".encode(encoding)


def test_a_sync_does_not_lock_the_descriptor_that_moves_are_written_to(
    pretend, monkeypatch, tmp_path
):
    journal = JournalFile(
        tmp_path / "match", Header(FORMAT, Access("family", None, None, 4000, solo=False))
    )
    writer, synced = journal.open(), {}
    pretend("win32", files)
    monkeypatch.setattr(os, "fsync", lambda one: synced.setdefault(os.fstat(one).st_ino, one))
    journal.sync()
    journal.close()
    assert synced[journal.path.stat().st_ino] != writer


@pytest.fixture
def held_open(pretend, monkeypatch):
    """Has a method of `Path` refused so many times, as if another program had the file open."""
    pretend("win32", files)
    monkeypatch.setattr(files, "try_lock", lambda descriptor: True)

    def hold(method, times):
        real, refusals = getattr(Path, method), iter(range(times))

        def refuse_at_first(*paths):
            if next(refusals, None) is not None:
                raise PermissionError(errno.EACCES, "Access is denied")
            return real(*paths)

        monkeypatch.setattr(Path, method, refuse_at_first)

    return hold


def test_a_file_is_replaced_and_deleted_once_its_reader_is_done(held_open, tmp_path):
    held_open("replace", 2)
    files.write_whole(path := tmp_path / "file", b"new")
    assert path.read_bytes() == b"new"
    held_open("unlink", 2)
    files.discard(path)
    assert not path.exists()


def test_a_setting_is_kept_although_the_file_stays_open(held_open):
    remember(name="Ada")
    held_open("replace", 1000)
    remember(name="Bo")
    assert load_settings()[0].name == "Bo"
