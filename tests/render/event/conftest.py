import pytest

from tests.support import small_events
from tests.support.event_pages import event_at, events_at, publish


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
    return publish(tmp_path_factory.mktemp("sections") / "results", event)
