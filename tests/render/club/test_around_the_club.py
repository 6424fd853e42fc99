"""The calendar, the next games and the menu."""

import datetime as dt

import icalendar
import pytest
from dateutil.rrule import rrulestr

from acblmerge.settings.read import read_settings
from tests.support.browsing import accessibility_faults
from tests.support.layout import SIZES, large_text_faults
from tests.support.running import ok, save, small_game

SETTINGS = """
name: Riverside, <b>Bridge</b> Club
home_link: https://example.org/
links:
  Lessons <for> beginners: https://example.org/lessons
  Find a partner: https://example.org/partners
time_zone: america/los angeles
schedule:
  weekly:
    - Monday 12:30 pm Open Pairs
    - Monday 7 pm Night </script> Pairs
    - Thursday 10 am Novices
  extra:
    - 2026-04-08 1 pm Swiss; with lunch
  cancelled:
    - 2026-04-06 7 pm Hall in use
    - 2026-04-08 to 2026-04-09
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    club = tmp_path_factory.mktemp("club")
    (club / "club.yaml").write_text(SETTINGS, encoding="utf-8")
    save(club / "games", small_game(2), small_game(2, name="299er Pairs", sections="B"))
    save(club / "games", small_game(31))
    ok("build", cwd=club)
    return club / "site"


def played_in_a_week(path):
    """By the file's own account of its time zone, as days and hours in UTC."""
    calendar = icalendar.Calendar.from_ical(path.read_bytes())
    [zone] = (each.to_tz(lookup_tzid=False) for each in calendar.walk("VTIMEZONE"))
    week = dt.datetime(2026, 4, 5, tzinfo=zone), dt.datetime(2026, 4, 14, tzinfo=zone)
    played = []
    for event in calendar.walk("VEVENT"):
        assert event["dtstart"].params["TZID"] == "America/Los_Angeles"
        times = [start := event.decoded("dtstart").replace(tzinfo=zone)]
        if "rrule" in event:
            times = rrulestr(event["rrule"].to_ical().decode(), dtstart=start).between(*week)
        off = [each.dt for each in event["exdate"].dts] if "exdate" in event else []
        played += [(f"{t.astimezone(dt.UTC):%d %H:%M}", str(event["summary"])) for t in times if t not in off]
    return sorted(played)


def test_the_calendar_file_has_the_games_that_will_be_played_in_the_clubs_time_zone(site):
    # In April, Los Angeles is seven hours behind.
    assert played_in_a_week(site / "schedule.ics") == [
        ("06 19:30", "Open Pairs"),
        ("08 20:00", "Swiss; with lunch"),
        ("13 19:30", "Open Pairs"),
        ("14 02:00", "Night </script> Pairs"),
    ]


def test_each_weekly_game_has_a_calendar_of_its_own(site):
    path = "schedule/monday-1900-night-script-pairs.ics"
    assert f'href="{path}"' in (site / "index.html").read_text(encoding="utf-8")
    assert played_in_a_week(site / path) == [("14 02:00", "Night </script> Pairs")]


@pytest.mark.parametrize(
    ("found", "kept"), [("America/Chicago", "America/Chicago"), ("Etc/UTC", ""), (None, "")]
)
def test_a_new_club_is_given_its_computers_time_zone(monkeypatch, tmp_path, found, kept):
    monkeypatch.setattr("tzlocal.get_localzone_name", lambda: found)
    ok("init", cwd=tmp_path)
    assert read_settings(tmp_path / "club.yaml").time_zone == kept


def test_the_next_games_go_by_the_visitors_clock(visit, site):
    page = visit(site / "index.html", timezone_id="America/Los_Angeles")
    page.clock.set_fixed_time("2026-04-06T18:00:00-07:00")  # by now it is Tuesday in Greenwich
    page.reload()
    assert [" ".join(text.split()) for text in page.locator("#next-games > ul li").all_inner_texts()] == [
        "Today, 7:00 pm No game: Hall in use",
        "Wednesday, Apr 8, 1:00 pm Swiss; with lunch",
        "Thursday, Apr 9, 10:00 am No game",
        "Monday, Apr 13, 12:30 pm Open Pairs",
        "Monday, Apr 13, 7:00 pm Night </script> Pairs",
    ]


def test_on_a_phone_the_menu_is_one_line_and_a_day_leads_to_its_games(visit, site):
    page = visit(site / "archive" / "index.html", width=320)
    menu = page.locator(".site-menu a")
    assert menu.all_inner_texts() == ["Latest", "Archive", "Players", "Season", "Races"]
    assert len({link.bounding_box()["y"] for link in menu.all()}) == 1
    assert large_text_faults(page, SIZES[:3]) == []
    page.get_by_text("More", exact=True).click()
    links = page.locator(".club-links a:visible").all_inner_texts()
    assert links == ["Club website", "Lessons <for> beginners", "Find a partner"]
    assert accessibility_faults(page) == []
    page.get_by_text("More", exact=True).click()

    # March 2026 began on a Sunday.
    days = page.locator(".calendar tbody td")
    assert [n for n, day in enumerate(days.all(), 1) if day.locator("a").count()] == [2, 31]
    days.nth(1).locator("a.day").click()
    assert "March 2, 2026" in page.locator(".game:target").inner_text()
    page.get_by_role("link", name="Season").click()
    page.wait_for_url("**/season/2026/index.html")
    page.get_by_role("link", name="In depth").click()
    page.get_by_role("link", name="See how alike").click()
    assert page.url.endswith("/field/index.html")
