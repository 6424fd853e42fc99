"""The real reports give what is printed in them."""

import re
from decimal import Decimal

import pytest

from acblmerge.model.boards import Mark
from acblmerge.model.cards import Side
from acblmerge.model.events import Scoring
from acblmerge.model.sources import Layout
from acblmerge.readers.game_file import read_game_file
from acblmerge.readers.report import is_report
from acblmerge.support.problems import Problems
from acblmerge.support.text import decode_text
from tests.support.reports import read


def text_of(corpus, name):
    return decode_text((corpus / "reports" / name).read_bytes())


def test_every_report_gives_the_percentages_printed_in_it(corpus):
    names = sorted(path.name for path in corpus.glob("reports/*") if path.name != "081218.txt")
    assert len(names) == 13
    for name in names:
        text = text_of(corpus, name)
        printed = re.findall(r"^[ \d]\d .*?[a-z].*? (\d+\.\d\d) +(\d+\.\d\d)", text, re.MULTILINE)
        results, codes = read(text)
        (event,) = results.events
        copies = 2 if name == "081027.txt" else 1
        assert [(str(entry.score), str(entry.percent)) for entry in event.entries] * copies == printed, name
        assert is_report(text)
        assert codes == []


def test_a_grid_names_no_opponents_and_stars_the_east_west_pairs(corpus):
    results, _ = read(text_of(corpus, "081002.txt"))
    (event,) = results.events
    assert (results.layout, event.address) == (Layout.GRID_REPORT, "2008-10-02-afternoon-259960-c")
    assert not any(board.results for board in event.boards())
    boards = {
        board.number: {o.entry: (o.side, o.score, o.matchpoints) for o in board.unpaired}
        for board in event.boards()
    }
    assert boards[1]["C1"] == (Side.EW, Mark.NOT_PLAYED, None)
    assert boards[13]["C1"] == (Side.NS, -200, Decimal("3.5"))
    assert boards[13]["C6"] == (Side.EW, 200, Decimal("0.5"))
    assert [entry.id for entry in event.entries if not entry.eligible] == ["C6"]


def test_a_stac_gives_its_club_number_inside_the_rating(corpus):
    (event,) = read(text_of(corpus, "090216.txt"))[0].events
    assert (event.heading.club_number, event.rating, event.sanction) == ("259960", "STaC", "ST0902014")
    assert event.heading.club_name.endswith("BRIDGE CLUB")


def test_a_home_style_report_gives_its_standings(corpus):
    results, codes = read(text_of(corpus, "081218.txt"))
    (event,) = results.events
    assert (results.layout, event.heading.scoring, codes) == (Layout.STANDINGS_REPORT, Scoring.WIN_LOSS, [])
    found = [(e.number, e.wins, e.score, str(e.masterpoints), e.percent) for e in event.entries]
    assert found == [
        (1, 1, 1, "0.15", None),
        (2, 0, 0, "0", None),
        (3, 2, 2, "0.30", None),
        (4, 1, 0, "0.15", None),
    ]
    assert all(re.fullmatch(r"[A-Z]\S+ [A-Z]\S+", p.name) for entry in event.entries for p in entry.players)


@pytest.mark.parametrize("day", ["19", "26"])
def test_a_traveller_report_agrees_with_its_game_file(corpus, day):
    def facts(event):
        entries = {
            (e.id, tuple(p.name for p in e.players), e.percent, e.section_ranks, e.masterpoints)
            for e in event.entries
        }
        played = {
            (board.number, result.ns, result.ew, result.play)
            for board in event.boards()
            for result in board.results
            if result.played_ns_score is not None
        }
        return event.heading, event.sections, entries, played

    data = (corpus / f"complete/2026-01-{day}/2601{day}.ACM").read_bytes()
    results, _ = read(text_of(corpus, f"2601{day}M.txt"))
    assert results.layout is Layout.TRAVELLER_REPORT
    assert facts(*results.events) == facts(*read_game_file(data, "game", Problems()).events)
