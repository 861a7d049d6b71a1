"""Which libraries a program loads, read from its file."""

import re
from pathlib import Path

import pefile
from elftools.elf.dynamic import DynamicSection
from elftools.elf.elffile import ELFFile

from portable_zip import macho
from portable_zip.systems import System

_OF_THE_SYSTEM = {
    "linux": r"(lib(c|m|dl|rt|util|pthread|gcc_s)|ld-linux-x86-64)\.so\.\d",
    "mac": r"/usr/lib/.*|/System/Library/.*",
    # vcruntime is not part of Windows, but must not be taken from conda-forge: see python_org.py.
    "windows": r"(api-ms-win-.*|vcruntime140(_1)?|advapi32|bcrypt|bcryptprimitives|crypt32|iphlpapi"
    r"|kernel32|ntdll|ole32|oleaut32|rpcrt4|shell32|user32|userenv|version|winmm|ws2_32)\.dll",
}


def binaries_in(folder: Path) -> list[Path]:
    pattern = re.compile(r".*\.(so(\.\d+)*|dylib|dll|pyd|exe)|python3\.\d+")
    return sorted(p for p in folder.rglob("*") if pattern.fullmatch(p.name) and p.is_file())


def libraries_to_bring(binary: Path, system: System) -> list[str]:
    """The file names of those that the system itself does not have."""
    readers = {"linux": _of_elf, "windows": _of_pe, "mac": macho.libraries}
    return [
        name.rpartition("/")[2]
        for name in readers[system.family](binary)
        if not re.fullmatch(_OF_THE_SYSTEM[system.family], name)
    ]


def _of_elf(binary: Path) -> list[str]:
    with binary.open("rb") as file:
        return [
            getattr(tag, "needed")  # noqa: B009  (pyelftools sets it at run time)
            for section in ELFFile(file).iter_sections()
            if isinstance(section, DynamicSection)
            for tag in section.iter_tags("DT_NEEDED")
        ]


def _of_pe(binary: Path) -> list[str]:
    with pefile.PE(binary, fast_load=True) as image:
        imports = pefile.DIRECTORY_ENTRY["IMAGE_DIRECTORY_ENTRY_IMPORT"]
        image.parse_data_directories([imports], import_dllnames_only=True)
        return [one.dll.decode().lower() for one in getattr(image, "DIRECTORY_ENTRY_IMPORT", [])]
