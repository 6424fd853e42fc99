"""A copy of a club's old website, added as a folder or a zip, by command or in the window."""

import datetime as dt
import shutil

import pytest

from acblmerge.build.people import People, players_in
from acblmerge.build.pipeline import BuildOptions, Pipeline
from acblmerge.club.actions import ClubActions
from acblmerge.club.folder import open_club
from acblmerge.settings.values import Settings
from acblmerge.support.problems import Problems, Severity
from acblmerge.support.store import Store
from sample_data.simulation import shuffled_deals
from sample_data.writers.game_file import write_game_file
from tests.support.hand_files import zipped
from tests.support.old_pages import composer_page, original_page, press_list
from tests.support.reports import grid_report, traveller_report
from tests.support.running import address, contents, new_club, ok, run, save, small_game
from tests.support.window import Director, opened_window, upload

OTHER_PROGRAM = "<html><table><tr><th>Pair<th>Score" + "".join(f"<tr><td>{n}<td>5{n}.25" for n in range(9))
GAMES = [small_game(day, seed=day) for day in range(2, 9)]
EARLIER = small_game(tables=4)
NAME = GAMES[0].entries[0].players[0].name
INITIAL = f"{NAME[0]} {NAME.split()[-1]}"


@pytest.fixture
def old_site(tmp_path):
    lists = {f"{day}/index.html": f"<html><pre>{press_list(game)}</pre>" for day, game in enumerate(GAMES, 2)}
    files = lists | {
        "2/page.php": composer_page(GAMES[0]),
        "2/report": traveller_report(GAMES[0]),
        "2019/list.txt": press_list(EARLIER)
        .replace("2026", "2019")
        .replace(EARLIER.entries[0].players[0].name, INITIAL),
        "cut/index.html": composer_page(small_game(20))[:400],
        "cut/index_iPhone.htm": composer_page(small_game(20))[:400],
        "other/index.html": OTHER_PROGRAM,
        "results-2026-03-02.pdf": "%PDF-1.4",
        "results-2026-03-21.pdf": "%PDF-1.4",
        "index.html": "<html><p>Pairs every Monday, $7.50. Scores are below.",
    }
    for name, text in files.items():
        (tmp_path / "old" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "old" / name).write_text(text, encoding="utf-8")
    save(tmp_path / "old/files", GAMES[0])
    return tmp_path / "old"


def games_on_site(club):
    return sorted(path.parent.name for path in (club / "site").glob("2*/results.json"))


EXPECTED = ["2019-03-02-afternoon-a", address(2), *(f"2026-03-0{day}-afternoon-a" for day in range(3, 9))]


def test_add_publishes_each_game_once_and_accounts_for_the_rest(tmp_path, old_site):
    club = new_club(tmp_path / "club")
    added = run("add", shutil.make_archive(old_site, "zip", old_site), cwd=club)
    said = (added.out + added.err).replace("\\", "/")
    assert games_on_site(club) == EXPECTED
    assert "Found 8 new games:\n  2019: 1\n  2026: 7\n" in said and "Added" not in said
    assert "3 files could not be used" in said and "  cut/index.html\n    index.html is cut short" in said
    assert "other/index.html" in said and "results-2026-03-21.pdf" in said and "03-02.pdf" not in said
    assert (added.status, said.count("page-incomplete")) == (1, 1)
    assert f"{INITIAL} may be {NAME}" in said
    before = contents(club / "games")
    assert "No game was added" in run("add", old_site, cwd=club).out
    assert contents(club / "games") == before
    assert "Joined 1 name" in ok("names", "--join", cwd=club).out
    assert NAME in (club / "site" / EXPECTED[0] / "index.html").read_text(encoding="utf-8")
    assert "No names need joining" in ok("names", cwd=club).out


def test_the_window_takes_an_address_or_a_drop_and_remembers_who_are_two(tmp_path, old_site):
    club = new_club(tmp_path / "club")
    with opened_window(club) as server:
        director = Director(server)
        director.go("history")
        for wrong in ("https://example.org/results", "nowhere", str(club / "games")):
            assert director.click("Add its games", copy=wrong).codes == ["folder-unknown"]
        director.click("Add its games", copy=f'"{old_site / "2"}"')
        assert "Added 1 game" in director.page.text
        done = director.post("drop-history", [("files", upload("old.zip", zipped(contents(old_site))))])
        assert "Added 7 games" in done.text and "Better files were found for 1 game" in done.text
        assert sorted(done.codes) == ["page-incomplete", "results-not-read"]
        assert f"{INITIAL} is {NAME}" in done.text and not server.window.tray.files()
        assert "No names were joined" in director.click("Join the ticked names", join=[]).text
        assert "may be one person" not in director.go("players").text
    assert games_on_site(club) == EXPECTED


@pytest.mark.usefixtures("unsolved")
@pytest.mark.parametrize("steps", ["page report", "page, report", "report, page", "page, file", "file, page"])
def test_a_page_lends_its_deals_and_contracts_to_a_better_file_whenever_each_comes(tmp_path, steps):
    """The page has no club number, and holds a second event, which the other file lacks."""
    details = {"boards_per_round": 2, "deals": shuffled_deals(6, seed=1)}
    game, beside = small_game(**details), small_game(name="Newcomers", sections=("C",), seed=5, **details)
    files = {
        "page": composer_page(game, beside).encode(),
        "report": traveller_report(game).encode(),
        "file": write_game_file([game]),
    }
    club = open_club(new_club(tmp_path / "club"))
    actions = ClubActions(club, problems := Problems())
    for step in steps.split(", "):
        (tmp_path / step).mkdir()
        for name in step.split():
            (tmp_path / step / name).write_bytes(files[name])
        actions.add([tmp_path / step])
    events = [Store.default().value(event.whole) for event in club.events()]
    assert [event.address for event in events] == [address(2), "2026-03-02-afternoon-c"]
    assert all(board.deal and board.results[0].play for event in events for board in event.boards())
    assert problems.count(Severity.WARNING) + problems.count(Severity.ERROR) == 0


def catalogued(tmp_path, **files):
    """The catalogue of these texts, and the codes of its warnings."""
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    catalogue = Pipeline([tmp_path / name for name in files], Settings()).catalogue(
        problems := Problems(), BuildOptions()
    )
    return catalogue, [problem.code for problem in problems if problem.severity is not Severity.NOTE]


def test_a_page_without_contracts_still_gives_a_grids_game_its_opponents(tmp_path):
    catalogue, codes = catalogued(tmp_path, page=original_page(GAMES[0]), grid=grid_report(GAMES[0]))
    (found,) = catalogue.events
    event = Store.default().value(found.whole)
    assert [len(board.results) for board in event.boards()] == [len(b.results) for b in GAMES[0].boards()]
    assert codes == []


def test_an_unlisted_pairs_surnames_are_shown_but_are_not_players(tmp_path):
    lost = GAMES[0].entries[1]
    lines = (line for line in composer_page(GAMES[0]).split("\n") if lost.players[0].name not in line)
    (summary,) = catalogued(tmp_path, page="\n".join(lines))[0].summaries
    people = People(players_in([summary]), Settings())
    seats = [player for each in people.published_summary(summary).standings for player in each.players]
    assert [seat.name for seat in seats if not seat.person] == [player.last_name for player in lost.players]


def test_nobody_is_asked_to_score_a_game_again_years_later(tmp_path):
    game = small_game(date=dt.date(2019, 3, 2))
    unnamed = traveller_report(game).replace(name := game.entries[0].players[0].name, " " * len(name))
    assert catalogued(tmp_path, old=unnamed)[1] == ["players-unnamed"]
    assert catalogued(tmp_path, old=unnamed, new=traveller_report(GAMES[1]))[1] == []
