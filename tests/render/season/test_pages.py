import datetime as dt
import io
import json
import posixpath
import re
from dataclasses import replace
from pathlib import Path

import openpyxl
import pytest

from acblmerge.model.events import Kind
from acblmerge.model.people import Player
from acblmerge.render.season.downloads import COLUMNS
from acblmerge.render.season.partnerships import short_names
from benchmarks.made_seasons import Club, make_season
from tests.support.seasons import MONDAY, duel, game, pair, person, rendered, table

SEASON = make_season(Club(games=8, partnerships=10, tables=4), seed=0).summaries
SEASON_PAIR = " & ".join(
    sorted(
        p.name
        for p in {p for g in SEASON for s in g.standings for p in s.players}
        if p.person in ("p0", "p1")
    )
)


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
    assert {target for target, _ in found} == {
        path for path in files if not re.search(r"\.js$|/partnerships/", path) or "assets" in path
    }
    assert all(f'id="{anchor}"'.encode() in files[target] for target, anchor in found if anchor)


def test_in_a_site_the_files_are_under_season_and_link_to_players():
    files = rendered(SEASON, standalone=False)
    assert {path.split("/")[0] for path in files} == {"season", "assets"}
    assert {target for target, _ in links(files)} - set(files) == {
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
        re.search(rb"\b(nan|NaN|None|inf)\b", files[path])
        for path in files
        if path.endswith((".html", ".tsv"))
    )


def test_a_sites_first_games_get_one_page_and_the_same_averages():
    hidden, guest = Player("", "Name withheld", person="secret", hidden=True), Player("", "Guest")
    namesakes = [person("B", person="other"), person("A", person="another")]
    games = [
        game(0, [pair("BA", 45.5, masterpoints=0.3), pair([hidden, "C"], 54.5)], duel(60)),
        game(1, [pair(namesakes, 60), pair([guest, "D"], 45.5), pair("EE", 41), pair("AF", None)]),
    ]
    files, full = rendered(games, standalone=False), rendered(games)
    assert {path for path in files if path.endswith(".html")} == {
        "season/index.html",
        "season/2026/index.html",
    }
    assert b"after 2 games, nobody has played twice" in files["season/index.html"]
    assert table(files["season/players.tsv"]) == table(full["players.tsv"])
    unrated = [row | {"rating": "", "rating_error": ""} for row in table(full["partnerships.tsv"]).values()]
    assert list(table(files["season/partnerships.tsv"]).values()) == unrated
    assert table(files["season/payoff.tsv"]) == {}
    assert "season/players.html" in rendered([*games, game(2, [pair("AZ")])], standalone=False)


def test_a_game_leaves_the_pages_of_those_who_sat_it_out_as_they_were():
    games = make_season(Club(games=60, partnerships=24, tables=6, swaps=0), seed=0).summaries
    before, after = (rendered(each, standalone=False) for each in (games[:-1], games))
    played = {"-".join(sorted(p.person for p in standing.players)) for standing in games[-1].standings}
    pages = [
        path for path in after if path.startswith("season/partnerships/") and Path(path).stem not in played
    ]
    assert len(pages) == 12
    assert sum(before[path] == after[path] for path in pages) == 12


TWO_YEARS = [
    game(-7, [pair("AB", 40), pair("CD", 60)], duel(10)),
    game(0, [pair("AB", 50), pair("CD", 50)], duel(20)),
    game(1, [pair("AB", 70), pair("EF", 30)], duel(90), "299er Pairs", limit=300),
    game(7, [pair("AB", 54), pair("CD", 46)], duel(60)),
]


def test_each_year_has_its_own_figures_and_so_have_its_open_and_limited_games():
    files = rendered(TWO_YEARS)
    means = {
        path.removesuffix("players.tsv"): float(table(data)["Pat A"]["mean_pct"])
        for path, data in files.items()
        if path.endswith("players.tsv")
    }
    assert means == {"": 53.5, "2025/": 40, "2026/": 58, "2026/open/": 52, "2026/limited/": 70}
    assert {target for target, _ in links(files)} <= set(files)


def test_a_partnership_has_one_page_with_each_years_figures():
    files = rendered(TWO_YEARS)
    assert [p for p in files if "ida-idb" in p and b"refresh" not in files[p]] == [
        "partnerships/ida-idb.html"
    ]
    assert b'replace("../../../partnerships/ida-idb.html" +' in files["2026/open/partnerships/ida-idb.html"]
    text = " ".join(re.sub("<.*?>", " ", files["partnerships/ida-idb.html"].decode()).split())
    years = re.findall(r"(20\d\d(?: open| limited)?) (\d+)\.00%", text)
    assert years == [("2026", "58"), ("2026 open", "52"), ("2026 limited", "70"), ("2025", "40")]
    assert "30.0% ± 15.3 Pat C &amp; Pat D 3 boards" in text
    assert "2026: 40.0% on 2 boards. 2025: 10.0% on 1 board." in text


def test_masterpoints_come_from_every_kind_of_event_and_count_in_the_year_of_its_last_session():
    two = {"session_count": 2}
    games = [
        game(-14, [pair("AB", 60, masterpoints=0.5), pair("CD")]),
        game(-7, [pair("AB", 60, masterpoints=1), pair("CD")], **two),
        game(0, [pair("AB", 60, masterpoints=3), pair("CD")], session_number=2, **two),
        game(1, [pair("AXYZ", None, masterpoints=2.1)], kind=Kind.TEAMS),
    ]
    files = rendered(games)

    def points(folder, name):
        return re.search(rf"{name}</th>.*<td>(.*)</td></tr>", files[f"{folder}players.html"].decode())[1]

    assert [points(folder, "Pat A") for folder in ("2025/", "2026/", "")] == ["0.50", "5.10", "5.60"]
    assert points("2026/", "Pat X") == "2.10"
    assert table(files["2026/players.tsv"])["Pat A"]["masterpoints"] == "5.10"
    assert table(files["2026/partnerships.tsv"])["Pat A & Pat B"]["masterpoints"] == "3.00"


@pytest.mark.parametrize(
    ("full", "pairs", "players"),
    [(False, "1G 2E A C", "1G 1H 3E 3F A B C D"), (True, "1G 2E 3C 4A", "1G 1H 3E 3F 5C 5D 7A 7B")],
)
def test_the_lower_half_follows_by_surname_unless_the_club_ranks_everyone(full, pairs, players):
    games = [game(0, [pair("AB", 40), pair("CD", 45), pair("EF", 55), pair("GH", 60)])]
    files = rendered(games, full_rankings=full)
    for path, expected in (("index.html", pairs), ("players.html", players)):
        names = re.findall(r'<th scope="row">(.*?)</th>', files[path].decode())
        rows = [re.match(r"(\d*)\s*Pat (\w)", re.sub("<.*?>", "", name)) for name in names]
        assert " ".join("".join(row.groups()) for row in rows) == expected


@pytest.mark.parametrize(("boards", "named"), [(9, False), (10, True)])
def test_highest_and_lowest_scores_need_enough_boards(boards, named):
    games = [
        game(0, [pair("AB"), pair("CD")], duel(*[60] * 10)),
        game(1, [pair("AB"), pair("EF")], duel(*[40] * boards)),
        game(2, [pair("AB"), pair("GH")], duel(100, 100)),
    ]
    files = rendered(games)
    assert (b"<b>60.0%</b> against C &amp; D" in files["index.html"]) == named
    assert b"</b> against G &amp; H" not in files["index.html"]


def test_after_five_rivalries_the_rest_are_folded():
    others = ("CD", "EF", "GH", "IJ", "KL", "MN", "OP")
    games = [game(day, [pair("AB"), pair(two)], duel(*[100] * 20)) for day, two in enumerate(others)]
    shown, folded = rendered(games)["index.html"].decode().split("<summary>2 more</summary>")
    assert (shown.count("% was expected"), folded.count("% was expected")) == (5, 2)


def test_namesakes_are_told_apart():
    page = rendered([game(0, [pair("AB"), pair([person("A", person="other"), "C"])])])["players.html"]
    assert b"Pat A <span>plays with Pat B</span>" in page and b"Pat A <span>plays with Pat C</span>" in page


def test_the_workbook_holds_the_same_tables_with_names_as_text():
    files = rendered(
        [game(0, [pair([person("A", "=1+1<&"), "B"], 61.5, masterpoints=0.3), pair("CD")], duel(60, 71))]
    )
    book = openpyxl.load_workbook(io.BytesIO(files["season.xlsx"]))
    for name, columns in COLUMNS.items():
        heading, *rows = book[name.removesuffix(".tsv").title()].values
        expected = [list(row.values()) for row in table(files[name], *list(columns)[:2]).values()]
        assert list(heading) == list(columns)
        assert [list(row) for row in rows] == [
            [None if not cell else float(cell) if cell[-1].isdigit() else cell.lstrip("'") for cell in row]
            for row in expected
        ]
    assert ("=1+1<& A", "s") in [(cell.value, cell.data_type) for cell in book["Players"]["A"]]


def test_players_pages_are_given_ratings_and_only_links_that_lead_somewhere():
    games = make_season(Club(games=40, partnerships=50, tables=8), seed=0).summaries
    games = [
        replace(g, heading=replace(g.heading, date=MONDAY + dt.timedelta(weeks=2 * n)))
        for n, g in enumerate(games)
    ]
    files = rendered(games, standalone=False)
    ratings, _, pages = map(json.loads, re.findall(r"= (.*);", files["season/ratings.js"].decode()))
    assert len(ratings) == 100
    assert {path.split("/")[1].partition("#")[0] for path in pages.values()} == {
        "partnerships",
        "players.html",
    }
    for path, _, anchor in (link.partition("#") for link in pages.values()):
        assert not anchor or f'id="{anchor}"'.encode() in files[path]
        assert path in files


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
