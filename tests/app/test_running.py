"""A second double-click finds the window that is open, and setup can close it."""

import contextlib
import socket
import sys
import webbrowser

import pytest

from acblmerge.app import running
from tests.support.running import QUICK, new_club, ok, save, small_game
from tests.support.window import opened_window


@pytest.fixture(autouse=True)
def records(tmp_path, monkeypatch):
    monkeypatch.setenv("ACBLMERGE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache" / "open-windows"


@contextlib.contextmanager
def announced(folder):
    with opened_window(folder) as server, running.claimed(folder) as claim:
        assert claim.open_at == ""
        claim.announce(server.address)
        yield server


def test_the_second_start_opens_the_browser_at_the_first_window(tmp_path, records, monkeypatch):
    browsed = []
    monkeypatch.setattr(webbrowser, "open", browsed.append)
    with announced(tmp_path / "elm") as elm, announced(tmp_path / "oak") as oak:
        assert ok("app", cwd=tmp_path / "elm").out == f"{elm.address}\n"
        ok("app", cwd=tmp_path / "oak")
        assert browsed == [elm.address, oak.address]
        if sys.platform != "win32":
            assert {path.stat().st_mode & 0o077 for path in records.glob("*.address")} == {0}
    assert list(records.glob("*.address")) == list((tmp_path / "elm").iterdir()) == []


def test_the_address_of_a_window_that_was_killed_is_not_used(tmp_path, records):
    with announced(tmp_path / "elm"):
        (address_file,) = records.glob("*.address")
    with socket.create_server(("127.0.0.1", 0)) as other_program:
        other_program.setblocking(False)
        stale = f"http://127.0.0.1:{other_program.getsockname()[1]}/token/"
        address_file.write_text(stale, encoding="ascii")
        running.close_all()
        address_file.write_text(stale, encoding="ascii")
        with running.claimed(tmp_path / "elm") as claim:
            assert claim.open_at == ""
        with pytest.raises(BlockingIOError):
            other_program.accept()


def test_a_window_that_never_answers_does_not_keep_her_out(tmp_path, monkeypatch):
    monkeypatch.setattr(running, "PATIENCE_SECONDS", 0.2)
    with running.claimed(tmp_path), running.claimed(tmp_path) as second:
        assert second.open_at == ""


def test_a_cache_that_cannot_be_written_does_not_keep_her_out(tmp_path):
    (tmp_path / "cache").touch()
    with announced(tmp_path / "elm") as server:
        running.close_all()
        assert not server.window.quit.is_set()


def test_setup_closes_every_window_even_with_changes_to_upload(tmp_path):
    club = new_club(tmp_path / "elm", f"{QUICK}upload: {{to: '{tmp_path / 'website'}'}}")
    ok("add", "--no-upload", save(tmp_path / "source", small_game()), cwd=club)
    with announced(tmp_path / "elm") as elm, announced(tmp_path / "oak") as oak:
        running.close_all()
        assert elm.window.quit.wait(10)
        assert oak.window.quit.wait(10)
