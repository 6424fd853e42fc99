import shutil

import pytest

from tests.conftest import missing
from tests.gold.pages import gold_pages
from tests.support import engines
from tests.support.browsing import served


@pytest.fixture(scope="session")
def whole_site(tmp_path_factory):
    """The site of the small club that has every kind of event."""
    club = tmp_path_factory.mktemp("every-kind")
    gold_pages(club)
    return club / "site"


@pytest.fixture(scope="module")
def site_address(whole_site, tmp_path_factory):
    with served(engines.watched(whole_site, tmp_path_factory.mktemp("watched") / "results")) as address:
        yield address


@pytest.fixture(scope="module", params=["webkit", "firefox"])
def engine(request):
    start, needs = engines.ENGINES[request.param]
    programs = [next(filter(None, map(shutil.which, names)), None) for names in needs]
    if not all(programs):
        missing(f"{' and '.join(names[0] for names in needs)} must be on PATH")
    with start(*programs) as browser:
        browser.set_window_size(1280, 900)
        yield browser


@pytest.fixture
def player(engine, site_address):
    """A visitor whom the site does not remember. Any error in a script fails the test."""
    player = engines.Player(engine, site_address)
    yield player
    assert player.leaves() is None
