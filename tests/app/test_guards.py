"""No one but the director gets in, and nothing outside the site gets out."""

import io

import pytest

from acblmerge.app.dropped import DroppedFiles
from acblmerge.app.files import file_id
from acblmerge.support import limits
from tests.support.running import contents, save, set_up, small_game
from tests.support.window import Director, ask, opened_window


def test_it_listens_on_loopback_only(director):
    assert director.server.host == "127.0.0.1"


def test_every_address_needs_the_token(director):
    port, token = director.server.port, director.window.tokens.window
    assert ask(port, f"/{token}/games").status == 200
    assert len(token) >= 32
    for start in ("", "/", f"/{token[:-1]}", f"/{token}x", f"/{token.swapcase()}", "/%ff%00", f"/x/{token}"):
        for method, page in (("GET", "/"), ("GET", "/games"), ("GET", "/changes.zip"), ("POST", "/quit")):
            answer = ask(port, start + page, method)
            assert answer.status in (400, 403), start + page
            assert token not in answer.html
    assert not director.window.quit.is_set()


def test_the_previews_token_does_not_open_the_window(director):
    port, token = director.server.port, director.window.tokens.preview
    assert ask(port, f"/{token}/settings").status == 404
    assert ask(port, f"/{token}/quit", "POST").status == 405


def test_host_and_origin_must_be_the_windows_own(director):
    port = director.server.port

    def status(**headers):
        return ask(port, director.root + "forget", "POST", headers=headers).status

    assert status(Origin=f"http://127.0.0.1:{port}") == 303
    assert status(Host=f"localhost:{port}", Origin=f"http://localhost:{port}") == 303
    for host in (f"club.example:{port}", f"127.0.0.1.club.example:{port}", "127.0.0.1", ""):
        assert status(Host=host) == status(Host=host, Origin=f"http://{host}") == 403
    for origin in ("http://club.example", "null", f"http://127.0.0.1:{port + 1}", ""):
        assert status(Origin=origin) == 403


def test_uploads_are_limited(club, monkeypatch):
    monkeypatch.setattr(limits, "UPLOAD_BYTES", 10_000)
    with opened_window(club) as server:
        page = Director(server).drop(("big.pbn", bytes(12_000)))
        assert (page.status, page.codes) == (413, ["upload-too-large"])
        # Far larger, and it is refused on its word, before any of it is stored.
        assert ask(server.port, "/", "POST", headers={"Content-Length": str(10**9)}).status == 413
        assert server.window.tray.files() == []


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        ("260119.ACM", "260119.ACM"),
        ("Jan 19 (Zoë).pbn", "Jan 19 (Zoë).pbn"),
        ("../../club.yaml", "club.yaml"),
        ("C:\\ACBLSCOR\\260119.ACM", "260119.ACM"),
        ("C:hands.pbn", "hands.pbn"),
        ("..", "file"),
        (".hidden. ", "hidden"),
        ("nul", "_nul"),
        ("COM1.pbn", "_COM1.pbn"),
        ('a<b>"\0?.pbn', "a_b____.pbn"),
        ("game.json", "_game.json"),
        ("x" * 300 + ".pbn", "x" * 56 + ".pbn"),
    ],
)
def test_a_dropped_file_gets_a_plain_name(given, kept, tmp_path):
    DroppedFiles(tmp_path).receive([(given, io.BytesIO())])
    assert list(tmp_path.iterdir()) == [tmp_path / kept]


def test_an_uploads_name_is_never_a_path(director, club, tmp_path):
    before = contents(tmp_path)
    director.drop(((club / "club.yaml").as_posix(), b"one"), ("../club.yaml", b"two"))
    assert contents(tmp_path) == before
    assert sorted((p.name, p.read_bytes()) for p in director.window.tray.files()) == [
        ("club.yaml", b"one"),
        ("club.yaml", b"two"),
    ]


def test_only_files_in_the_clubs_folders_can_be_named(director, club, tmp_path):
    elsewhere = save(tmp_path / "elsewhere", small_game())
    for name in (str(elsewhere), "../elsewhere/" + elsewhere.name, file_id(elsewhere)):
        assert director.post("publish", {"file": name}).codes == ["page-out-of-date"]
        assert director.go(f"hands?file={name}").codes == ["page-out-of-date"]
    assert director.post("publish").codes == ["page-out-of-date"]
    assert contents(club / "games") == {}


def test_the_preview_reaches_only_the_site(director, club):
    (club / "site" / "index.html").write_text("home")
    (club / "games" / "secret.txt").write_text("secret")
    port, root = director.server.port, f"/{director.window.tokens.preview}/"
    assert ask(port, root).html == "home"
    for path in (
        "../games/secret.txt",
        "%2e%2e/games/secret.txt",
        "..%2fgames%2fsecret.txt",
        "%252e%252e/games/secret.txt",
        "..\\games\\secret.txt",
        "..%5cgames%5csecret.txt",
        "a/../../games/secret.txt",
        (club / "games" / "secret.txt").as_posix(),
        "../club.yaml",
        "index.html%00",
        "index.html::$DATA",
        "nul",
    ):
        assert ask(port, root + path).status == 404, path


def test_the_preview_does_not_follow_a_link_out_of_the_site(director, club):
    try:
        (club / "site" / "out").symlink_to(club)
    except OSError:
        pytest.skip("this system does not allow symbolic links")
    assert ask(director.server.port, f"/{director.window.tokens.preview}/out/club.yaml").status == 404


def test_a_clubs_own_html_cannot_act_as_the_window(director, club, source, visit):
    set_up(club, "header_html: '<b id=\"club-header\">Hello</b>'")
    save(source, small_game())
    director.go()
    assert "club-header" not in director.click("Publish").html
    page = visit(director.server.address + "progress")
    frame = page.frames[1]
    frame.wait_for_selector("#club-header")
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Open in a new tab").click()
    opened.value.wait_for_selector("#club-header")
    for previewed in (frame, opened.value):
        assert previewed.evaluate("[origin, opener]") == ["null", None]
        assert director.window.tokens.window not in previewed.evaluate("location.href + document.referrer")
    assert frame.evaluate("try { parent.location.href } catch (error) { error.name }") == "SecurityError"


def test_text_from_files_and_settings_stays_text(director, club, source):
    set_up(club, "name: '<i>Club'\nhide: ['<i>Ann']")
    save(source, small_game(name="<i>Pairs"))
    pages = [director.go(), director.click("Publish"), *map(director.go, ("games", "players", "settings"))]
    for page in pages:
        assert "<i>" not in page.html
        assert "&lt;i&gt;" in page.html
        assert "frame-ancestors 'none'" in page.headers["Content-Security-Policy"]
