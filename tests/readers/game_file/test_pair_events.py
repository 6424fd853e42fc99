"""What a pairs game file can hold beyond an ordinary Mitchell."""

from dataclasses import replace
from decimal import Decimal

import pytest
from msgspec import structs

from acblmerge.model.boards import Mark
from acblmerge.model.contracts import PassOut
from acblmerge.model.events import TimeOfDay
from acblmerge.model.summaries import summarise
from sample_data.simulation import PairsGame, Special
from tests.support.game_bytes import GameBytes

MITCHELL = PairsGame(tables=5, boards_per_round=2).play()


def first_board(event):
    return event.groups[0].boards[0]


def test_only_a_pass_out_is_a_score_of_zero():
    specials = [
        Special(1, nth=0),
        Special(1, 0, 0, nth=1),
        Special(1, Mark.NOT_PLAYED, Mark.NOT_PLAYED, nth=2),
    ]
    game = GameBytes(PairsGame(tables=5, boards_per_round=2, specials=specials).play())
    board = first_board(*game.read())
    passed, not_played = board.results[:2]
    assert (passed.ns.score, passed.ew.score, passed.play) == (0, 0, PassOut())
    assert (not_played.ns.score, not_played.ns.matchpoints, not_played.play) == (Mark.NOT_PLAYED, None, None)
    assert (len(board.results), board.missing, game.codes) == (4, (("A1N", "A1E"),), [])


@pytest.mark.parametrize("code", [999, 950, 0], ids=["blank", "not-played", "zeros"])
@pytest.mark.parametrize("opponent", [5, 0], ids=["phantom", "nobody"])
def test_a_sit_out_with_pair_numbers_is_no_result(code, opponent):
    event = PairsGame(tables=5, boards_per_round=2, half_table=True).play()
    game = GameBytes(event)
    row = next(game.row(n) for n in range(5) if game.get(game.row(n) + 4, "h") == 999)
    game.put(row + 2, "HhiHhi", 3, code, 0, opponent, code, 0)
    (read,) = game.read()
    board = first_board(read)
    assert (len(board.results), board.unpaired, board.missing, game.codes) == (4, (), (), [])
    assert "A5E" not in [entry.id for entry in read.entries]


def test_a_round_that_was_dropped_is_not_missing():
    game = GameBytes(PairsGame(tables=5, boards_per_round=2, specials=[Special(1, nth=-1)]).play())
    assert len(first_board(*game.read()).missing) == 1
    game.put(game.section() + 0x35, "H", 4)
    assert first_board(*game.read()).missing == ()


def test_a_board_with_no_result_at_any_table_is_left_out_and_named():
    specials = [Special(2, nth=nth) for nth in range(5)]
    game = GameBytes(PairsGame(tables=5, boards_per_round=2, specials=specials).play())
    assert [board.number for board in game.read()[0].boards()] == [1, *range(3, 11)]
    assert game.codes == ["board-not-scored"] and "board 2." in game.said


def test_an_old_file_has_session_zero_and_any_status():
    game = GameBytes(MITCHELL)
    whole = game.read()
    for offset in (game.event() + 0x8C, game.event() + 0x9F, game.slot() + 0xE, game.slot() + 0x13):
        game.put(offset, "B", 0)
    assert (game.read(), game.codes) == (whole, [])


@pytest.mark.parametrize(("ns", "ew"), [(300, Mark.AVERAGE_PLUS), (110, -90), (50, 980)])
def test_the_sides_of_a_split_score_are_independent(ns, ew):
    game = GameBytes(PairsGame(tables=5, boards_per_round=2, specials=[Special(1, ns, ew)]).play())
    result = first_board(*game.read()).results[0]
    assert (result.ns.score, result.ew.score, result.played_ns_score, game.codes) == (ns, ew, None, [])


def test_a_fouled_score_gives_its_group():
    game = GameBytes(MITCHELL)
    for index, ns_code, ew_code in ((0, 4042, 3958), (1, 5990, 6010), (2, 16000, 16000)):
        game.put(game.row(index) + 4, "h", ns_code)
        game.put(game.row(index) + 12, "h", ew_code)
    found = [(r.foul_group, r.ns.score, r.ew.score) for r in first_board(*game.read()).results[:3]]
    assert found == [(1, 420, -420), (2, -100, 100), (7, 0, 0)]


@pytest.mark.parametrize(
    ("howell", "offset", "old", "new"), [(False, 4 * 2 + 1, "A3E", "A13E"), (True, 2, "A3", "A13")]
)
def test_a_renumbered_pair_has_its_new_number_everywhere(howell, offset, old, new):
    event = PairsGame(tables=4, howell=howell).play()
    game = GameBytes(event)
    game.put(game.section() + 0xDD + offset, "B", 13)
    (read,) = game.read()
    before, after = (next(e for e in x.entries if e.id == name) for x, name in ((event, old), (read, new)))
    assert (after.number, after.score) == (13, before.score)
    named = {outcome.entry for board in read.boards() for outcome in board.outcomes()}
    assert (new in named, old in named, game.codes) == (True, False, [])


@pytest.mark.parametrize(
    ("written", "holding", "rank", "number", "masterpoints"),
    [
        (b"K123456", 812, b"H", "2123456", Decimal(812)),
        (b"2123456", 0, b" ", "2123456", Decimal(0)),
        (b"2123456", 0, b"\0", "2123456", None),
        (b"K123456", 0, b"H", "2123456", None),
        (b"NM", 0, b" ", "", None),
        (b"#12", 0, b" ", "", None),
    ],
)
def test_a_holding_of_zero_may_be_unknown(written, holding, rank, number, masterpoints):
    game = GameBytes(MITCHELL)
    player = game.entry(1) + 0xA4
    game.put(player + 0x36, "8p", written)
    game.put(player + 0x71, "Hc", holding, rank)
    read = game.read()[0].entries[0].players[0]
    assert (read.number, read.masterpoints) == (number, masterpoints)


def test_old_text_after_a_name_is_ignored():
    game = GameBytes(MITCHELL)
    game.put(game.entry(1) + 0xA4, "B16s", 6, b"M\xfcllerington")
    assert game.read()[0].entries[0].players[0].last_name == "Müller"


@pytest.mark.parametrize(
    ("session", "time"),
    [
        (b"Wednesday Mor", TimeOfDay.MORNING),
        (b"Monday Morn", TimeOfDay.MORNING),
        (b"SUNDAY AFT", TimeOfDay.AFTERNOON),
        (b"Friday Eve", TimeOfDay.EVENING),
        (b"Friday Late", TimeOfDay.LATE),
        (b"Final", None),
    ],
)
def test_the_time_of_day_comes_from_the_name_of_the_session(session, time):
    game = GameBytes(MITCHELL)
    game.put(game.event() + 0x1E, "14p", session)
    assert game.read()[0].heading.time_of_day is time


def test_a_game_matchpointed_by_hand_has_standings_only():
    game = GameBytes(MITCHELL)
    game.put(game.slot() + 8, "I", 0)
    (read,) = game.read()
    assert (list(read.boards()), game.codes) == ([], [])
    assert [entry.percent for entry in read.entries] == [entry.percent for entry in MITCHELL.entries]


@pytest.mark.parametrize("offset", [0, 200_000])
def test_assigned_matchpoints_are_kept_with_or_without_their_offset(offset):
    game = GameBytes(MITCHELL)
    before = first_board(*game.read()).results[0]
    game.put(game.row() + 4, "hi", 20000, int(100 * before.ns.matchpoints) + offset)
    after = first_board(*game.read()).results[0]
    assert (after.ns, after.ew) == (structs.replace(before.ns, score=Mark.ASSIGNED), before.ew)
    assert (after.played_ns_score, game.codes) == (None, [])


@pytest.mark.parametrize(("base", "ruling"), [(22000, Mark.AVERAGE_PLUS), (24000, Mark.AVERAGE_MINUS)])
@pytest.mark.parametrize("score", [420, -7600])
def test_a_score_with_a_ruling_may_earn_other_than_its_equals(base, ruling, score):
    game = GameBytes(MITCHELL)
    game.put(game.row() + 4, "h", base + score // 10)
    game.put(game.row() + 12, "h", base - score // 10)
    (event,) = game.read()
    result = first_board(event).results[0]
    assert (result.played_ns_score, result.ns.ruling, result.foul_group, game.codes) == (score, ruling, 0, [])
    assert len(summarise(event).boards[0].meetings) == 4  # its matchpoints are no payoff


@pytest.mark.parametrize("code", [1234, 2055, 18000, 26048, -3000])
def test_an_unknown_score_code_is_marked_and_its_matchpoints_kept(code):
    game = GameBytes(MITCHELL)
    before = first_board(*game.read()).results
    game.put(game.row() + 4, "h", code)
    first, *rest = first_board(*game.read()).results
    assert (first.ns, first.ew, *rest) == (
        structs.replace(before[0].ns, score=Mark.UNKNOWN),
        before[0].ew,
        *before[1:],
    )
    assert game.codes == ["event-partly-understood"] and "board 1 of section A" in game.said


def test_a_result_for_an_unlisted_pair_keeps_its_opponents_side():
    game = GameBytes(MITCHELL)
    before = first_board(*game.read()).results[0]
    game.put(game.row() + 2, "H", 77)
    assert first_board(*game.read()).unpaired == (before.ew,)
    assert "number 77" in game.said


def test_a_bump_pair_leaves_one_direction_a_seat_short():
    game = GameBytes(PairsGame(tables=5, boards_per_round=2, half_table=True).play())
    whole = game.read()
    game.put(game.section() + 0x43, "h", 0)
    game.put(game.seat_index(1) + 6, "H", 4)
    assert (game.read(), game.codes) == (whole, [])


@pytest.mark.parametrize("stored_top", [4, 8])
def test_european_matchpoints_keep_their_scale(stored_top):
    def doubled(outcome):
        return structs.replace(outcome, matchpoints=2 * outcome.matchpoints)

    (group,) = MITCHELL.groups
    boards = tuple(
        structs.replace(
            b, results=tuple(structs.replace(r, ns=doubled(r.ns), ew=doubled(r.ew)) for r in b.results)
        )
        for b in group.boards
    )
    entries = tuple(structs.replace(e, score=2 * e.score, total=2 * e.total) for e in MITCHELL.entries)
    game = GameBytes(replace(MITCHELL, entries=entries, groups=(replace(group, boards=boards),)))
    game.put(0x10C, "B", 14)
    game.put(game.section() + 0x1E, "H", stored_top)
    game.put(game.section() + 0x4E, "H", 80)
    (read,) = game.read()
    assert (read.groups[0].top, read.groups[0].points_per_win, game.codes) == (8, 2, [])
    assert {(e.score, e.percent) for e in read.entries} == {(e.score, e.percent) for e in entries}


@pytest.mark.parametrize(
    ("bits", "section", "overall"), [(2, True, False), (8, False, True), (14, False, False), (20, True, True)]
)
def test_eligibility_is_a_set_of_bits(bits, section, overall):
    game = GameBytes(MITCHELL)
    game.put(game.entry(1) + 0x33, "B", bits)
    entry = game.read()[0].entries[0]
    assert (entry.eligible, entry.eligible_overall) == (section, overall)


@pytest.mark.parametrize(
    ("code", "name"), [(13, "National"), (15, "Bridge Plus"), (57, "Unit junior fund"), (200, "")]
)
def test_ratings_have_acblscores_names(code, name):
    game = GameBytes(MITCHELL)
    game.put(game.event() + 0x88, "B", code)
    assert (game.read()[0].rating, game.codes) == (name, [])
