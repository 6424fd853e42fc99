from pathlib import Path

import pytest

from tests.support import small_events
from tests.support.browsing import Visitor
from tests.support.event_pages import event_at, events_at, first_boards, publish


@pytest.fixture(scope="session")
def _tab(browser):
    visitor = Visitor(browser)
    yield visitor.visit("about:blank"), visitor.faults
    visitor.close()


@pytest.fixture
def look_at(_tab):
    """Like `visit` at a third of the cost, in one tab that all tests share.

    A test that needs touch, no JavaScript or an init script takes `visit`, for a profile of its own.
    """
    page, faults = _tab

    def look_at(target, *, width=1280, height=900, color_scheme="light"):
        page.set_viewport_size({"width": width, "height": height})
        page.emulate_media(color_scheme=color_scheme, reduced_motion="reduce")
        page.goto(target.as_uri() if isinstance(target, Path) else target)
        return page

    faults.clear()
    yield look_at
    if page.url != "about:blank":
        page.evaluate("localStorage.clear()")
        page.goto("about:blank")
        page.mouse.move(0, 0)
    assert faults == []


@pytest.fixture(scope="session")
def howell():
    return small_events.howell()


@pytest.fixture(scope="session")
def howell_page(howell, tmp_path_factory):
    return publish(tmp_path_factory.mktemp("howell") / "results", howell)


@pytest.fixture(scope="session")
def complete(corpus):
    """A real game with hands, contracts and leads."""
    return events_at(corpus / "complete" / "2026-01-26")[0]


@pytest.fixture(scope="session")
def complete_page(complete, tmp_path_factory):
    return publish(tmp_path_factory.mktemp("complete") / "results", complete)


@pytest.fixture(scope="session")
def three_sections_page(corpus, tmp_path_factory):
    event = event_at(corpus / "gamefiles/750-club/170724.ACM", "A")
    assert len(event.sections) == 3
    return publish(tmp_path_factory.mktemp("sections") / "results", first_boards(event, 2))
