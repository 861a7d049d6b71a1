"""The checks that scripts/portable.py makes, on tiny Mac programs that are put together here."""

import hashlib
import struct
import subprocess
import sys

import pytest

from environment import ROOT
from portable_zip import CannotPack, build, macho
from portable_zip.systems import SYSTEMS

PAGE = 4096


def command(kind, fields, text=""):
    body = fields + (text.encode().ljust(len(text) // 8 * 8 + 12, b"\0") if text else b"")
    return struct.pack("<2I", kind, 8 + len(body)) + body


def program(*, loads="/usr/lib/libSystem.B.dylib", rpath="/none", macos=11, signed=True, cpu=None):
    commands = [
        command(0xC, struct.pack("<4I", 24, 0, 0, 0), loads),
        command(0x8000001C, struct.pack("<I", 12), rpath),
        command(0x32, struct.pack("<4I", 1, macos << 16, 0, 0)),
        *[command(0x1D, struct.pack("<2I", 2 * PAGE, 124))] * signed,
    ]
    body, processor = b"".join(commands), macho.PROCESSORS[cpu or "osx-arm64"]
    header = struct.pack("<8I", 0xFEEDFACF, processor, 0, 2, len(commands), len(body), 0, 0)
    code = (header + body).ljust(2 * PAGE, b"\0")
    hashes = b"".join(hashlib.sha256(page).digest() for page in (code[:PAGE], code[PAGE:]))
    directory = struct.pack(">9I4B", 0xFADE0C02, 104, 0, 0, 40, 0, 0, 2, len(code), 32, 2, 0, 12)
    return code + struct.pack(">5I", 0xFADE0CC0, 124, 1, 0, 20) + directory + hashes


@pytest.fixture
def faults(tmp_path):
    home = tmp_path / "python"
    python = home / SYSTEMS["mac"].executable
    for path in (python, home / "lib/libz.dylib", tmp_path / "libz.dylib"):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(program())

    def check(content, platform="osx-arm64"):
        python.write_bytes(content)
        return macho.faults(python, platform, python, home)

    return check


def test_a_sound_program_passes(faults):
    assert faults(program(loads="@rpath/libz.dylib", rpath="@loader_path/../lib")) == []
    assert faults(program(signed=False, cpu="osx-64"), "osx-64") == []


@pytest.mark.parametrize(
    ("traits", "fault"),
    [
        ({"loads": "@rpath/libz.dylib"}, "not found"),
        ({"loads": "@rpath/libz.dylib", "rpath": "@loader_path/../.."}, "not found"),
        ({"loads": "/opt/homebrew/lib/libz.dylib"}, "not found"),
        ({"macos": 13}, "needs macOS 13.0"),
        ({"signed": False}, "not signed"),
        ({"cpu": "osx-64"}, "no code for"),
    ],
)
def test_what_a_mac_would_not_load(faults, traits, fault):
    [found] = faults(program(**traits))
    assert fault in found


def test_one_changed_byte_stops_the_build(faults, tmp_path):
    changed = bytearray(program())
    changed[PAGE + 1] = 1
    assert faults(changed) == ["does not match its signature"]
    with pytest.raises(CannotPack, match="signature"):
        build.check_for_mac(tmp_path / "python", SYSTEMS["mac"])


def test_so_does_a_missing_page(tmp_path):
    with pytest.raises(CannotPack, match="page could not be built"):
        build.check_page(tmp_path)


def test_a_missing_micromamba_is_named(tmp_path):
    script = [sys.executable, ROOT / "scripts/portable.py", tmp_path]
    done = subprocess.run(script, env={"PATH": str(tmp_path)}, capture_output=True, text=True)
    assert (done.returncode, done.stderr.split(".")[0]) == (1, "micromamba is not on the PATH")
