"""The systems that get a zip, and where things lie in each."""

from typing import Literal, NamedTuple

VERSION = "3.14"


class System(NamedTuple):
    name: str  # as in wheels.PLATFORMS
    family: Literal["linux", "windows", "mac"]
    conda_platform: str
    launcher: str

    def folder(self, version: str) -> str:
        """The one folder in that version's zip, after which the zip is named."""
        return f"kortnet-{version}-{self.name}"

    # These are relative to a conda package, and also to the zip's folder `python`.
    @property
    def executable(self) -> str:
        return "python.exe" if self.family == "windows" else f"bin/python{VERSION}"

    @property
    def standard_library(self) -> str:
        return "Lib" if self.family == "windows" else f"lib/python{VERSION}"

    @property
    def extensions(self) -> str:
        return "DLLs" if self.family == "windows" else f"{self.standard_library}/lib-dynload"


SYSTEMS = {
    system.name: system
    for system in (
        System("linux", "linux", "linux-64", "kortnet"),
        System("windows", "windows", "win-64", "kortnet.exe"),
        System("mac", "mac", "osx-arm64", "kortnet.command"),
        System("intel-mac", "mac", "osx-64", "kortnet.command"),
    )
}
