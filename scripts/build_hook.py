"""Hatchling's hook: puts the page in the wheel, or else the reason why it is not there."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from packaging.tags import platform_tags

sys.path.insert(0, str(Path(__file__).parent))
import bundle

# Anywhere else, asking for the package would have pip compile Node.js for an hour.
NODE_HAS_WHEELS = {
    "macosx_13_0_arm64",
    "macosx_13_0_x86_64",
    "manylinux_2_28_aarch64",
    "manylinux_2_28_x86_64",
    "musllinux_1_2_aarch64",
    "musllinux_1_2_x86_64",
    "win_amd64",
    "win_arm64",
}
TERMINAL = Path("CONOUT$" if sys.platform == "win32" else "/dev/tty")
WITHOUT_PAGE = """\
Warning: phones cannot join, as kortnet's page could not be built: {reason}.
Install it again with the internet on. Your installer may have kept this build, so add
--reinstall --no-cache for uv, or --force --pip-args=--no-cache-dir for pipx."""


class PageHook(BuildHookInterface):  # type: ignore[type-arg]  # its parameters vary by release
    def dependencies(self) -> list[str]:
        has_wheel = not NODE_HAS_WHEELS.isdisjoint(platform_tags())
        return [bundle.NODE_PACKAGE] if has_wheel and not bundle.is_fresh() else []

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        try:
            bundle.refresh()
        except (bundle.CannotBuild, OSError) as error:
            warning = WITHOUT_PAGE.format(reason=error)
            self.app.display_warning(warning)
            # pip and uv show what a build prints only if it fails.
            with suppress(OSError), TERMINAL.open("w", errors="replace") as terminal:
                terminal.write(f"\n{warning}\n")
