"""What macOS does differently, acted out on any system."""

import errno
import os
import plistlib
import sys
from argparse import Namespace
from pathlib import Path
from unittest.mock import AsyncMock, Mock

import pytest
import trio

from kortnet.cli import joining as join_command
from kortnet.client import joining
from kortnet.engine.refusals import Refused
from kortnet.net.address import Address
from kortnet.present.explain import explain
from kortnet.store import files
from kortnet.text import language
from kortnet.text.words import Words


@pytest.mark.parametrize("platform", ["darwin", "linux"])
async def test_no_route_names_the_local_network_permission(pretend, monkeypatch, platform):
    pretend(platform, joining)

    async def denied(host, port):
        raise OSError from ExceptionGroup("", [OSError(errno.EHOSTUNREACH, "No route to host")])

    monkeypatch.setattr(trio, "open_tcp_stream", denied)
    with pytest.raises(Refused) as failure:
        await joining.knock(Address("127.0.0.1"))
    assert ("Local Network" in explain(failure.value, Words())) == (platform == "darwin")


def test_so_does_a_search_that_finds_nothing(pretend, monkeypatch):
    pretend("darwin", join_command)
    monkeypatch.setattr(join_command, "search", AsyncMock(return_value=[]))
    monkeypatch.setattr(join_command, "SEARCH_SECONDS", 0)
    with pytest.raises(Refused) as failure:
        join_command.run(Namespace(address=None), None, Words())
    assert "Local Network" in explain(failure.value, Words())


def test_without_lang_the_language_is_the_desktops(pretend, monkeypatch, tmp_path):
    pretend("darwin", language)
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    assert language.system_language() == "en"
    path = tmp_path / "Library/Preferences/.GlobalPreferences.plist"
    path.parent.mkdir(parents=True)
    path.write_bytes(b"bplist00 damaged")
    assert language.system_language() == "en"
    wishes = {"AppleLanguages": ["se-NO", "nb-NO", "en-GB"]}
    path.write_bytes(plistlib.dumps(wishes, fmt=plistlib.FMT_BINARY))
    assert language.system_language() == "nb"
    monkeypatch.setenv("LANG", "sv_SE.UTF-8")
    assert language.system_language() == "sv"


@pytest.mark.parametrize("failure", [None, OSError(errno.ENOTSUP, "Not supported")])
def test_a_sync_flushes_the_drive_where_it_can(pretend, monkeypatch, tmp_path, failure):
    pretend("darwin", files)
    monkeypatch.setitem(sys.modules, "fcntl", fcntl := Mock(fcntl=Mock(side_effect=failure)))
    monkeypatch.setattr(os, "fsync", fsync := Mock())
    files.write_whole(tmp_path / "file", b"")
    assert fcntl.fcntl.call_args.args[1] is fcntl.F_FULLFSYNC
    assert fsync.called == bool(failure)
