"""A copy of a club's old website, added as a folder or a zip, by command or in the window."""

import json
import shutil

import pytest

from sample_data.simulation import shuffled_deals
from tests.support.hand_files import zipped
from tests.support.old_pages import composer_page, press_list
from tests.support.reports import traveller_report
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


@pytest.mark.parametrize("as_zip", [False, True])
def test_add_publishes_each_game_once_and_accounts_for_the_rest(tmp_path, old_site, as_zip):
    club = new_club(tmp_path / "club")
    given = shutil.make_archive(old_site, "zip", old_site) if as_zip else old_site
    added = run("add", given, cwd=club)
    said = (added.out + added.err).replace("\\", "/")
    assert games_on_site(club) == EXPECTED
    assert "Found 8 new games:\n  2019: 1\n  2026: 7\n" in said and "Added" not in said
    assert "3 files could not be used" in said and "  cut/index.html\n    index.html is cut short" in said
    assert "other/index.html" in said and "results-2026-03-21.pdf" in said and "03-02.pdf" not in said
    assert (added.status, said.count("page-incomplete")) == (1, 1)
    assert f"{INITIAL} may be {NAME}" in said
    if as_zip:
        before = contents(club / "games")
        assert "No game was added" in run("add", old_site, cwd=club).out
        assert contents(club / "games") == before
    else:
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


@pytest.mark.parametrize("order", ["page, file", "file, page"])
def test_a_page_and_its_game_file_make_one_game_whichever_comes_first(tmp_path, order):
    game = small_game(tables=3, boards_per_round=1, deals=shuffled_deals(3, seed=1))
    files = {"page": tmp_path / "page/index.html", "file": save(tmp_path / "file", game)}
    files["page"].parent.mkdir()
    files["page"].write_text(composer_page(game), encoding="utf-8")
    club = new_club(tmp_path / "club")
    for name in order.split(", "):
        ok("add", files[name].parent, cwd=club)
    assert games_on_site(club) == [address(2)]
    results = json.loads((club / "site" / address(2) / "results.json").read_bytes())
    assert all(board["deal"] and board["results"][0]["contract"] for board in results["boards"])
