"""A page of ACBL Live or a USEBIO file, by each way in which a game reaches a club."""

import json

import pytest

from tests.support.exchange_files import (
    DEAL,
    NAMES,
    handset,
    live_game,
    live_page,
    usebio_pairs,
    usebio_teams,
)
from tests.support.matching import as_scored
from tests.support.running import address, contents, ok, run, save, set_up, small_game

DEALS = dict.fromkeys((1, 2, 3), DEAL)
EVENT = small_game(boards_per_round=1, deals=DEALS)
PAGE = ("Club Results.html", live_page(live_game(EVENT, DEALS) | {"name": "As On The Page"}))
USEBIO = ("export.xml", usebio_pairs(after=handset(DEALS)))


@pytest.fixture(params=["add", "source-folder", "drop"])
def give(request, club, source, tmp_path):
    def give(name, data):
        if request.param == "drop":
            director = request.getfixturevalue("director")
            buttons = director.drop((name, data)).buttons
            director.click(next(label for label in buttons if label.split()[:1] == ["Publish"]))
        else:
            path = (tmp_path if request.param == "add" else source) / name
            path.write_bytes(data)
            assert "Warning" not in ok("add", *[path] * (request.param == "add"), cwd=club).err

    return give


def published(club):
    return {
        path.parent.name: json.loads(path.read_bytes()) for path in (club / "site").glob("*/results.json")
    }


@pytest.mark.parametrize("page_first", [True, False])
def test_a_page_and_its_game_file_make_one_game(give, club, tmp_path, page_first):
    game_file = save(tmp_path / "saved", as_scored(EVENT))
    for file in (PAGE, (game_file.name, game_file.read_bytes()))[:: 1 if page_first else -1]:
        give(*file)
        assert list(published(club)) == [address(2)]
    game = published(club)[address(2)]
    assert game["event"]["name"] == "Open Pairs"
    assert all(b["deal"] == str(DEAL) and all("contract" in r for r in b["results"]) for b in game["boards"])
    before = contents(club / "site")
    ok("add", cwd=club)
    ok("build", cwd=club)
    assert contents(club / "site") == before


def test_usebio_is_published_and_corrected_without_its_ids_or_contacts(give, club):
    give(*USEBIO)
    give(USEBIO[0], USEBIO[1].replace(b"Hal Hart", b"Hal Heart"))
    (game,) = published(club).values()
    assert game["pairs"][3]["players"][1]["name"] == "Hal Heart"
    assert game["boards"][0]["results"][0]["play"][:2] == ["S9", "SA"]
    site = b"".join(contents(club / "site").values())
    assert [text for text in (b"7654321", b"1234567", b"Scorer", b"960123", b"sue@") if text in site] == []


def test_held_hands_keep_the_auction_and_play_back(club, source):
    (source / USEBIO[0]).write_bytes(USEBIO[1])
    ok("add", "--hold-hands", cwd=club)
    folder = contents(club / "site" / "2026-03-02-200999")
    assert sorted(folder) == ["index.html", "results.json"] and b"auction" not in folder["results.json"]


def test_a_hidden_players_team_loses_its_name(club, source):
    (source / "teams.xml").write_bytes(usebio_teams())
    ok("add", cwd=club)
    assert b"Aces" in b"".join(contents(club / "site").values())
    set_up(club, f"hide: [{NAMES[0]}]")
    ok("build", cwd=club)
    site = b"".join(contents(club / "site").values())
    assert b"Aces" not in site and b"Abel" not in site


def test_a_second_game_of_the_day_does_not_replace_the_first(club, source):
    (source / "pairs.xml").write_bytes(usebio_pairs())
    ok("add", cwd=club)
    (source / "teams.xml").write_bytes(usebio_teams())
    assert "Morning, Afternoon or Evening" in run("add", cwd=club).err
    assert [game["event"]["kind"] for game in published(club).values()] == ["pairs"]


def test_each_event_of_a_game_file_keeps_its_own_page(club, source):
    rookies = small_game(boards_per_round=1, deals=DEALS, sections=("B",), seed=3)
    save(source, as_scored(EVENT), as_scored(rookies))
    ok("add", cwd=club)
    for name, event in (("open.html", EVENT), ("rookies.html", rookies)):
        (source.parent / name).write_bytes(live_page(live_game(event, DEALS)))
        ok("add", source.parent / name, cwd=club)
    assert ["contract" in game["boards"][0]["results"][0] for game in published(club).values()] == [
        True,
        True,
    ]
