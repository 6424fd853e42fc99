"""From a director's commands to the website, by upload and by zip, with one computer or two."""

import datetime as dt
import io
import json
import os
import re
import shutil
import sys
import urllib.error
import urllib.request
import zipfile
from dataclasses import replace
from email.utils import formatdate

import pytest

from acblmerge.publish import changes, live
from acblmerge.support.problems import InputError
from tests.support import servers
from tests.support.running import (
    QUICK,
    address,
    contents,
    new_club,
    ok,
    run,
    save,
    save_with_hands,
    set_up,
    small_game,
    with_a_stranger,
)
from tests.support.servers import served

PLAYER = small_game().entries[0].players[0].name


@pytest.fixture(scope="module")
def first_week(tmp_path_factory):
    """A club that has uploaded two games to the folder beside it."""
    top = tmp_path_factory.mktemp("first-week")
    (top / "www").mkdir()
    club = new_club(top / "club", f"{QUICK}upload:\n  to: ../www")
    ok("add", *(save(top / "inbox", small_game(day)) for day in (2, 3)), cwd=club)
    return top


@pytest.fixture
def club(first_week, tmp_path):
    shutil.copytree(first_week, tmp_path, dirs_exist_ok=True)
    return tmp_path / "club"


@pytest.fixture
def www(club):
    return club.parent / "www"


def second_computer(club, *, whole=False):
    """The whole club folder, or only what a careful webmaster backs up."""
    ignored = shutil.ignore_patterns(*(() if whole else ("site", ".acblmerge-*")))
    other = shutil.copytree(club, club.parent / ("copied" if whole else "restored"), ignore=ignored)
    if not whole:
        ok("build", "--no-upload", cwd=other)
    return other


def add(club, event, *flags):
    return run("add", save(club.parent / "inbox", event), *flags, cwd=club)


def showing(text, folder):
    return sorted(path for path, data in contents(folder).items() if text.encode() in data)


def test_each_command_uploads_unless_told_not_to(club, www):
    before = served(www)
    assert before == contents(club / "site")
    assert add(club, small_game(9), "--no-upload").status == 0
    assert f"Would upload {address(9)}/index.html" in ok("upload", "--dry-run", cwd=club).out
    ok("build", "-o", club.parent / "trial", cwd=club)
    assert served(www) == before
    for command in (["upload"], ["remove", "2026-03-02"]):
        ok(*command, cwd=club)
        assert served(www) == contents(club / "site")
    assert "up to date" in ok("upload", cwd=club).out
    set_up(club, f"hide: [{PLAYER}]")
    ok("upload", cwd=club)
    assert (served(www), showing(PLAYER, www)) == (contents(club / "site"), [])
    assert run("upload", "--dry-run", "--whole-zip", "site.zip", cwd=club).status == 2


@pytest.mark.usefixtures("unsolved")
@pytest.mark.parametrize("damage", ["cut", "emptied", "cut, and the record lost"])
def test_what_is_taken_back_goes_although_the_servers_manifest_is_damaged(club, www, damage):
    ok("add", *save_with_hands(club.parent / "inbox", 16), cwd=club)
    add(club, small_game(17), "--no-upload")
    set_up(club, f"hide: [{PLAYER}]")
    ok("hold", address(16), "--no-upload", cwd=club)
    ok("remove", address(3), "--no-upload", cwd=club)
    manifest = www / "acblmerge-manifest.json"
    emptied = json.dumps(json.loads(manifest.read_bytes()) | {"files": {}}).encode()
    own = {"players/0123456789ab.html": b"mine", f"{address(3)}/party.jpg": b"mine"}
    for path, data in (own | {manifest.name: emptied if damage == "emptied" else emptied[:99]}).items():
        servers.Host("", www).put(path, data)
    if "lost" in damage:
        (club / ".acblmerge-sent.json").unlink()
    ok("upload", cwd=club)
    assert (served(www), showing(PLAYER, www)) == (contents(club / "site") | own, [])


def test_a_server_without_its_manifest_is_known_by_its_home_page(club, www):
    add(club, small_game(9), "--no-upload")
    for lost in (www / "acblmerge-manifest.json", club / ".acblmerge-sent.json"):
        lost.unlink()
    ok("upload", cwd=club)
    assert served(www) == contents(club / "site")


@pytest.mark.usefixtures("unsolved")
def test_a_fresh_clone_has_neither_a_hidden_name_nor_held_hands(club):
    settings = club / "club.yaml"
    settings.write_text(settings.read_text("utf-8").replace("../www", "../www.git"), "utf-8")
    host = servers.GitHost("", servers.bare_repository(club.parent / "www.git"))
    ok("add", *save_with_hands(club.parent / "inbox", 16), cwd=club)
    add(club, small_game(9))
    assert host.git("rev-list", "--count", "gh-pages") == b"2\n"
    set_up(club, f"hide: [{PLAYER}]")
    for command, gone in ((["build"], PLAYER), (["hold", address(16)], "[Deal ")):
        assert gone.encode() in host.git("log", "--patch", "--all")
        ok(*command, cwd=club)
        assert gone.encode() not in host.git("log", "--patch", "--all")
    assert host.files() == contents(club / "site") | {".nojekyll": b""}
    # A branch that the webmaster made has no .nojekyll, and GitHub Pages then leaves such names out.
    assert [path for path in contents(club / "site") if re.search(r"(^|/)[_.]", path)] == []


def test_the_address_is_called_live_only_when_it_is(club, www):
    shutil.copytree(www, club.parent / "old")
    with servers.web_server(club.parent) as top:
        set_up(club, f"site_address: {top}www")
        assert f"It is live at {top}www/{address(9)}/" in add(club, small_game(9)).out
        settings = club / "club.yaml"
        settings.write_text(settings.read_text("utf-8").replace(f"{top}www", f"{top}old"), "utf-8")
        for day, instead in ((3, "an older page"), (10, "not found")):
            result = add(club, with_a_stranger(small_game(day)))
            assert ("It is live" in result.out, instead in result.err) == (False, True)


@pytest.mark.parametrize(
    ("old", "new", "is_live"),
    [
        (b"</body>", b"<p>Free hosting!</p><script>count()</script></body>", True),
        (b"\n", b"", True),
        (b"</main>", b"<p>A note that has since been taken out</p></main>", False),
        (PLAYER.encode(), b"Someone Else", False),
    ],
)
def test_a_host_may_add_to_a_page_but_a_cache_may_not_serve_another(club, www, old, new, is_live):
    page = f"{address(2)}/index.html"
    content = (www / page).read_bytes()
    assert old in content
    (www / page).write_bytes(content.replace(old, new))
    with servers.web_server(www) as top:
        assert (live.why_not_live(top, page, content) == "") == is_live


def test_offline_the_game_is_filed_and_the_next_upload_sends_it(club, www):
    www.rename(away := club.parent / "away")
    result = add(club, small_game(9))
    assert (result.status, "Added" in result.out, "[upload-folder]" in result.err) == (1, True, True)
    away.rename(www)
    (club / ".acblmerge-sent.json").write_bytes(b"\0")
    ok("upload", cwd=club)
    assert served(www) == contents(club / "site")


@pytest.mark.parametrize("news", ["game", "correction", "new date", "withdrawal", "hidden player"])
def test_an_older_computer_undoes_nothing(club, www, news):
    others = [second_computer(club, whole=whole) for whole in (True, False)]
    if news == "withdrawal":
        ok("remove", "2026-03-03", cwd=club)
    elif news == "new date":
        game = small_game(3)
        assert add(club, replace(game, heading=replace(game.heading, date=dt.date(2026, 3, 4)))).status == 0
        assert not (www / address(3) / "results.json").exists()
    elif news == "hidden player":
        set_up(club, f"hide: [{PLAYER}]")
        ok("build", cwd=club)
    else:
        assert add(club, small_game(9) if news == "game" else with_a_stranger(small_game(3))).status == 0
    for other in others:
        result = run("upload", cwd=other)
        assert (result.status, "[upload-behind]" in result.err) == (1, True)
        assert served(www) == contents(club / "site")
    ok("upload", "--force", cwd=others[0])
    assert served(www) == contents(others[0] / "site")


@pytest.mark.usefixtures("unsolved")
def test_an_older_computer_neither_shows_held_hands_nor_takes_back_released_ones(club, www):
    files = save_with_hands(club.parent / "inbox", 16)
    ok("add", *files, "--hold-hands", cwd=club)
    other = second_computer(club, whole=True)
    ok("release", cwd=club)
    assert (run("upload", cwd=other).status, served(www)) == (1, contents(club / "site"))
    assert list(www.glob("*/hands.pbn"))
    other = second_computer(club)
    ok("add", *files, "--no-hands", cwd=club)
    assert (run("upload", cwd=other).status, list(www.glob("*/hands.*"))) == (1, [])


def test_a_restored_computer_may_correct_withdraw_and_hide(club, www):
    other = second_computer(club)
    set_up(other, f"hide: [{PLAYER}]")
    add(other, with_a_stranger(small_game(3)), "--no-upload")
    ok("remove", "2026-03-02", "--no-upload", cwd=other)
    (other / ".acblmerge-sent.json").unlink()
    ok("upload", cwd=other)
    assert served(www) == contents(other / "site")


def test_an_older_computer_sends_nothing_and_says_what_stays_on_the_web(club, www):
    other = second_computer(club, whole=True)
    add(club, small_game(9))
    assert "March 9" in add(other, small_game(10)).err
    told = " ".join(run("remove", "2026-03-02", cwd=other).err.split())
    assert ("STILL ON THE WEB" in told, "acblmerge share" in told) == (True, True)
    assert served(www) == contents(club / "site")


def test_another_clubs_site_is_left_alone(club, www):
    stranger = new_club(club.parent / "stranger", f"{QUICK}upload:\n  to: ../www")
    assert "[upload-behind]" in add(stranger, small_game(9)).err
    assert served(www) == contents(club / "site")


@pytest.mark.parametrize("folder", ["site", "games/www", "."])
def test_the_clubs_own_folders_are_no_destination(tmp_path, folder):
    club = new_club(tmp_path, f"{QUICK}upload:\n  to: {folder}")
    assert "[upload-folder]" in run("build", cwd=club).err


def test_the_password_is_asked_for_once_and_kept_out_of_sight(tmp_path, password_store, monkeypatch):
    with servers.ftp_server(tmp_path) as (port, _):
        (tmp_path / "www").mkdir()
        club = new_club(tmp_path / "club", f"{QUICK}upload:\n  to: ftp://{servers.USER}@127.0.0.1:{port}/www")
        results = [run("build", cwd=club)]
        with monkeypatch.context() as terminal:
            terminal.setattr(sys, "stdin", io.StringIO())
            terminal.setattr(sys.stdin, "isatty", lambda: True, raising=False)
            terminal.setattr("click.termui.hidden_prompt_func", lambda _: servers.PASSWORD)
            results.append(run("upload", cwd=club))
        results.append(run("upload", cwd=club))
        monkeypatch.setenv("ACBLMERGE_PASSWORD", "comes first")
        results.append(run("upload", cwd=club))
    assert [result.status for result in results] == [1, 0, 0, 1]
    assert list(password_store.values()) == [servers.PASSWORD]
    assert not any(servers.PASSWORD in result.out + result.err for result in results)
    assert showing(servers.PASSWORD, tmp_path) == []


@pytest.fixture
def by_hand(tmp_path):
    club = new_club(tmp_path / "club")
    add(club, small_game(2))
    return club


def unpack(zip_file, www):
    """With unzip's way of keeping dates."""
    with zipfile.ZipFile(zip_file) as archive:
        for member in archive.infolist():
            seconds = int.from_bytes(member.extra[5:9], "little")
            os.utime(archive.extract(member, www), (seconds, seconds))
    if (doomed := www / "files-to-delete.txt").exists():
        for name in (*doomed.read_text("ascii").split(), doomed.name):
            (www / name).unlink(missing_ok=True)


def test_the_zip_holds_all_that_is_unsent_even_after_a_failure(by_hand, tmp_path, monkeypatch):
    club, www, zip_file = by_hand, tmp_path / "www", tmp_path / "changes.zip"
    add(club, small_game(9), "--zip", zip_file)
    unpack(zip_file, www)
    assert served(www) == contents(club / "site")
    stale = shutil.copytree(www, tmp_path / "stale")
    set_up(club, f"hide: [{PLAYER}]")
    with monkeypatch.context() as patch:
        patch.setattr(zipfile.ZipFile, "open", lambda *_, **__: (_ for _ in ()).throw(OSError(28, "full")))
        assert run("build", "--zip", zip_file, cwd=club).status == 1
    assert "players/" in ok("build", cwd=club).out.partition("Delete from the website")[2]
    ok("build", "--zip", zip_file, cwd=club)
    unpack(zip_file, www)
    assert (served(www), showing(PLAYER, www)) == (contents(club / "site"), [])
    assert "was not written" in ok("build", "--zip", zip_file, cwd=club).out
    ok("upload", "--whole-zip", zip_file, cwd=club)
    unpack(zip_file, stale)
    assert served(stale) == served(www)


@pytest.mark.usefixtures("unsolved")
def test_unpacking_the_zip_overwrites_what_was_taken_back(by_hand, tmp_path):
    club, www, zip_file = by_hand, tmp_path / "www", tmp_path / "changes.zip"
    ok("add", *save_with_hands(tmp_path / "inbox", 16), "--zip", zip_file, cwd=club)
    shutil.unpack_archive(zip_file, www)
    assert showing(PLAYER, www) and showing("[Deal ", www)
    set_up(club, f"hide: [{PLAYER}]")
    ok("remove", address(2), cwd=club)
    ok("hold", address(16), "--zip", zip_file, cwd=club)
    shutil.unpack_archive(zip_file, www)
    assert showing(PLAYER, www) == showing("[Deal ", www) == []
    assert "no longer here" in (www / address(2) / "index.html").read_text("utf-8")
    (www / "files-to-delete.txt").unlink()
    set_up(club, "upload:\n  to: ../www")
    ok("release", cwd=club)
    assert served(www) == contents(club / "site")


def test_an_old_record_that_is_put_back_does_not_leave_a_withdrawn_game_on_the_server(by_hand, tmp_path):
    ok("build", "--zip", tmp_path / "whole.zip", cwd=by_hand)
    old_record = (by_hand / ".acblmerge-sent.json").read_bytes()
    ok("add", save(tmp_path / "in", small_game(9, seed=9)), "--zip", tmp_path / "first.zip", cwd=by_hand)
    ok("remove", address(9), cwd=by_hand)
    (by_hand / ".acblmerge-sent.json").write_bytes(old_record)
    ok("build", "--zip", tmp_path / "second.zip", cwd=by_hand)
    with zipfile.ZipFile(tmp_path / "second.zip") as zipped:
        assert b"no longer here" in zipped.read(f"{address(9)}/index.html")


def test_the_whole_zip_takes_down_nothing_that_is_back_on_the_site(by_hand, tmp_path):
    ok("remove", address(2), cwd=by_hand)
    shutil.rmtree(by_hand / "site")
    ok("restore", address(2), cwd=by_hand)
    ok("upload", "--whole-zip", tmp_path / "whole.zip", cwd=by_hand)
    shutil.unpack_archive(tmp_path / "whole.zip", tmp_path / "unpacked")
    assert contents(by_hand / "site").items() <= contents(tmp_path / "unpacked").items()


def test_a_browser_that_saw_last_week_gets_this_week(by_hand, tmp_path):
    club, www, zip_file = by_hand, tmp_path / "www", tmp_path / "changes.zip"
    last_week = (club / "site/index.html").stat().st_mtime - 7 * 86400
    os.utime(club / "site/index.html", (last_week, last_week))
    ok("build", "--zip", zip_file, cwd=club)
    unpack(zip_file, www)
    with servers.web_server(www) as top:
        reload = urllib.request.Request(
            top, headers={"If-Modified-Since": formatdate(last_week, usegmt=True)}
        )
        with pytest.raises(urllib.error.HTTPError, match="304"):
            urllib.request.urlopen(reload)
        add(club, small_game(9), "--zip", zip_file)
        unpack(zip_file, www)
        with urllib.request.urlopen(reload) as answer:
            assert address(9).encode() in answer.read()
    with zipfile.ZipFile(zip_file) as archive:
        assert min(member.date_time[0] for member in archive.infolist()) > 2020


def test_only_a_zip_of_ours_is_overwritten(by_hand, tmp_path):
    game, zip_file = save(tmp_path / "inbox", small_game(9)), tmp_path / "games.zip"
    with zipfile.ZipFile(zip_file, "w") as archive:
        archive.write(game, game.name)
    before = contents(tmp_path)
    result = run("add", game, "--zip", zip_file, cwd=by_hand)
    assert (result.status, "[zip-not-ours]" in result.err, contents(tmp_path)) == (1, True, before)


def test_a_manifest_without_a_key_tells_nothing_of_who_is_hidden(tmp_path):
    manifests = []
    for name in ("Ann Example", "Bob Sample", ""):
        (club := tmp_path / f"club {name}").mkdir()
        (club / "club.yaml").write_text(f"{QUICK}hide: {name}\n", "utf-8")
        ok("add", save(tmp_path / "inbox", small_game(2)), cwd=club)
        manifests.append((club / "site/acblmerge-manifest.json").read_bytes())
    assert manifests[0] == manifests[1] == manifests[2]


def test_a_zip_takes_only_what_a_build_wrote(by_hand, tmp_path):
    (by_hand / "site/index.html").write_text("Edited", "utf-8")
    with pytest.raises(InputError, match="changed or deleted"):
        changes.write_zip(by_hand / "site", tmp_path / "changes.zip")
    assert not (tmp_path / "changes.zip").exists()
