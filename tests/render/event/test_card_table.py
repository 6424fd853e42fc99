"""The card table, in a browser. On board 4, the published deal, West has nine tricks in spades."""

import functools
import gzip
import re
import threading
from dataclasses import replace
from wsgiref.simple_server import WSGIRequestHandler, make_server

import pytest
from msgspec import structs
from playwright.sync_api import expect

from acblmerge.app.preview import Preview
from acblmerge.render.event.context import EventContext
from acblmerge.render.event.files import render_event_page
from acblmerge.render.theme import Look, Theme
from tests.support.browsing import accessibility_faults
from tests.support.event_pages import go_to, publish
from tests.support.layout import large_text_faults
from tests.support.positions import PUBLISHED, card_name, endplay_deal, endplay_values

SOLVED = "[data-card][data-tricks]"
PHONE = {"width": 360, "height": 640}
VALUES = "cards => Object.fromEntries(cards.map(({dataset}) => [dataset.card, +dataset.tricks]))"
# Plays each of her turns inside the page, and gives the values that were shown at each.
PLAY_OUT = """([ready, choose]) => new Promise(resolve => {
    const [shown, pick] = [[], eval(choose)];
    const watcher = new MutationObserver(turn);
    function turn() {
        const cards = [...document.querySelectorAll(ready)];
        if (document.querySelector(".final")) resolve(shown, watcher.disconnect());
        if (!cards.length) return;
        shown.push(Object.fromEntries(cards.map(({dataset}) => [dataset.card, +dataset.tricks])));
        pick(cards).click();
    }
    watcher.observe(document.querySelector("#card-table"), {subtree: true, childList: true});
    setTimeout(() => resolve(shown), 120_000);
    turn();
})"""
# The table's pauses are noted, and either skipped or held until `resume()`.
PACE = """hold => {
    const [wait, held] = [setTimeout, []];
    window.waits = [];
    window.resume = () => held.splice(0).forEach(then => then());
    window.setTimeout = (then, delay) => {
        if (!(delay > 500 && delay < 10_000)) return wait(then, delay);
        waits.push(delay);
        hold ? held.push(then) : then();
    };
}"""


@pytest.fixture
def table_at(look_at, howell_page):
    def table_at(address, **screen):
        return look_at(f"{howell_page.as_uri()}#play-{address}", **PHONE | screen)

    return table_at


def values_shown(page):
    page.wait_for_selector(SOLVED, state="attached")
    return page.eval_on_selector_all(SOLVED, VALUES)


def line_in(page):
    return re.findall(
        "..", page.evaluate("location.hash").partition("#play-4-")[2].split("-try")[0].partition("-")[2]
    )


def values_due(line):
    return _values_due(tuple(line))


@functools.cache
def _values_due(line):
    return endplay_values(replace(PUBLISHED, line=list(line)))


def press(page, name):
    page.locator("#card-table").get_by_role("button", name=name).first.click()


def follow_link(page, href, **data):
    """A link well down the page, as the event's templates write them."""
    page.evaluate(
        """([href, data]) => {
            const link = Object.assign(document.createElement("a"), {href, id: "link", textContent: "Play"});
            Object.assign(link.dataset, data);
            document.querySelector("#board_results6").append(link);
            link.scrollIntoView({block: "center"});
        }""",
        [href, data],
    )
    place = page.evaluate("scrollY")
    page.click("#link")
    return place


def test_a_hand_is_played_to_the_end_on_a_phone_with_endplays_value_on_every_card(table_at):
    page = table_at("4-3SW")
    boxes = "cards => cards.map(card => card.getBoundingClientRect().toJSON())"
    page.wait_for_selector(SOLVED)
    for box in page.locator("[data-card]").evaluate_all(boxes):
        assert min(box["width"], box["height"]) >= 44
        assert box["right"] <= 360 and box["bottom"] <= 640
    shown = page.evaluate(PLAY_OUT, [SOLVED, "cards => cards.find(card => card.dataset.tricks === '9')"])
    line = line_in(page)
    assert shown == [values_due(line[:played]) for played in range(52)]
    expect(page.locator(".final")).to_have_text("Made exactly. West took 9 tricks. E-W score 140.")
    expect(page.locator(".verdict")).to_contain_text("No card cost a trick")


def test_cards_say_what_they_lead_to(table_at):
    page = table_at("4-4SW-H3H2H7HJ")
    assert (values_shown(page)["HA"], values_shown(page)["SA"]) == (10, 9)
    expect(page.get_by_role("button", name="ace of hearts: makes exactly, best")).to_contain_text("=")
    expect(page.get_by_role("button", name="ace of spades: down 1")).to_contain_text("−1")
    go_to(page, "#play-4-2SXW-H3H2H7HJ")
    expect(page.get_by_role("button", name="ace of hearts: makes with 2 overtricks")).to_contain_text("+2")
    expect(page.get_by_role("heading", name="2 spades doubled by West")).to_be_visible()


def test_undo_redo_and_start_again_keep_the_address_true(table_at):
    page = table_at("4-4SW-H3")
    page.click("[data-card=H2]")
    page.click("[data-card=H7]")
    for name, line in [("Undo", "H3 H2"), ("Redo", "H3 H2 H7"), ("Start again", "H3"), ("Undo", "")]:
        press(page, name)
        assert line_in(page) == line.split()
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()
    assert values_shown(page) == values_due([])


def test_back_leaves_the_table_at_once_and_keeps_her_place(look_at, howell_page):
    page = look_at(howell_page, **PHONE)
    assert page.locator("script[src*=table]").count() == 0
    place = follow_link(page, "#play-4-4SW")
    page.click("[data-card=H3]")
    page.click("[data-card=H2]")
    page.go_back()
    expect(page.locator("#card-table")).to_have_count(0)
    expect(page.locator("#link")).to_be_focused()
    assert page.evaluate("scrollY") == place > 0
    page.go_forward()
    assert values_shown(page) == values_due(["H3", "H2"])
    page.reload()
    press(page, "Back")
    page.wait_for_url(howell_page.as_uri())


def test_leaving_a_shared_address_leads_to_its_board(table_at):
    page = table_at("4-4SW")
    page.wait_for_selector(SOLVED)
    page.keyboard.press("Escape")
    expect(page.locator("#board_results4")).to_be_in_viewport()
    assert page.url.endswith("#board_results4")


def test_show_me_plays_a_best_line_at_a_readable_pace(table_at):
    page = table_at("4-4SW-H3")
    page.evaluate(PACE, False)
    press(page, "Show me")
    expect(page.locator(".final")).to_contain_text("West took 10 tricks. E-W score 620.", timeout=120_000)
    assert len([wait for wait in page.evaluate("waits") if 800 <= wait <= 2000]) == 51


def test_show_me_can_be_paused(table_at):
    page = table_at("4-4SW-H3")
    page.evaluate(PACE, True)
    press(page, "Show me")
    values_shown(page)
    page.evaluate("resume()")
    press(page, "Pause")
    values_shown(page)
    page.evaluate("resume()")
    assert (len(line_in(page)), page.evaluate("waits.length")) == (2, 2)


@pytest.mark.parametrize(
    ("lead", "choice", "seats"), [("H3", "Declare as West", (1, 3)), ("DQ", "Defend as South", (2,))]
)
def test_trying_it_hides_the_other_hands_and_then_names_her_costly_cards(table_at, lead, choice, seats):
    page = table_at(f"4-4SW-{lead}")
    page.evaluate(PACE, False)
    press(page, "Try it yourself")
    press(page, choice)
    page.wait_for_selector("[data-card]")
    hidden = [each.get_attribute("aria-label")[:4] for each in page.locator(".holding:has(.backs)").all()]
    assert sorted(hidden) == (["Nort", "Sout"] if "Declare" in choice else ["Nort", "West"])
    assert page.locator("[data-tricks]").count() == 0

    hers = [card for seat in seats for card in PUBLISHED.hands[seat]]
    # Always her last card, which is soon a bad one.
    offered = page.evaluate(PLAY_OUT, ["[data-card]", "cards => cards.pop()"])
    assert {card for turn in offered for card in turn} == set(hers)
    line, costly = line_in(page), []
    for index, card in enumerate(line[1:], 1):
        values = values_due(line[:index])
        best = (max if card in PUBLISHED.hands[1] + PUBLISHED.hands[3] else min)(values.values())
        assert values[card] == best or card in hers, "the computer slipped"
        costly += [index] * (values[card] != best)
    assert costly
    # The traveller's lead was not hers, and is not counted against her.
    expect(page.locator(".costs b")).to_have_text([f"Trick {index // 4 + 1}:" for index in costly])
    if "Declare" in choice:
        assert accessibility_faults(page, "#card-table") == []
    press(page, "See why")
    assert values_shown(page) == values_due(line[: costly[0]])
    assert page.locator(".backs").count() == 0
    other = next(card for card in values_due(line[: costly[0]]) if card != line[costly[0]])
    page.click(f"[data-card={other}]")
    press(page, "Undo")
    press(page, "Next card")
    assert line_in(page) == line[: costly[0] + 1]
    expect(page.locator(".costs li")).to_have_count(len(costly))


def test_the_opening_leader_sees_no_dummy_and_may_ask_for_a_hint(table_at):
    page = table_at("4-4SW-H3")
    press(page, "Try it yourself")
    assert accessibility_faults(page, "#card-table") == []
    press(page, "Defend as North")
    page.reload()
    expect(page.locator(".backs")).to_have_count(3)
    press(page, "Hint")
    assert values_shown(page) == values_due([])


def test_a_recorded_play_is_stepped_through_with_her_own_sides_costs(look_at, howell_page):
    page = look_at(howell_page, **PHONE)
    follow_link(page, "#play-4-4SW-H3", line="H3H2H7HJSAS4", seat="E")
    expect(page.locator(".costs li")).to_have_text([re.compile("Trick 2: West")])
    expect(page.locator(".holding.at-bottom")).to_contain_text("East")
    press(page, "Next card")
    page.click("[data-card=H8]")
    assert line_in(page) == ["H3", "H2", "H8"]
    press(page, "Start again")
    press(page, "Next card")
    press(page, "Next card")
    assert line_in(page) == ["H3", "H2", "H7"]


def test_after_trying_the_better_card_undo_comes_back_to_the_real_play(look_at, howell_page):
    """The heart lead gives West a tenth trick, which the ace of spades gives back."""
    page = look_at(howell_page, **PHONE)
    follow_link(page, "#play-4-4SW-H3", line="H3H2H7HJSAS4", seat="E", claimed="9")
    press(page, "See why")
    page.click("[data-card=HA]")
    expect(page.get_by_role("button", name="Back to the real play")).to_be_visible()
    press(page, "Undo")
    expect(page.locator(".costs li")).to_contain_text(["cost a trick. This lost the contract. Better:"])
    press(page, "Next card")
    press(page, "Next card")
    assert line_in(page)[4:] == ["SA", "S4"]
    expect(page.locator("#card-table .status")).to_contain_text("Claimed here: 9 tricks for West.")


def test_another_tables_play_is_judged_only_on_request_and_never_called_faultless(look_at, howell_page):
    page = look_at(howell_page, **PHONE)
    follow_link(page, "#play-4-4SW-H3H2H7HJSAS4", line="H3H2H7HJSAS4")
    page.wait_for_selector(SOLVED)
    page.evaluate(PACE, False)
    press(page, "Show me")
    verdict = page.locator(".verdict")
    expect(verdict).to_have_text("Played afresh from trick 2These new cards were all best play.")
    press(page, "What cost N-S a trick?")
    expect(verdict.locator("li")).to_contain_text(
        ["North’s ♥︎33 of hearts cost a trick, as the cards lay. Was it"]
    )
    assert verdict.locator("li a").get_attribute("href") == "#leads-4-4SW-H3"


def test_any_contract_can_be_chosen_with_the_hands_in_view(table_at):
    page = table_at("4")
    expect(page.get_by_role("button", name="Play 3 spades by West")).to_be_in_viewport()  # the commonest
    expect(page.get_by_role("img", name="West: spades ace 10 9 5 3 2")).to_be_in_viewport()
    for name in ("6", "diamonds", "North", "Redoubled"):
        press(page, name)
    assert accessibility_faults(page, "#card-table") == []
    press(page, "Play 6 diamonds redoubled by North")
    assert page.url.endswith("#play-4-6DXXN")
    assert values_shown(page) == endplay_values(replace(PUBLISHED, strain="D", declarer=0))


def test_it_is_played_by_keyboard_and_says_what_happened(table_at):
    page = table_at("4-4SW", width=1280, height=800)
    page.wait_for_selector(SOLVED)
    for key in ("Tab", "Tab", "ArrowRight", "Enter", "Enter"):
        page.keyboard.press(key)
    assert line_in(page) == ["S4", "SK"]
    expect(page.locator("[data-card=SQ]")).to_be_focused()
    expect(page.locator("#card-table").get_by_role("status")).to_contain_text(
        "East: king of spades. South to play."
    )


def test_a_double_tap_plays_one_card(table_at):
    page = table_at("4-4SW-H3")
    page.wait_for_selector(SOLVED)
    page.evaluate("""() => [1, 2].forEach(
        detail => document.querySelector("[data-card]").dispatchEvent(new MouseEvent("click", {detail})))""")
    assert line_in(page) == ["H3", "HK"]


@pytest.mark.parametrize("detail", [2, 1], ids=["counted", "by-touch"])
def test_a_double_tap_on_a_contract_plays_no_lead(look_at, howell_page, detail):
    page = look_at(f"{howell_page.as_uri()}#play-4", **PHONE)
    press(page, "Back")
    page.evaluate(
        """async detail => {
            Date.now = () => 1e12;  // however slow this machine is
            const tap = (element, detail) => {
                document.dispatchEvent(new Event("touchend"));
                const at = {clientX: 99, clientY: 400};
                element.dispatchEvent(new MouseEvent("click", {detail, bubbles: true, ...at}));
            };
            tap(document.querySelector("[href^='#play-4-4SW']"), 1);
            while (!document.querySelector("[data-card]")) await new Promise(requestAnimationFrame);
            tap(document.querySelector("[data-card]"), detail);
        }""",
        detail,
    )
    assert line_in(page) == ["S4"]  # the traveller's


def test_a_position_is_sent_with_the_hands_still_hidden(table_at, look_at):
    page = table_at("4-4SW-H3-try")
    press(page, "Declare as West")
    page.evaluate(
        "addEventListener('copy', event => (window.sent = event.clipboardData.getData('text/plain')))"
    )
    press(page, "Send this position")
    sent = page.evaluate("sent")
    assert sent.endswith("#play-4-4SW-H3-try-W")
    page.goto("about:blank")
    expect(look_at(sent).locator(".backs")).to_have_count(2)


@pytest.mark.parametrize("zoom", [1, 2], ids=["larger-text", "zoomed-page"])
def test_with_text_at_200_percent_the_play_fits_one_small_screen(look_at, howell_page, zoom):
    width, height = 360 // zoom, 640 // zoom
    page = look_at(howell_page)
    page.set_viewport_size({"width": width, "height": height})
    page.add_style_tag(content=f"html {{ font-size: {34 // zoom}px }}")
    go_to(page, "play-4-4SW")
    page.wait_for_selector(SOLVED)
    page.evaluate(PACE, True)
    press(page, "Show me")
    for _ in range(5):
        values_shown(page)
        boxes = page.locator(".trick, .to-play, [data-card], .moves .primary").evaluate_all(
            "parts => parts.map(part => part.getBoundingClientRect().toJSON())"
        )
        assert all(0 <= box["top"] < box["bottom"] <= height and box["right"] <= width for box in boxes)
        sizes = page.locator(".to-play p").evaluate_all(
            "suits => suits.slice(1).map(p => [parseFloat(getComputedStyle(p).fontSize), p.offsetHeight])"
        )
        assert all(font * zoom >= 28 and tall < 1.5 * font for font, tall in sizes), "a suit wraps"
        page.evaluate("resume()")
    expect(page.get_by_role("button", name="Pause")).to_be_in_viewport(ratio=1)


def test_it_prints_on_one_sheet(table_at):
    played = replace(PUBLISHED, line=[])
    deal, _ = endplay_deal(played)
    while len(played.line) < 52:
        played.line.append(max(card_name(card) for card in deal.legal_moves()))
        deal.play(played.line[-1])
    page = table_at("4-4SW-" + "".join(played.line))
    page.wait_for_selector(".costs li")
    assert len(re.findall(rb"/Type /Page\b", page.pdf())) == 1


def test_a_faulty_address_is_explained(table_at):
    page = table_at("4")
    for address, words in [
        ("4-4SW-H3S2", "Card 2 of this address cannot be played"),
        ("5-4SW", "does not have the hands"),
        ("4-8SW", "not a contract"),
        ("4-2-4SW", "does not have the hands"),  # a section may be a number
        ("4-4SW-S2", "Card 1 of this address"),
        ("99-4SW", "does not have the hands"),
    ]:
        go_to(page, f"#play-{address}")
        expect(page.locator("#card-table .notice")).to_contain_text(words)


def test_it_is_accessible_in_the_dark_and_fits_large_text(table_at):
    page = table_at("4-4SW-H3H2H7HJ", color_scheme="dark", height=4000)  # all of it in view
    page.wait_for_selector(SOLVED)
    assert accessibility_faults(page, "#card-table") == []
    page.add_style_tag(content="main, .masthead, .site-footer { display: none }")  # it lies over them
    assert large_text_faults(page) == []
    page.set_viewport_size({"width": 280, "height": 640})
    assert page.locator("#card-table").evaluate("table => table.scrollWidth <= table.clientWidth")


def test_without_the_solver_the_cards_can_still_be_played(look_at, howell_page):
    page = look_at(howell_page)
    page.evaluate("delete window.Worker")
    go_to(page, "#play-4-4SW")
    page.click("[data-card=H3]")
    expect(page.locator("#card-table .status")).to_contain_text(
        "East to play. This browser will not run the solver"
    )
    expect(page.get_by_text("Under each card")).to_be_hidden()


def test_it_works_in_the_windows_sandboxed_preview(look_at, howell_page):
    class Quiet(WSGIRequestHandler):
        def log_message(self, *arguments):
            pass

    site = howell_page.parent.parent
    with make_server("127.0.0.1", 0, Preview(site), handler_class=Quiet) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        page = look_at(f"http://127.0.0.1:{server.server_port}/{howell_page.parent.name}/#play-4-4SW")
        page.click("[data-card=H3]")
        assert page.evaluate("origin") == "null"
        assert (values_shown(page), line_in(page)) == (values_due(["H3"]), ["H3"])
        page.goto("about:blank")
        server.shutdown()


def test_a_page_that_stands_alone_carries_the_table_inside_it(look_at, howell, tmp_path):
    (tmp_path / "game.html").write_bytes(
        render_event_page(Theme(Look(self_contained=True)), howell, EventContext())
    )
    assert values_shown(look_at((tmp_path / "game.html").as_uri() + "#play-4-4SW")) == values_due([])


def test_the_table_adds_at_most_42_kb(howell_page):
    (script,) = howell_page.parent.parent.glob("assets/table.*")
    assert len(gzip.compress(script.read_bytes(), 6)) <= 42_000


def test_a_game_without_its_hands_has_no_table(howell, tmp_path):
    groups = [
        replace(g, boards=tuple(structs.replace(b, deal=None) for b in g.boards)) for g in howell.groups
    ]
    page = publish(tmp_path, replace(howell, groups=tuple(groups)))
    assert "table-script" not in page.read_text(encoding="utf-8")
    assert not list(tmp_path.glob("assets/table.*"))
