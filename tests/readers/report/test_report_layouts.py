"""Reports of simulated games, in each layout and as people save them."""

import html
from dataclasses import replace
from decimal import Decimal

import pytest

from acblmerge.model.boards import Mark
from acblmerge.model.contracts import PassOut
from acblmerge.model.entries import Award, Rank
from acblmerge.model.events import Scoring
from acblmerge.model.sources import Layout
from acblmerge.readers.report import is_report
from acblmerge.readers.report.standings import split_name
from acblmerge.support.problems import InputError
from acblmerge.support.text import decode_text
from sample_data.simulation import PairsGame, Special
from tests.support.reports import HOME_STYLE, grid_report, read, traveller_report

RULINGS = [
    Special(1, play=PassOut()),
    Special(2, 300, Mark.AVERAGE_PLUS),
    Special(3, Mark.AVERAGE_MINUS, Mark.AVERAGE),
    Special(4, -110, -1100),
    Special(5, Mark.NOT_PLAYED, 140),
]
BASE = PairsGame(tables=4, boards_per_round=2, specials=RULINGS)
EVENTS = {
    "mitchell": BASE.play(),
    "howell": replace(BASE, howell=True).play(),
    "half-table": replace(BASE, tables=5, half_table=True).play(),
    "scored-together": replace(BASE, sections=("A", "BB")).play(),
    "ranked-together": replace(BASE, sections=("A", "B"), ranked_together=True).play(),
    "scored-apart": replace(BASE, sections=("A", "B"), scored_together=False).play(),
}
HEADER = """\
EVENT>Monday Open              |SESSION>Monday Eve   |SECTION> A
DATE>February 2, 2009   |CLUB NO.>999001    | 02/03/2009 06:18
DIR> Ann Example     |RATING>Club Championship|MOVEMENT>ONE WINNER
AVE>   50.0 |TOP>   1 |MP LIMITS>None/200       |CLUB>EXAMPLE BRIDGE CLUB
PAIRS IN STRAT A=3/B=2
"""
ABEL, COLE = f"{'Ann Abel':23}{'Bob Baker':23}", f"{'Cy Cole':23}{'Dee Dunn':23}"
NAMES = f"No {'Name':23}{'Name':23}"


def standings(event):
    entries = {
        (
            e.id,
            tuple(p.name[:22].strip() for p in e.players),
            e.stratum,
            e.score,
            e.percent,
            e.section_ranks,
            e.masterpoints,
        )
        for e in event.entries
    }
    sections = [(s.name, s.one_winner, s.tables, s.ranked_with) for s in event.sections]
    return (
        event.heading,
        event.strata,
        event.changed,
        sections,
        [(g.sections, g.top) for g in event.groups],
        entries,
    )


@pytest.mark.parametrize("name", EVENTS)
def test_travellers_give_the_game_back(name):
    def lines(event):
        return [(b.number, [(r.section, r.ns, r.ew, r.play) for r in b.results]) for b in event.boards()]

    results, codes = read(traveller_report(EVENTS[name]))
    assert (results.layout, codes) == (Layout.TRAVELLER_REPORT, [])
    assert standings(*results.events) == standings(EVENTS[name])
    assert lines(*results.events) == lines(EVENTS[name])


@pytest.mark.parametrize("name", EVENTS)
def test_a_grid_gives_each_pairs_scores_but_no_opponents(name):
    results, codes = read(grid_report(EVENTS[name]))
    (event,) = results.events
    assert (results.layout, codes) == (Layout.GRID_REPORT, [])
    assert standings(event) == standings(EVENTS[name])
    assert [(b.results, set(b.unpaired)) for b in event.boards()] == [
        ((), set(b.outcomes())) for b in EVENTS[name].boards()
    ]
    assert {p.number for e in event.entries for p in e.players} == {
        p.number for e in EVENTS[name].entries for p in e.players
    }


SAVED = {
    "utf-16": lambda text: text.encode("utf-16"),
    "bom": lambda text: text.encode("utf-8-sig"),
    "cr-cr-lf": lambda text: text.replace("\n", "\r\r\n").encode("cp1252") + b"\x1a",
    "double-spaced": lambda text: text.replace("\n", "\n\n").encode(),
    "no-last-line-end": lambda text: text.rstrip().encode(),
    "indented": lambda text: "".join(f"    {line}\n" for line in text.split("\n")).encode(),
    "form-feeds": lambda text: text.replace("EVENT>", "\fEVENT>").encode(),
    "hard-spaces": lambda text: text.replace("  ", "\xa0 ").encode(),
    "in-an-email": lambda text: f"Tonight's results:\n\n{text}\n2 more next week.\n-- \nAnn\n".encode(),
    "twice": lambda text: (text * 2).encode(),
    "html": lambda text: f"<html><pre>\n{text}</pre></html>".replace("EVENT>", "<!A999001>\nEVENT>").encode(),
    "escaped-html": lambda text: (
        f"<!DOCTYPE html><HTML><title>Results</title><PRE>{html.escape(text)}</PRE>".encode()
    ),
}


@pytest.mark.parametrize("printed", [traveller_report, grid_report])
@pytest.mark.parametrize("how", SAVED)
def test_a_report_as_people_save_it_gives_the_same_results(printed, how):
    text = printed(EVENTS["mitchell"])
    saved = decode_text(SAVED[how](text))
    assert is_report(saved)
    assert read(saved) == read(text)


def test_lower_case_changes_only_the_names():
    text = traveller_report(EVENTS["scored-together"])
    (lower,), (usual,) = read(text.lower())[0].events, read(text)[0].events
    assert (lower.address, lower.groups) == (usual.address, usual.groups)


def test_a_corrected_report_added_to_the_file_replaces_the_first():
    corrected = traveller_report(replace(BASE, specials=[Special(1, 2220, -2220)]).play())
    results, codes = read(traveller_report(EVENTS["mitchell"]) + corrected)
    assert (results, codes) == (read(corrected)[0], ["report-repeated"])


def test_two_events_in_one_file_stay_apart():
    side_game = replace(BASE, name="Side Game", sections=("C",)).play()
    results, _ = read(traveller_report(EVENTS["howell"]) + traveller_report(side_game))
    assert [event.heading for event in results.events] == [EVENTS["howell"].heading, side_game.heading]


def test_overall_ranks_ties_adjustments_and_colours():
    results, codes = read(
        f"""{HEADER}{"-" * 49}|   |  Overall  |  Section  |
{NAMES}|Flt|Rnk-A|Rnk-B|Rnk-A|Rnk-B|Adjust| Score | Pct  | Over | Total |Awards       |Sect Table Dir|
 1 {ABEL}  B  2/3    1  |  1     1           60.00  60.00  55.00  115.00  1.50(OB) Red   B   3   N
{"":105}0.25 Gld
 2 {COLE}  A            |  2          -3.00  40.00  40.00          40.00
{"Totals":>48}{"100.00":>43}
"""
    )
    abel, cole = results.events[0].entries
    assert abel.overall_ranks == (Rank("A", 2, 3), Rank("B", 1, 1))
    assert abel.section_ranks == (Rank("A", 1, 1), Rank("B", 1, 1))
    assert (abel.adjustment, abel.score, abel.carryover, abel.total) == (0, 60, 55, 115)
    assert abel.awards == (Award(Decimal("1.5"), "red", "OB"), Award(Decimal("0.25"), "gold", "OB"))
    assert (cole.overall_ranks, cole.section_ranks) == ((), (Rank("A", 2, 2),))
    assert (cole.adjustment, cole.score, cole.carryover, cole.total, cole.awards) == (-3, 40, 0, 40, ())
    assert (results.layout, codes) == (Layout.STANDINGS_REPORT, ["report-without-boards"])


def test_a_list_without_percentages_is_of_imp_pairs():
    results, _ = read(
        f"""{HEADER}{NAMES}| Rank|Score |Awards|
 1 {ABEL}   1     12.00  0.40
 2 {COLE}        -12.00
{"Totals":>48}{"0.00":>15}
"""
    )
    (event,) = results.events
    assert (event.heading.scoring, event.groups[0].top) == (Scoring.IMPS, None)
    assert [(entry.score, entry.percent) for entry in event.entries] == [(12, None), (-12, None)]


def test_a_home_style_list_may_run_over_pages():
    results, codes = read(HOME_STYLE)
    abel, cole = results.events[0].entries
    assert [(p.name, p.number) for p in abel.players] == [("Ann Abel", "2345678"), ("Bob Baker", "")]
    assert (abel.wins, abel.masterpoints, abel.overall_ranks) == (2, Decimal("0.3"), (Rank("A", 1, 1),))
    assert (cole.wins, cole.score, codes, results.events[0].address) == (0, 0, [], "2026-03-02-999001")


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (HEADER.replace("PAIRS", "TEAMS").replace("MOVEMENT>ONE WINNER", "GAME>VICTORY POINT"), "Swiss"),
        (
            HEADER.replace("PAIRS IN STRAT A=3/B=2", "TEAMS> 8").replace(
                "MOVEMENT>ONE WINNER", "GAME>KNOCKOUT"
            ),
            "knockout",
        ),
        (HEADER.replace("PAIRS", "TEAMS"), "board-a-match"),
        (HEADER + "No Name               |Rank|Score|\n 1 Ann Abel               1   60.00\n", "individual"),
        (HEADER + "Pair  Pct  Score\n" + "  1  60.00  60.00  Ann Abel - Bob Baker\n" * 9, "list of leaders"),
        ("Monday Open Summary for Pair 3 North-South\n", "Summary for Pair"),
    ],
)
def test_a_layout_that_cannot_be_read_is_named(text, named):
    assert is_report(text)
    with pytest.raises(InputError, match=f"game.txt is .*{named}.* Use the game file") as raised:
        read(text)
    assert raised.value.problem.code == "report-layout"


@pytest.mark.parametrize(
    "text", ["", "The EVENT> tag | is not here", '[Event "Open Pairs"]', "<html><pre>hello"]
)
def test_other_text_is_no_report(text):
    assert not is_report(text)


@pytest.mark.parametrize(
    ("first", "last"),
    [
        ("Mary Ann", "Abel"),
        ("Bob", "van der Baker"),
        ("Cy", "Cole Jr."),
        ("", "Guest"),
        ("Van", "Dunn"),
        ("Eve", "Ellis van"),
        ("Fay", "Ford van der"),
        ("Mai Thi", "Le"),
        ("mai thi", "le"),
    ],
)
def test_a_name_is_split_before_its_surname(first, last):
    assert split_name(f"{first} {last}") == (first, last)
