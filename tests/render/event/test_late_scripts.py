"""When a script that the page fetches late does not come."""

import pytest
from playwright.sync_api import expect

from tests.support.event_pages import go_to, publish


@pytest.fixture
def tab(browser):
    """One that may log errors, as a failed fetch does."""
    page = browser.new_page(viewport={"width": 360, "height": 640})
    yield page
    page.close()


def test_she_is_told_and_may_try_again_or_reload_a_page_that_is_out_of_date(howell, tab, tmp_path):
    path = publish(tmp_path, howell)
    (extras,), (table,) = (tmp_path.glob(f"assets/{name}.*.js") for name in ("event-extras", "table"))
    script = extras.read_bytes()
    extras.write_bytes(b"// a server's own answer for a missing file")
    tab.goto(f"{path.as_uri()}#pair-A1")
    expect(tab.locator("#waiting")).to_contain_text("could not be fetched")
    expect(tab.locator("#pair-A1")).to_be_in_viewport()
    extras.write_bytes(script)
    tab.get_by_role("button", name="Try again").click()
    expect(tab.locator("#sheet h1")).to_have_text("Ann Abel & Bob Baker")
    expect(tab.locator("#waiting")).to_have_count(0)

    table.rename(table.with_name("table.newer.js"))
    path.write_bytes(path.read_bytes().replace(table.name.encode(), b"table.newer.js"))
    go_to(tab, "#play-4")
    expect(tab.locator("#waiting")).to_contain_text("could not be fetched")
    tab.go_back()
    expect(tab.locator("#waiting")).to_have_count(0)
    go_to(tab, "#play-4-4SW")
    tab.get_by_role("button", name="Try again").click()
    tab.get_by_role("button", name="Reload").click()
    expect(tab.locator("#card-table [data-tricks]")).to_have_count(13)
