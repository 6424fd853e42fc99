"""What the installed icon runs."""

import faulthandler
import sys
from pathlib import Path

import pytest

import acblmerge
from installer import start


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    # As under pythonw.exe. The fault handler is pytest's to set.
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    monkeypatch.setattr(faulthandler, "enable", lambda file: None)
    monkeypatch.setattr(faulthandler, "disable", lambda: None)
    return tmp_path


def test_it_opens_the_usual_club_unless_it_starts_in_another(home):
    assert start.club_folder() == home / "acblmerge-club"
    (home / "club.yaml").touch()
    assert start.club_folder() == home


def test_a_crash_is_told_with_its_reason_and_its_log(home, monkeypatch):
    def crash(arguments):
        print("Starting in", Path.cwd().name)
        raise ImportError("DLL load failed")

    monkeypatch.setattr(acblmerge, "main", crash)
    told = start.open_window(home / "logs")
    (log,) = (home / "logs").iterdir()
    assert "ImportError: DLL load failed" in told
    assert "Traceback" not in told
    assert told.endswith(str(log))
    assert log.read_text(encoding="utf-8").startswith("Starting in acblmerge-club\n")
