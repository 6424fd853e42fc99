"""Loose files are matched a day at a time, and each is read once."""

import datetime as dt
from dataclasses import replace

import pytest

from acblmerge.build import games
from acblmerge.club import offers
from acblmerge.club.actions import ClubActions
from acblmerge.club.folder import open_club
from acblmerge.exports.pbn import write_pbn
from acblmerge.readers.sources import read_source
from acblmerge.support.problems import Problems
from sample_data.simulation import PairsGame, shuffled_deals
from sample_data.writers.bws import write_bws
from tests.support.running import contents, ok, save


def played(week, **details):
    date = dt.date(2026, 1, 5) + dt.timedelta(weeks=week)
    return PairsGame(**{"tables": 3, "boards_per_round": 1, "date": date, "seed": week} | details).play()


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Eight weeks in one folder. Hands and contracts lie with them or apart, and only some have a date."""
    folder = tmp_path_factory.mktemp("loose")
    (folder / "club.yaml").write_text("hold_hands: true\nseason: {enabled: false}", encoding="utf-8")
    (folder / "hands").mkdir()
    for week in range(6):
        save(folder, played(week))
    for week, name in ((6, "260216"), (7, "hands/set 12")):
        event = played(week, tables=9, boards_per_round=3, deals=shuffled_deals(27, week))
        save(folder, event)
        (folder / f"{name}.pbn").write_bytes(write_pbn(event, event.groups[0]).replace(b"2026.", b"????."))
        (folder / f"{name}.bws").write_bytes(write_bws([event]))
    return folder


@pytest.fixture
def build(tmp_path, monkeypatch):
    def build(folder, name):
        monkeypatch.setenv("ACBLMERGE_CACHE", str(tmp_path / f"{name} cache"))
        return ok("build", folder, "-o", tmp_path / name), contents(tmp_path / name)

    return build


@pytest.mark.usefixtures("unsolved")
def test_files_without_a_date_find_their_day_by_content(folder, build):
    said = build(folder, "site")[0].out
    first, second = said.split("(2026-02-23")
    assert ("260216.pbn" in first, "260216.bws" in first) == (True, True)
    assert ("set 12.pbn" in second, "set 12.bws" in second) == (True, True)


def test_a_stray_hand_record_finds_its_game_among_many(tmp_path):
    for week in range(1, 35):
        save(tmp_path, played(week))
    save(tmp_path, event := played(0, tables=9, boards_per_round=3, deals=shuffled_deals(27, 7)))
    (tmp_path / "set 12.pbn").write_bytes(write_pbn(event, event.groups[0]).replace(b"2026.", b"????."))
    said = ok("check", tmp_path).out
    assert "set 12.pbn" in said.split("(2026-01-12")[0]
    assert "35 games" in said


def test_neither_a_new_file_nor_a_new_look_means_reading_the_others(tmp_path, build, monkeypatch):
    folder = tmp_path / "in"
    for week in range(3):
        save(folder, played(week))
    build(folder, "site")
    read = set()
    monkeypatch.setattr(games, "read_source", lambda path: read.add(path.name) or read_source(path))
    (folder / "club.yaml").write_text("color: '#336699'", encoding="utf-8")
    save(folder, played(3))
    build(folder, "site")
    assert read - {"club.yaml"} == {"260126.ACA"}


def stop_after_two(club, history):
    """Begin an import, and press Ctrl+C as it reads the third day that it files."""

    def read(path):
        if len(list(club.glob("games/20*"))) == 2:
            raise KeyboardInterrupt
        return read_source(path)

    with pytest.MonkeyPatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(offers, "read_source", read)
        ClubActions(open_club(club), Problems()).add([history])


@pytest.mark.usefixtures("unsolved")
def test_an_import_that_goes_a_day_at_a_time_still_sees_across_days(tmp_path):
    history, club = tmp_path / "history", tmp_path / "club"
    for week in range(2, 26):
        save(history, played(week))
    save(history, first := played(0, tables=9, boards_per_round=3, deals=shuffled_deals(27, 7)))
    save(history, event := played(1, boards_per_round=2))
    save(history, replace(event, heading=replace(event.heading, date=dt.date(2026, 1, 28))))  # misdated
    ok("init", club)
    (club / "club.yaml").write_text("key: k\nseason: {enabled: false}", encoding="utf-8")
    stop_after_two(club, history)
    assert [event.address[:10] for event in open_club(club).events()] == ["2026-01-05", "2026-01-28"]
    (history / "set 12.pbn").write_bytes(write_pbn(first, first.groups[0]).replace(b"2026.", b"????."))
    ok("add", history, cwd=club)
    assert [path.parent.name[:10] for path in club.glob("site/*/hands.pbn")] == ["2026-01-05"]
    assert len(list(club.glob("site/*/results.json"))) == 26
    assert "No game was added" in ok("add", history, cwd=club).out


def test_the_window_and_the_commands_share_their_work(tmp_path):
    ok("init", club := tmp_path / "club")
    ok("add", save(tmp_path / "in", played(0)), cwd=club)
    assert not ClubActions(open_club(club), Problems()).build().rendered
