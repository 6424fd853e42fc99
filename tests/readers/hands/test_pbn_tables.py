import csv
import json
import re

import pytest

from acblmerge.model.double_dummy import TrickTable
from acblmerge.readers.hands.placeholders import board_has_placeholders, set_has_placeholders
from acblmerge.readers.sources import read_source
from acblmerge.support.text import decode_text
from tests.support.hand_files import TABLE, pbn_board, read

COMPOSER = "%Creator: BridgeComposer Version 5.97\n"
OURS = "%Creator: acblmerge 1.0.0\n"
DIGITS = '[DoubleDummyTricks "6495a6485a5847358473"]\n'
ABILITY = '[Ability "N:6495A E:58473 S:6485A W:58473"]\n'
ROWS = [
    *("N C 10", "N D 5", "N H 9", "N S 4", "N NT 6", "E C 3", "E D 7", "E H 4", "E S 8", "E NT 5"),
    *("S C 10", "S D 5", "S H 8", "S S 4", "S NT 6", "W C 3", "W D 7", "W H 4", "W S 8", "W NT 5"),
]


def listed(rows=ROWS, columns=r"Declarer;Denomination\2R;Result\2R"):
    return f'[OptimumResultTable "{columns}"]\n' + "".join(f"{row}\n" for row in rows)


def tables(text):
    return [board.table for board in read(text)[0].boards]


def table(header, tags):
    return tables(header + pbn_board(1, extra=tags))[0]


@pytest.mark.parametrize(
    "tags",
    [
        DIGITS,
        ABILITY,
        listed(),
        listed(columns=""),
        listed(ROWS[::-1]).lower(),
        listed([row.replace("NT", " N") for row in ROWS]),
        listed([], columns=" ".join(ROWS)),
        listed([], columns="\\n".join(ROWS)),
        '[OptimumOpeningLeadTable "Declarer;Denomination;Lead"]\nN S 2\n' + listed() + DIGITS + ABILITY,
    ],
    ids=["digits", "ability", "rows", "no-columns", "any-order", "n", "in-value", "escaped", "all"],
)
def test_each_way_to_write_a_table(tags):
    assert table(COMPOSER, tags) == TABLE


@pytest.mark.parametrize(
    "tags",
    [
        listed(ROWS[:-1]),
        listed([*ROWS[:-1], ROWS[0]]),
        listed([*ROWS[:-1], "W NT 14"]),
        DIGITS.replace("3", "f"),
        DIGITS.replace("9", "8") + listed(),
    ],
    ids=["short", "repeated-row", "too-many-tricks", "unsolved", "disagreeing"],
)
def test_a_faulty_table_is_dropped_and_its_deal_kept(tags):
    assert table(COMPOSER, tags) is None


def test_a_file_cut_inside_its_last_number_does_not_turn_ten_tricks_into_one():
    text = COMPOSER + pbn_board(1, extra=listed(ROWS[::-1]))
    assert tables(text.removesuffix("0\n\n")) == [None]


@pytest.mark.parametrize(
    ("header", "tags", "trusted"),
    [
        (OURS, DIGITS + listed() + '[Scoring "MP"]\n', True),
        ("%Creator: Bridgewebs\n", listed(), True),
        ("", '[Site "RealBridge"]\n' + listed(), True),
        ("", ABILITY + '[Minimax "3CN130"]\n', True),
        ("", DIGITS + listed(), False),
        ("%Creator: Some New Dealer\n", DIGITS, False),
        ("%Creator: Dealmaster Pro\n", '[Application "BridgeComposer; Views=001F"]\n' + DIGITS, False),
        (COMPOSER + "% BridgeNZ edr2pbn V0.1\n", DIGITS, False),
        ("%Creator: ACBLmerge 1.3.5\n", DIGITS + listed(), False),
        ("%creator: acblmerge 1.3.5\n", listed(), False),
        (COMPOSER, '[Scoring "MP"]\n' + DIGITS, False),
    ],
    ids=[
        *("ours", "bridgewebs", "realbridge", "bcdd", "nameless", "unknown", "dealmaster", "saved-again"),
        *("original", "original-in-lower-case", "original-saved-again"),
    ],
)
def test_only_producers_known_to_be_complete_are_believed(header, tags, trusted):
    assert table(header, tags) == (TABLE if trusted else None)


@pytest.mark.parametrize("header", [COMPOSER, OURS])
@pytest.mark.parametrize("filler", "016")
def test_placeholders_are_seen_under_a_trusted_name(header, filler):
    assert table(header, re.sub("[0-6]", filler, DIGITS)) is None


def test_one_board_of_placeholders_in_a_sound_set_costs_only_itself():
    tags = (DIGITS, re.sub("[0-6]", "1", DIGITS), "", DIGITS)
    boards = "".join(pbn_board(number, extra=tag) for number, tag in enumerate(tags, 1))
    assert tables(COMPOSER + boards) == [TABLE, None, None, TABLE]
    assert tables(OURS + boards)[1] is not None  # we wrote it, so it is a true table that happens to look so


def test_a_set_whose_failing_side_always_has_the_remaining_tricks_is_doubted():
    assert set_has_placeholders([TrickTable.parse("7495a7495a6948369483")] * 6)


@pytest.mark.parametrize("name", ["Hand_Trophy_Pairs.pbn", "Hazlemere_Trophy.pbn"])
def test_real_false_tables_are_dropped_even_when_saved_again_by_a_trusted_program(corpus, name):
    text = decode_text((corpus / "hands" / name).read_bytes())
    assert set(tables(text)) == set(tables(COMPOSER + re.sub(r"(?m)^%.*\n", "", text))) == {None}


def test_real_true_tables_are_kept(corpus):
    boards = read_source(corpus / "complete/2026-01-26/hands.pbn").content.boards
    (event,) = json.loads(
        (corpus / "expected/complete/2026-01-26/260126.ACM.json").read_text(encoding="utf-8")
    )
    assert [str(board.table) for board in boards[:27]] == [board["double_dummy"] for board in event["boards"]]


def test_true_tables_are_hardly_ever_taken_for_placeholders(corpus):
    with (corpus / "par/dds-3000.tsv").open(encoding="utf-8") as file:
        true = [TrickTable.parse(row["DoubleDummyTricks"]) for row in csv.DictReader(file, delimiter="\t")]
    assert not any(set_has_placeholders(true[at : at + 30]) for at in range(0, 3000, 30))
    assert sum(map(board_has_placeholders, true)) <= 1
