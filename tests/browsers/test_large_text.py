"""Every kind of page, and every view that its scripts draw, with text at 200%, at 280 px and on a desktop."""

from tests.support.layout import HARDEST_SIZES, large_text_faults
from tests.support.page_kinds import one_of_each_kind, shape_of

# A link to a fragment that names nothing on the screen leads to a view, such as a scorecard.
VIEW_LINKS = """() => [...document.querySelectorAll('a[href^="#"]')]
  .filter((link) => link.getClientRects().length)
  .map((link) => link.getAttribute("href"))
  .filter((hash) => /^#(pair-|hand-record)/.test(hash) || !document.getElementById(hash.slice(1)))"""
DRAWN = """(hash) => hash.startsWith("#play-")
  ? document.querySelector(/^#play-\\d+$/.test(hash) ? "#card-table button" : "[data-card][data-tricks]")
  : document.querySelector(/^#(odds|leads)-/.test(hash) ? ".study .gauge" : "#sheet h1")"""
UNDER_THE_TABLE = "main, .masthead, .site-footer { display: none }"  # checked before it was covered
# Not the menus, which are meant to drop down over the page.
UNFOLD = "document.querySelectorAll('details:not(.drop-down)').forEach((each) => { each.open = true; })"


def faults_by_view(site, page):
    """She has said who she is, which adds her own lines to many pages."""
    paths, faults, seen = one_of_each_kind(site), {}, set()
    page.goto((site / next(p for p in paths if p.startswith("players/") and "index" not in p)).as_uri())
    page.click("#this-is-me")
    for path in paths:
        views, has_hands = [""], (site / path).with_name("hands.pbn").exists()
        for view in views:
            if view:
                page.goto("about:blank")  # or the last view would still be there to find
            page.goto((site / path).as_uri() + view)
            if view:
                page.wait_for_function(DRAWN, arg=view)
                page.evaluate("Worker.prototype.postMessage = () => {}, null")  # enough layouts to draw
            if view.startswith(("#play-", "#odds-", "#leads-")):
                page.add_style_tag(content=UNDER_THE_TABLE)
            page.evaluate(UNFOLD)
            faults[path + view] = large_text_faults(page, HARDEST_SIZES)
            for link in page.evaluate(VIEW_LINKS):
                # Each kind of event has its own scorecard. Other views differ only in showing hands.
                kind = (shape_of(link), path if link.startswith("#pair-") else has_hands)
                if kind not in seen:
                    seen.add(kind)
                    views.append(link)
    return faults


def test_no_text_overlaps_and_nothing_scrolls_sideways(whole_site, visit):
    faults = faults_by_view(whole_site, visit(whole_site / "index.html"))
    assert not any(faults.values()), "\n".join(
        f"{view}: {found[:4]}" for view, found in faults.items() if found
    )
    for kind in (
        "archive/",
        "winter-ladder",
        "races/",
        "season/2026/",
        "field/",
        "#pair-",
        "#hand-record",
        "#review-",
        "#play-",
        "#odds-",
        "#leads-",
    ):
        assert any(kind in view for view in faults), kind
