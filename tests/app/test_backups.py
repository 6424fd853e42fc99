"""Back up and restore, through the window."""

import errno
import io
import os
import shutil
import stat
import zipfile
from types import SimpleNamespace

import pytest

from acblmerge.support import files, limits
from tests.support.browsing import write_files
from tests.support.running import (
    QUICK,
    SAMPLE_CLUB,
    address,
    contents,
    filed,
    new_club,
    ok,
    save,
    set_up,
    small_game,
    with_a_stranger,
    without_log,
)
from tests.support.window import Director, opened_window, upload


def back_up(director):
    director.go("settings")
    director.click("Back up or restore")
    return director.click("Download a backup").body


def offer(director, data):
    return director.post("backup", [("files", upload("backup.zip", data))])


def zipped(members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return packed.getvalue()


def test_a_club_moves_to_a_new_computer(director, club, source, tmp_path):
    shutil.copy(SAMPLE_CLUB / "logo.png", club)
    (club / "diary.txt").write_text("not the club's", encoding="utf-8")
    set_up(club, f"logo: logo.png\nphotos: '{source}'")
    for event in (small_game(2), small_game(3), with_a_stranger(small_game(3))):
        ok("add", save(source, event), cwd=club)
    ok("remove", address(2), cwd=club)
    game_file = next(filed(club, address(3)).glob("*.ACA"))
    os.utime(game_file, (1_700_000_000, 1_700_000_000))
    assert f"Not in it, so copy them yourself: {source}." in director.go("backup").text
    backup = back_up(director)
    with opened_window(tmp_path / "new") as server:
        moved = Director(server)
        moved.go()
        moved.click("Restore a backup")
        assert "Restored The site on this computer has 1 game." in offer(moved, backup).text
    (club / "diary.txt").unlink()
    assert without_log(tmp_path / "new") == without_log(club)
    ok("restore", address(2), cwd=tmp_path / "new")
    assert len(list((tmp_path / "new").glob("games/_log/*"))) == 2, "each computer writes its own"
    assert (tmp_path / "new" / game_file.relative_to(club)).stat().st_mtime == 1_700_000_000


@pytest.mark.parametrize("lost", ["nothing", "club.yaml", "the first game"])
def test_an_older_backup_asks_first_and_undoes_nothing(director, club, source, lost):
    first = small_game(2)
    ok("add", save(source, first), cwd=club)
    backup = back_up(director)
    set_up(club, f"name: Renamed Club\nhide: [{first.entries[0].players[0].name}]\nhold_hands: true")
    ok("add", save(source, small_game(3)), cwd=club)
    ok("rename", address(2), "Spring Cup", cwd=club)
    ok("hold", address(2), cwd=club)
    before = without_log(club)
    page = offer(director, backup)
    assert without_log(club) == before
    if lost == "club.yaml":
        (club / lost).unlink()
    elif lost == "the first game":
        shutil.rmtree(filed(club, address(2)))
    assert "has 2 games" in director.click("Restore").text
    assert without_log(club) == before
    director.page = page
    assert director.click("Restore").codes == ["page-out-of-date"]


def test_a_club_that_was_set_up_afresh_takes_the_backups_settings_and_keeps_its_own_games(
    director, club, source, tmp_path
):
    ok("add", save(source, small_game(2)), cwd=club)
    fresh = new_club(tmp_path / "fresh", f"{QUICK}hold_hands: true")
    ok("add", save(tmp_path, small_game(3)), cwd=fresh)
    with opened_window(fresh) as server:
        other = Director(server)
        assert "made in another club folder" in offer(other, back_up(director)).text
        assert "has 2 games" in other.click("Restore").text
        settings = other.window.club().settings
    assert (settings.key, settings.hold_hands) == (director.window.club().settings.key, True)


def test_a_damaged_club_is_restored_from_a_zip_of_its_whole_folder(director, club, source):
    ok("add", save(source, small_game()), cwd=club)
    whole = contents(club)
    shy = small_game().entries[0].players[0].name
    set_up(club, f"hide: [{shy}]")
    ok("build", cwd=club)
    (club / "club.yaml").write_text("hide: [", encoding="utf-8")
    director.go()
    director.click("Restore a backup")
    offer(director, zipped({f"my club/{name}".replace("/", "\\"): data for name, data in whole.items()}))
    assert "has 1 game" in director.click("Restore").text
    assert director.window.club().settings.hide == (shy,)


@pytest.mark.parametrize(
    ("members", "code"),
    [
        ({"games/260302.ACA": ""}, "not-a-backup"),
        ({"club.yaml": "format: 99"}, "backup-settings"),
        *(
            ({"club.yaml": QUICK, name: "x"}, "not-a-backup")
            for name in ("../out.txt", "games/../../out.txt", "games\\..\\..\\out.txt", "games/C:out.txt")
        ),
    ],
)
def test_a_wrong_zip_changes_nothing(members, code, director, tmp_path):
    before = contents(tmp_path)
    page = offer(director, zipped(members))
    assert (page.codes, "Nothing was changed" in page.text) == ([code], True)
    assert contents(tmp_path) == before


def test_only_a_clubs_own_kinds_of_file_are_taken(director, club, tmp_path):
    assert offer(director, zipped({"club.yaml": QUICK, str(tmp_path / "out.txt"): ""})).codes == [
        "not-a-backup"
    ]
    link = zipfile.ZipInfo("games/link")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    settings = f"{QUICK}key: k\nlogo: acblmerge.cmd\nroster: .git/a.txt\nphotos: photos"
    strays = dict.fromkeys(("acblmerge.cmd", ".git/a.txt", "photos/a.exe", "other.txt", "photos/a.jpg"), "")
    write_files(club, {"known_hosts": b"newer", "photos/mine.jpg": b""})
    offer(director, zipped({"club.yaml": settings, link: str(tmp_path), "known_hosts": "older"} | strays))
    director.click("Restore")
    restored = {name for name in contents(club) if not name.startswith(("site/", "before-restore/"))}
    assert restored >= {"club.yaml", "games/link", "photos/a.jpg", "photos/mine.jpg"}
    assert restored & strays.keys() == {"photos/a.jpg"}
    assert not (club / "games" / "link").is_symlink()
    assert (club / "known_hosts").read_bytes() == b"newer"


def test_damage_a_full_disk_or_a_file_held_open_leaves_the_club_as_it_was(
    director, club, source, monkeypatch
):
    ok("add", save(source, small_game()), cwd=club)
    before = contents(club)
    good = zipped({"club.yaml": f"{QUICK}key: k", "games/a.txt": "one", "games/b.txt": "two"})

    def restored(data):
        page = offer(director, data)
        page = director.click("Restore") if "Restore" in page.buttons else page
        assert contents(club) == before
        return page.codes

    for bad in (
        b"",
        good[:-30],
        good.replace(b"two", b"owt"),
        good.replace(b"games/b", b"gamez/b").replace(b"gamez", b"games", 1),
    ):
        assert restored(bad) == ["not-a-backup"]
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=5))
        assert restored(good) == ["backup-too-large"]
    replace = os.replace

    def held_open(old, new):
        if ".restoring" in str(old):
            raise PermissionError(errno.EACCES, "Access is denied", str(new))
        replace(old, new)

    monkeypatch.setattr(os, "replace", held_open)
    monkeypatch.setattr(files, "sleep", lambda seconds: None)
    assert restored(good) == ["disk-refused"]


def test_a_backup_may_be_larger_than_a_drop(club, monkeypatch):
    monkeypatch.setattr(limits, "UPLOAD_BYTES", 1000)
    with opened_window(club) as server:
        page = offer(Director(server), zipped({"club.yaml": f"{QUICK}key: k", "games/big": bytes(5000)}))
        assert "Restore this backup?" in page.text


def test_a_restore_uploads_nothing(director, club, source, tmp_path):
    (website := tmp_path / "website").mkdir()
    set_up(club, f"upload: {{to: '{website}'}}")
    ok("add", save(source, small_game(2)), cwd=club)
    backup = back_up(director)
    ok("add", save(source, small_game(3)), cwd=club)
    before = contents(website)
    assert f"{address(3)}/index.html" in before
    offer(director, backup)
    assert "has 2 games" in director.click("Restore").text
    assert contents(website) == before


@pytest.mark.parametrize(
    "case", ["filed", "copied in", "games lost", "spare log lost too", "not in the backup"]
)
def test_a_game_withdrawn_since_the_backup_stays_withdrawn(case, director, club, source, tmp_path):
    (tmp_path / "www").mkdir()
    set_up(club, "upload: {to: ../www}")
    ok("add", save(source, small_game(2)), cwd=club)
    backup = back_up(director)
    game_file = save(club / "games" if case == "copied in" else source, small_game(3))
    ok("build" if case == "copied in" else "add", cwd=club)
    if case != "not in the backup":
        backup = back_up(director)
    ok("remove", address(3), cwd=club)
    if "lost" in case:
        shutil.rmtree(club / "games")
    if "spare" in case:
        shutil.rmtree(club / ".acblmerge-log")
    offer(director, backup)
    assert "has 1 game" in director.click("Restore").text
    assert "No new games" in director.go().text
    ok("upload", *["--force"] * ("spare" in case), cwd=club)  # without its decisions, it is behind the server
    assert not (tmp_path / "www" / address(3)).exists()
    ok(*(("add", game_file) if case == "not in the backup" else ("restore", address(3))), cwd=club)
    assert (tmp_path / "www" / address(3) / "index.html").exists()
