"""Whatever goes wrong, the director gets plain words and a way on."""

import ast
import errno
import re
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

import acblmerge
from acblmerge.analysis import analyser, solver
from acblmerge.app import dropped, messages
from acblmerge.cli import console
from acblmerge.club.folder import open_club
from acblmerge.publish.writer import SiteWriter
from acblmerge.support.problems import Remedy
from tests.support.running import SAMPLE_CLUB, address, contents, ok, save, set_up, small_game


def disk_is_full(*arguments):
    raise OSError(errno.ENOSPC, "No space left on device")


def test_a_damaged_club_yaml_is_explained_on_every_page(director, club):
    set_up(club, "hyde: Ann Abel")
    for page in (*map(director.go, ("", "games", "players", "settings")), director.post("update")):
        assert page.status < 500
        assert "Did you mean hide?" in page.text
        assert "Open the club’s folder" in page.buttons


def test_a_missing_folder_is_named_and_dropping_still_works(director, source, tmp_path):
    source.rmdir()
    page = director.go()
    assert page.codes == ["source-missing"]
    assert "Change the folders" in page.buttons
    director.drop(save(tmp_path / "stick", small_game()))
    assert "Print" in director.click("Publish").buttons


def test_a_damaged_game_file_is_named(director, source):
    path = save(source, small_game())
    path.write_bytes(path.read_bytes()[:300])
    page = director.go()
    assert path.name in page.text
    assert 'class="message error" data-code' in page.html


def test_after_a_full_disk_one_click_finishes_the_job(director, club, source, monkeypatch):
    save(source, small_game())
    director.go()
    with monkeypatch.context() as patch:
        patch.setattr(SiteWriter, "put", disk_is_full)
        assert director.click("Publish").codes == ["disk-full"]
    director.window.jobs.latest = None  # as if the window had been closed and opened again
    assert "The site may be out of date" in director.go().text
    director.click("Update the site")
    assert (club / "site" / address(2) / "index.html").exists()
    assert "out of date" not in director.go().text


def test_a_full_disk_leaves_no_half_dropped_file(director, monkeypatch):
    monkeypatch.setattr(dropped.shutil, "copyfileobj", disk_is_full)
    assert director.drop(("260302.ACA", b"data")).codes == ["disk-full"]
    assert director.window.tray.files() == []


def test_without_the_solver_it_says_what_to_install_and_publishes(
    director, club, source, tmp_path, monkeypatch
):
    def refuse(self):
        raise solver.SolverMissingError("DLL load failed")

    monkeypatch.setenv("ACBLMERGE_CACHE", str(tmp_path / "cold"))
    monkeypatch.setattr(solver.Solver, "start", refuse)
    monkeypatch.setattr(analyser, "sys", type("Windows", (), {"platform": "win32"}))
    shutil.copytree(SAMPLE_CLUB / "games" / "2026-03-19", source, dirs_exist_ok=True)
    hands = source / "260319.pbn"
    hands.write_bytes(b"\n\n".join(re.findall(rb'\[Board ".*?\[Deal ".*?\]', hands.read_bytes(), re.DOTALL)))
    director.go()
    page = director.click("Publish")
    assert page.codes == ["solver-missing"]
    assert 'href="https://aka.ms/vs/17/release/vc_redist.x64.exe"' in page.html
    assert "Update the site" in page.buttons
    assert list(club.glob("site/*/hands.pbn"))


def test_an_unknown_page_or_game_is_not_a_crash(director):
    for page in (director.go("nowhere"), director.go("game?address=../x"), director.post("release")):
        assert page.status < 500
        assert page.codes in (["page-out-of-date"], ["game-unknown"])


def test_each_remedy_is_worded_for_both_and_the_window_never_speaks_of_commands():
    assert set(console.REMEDIES) == set(messages.REMEDIES) == set(Remedy)
    package = Path(acblmerge.__file__).parent
    command_line_only = ("not-a-club-folder", "no-sources", "folder-is-a-site", "strict")
    texts = list(messages.REMEDIES.values())
    for path in package.rglob("*.py"):
        if path.relative_to(package).parts[0] not in ("cli", "classic"):
            calls = (n.args for n in ast.walk(ast.parse(path.read_bytes())) if isinstance(n, ast.Call))
            for code, *others in filter(None, calls):
                if others and getattr(code, "value", "") not in command_line_only:
                    texts.append(ast.unparse(others[0]))
    technical = re.compile(r" --[a-z]{4}| -o\b|acblmerge (add|init|build|release|remove|upload)|same command")
    assert any(map(technical.search, console.REMEDIES.values()))
    assert list(filter(technical.search, texts)) == []


@pytest.mark.parametrize("left", [None, "", "hide: [Bob Sample]"], ids=["gone", "empty", "no-key"])
def test_lost_settings_are_put_back_with_one_click(director, club, source, left):
    set_up(club, "hide: [Ann Example]")
    ok("add", save(source, small_game()), cwd=club)
    before = open_club(club).settings
    (club / "club.yaml").unlink()
    if left is not None:
        set_up(club, left)
    assert [director.go(path).codes for path in ("players", "welcome", "")] == [["settings-lost"]] * 3
    assert "No new games" in director.click("Use that copy").text
    hide = ("Ann Example", "Bob Sample") if left else ("Ann Example",)
    assert open_club(club).settings == replace(before, hide=hide)
    assert (club / "before-restore" / "1" / "club.yaml").exists() is (left is not None)


def test_a_player_whose_line_is_lost_stays_on_the_list_until_shown_again(director, club, source):
    shy, without = small_game().entries[0].players[0], (club / "club.yaml").read_bytes()
    set_up(club, f"hide: ['{shy.number}']")
    ok("add", save(source, small_game()), cwd=club)
    (club / "club.yaml").write_bytes(without)
    assert f"({shy.name})" in director.go("players").text
    assert director.click("Show again").codes == []
    assert any(shy.name.encode() in data for data in contents(club / "site").values())
