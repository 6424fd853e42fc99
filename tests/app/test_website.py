"""The website from the director's window: setting it up, being offline, zips and telling people."""

import contextlib
import io
import json
import re
import threading
import zipfile

import keyring
import pytest

from acblmerge.app import jobs
from acblmerge.app.website import WebsiteForm
from acblmerge.publish import upload
from acblmerge.settings.read import read_settings
from tests.support import servers, window
from tests.support.browsing import accessibility_faults, scrolls_sideways
from tests.support.running import QUICK, address, contents, ok, save, save_with_hands, set_up, small_game
from tests.support.window import Director, opened_window

PLAYER = small_game().entries[0].players[0].name


@pytest.fixture(autouse=True)
def _impatient(monkeypatch, tmp_path):
    monkeypatch.setattr(upload, "RETRY_PAUSES", (0,))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("SSH_AUTH_SOCK", raising=False)


@contextlib.contextmanager
def started(club):
    with opened_window(club) as server:
        director = Director(server)
        director.go()
        yield director


def test_from_an_empty_folder_through_set_up_to_the_live_page(tmp_path, source, visit, password_store):
    def click(label):
        page.wait_for_load_state()
        page.get_by_role("button", name=label, exact=True).click()

    club, home = tmp_path / "empty", tmp_path / "host"
    save(source, small_game())
    with servers.sshd(home) as port, servers.web_server(home) as top, opened_window(club) as server:
        page = visit(server.address, width=360, permissions=["clipboard-read", "clipboard-write"])
        page.get_by_label("Club name").fill("Elm Bridge Club")
        page.get_by_label("ACBLscore’s game files").fill(str(source))
        click("Start")
        page.get_by_role("link", name="Website").click()
        set_up(club, QUICK)
        page.wait_for_load_state()
        assert not page.get_by_label("Repository").is_visible()
        typed = {"Server": f"127.0.0.1:{port}", "User name": servers.USER, "#password": "guess"}
        for label, text in (typed | {"#folder": "results", "Address on the web": f"{top}results"}).items():
            (page.locator(label) if label[0] == "#" else page.get_by_label(label)).fill(text)
        click("Test the connection")
        page.get_by_text("The password is wrong").wait_for()
        assert all(words in page.inner_text("main") for words in ("SHA256:", "Type it below"))
        assert (accessibility_faults(page), scrolls_sideways(page)) == ([], False)
        page.fill("#password", servers.PASSWORD)
        click("Test the connection")
        click("Make that folder")
        page.get_by_text("The connection works").wait_for()
        assert servers.PASSWORD not in page.content()
        click("Save")
        page.get_by_text("From now on").wait_for()
        page.get_by_role("link", name="New games").click()
        click("Publish")
        live = f"{top}results/{address(2)}/"
        page.get_by_role("link", name=live).first.wait_for(timeout=120_000)
        click("Copy tonight’s summary")
        page.get_by_text("Copied").wait_for()
        text, html = page.evaluate(
            """async () => {
              const [item] = await navigator.clipboard.read();
              const read = async (type) => (await item.getType(type)).text();
              return Promise.all(["text/plain", "text/html"].map(read));
            }"""
        )
        pairs = json.loads((club / "site" / address(2) / "results.json").read_bytes())["pairs"]
        best = max(pairs, key=lambda pair: pair["percent"])
        for part in (*(player["name"] for player in best["players"]), f"{best['percent']:.2f}%", live):
            assert part in text and part in html
        assert f'href="{live}"' in html
        with page.context.expect_page() as opened:
            page.locator(".live a").click()
        opened.value.get_by_role("heading", name="Open Pairs").wait_for()

        page.get_by_role("link", name="Website").click()
        (home / "club.html").write_text(
            f'<link rel="icon" href="data:,">{page.inner_text("#embed")}', "utf-8"
        )
        page.goto(f"{top}club.html")
        page.frame_locator("iframe").get_by_role("link", name="Open Pairs").click()
        page.wait_for_url(f"{live}index.html")
    assert servers.served(home / "results") == contents(club / "site")
    assert list(password_store.values()) == [servers.PASSWORD]
    assert not any(servers.PASSWORD.encode() in data for data in contents(club).values())


def test_what_is_waiting_and_why_outlasts_a_restart_and_quit_warns(club, source, tmp_path):
    (tmp_path / "www").mkdir()
    with (
        servers.ftp_server(tmp_path / "www") as (port, session),
        contextlib.closing(servers.Line(port)) as line,
    ):
        save(source, small_game())
        with started(club) as director:
            director.click("Website")
            typed = {"way": "ftp", "server": f"127.0.0.1:{line.port}", "user": servers.USER}
            assert director.click("Save", password=servers.PASSWORD, **typed).codes == ["upload-unencrypted"]
            assert "PASS" not in session.commands
            assert "Saved" in director.click("Send it unencrypted", way="ftp", password="").text
            line.faults[:] = [("refuse", 0)] * 2
            director.go()
            done = director.click("Publish")
            assert "Published, but not on the website yet" in done.text
            assert ("upload-offline" in done.codes, 'class="success"' in done.html) == (True, False)
        with started(club) as director:
            assert "Waiting to go on the website Open Pairs, Monday afternoon, March 2" in director.page.text
            assert "could not be reached" in director.page.text
            assert "The website is not up to date" in director.click("Quit").text
            assert not director.window.quit.is_set()
            assert "The updated site has been uploaded" in director.click("Upload again").text
            assert "Waiting" not in director.go().text
            assert "You can close this tab" in director.click("Quit").text
    assert servers.served(tmp_path / "www") == contents(club / "site")


def test_the_results_can_be_printed_while_the_upload_is_slow(director, club, source, tmp_path, monkeypatch):
    def slow(login):
        waiting.set()
        assert seen.wait(60)
        return connect(login)

    (tmp_path / "www").mkdir()
    set_up(club, "upload:\n  to: ../www")
    save(source, small_game())
    waiting, seen, connect = threading.Event(), threading.Event(), upload.connect
    monkeypatch.setattr(upload, "connect", slow)
    monkeypatch.setattr(jobs, "SLOW_UPLOAD_SECONDS", -1)
    director.go()
    publishing = threading.Thread(target=director.click, args=["Publish"])
    publishing.start()
    try:
        assert waiting.wait(60)
        onlooker = Director(director.server)
        assert json.loads(onlooker.go("step").body)["waits"]
        onlooker.go("progress")
        assert PLAYER in onlooker.click("Print Open Pairs meanwhile").text
    finally:
        seen.set()
        publishing.join()


def test_checking_the_website_puts_back_what_it_lost(director, club, source, tmp_path):
    (tmp_path / "www").mkdir()
    set_up(club, "upload:\n  to: ../www")
    ok("add", save(source, small_game()), cwd=club)
    director.go()
    (tmp_path / "www" / address(2) / "results.json").unlink()
    for verdict in ("1 file had to be put right", "Every file is in place"):
        director.click("Website")
        assert verdict in director.click("Check the website").text
    assert servers.served(tmp_path / "www") == contents(club / "site")


@pytest.mark.usefixtures("unsolved")
def test_quit_says_that_held_hands_are_still_on_the_web(director, club, source, tmp_path):
    (tmp_path / "www").mkdir()
    set_up(club, "upload:\n  to: ../www")
    ok("add", *save_with_hands(source, 2), cwd=club)
    ok("hold", address(2), "--no-upload", cwd=club)
    director.go("changes.zip")  # which may never reach the server
    director.go()
    warning = director.click("Quit").text
    assert "Hands to take down" in warning and "stays on the web" in warning


def test_a_page_that_appears_late_is_looked_for_again(club, source, tmp_path):
    (tmp_path / "synced").mkdir()
    save(source, small_game())
    with servers.web_server(tmp_path) as top:
        set_up(club, f"site_address: {top}www\nupload:\n  to: ../synced")
        with started(club) as director:
            assert "upload-not-live" in director.click("Publish").codes
            (tmp_path / "synced").rename(tmp_path / "www")
            assert f"It is live at {top}www/{address(2)}/" in director.click("Look again").text


def test_without_a_password_store_it_says_so_and_writes_none_down(club, tmp_path, monkeypatch):
    def absent(*_):
        raise keyring.errors.NoKeyringError

    monkeypatch.setattr(keyring, "set_password", absent)
    with servers.ftp_server(tmp_path) as (port, _), started(club) as director:
        director.click("Website")
        typed = {"way": "ftp", "server": f"127.0.0.1:{port}", "user": servers.USER}
        assert (
            "upload-no-store"
            in director.click("Test the connection", password=servers.PASSWORD, **typed).codes
        )
        assert read_settings(club / "club.yaml").upload.to is None
        assert "Saved" in director.click("Send it unencrypted", way="ftp", password="").text
        for field, way in (("site_address", "ftp"), ("repository", "git")):
            typed = {"way": way, "site_address": ""} | {field: "https://ann:s3cret@127.0.0.1:1/results"}
            slip = director.click("Save", **typed)
            assert (slip.codes, "s3cret" in slip.html) == (["entry-invalid"], False)
    assert not any(servers.PASSWORD.encode() in data for data in contents(club).values())


@pytest.mark.parametrize(
    ("repository", "expected"),
    [
        ("https://github.com/Elm-BC/results", "https://elm-bc.github.io/results/"),
        ("git@github.com:elm/elm.github.io.git", "https://elm.github.io/"),
    ],
)
def test_the_address_of_github_pages_is_worked_out(repository, expected):
    assert WebsiteForm(way="git", repository=repository).changes()["site_address"] == expected


def test_the_zip_has_what_earlier_evenings_left_unsent(club, source):
    def download(director, label="Download the changes (zip)"):
        with zipfile.ZipFile(io.BytesIO(director.click(label).body)) as archive:
            files = {name: archive.read(name) for name in archive.namelist()}
        return files, files.pop("files-to-delete.txt", b"").decode().split()

    for day in (2, 9):
        save(source, small_game(day))
        with started(club) as director:
            director.click("Publish")
            website = download(director)[0] if day == 9 else None
    assert website == contents(club / "site")
    set_up(club, f"hide: [{PLAYER}]")
    ok("build", cwd=club)
    with started(club) as director:
        assert "stays on the web until" in director.click("Quit").text
        files, doomed = download(director)
        director.go()
        assert download(director) == (files, doomed)
        assert {path: data for path, data in (website | files).items() if path not in doomed} == contents(
            club / "site"
        )
    with started(club) as director:
        assert "Download the changes (zip)" not in director.page.buttons
        director.click("Website")
        whole, listed = download(director, "Download the whole site (zip)")
        assert (whole, listed) == (contents(club / "site") | {path: files[path] for path in doomed}, doomed)


def test_restoring_an_old_backup_takes_nothing_off_the_website(director, club, source, tmp_path):
    (tmp_path / "www").mkdir()
    set_up(club, "upload:\n  to: ../www")
    ok("add", save(source, small_game(2)), cwd=club)
    backup = director.go("backup.zip").body
    ok("add", save(source, small_game(9)), cwd=club)
    website = servers.served(tmp_path / "www")
    asked = director.post("backup", [("files", window.upload("backup.zip", backup))])
    director.post("restore", {"ticket": re.search(r'name="ticket" value="(\w+)"', asked.html)[1]})
    assert "upload-behind" not in director.post("upload").codes
    assert servers.served(tmp_path / "www") == website == contents(club / "site")


@pytest.mark.parametrize("way", ["folder", ""], ids=["uploaded", "by-zip"])
def test_a_new_address_reaches_the_pages_when_it_is_saved(way, director, club, source, tmp_path):
    (tmp_path / "www").mkdir()
    set_up(club, "upload:\n  to: ../www" if way else "")
    ok("add", save(source, small_game()), cwd=club)
    with servers.web_server(tmp_path) as top:
        director.go("website")
        page = director.click("Save", way=way, site_address=f"{top}www")
        assert ("Address saved" in page.text, page.codes) == (True, [])
        site = tmp_path / "www" if way else club / "site"
        assert f"{top}www/{address(2)}/" in (site / "feed.xml").read_text(encoding="utf-8")
        director.go("website")
        assert "Saved." in director.click("Save", way=way).text


def test_each_step_of_setting_up_has_its_button_at_the_top(director, club, tmp_path):
    director.go("website")
    typed = {"way": "folder", "folder": str(tmp_path / "www")}
    assert director.click("Save", **typed).codes == ["upload-folder"]
    director.click("Make that folder", way="folder")
    director.click("Use these details", way="folder")
    assert read_settings(club / "club.yaml").upload.to.address == typed["folder"]
    assert "No new games" in director.click("Publish your first game").text


def test_no_zip_is_made_of_a_site_from_before_a_player_was_hidden(director, club, source):
    ok("add", save(source, small_game()), cwd=club)
    set_up(club, f"hide: [{PLAYER}]")
    with zipfile.ZipFile(io.BytesIO(director.go("site.zip").body)) as archive:
        assert not any(PLAYER.encode() in archive.read(name) for name in archive.namelist())
    set_up(club, f"footer_html: Thanks to {PLAYER}\ncolor: nonsense")
    assert director.go("site.zip").codes == ["settings-invalid"]
