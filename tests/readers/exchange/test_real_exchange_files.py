"""The corpus's pages of ACBL Live and USEBIO files, from the file to results.json."""

import re
from collections import Counter
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest

from acblmerge.exports.results_json import results_document
from acblmerge.merge.assemble import assemble
from acblmerge.readers.sources import read_source
from tests.support.corpus import assert_covers, expected_events


def merged(path):
    (game,) = assemble([read_source(path)]).games
    return results_document(game.events[0]), [problem.code for problem in game.problems]


def results(document):
    return [(board["number"], result) for board in document["boards"] for result in board["results"]]


@pytest.mark.parametrize("name", ["howell.html", "mitchell.html"])
def test_a_page_equals_its_expected_file(corpus, name):
    (expected,) = expected_events(corpus / "acbl-live" / name)
    for board in expected["boards"]:
        del board["par"]  # which is the solver's work, and not the reader's
    document, codes = merged(corpus / "acbl-live" / name)
    assert_covers(document, expected)
    assert codes == []


@pytest.mark.parametrize(
    ("name", "unit", "warnings"),
    [
        ("mp-pairs", "MATCH_POINTS", []),
        ("multi-section", "MATCH_POINTS", []),
        ("realbridge", "MATCH_POINTS", []),
        ("cross-imp-pairs", "CROSS_IMP_POINTS", ["contract-disagrees"]),
        ("individual", "MATCH_POINTS", ["players-unlisted"]),
        ("multiple-teams", "CROSS_IMP_POINTS", []),
    ],
)
def test_every_figure_is_the_files_own(corpus, name, unit, warnings):
    path = corpus / "usebio" / f"{name}.xml"
    root, (document, codes) = ElementTree.parse(path), merged(path)
    key = "cross_imps" if "teams" in document else "matchpoints"

    def number(text):
        return int(re.search("[0-9]+", text)[0])

    def sitting(line, side):
        return number(line.findtext(f"{side}_PAIR_NUMBER") or line.findtext(f"{side[0]}_PLAYER_NUMBER"))

    assert Counter(
        (board, number(r["ns"]), number(r["ew"]), r["ns_score"], r[f"ns_{key}"], r[f"ew_{key}"])
        for board, r in results(document)
    ) == Counter(
        (
            int(board.findtext("BOARD_NUMBER")),
            *(sitting(line, side) for side in ("NS", "EW")),
            *(float(line.findtext(tag)) for tag in ("SCORE", f"NS_{unit}", f"EW_{unit}")),
        )
        for board in root.iter("BOARD")
        for line in board.iter("TRAVELLER_LINE")
    )
    assert [
        (
            [player["name"] for player in entry["players"]],
            entry.get("percent", entry.get("score")),
            (entry["section_rank"] | entry["overall_rank"])["A"],
        )
        for entry in document.get("teams") or document["pairs"]
    ] == [
        (
            [name.text for name in entry.iter("PLAYER_NAME")],
            float(entry.findtext("PERCENTAGE") or entry.findtext("TOTAL_SCORE")),
            number(entry.findtext("PLACE")),
        )
        for listed in root.iter("PARTICIPANTS")
        for entry in listed
    ]
    assert [code for code in codes if code != "direction-reversed"] == warnings


@pytest.mark.parametrize(
    ("name", "counts"), [("multi-section", {"ok": 302}), ("mp-pairs", {"ok": 230, "partner": 8, "wrong": 4})]
)
def test_lead_marks(corpus, name, counts):
    document, _ = merged(corpus / "usebio" / f"{name}.xml")
    assert Counter(r["lead_check"] for _, r in results(document) if "lead" in r) == counts


def test_no_player_is_given_a_result_by_a_partners_number_that_is_hers_by_chance(corpus):
    """This file's South and West numbers are North's and East's with a digit added, as 11 and 12 for 1."""
    (event,) = read_source(corpus / "usebio/individual.xml").events
    assert {outcome.partner for board in event.boards() for outcome in board.outcomes()} == {""}


def test_teams_have_the_files_imps_and_victory_points(corpus):
    path = corpus / "usebio" / "multiple-teams.xml"
    teams = {team["id"]: team for team in merged(path)[0]["teams"]}
    for match in ElementTree.parse(path).iter("MATCH"):
        matches = {str(one["opponent"]): one for one in teams[match.findtext("TEAM")]["matches"]}
        own = matches[match.findtext("OPPOSING_TEAM")]
        assert (own["round"], own["imps"], own["victory_points"]) == (
            int(match.findtext("ROUND_NUMBER")),
            sum(int(imps.text) for imps in match.iter("IMPS")),
            int(match.findtext("TEAM_SCORE")),
        )
    assert all(team["score"] == sum(m["victory_points"] for m in team["matches"]) for team in teams.values())


def test_every_online_table_has_its_auction_and_play(corpus):
    path = corpus / "usebio" / "realbridge.xml"
    played = [result for _, result in results(merged(path)[0])]
    recorded = [unquote(lin.text) for lin in ElementTree.parse(path).iter("LIN_DATA")]
    assert [(len(r["auction"]), r["play"]) for r in played] == [
        (lin.count("|mb|"), re.findall(r"pc\|(..)", lin)) for lin in recorded
    ]
    assert [(r["contract"], r["played_contract"]) for r in played if "played_by" in r] == [("3NT", "2S")]
