"""Copying hands and links with one tap."""

from playwright.sync_api import expect

from tests.support.browsing import served

# What a page over plain http gets.
NO_CLIPBOARD_INTERFACE = "delete Navigator.prototype.clipboard"
PASTE_TARGET = """() => {
  const box = document.createElement("textarea");
  (document.querySelector(".dialog") ?? document.body).append(box);
  box.focus({preventScroll: true});
  window.pasted = new Promise(done => box.onpaste = ({clipboardData}) => {
    done([clipboardData.getData("text/plain"), clipboardData.getData("text/html")]);
    box.remove();
  });
}"""


def paste(page):
    page.evaluate(PASTE_TARGET)
    page.keyboard.press("Control+V")
    return page.evaluate("window.pasted")


def copied(page, form):
    page.get_by_role("button", name=f"Copy: {form}").dispatch_event("click")
    return paste(page)[0]


def test_every_form_of_the_hands(howell_page, look_at):
    page = look_at(howell_page)
    page.get_by_role("button", name="Copy hands").click()
    expect(page.locator(".format h4").first).to_have_text("For an e-mail")
    assert copied(page, "For an e-mail").splitlines() == [
        "Board 4. West deals. Both vulnerable.",
        "North: ♠84 ♥Q9653 ♦Q3 ♣AQJ4",
        "East: ♠KJ ♥K1042 ♦10654 ♣K65",
        "South: ♠Q76 ♥87 ♦AKJ87 ♣1098",
        "West: ♠A109532 ♥AJ ♦92 ♣732",
    ]
    assert (
        copied(page, "On one line, with symbols")
        == "North: ♠84 ♥Q9653 ♦Q3 ♣AQJ4\nSouth: ♠Q76 ♥87 ♦AKJ87 ♣1098"
    )
    page.get_by_role("button", name="E-W").click()
    assert copied(page, "Vertically").splitlines() == [
        "West         East",
        "♠ A109532    ♠ KJ",
        "♥ AJ         ♥ K1042",
        "♦ 92         ♦ 10654",
        "♣ 732        ♣ K65",
    ]
    page.get_by_role("button", name="East", exact=True).click()
    assert copied(page, "On one line, without symbols") == "S:KJ H:K1042 D:10654 C:K65"
    assert copied(page, "Vertically") == "♠ KJ\n♥ K1042\n♦ 10654\n♣ K65"
    assert (
        copied(page, "For solvers") == "AT9532.AJ.92.732 84.Q9653.Q3.AQJ4 KJ.KT42.T654.K65 Q76.87.AKJ87.T98"
    )
    assert copied(page, "PBN").splitlines() == [
        '[Board "4"]',
        '[Dealer "W"]',
        '[Vulnerable "All"]',
        '[Deal "N:84.Q9653.Q3.AQJ4 KJ.KT42.T654.K65 Q76.87.AKJ87.T98 AT9532.AJ.92.732"]',
    ]
    diagram = copied(page, "Diagram as text").splitlines()
    assert diagram[::4] == ["Board 4   ♠ 84", "♠ A109532           ♠ KJ", "          ♠ Q76"]
    page.get_by_role("button", name="Copy: Diagram as a table").click()
    html = paste(page)[1]
    assert html.count("<td") == 9
    assert "West<br>♠ A109532<br>♥ AJ" in html
    page.get_by_role("button", name="Close").click()
    expect(page.get_by_role("button", name="Copy hands")).to_be_focused()


def test_copying_works_over_plain_http(howell_page, visit):
    with served(howell_page.parents[1]) as site:
        page = visit("about:blank", width=360, height=640, has_touch=True)
        page.add_init_script(NO_CLIPBOARD_INTERFACE)
        page.goto(address := f"{site}{howell_page.parent.name}/index.html")
        page.locator("#board_results5").get_by_role("button", name="Copy link").tap()
        expect(page.locator("#board_results5 footer")).to_have_text("Copied ✓")
        assert paste(page)[0] == f"{address}#board_results5"
        page.get_by_role("button", name="Copy hands").tap()
        page.get_by_role("button", name="Copy: For solvers").tap()
        assert paste(page)[0].startswith("AT9532.")


def test_a_device_that_can_share_is_offered_it(howell_page, visit):
    page = visit("about:blank")
    page.add_init_script("navigator.share = async (what) => { window.shared = what; }")
    page.goto(howell_page.as_uri())
    page.locator("#board_results6").get_by_role("button", name="Share").click()
    assert page.evaluate("shared.url") == f"{howell_page.as_uri()}#board_results6"


def test_when_copying_is_refused_the_text_is_left_selected(howell_page, look_at):
    page = look_at(howell_page)
    page.evaluate(f"() => {{ {NO_CLIPBOARD_INTERFACE}; document.execCommand = () => false; }}")
    page.locator("#board_results4").get_by_role("button", name="Copy link").click()
    expect(page.get_by_role("button", name="Press Ctrl+C")).to_be_visible()
    assert page.evaluate("getSelection().toString()").endswith("#board_results4")
