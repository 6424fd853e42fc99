"""Faults that other bridge software has shipped, on the corpus's small inputs for them."""

import json
from decimal import Decimal

import pytest

from acblmerge.exports.results_json import results_document
from acblmerge.model.entries import Award
from acblmerge.readers.sources import read_source
from tests.support.running import ok


def asterisks(corpus):
    return (corpus / "faults/award-asterisks/260302A.txt").read_text(encoding="cp1252")


@pytest.mark.parametrize("printed", ["14.78***", "14.78 **"])
def test_an_award_keeps_its_amount_when_its_colour_does_not_fit(corpus, tmp_path, printed):
    (tmp_path / "report.txt").write_text(asterisks(corpus).replace("14.78***", printed), encoding="cp1252")
    source = read_source(tmp_path / "report.txt")
    won = {entry.id: entry.awards for entry in source.content.events[0].entries if entry.awards}
    assert won == dict.fromkeys(("A2N", "A2E"), (Award(Decimal("14.78"), "", "SA"),))
    assert source.problems == ()


@pytest.mark.parametrize("printed", ["********", "**.**Red", "14.7****"])
def test_an_amount_that_cannot_be_read_is_never_zero(corpus, tmp_path, printed):
    (tmp_path / "report.txt").write_text(asterisks(corpus).replace("14.78***", printed, 1), encoding="cp1252")
    source = read_source(tmp_path / "report.txt")
    pairs = {pair["id"]: pair for pair in results_document(source.content.events[0])["pairs"]}
    assert [pairs[id_].get("masterpoints") for id_ in ("A1N", "A2N", "A2E")] == [0, None, 14.78]
    assert [(problem.code, "A2N" in problem.message) for problem in source.problems] == [
        ("award-unreadable", True)
    ]


@pytest.mark.parametrize(
    ("name", "scores", "shown"),
    [
        ("assigned", ["ASSIGNED", "ASSIGNED"], "director assigned"),
        ("or-better", [480, -480], "at least average plus"),
        ("or-worse", [480, -480], "at most average minus"),
    ],
)
def test_a_game_with_a_ruling_is_shown_with_its_stored_matchpoints(corpus, tmp_path, name, scores, shown):
    assert "Warning" not in ok("build", corpus / f"faults/score-codes/{name}.ACM", "-o", tmp_path).err
    (path,) = tmp_path.glob("*/results.json")
    board = json.loads(path.read_text(encoding="utf-8"))["boards"][0]
    (row,) = (row for row in board["results"] if row["ns"].endswith("1N") and len(row["ns"]) == 3)
    assert [row[key] for key in ("ns_score", "ew_score", "ns_matchpoints", "ew_matchpoints")] == [
        *scores,
        6.5,
        2.5,
    ]
    assert shown in path.with_name("index.html").read_text(encoding="utf-8")


def test_every_event_of_a_file_with_a_bump_pair_is_shown(corpus):
    source = read_source(corpus / "faults/bump-pair/bump.ACA")
    assert ([len(event.entries) for event in source.content.events], source.problems) == ([17, 17, 9], ())
