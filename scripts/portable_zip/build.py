"""Puts each zip together. scripts/portable.py runs this in .venv, with a folder and systems."""

import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import wheels
from kortnet import __version__
from portable_zip import (
    INCOMPLETE,
    LICENCES,
    CannotPack,
    compiled_in,
    conda,
    interpreter,
    launchers,
    macho,
    notices,
    python_org,
    supplements,
)
from portable_zip.downloads import Downloads
from portable_zip.links import binaries_in
from portable_zip.systems import SYSTEMS, VERSION, System

MAX_BYTES = 35_000_000


def build_all(folder: Path, systems: list[System]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    downloads = Downloads(os.environ.get("KORTNET_MIRROR"))
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        # Bytecode is the same on every system, but only the same version of Python can write it.
        conda.install_python(scratch / "own")
        compiler = scratch / "own" / ("python.exe" if sys.platform == "win32" else "bin/python")
        for system in systems:
            root = scratch / system.name / system.folder(__version__)
            assemble(root, system, compiler, downloads)
            made = Path(shutil.move(pack(root), folder / f"{root.name}.zip"))
            print(f"{made} ({made.stat().st_size / 1e6:.1f} MB)", flush=True)
            if (root / INCOMPLETE).exists():
                print(f"  Do not pass it on: its {INCOMPLETE} says what it lacks.", flush=True)


def assemble(root: Path, system: System, compiler: Path, downloads: Downloads) -> None:
    home, scratch = root / "python", root.parent
    site = home / interpreter.SITE
    wheels.fill(scratch / "wheels", system.name, VERSION)
    for wheel in (scratch / "wheels").iterdir():
        shutil.unpack_archive(wheel, site, "zip")
    check_page(site)
    interpreter.compile_modules(site, compiler)

    packages = conda.install_python(scratch / "conda", system.conda_platform)
    interpreter.copy_python(home, system, packages, compiler)
    used = interpreter.copy_libraries(home, system, packages)
    if system.family == "linux":
        # The wheels stay as they are, since strip can break a library that auditwheel has patched.
        own = [binary for binary in binaries_in(home) if not binary.is_relative_to(site)]
        subprocess.check_call(["strip", "--strip-unneeded", *own])
    if system.family == "mac":
        check_for_mac(home, system)
    notices.copy_notices(root / LICENCES, system, used, site)
    from_python_org = python_org.supplements(system, packages["python"].version)
    supplements.add_all(root, from_python_org + compiled_in.supplements(site), downloads)
    launchers.write_how_to_start(root, system)
    launchers.write_launcher(root, system)


def check_page(site: Path) -> None:
    """A wheel may be built without the page, but a zip is of no use then."""
    if not (site / "kortnet/frontends/web/static/index.html").exists():
        raise CannotPack("the page could not be built; python3 scripts/bundle.py says why")


def check_for_mac(home: Path, system: System) -> None:
    faults = [
        f"\n  {binary.relative_to(home)} {fault}"
        for binary in binaries_in(home)
        for fault in macho.faults(binary, system.conda_platform, home / system.executable, home)
    ]
    if faults:
        raise CannotPack(f"the zip for {system.name} would not start:{''.join(faults)}")


def pack(root: Path) -> Path:
    made = root.with_name(f"{root.name}.zip")
    with zipfile.ZipFile(made, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in [root, *sorted(root.rglob("*"))]:
            path.chmod(0o755 if path.stat().st_mode & 0o100 else 0o644)  # whatever the umask is
            archive.write(path, path.relative_to(root.parent))
    if (size := made.stat().st_size) >= MAX_BYTES:
        raise CannotPack(f"{made.name} is {size / 1e6:.1f} MB, and may be {MAX_BYTES / 1e6:.0f}")
    return made


if __name__ == "__main__":
    try:
        build_all(Path(sys.argv[1]), [SYSTEMS[name] for name in sys.argv[2:]])
    except subprocess.CalledProcessError as error:
        sys.exit(f"The build stopped: {Path(error.cmd[0]).name} has said why above.")
    except (CannotPack, OSError) as error:
        sys.exit(f"The build stopped: {error}")
