import csv
import io
import posixpath
import re
from collections import defaultdict
from dataclasses import replace

import openpyxl
import pytest
from scipy import stats

from acblmerge.analysis.strength import with_strength
from acblmerge.model.summaries import summarise
from acblmerge.readers.game_file import read_game_file
from acblmerge.render.field.pages import field_pages, render_field_alone
from acblmerge.render.theme import Look, Theme
from acblmerge.settings.values import FieldOptions
from acblmerge.support.problems import Problems
from acblmerge.support.store import Store
from tests.support.browsing import accessibility_faults, scrolls_sideways, served, write_files
from tests.support.charts import chart_faults
from tests.support.corpus import expected_events
from tests.support.fields import game, group, play, two_fields
from tests.support.layout import SIZES, large_text_faults

THEME = Theme(Look())
COMPARISON = "compare-499er-pairs-open-pairs"


def render(games, *, standalone=True, **options):
    if standalone:
        return render_field_alone(THEME, games, FieldOptions(**options))
    made = (
        p.render(THEME, *Store.default().loaded(p.inputs))
        for p in field_pages(games, FieldOptions(**options), "", Store.default())
    )
    return {path: data for files in made for path, data in files.items()}


def rows(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig")), delimiter="\t"))


def point_links(page):
    return re.findall(r'<a href="([^"]+)"[^>]*><title>', page.decode())


def test_boards_tsv_has_each_boards_own_figures_not_subsampled():
    files = render([game(group({1: [420] * 6 + [-50] * 2, 2: [420, -50] * 4, 3: [0]}, fouled={2}))], sample=2)
    table = rows(files["boards.tsv"])
    assert table[0] == {
        "date": "2026-01-05",
        "event": "Open Pairs",
        "board": "1",
        "results": "8",
        "entropy": "0.8113",
        "effective_results": "1.7548",
        "address": "2026-01-05-morning-100000-a",
        "sections": "A",
        "fouled": "0",
    }
    assert [(r["entropy"], r["effective_results"], r["fouled"]) for r in table[1:]] == [
        ("1.0000", "2.0000", "1"),
        ("0.0000", "1.0000", "0"),
    ]


@pytest.mark.parametrize(("kept_as", "name"), [("stored_name", "Event Name"), ("renamed_from", "Flag Day")])
def test_boards_tsv_names_a_game_as_results_json_does(kept_as, name):
    files = render([replace(game(group({1: [420, -50]}), "Flag Day"), **{kept_as: "Event Name"})])
    assert rows(files["boards.tsv"])[0]["event"] == name


def test_a_comparison_has_kidds_columns_as_powers_of_two():
    strong = game(group({7: [980, -50] * 4}, hands="x"), points=2000)
    weak = game(group({7: [450, 480] * 4}, "B", hands="x"), "499er Pairs", points=100)
    (row,) = rows(render([weak, strong])[f"{COMPARISON}.tsv"])
    assert [float(row[name]) for name in ("bnum", "MP-A", "MP-B", "gamma", "beta")] == [7, 2, 2, 4, 2]
    assert [float(row[f"{name}_bits"]) for name in ("alpha", "beta", "gamma")] == [1, 1, 2]
    assert (row["R-A"], row["R-B"]) == ("980 (4), -50 (4)", "480 (4), 450 (4)")


def test_the_pages_tests_are_scipys_on_the_download():
    files = render(two_fields(2, limited_spread=0.55))
    first, second = (
        [float(row[side]) for row in rows(files[f"{COMPARISON}.tsv"])] for side in ("MP-A", "MP-B")
    )
    for test in (stats.ttest_rel, stats.ttest_ind):
        assert f"p = {test(first, second).pvalue:.3f}" in files["index.html"].decode()


@pytest.mark.parametrize("options", [{}, {"sample": 1}, {"sample": 99}, {"draws": 1}], ids=str)
@pytest.mark.parametrize(
    "games",
    [
        [],
        [game(())],
        [game(group({1: [420]}))],
        [game(group(play(1, 2)), points=5)],
        [game(group({1: [420, 50]}, fouled={1}))],
        [game(group({1: [0, 0]}, hands="x"), ""), game(group({1: [0, 0]}, "B", hands="x"), "")],
    ],
    ids=["no-games", "teams", "one-result", "two-tables", "only-fouled", "one-flat-shared-board"],
)
def test_with_too_little_data_the_page_says_so(games, options):
    page = render(games, **options)["index.html"].decode()
    assert "too little data" in page
    assert not re.search(r"\b(nan|inf|None)\b", page)


def test_a_sites_first_game_gets_its_boards_and_no_charts():
    games = [game(group({1: [420] * 6 + [-50] * 2}))]
    files = render(games, standalone=False)
    page = files["field/index.html"].decode()
    assert "too little data" in page and "<svg" not in page
    assert 'href="../2026-01-05-morning-100000-a/index.html#board_results1"' in page
    assert files["field/boards.tsv"] == render(games)["boards.tsv"]


def test_a_comparison_keeps_its_bytes_through_other_games():
    games = two_fields(1)
    before = render(games, standalone=False)
    after = render([game(group(play(7, 4)), day=-1), *games], standalone=False)
    assert all(
        before[f"field/{COMPARISON}.{kind}"] == after[f"field/{COMPARISON}.{kind}"]
        for kind in ("html", "tsv")
    )


def test_in_a_site_a_point_links_to_its_board_on_the_event_page():
    games = two_fields(5)
    files = render(games, standalone=False)
    assert all(path.startswith(("field/", "assets/")) for path in files)
    links = {posixpath.normpath(f"field/{href}") for href in point_links(files["field/index.html"])}
    boards = {f"{g.address}/index.html#{board.anchor}" for g in games for board in g.boards}
    assert len(links & boards) == 120
    assert links - boards == {f"{g.address}/index.html" for g in games}


def test_alone_every_link_leads_to_something_that_was_written():
    games = [*two_fields(3), game(group(play(0, 6), "C"), "Novice Pairs", points=9)]
    files = render(sorted(games, key=lambda g: g.heading.order))
    pages = {path: data.decode() for path, data in files.items() if path.endswith(".html")}
    assert len(pages) == 4
    for path, page in pages.items():
        ids = re.findall(r' id="([^"]+)"', page)
        assert len(ids) == len(set(ids))
        for href in set(re.findall(r'href="(?!data:)([^"]+)"', page)):
            file, _, fragment = href.partition("#")
            assert (file or path) in files
            assert not fragment or f'id="{fragment}"' in pages[file or path]


def test_the_same_inputs_give_the_same_bytes_and_the_seed_moves_only_the_draws():
    first, again, other = (render(two_fields(2), seed=seed) for seed in (1, 1, 2))
    assert first == again
    assert first["boards.tsv"] == other["boards.tsv"]
    assert first[f"{COMPARISON}.tsv"] != other[f"{COMPARISON}.tsv"]


def test_names_stay_text_and_deal_ids_stay_private():
    games = [
        replace(g, heading=replace(g.heading, name=f'=<script>"\t{g.heading.name}'))
        for g in two_fields(5, hands=True)
    ]
    files = render(games)
    assert not any(b"secret" in data for data in files.values())
    assert not any(b"<script>" in data for path, data in files.items() if path.endswith(".html"))
    assert rows(files["boards.tsv"])[0]["event"] == "'=<script>\" Open Pairs"


def test_years_of_weekly_comparisons_keep_the_section_small():
    games = two_fields(80, hands=True)
    files = render(games, standalone=False, draws=5)
    assert len(files["field/index.html"]) < 200_000
    assert sum(len(rows(files[path])) for path in files if COMPARISON in path and ".tsv" in path) == 80 * 27

    renamed = [replace(g, heading=replace(g.heading, name=f"Game {n}")) for n, g in enumerate(games[:60])]
    files = render(renamed, draws=5)
    assert len(rows(files["compare-all.tsv"])) == 30 * 27
    assert b"Not listed: 6 smaller comparisons" in files["index.html"]


def test_the_real_game_files(corpus):
    paths = sorted(corpus.glob("gamefiles/*/*"))
    events = [e for path in paths for e in read_game_file(path.read_bytes(), path.name, Problems()).events]
    files = render(sorted((summarise(with_strength(e)) for e in events), key=lambda s: s.heading.order))

    # In these files all sections of an event played the same deals, even where they were scored apart.
    expected = []
    for event in (event for path in paths for event in expected_events(path)):
        played = defaultdict(list)
        for board in event["boards"]:
            for result in board["results"]:
                if isinstance(result["ns_score"], int) and result["ew_score"] == -result["ns_score"]:
                    played[board["number"]].append(result["ns_score"])
        for number, scores in played.items():
            bits = stats.entropy([scores.count(score) for score in set(scores)], base=2)
            expected.append(
                (event["event"]["date"], event["event"]["name"], number, len(scores), f"{bits:.4f}")
            )
    table = rows(files["boards.tsv"])
    actual = [(r["date"], r["event"], int(r["board"]), int(r["results"]), r["entropy"]) for r in table]
    assert sorted(actual) == sorted(expected)

    compared = [row for path in files if re.fullmatch(r"compare-.*\.tsv", path) for row in rows(files[path])]
    # Fourteen times, two full-length events share a file.
    assert len({(row["address-A"], row["address-B"]) for row in compared}) >= 14
    assert all(row["address-A"].split("-")[:5] == row["address-B"].split("-")[:5] for row in compared)


@pytest.mark.parametrize("holdings_known", [True, False])
def test_long_beach_gets_one_answer_first_which_names_its_games(corpus, holdings_known):
    paths = sorted(corpus.glob("gamefiles/long-beach-bridge/*"))
    events = [e for path in paths for e in read_game_file(path.read_bytes(), path.name, Problems()).events]
    games = map(summarise, map(with_strength, events) if holdings_known else events)
    page = render(sorted(games, key=lambda s: s.heading.order))["index.html"].decode()
    answer = re.search(r'class="answer">(.*?)<', page)[1]
    assert re.match(
        r"Yes, a little\..* more alike in Stratified Open Pairs .*than in Stratified 299er", answer
    )
    assert page.count("Does a stronger field protect you?") == 1 and "not clearly more alike" not in page


@pytest.mark.parametrize(
    ("spread", "answer"), [(0.9, "Yes. "), (0.5, "Not that we can tell. "), (0.2, "No. ")]
)
def test_the_answer_follows_the_shared_boards(spread, answer):
    page = render(two_fields(3, limited_spread=spread))["index.html"].decode()
    assert re.search(rf'class="answer">{answer}On 81 boards that both played.*Open Pairs.*499er Pairs', page)


def test_kinds_and_slams_are_given_for_each_field_on_the_page_and_in_the_workbook():
    numbers = (1, 3, 8, 11, 14)  # N-S are not vulnerable
    strong = game(group(dict.fromkeys(numbers, (920, 920, 920, 420)), hands="x"), points=2000)
    weak = game(
        group(dict.fromkeys(numbers, (920, 420, 420, 420)), "B", hands="x"), "299er", points=90, limit=300
    )
    files = render([strong, weak])
    # Tying with two of three other tables is a third of a top; alone, it is a bottom.
    assert "Expect about 33% in open games, and 0% in limited games." in " ".join(
        files["index.html"].decode().split()
    )
    book = openpyxl.load_workbook(io.BytesIO(files["field.xlsx"]))
    assert ("Open games", "minor", 15, 5, 33.3333) in book["Slams against"].values
    assert list(book["Kinds of board"].values)[1:] == [("slam made", 10, 1.7548)]
    assert list(book["Comparisons"].values)[1][1:] == (
        "Open Pairs",
        "299er",
        "slam made",
        5,
        1.7548,
        1.7548,
        "Too little data",
    )
    assert book["Boards"].max_row == 11 and book["Comparison 1"].max_row == 6


@pytest.mark.parametrize(("width", "scheme"), [(360, "dark"), (1280, "light")])
def test_the_page_in_a_browser(tmp_path, visit, width, scheme):
    games = [game(group(play(n, 8)), day=n - 9, points=90 * n + 50) for n in range(6)] + two_fields(1)
    with served(write_files(tmp_path / "site", render(games))) as address:
        page = visit(address, width=width, color_scheme=scheme)
        assert page.locator(".chart").count() == 6
        assert chart_faults(page) == []
        page.locator("svg a[href*=board_results]").last.click()
        page.locator("li:target").wait_for(state="visible", timeout=2000)
        assert "Board 27" in page.locator("li:target").inner_text()
        page.evaluate("document.querySelectorAll('details').forEach(one => { one.open = true; })")
        assert not scrolls_sideways(page)
        assert accessibility_faults(page) == []
        assert width > 360 or large_text_faults(page, SIZES[:3]) == []


def test_a_new_game_leaves_the_downloads_of_earlier_years_as_they_are():
    def session(week):
        sections = zip(("Open", "Novice"), "AB", (900, 90), strict=True)
        return [game(group(play(week, 8), s), name, day=7 * week, points=mp) for name, s, mp in sections]

    games = [*session(0), *session(60)]
    before, after = (render(each, standalone=False) for each in (games, games + session(61)))
    year, whole = games[0].heading.date.year, render(games + session(61))
    for stem in ("boards", "compare-novice-open"):
        old, new = f"field/{stem}-{year}.tsv", f"field/{stem}.tsv"
        assert (before[old] == after[old], before[new] == after[new]) == (True, False)
        assert rows(after[old]) + rows(after[new]) == rows(whole[f"{stem}.tsv"])
        assert f'href="{stem}-{year}.tsv"'.encode() in after["field/index.html"]
