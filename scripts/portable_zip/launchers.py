"""The file that a person starts, and the text that tells how."""

import hashlib
import io
import shutil
import tomllib
import zipfile
from importlib.resources import files
from pathlib import Path

from portable_zip import CONTENTS
from portable_zip.systems import System


def write_launcher(root: Path, system: System) -> None:
    launcher = root / system.launcher
    if system.family == "windows":
        launcher.write_bytes(_windows_program())
    else:
        shutil.copy(CONTENTS / "start.py", root / "python")
        script = (CONTENTS / "launcher.sh").read_text("utf-8")
        script = script.replace("@PYTHON@", system.executable).replace("@BUILD@", _digest(root))
        launcher.write_bytes(script.encode())
    launcher.chmod(0o755)


def write_how_to_start(root: Path, system: System) -> None:
    for language in tomllib.loads((CONTENTS / "how_to_start.toml").read_text("utf-8")).values():
        text = "\n".join([language[system.family], language["everywhere"]])
        if system.family == "windows":
            text = text.replace("\n", "\r\n")
        # Without the mark, Notepad and TextEdit may guess at another encoding.
        (root / language["file"]).write_bytes(text.encode("utf-8-sig"))


def _windows_program() -> bytes:
    """As pip makes one: distlib's program runs the zip at its own end with the Python named."""
    script = io.BytesIO()
    with zipfile.ZipFile(script, "w") as archive:
        archive.write(CONTENTS / "start.py", "__main__.py")
    program = files("distlib").joinpath("t64.exe").read_bytes()
    return program + b"#!<launcher_dir>\\python\\python.exe\r\n" + script.getvalue()


def _digest(folder: Path) -> str:
    digest = hashlib.sha256()
    for path in sorted(folder.rglob("*")):
        if path.is_file():
            digest.update(path.read_bytes())
    return digest.hexdigest()[:12]
