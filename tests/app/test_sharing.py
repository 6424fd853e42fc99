"""Sharing from the director's window."""

import pytest

from acblmerge.app import jobs
from acblmerge.publish import upload
from tests.support import servers
from tests.support.browsing import accessibility_faults, scrolls_sideways
from tests.support.computers import Computer
from tests.support.running import address, contents, ok, save, set_up, small_game
from tests.support.window import Director, opened_window

PLAYER = small_game().entries[0].players[0].name


@pytest.fixture(autouse=True)
def _impatient(monkeypatch):
    monkeypatch.setattr(upload, "RETRY_PAUSES", (0,))


def test_from_the_printed_code_to_the_same_site_on_a_new_computer(
    tmp_path, club, source, visit, password_store, monkeypatch
):
    def click(label, role="button"):
        page.wait_for_load_state()
        page.get_by_role(role, name=label, exact=True).click(timeout=120_000)

    (www := tmp_path / "www").mkdir()
    with servers.ftp_server(tmp_path) as (port, _):
        set_up(club, f"name: Elm Club\nupload:\n  to: ftp://{servers.USER}@127.0.0.1:{port}/www")
        with monkeypatch.context() as lost_laptop:
            lost_laptop.setenv("ACBLMERGE_PASSWORD", servers.PASSWORD)
            ok("add", save(source, small_game()), cwd=club)
            with opened_window(club) as server:
                page = visit(f"{server.address}sharing", width=360)
                click("Share this club")
                click("Show the sheet", "link")
                page.emulate_media(media="print")
                code, sheet = page.inner_text("#club-code"), page.inner_text("body")
                assert ("Print this" in sheet, "Settings" in sheet, servers.PASSWORD in sheet) == (False,) * 3
                typed = {
                    name: page.inner_text(f"dt:text-is('{name}') + dd")
                    for name in ("Server", "User name", "Folder")
                }
                page.close()
        with opened_window(new := tmp_path / "new") as server:
            page = visit(server.address, width=360)
            click("Join a club", "link")
            page.select_option("#way", "ftp")
            for label, text in (typed | {"Password": servers.PASSWORD, "The club’s code": code[:-1]}).items():
                page.get_by_label(label).first.fill(text)
            click("Join")
            page.get_by_text("The code is mistyped").wait_for()
            assert (accessibility_faults(page), scrolls_sideways(page)) == ([], False)
            page.fill("#code", code)
            page.fill("#password", servers.PASSWORD)
            click("Join")
            click("Send it unencrypted")
            page.get_by_text("one of those of Elm Club").wait_for(timeout=120_000)
            page.close()
    assert contents(new / "site") == contents(club / "site") == servers.served(www)


def test_the_window_catches_up_and_lists_who_did_what(tmp_path, club, source, monkeypatch):
    (www := tmp_path / "www").mkdir()
    set_up(club, "upload:\n  to: ../www")
    laptop = Computer(tmp_path / "LAPTOP-7")
    laptop.ok("join", www, code=ok("share", cwd=club).out.split()[-1])
    laptop.ok("add", save(source, small_game(2)))
    with opened_window(club) as server:
        director = Director(server)
        assert "No new games" in director.go().text
        laptop.ok("hide", PLAYER)
        assert "Name shown again" in director.post("show-player", {"who": PLAYER}).text
        listed = director.go("sharing").text
        assert listed.index(f"Showed {PLAYER}") < listed.index(f"Hid {PLAYER}") < listed.index("LAPTOP-7")
        www.rename(tmp_path / "away")
        monkeypatch.setattr(jobs, "CATCH_UP_SECONDS", 0.5)
        save(source, small_game(9))
        director.go()
        assert "Published, but not on the website yet" in director.click("Publish").text
        (tmp_path / "away").rename(www)
        laptop.ok("join", code=(code := laptop.ok("share", "--new-code").out.split()[-1]))
        assert director.click("Upload again").codes == ["code-wrong"]
        director.click("Join the club")
        assert "Joined" in director.click("Join", way="folder", code=code).text
    assert (www / address(9)).is_dir()


def test_a_computer_that_is_behind_is_offered_sharing(tmp_path, director, club, source):
    (tmp_path / "www").mkdir()
    set_up(club, "upload:\n  to: ../www")
    other = Computer(tmp_path / "other")
    other.ok("init")
    set_up(other.folder, "upload:\n  to: ../www")
    other.ok("add", save(tmp_path / "elsewhere", small_game(2)))
    save(source, small_game(9))
    director.go()
    assert director.click("Publish").codes == ["upload-behind"]
    director.click("Set up sharing")
    director.click("Share this club")
    director.click("Show the sheet")
    other.ok("join", code="".join(director.page.text.partition("Print this sheet")[2].split()[:8]))
    assert all((tmp_path / "www" / address(day)).is_dir() for day in (2, 9))
