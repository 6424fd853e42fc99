import datetime as dt
import shutil

import pytest
from filelock import FileLock

from sample_data.simulation import PairsGame, invent_players
from tests.conftest import missing
from tests.gold.pages import gold_pages
from tests.support import engines
from tests.support.browsing import served
from tests.support.exchange_files import usebio_teams
from tests.support.running import SAMPLE_CLUB, ok, save, set_up

MORE_SETTINGS = """
pages: pages
notice: No game on Monday, while the hall is being painted.
series: [{name: Winter Ladder, start: 2025-12-01, end: 2026-02-28, best: 3}]
links: {Find a partner: 'https://example.org/partners'}
schedule: {weekly: [Monday 12:30 pm Open Pairs]}
"""


@pytest.fixture(scope="session")
def whole_site(run_folder):
    """The gold club, which has every kind of event, with an earlier year and every optional page."""
    club = run_folder / "every-kind"
    with FileLock(run_folder / "every-kind.lock"):
        if not (club / "built").exists():
            _build_every_kind(club)
            (club / "built").touch()
    return club / "site"


def _build_every_kind(club):
    gold_pages(club)
    save(
        club / "games",
        PairsGame(tables=3, date=dt.date(2025, 12, 1), players=invent_players(32, "gold")).play(),
    )
    (club / "games" / "teams.xml").write_bytes(usebio_teams(date="02/12/2025"))
    shutil.copytree(SAMPLE_CLUB / "pages", club / "pages")
    set_up(club, MORE_SETTINGS)
    ok("build", cwd=club)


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
