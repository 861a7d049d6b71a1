"""An account with neither HOME nor an entry in the password file, as in some containers."""

import pytest

from kortnet.cli import main

pwd = pytest.importorskip("pwd")


@pytest.mark.parametrize(("line", "status"), [("rules games", 0), ("stats", 1), ("replay", 1)])
def test_it_is_said_without_a_traceback(monkeypatch, tmp_path, capsys, line, status):
    monkeypatch.delenv("HOME")
    monkeypatch.setattr(pwd, "getpwuid", {}.__getitem__)
    monkeypatch.chdir(tmp_path)
    assert main(line.split()) == status
    said = capsys.readouterr().err
    assert ("HOME" in said, "Traceback" in said) == (True, False)
    assert not (tmp_path / "~").exists()
