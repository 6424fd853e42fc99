"""A whole batch file's command on a real game, against the corpus's expected results."""

import json
import re
import shutil

import pytest

from tests.support.classic import classic, links, read

COMMAND = "-h hands.pbn -r 260126M.txt -b -dd -w -o -p out.pbn -g out.gib -dm"


@pytest.fixture(scope="module")
def folder(corpus, tmp_path_factory):
    folder = tmp_path_factory.mktemp("classic")
    for path in (*(corpus / "complete/2026-01-26").iterdir(), corpus / "reports/260126M.txt"):
        shutil.copyfile(path, folder / path.name)
    classic(folder, *COMMAND.split())
    return folder


@pytest.fixture(scope="module")
def expected(corpus):
    [event] = json.loads(read(next((corpus / "expected").rglob("complete/**/260126*.json"))))
    return event


@pytest.fixture(scope="module")
def dump(folder):
    return json.loads(read(folder / "260126M.json"))


def test_the_page_has_the_analysis_and_links_to_the_files(folder):
    html = read(folder / "260126M.htm")
    assert (links(html)["PBN"], links(html)["GIB"]) == ("out.pbn", "out.gib")
    assert 'id="winners"' in html
    assert "+980" in html


def test_json_pairs_have_the_originals_keys_and_the_printed_figures(dump, expected):
    keys = "player1 player2 pnum1 pnum2 Flt Score Pct Awards Reason Adjust Carryover Total SectTableDir"
    ranks = {f"Rnk{position}{scope}" for position in "123" for scope in "SO"}
    assert len(dump["pairs"]) == len(expected["pairs"]) == 20
    for pair in expected["pairs"]:
        ours = dump["pairs"][pair["id"]]
        assert ours.keys() == {*keys.split(), *ranks}
        assert (ours["Score"], ours["Pct"]) == (f"{pair['score']:.2f}", f"{pair['percent']:.2f}")
        assert ours["Rnk1S"].split("/")[0] == str(pair["section_rank"].get("A", ""))


def test_json_results_have_the_contracts_and_marked_leads(dump, expected):
    marks = {"ok": "", "partner": "=", "wrong": "?"}
    compared = 0
    for board in expected["boards"]:
        ours = dump["boards"][str(board["number"])]
        assert ours["parNS"] == -ours["parEW"] == board["par"]["ns_score"]
        by_pair = {f"A{result[3]}": result for result in ours["results"]}
        for r in (result for result in board["results"] if "lead" in result):
            level, strain = int(r["contract"][0]), r["contract"][1]
            best = int(board["double_dummy"][5 * "NSEW".index(r["declarer"]) + "NSHDC".index(strain)], 16)
            assert by_pair[r["ns"]] == [
                *(r["ns_score"], r["ns_matchpoints"], r["ew_matchpoints"], r["ns"][1:], r["ew"][1:]),
                *(level, strain, r["declarer"], r["tricks"] - level - 6, r["tricks"] - best),
                r["lead"] + marks[r["lead_check"]],
            ]
            compared += 1
    assert compared == 264


def test_north_and_south_are_not_swapped_in_any_trick_table(folder, dump, expected):
    lines, tables = read(folder / "out.gib").splitlines(), read(folder / "out.pbn").split("[Event")[1:]
    telling = 0
    for board, line, table in zip(expected["boards"], lines, tables, strict=True):
        digits = iter(board["double_dummy"])
        tricks = {(seat, strain): int(next(digits), 16) for seat in "NSEW" for strain in "NSHDC"}
        ns_tricks = (tricks[s, t] if s in "NS" else 13 - tricks[s, t] for t in "NSHDC" for s in "ENWS")
        gib = "".join(f"{count:X}" for count in ns_tricks)
        assert line.split(":")[1] == dump["boards"][str(board["number"])]["gibdd"] == gib
        rows = re.findall(r"^([NSEW]) +([NSHDC])T? +(\d+)$", table, re.MULTILINE)
        assert {(seat, strain): int(count) for seat, strain, count in rows} == tricks
        telling += board["double_dummy"][:5] != board["double_dummy"][5:10]
    assert telling


def test_the_lin_file_has_the_par_contracts(folder):
    classic(folder, "-h", "hands.pbn", "-dd", "-l")
    assert read(folder / "hands.lin").splitlines()[1].startswith("rs|6SN=,")
