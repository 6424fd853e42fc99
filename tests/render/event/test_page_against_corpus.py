"""The page says what ACBLscore stored."""

import gzip
import json
import re
from dataclasses import replace

import pytest

from acblmerge.render.event.context import EventContext
from acblmerge.render.event.files import render_event
from acblmerge.render.theme import Theme
from tests.support.corpus import CORPUS, assert_covers, expected_events
from tests.support.event_pages import THEME, event_at, events_at, go_to, publish, shown_text, table_text

# Parsed by the browser without being laid out, so that every real event can be read.
READ_PAGE = r"""html => {
  const page = new DOMParser().parseFromString(html, "text/html");
  const all = (selector, within = page) => [...within.querySelectorAll(selector)];
  const text = element => element?.textContent.replace(/\s+/g, " ").trim() ?? "";
  const fields = (row, names) => Object.fromEntries(names.map(name => [name, text(all(`.${name}`, row)[0])]));
  const pair = (row, side) => row.querySelector(`.${side} a`).getAttribute("href").slice("#pair-".length);
  return JSON.stringify({
    strength: all("#field-strength b").map(figure => figure.textContent),
    winners: all(".winners tbody tr").map(row => ({
      id: row.dataset.entry, ...fields(row, ["award", "basis", "colors"]),
    })),
    pairs: all(".standings tbody tr").map(row => ({
      id: row.dataset.entry,
      names: all(".player", row).map(name => name.textContent),
      ...fields(row, ["result", "score", "award", "section-rank", "overall-rank"]),
    })),
    boards: all(".board").map(board => ({
      number: Number(board.dataset.number),
      hands: all(".hand", board).map(hand => hand.textContent),
      ...fields(board, ["par", "total-tricks"]),
      rows: all(".traveller tbody tr", board).map(row => ({
        ns: pair(row, "ns"), ew: pair(row, "ew"), fault: row.querySelector("mark")?.className ?? "ok",
        ...fields(row, ["contract", "lead", "score", "ns-points", "ew-points"]),
      })),
    })),
  });
}"""
SUITS = str.maketrans("SHDC", "♠♥♦♣")
WORDS = {"LATE": "Late play", "NP": "Not played"}
CLUBS = sorted(f"gamefiles/{club.name}" for club in CORPUS.glob("gamefiles/*"))


def figure(value):
    return "" if value is None else f"{value:.2f}"


def score(value):
    return WORDS.get(value, value) if isinstance(value, str) else f"{value:+}" if value else "0"


def expected_row(result):
    ns, ew = result["ns_score"], result["ew_score"]
    plain = ns == ew if ns in WORDS else isinstance(ew, int) and ns == -ew
    shown = score(ns) if plain else f"N-S {score(ns)} E-W {score(ew)}"
    points = figure(result.get("ns_matchpoints")), figure(result.get("ew_matchpoints"))
    return (result["ns"], result["ew"], shown, *points)


def check_pairs(shown, expected):
    by_id = {pair["id"]: pair for pair in shown["pairs"]}
    assert sorted(by_id) == sorted(pair["id"] for pair in expected)
    for pair in expected:
        row = by_id[pair["id"]]
        assert row["names"] == [player["name"] or "Unnamed" for player in pair["players"]]
        assert (row["result"], row["score"]) == (f"{pair['percent']:.2f}%", figure(pair["score"]))
        assert row["award"] == figure(pair["masterpoints"] or None)
        for kind in ("section", "overall"):
            firsts = re.findall(r"(?:^|, )(\d+)", row[f"{kind}-rank"])
            assert list(map(int, firsts)) == list(pair[f"{kind}_rank"].values())
    winners = sorted((pair for pair in expected if pair["masterpoints"]), key=lambda pair: -pair["percent"])
    assert [by_id[winner["id"]]["result"] for winner in shown["winners"]] == [
        f"{pair['percent']:.2f}%" for pair in winners
    ]
    for pair in winners:
        (winner,) = (winner for winner in shown["winners"] if winner["id"] == pair["id"])
        assert winner["award"] == figure(pair["masterpoints"])
        assert all(a["basis"] in winner["basis"] and a["color"] in winner["colors"] for a in pair["awards"])


def check_board(shown, expected):
    rows = [
        (row["ns"], row["ew"], row["score"].replace("Passed out", "0"), row["ns-points"], row["ew-points"])
        for row in shown["rows"]
    ]
    assert sorted(rows) == sorted(map(expected_row, expected["results"]))
    points = [float(row["ns-points"]) for row in shown["rows"] if row["ns-points"]]
    assert points == sorted(points, reverse=True)
    for result in expected["results"]:
        if "declarer" in result:
            (row,) = (row for row in shown["rows"] if row["ns"] == result["ns"])
            over = result["tricks"] - 6 - int(result["contract"][0])
            outcome = f"{over:+}" if over else "="
            assert row["contract"] == f"{result['contract'].translate(SUITS)} {result['declarer']} {outcome}"
            assert row["lead"].partition(" ")[0] == result.get("lead", "").replace("T", "10").translate(SUITS)
            assert row["fault"] == result.get("lead_check", "ok")
    if "deal" in expected:
        hands = [re.sub(r"[\s—♠]", "", re.sub("[♥♦♣]", ".", hand)) for hand in shown["hands"]]
        assert "N:" + " ".join(hands).replace("10", "T") == expected["deal"]
        assert shown["par"].startswith(f"N-S {score(expected['par']['ns_score'])},")
        assert shown["total-tricks"].startswith(f"{expected['total_tricks']} - {expected['total_trumps']} =")


@pytest.mark.parametrize("folder", [*CLUBS, "complete/2026-01-19", "complete/2026-01-26"])
def test_page_and_results_json_agree_with_the_game_file(folder, corpus, look_at):
    page = look_at("about:blank")
    for game_file in sorted((corpus / folder).glob("*.[aA][cC]?")):
        events = events_at(game_file.parent if folder.startswith("complete") else game_file)
        for event, expected in zip(events, expected_events(game_file), strict=True):
            files = render_event(THEME, event, EventContext())
            assert_covers(json.loads(files[f"{event.address}/results.json"]), expected)
            shown = json.loads(page.evaluate(READ_PAGE, files[f"{event.address}/index.html"].decode()))
            check_pairs(shown, expected["pairs"])
            boards = sorted(expected["boards"], key=lambda board: (board["sections"], board["number"]))
            for board, expected_board in zip(shown["boards"], boards, strict=True):
                assert board["number"] == expected_board["number"]
                check_board(board, expected_board)
            if strength := expected.get("field_strength"):
                means = [int(mean.replace(",", "")) for mean in shown["strength"]]
                assert means == pytest.approx([strength["geometric_mean"], strength["mean"]], abs=0.51)


def test_every_scorecard_of_a_howell_is_from_that_pairs_side(corpus, look_at, tmp_path):
    game_file = corpus / "gamefiles/2017-unit-finals/171015.ACA"
    (expected,) = (event for event in expected_events(game_file) if event["pairs"][0]["id"] == "A1")
    page = look_at(publish(tmp_path, event_at(game_file, "A")))
    for pair in expected["pairs"]:
        go_to(page, f"#pair-{pair['id']}")
        page.get_by_role("heading", name=pair["players"][0]["name"], level=1).wait_for()
        own = [
            [str(board["number"]), label, result[other][1:], score(result[f"{side}_score"]), figure(points)]
            for board in expected["boards"]
            for result in board["results"]
            for side, label, other in (("ns", "N-S", "ew"), ("ew", "E-W", "ns"))
            for points in [result.get(f"{side}_matchpoints")]
            if result[side] == pair["id"]
        ]
        rows = shown_text(page, ".scorecard tbody tr")
        assert [[*row[:2], row[2].split()[0], *row[3:5]] for row in rows] == own


def test_the_swiss_grid_gives_every_match(corpus, look_at, tmp_path):
    game_file = corpus / "teams/260201.ACA"
    page = look_at(publish(tmp_path, events_at(game_file)[0]))
    rows = {int(row[0].split()[0]): row[1:] for row in table_text(page, ".rounds tbody tr")}
    assert rows == {
        team["number"]: [
            str(team["score"]),
            *(f"v{m['opponent']} {score(m['imps'])} {m['victory_points']} VP" for m in team["matches"]),
        ]
        for team in expected_events(game_file)[0]["teams"]
    }


def test_awards_from_two_sessions_are_explained(corpus, look_at, tmp_path):
    page = look_at(publish(tmp_path, event_at(corpus / "gamefiles/2017-unit-finals/171015.ACA", "B")))
    explained = {
        "B3E": "Won in the first session.",
        "B4N": "0.63 from the first session and 0.44 from this one.",
        "B6E": "For the total of 258.43 over both sessions.",
        "B1E": "0.13 for the total of 230.00 over both sessions, and 1.19 for section ranks in them.",
    }
    page.get_by_text("Masterpoint winners").click()
    for pair, explanation in explained.items():
        assert page.inner_text(f".winners [data-entry={pair}] .explanation") == explanation
    assert page.locator(".winners [data-entry=B5N] .explanation").count() == 0
    assert {"Carry-over", "Total"} <= set(table_text(page, ".standings thead tr")[0])


def test_a_pair_entered_twice_on_a_board_is_told_so(corpus, look_at, tmp_path):
    event = event_at(corpus / "gamefiles/2017-unit-finals/171015.ACM", "C")
    pairs = [result.ns.entry for result in event.groups[0].boards[0].results]
    twice = max(pairs, key=pairs.count)
    page = look_at(f"{publish(tmp_path, event).as_uri()}#pair-{twice}")
    assert [row[0] for row in table_text(page, ".scorecard tbody tr")].count("1") == 2
    assert "A board is listed twice" in page.inner_text(".summary")


def test_a_home_style_game_shows_no_section_or_places(corpus, look_at, tmp_path):
    page = look_at(publish(tmp_path, events_at(corpus / "reports/081218.txt")[0]))
    assert not re.search("Section|Place", page.inner_text("main"))
    units = page.locator(".standings td.result").evaluate_all(
        "cells => cells.map(cell => `${cell.textContent} ${cell.dataset.unit}`)"
    )
    assert units == ["2 Wins", "1 Win", "1 Win", "0 Wins"]


def test_the_page_is_small_and_few_files(complete):
    assert any(board.analysis.leads for board in complete.boards())
    theme = Theme(replace(THEME.look, site_address="https://www.example.org/bridge/results/"))
    files = render_event(theme, complete, EventContext())
    sizes = {path: len(gzip.compress(data, 6)) for path, data in files.items()}
    with_scorecard = [
        p for p in files if re.search(r"(html|css|js)$", p) and not re.search("table|dialogs", p)
    ]
    at_once = [path for path in with_scorecard if not re.search(r"/(event-extras|coaching)\.", path)]
    assert (len(at_once), len(with_scorecard)) == (3, 5)
    menu = 600  # room for a club's own
    assert sum(map(sizes.get, at_once)) <= 50_000 - menu
    assert sum(map(sizes.get, with_scorecard)) <= 70_000 - menu
