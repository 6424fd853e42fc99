"""A report that is cut short or damaged never passes as whole."""

import re
from random import Random

import pytest

from acblmerge.support import limits
from acblmerge.support.problems import InputError
from sample_data.simulation import PairsGame
from tests.support.reports import grid_report, read, traveller_report

MITCHELL = PairsGame(tables=3, boards_per_round=2).play()
HOWELL = PairsGame(tables=3, boards_per_round=1, howell=True).play()
COMBINED = PairsGame(tables=3, boards_per_round=1, sections=("A", "B")).play()
REPORTS = {
    "travellers": traveller_report(MITCHELL),
    "combined-travellers": traveller_report(COMBINED),
    "grid": grid_report(MITCHELL),
    "one-winner-grid": grid_report(HOWELL),
}


def outcome(text):
    try:
        results, codes = read(text)
    except InputError as error:
        assert "game.txt" in error.problem.message
        return None, [error.problem.code]
    return results, codes


@pytest.mark.parametrize("name", REPORTS)
def test_a_report_cut_anywhere_gives_the_whole_game_or_a_message(name):
    text = REPORTS[name]
    whole, _ = read(text)
    line_ends = [at for at, character in enumerate(text) if character == "\n"]
    seen = set()
    for end in (*line_ends, *range(len(text) - 15, len(text)), *Random(1).sample(range(10, len(text)), 25)):
        results, codes = outcome(text[:end])
        assert results == whole or codes in (["report-incomplete"], ["report-without-boards"]), end
        seen.update(codes)
    assert "report-incomplete" in seen


@pytest.mark.parametrize("name", ["travellers", "grid", "one-winner-grid"])
def test_no_line_can_be_lost_without_a_message(name):
    def figures(results):
        return [(e.score, e.percent) for e in results.events[0].entries], list(results.events[0].boards())

    lines = REPORTS[name].splitlines(keepends=True)
    whole = figures(read(REPORTS[name])[0])
    for lost in range(len(lines)):
        results, codes = outcome("".join(lines[:lost] + lines[lost + 1 :]))
        assert codes or figures(results) == whole, lines[lost]


@pytest.mark.parametrize(("percent", "code"), [(99.99, "report-inconsistent"), (120, "report-damaged")])
def test_a_changed_percentage_draws_a_warning_and_an_impossible_one_is_refused(percent, code):
    pair = MITCHELL.entries[0]
    text = REPORTS["travellers"].replace(
        f"{pair.score:7.2f}{pair.percent:7.2f}", f"{pair.score:7.2f}{percent:7.2f}", 1
    )
    assert outcome(text)[1] == [code]


@pytest.mark.parametrize("name", ["travellers", "grid"])
def test_scores_scaled_to_match_another_section_are_not_damage(name):
    text, count = re.subn(r"AVE> *[0-9.]+", "AVE>    4.0", REPORTS[name])
    assert count == 2
    assert outcome(text) == outcome(REPORTS[name])


def test_a_result_printed_twice_draws_a_warning():
    row = next(line for line in REPORTS["travellers"].splitlines(keepends=True) if " vs " in line)
    assert outcome(REPORTS["travellers"].replace(row, row * 2, 1))[1] == ["report-inconsistent"]


def test_an_unreadable_line_is_named_by_its_number():
    lines = REPORTS["travellers"].split("\n")
    at = next(index for index, line in enumerate(lines) if " vs " in line)
    lines[at] = lines[at].replace(" vs ", " ")
    with pytest.raises(InputError, match=f"line {at + 1} is not a result on board 1"):
        read("\n".join(lines))


@pytest.mark.parametrize("name", ["travellers", "grid"])
@pytest.mark.parametrize(("mark", "codes"), [("0Q", []), ("0?", []), ("x ", ["score-unread"])])
def test_an_odd_mark_in_a_score_loses_at_most_that_score(name, mark, codes):
    lists, boards = re.split(r"(?=RESULTS OF|\*\*PAIRS)", REPORTS[name], maxsplit=1)
    results, said = outcome(lists + re.sub(r"(?<= [1-9][0-9])0 ", mark, boards, count=1))
    scores, whole = (
        [o.score for board in each.events[0].boards() for o in board.outcomes()]
        for each in (results, read(REPORTS[name])[0])
    )
    changed = {score for score, right in zip(scores, whole, strict=True) if score != right}
    assert (changed, said) == ({"UNKNOWN"} if codes else set(), codes)


@pytest.mark.parametrize(("award", "points"), [("2.73R/B", 2.73), ("2.73(A)#", 2.73), ("2.x3(A)", None)])
def test_an_odd_mark_in_an_award_loses_at_most_that_award(award, points):
    results, codes = outcome(re.sub(r"[0-9]\.[0-9]{2}\(A\)", award, REPORTS["travellers"], count=1))
    winner = next(entry for entry in results.events[0].entries if entry.awards or entry.award_unreadable)
    assert (float(winner.masterpoints), codes) == ((points, []) if points else (0, ["award-unreadable"]))


def test_a_slipped_line_cannot_put_a_player_number_into_a_name():
    lines = REPORTS["grid"].split("\n")
    at = next(index for index, line in enumerate(lines) if line.startswith(" 1 "))
    lines[at] = " 1" + " " * 8 + lines[at][2:]
    assert outcome("\n".join(lines))[1] == ["report-damaged"]


@pytest.mark.parametrize(("limit", "most"), [("ENTRIES", 5), ("RESULTS", 5), ("REPORT_EVENTS", 0)])
def test_a_report_past_a_limit_is_refused(monkeypatch, limit, most):
    monkeypatch.setattr(limits, limit, most)
    assert outcome(REPORTS["grid"])[1] == ["results-too-large"]


def test_damaged_reports_give_results_or_a_message():
    rng = Random(3)
    seen = set()
    for _ in range(200):
        text = rng.choice(list(REPORTS.values()))
        for _ in range(rng.choice((1, 3, 10))):
            at = rng.randrange(len(text))
            junk = "".join(rng.choices("0123456789 -.|>*/\n\0A²ßİ", k=rng.randrange(4)))
            text = text[:at] + junk + text[at + rng.choice((0, len(junk), 40)) :]
        results, codes = outcome(text)
        seen.update(codes if codes or not results else ["read"])
    assert seen >= {"read", "report-damaged", "report-incomplete", "report-inconsistent"}
