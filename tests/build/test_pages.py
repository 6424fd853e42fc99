"""A page's inputs are its cache key, so a site that is kept up equals one that is built afresh."""

import shutil
from dataclasses import fields, is_dataclass

import pytest
import yaml
from PIL import Image

from acblmerge.publish.writer import writing
from acblmerge.settings.read import read_settings
from acblmerge.settings.values import Settings
from sample_data.simulation import PairsGame, invent_players, shuffled_deals
from sample_data.writers.bws import write_bws
from tests.support.running import contents, ok, save, small_game

MEMBERS = invent_players(16, "settings")
START = {"key": "one", "roster": "roster.csv", "show_masterpoints": True}
# Another value for each setting. Every one changes the site, but for those in UNSEEN.
OTHER_VALUES = {
    "name": "Other Club",
    "logo": "logo.png",
    "color": "#884400",
    "stylesheet": "club.css",
    "dark_mode": False,
    "notice.text": "No game on Monday.",
    "notice.until": "2026-12-28",
    "pages": "pages",
    "search_engines": "all",
    "home_link": "https://example.org/",
    "site_address": "https://example.org/results/",
    "header_html": "<p>Head</p>",
    "footer_html": "<p>Tail</p>",
    "templates": "templates",
    "key": "two",
    "sources": ["inbox"],
    "photos": "photos",
    "show_masterpoints": False,
    "publish_pdf": True,
    "roster": "other.csv",
    "roster_overrides": False,
    "lead_analysis": False,
    "solver_seconds": 90,
    "hold_hands": True,
    "hide": [MEMBERS[0].name],
    "aliases": {MEMBERS[1].name: "Other Name"},
    "full_rankings": True,
    "series": [{"name": "Ladder", "start": "2026-03-01", "end": "2026-03-31"}],
    "tournaments": [{"name": "Fest", "start": "2026-03-01", "end": "2026-03-31"}],
    "time_zone": "America/Chicago",
    "links": {"Lessons": "https://example.org/lessons"},
    "schedule.weekly": ["Monday 7 pm Pairs"],
    "schedule.extra": ["2026-12-31 1 pm Party"],
    "schedule.cancelled": ["2026-12-28"],
    "season.enabled": False,
    "season.start": "2026-03-04",
    "season.end": "2026-03-04",
    "season.event": "no such game",
    "season.min_sessions": 6,
    "season.few_boards": 1000,
    "field.enabled": False,
    "field.sample": 2,
    "field.draws": 3,
    "field.seed": 5,
    "upload.to": "www",
    "upload.branch": "pages",
    "upload.key_file": "id_rsa",
}
UNSEEN = {
    "notice.until",
    "time_zone",
    "schedule.cancelled",
    "upload.to",
    "upload.branch",
    "upload.key_file",
    "sources",
    "solver_seconds",
}


def declared_settings():
    for field in fields(Settings):
        if is_dataclass(field.default):
            yield from (f"{field.name}.{inner.name}" for inner in fields(field.default))
        elif field.name != "file":
            yield field.name


def build(club, settings, site):
    (club / "club.yaml").write_text(yaml.safe_dump(settings), encoding="utf-8")
    ok("build", "--no-upload", "-o", site, cwd=club)
    return contents(club / site)


@pytest.fixture(scope="module")
def built_once(tmp_path_factory):
    """A club with its site and its store, and a copy to put back: the store knows a site by its path."""
    club = tmp_path_factory.mktemp("settings") / "club"
    for day in range(3, 8):
        save(club / "games", small_game(day, tables=4, boards_per_round=2, players=MEMBERS))
    full = PairsGame(
        tables=3, boards_per_round=1, deals=shuffled_deals(3), leads=True, players=MEMBERS
    ).play()
    file = save(club / "games" / "full", full)
    file.with_suffix(".bws").write_bytes(write_bws([full], hand_record=True))
    file.with_suffix(".pdf").write_bytes(b"%PDF-1.4")
    member = next(player for player in MEMBERS if player.number and player.masterpoints)
    for name, points in (("roster.csv", 12345), ("other.csv", 23456)):
        (club / name).write_text(
            f"ACBL number,Name,Masterpoints\n{member.number},{member.name},{points}\n", encoding="utf-8"
        )
    for path in (club / "logo.png", club / "photos" / f"{member.number}.png"):
        path.parent.mkdir(exist_ok=True)
        Image.new("RGB", (9, 9)).save(path)
    (club / "club.css").write_text(":root { --radius: 0; }", encoding="utf-8")
    (club / "pages").mkdir()
    (club / "pages" / "lessons.md").write_text("On Mondays.", encoding="utf-8")
    (club / "templates").mkdir()
    (club / "templates" / "masthead.html").write_text("<p>Ours</p>", encoding="utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ACBLMERGE_CACHE", str(club / "cache"))
        build(club, START, "site")
        yield club, shutil.copytree(club, club.with_name("copy"))


@pytest.fixture
def club(built_once):
    club, copy = built_once
    shutil.rmtree(club)
    return shutil.copytree(copy, club)


@pytest.mark.parametrize("setting", list(declared_settings()))
def test_after_a_change_of_any_setting_the_site_equals_a_fresh_one(club, setting):
    group, _, key = setting.rpartition(".")
    change = {key: OTHER_VALUES[setting]}
    changed = START | ({group: change} if group else change)
    before, settings_before = contents(club / "site"), read_settings(club / "club.yaml")
    kept_up = build(club, changed, "site")
    assert read_settings(club / "club.yaml") != settings_before
    assert kept_up == build(club, changed, "fresh")
    assert (kept_up == before) == (setting in UNSEEN)


def test_two_pages_may_share_an_asset_but_no_other_path(tmp_path):
    with writing(tmp_path) as site:
        site.put({"assets/club.0123456789.css": b"", "index.html": b"one"})
        site.put({"assets/club.0123456789.css": b""})
        with pytest.raises(ValueError, match="written twice"):
            site.put({"index.html": b"two"})
