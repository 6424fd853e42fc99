"""What a club adds itself: its pages, notice and style sheet, and what search engines may list."""

import io
import re

import pytest
from PIL import Image
from selectolax.lexbor import LexborHTMLParser

from sample_data.simulation import invent_players
from tests.support.browsing import accessibility_faults
from tests.support.running import QUICK, broken_links, contents, ok, save, small_game

MEMBERS = invent_players(12, "pages")
HER = MEMBERS[0]
ADDRESS = "https://example.org/results/"


def pdf(words):
    from pypdf import PdfWriter
    from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

    def named(**entries):
        return DictionaryObject({NameObject(f"/{key}"): value for key, value in entries.items()})

    writer, text, output = PdfWriter(), DecodedStreamObject(), io.BytesIO()
    page = writer.add_blank_page(600, 200)
    font = named(Type=NameObject("/Font"), Subtype=NameObject("/Type1"), BaseFont=NameObject("/Helvetica"))
    page[NameObject("/Resources")] = named(Font=named(F1=font))
    text.set_data(f"BT /F1 12 Tf 20 100 Td ({words}) Tj ET".encode("cp1252"))
    page.replace_contents(text)
    page.compress_content_streams()
    writer.write(output)
    return output.getvalue()


def photo():
    output, exif = io.BytesIO(), Image.Exif()
    exif[0x010E] = "Taken at 12 Private Lane"
    Image.new("RGB", (3200, 1600)).save(output, "JPEG", exif=exif)
    return output.getvalue()


def build(club, settings, files):
    for name, data in files.items():
        (club / name).parent.mkdir(parents=True, exist_ok=True)
        (club / name).write_bytes(data.encode("utf-8") if isinstance(data, str) else data)
    (club / "club.yaml").write_text(f"{QUICK}key: k\npages: pages\n{settings}\n", encoding="utf-8")
    save(club / "games", small_game(2, players=MEMBERS))
    return ok("build", "--no-upload", cwd=club)


def read(page):
    return LexborHTMLParser(page.read_text(encoding="utf-8"))


def said(run):
    return " ".join(f"{run.out} {run.err}".split())


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    club = tmp_path_factory.mktemp("club")
    settings = f"""
site_address: {ADDRESS}
stylesheet: ours.css
header_html: '<div style="background: white">Since <a href="https://example.org/">1952</a></div>'
notice: {{text: No game <b>on</b> Monday, until: 2026-03-09}}
"""
    lessons = (
        "# Lessons & café\r\n\r\nStart <script>here</script>.\r\n\r\n[Flyer](Files\\Spring Flyer.PDF) "
        "![Our room](files/room.jpg) [Week 1](notes/week1.md) [Gone](gone.pdf) [Key](../club.yaml) "
        "[Races](../races/index.html) [Odd](javascript:alert(1)) ![Map](https://example.org/map.png)"
    )
    files = {
        "ours.css": ":root { --font: Georgia; --band: #402060; }",
        "pages/2 Lessons.md": lessons.encode("utf-16"),
        "pages/10 the board.md": "We meet in May.",
        "pages/party.md.txt": "On Friday.",
        "pages/notes/week1.md": "# Week 1\nBack to [lessons](../2 Lessons.md).",
        "pages/files/spring flyer.pdf": pdf("Spring"),
        "pages/files/members.pdf": pdf("Everyone's telephone number"),
        "pages/files/room.jpg": photo(),
    }
    (club / "said").write_text(said(build(club, settings, files)), encoding="utf-8")
    return club


def test_pages_join_the_menu_in_the_order_of_their_files(club):
    links = read(club / "site/players/index.html").css(".masthead details a")
    assert [(link.text(), link.attributes["href"]) for link in links] == [
        ("Lessons & café", "../club/lessons.html"),
        ("The board", "../club/the-board.html"),
    ]
    assert broken_links(club / "site") == []


def test_only_what_a_page_links_to_is_published_and_its_text_stays_text(club):
    published = contents(club / "site/club")
    [picture] = (path for path in published if path.startswith("pictures/"))
    assert published.keys() - {picture} == {
        "lessons.html",
        "the-board.html",
        "week1.html",
        "spring-flyer.pdf",
    }
    assert b"Private Lane" not in published[picture]
    assert Image.open(io.BytesIO(published[picture])).size == (1600, 800)
    page = read(club / "site/club/lessons.html")
    assert page.css_first("meta[name=description]").attributes["content"] == "Start <script>here</script>."
    assert [link.attributes["href"] for link in page.css("article a")] == [
        "spring-flyer.pdf",
        "week1.html",
        "../races/index.html",
        "https://example.org/map.png",
    ]
    assert [(each.tag, each.attributes["alt"]) for each in page.css("article img, article script")] == [
        ("img", "Our room")
    ]
    told = (club / "said").read_text(encoding="utf-8")
    assert "2 Lessons.md links to gone.pdf" in told
    assert "party.md.txt does not end in .md" in told


def indexed(site):
    pages = (path for path in contents(site) if path.endswith(".html"))
    return {path for path in pages if not read(site / path).css('meta[name=robots][content*="noindex"]')}


def in_sitemap(site):
    return set(re.findall(f"<loc>{ADDRESS}(.*?)</loc>", (site / "sitemap.xml").read_text(encoding="utf-8")))


def test_search_engines_get_only_the_home_page_and_the_clubs_own(club):
    own = {"index.html", "club/lessons.html", "club/the-board.html", "club/week1.html"}
    assert indexed(club / "site") == in_sitemap(club / "site") == own


def test_search_engines_can_be_given_everything_or_nothing(tmp_path):
    site, files = tmp_path / "site", {"pages/a.md": "Welcome."}
    build(tmp_path, f"site_address: {ADDRESS}\nsearch_engines: all", files)
    assert sum(path.startswith("players/") for path in in_sitemap(site)) == len(MEMBERS) + 1
    assert in_sitemap(site) <= indexed(site)
    assert all(read(site / path).css("meta[name=description]") for path in in_sitemap(site))
    build(tmp_path, f"site_address: {ADDRESS}\nsearch_engines: none", files)
    assert not indexed(site)
    assert not (site / "sitemap.xml").exists()


def test_hiding_reaches_the_pages_or_says_where_her_name_still_stands(tmp_path):
    first, last = HER.first_name, HER.last_name
    files = {
        f"pages/{first} {last} Cup.md": f"{first} **{last}**,\n{first}\n{last}, {first}.{last}@a.org",
        "pages/board.md": f"| Chair | [{HER.name}](mailto:her@example.org) |\n|-|-|\n\n"
        f"![{HER.name}](a.jpg) ![](group.jpg) [Minutes](minutes.pdf) [Rules](rules.pdf)",
        "pages/news.md": f"Ask Mrs. {last}.",
        "pages/a.jpg": b"never opened",
        "pages/group.jpg": photo(),
        "pages/minutes.pdf": pdf(f"Present: {HER.name}"),
        "pages/rules.pdf": pdf("Be kind"),
    }
    told = said(build(tmp_path, f"hide: [{HER.name}]\nnotice: Thank you {HER.name}", files))
    published = contents(tmp_path / "site")
    sought = last.casefold()
    naming = [
        p for p, data in published.items() if sought in (p + data.decode("utf-8", "replace")).casefold()
    ]
    assert naming == ["club/news.html"]
    assert b"her@example.org" not in published["club/board.html"]
    assert f"news.md is published with “{last}”" in told
    assert "minutes.pdf names a hidden player" in told
    assert [path for path in published if path.endswith(".pdf")] == ["club/rules.pdf"]
    assert re.search(r"Look at .*group\.jpg", told)
    assert read(tmp_path / "site/index.html").css_first("#notice").text() == "Thank you Name withheld"


def test_the_notice_goes_away_after_its_last_day_with_no_new_build(club, visit):
    page = visit(club / "site/index.html", timezone_id="America/Los_Angeles")
    for now, shown in (("2026-03-09T23:50:00-07:00", True), ("2026-03-10T00:10:00-07:00", False)):
        page.clock.set_fixed_time(now)
        page.reload()
        assert page.get_by_text("No game <b>on</b> Monday").is_visible() == shown


def test_the_clubs_style_wins_and_its_white_header_can_be_read_in_dark_mode(club, visit):
    page = visit(club / "site/club/lessons.html", width=390)
    style = "getComputedStyle(document.querySelector('.hero'))"
    assert page.evaluate(f"[{style}.fontFamily, {style}.backgroundColor]") == ["Georgia", "rgb(64, 32, 96)"]
    page.emulate_media(color_scheme="dark")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(16, 20, 19)"
    assert accessibility_faults(page) == []


def test_dark_mode_can_be_turned_off(tmp_path, visit):
    build(tmp_path, "dark_mode: false\ncolor: '#884400'", {"pages/a.md": "Welcome."})
    page = visit(tmp_path / "site/index.html")
    light = page.screenshot()
    page.emulate_media(color_scheme="dark")
    assert page.screenshot() == light
