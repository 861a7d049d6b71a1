"""What would stop a Mac from loading a file, as far as the file itself can tell."""

import hashlib
import os
import struct
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from macholib import mach_o
from macholib.MachO import MachO

PROCESSORS = {"osx-arm64": 0x0100000C, "osx-64": 0x01000007}
OLDEST_MACOS = (11, 0)
_SYSTEM_FOLDERS = ("/usr/lib/", "/System/Library/")
_CODE_DIRECTORY = 0xFADE0C02
_HASHES = {1: "sha1", 2: "sha256", 3: "sha256", 4: "sha384"}


def libraries(binary: Path) -> list[str]:
    return [name for image in MachO(binary).headers for name in _libraries(image)]


def faults(binary: Path, platform: str, executable: Path, root: Path) -> list[str]:
    """`executable` is the program that loads it, and `root` the folder that is handed out."""
    image = _image(binary, platform)
    if image is None:
        return [f"has no code for {platform}"]
    found = list(_missing_libraries(image, binary, platform, executable, root))
    if (needed := _oldest_macos(image)) > OLDEST_MACOS:
        found.append(f"needs macOS {needed[0]}.{needed[1]}")
    if signatures := _commands(image, mach_o.LC_CODE_SIGNATURE):
        code = binary.read_bytes()[image.offset : image.offset + image.size]
        if not _signature_holds(code, signatures[0][0].dataoff):
            found.append("does not match its signature")
    elif platform == "osx-arm64":  # an Intel Mac also runs unsigned code
        found.append("is not signed")
    return found


def _image(binary: Path, platform: str) -> Any:
    images = MachO(binary).headers
    return next((one for one in images if one.header.cputype == PROCESSORS[platform]), None)


def _commands(image: Any, kind: int) -> list[tuple[Any, bytes]]:
    return [(command, rest) for load, command, rest in image.commands if load.cmd == kind]


def _libraries(image: Any) -> list[str]:
    return [name for _, _, name in image.walkRelocatables()]


def _search_paths(image: Any, binary: Path) -> list[str]:
    paths = [os.fsdecode(rest.rstrip(b"\0")) for _, rest in _commands(image, mach_o.LC_RPATH)]
    return [path.replace("@loader_path", str(binary.parent)) for path in paths]


def _missing_libraries(
    image: Any, binary: Path, platform: str, executable: Path, root: Path
) -> Iterator[str]:
    searched = _search_paths(image, binary)
    searched += _search_paths(_image(executable, platform), executable)
    for name in _libraries(image):
        if name.startswith(_SYSTEM_FOLDERS):
            continue
        own = name.replace("@loader_path", str(binary.parent))
        places = [own.replace("@rpath", folder) for folder in searched] or [own]
        files = [Path(one.replace("@executable_path", str(executable.parent))) for one in places]
        if not name.startswith("@") or not any(
            file.is_file() and file.resolve().is_relative_to(root.resolve()) for file in files
        ):
            yield f"loads {name}, which is not found in the folder"


def _oldest_macos(image: Any) -> tuple[int, int]:
    versions = [one.minos for one, _ in _commands(image, mach_o.LC_BUILD_VERSION)]
    versions += [one.version for one, _ in _commands(image, mach_o.LC_VERSION_MIN_MACOSX)]
    version = int(max(versions, default=0))
    return version >> 16, version >> 8 & 0xFF


def _signature_holds(code: bytes, start: int) -> bool:
    """Compare each page with its hash, as the kernel does. Who signed it is not looked at."""
    [count] = struct.unpack_from(">I", code, start + 8)
    offsets = [struct.unpack_from(">I", code, start + 16 + 8 * n)[0] for n in range(count)]
    blobs = [code[start + offset :] for offset in offsets]
    directories = [blob for blob in blobs if int.from_bytes(blob[:4]) == _CODE_DIRECTORY]
    return bool(directories) and all(_pages_match(code[:start], one) for one in directories)


def _pages_match(code: bytes, directory: bytes) -> bool:
    first, _, _, pages, limit, size, kind, _, power = struct.unpack_from(">5I4B", directory, 16)
    page = 1 << power
    hashes = b"".join(
        hashlib.new(_HASHES[kind], code[at : at + page]).digest()[:size]
        for at in range(0, len(code), page)
    )
    return bool(limit == len(code) and hashes == directory[first : first + pages * size])
