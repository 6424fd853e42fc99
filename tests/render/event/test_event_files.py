"""What is published, what is kept back, and the page that stands alone."""

import re
from dataclasses import replace

from msgspec import structs
from playwright.sync_api import expect

from acblmerge.build.games import without_deals
from acblmerge.model.cards import Deal
from acblmerge.render.event.context import EventContext
from acblmerge.render.event.files import render_event, render_event_page
from acblmerge.render.theme import Link, Look, Theme
from tests.support import small_events
from tests.support.event_pages import THEME, go_to, publish, table_text, with_player

ALONE = Theme(Look(self_contained=True))


def hrefs(html):
    return re.findall(r'<a [^>]*?href="([^"]*)"', html.decode())


def test_the_page_links_to_its_downloads_help_and_neighbours(howell):
    links = [Link(label, f"{label}/index.html") for label in ("before", "after", "other")]
    files = render_event(THEME, howell, EventContext(*links[:2], sessions=(links[2],), pdf="hands.pdf"))
    own = {path.partition("/")[2] for path in files if path.startswith("2024-03-04-evening-1-a/")}
    assert {re.sub(r"\.\w{10}\.js", ".js", name) for name in own} == {
        "coaching.js",
        "index.html",
        "results.json",
        "hands.pbn",
        "hands.gib",
        "hands.lin",
    }
    html = files["2024-03-04-evening-1-a/index.html"]
    expected = {"hands.pbn", "hands.gib", "hands.lin", "hands.pdf", "../help.html"}
    assert expected | {f"../{link.path}" for link in links} <= set(hrefs(html))
    ids = re.findall(r' id="([^"]*)"', html.decode())
    assert len(ids) == len(set(ids))
    assert {href[1:] for href in hrefs(html) if re.match("#(?!play-|odds-)", href)} <= set(ids)
    assert b'href="hands.pbn" download="2024-03-04-evening-1-a.pbn"' in html
    assert {"ACBLmerge", "topinfo", "main_table", "board_results4", "board4", "results4"} <= set(ids)


def test_sections_with_other_deals_have_their_own_anchors_files_and_hand_record(howell, look_at, tmp_path):
    (group,) = howell.groups
    other_deal = Deal.parse("E" + str(small_events.PUBLISHED_DEAL)[1:])
    board = structs.replace(group.boards[0], deal=other_deal, analysis=None, results=())
    groups = (group, replace(group, sections=("B",), boards=group.boards[:1]))
    event = replace(howell, groups=(*groups, replace(group, sections=("C",), boards=(board,))))
    path = publish(tmp_path, event)
    assert sorted(file.name for file in path.parent.glob("*.pbn")) == ["hands-c.pbn", "hands.pbn"]
    page = look_at(path)
    assert page.locator(".downloads span").all_inner_texts() == [
        "Sections A and B hands:",
        "Section C hands:",
    ]
    assert page.inner_text("#board4-c .hand.seat-E").startswith("♠ 8 4")
    page.get_by_role("link", name="Hand record").click()
    expect(page.locator(".record-page h2 span")).to_have_text(["Section A, Section B ·", "Section C ·"])


def test_removed_hands_leave_no_trace(howell):
    (group,) = howell.groups
    unsolved = replace(group, boards=tuple(structs.replace(board, analysis=None) for board in group.boards))
    files = render_event(THEME, without_deals(replace(howell, groups=(unsolved,))), EventContext())
    page, results, sentences = (
        data.decode() for path, data in files.items() if not path.startswith("assets/")
    )
    assert not re.search(r"Q ?9 ?6 ?5 ?3|bridgebase|hands\.p|Double dummy<|<mark|cost \d", page, re.I)
    assert not re.search("deal|double_dummy|lead_check", results)
    assert "four hands" not in sentences


def test_a_hidden_player_has_no_id_link_or_place_in_the_search(howell, look_at, tmp_path):
    event = with_player(
        howell, "A1", 0, first_name="", last_name="Name withheld", person="secret", hidden=True
    )
    page = look_at(publish(tmp_path, event, name_links={"secret": "elsewhere.html"}))
    assert not re.search("secret|elsewhere", page.content())
    page.get_by_role("searchbox").fill("withheld")
    assert page.locator("#find-matches button").count() == 0


def test_names_appear_as_typed_everywhere(howell, look_at, tmp_path):
    awkward = ["O'Brien & <b>Co</b>", '</script><!--"$&']
    event = replace(howell, heading=replace(howell.heading, name=awkward[1]), director=awkward[0])
    for seat, name in enumerate(awkward):
        event = with_player(event, "A1", seat, first_name="", last_name=name)
    both = " & ".join(awkward)
    page = look_at(publish(tmp_path, event))
    assert page.title().startswith(awkward[1])
    assert page.locator("[data-entry=A1] .player").all_text_contents() == awkward * 2
    assert table_text(page, "#results4 tbody tr")[0][3] == f"1 {both}"
    page.get_by_role("button", name=awkward[0]).first.hover()
    assert page.inner_text("#tooltip b") == awkward[0]
    page.get_by_role("searchbox").fill("obrien")
    page.locator("#find-matches button").click()
    assert page.inner_text("#me h2") == awkward[0]
    page.get_by_role("link", name="My scorecard").click()
    expect(page.locator("#sheet h1")).to_have_text(both)
    go_to(page, "#pair-A2")
    expect(page.locator("td.opponents a").first).to_have_text(f"1 {both}")


def test_a_lone_page_needs_and_names_no_other_file(howell, look_at, tmp_path):
    html = render_event_page(ALONE, howell, EventContext())
    assert all(href.startswith(("#", "https://www.bridgebase.com/")) for href in hrefs(html))
    assert b"players/" not in html
    (tmp_path / "game.htm").write_bytes(html)
    page = look_at(f"{(tmp_path / 'game.htm').as_uri()}#pair-A1")
    expect(page.locator(".scorecard tbody tr")).to_have_count(4)


def test_a_lone_page_follows_the_originals_flags(howell, look_at, tmp_path):
    context = EventContext(
        downloads=(("PBN", "out.pbn"),),
        help_url="about.htm",
        title="Unit Game",
        overall_url="overall.htm",
        show_winners=False,
        american_results=True,
        table_marker=False,
        name_links={"id0": "who?pname=Ann%20Abel"},
    )
    html = render_event_page(ALONE, howell, context)
    elsewhere = {href for href in hrefs(html) if not href.startswith(("#", "https:"))}
    assert elsewhere == {"out.pbn", "about.htm", "overall.htm", "who?pname=Ann%20Abel"}
    (tmp_path / "game.htm").write_bytes(html)
    page = look_at(tmp_path / "game.htm")
    assert page.title() == "Unit Game"
    assert page.locator("#winners, .compass").count() == 0
    assert [row[0] for row in table_text(page, "#results4 tbody tr")][:3] == ["4♠ W -1", "3♠ W 3", "3♠ W 4"]


def test_the_directors_notes_stay_text(howell, look_at, tmp_path):
    words = '<b>Well</b> & "truly" </script>\nbid'
    (group,) = howell.groups
    boards = tuple(structs.replace(board, note=words if board.number == 4 else "") for board in group.boards)
    page = look_at(publish(tmp_path, replace(howell, note="Cake!", groups=(replace(group, boards=boards),))))
    assert page.inner_text(".event-heading .director-note") == "From the director: Cake!"
    assert page.locator(".board .director-note").all_inner_texts() == [f"From the director: {words}"]
    expect(page.locator("#board_results4 .director-note")).to_be_visible()
