"""Hiding someone takes her name off the site, and moves nobody's place or figure on any page."""

import datetime as dt
import re

import pytest

from sample_data.simulation import PairsGame, invent_players
from tests.support.figures import moved_figures
from tests.support.races import race_tables
from tests.support.running import contents, ok, renamed, save

MEMBERS = invent_players(12, "hiding")
DATES = "start: 2025-12-01, end: 2026-01-31"
SETTINGS = f"""lead_analysis: false
key: secret
series:
  - {{name: Ladder, {DATES}, best: 2, by: partnership}}
  - {{name: Handicap, {DATES}, score: handicap, different_partners: yes}}
  - {{name: Places, {DATES}, score: places, limit: 2000}}
  - {{name: Memorial, {DATES}, score: masterpoints, named: SURNAME}}
"""


def played(day, turn, **details):
    seated = MEMBERS[:4] + MEMBERS[4 + turn :] + MEMBERS[4 : 4 + turn]
    date = dt.date(2026, 1, 5) + dt.timedelta(days=day)
    return PairsGame(tables=3, date=date, players=seated, **details).play()


GAMES = [played(-7, 0), played(0, 1, rating="STaC"), played(3, 0, rating="STaC"), played(7, 1)]
HER = max(MEMBERS, key=lambda p: sum(e.masterpoints for g in GAMES[1:] for e in g.entries if p in e.players))


@pytest.fixture(scope="module")
def sites(tmp_path_factory):
    """With everyone shown, and with the year's leader hidden."""
    club = tmp_path_factory.mktemp("club")
    for game in (*GAMES[:-1], renamed(GAMES[-1], f"{HER.name} Cup")):
        save(club / "in", game)
    for site, hide in (("shown", ""), ("hidden", f"hide: [{HER.name}]")):
        (club / "club.yaml").write_text(SETTINGS.replace("SURNAME", HER.last_name) + hide, encoding="utf-8")
        ok("build", "in", "-o", site, cwd=club)
    return club / "shown", club / "hidden"


def test_no_line_of_any_page_or_download_moves(sites):
    assert moved_figures(*sites, HER.name, {each.last_name for each in MEMBERS} - {HER.last_name}) == []
    for page in ("races/index.html", "races/series/2025-memorial.html", "tournaments/2026-01-05.html"):
        before, after = (next(iter(race_tables(site / page).values()))["rows"] for site in sites)
        assert before and sorted(after) == sorted(
            (p, who.replace(HER.name, "Name withheld"), *r) for p, who, *r in before
        )


def test_nothing_leads_back_to_her(sites):
    shown, hidden = map(contents, sites)
    [page] = (path for path in shown.keys() - hidden.keys() if path.startswith("players/"))
    her_id = page.removeprefix("players/").removesuffix(".html")
    assert [path for path in hidden.keys() - shown.keys() if path.startswith("players/")] == []
    for path, data in hidden.items():
        assert her_id not in path and her_id.encode() not in data, path
        assert not re.search(rb"hidden-[0-9a-f]{12}", data), path
