"""What a zip needs from python.org, since conda-forge's Python lacks it."""

from portable_zip import LICENCES
from portable_zip.supplements import Supplement
from portable_zip.systems import System

_RELEASES = "https://www.python.org/ftp/python"


def supplements(system: System, version: str) -> list[Supplement]:
    return [_notices(version)] + [_windows_runtime(version)] * (system.family == "windows")


def _notices(version: str) -> Supplement:
    return Supplement(
        "The notices of the software that Python incorporates",
        f"{_RELEASES}/{version}/Python-{version}.tar.xz",
        {r"[^/]+/Doc/license\.rst": f"{LICENCES}/python-{version}"},
    )


def _windows_runtime(version: str) -> Supplement:
    """conda-forge's copy may not be passed on. This one may, on the terms in LICENSE.txt."""
    return Supplement(
        "Microsoft's Visual C++ runtime, and its terms. If VCRUNTIME140.dll is not found,"
        " install https://aka.ms/vs/17/release/vc_redist.x64.exe",
        f"{_RELEASES}/{version}/python-{version}-embed-amd64.zip",
        {
            r"vcruntime140\.dll": "python",
            r"vcruntime140_1\.dll": "python",
            r"LICENSE\.txt": f"{LICENCES}/microsoft-runtime",
        },
    )
