"""Old pages and press lists in the forms that the real ones at hand lack, whole and damaged."""

import re
from dataclasses import replace
from decimal import Decimal
from random import Random

import pytest

from acblmerge.merge.assemble import assemble
from acblmerge.model.boards import Mark
from acblmerge.model.events import Scoring, Stratum
from acblmerge.model.sources import Foreign, HandRecord
from acblmerge.readers.sources import read_source
from acblmerge.support import limits
from sample_data.simulation import BoardAMatchGame, PairsGame, shuffled_deals
from sample_data.writers.game_file import write_game_file
from tests.support.old_pages import composer_page, original_page, press_list
from tests.support.reports import grid_report, traveller_report

DEALS = shuffled_deals(10, seed=1)
GAME = PairsGame(tables=5, boards_per_round=2, deals=DEALS).play()
PAGE = composer_page(GAME)
GAMES = {
    "mitchell": GAME,
    "unstratified": PairsGame(tables=3, boards_per_round=1, howell=True, strata=(Stratum("A"),)).play(),
    "ranked together": PairsGame(tables=3, sections=("A", "B"), ranked_together=True).play(),
    "scored apart": PairsGame(tables=3, sections=("A", "B"), scored_together=False).play(),
    "imps": PairsGame(tables=3, scoring=Scoring.IMPS).play(),
}


@pytest.fixture
def read(tmp_path):
    def read(text, name="page"):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_source(tmp_path / name)

    return read


def codes(source):
    return [problem.code for problem in source.problems]


def standings(event):
    return {
        e.id: ([p.name for p in e.players], e.score, e.percent, e.stratum, e.section_ranks, e.masterpoints)
        for e in event.entries
    }


def rows(event):
    return {(b.number, r.ns, r.ew, r.play) for b in event.boards() for r in b.results}


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("later", [False, True])
def test_a_page_gives_the_game_that_was_played(read, name, later):
    game, source = GAMES[name], read(composer_page(GAMES[name], later=later))
    (event,) = source.events
    assert (standings(event), rows(event), codes(source)) == (standings(game), rows(game), [])
    assert [(g.sections, g.top) for g in event.groups] == [(g.sections, g.top) for g in game.groups]
    assert [s.ranked_with for s in event.sections] == [s.ranked_with for s in game.sections]
    assert event.heading == replace(game.heading, club_name="", club_number="")
    dealt = {b.number: b.deal for record in source.hand_records for b in record.boards}
    assert dealt == (DEALS if game is GAME else {})


@pytest.mark.parametrize("name", GAMES)
def test_a_press_list_alone_gives_the_standings(read, name):
    source = read(press_list(GAMES[name]))
    assert (standings(source.events[0]), codes(source)) == (standings(GAMES[name]), [])


def test_a_press_list_is_found_in_any_page_and_with_travellers_below_it(read):
    text = press_list(GAME)
    typed = text.replace(" ", "&nbsp;").replace("\n", "<br>\n")
    unclosed = (f"<html><pre>{text}</pre>", f"<html><pre>{text}</html>")
    for page in map(read, (*unclosed, f"<div><style>{'p{}' * 30000}</style><p>{typed}</div>")):
        assert (standings(page.events[0]), codes(page)) == (standings(GAME), [])
    report = traveller_report(GAME)
    source = read(text + report[report.index(" RESULTS OF") :])
    assert {row[:3] for row in rows(source.events[0])} == {row[:3] for row in rows(GAME)}


def test_board_a_match_has_four_names_and_points_for_north_south(read):
    game = BoardAMatchGame(teams=3, boards_per_round=2).play()
    page = re.sub(r"rounds(  Average: +\S+)?", "rounds  Average:    2.0", composer_page(game))
    (event,) = (source := read(page)).events
    assert (event.heading.kind, event.heading.scoring, codes(source)) == ("teams", "board-a-match", [])
    assert {e.id: (len(e.players), e.score) for e in event.entries} == {
        e.id: (4, e.score) for e in game.entries
    }
    assert {row[:2] for row in rows(event)} == {row[:2] for row in rows(game)}


def test_a_pair_that_the_list_lacks_keeps_its_boards_and_gets_no_figures(read):
    lost = GAME.entries[1]
    source = read("\n".join(line for line in PAGE.split("\n") if lost.players[0].name not in line))
    (event,) = source.events
    surnames = [player.last_name for player in lost.players]
    assert standings(event) == standings(GAME) | {lost.id: (surnames, None, None, "", (), 0)}
    assert (rows(event), codes(source)) == (rows(GAME), ["pairs-unlisted"])


def test_a_further_cell_and_letters_after_scores_lose_nothing(read):
    first, rest = PAGE.replace("</td></tr>", "</td><td>note</td></tr>").split("<!-- BOARD 2 ")
    marked = (
        re.sub(r"<td>(\d+0)<", r"<td>\1F<", first)
        + "<!-- BOARD 2 "
        + re.sub(r"<td>(\d+0)<", r"<td>\1Q<", rest, count=1)
    )
    (event,) = (source := read(marked)).events
    one, two, *_ = event.boards()
    assert [r.foul_group for r in one.results] == [1] * 5
    assert [r.ns.ruling for r in two.results] == [Mark.ASSIGNED, *[None] * 4]
    assert [b.played_ns_scores for b in event.boards()] == [b.played_ns_scores for b in GAME.boards()]
    assert codes(source) == []


@pytest.mark.parametrize(
    ("pattern", "instead"),
    [
        ("♥", "♡\ufe0e"),
        ("(?<=[AKQJ]) (?=[QJ1-9])", "&thinsp;"),
        ("<span>♠</span>", "S"),
        (r"<td>(\d+0)<", r"<td>+\1<"),
        (r"(<td>[^<]* vs )", r"<td>50.00%</td><td>50.00%</td>\1"),
        (r"(?s)<!-- BOARD Recap -->(<pre>.*</pre>)(.*)</body>", r"\2\1</body>"),
    ],
)
def test_other_settings_of_the_pages_maker_change_nothing(read, pattern, instead):
    page, changes = re.subn(pattern, instead, PAGE)
    assert changes and read(page).content == read(PAGE).content


def test_events_whose_rows_have_no_letters_are_told_apart_by_surnames(read):
    other = PairsGame(tables=3, boards_per_round=2, name="Newcomers", sections=("C",), seed=4).play()
    source = read(re.sub(r"(>| vs )[AC](\d+-)", r"\1\2", composer_page(GAME, other)))
    assert [rows(event) for event in source.events] == [rows(GAME), rows(other)]


@pytest.mark.parametrize(
    "layout", ["{play}{scores}{pairs}", "{scores}{play}{pairs}", "{scores}{pairs}  {play}"]
)
def test_the_originals_contracts_and_leads_are_read_wherever_they_stand(read, layout):
    result = next(GAME.boards()).results[0]
    play, lines = result.play, original_page(GAME).split("\n")
    at = next(n for n, line in enumerate(lines) if " vs " in line)
    bid = str(play.contract).replace("NT", "N").replace("X", "*")
    written = f" {bid:5}{play.declarer} {f'{play.overtricks:+}'.replace('+0', ''):3} &hearts;7  "
    for n in range(at - 1, at + 5):
        cell = written if n == at else " " * (len(written) - len("&hearts"))
        lines[n] = layout.format(play=cell, scores=lines[n][:26], pairs=lines[n][26:])
    (event,) = (source := read("\n".join(lines))).events
    found = next(event.boards()).results[0]
    assert (replace(found.play, lead=None), str(found.play.lead), codes(source)) == (play, "H7", [])
    assert {row[:3] for row in rows(event)} == {row[:3] for row in rows(GAME)}


def test_a_page_cut_anywhere_gives_the_game_or_only_its_standings_or_nothing(read):
    seen = set()
    for end in Random(1).sample(range(100, len(PAGE)), 40):
        source = read(PAGE[:end])
        assert "page-incomplete" in codes(source) or rows(source.events[0]) == rows(GAME), end
        assert "deal-incomplete" not in codes(source), end
        for event in source.events:
            assert standings(event) == standings(GAME)
            assert rows(event) in (set(), rows(GAME))
        seen.add(len(source.events))
    assert seen == {0, 1}


def test_a_press_list_that_is_cut_short_or_has_lost_its_columns_says_so(read):
    text = press_list(GAME)
    assert codes(read(text[: text.rindex("Open Pairs")])) == ["page-incomplete"]
    assert codes(read("\n".join(text.split("\n")[:-4]))) == ["pairs-unlisted"]
    assert codes(read(re.sub(" +", " ", text))) == ["report-damaged"]


def test_a_page_without_lists_is_a_hand_record_or_is_named(read):
    boards = re.sub(r"<pre>.*</pre>", "", PAGE, flags=re.S)
    assert codes(read(boards)) == ["page-without-list"]
    assert isinstance(read(re.sub("<tr>.* vs .*", "", boards)).content, HandRecord)
    assert isinstance(read("<html><p>Made with BridgeComposer Version 5</p></html>").content, Foreign)


@pytest.mark.parametrize("better", [lambda game: write_game_file([game]), traveller_report, grid_report])
def test_a_page_and_a_better_source_make_one_game_with_the_pages_deals_and_contracts(read, better):
    (game,) = assemble([read(PAGE), read(press_list(GAME), "list"), read(better(GAME), "better")]).games
    (event,) = game.events
    assert (game.results.path.name, event.address) == ("better", GAME.address)
    assert rows(event) == rows(GAME)
    assert {board.number: board.deal for board in event.boards()} == DEALS


@pytest.mark.parametrize(
    ("limit", "most"),
    [("ENTRIES", 5), ("RESULTS", 5), ("REPORT_EVENTS", 0), ("XML_MARKS", 9), ("SECTIONS", 0)],
)
def test_a_page_past_a_limit_is_refused(read, monkeypatch, limit, most):
    monkeypatch.setattr(limits, limit, most)
    assert codes(read(PAGE)) == ["file-too-large"]


def test_an_adjustment_is_read_and_a_name_stays_text(read):
    text = """\
Open <b>Pairs Monday Eve Session June 6, 2011
Scores after  3 rounds  Average:    3.0      Section  D
Pair    Pct   Score  Adjust  Sectn  O/All   MPs
                              Rank   Rank
  2   58.33    3.50   -0.50     1      3   0.36Blk  Ann Abel 1234567 - A Baker
  1   41.67    2.50    0.00    NE     NE            Red Cole -
"""
    (event,) = read(text).events
    second, first = event.entries
    assert event.heading.name == "Open <b>Pairs"
    assert (first.adjustment, first.section_ranks[0].first, first.overall_ranks[0].first) == (
        Decimal("-.5"),
        1,
        3,
    )
    assert [p.name for e in (first, second) for p in e.players] == ["Ann Abel", "A Baker", "Red Cole", ""]
    assert not second.eligible
