"""The steps of scripts/portable.py."""

from pathlib import Path

CONTENTS = Path(__file__).parent / "contents"  # files that go into the zips


class CannotPack(Exception):
    """Its message is for the person who asked for a zip."""
