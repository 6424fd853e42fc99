import posixpath
import re
from pathlib import Path

import pytest

from acblmerge.model.people import Player
from acblmerge.render.season.downloads import COLUMNS
from acblmerge.render.season.partnerships import short_names
from benchmarks.made_seasons import Club, make_season
from tests.support.seasons import duel, game, pair, person, rendered, table

SEASON = make_season(Club(games=8, partnerships=10, tables=4), seed=0).summaries


def links(files):
    """Every link's file and anchor, from the root."""
    for path, data in files.items():
        for href in re.findall(r'(?:href|src)="([^"]*)"', data.decode()) if path.endswith(".html") else ():
            target, _, anchor = href.partition("#")
            if not target.startswith("data:"):
                yield posixpath.normpath(posixpath.join(path, "..", target)) if target else path, anchor


def test_standing_alone_every_link_stays_within_the_files():
    files = rendered(SEASON)
    found = set(links(files))
    assert {target for target, _ in found} == set(files)
    assert all(f'id="{anchor}"'.encode() in files[target] for target, anchor in found if anchor)


def test_in_a_site_the_files_are_under_season_and_link_to_players_and_boards():
    files = rendered(SEASON, standalone=False)
    assert {path.split("/")[0] for path in files} == {"season", "assets"}
    assert {target for target, _ in links(files)} - set(files) == {
        *(f"{event.address}/index.html" for event in SEASON),
        *(f"players/p{number}.html" for number in range(20)),
    }


@pytest.mark.parametrize(
    ("games", "options", "words"),
    [
        ([], {}, "nothing to show yet"),
        ([game(0, [pair("AB"), pair("CD")], duel(50))], {}, "1 game on January 5, 2026"),
        ([game(0, [pair("AB"), pair("CD")])] * 2, {}, "no payoff matrix yet"),
        ([game(0, [pair([Player("", "Guest")] * 2)] * 2, duel(50))], {}, "No partnership has played"),
        (SEASON, {"min_sessions": 99}, "No partnership has played 99 sessions"),
        (SEASON, {"event": "Swiss"}, "8 events outside the chosen dates or games"),
    ],
    ids=["no-games", "one-game", "no-travellers", "only-guests", "high-minimum", "all-filtered"],
)
def test_a_thin_season_says_so(games, options, words):
    files = rendered(games, **options)
    assert words in files["index.html"].decode()
    assert set(COLUMNS) <= set(files)
    assert not any(
        re.search(rb"\b(nan|NaN|None|inf)\b", files[path]) for path in files if "assets" not in path
    )


def test_a_sites_first_games_get_one_page_and_the_same_averages():
    hidden, guest = Player("", "Name withheld", person="secret", hidden=True), Player("", "Guest")
    namesakes = [person("B", person="other"), person("A", person="another")]
    games = [
        game(0, [pair("BA", 45.5, masterpoints=0.3), pair([hidden, "C"], 54.5)], duel(60)),
        game(1, [pair(namesakes, 60), pair([guest, "D"], 45.5), pair("EE", 41), pair("AF", None)]),
    ]
    files, full = rendered(games, standalone=False), rendered(games)
    assert {path for path in files if "assets" not in path} == {
        f"season/{n}" for n in ("index.html", *COLUMNS)
    }
    assert b"after 2 games, nobody has played twice" in files["season/index.html"]
    assert table(files["season/players.tsv"]) == table(full["players.tsv"])
    unrated = [row | {"rating": "", "rating_error": ""} for row in table(full["partnerships.tsv"]).values()]
    assert list(table(files["season/partnerships.tsv"]).values()) == unrated
    assert table(files["season/payoff.tsv"]) == {}
    assert "season/players.html" in rendered([*games, game(2, [pair("AZ")])], standalone=False)


def test_a_partnerships_page_keeps_its_bytes_through_a_game_of_others():
    first = game(0, [pair("AB", 55), pair("CD", 45)], duel(60, 70))
    others = game(7, [pair("AE", 70), pair("FG", 30)], duel(90))
    before, after = (
        rendered(games, standalone=False, min_sessions=1) for games in ([first], [first, others])
    )
    assert before["season/partnerships/ida-idb.html"] == after["season/partnerships/ida-idb.html"]


def hidden_season(first_id, second_id):
    first, second = (Player("", "Name withheld", person=id_, hidden=True) for id_ in (first_id, second_id))
    games = [game(0, [pair([first, "A"]), pair("CD")], duel(60)), game(1, [pair([second, "A"]), pair("CD")])]
    return rendered(games, standalone=False)


def test_hidden_players_count_but_nothing_depends_on_who_they_are():
    files = hidden_season("secret-1", "secret-2")
    assert files == hidden_season("secret-9", "a-secret")
    assert list(table(files["season/players.tsv"])) == ["Pat A", "Pat C", "Pat D"]
    assert set(table(files["season/partnerships.tsv"])) == {
        "Pat A & Name withheld",
        "Pat A & Name withheld (2)",
        "Pat C & Pat D",
    }
    assert {target for target, _ in links(files) if target.startswith("players/")} == {
        f"players/id{letter}.html" for letter in "acd"
    }


def test_names_stay_text_in_a_spreadsheet():
    files = rendered([game(0, [pair([person("A", "=SUM(1)\t"), "B"]), pair("CD")], duel(60))])
    assert "'=SUM(1)  A" in table(files["players.tsv"])
    assert "'=SUM(1)  A & Pat B" in table(files["partnerships.tsv"])
    assert "'=SUM(1)  A & Pat B" in table(files["payoff.tsv"])


def test_short_names_take_initials_only_where_needed():
    ann, bob, cy = person("Abel", "Ann"), person("Abel", "Bob"), person("Cole", "Cy")
    pairs = [(ann, bob), (ann, cy), (bob, cy), (cy, person("Dunn"))]
    assert short_names(pairs) == ["A. & B. Abel", "A. Abel & C. Cole", "B. Abel & C. Cole", "Cole & Dunn"]


def test_the_manual_explains_every_column():
    manual = (Path(__file__).parents[3] / "docs" / "season.md").read_text(encoding="utf-8")
    assert [
        name for file, columns in COLUMNS.items() for name in (file, *columns) if f"`{name}`" not in manual
    ] == []
