"""A new game costs only what it touches, and leaves the site that a fresh build would."""

import datetime as dt
import pickle
import re
from dataclasses import replace

import pytest

from acblmerge.merge import sameness
from acblmerge.model.summaries import summarise
from acblmerge.support import workers
from tests.support.running import contents, new_club, ok, save, small_game

DAYS = [dt.date(year, month, 3) for year in (2023, 2024, 2025, 2026) for month in (2, 6)]


def played(date, seed=0):
    return small_game(date=date, boards_per_round=1, seed=date.toordinal() + seed)


@pytest.fixture
def earlier(tmp_path, monkeypatch):
    """Four years of game files, but for the last game."""
    monkeypatch.setenv("ACBLMERGE_CACHE", str(tmp_path / "cache"))
    for date in DAYS[:-1]:
        save(tmp_path / "earlier", played(date))
    return tmp_path / "earlier"


def test_a_new_game_leaves_earlier_years_alone_and_gives_what_a_fresh_build_does(
    tmp_path, earlier, monkeypatch
):
    club = new_club(tmp_path / "club", "lead_analysis: false")
    ok("add", earlier, cwd=club)
    before = contents(club / "site")
    ok("add", save(tmp_path, played(DAYS[-1])), cwd=club)
    after = contents(club / "site")
    changed = [path for path in after if after[path] != before.get(path)]
    assert {"season/2026/index.html", "races/2026/06.html"} <= set(changed)
    assert [path for path in changed if re.search(r"\b202[345]\b", path)] == []
    monkeypatch.setenv("ACBLMERGE_CACHE", str(tmp_path / "empty"))
    ok("build", "-o", tmp_path / "fresh", cwd=club)
    fresh = contents(tmp_path / "fresh")
    assert fresh == {path: after[path] for path in fresh}


def test_workers_add_the_same_bytes_as_one_core(tmp_path, earlier, monkeypatch):
    monkeypatch.setattr(workers, "ITEMS_PER_WORKER", 2)
    settings = (new_club(tmp_path / "1") / "club.yaml").read_bytes()
    (new_club(tmp_path / "2") / "club.yaml").write_bytes(settings)
    for cores in "12":
        monkeypatch.setenv("ACBLMERGE_CORES", cores)
        monkeypatch.setenv("ACBLMERGE_CACHE", str(tmp_path / f"cache {cores}"))
        ok("add", earlier, cwd=tmp_path / cores)
    assert contents(tmp_path / "2" / "site") == contents(tmp_path / "1" / "site")


def test_a_summary_reaches_a_worker_whole():
    corrected = dt.datetime(2026, 3, 2, 23, 30, tzinfo=dt.timezone(dt.timedelta(hours=-8)))
    summary = replace(summarise(small_game()), corrected=corrected)
    sent = pickle.loads(pickle.dumps(summary))
    assert (sent, sent.corrected.day) == (summary, 2)


def test_a_copy_with_most_of_the_totals_is_the_same_game_but_one_total_is_chance():
    game, other = (replace(summarise(small_game(day, seed=day, tables=7)), boards=()) for day in (2, 9))
    ours, theirs = game.standings, other.standings
    by_chance = replace(other, standings=(ours[0], *theirs[1:]))
    assert sameness.SameGames([by_chance]).of(game) == []
    corrected = replace(other, standings=(*theirs[:3], *ours[3:]))
    assert sameness.SameGames([corrected]).of(game) == [corrected]
