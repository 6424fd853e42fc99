"""A new game costs only what it touches, and leaves the site that a fresh build would."""

import datetime as dt
import gc
import pickle
from dataclasses import replace

import pytest
from msgspec import structs

from acblmerge.archive import listing
from acblmerge.archive.games import Archive
from acblmerge.build import caches, games, pages, pipeline, readiness, rendering
from acblmerge.merge import sameness
from acblmerge.model.events import Event
from acblmerge.model.people import Player
from acblmerge.model.summaries import summarise
from acblmerge.support import workers
from tests.support.running import QUICK, contents, new_club, ok, save, set_up, showpiece_files, small_game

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


def test_only_the_new_games_year_and_the_whole_history_are_made_again(tmp_path, earlier, monkeypatch):
    club = new_club(tmp_path / "club", "lead_analysis: false")
    ok("add", earlier, cwd=club)
    made = calls(monkeypatch, rendering._PageMaker, "__call__")
    decisions = calls(monkeypatch, listing, "read_decisions")
    ok("add", save(tmp_path, played(DAYS[-1])), cwd=club)
    paths = [job.page.path for _, job in made]
    assert {"season/2026/index.html", "races/2026/06.html", "season/index.html"} <= set(paths)
    assert [path for path in paths if any(year in path for year in ("2023", "2024", "2025"))] == []
    assert len(decisions) == len(DAYS), "each game.json is read once"


def test_an_import_reads_each_file_once(tmp_path, earlier, monkeypatch):
    offered, filed = (calls(monkeypatch, module, "read_source") for module in (games, pipeline))
    ok("add", earlier, cwd=new_club(tmp_path / "club"))
    assert (len(offered), filed) == (len(DAYS) - 1, [])


def test_an_import_holds_no_whole_game_while_it_makes_pages(tmp_path, earlier, monkeypatch):
    held, stale = [], caches.PageCache.stale

    def count_games():
        return sum(type(each) is Event for each in gc.get_objects())

    monkeypatch.setattr(caches.PageCache, "stale", lambda *given: held.append(count_games()) or stale(*given))
    gc.collect()
    before = count_games()
    ok("add", earlier, cwd=new_club(tmp_path / "club"))
    assert held[0] <= before


def test_workers_add_the_same_bytes_as_one_core(tmp_path, earlier, monkeypatch):
    for module, name in ((workers, "_WORTH_WORKERS"), (pages, "LARGE_ARCHIVE"), (readiness, "LARGE_ARCHIVE")):
        monkeypatch.setattr(module, name, 5)
    settings = (new_club(tmp_path / "1", "lead_analysis: false") / "club.yaml").read_bytes()
    (new_club(tmp_path / "2") / "club.yaml").write_bytes(settings)
    for cores in "12":
        monkeypatch.setenv("ACBLMERGE_CORES", cores)
        monkeypatch.setenv("ACBLMERGE_CACHE", str(tmp_path / f"cache {cores}"))
        made = calls(monkeypatch, rendering._PageMaker, "__call__")
        for files in (earlier, save(tmp_path, played(DAYS[-1]))):
            ok("add", files, cwd=tmp_path / cores)
        assert any(job.page.path == "field/index.html" for _, job in made) == (cores == "1")
    assert contents(tmp_path / "2" / "site") == contents(tmp_path / "1" / "site")


def test_a_summary_reaches_a_worker_whole():
    corrected = dt.datetime(2026, 3, 2, 23, 30, tzinfo=dt.timezone(dt.timedelta(hours=-8)))
    summary = replace(summarise(small_game()), corrected=corrected)
    sent = pickle.loads(pickle.dumps(summary))
    assert (sent, sent.corrected.day) == (summary, 2)


def test_a_build_after_an_add_is_skipped_yet_says_all_that_it_would(tmp_path, monkeypatch):
    club = new_club(tmp_path / "club", f"{QUICK}hide: [Ann Nobody]")
    first, *rest = (doubtful := small_game()).entries
    doubtful = replace(doubtful, entries=(structs.replace(first, players=(Player("", ""),) * 2), *rest))
    for event in (doubtful, small_game(16, seed=5)):
        added = ok("add", save(tmp_path, event), cwd=club)
    stages = calls(monkeypatch, caches.PageCache, "stale")
    skipped = ok("build", cwd=club)
    assert stages == []
    assert [code in added.err for code in ("[players-unnamed]", "[hide-unmatched]")] == [False, False]
    assert "[players-unnamed]" in skipped.err
    assert "[hide-unmatched]" in skipped.err
    monkeypatch.setenv("ACBLMERGE_CACHE", str(tmp_path / "empty cache"))
    assert ok("build", cwd=club).err == skipped.err


@pytest.mark.parametrize(
    "change",
    [
        lambda club: set_up(club, "name: Another Club"),
        lambda club: save(club / "games", small_game(9, seed=5)),
        lambda club: (club / "site" / "help.html").unlink(),
        lambda club: (club / "site" / "acblmerge-manifest.json").unlink(),
        lambda club: (club / "games" / "club.json").unlink(),
        lambda club: next(club.glob("games/*/game.json")).unlink(),
    ],
    ids=["settings", "copied in", "a page", "manifest", "memory", "decisions"],
)
def test_a_build_after_an_add_is_not_skipped_once_anything_has_changed(tmp_path, monkeypatch, change):
    club = new_club(tmp_path / "club")
    ok("add", save(tmp_path, small_game()), cwd=club)
    change(club)
    stages = calls(monkeypatch, caches.PageCache, "stale")
    ok("build", cwd=club)
    assert len(stages) == 1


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
