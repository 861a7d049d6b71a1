"""The steps of scripts/portable.py."""

from pathlib import Path

CONTENTS = Path(__file__).parent / "contents"  # files that go into the zips
LICENCES = "licences"  # a zip's folder of notices
INCOMPLETE = "INCOMPLETE.txt"  # a zip has this file only if it lacks something


class CannotPack(Exception):
    """Its message is for the person who asked for a zip."""
