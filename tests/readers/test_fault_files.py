"""Faults that other bridge software has shipped, on the corpus's small inputs for them."""

import json
from collections import defaultdict
from dataclasses import replace
from decimal import Decimal

import pytest
from msgspec import structs

from acblmerge.exports.results_json import results_document
from acblmerge.merge.assemble import assemble
from acblmerge.merge.repeats import repeated_deals
from acblmerge.model.entries import Award
from acblmerge.model.people import Player
from acblmerge.model.summaries import summarise
from acblmerge.readers.sources import read_source
from acblmerge.render.event.winners import winners
from tests.support.hand_files import zipped
from tests.support.running import QUICK, new_club, ok, save, small_game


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
    (event,) = source.events
    assert [winner.points for winner in winners(event, defaultdict(str))] == ["14.78", "?"]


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


def test_a_lesson_is_published_as_the_hands_only_on_the_directors_word(corpus, tmp_path, unsolved):
    folder, club = corpus / "faults/lesson-pdf", new_club(tmp_path / "club", f"{QUICK}publish_pdf: true")
    (tmp_path / "game.zip").write_bytes(zipped({path.name: path.read_bytes() for path in folder.iterdir()}))
    for given in (folder, tmp_path / "game.zip"):
        ok("add", given, cwd=club)
        assert list(club.rglob("*.pdf")) == []
    ok("add", folder / "L260302A.pdf", cwd=club)
    ok("build", cwd=club)
    assert len(list(club.glob("site/*/*.pdf"))) == 1


def test_the_afternoons_deals_in_the_evening_draw_a_warning_if_the_players_are_the_same(corpus):
    files = sorted((corpus / "faults/second-session").iterdir())
    afternoon, evening = (summarise(game.events[0]) for game in assemble(map(read_source, files)).games)
    (address, problem), *others = repeated_deals([evening, afternoon]).items()
    assert (address, "(afternoon), by some of the same players" in problem.message, others) == (
        evening.address,
        True,
        [],
    )
    strangers = tuple(
        structs.replace(s, players=(Player("Guest", "1"), Player("Pat", s.id))) for s in evening.standings
    )
    assert repeated_deals([replace(evening, standings=strangers), afternoon]) == {}


@pytest.mark.parametrize(("name", "advice"), [("260302A.ber", "as PBN"), ("260302A.7z", "Unpack it")])
def test_a_bridge_file_that_is_not_read_gets_a_message(tmp_path, name, advice):
    save(tmp_path, small_game())
    (tmp_path / name).write_bytes(b"1234" * 13)
    said = ok("check", tmp_path).err
    assert name in said and advice in said and "[format-not-read]" in said


@pytest.mark.parametrize("method", [b"<MATCH_SCORING_METHOD>VPS</MATCH_SCORING_METHOD>", b""])
@pytest.mark.parametrize(("name", "points"), [("swiss", [16, 4, 4, 16]), ("teams", [14, 6])])
def test_a_matchs_score_is_not_taken_for_its_victory_points(corpus, tmp_path, name, points, method):
    data = (corpus / f"faults/swiss-pairs-victory-points/{name}.xml").read_bytes()
    (tmp_path / "game.xml").write_bytes(
        data.replace(b"<MATCH_SCORING_METHOD>VPS</MATCH_SCORING_METHOD>", method)
    )
    (event,) = read_source(tmp_path / "game.xml").events
    assert [entry.matches[0].victory_points for entry in event.entries] == points


def test_a_handicap_is_shown_beside_the_scratch_score_which_statistics_use(corpus, tmp_path):
    ok("build", corpus / "faults/usebio-handicap/handicap.xml", "-o", tmp_path)
    (path,) = tmp_path.glob("*/results.json")
    pairs = json.loads(path.read_text(encoding="utf-8"))["pairs"]
    # Of 6 matchpoints, the boards give 5, 1, 3 and 3.
    assert [(pair["handicap"], pair["percent"], pair["scratch_percent"]) for pair in pairs] == [
        (-35, 48.33, 83.33),
        (30, 46.67, 16.67),
        (4, 54, 50),
        (-2, 48, 50),
    ]
    page = path.with_name("index.html").read_text(encoding="utf-8")
    assert all(words in page for words in ("With handicaps", "48.33%", "83.33%"))
    players = (tmp_path / "season/players.tsv").read_text(encoding="utf-8")
    assert "Ada Arden\t1\t3\t83.33" in players


def test_an_award_typed_as_a_sessions_has_no_basis_where_it_may_be_overall(corpus):
    (event,) = read_source(corpus / "faults/live-overall-awards/live.json").events
    awards = [(str(award.points), award.basis) for entry in event.entries for award in entry.awards]
    assert sorted(awards) == [("1.13", ""), ("1.50", ""), ("2.00", "")]


def test_a_letter_after_a_score_loses_neither_the_game_nor_the_score(corpus):
    fouled, ruling = (
        read_source(corpus / f"faults/report-score-letters/{name}/260310E.txt")
        for name in ("fouled", "ruling")
    )
    assert fouled.problems == ruling.problems == ()
    rows = list(fouled.events[0].boards())[1].results
    assert [(r.ns.score, r.ns.matchpoints, r.foul_group) for r in rows] == [
        (-110, 1, 1),
        (-90, 2, 1),
        (-140, 0, 1),
    ]
    row = list(ruling.events[0].boards())[2].results[1]
    assert (row.ns.score, str(row.ns.matchpoints), str(row.ew.matchpoints)) == (120, "0.80", "1.20")


def test_a_file_for_each_session_and_one_overall_give_both_sessions_and_the_awards(corpus):
    files = [read_source(path) for path in (corpus / "faults/usebio-session-files").glob("*.xml")]
    assembly = assemble(files)
    sessions = [game.events[0] for game in assembly.games]
    assert [next(event.boards()).results[0].ns.score for event in sessions] == [420, 450]
    assert [event.entries[0].national_points for event in sessions] == [None, 24]
    assert [problem.code for problem in assembly.all_problems] == []


def test_clock_times_in_their_names_tell_a_days_games_apart(corpus):
    files = [read_source(path) for path in (corpus / "faults/usebio-two-games-one-day").glob("*.xml")]
    assert [game.events[0].heading.time_of_day for game in assemble(files).games] == ["morning", "afternoon"]


@pytest.mark.parametrize(
    ("name", "time", "session"),
    [
        ("Sat 12.30pm Open", "afternoon", 1),
        ("7 P.M. Pairs, second session", "evening", 2),
        ("Pairs 19:15 Session Three", "evening", 3),
        ("Session 1:15", "afternoon", 1),
        ("Session 10am", "morning", 1),
        ("Evening Pairs 4.30pm", "evening", 1),
        ("Pro-Am 14.03.26, 0-20 Amateurs, $2.50", None, 1),
    ],
)
def test_what_an_events_name_says_of_its_time_and_session(corpus, tmp_path, name, time, session):
    text = (corpus / "faults/usebio-two-games-one-day/early.xml").read_text(encoding="utf-8")
    (tmp_path / "game").write_text(text.replace("Sat 9.30am Improvers", name), encoding="utf-8")
    heading = read_source(tmp_path / "game").events[0].heading
    assert (heading.time_of_day, heading.session_number) == (time, session)
