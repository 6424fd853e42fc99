import io
import re

import pytest
from msgspec import structs

from acblmerge.exports.gib import write_gib
from acblmerge.exports.lin import write_lin
from acblmerge.exports.pbn import write_pbn
from acblmerge.model.boards import Board
from acblmerge.model.cards import Deal, Seat, Strain, Vulnerability
from acblmerge.model.contracts import Contract, Doubling
from acblmerge.model.double_dummy import TABLE_ORDER, Analysis, Par, ParContract, TotalTricks, TrickTable
from acblmerge.readers.hands.gib import read_gib
from acblmerge.readers.hands.lin import read_lin
from acblmerge.readers.sources import read_source
from acblmerge.support.text import decode_text
from tests.support.hand_files import (
    TABLE,
    VOIDS,
    deals,
    made_board,
    made_deals,
    made_event,
    read,
    solved_board,
)

GAME = Par(420, (ParContract(Contract(4, Strain.HEARTS), (Seat.NORTH,), 10),))
SACRIFICES = Par(
    300,
    (
        ParContract(Contract(4, Strain.SPADES, Doubling.DOUBLED), (Seat.EAST, Seat.WEST), 8),
        ParContract(Contract(4, Strain.NOTRUMP, Doubling.DOUBLED), (Seat.WEST,), 8),
    ),
)


def analysed(number, par=GAME):
    return made_board(number, analysis=Analysis(TABLE, par, TotalTricks(17, 17)))


def pbn(boards, **options):
    return decode_text(write_pbn(*made_event(boards, **options)))


def gib(boards):
    return decode_text(write_gib(made_event(boards)[1]))


def lin(boards, **options):
    return decode_text(write_lin(*made_event(boards, **options)))


@pytest.fixture(scope="module")
def gappy():
    """A game that starts at board 3, skips 5, lacks the deal of 6, and has 7 unsolved and oddly marked."""
    odd = made_board(7, dealer=Seat.NORTH, vulnerability=Vulnerability.NONE)
    return [analysed(3), analysed(4, SACRIFICES), Board.numbered(6), odd]


def test_pbn_reads_back_equal(gappy):
    record, problems = read(pbn(gappy))
    assert (deals(record), problems) == (made_deals(3, 4, 7), {})
    assert [(b.dealer, b.vulnerability, b.table) for b in record.boards] == [
        ("S", "EW", TABLE),
        ("W", "All", TABLE),
        ("N", "None", None),
    ]
    assert (record.title, str(record.date)) == ("Open Pairs", "2026-03-02")


def test_lin_reads_back_equal(gappy):
    record, problems = read(lin(gappy), read_lin)
    assert (deals(record), problems) == (made_deals(3, 4, 7), {})
    assert [(b.dealer, b.vulnerability) for b in record.boards] == [("S", "EW"), ("W", "All"), ("N", "None")]


def test_gib_reads_back_equal_with_board_n_on_line_n(gappy):
    record, problems = read(gib(gappy), read_gib)
    assert (deals(record), problems) == (made_deals(3, 4, 7), {})
    lines = gib(gappy).splitlines()
    assert len(lines) == 7
    assert re.fullmatch(rf"{gappy[-1].deal.west} .*:-{{20}}", lines[6])


def test_pbn_has_the_standards_tags_in_order_and_its_table_as_rows():
    data = write_pbn(*made_event([analysed(1)]))
    assert data.startswith(b"% PBN 2.1\r\n% EXPORT\r\n")
    assert data.count(b"\n") == data.count(b"\r\n")
    text = decode_text(data)
    assert " ".join(re.findall(r"(?m)^\[(\w+)", text)) == (
        "Event Site Date Board West North East South Dealer Vulnerable Deal Scoring Declarer Contract Result "
        "DoubleDummyTricks OptimumScore ParContract OptimumResultTable"
    )
    rows = (
        text.partition('[OptimumResultTable "Declarer;Denomination\\2R;Result\\2R"]\n')[2].strip().split("\n")
    )
    assert (len(rows), rows[0], rows[4], rows[7], rows[19]) == (
        20,
        "N NT  6",
        "N  C 10",
        "S  H  8",
        "W  C  3",
    )


@pytest.mark.parametrize(
    ("par", "tags", "result"),
    [
        (GAME, '[OptimumScore "NS 420"]\n[ParContract "N 4H="]', "4HN="),
        (SACRIFICES, '[OptimumScore "EW -300"]\n[ParContract "EW 4SX-2; W 4NX-2"]', "4SEx-2"),
        (Par(0, ()), '[OptimumScore "NS 0"]\n[OptimumResultTable', "PASS"),
    ],
    ids=["game", "sacrifices", "pass-out"],
)
def test_par(par, tags, result):
    assert tags in pbn([analysed(1, par)])
    assert f"rs|{result},|" in lin([analysed(1, par)])


def test_lin_results_keep_two_places_for_every_board_in_its_range(gappy):
    title, results, *_ = lin(gappy).splitlines()
    assert title.split(",")[3:5] == ["3", "7"]
    assert results == "rs|4HN=,,4SEx-2,,,,,,,|pg||"


def test_a_lin_deal_starts_with_the_dealers_digit_and_south():
    text = lin([made_board(2, deal=Deal.parse(VOIDS))])
    assert "|md|4SJ876H6DT9CT95432,S5432H5432DA8654C,SHAKQT9DKQ32CA876,SAKQT9HJ87DJ7CKQJ|" in text


def test_text_from_the_inputs_cannot_add_tags_or_deals():
    name = f'#Zoë\'s "A\\B"]\r\n[Board "9"] {{;|qx|o9|md|1,{"x" * 300}'
    text = pbn([analysed(1)], name=name, club="\n%Creator: Dealmaster")
    record, problems = read(text)
    assert (deals(record), problems) == (made_deals(1), {})
    assert record.title.startswith('Zoë\'s "A\\B"] [Board "9"]')
    assert max(map(len, text.splitlines())) <= 255
    record, problems = read(lin([analysed(1)], name=name), read_lin)
    assert (deals(record), problems) == (made_deals(1), {})


def test_a_title_replaces_the_events_name():
    assert b'[Event "Club Night"]' in write_pbn(*made_event([analysed(1)]), title="Club Night")


def test_endplay_reads_our_pbn():
    from endplay.parsers import pbn as their_pbn

    boards = [analysed(1), structs.replace(analysed(2), deal=Deal.parse(VOIDS))]
    theirs = their_pbn.loads(pbn(boards, name='The "Big" {Game}; 1'))
    assert [(b.board_num, b.deal.to_pbn(), b.contract) for b in theirs] == [
        (board.number, str(board.deal), None) for board in boards
    ]


@pytest.mark.parametrize("from_file", [False, True])
def test_endplay_reads_our_lin(gappy, from_file):
    from endplay.parsers import lin as their_lin

    text = write_lin(*made_event(gappy)).decode()
    theirs = their_lin.load(io.StringIO(text)) if from_file else their_lin.loads(text)
    assert [(b.board_num, b.deal.to_pbn(), b.dealer.abbr) for b in theirs] == [
        (board.number, str(board.deal), board.dealer) for board in gappy if board.deal
    ]


def test_pbn_is_in_latin_1():
    written = write_pbn(*made_event([analysed(1)], name="Zoë’s “Čas” – 橋"))
    assert b"charset=ISO-8859-1" in written
    assert b"""[Event "Zo\xeb's \\"Cas\\" - ?"]""" in written


def test_gib_lines_equal_the_published_ones_for_deals_solved_afresh(corpus):
    """On these lines the seats of a side take different tricks, so no other order of declarers would pass."""
    import endplay.types
    from endplay.dds import calc_dd_table

    path = corpus / "hands/sol300.gib"
    lines = path.read_text(encoding="ascii").splitlines()
    boards = read_source(path).content.boards
    for index in (0, 1, 4):
        solved = calc_dd_table(endplay.types.Deal(str(boards[index].deal)))
        cells = (solved[endplay.types.Denom.find(s), endplay.types.Player.find(d)] for d, s in TABLE_ORDER)
        board = solved_board(1, TrickTable(tuple(cells)), deal=boards[index].deal)
        assert gib([board]) == lines[index] + "\n"
