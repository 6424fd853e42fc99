"""A new game costs only what it touches, and leaves the site that a fresh build would."""

import datetime as dt
import pickle
import re
from dataclasses import replace

import pytest

from acblmerge.archive.games import Archive
from acblmerge.merge import sameness
from acblmerge.model.summaries import summarise
from acblmerge.support import workers
from tests.support.running import contents, new_club, ok, save, showpiece_files, small_game

DAYS = [dt.date(year, month, 3) for year in (2023, 2024, 2025, 2026) for month in (2, 6)]


def played(date, seed=0):
    return small_game(date=date, boards_per_round=1, seed=date.toordinal() + seed)


def calls(monkeypatch, owner, name):
    """The arguments of each call from now on."""
    made, function = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *given: made.append(given) or function(*given))
    return made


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


def test_a_hold_that_another_computer_makes_during_an_add_is_kept(tmp_path, monkeypatch):
    club = new_club(tmp_path / "club")
    ok("add", *showpiece_files(tmp_path / "tonight").values(), cwd=club)
    [record], file_all = club.glob("games/*/game.json"), Archive.file_all

    def hold_meanwhile(*given):
        record.write_bytes(record.read_bytes().replace(b'"hold_hands": false', b'"hold_hands": true'))
        return file_all(*given)

    assert list(club.glob("site/*/hands.pbn"))
    monkeypatch.setattr(Archive, "file_all", hold_meanwhile)
    ok("add", save(tmp_path, small_game()), cwd=club)
    assert list(club.glob("site/*/hands.pbn")) == []


def test_a_record_that_is_lost_twice_is_made_again_twice(tmp_path):
    club = new_club(tmp_path / "club")
    ok("add", save(tmp_path, small_game()), cwd=club)
    [record] = club.glob("games/*/game.json")
    for _ in range(2):
        record.unlink()
        assert ("[record-rebuilt]" in ok("build", cwd=club).err, record.exists()) == (True, True)


def test_games_that_share_one_total_are_not_compared_but_a_copy_with_two_is(monkeypatch):
    game, other = (replace(summarise(small_game(day, seed=day, tables=7)), boards=()) for day in (2, 9))
    ours, theirs = game.standings, other.standings
    compared = calls(monkeypatch, sameness, "is_same_game")
    by_chance = replace(other, standings=(ours[0], *theirs[1:]))
    assert (sameness.SameGames([by_chance]).of(game, most=1), compared) == ([], [])
    corrected = replace(other, standings=(*theirs[:3], *ours[3:]))
    assert sameness.SameGames([corrected]).of(game, most=1) == [corrected]
