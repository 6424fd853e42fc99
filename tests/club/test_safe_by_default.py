"""Ordinary slips, with nobody reading a warning: none may publish a held deal or undo a decision."""

import datetime as dt
import json
import shutil
import zipfile
from dataclasses import replace
from decimal import Decimal

import pytest
from msgspec import structs

from acblmerge.archive.decisions import EventDecisions, GameDecisions
from acblmerge.archive.entries import Released
from acblmerge.archive.games import Filing, opened
from acblmerge.archive.log import SPARE, Log
from acblmerge.club.actions import ClubActions
from acblmerge.club.folder import open_club
from acblmerge.exports.pbn import write_pbn
from acblmerge.model import paths
from acblmerge.model.boards import Board, Mark
from acblmerge.readers.sources import read_source
from acblmerge.support.problems import Problems
from sample_data.simulation import Special, TeamGame
from tests.support import lives
from tests.support.lives import GameFile, seen_on
from tests.support.reports import traveller_report
from tests.support.running import QUICK, address, contents, filed, new_club, ok, run, save, set_up, small_game
from tests.support.window import Director, opened_window

pytestmark = pytest.mark.usefixtures("unsolved")

ALL = set(range(1, 13))
BETA, GAMMA = (lives.address(name, 2) for name in ("Beta", "Gamma"))


@pytest.fixture
def source(tmp_path):
    (tmp_path / "source").mkdir()
    return tmp_path / "source"


@pytest.fixture
def club(tmp_path, source):
    return new_club(tmp_path / "club", f"{QUICK}sources: ['{source}']")


@pytest.fixture
def director(club):
    with opened_window(club) as server:
        yield Director(server)


def games(club):
    return sorted(path.parent.name for path in club.glob("site/20*/results.json"))


def boards_shown(club, at):
    """The boards of which anything is published. No download may have the deal of another."""
    folder = club / "site" / at
    numbers = {board["number"] for board in json.loads((folder / "results.json").read_bytes())["boards"]}
    text = (folder / "hands.pbn").read_text("utf-8") if (folder / "hands.pbn").exists() else ""
    assert {number for number in ALL if f'[Board "{number}"]' in text} <= numbers
    return numbers


def game(day=2, *specials, **details):
    return small_game(day, tables=4, deals=lives.deals(0), howell=False, specials=specials, **details)


def with_hands(folder, event, *others):
    path = save(folder, event, *others)
    path.with_suffix(".pbn").write_bytes(write_pbn(event, event.groups[0]))
    return path, path.with_suffix(".pbn")


def unscored(event):
    entries = (
        structs.replace(
            entry, score=None, percent=None, total=None, section_ranks=(), overall_ranks=(), awards=()
        )
        for entry in event.entries
    )
    return replace(event, entries=tuple(entries), groups=(replace(event.groups[0], boards=()),))


def with_other_boards(event):
    """The same standings, from boards in another order and with other scores."""
    [group] = event.groups

    def rescored(number, board):
        ladder = dict(zip(sorted(set(board.played_ns_scores)), (110, 120, 130, 140), strict=False))
        results = (
            structs.replace(
                r,
                ns=structs.replace(r.ns, score=ladder[r.ns.score]),
                ew=structs.replace(r.ew, score=-ladder[r.ns.score]),
            )
            for r in board.results
        )
        return Board.numbered(number, tuple(results))

    boards = (rescored(number, board) for number, board in enumerate(group.boards[::-1], 1))
    return replace(event, groups=(replace(group, boards=tuple(boards)),))


def test_no_file_of_the_site_depends_on_a_held_games_boards(tmp_path):
    settings = (
        "lead_analysis: false\npublish_pdf: true\nsite_address: http://127.0.0.1:9/\nfield: {draws: 10}"
    )
    one = new_club(tmp_path / "one", settings)
    ok("add", save(tmp_path, small_game(1, tables=4, howell=False)), cwd=one)
    other = shutil.copytree(one, tmp_path / "other")
    (pdf := tmp_path / "260302.pdf").write_bytes(b"%PDF-1.4")
    ok("add", *with_hands(tmp_path, game()), pdf, cwd=one)
    assert list(one.glob("site/*/*.pdf"))
    ok("hold", address(2), cwd=one)
    ok("add", save(tmp_path, with_other_boards(game())), "--hold-hands", cwd=other)
    ours, theirs = contents(one / "site"), contents(other / "site")
    assert {path for path in ours | theirs if ours.get(path) != theirs.get(path)} <= {paths.MANIFEST}
    assert b"when the director releases them" in ours[f"{address(2)}/index.html"]


# Boards that are still to be played.

SECOND_EVENT = {"name": "Novices", "sections": ("B",), "seed": 4}
UNFINISHED = {
    "late play": (lambda: [game(2, Special(7, Mark.LATE, Mark.LATE))], {7}),
    "one table unscored": (lambda: [game(2, *(Special(n, nth=-1) for n in (4, 5, 6)))], {4, 5, 6}),
    "last round": (lambda: [game(2, *(Special(n, nth=-1) for n in ALL))], ALL),
    "second event": (lambda: [game(), unscored(game(**SECOND_EVENT))], ALL),
}


@pytest.mark.parametrize("case", UNFINISHED)
def test_boards_still_to_be_played_are_held_until_they_are_scored(club, tmp_path, case):
    events, waiting = UNFINISHED[case]
    assert "acblmerge release" in ok("add", *with_hands(tmp_path, *events()), "--trust-hands", cwd=club).out
    ok("add", save(tmp_path, small_game(9)), cwd=club)
    assert boards_shown(club, address(2)) == ALL - waiting
    ok("add", save(tmp_path, game()), cwd=club)
    assert boards_shown(club, address(2)) == ALL


def test_a_swiss_whose_last_round_is_drawn_but_not_scored_shows_no_deals(club, tmp_path):
    swiss = TeamGame(date=dt.date(2026, 3, 2), rounds=2).play()
    blank = {"imps": 0, "victory_points": Decimal(0), "wins": Decimal(0)}
    teams = (
        structs.replace(t, matches=(t.matches[0], replace(t.matches[1], **blank))) for t in swiss.entries
    )
    (hands := tmp_path / "260302.pbn").write_bytes(lives.hand_record(0))
    ok("add", save(tmp_path, replace(swiss, entries=tuple(teams))), hands, cwd=club)
    assert boards_shown(club, swiss.address) == set()
    ok("add", save(tmp_path, swiss), cwd=club)
    assert boards_shown(club, swiss.address) == ALL


def test_a_late_play_holds_its_deal_in_the_other_event_until_she_releases_it(director, club, source):
    with_hands(source, game(2, Special(7, Mark.LATE, Mark.LATE)), game(**SECOND_EVENT))
    assert "Held back until it is: board 7" in director.go().text
    assert "board 7 is held back until every result is in" in director.click("Publish").text
    assert [boards_shown(club, at) for at in games(club)] == [ALL - {7}] * 2
    assert b"Board 7 may still be played" in contents(club / "site")[f"{address(2)}/index.html"]
    director.go("games")
    director.click("Release the hands")
    assert [boards_shown(club, at) for at in games(club)] == [ALL] * 2


def test_a_gap_in_the_clubs_history_holds_nothing(club, source):
    save(source, game(2, Special(7, Mark.LATE, Mark.LATE)))
    save(source, small_game(9))
    ok("add", cwd=club)
    assert boards_shown(club, address(2)) == ALL


# One deal in two games.


@pytest.mark.parametrize("with_deals", ["both", "neither", "the held one"])
def test_holding_one_of_two_events_on_the_same_deals_holds_both(club, tmp_path, with_deals):
    ok("add", *GameFile(("Beta", "Gamma"), 2).write(tmp_path, hands=with_deals != "neither"), cwd=club)
    if with_deals == "the held one":
        ClubActions(open_club(club), Problems()).remove_hands(GAMMA)
    assert GAMMA in ok("hold", BETA, cwd=club).out
    assert f"acblmerge release {BETA}" in ok("release", GAMMA, cwd=club).err
    assert [boards_shown(club, at) for at in (BETA, GAMMA)] == [set(), set()]
    assert GAMMA in ok("release", BETA, cwd=club).out
    assert [boards_shown(club, at) for at in (BETA, GAMMA)] == [ALL, ALL]


@pytest.mark.parametrize("other", [("Zeta", 9), ("Gamma", 2)], ids=["the same deals", "the same session"])
def test_the_old_page_of_a_damaged_game_goes_if_its_boards_are_held(club, tmp_path, other):
    name, day = other
    ok("add", *GameFile(("Alpha",), 2).write(tmp_path, hands=name == "Zeta"), cwd=club)
    (filed(club, address(2)) / "260302.ACA").write_bytes(b"")
    said = run("add", *GameFile((name,), day).write(tmp_path / "other"), "--hold-hands", cwd=club).err
    assert ("[page-withdrawn]" in said, games(club)) == (True, [lives.address(*other)])


def test_a_held_game_whose_hands_are_removed_still_holds_them_elsewhere(club, tmp_path):
    ok("add", *GameFile(("Zeta",), 9).write(tmp_path), "--hold-hands", cwd=club)
    ok("add", *GameFile(("Alpha",), 2).write(tmp_path), cwd=club)
    ClubActions(open_club(club), Problems()).remove_hands(address(9))
    assert boards_shown(club, address(2)) == set()
    ok("release", address(9), cwd=club)
    assert boards_shown(club, address(2)) == ALL


def test_removing_the_hands_of_a_game_that_is_held_with_another_shows_no_more_of_it(club, tmp_path):
    ok("add", *GameFile(("Zeta",), 9).write(tmp_path), "--hold-hands", cwd=club)
    ok("add", *GameFile(("Alpha",), 2).write(tmp_path), cwd=club)
    ClubActions(open_club(club), Problems()).remove_hands(address(2))
    assert boards_shown(club, address(2)) == set()
    ok("release", cwd=club)
    assert boards_shown(club, address(2)) == ALL


def test_correcting_a_file_that_was_copied_in_leaves_its_withdrawn_event_off(club, tmp_path):
    GameFile(("Beta", "Gamma"), 2).write(club / "games" / "by hand", hands=False)
    ok("remove", GAMMA, cwd=club)
    ok("add", *GameFile(("Beta", "Gamma"), 2, 2).write(tmp_path, hands=False), cwd=club)
    assert games(club) == [BETA]


@pytest.mark.parametrize("held", [False, True])
def test_an_event_that_was_not_found_when_its_file_was_filed_obeys_her_too(club, tmp_path, held):
    files = tuple(map(read_source, GameFile(("Beta", "Gamma"), 2).write(tmp_path)))
    with opened(club / "games") as archive:
        beta = EventDecisions(BETA, hold_hands=held)
        archive.file_all([Filing(files, GameDecisions(files[0].path.name, (beta,)))])
    ok("rename", GAMMA, "Spring Cup", cwd=club)
    assert seen_on(club / "site")["Gamma"][0].title == "Spring Cup"
    ok("release", BETA, cwd=club)
    assert boards_shown(club, GAMMA) == (set() if held else ALL)
    ok("remove", GAMMA, cwd=club)
    assert games(club) == [BETA]


def test_an_old_copy_of_a_held_game_is_held_although_its_later_files_are_lost(club, tmp_path):
    ok("add", *GameFile(("Zeta",), 5).write(tmp_path / "first"), "--hold-hands", cwd=club)
    ok("add", *GameFile(("Zeta",), 3).write(tmp_path / "redated"), cwd=club)
    for path in club.glob("games/2026-03-03*/*"):
        path.write_bytes(b"")
    run("add", *GameFile(("Zeta",), 5).write(tmp_path / "again"), cwd=club)
    assert boards_shown(club, address(5)) == set()


@pytest.mark.parametrize("lost", ["*", "*.pbn"])
def test_a_held_games_deals_stay_held_although_its_files_are_deleted(club, tmp_path, lost):
    ok("add", *GameFile(("Zeta",), 5).write(tmp_path), "--hold-hands", cwd=club)
    for path in filed(club, address(5)).glob(lost):
        path.unlink()
    ok("build", "--prune", cwd=club)
    added = ok("add", *GameFile(("Alpha",), 2).write(tmp_path), cwd=club)
    assert (boards_shown(club, address(2)), f"acblmerge release {address(5)}" in added.out) == (set(), True)
    ok("release", address(5), cwd=club)
    assert boards_shown(club, address(2)) == ALL


def test_the_boards_that_a_hand_record_lacks_are_held_with_the_rest_of_the_set(club, tmp_path):
    ok("add", *GameFile(("Zeta",), 9).write(tmp_path), "--hold-hands", cwd=club)
    results, hands = GameFile(("Alpha",), 2).write(tmp_path)
    hands.write_bytes(lives.hand_record(0, boards=9))
    ok("add", results, hands, cwd=club)
    assert boards_shown(club, address(2)) == set()


def test_a_report_of_a_held_game_that_was_withdrawn_shows_no_boards(club, tmp_path):
    ok("add", *GameFile(("Alpha",), 2).write(tmp_path), "--hold-hands", cwd=club)
    ok("remove", address(2), cwd=club)
    (report := tmp_path / "report.txt").write_text(traveller_report(lives.event("Alpha", 2)), "cp1252")
    ok("add", report, cwd=club)
    assert boards_shown(club, address(2)) == set()


def test_a_withdrawn_game_holds_its_deals_until_it_is_released_too(director, club, tmp_path):
    ok("add", *GameFile(("Beta", "Gamma"), 2).write(tmp_path), "--hold-hands", cwd=club)
    ok("remove", BETA, cwd=club)
    assert director.post("release", {"address": GAMMA}).codes == ["held-elsewhere"]
    assert boards_shown(club, GAMMA) == set()
    director.click("Release that game’s hands too")
    assert (games(club), boards_shown(club, GAMMA)) == ([GAMMA], ALL)


# Files that are found undo nothing.


@pytest.mark.parametrize("way", ["folder", "zip", "wildcard", "sources"])
def test_old_copies_add_only_the_new_games(club, source, tmp_path, way):
    old = tmp_path / "old"
    files = [GameFile(names, day) for day, names in enumerate([("Alpha",), ("Beta",), ("Delta",)], 2)]
    ok("add", *files[0].write(old), cwd=club)
    ok("remove", address(2), cwd=club)
    ok("add", *files[1].write(old), cwd=club)
    ok("add", *replace(files[1], revision=1).write(tmp_path / "later"), cwd=club)
    ok("add", files[2].write(old)[0], "--no-hands", cwd=club)
    before = seen_on(club / "site")
    GameFile(("Epsilon",), 5).write(old)
    with zipfile.ZipFile(tmp_path / "old.zip", "w") as zipped:
        for path in old.iterdir():
            zipped.write(shutil.copy(path, source), path.name)
    given = {"folder": [old], "zip": [tmp_path / "old.zip"], "wildcard": old.iterdir(), "sources": []}
    ok("add", *given[way], cwd=club)
    now = seen_on(club / "site")
    assert (now.pop("Epsilon")[0].deals, now) == (lives.BOARDS, before)


def test_a_withdrawn_game_whose_file_is_mended_stays_off_until_she_brings_it_back(director, club, source):
    GameFile(("Alpha",), 2).write(source)
    ok("add", cwd=club)
    ok("remove", address(2), cwd=club)
    GameFile(("Alpha",), 2, revision=1).write(source)
    assert director.go().codes == director.post("publish-all").codes == ["still-withdrawn"]
    assert games(club) == []
    director.click("Bring it back")
    assert seen_on(club / "site")["Alpha"][0].revision == 1


def test_a_withdrawn_game_stays_off_when_a_copy_with_another_date_is_put_in_games(club, tmp_path):
    ok("add", *GameFile(("Alpha",), 2).write(tmp_path), cwd=club)
    ok("remove", address(2), cwd=club)
    for day in (2, 3):
        GameFile(("Alpha",), day, revision=1).write(club / "games" / "march")
    assert "which is withdrawn" in ok("build", cwd=club).err
    assert games(club) == []


def test_a_withdrawn_game_is_known_under_a_new_date_although_its_address_was_taken(club, source, tmp_path):
    ok("add", *GameFile(("Alpha",), 2).write(tmp_path, hands=False), cwd=club)
    ok("rename", address(2), "Spring Cup", cwd=club)
    ok("remove", address(2), cwd=club)
    ok("add", *GameFile(("Delta",), 2).write(tmp_path, hands=False), cwd=club)
    GameFile(("Alpha",), 7, revision=1).write(source, hands=False)
    ok("add", cwd=club)
    assert list(seen_on(club / "site")) == ["Delta"]
    ok("restore", address(7), cwd=club)
    titles = {name: (seen.address, seen.title) for name, [seen] in seen_on(club / "site").items()}
    assert titles == {"Alpha": (address(7), "Spring Cup"), "Delta": (address(2), "Delta Pairs")}


def test_a_game_that_moves_to_a_lost_games_date_keeps_its_own_decisions(club, tmp_path):
    ok("add", *GameFile(("Alpha",), 2).write(tmp_path), "--hold-hands", cwd=club)
    ok("add", *GameFile(("Zeta",), 9).write(tmp_path), cwd=club)
    ok("add", *GameFile(("Delta",), 4).write(tmp_path), cwd=club)
    ok("rename", address(4), "Spring Cup", cwd=club)
    shutil.rmtree(filed(club, address(2)))
    ok("add", *GameFile(("Delta",), 2, revision=1).write(tmp_path / "later"), cwd=club)
    assert (seen_on(club / "site")["Delta"][0].title, boards_shown(club, address(9))) == ("Spring Cup", set())


def test_a_withdrawn_game_whose_file_is_lost_does_not_return_from_a_copy_under_its_former_date(
    club, tmp_path
):
    GameFile(("Alpha",), 2).write(club / "games" / "by hand")
    ok("add", *GameFile(("Alpha",), 3, revision=1).write(tmp_path), cwd=club)
    ok("remove", address(3), cwd=club)
    shutil.rmtree(filed(club, address(3)))
    ok("build", cwd=club)
    assert address(2) not in games(club)


def test_a_games_folder_that_is_put_back_from_an_older_copy_undoes_nothing(club, tmp_path):
    ok("add", *GameFile(("Alpha",), 2).write(tmp_path), cwd=club)
    shutil.copytree(club / "games", tmp_path / "copy")
    ok("hold", address(2), cwd=club)
    shutil.copytree(tmp_path / "copy", club / "games", dirs_exist_ok=True)
    ok("build", cwd=club)
    assert boards_shown(club, address(2)) == set()


# Dates.


@pytest.mark.parametrize("way", ["sources", "one by one", "build"])
def test_one_game_under_several_dates_counts_once(club, source, way):
    for revision, day in enumerate((9, 2, 16, 5)):
        files = GameFile(("Alpha",), day, revision).write(source)
        if way == "one by one":
            ok("add", *files, cwd=club)
    ok(*(["build", source, "-o", "site"] if way == "build" else ["add"]), cwd=club)
    assert games(club) == [address(5)]


def test_a_game_dated_2062_waits_until_she_says_that_the_date_is_right(club, source, tmp_path):
    save(source, small_game(2))
    future = save(source, event := small_game(date=dt.date(2062, 3, 2)))
    for command in (["build", source, "-o", "site"], ["add"], ["add", future]):
        assert "--trust-date [date-in-future]" in run(*command, cwd=club).err
        assert games(club) == [address(2)]
    ok("add", future, "--trust-date", cwd=club)
    assert (ok("build", cwd=club).err, games(club)) == ("", [address(2), event.address])


def test_the_window_asks_about_such_a_date_and_publish_every_game_leaves_it(director, club, source):
    save(source, small_game(date=dt.date(2062, 3, 2)))
    assert (director.post("publish-all").codes, games(club)) == (["date-in-future"], [])
    assert director.go().codes == ["date-in-future"]
    director.click("Publish anyway")
    assert len(games(club)) == 1


def test_a_note_of_one_space_deletes_nothing(director, club, tmp_path):
    ok("add", *GameFile(("Alpha",), 2).write(tmp_path), cwd=club)
    for text, codes in (("Remark 1", []), (" ", ["entry-invalid"])):
        assert director.post("note", {"address": address(2), "board": "0", "text": text}).codes == codes
    ok("build", cwd=club)
    assert seen_on(club / "site")["Alpha"][0].note == "Remark 1"


# The log.


@pytest.mark.parametrize("harm", ["cut short", "zeros", "gone"])
def test_a_log_that_is_lost_with_its_spare_stops_the_run_and_then_shows_no_more(club, tmp_path, harm):
    old_settings = (club / "club.yaml").read_bytes()
    set_up(club, f"hide: [{lives.NUMBER}]")
    for day, name in enumerate(("Alpha", "Beta", "Delta"), 2):
        ok("add", *GameFile((name,), day).write(tmp_path), cwd=club)
    ok("add", *GameFile(("Delta",), 4, revision=1).write(tmp_path), cwd=club)
    ok("remove", address(2), cwd=club)
    ok("hold", address(3), cwd=club)
    before, seen = contents(club / "site"), seen_on(club / "site")
    (club / "club.yaml").write_bytes(old_settings)
    shutil.rmtree(club / SPARE)
    [path] = club.glob("games/_log/*")
    data = path.read_bytes()
    path.write_bytes(data[: data.index(b"Withdrawn")] if harm == "cut short" else bytes(len(data)))
    if harm == "gone":
        shutil.rmtree(path.parent)
    for command in (["build"], ["hide", "Odo Nobodyson"], ["build", "games", "-o", "site"], ["release"]):
        assert "acblmerge accept [log-damaged]" in run(*command, cwd=club).err
    assert contents(club / "site") == before
    ok("accept", cwd=club)
    assert (ok("build", cwd=club).status, seen_on(club / "site")) == (0, seen)
    assert not [path for path, data in contents(club / "site").items() if b"Yarborough" in data]


def test_after_a_lost_log_a_game_is_held_by_itself_and_not_only_through_its_deals(club, tmp_path):
    ok("add", *GameFile(("Zeta",), 9).write(tmp_path), "--hold-hands", cwd=club)
    ok("add", *GameFile(("Alpha",), 2).write(tmp_path), "--hold-hands", cwd=club)
    for path in (*club.glob("games/_log/*.log"), *(club / SPARE).glob("*.log")):
        path.write_bytes(b"".join(path.read_bytes().splitlines(keepends=True)[:3]) + b"cut short")
    ok("accept", cwd=club)
    ok("release", address(9), cwd=club)
    assert boards_shown(club, address(2)) == set()


def test_two_computers_that_add_one_game_agree_and_are_told_where_they_differ(club, tmp_path):
    other = shutil.copytree(club, tmp_path / "other")
    files = GameFile(("Alpha",), 2).write(tmp_path)
    ok("add", *files, "--hold-hands", cwd=club)
    ok("add", *files, cwd=other)
    Log(other / "games").append([Released(address(2))])
    shutil.copytree(other / "games", club / "games", dirs_exist_ok=True)
    assert ok("build", cwd=club).err.count("[decisions-differ]") == 1
    assert (len(list(club.glob("games/2*"))), boards_shown(club, address(2))) == (1, set())
    ok("accept", cwd=club)
    assert ok("build", cwd=club).err == ""
