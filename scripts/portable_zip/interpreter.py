"""Copies as much of Python as kortnet needs, in a form that runs from any folder."""

import shutil
import subprocess
import tempfile
import zipfile
from fnmatch import fnmatch
from pathlib import Path

from portable_zip import CannotPack
from portable_zip.conda import Package
from portable_zip.links import binaries_in, libraries_to_bring
from portable_zip.systems import System

SITE = "packages"  # kortnet and its libraries
_STANDARD_ZIP = "standard-library.zip"  # one file unpacks much faster than a thousand
_UNUSED_MODULES = [
    *("__pycache__", "config-3*", "lib-dynload", "site-packages", "_sysconfigdata_*conda*"),
    *("curses", "ensurepip", "idlelib", "pydoc_data", "test", "tkinter", "turtle*", "venv"),
    "zstd",
]
_UNUSED_EXTENSIONS = [
    *("*test*", "xx*", "_curses*", "_dbm*", "_gdbm*", "_tkinter*", "_remote_debugging*"),
    "readline*",  # under the GPL
    *("_uuid*", "_wmi*", "_zstd*"),  # the standard library does without them
]


def copy_python(home: Path, system: System, packages: dict[str, Package], compiler: Path) -> None:
    source = packages["python"].folder
    _copy(source / system.executable, home / system.executable)
    for extension in (source / system.extensions).iterdir():
        unused = any(fnmatch(extension.name, pattern) for pattern in _UNUSED_EXTENSIONS)
        if extension.suffix in (".so", ".pyd") and not unused:
            _copy(extension, home / system.extensions / extension.name)
    _zip_standard_library(source / system.standard_library, home / _STANDARD_ZIP, compiler)

    # With this file Python ignores PYTHONHOME and the like, and so does the table's own process.
    up = "../" * system.executable.count("/")
    paths = "".join(f"{up}{path}\n" for path in (_STANDARD_ZIP, system.extensions, SITE))
    (home / f"{system.executable.removesuffix('.exe')}._pth").write_bytes(paths.encode())


def copy_libraries(home: Path, system: System, packages: dict[str, Package]) -> list[Package]:
    """Add the libraries that something in `home` is linked to. Returns where they came from."""
    on_windows = system.family == "windows"
    offered = {
        path.name.lower() if on_windows else path.name: (path, package)
        for package in packages.values()
        for pattern in (("*.dll", "Library/bin/*.dll") if on_windows else ("lib/*",))
        for path in package.folder.glob(pattern)
    }
    used = {packages["python"]}
    unread = binaries_in(home)
    present = {binary.name for binary in unread}
    while unread:
        binary = unread.pop()
        for name in set(libraries_to_bring(binary, system)) - present:
            if name not in offered:
                raise CannotPack(f"{binary.name} needs {name}, which no package has")
            source, package = offered[name]
            unread.append(_copy(source, home / name if on_windows else home / "lib" / name))
            present.add(name)
            used.add(package)
    return sorted(used)


def compile_modules(folder: Path, compiler: Path, *flags: str) -> None:
    """A read-only folder cannot keep bytecode of its own, and a zip does not keep exact times."""
    command = [str(compiler), "-I", "-m", "compileall", "-q", "--invalidation-mode=unchecked-hash"]
    subprocess.check_call([*command, *flags, "-s", str(folder), str(folder)])


def _zip_standard_library(source: Path, target: Path, compiler: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch, zipfile.ZipFile(target, "w") as archive:
        modules = Path(scratch, "modules")
        shutil.copytree(source, modules, ignore=shutil.ignore_patterns(*_UNUSED_MODULES))
        compile_modules(modules, compiler, "-b")
        for path in sorted(modules.rglob("*.pyc")):
            archive.write(path, path.relative_to(modules))


def _copy(source: Path, target: Path) -> Path:
    """A symbolic link becomes a file, since most USB sticks cannot hold one."""
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(source, target)
    return target
