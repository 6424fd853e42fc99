import datetime as dt

import pytest

from acblmerge.model.cards import Deal, Seat, Vulnerability
from acblmerge.readers.sources import read_source
from acblmerge.support import limits
from acblmerge.support.problems import InputError
from tests.support.hand_files import VOIDS, deals, made_deal, made_deals, pbn_board, read

TWO_BOARDS = pbn_board(1) + pbn_board(2)


def clean(text):
    record, problems = read(text)
    assert problems == {}
    return record


def refusal(text):
    with pytest.raises(InputError) as error:
        read(text)
    return error.value.problem


@pytest.mark.parametrize(
    ("name", "count", "date"),
    [
        ("hands/HandRecord.pbn", 36, dt.date(2016, 6, 20)),
        ("hands/Hand_Trophy_Pairs.pbn", 26, dt.date(2016, 8, 16)),
        ("hands/Hazlemere_Trophy.pbn", 30, dt.date(2015, 10, 6)),
        ("hands/bigdeal_with_deepfinese_analyses.pbn", 14, None),
        ("hands/bridgecomposer.pbn", 15, dt.date(2022, 10, 19)),
        ("hands/correct_21.pbn", 2, dt.date(1998, 1, 15)),
        ("hands/nocontractcanbemade.pbn", 1, None),
        ("hands/psbridge.pbn", 32, None),
        ("hands/test2-bcdd.pbn", 5, None),
        ("hands/test_record_with_empty_line_in_comment.pbn", 1, dt.date(2014, 8, 11)),
        ("hands/test_record_with_lots_of_curlies.pbn", 1, dt.date(2014, 8, 11)),
        ("complete/2026-01-19/260119HandRecord.pbn", 36, dt.date(2026, 1, 19)),
        ("complete/2026-01-26/hands.pbn", 36, dt.date(2026, 1, 26)),  # dealt in July
    ],
)
def test_real_files_give_every_deal_without_a_message(corpus, name, count, date):
    source = read_source(corpus / name)
    assert (len(source.content.boards), source.content.date, source.problems) == (count, date, ())


def test_real_files_with_faults(corpus):
    faulty, empty, verifier = (
        read_source(corpus / f"hands/{n}.pbn") for n in ("faulty", "empty", "correct_10")
    )
    assert list(deals(faulty.content)) == [1, 3]
    assert "faulty.pbn, board 2: North has 10 cards" in faulty.problems[0].message
    assert [problem.code for problem in empty.problems] == ["hands-empty"]
    assert list(deals(verifier.content)) == [1]


@pytest.mark.parametrize(
    "written",
    [
        VOIDS,
        VOIDS.lower(),
        VOIDS.replace("T", "10"),
        "S:J876.6.T9.T95432 5432.5432.A8654. .AKQT9.KQ32.A876 AKQT9.J87.J7.KQJ",
        "N:S.HAKQT9.DKQ32.CA876 SAKQT9.HJ87.DJ7.CKQJ SJ876.H6.DT9.CT95432 S5432.H5432.DA8654.C",
        "N:.AKQT9.KQ32.A876 AKQT9.J87.J7.KQJ J876.6.T9.CT95432 5432.5432.A8654.",
        "N: -.9TQKA.KQ32.A876  AKQT9.J87.J7.KQJ\tJ876.6.T9.T95432\xa05432.5432.A8654.- ",
        "N:.AKQT9.KQ32.A876 - J876.6.T9.T95432 5432.5432.A8654.",
        VOIDS.replace(" ", "\n", 1),
    ],
    ids=["plain", "lower", "ten", "from-south", "letters", "one-letter", "untidy", "three-hands", "wrapped"],
)
def test_ways_to_write_a_deal(written):
    assert deals(clean(pbn_board(1, written))) == {1: Deal.parse(VOIDS)}


@pytest.mark.parametrize(
    "text",
    [
        TWO_BOARDS.replace("[Deal", "{par 3H}\n[Deal"),
        TWO_BOARDS.replace("[Deal", '{ over\n\n[Board "9"]\n% lines }[Deal'),
        TWO_BOARDS.replace("]\n", '] ; {open [Board "9"]\n'),
        TWO_BOARDS.replace("[Deal", "{ never closed\n[Deal"),
        TWO_BOARDS.replace("[Deal", '[Declarer "?"] [Contract "?"] [Result "?"]\n[Deal'),
        TWO_BOARDS.replace("[Deal", '[Event "a {b; \\"c\\"] d"]\n[Site "The "Ark""]\n[Deal'),
        TWO_BOARDS.replace("[Deal", '[ScoreTable "A;B"]\n1 "Abel {x [y"\n[Auction "N"]\n1S! =1= AP\n[Deal')
        + "{}",
        TWO_BOARDS.replace("\n\n", "\n"),
        TWO_BOARDS.replace("\n\n", "\n \n"),
        TWO_BOARDS.replace("\n", "\n\n"),
        TWO_BOARDS.replace("\n", ""),
        TWO_BOARDS.replace("[Deal", "\n[Deal", 1),
        TWO_BOARDS.replace('[Board "', '[\n  Board\n "'),
        TWO_BOARDS.replace(' "', " “").replace('"]', "”]"),
        TWO_BOARDS.replace('Board "', 'Board "Example '),
        pbn_board(2) + pbn_board(1),
        f'[Deal "{made_deal(1)}"]\n\n[Deal "{made_deal(2)}"]\n',
        pbn_board(1) * 2 + pbn_board("#", "#") + '[Contract "3NT"]\n\n[Board "1"]\n\n' + pbn_board(2),
    ],
    ids=[
        *("comment-line", "long-comment", "semicolon", "open-brace", "unknowns", "quotes", "sections"),
        *("no-blank-line", "space-in-blank-line", "double-spaced", "one-line", "stray-blank-line"),
        *("spread-tag", "curly-quotes", "worded-number", "out-of-order", "no-numbers", "a-record-per-table"),
    ],
)
def test_ways_to_lay_out_a_file(text):
    assert list(deals(clean(text)).items()) == list(made_deals(1, 2).items())


def test_statistics_after_the_deals_keep_the_board_and_warn():
    record, problems = read(pbn_board(1) + "Generated 29 hands\nProduced 1 hands\n")
    assert deals(record) == made_deals(1)
    assert "line 4" in problems["hands-stray-text"]


@pytest.mark.parametrize(
    ("spellings", "expected"),
    [
        (("None", "None ", "Love", "-"), Vulnerability.NONE),
        (("NS", "N-S", "ns"), Vulnerability.NS),
        (("EW", "E-W"), Vulnerability.EW),
        (("All", "Both"), Vulnerability.BOTH),
        (("", "?"), None),
    ],
)
def test_vulnerability(spellings, expected):
    for spelling in spellings:
        assert clean(pbn_board(2, extra=f'[Vulnerable "{spelling}"]\n')).boards[0].vulnerability is expected


def test_the_dealer_is_the_files_and_not_the_first_hand_or_the_numbers():
    record = clean(pbn_board(1, extra='[Dealer "W"]\n') + pbn_board(2, extra='[Dealer "#"]\n') + pbn_board(3))
    assert [board.dealer for board in record.boards] == [Seat.WEST, Seat.WEST, None]


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        (VOIDS.replace("KQJ", "KQ"), "East has 12 cards"),
        (VOIDS.replace("KQJ", "KQT"), "the 10 of clubs is dealt twice"),
        (VOIDS.replace("KQJ", "KQx"), "not a card"),
        (VOIDS.replace("J7.KQJ", "J7KQJ"), "four suits"),
        (VOIDS[2:], "whose hand comes first"),
        (VOIDS[:35], "all four hands"),
        (VOIDS + " A...", "more than four hands"),
        ("?", "cards are missing"),
    ],
)
def test_an_incomplete_deal_is_left_out_and_the_rest_kept(written, cause):
    record, problems = read(pbn_board(1) + pbn_board(2, written) + pbn_board(3))
    assert deals(record) == made_deals(1, 3)
    assert "hands, board 2: " in problems["deal-incomplete"]
    assert cause in problems["deal-incomplete"]


def test_a_file_cut_off_inside_a_deal_names_that_board():
    record, problems = read(TWO_BOARDS[:-21])
    assert deals(record) == made_deals(1)
    assert "board 2" in problems["deal-incomplete"]


def test_many_incomplete_deals_are_summed_up():
    _, problems = read(pbn_board(1) + "".join(pbn_board(number, "N:") for number in range(2, 37)))
    assert "boards 7-36" in problems["deal-incomplete"]


def test_a_deal_without_a_number_among_numbered_ones_is_not_given_one():
    record, problems = read(pbn_board(1) + f'[Deal "{VOIDS}"]\n\n' + pbn_board(3))
    assert (deals(record), list(problems)) == (made_deals(1, 3), ["deal-unnumbered"])


def test_two_deals_for_one_number_are_both_left_out():
    record, problems = read(TWO_BOARDS + pbn_board(1, made_deal(33)))
    assert deals(record) == made_deals(2)
    assert "different deals for board 1" in problems["deals-conflict"]


def test_two_whole_sets_in_one_file_are_refused():
    problem = refusal(TWO_BOARDS + pbn_board(1, made_deal(33)) + pbn_board(2, made_deal(34)))
    assert (problem.code, "boards 1-2" in problem.message) == ("deals-conflict", True)


def test_a_file_with_no_sound_deal_says_what_is_wrong_with_the_first():
    assert "board 4: East has 12 cards" in refusal(pbn_board(4, VOIDS.replace("KQJ", "KQ"))).message


@pytest.mark.parametrize("filler", ["\n" * 500_001, '[Board "1"]' * 20_001], ids=["lines", "records"])
def test_the_limits_on_length(filler):
    assert refusal(TWO_BOARDS + filler).code == "hands-too-many"


def test_the_limit_on_boards(monkeypatch):
    monkeypatch.setattr(limits, "BOARDS", 2)
    assert len(clean(TWO_BOARDS * 2).boards) == 2
    assert refusal(TWO_BOARDS + pbn_board(3)).code == "hands-too-many"


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ('[Date "2026.03.02"]', "2026-03-02"),
        ('[Date "20260302"]', "2026-03-02"),
        ('[Date "2026-03-02 17:04"]', "2026-03-02"),
        ('[Date "3/23/2026"]', "2026-03-23"),
        ('[Date "03/02/2026"]', None),
        ('[Date "2026.??.??"]', None),
        ('[Date "2026.02.30"]', None),
        ("%Created: Mon Mar  2 08:37:50 2026 -0500\n%HRTitleDate 0", None),
        ("%HRTitleDate 2026.03.02", "2026-03-02"),
        ('%HRTitleEvent "03/02/2026"', None),
        ('%HRTitleEvent "MON 03/02/2026"', "2026-03-02"),
        ('%HRTitleEvent "Tuesday 03/02/2026"', "2026-02-03"),
        ('%HRTitleEvent "03/02/2026"\n%HRTitleSite "TheCommonGame.com"\n[Date "2025.09.01"]', "2026-03-02"),
        ('[Event "League from 2026-01-05"]\n[Date "2026.03.02"]', None),
    ],
)
def test_a_date_is_given_only_when_it_is_plainly_the_day_of_play(lines, expected):
    assert clean(f"{lines}\n{pbn_board(1)}").date == (expected and dt.date.fromisoformat(expected))


def test_boards_of_different_days_give_no_date():
    assert clean("".join(pbn_board(n, extra=f'[Date "2026.03.0{n}"]\n') for n in (1, 2))).date is None


def test_the_title_is_the_printed_one_or_else_the_event():
    text = pbn_board(1, extra='[Event "The \\"Big\\" Game"]\n') + pbn_board(2, extra='[Event "#"]\n')
    assert clean(text).title == 'The "Big" Game'
    assert clean('%HRTitleEvent "Monday \x1b Pairs "\n' + text).title == "Monday Pairs"
