"""scripts/release.py, with small stand-ins for the built files and for GitHub's gh."""

import hashlib
import os
from pathlib import Path

import pytest

import release
from kortnet import __version__
from portable_zip import INCOMPLETE
from portable_zip.systems import SYSTEMS
from support.mirror import zip_of

TAG = f"v{__version__}"
WHEEL = f"kortnet-{__version__}-py3-none-any.whl"
ZIPS = [f"kortnet-{__version__}-{system}.zip" for system in SYSTEMS]
NOTES = "### Upgrading\n\n- Nothing to do."


@pytest.fixture(autouse=True)
def changelog(tmp_path, monkeypatch):
    monkeypatch.setattr(release, "CHANGELOG", path := tmp_path / "CHANGELOG.md")
    path.write_text(f"# Changelog\n\n## {__version__} (today)\n\n{NOTES}\n\n## 0.1.0\n\n- Cards.\n")
    return path


@pytest.fixture(autouse=True)
def gh(tmp_path, monkeypatch):
    """A program that writes down its arguments and its input."""
    program = tmp_path / "gh"
    program.write_text('#!/bin/sh\nprintf "%s\\n" "$@" > "$0.arguments"\ncat > "$0.input"\n')
    program.chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    return program


@pytest.fixture
def dist(tmp_path):
    (folder := tmp_path / "dist").mkdir()
    (folder / WHEEL).write_bytes(zip_of({release.PAGE: ""}))
    for name in [*ZIPS, "kortnet-0.1.0-linux.zip"]:
        (folder / name).write_bytes(zip_of({f"{Path(name).stem}/kortnet": name}))
    return folder


@pytest.fixture
def refusal(gh):
    def refusal(*words):
        with pytest.raises(SystemExit, match="No release") as stopped:
            release.main(list(map(str, words)))
        assert not gh.with_suffix(".arguments").exists()
        return stopped.value.code

    return refusal


def test_a_release_has_the_wheel_the_zips_their_checksums_and_its_notes(dist, gh):
    release.main(["publish", TAG, str(dist)])
    words = gh.with_suffix(".arguments").read_text().splitlines()
    assert words[:3] == ["release", "create", TAG]
    attached = [Path(word).name for word in words[3:] if not word.startswith("--")]
    assert attached == [WHEEL, *ZIPS, "SHA256SUMS"]
    assert gh.with_suffix(".input").read_text() == NOTES
    assert (dist / "SHA256SUMS").read_text().splitlines() == [
        f"{hashlib.sha256((dist / name).read_bytes()).hexdigest()}  {name}"
        for name in (WHEEL, *ZIPS)
    ]


@pytest.mark.parametrize("tag", ["v0.1.0", __version__, f"{TAG}rc1"])
def test_another_versions_tag_is_refused(dist, refusal, tag):
    assert f"calls for {TAG}" in refusal("check", tag)
    assert f"calls for {TAG}" in refusal("publish", tag, dist)


def test_so_is_a_version_that_the_changelog_lacks(changelog, refusal):
    changelog.write_text(f"## Unreleased\n\nAfter {__version__}.\n\n## 1{__version__}\n")
    assert "has no heading" in refusal("check", TAG)


@pytest.mark.parametrize("name", ZIPS)
def test_an_incomplete_zip_is_not_published(dist, refusal, name):
    (dist / name).write_bytes(zip_of({f"{Path(name).stem}/{INCOMPLETE}": "No runtime"}))
    assert "No runtime" in refusal("publish", TAG, dist)


def test_nor_is_a_wheel_without_the_page(dist, refusal):
    (dist / WHEEL).write_bytes(zip_of({"kortnet/__init__.py": ""}))
    assert "lacks the page" in refusal("publish", TAG, dist)


def test_nor_is_a_release_with_a_zip_missing(dist, refusal):
    (dist / ZIPS[-1]).unlink()
    assert ZIPS[-1] in refusal("publish", TAG, dist)


def test_a_failed_upload_fails_the_step(dist, gh, refusal):
    gh.write_text("#!/bin/sh\nexit 1\n")
    assert "reason is above" in refusal("publish", TAG, dist)
