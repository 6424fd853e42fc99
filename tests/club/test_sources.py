"""`add` with no arguments, over source folders that change night after night."""

import datetime as dt
import shutil
from dataclasses import replace

import pytest
from msgspec import structs

from acblmerge.club.actions import ClubActions
from acblmerge.club.folder import open_club
from acblmerge.exports.pbn import write_pbn
from acblmerge.readers.sources import read_source
from acblmerge.support.problems import Problems
from sample_data.simulation import TeamGame
from tests.support.running import SAMPLE_CLUB, address, new_club, ok, renamed, save, set_up, small_game

HOWELL = SAMPLE_CLUB / "games" / "2026-03-19"
HANDS = SAMPLE_CLUB / "games" / "2026-04-13" / "260413.pbn"
DEALS = {board.number: board.deal for board in read_source(HOWELL / "260319.pbn").content.boards}


@pytest.fixture
def club(tmp_path):
    club = new_club(tmp_path / "club")
    set_up(club, "sources: [../in]")
    return club


@pytest.fixture
def inbox(tmp_path):
    (tmp_path / "in").mkdir()
    return tmp_path / "in"


def plan(club, *paths):
    """What `add` would file, without the cost of solving deals."""
    problems = Problems()
    additions = ClubActions(open_club(club), problems).plan(paths)
    return additions, [problem.code for problem in problems]


def names(addition):
    return [source.path.name for source in addition.files]


def test_next_weeks_hands_do_not_go_to_tonights_team_game(club, inbox):
    save(inbox, small_game(2))
    ok("add", cwd=club)
    game = save(inbox, TeamGame(date=dt.date(2026, 3, 9)).play())
    shutil.copy(HANDS, inbox / "hands.pbn")
    [addition], _ = plan(club)
    assert names(addition) == [game.name]


def test_a_report_neither_blocks_a_late_bws_nor_brings_back_a_removed_game(corpus, club, inbox):
    shutil.copy(corpus / "complete/2026-01-26/260126.ACM", inbox)
    shutil.copy(corpus / "reports/260126M.txt", inbox)
    ok("add", cwd=club)
    assert ok("add", inbox, cwd=club).err.count("[report-not-added]") == 0
    shutil.copy(corpus / "complete/2026-01-26/260126M.BWS", inbox)
    [addition], _ = plan(club)
    assert names(addition) == ["260126.ACM", "260126M.BWS"]
    ok("remove", "2026-01-26", cwd=club)
    assert plan(club)[0] == []


def test_of_two_copies_saved_in_the_same_minute_she_must_choose(club, inbox):
    right = save(inbox, small_game())
    save(inbox / "backup", renamed(small_game(), "Other Name"))
    assert "neither was added" in ok("add", cwd=club).err
    assert not list(club.glob("site/20*"))
    ok("add", right, cwd=club)
    assert plan(club)[0] == []


def test_a_game_in_play_waits_until_it_is_named(club, inbox):
    event = small_game()
    [group] = event.groups
    boards = [
        structs.replace(
            b, results=b.results[:1], missing=tuple((r.ns.entry, r.ew.entry) for r in b.results[1:])
        )
        for b in group.boards
    ]
    game = save(inbox, replace(event, groups=(replace(group, boards=tuple(boards)),)))
    assert plan(club) == ([], ["still-in-play"])
    assert len(plan(club, game)[0]) == 1


def test_a_game_that_comes_back_under_the_right_date_has_its_hands(club, inbox):
    event = small_game(2, tables=7, deals=DEALS)
    wrong = save(inbox, event)
    (inbox / "hands.pbn").write_bytes(write_pbn(event, event.groups[0]))
    ok("add", "--hold-hands", cwd=club)
    ok("remove", address(2), cwd=club)
    wrong.unlink()
    right = save(inbox, replace(event, heading=replace(event.heading, date=dt.date(2026, 3, 3))))
    [addition], _ = plan(club)
    assert names(addition) == [right.name, "hands.pbn"]


def test_a_second_computer_shares_held_hands_that_have_since_been_overwritten(club, inbox):
    event = small_game(2, tables=7, deals=DEALS)
    save(inbox, event)
    (inbox / "hands.pbn").write_bytes(write_pbn(event, event.groups[0]))
    ok("add", "--hold-hands", cwd=club)
    shutil.copy(HANDS, inbox / "hands.pbn")
    save(inbox / "laptop", small_game(2, tables=7, sections=("B",), seed=7, deals=DEALS))
    [addition], _ = plan(club)
    assert all(board.deal == DEALS[board.number] for board in addition.game.events[0].boards())
    assert "held back along with those of" in ok("add", cwd=club).out
    assert not list(club.glob("site/*/hands*"))


def test_wrong_hands_that_come_later_are_pointed_out_once(club, inbox):
    save(inbox, small_game(2, tables=9))
    ok("add", cwd=club)
    shutil.copy(HANDS, inbox / "260302.pbn")
    save(inbox, small_game(3))
    assert "260302.pbn: the deals do not fit" in ok("add", cwd=club).err
    assert ok("add", cwd=club).err == ""


def test_another_file_of_the_same_deals_does_not_undo_no_hands(club, inbox):
    shutil.copytree(HOWELL, inbox, dirs_exist_ok=True)
    ok("add", "--no-hands", cwd=club)
    hands = inbox / "260319.pbn"
    hands.write_bytes(hands.read_bytes() + b"\r\n% saved again\r\n")
    [addition], _ = plan(club)
    assert addition.decisions.events[0].no_hands


def test_last_weeks_pdf_does_not_go_with_this_weeks_hands(club, inbox):
    save(inbox, small_game(2))
    shutil.copy(HANDS.with_suffix(".ACA"), inbox)
    (inbox / "hands").mkdir()
    for suffix in (".pbn", ".pdf"):
        shutil.copy(HANDS.with_suffix(suffix), inbox / "hands" / f"hands{suffix}")
    assert "hands.pdf" in ok("add", "--hold-hands", cwd=club).out
    event = small_game(23, tables=7, deals=DEALS)
    game = save(inbox, event)
    (inbox / "hands" / "hands.pbn").write_bytes(write_pbn(event, event.groups[0]))
    [addition], _ = plan(club)
    assert names(addition) == [game.name, "hands.pbn"]
