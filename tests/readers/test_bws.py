import datetime as dt
import json

import pytest

from acblmerge.model.cards import Card, Seat, Side, Strain, vulnerability_of
from acblmerge.model.contracts import Contract, Doubling, PassOut, Play
from acblmerge.model.scoring import ns_score
from acblmerge.model.sources import TableEntry, TableLog
from acblmerge.readers.bws import read_bws
from acblmerge.readers.sources import read_source
from acblmerge.support import limits
from acblmerge.support.problems import InputError
from tests.support.hand_files import deals, made_deal, made_deals, read
from tests.support.jet_files import RECEIVED, JetFile, bws, bws_file, entry

FOUR_SPADES = Play(Contract(4, Strain.SPADES), Seat.NORTH, 10)


def plays(*entries):
    log, problems = read(bws_file(entries), read_bws)
    assert problems == {}
    return [entry.play for entry in log.entries]


def refusal(data):
    with pytest.raises(InputError) as error:
        read(data, read_bws)
    return error.value.problem.code


@pytest.mark.parametrize(
    ("name", "count", "date"),
    [
        ("bws/erased-and-freed-pages.bws", 154, dt.date(2019, 8, 26)),  # its Session table says April
        ("bws/one-winner-2005.bws", 288, dt.date(2005, 5, 9)),
        ("bws/made-jet4.bws", 269, dt.date(2026, 1, 26)),
        ("bws/empty.bws", 0, None),
        ("complete/2026-01-19/260119M.BWS", 297, dt.date(2026, 1, 19)),
        ("complete/2026-01-26/260126M.BWS", 270, dt.date(2026, 1, 26)),
    ],
)
def test_real_files_give_their_known_rows(corpus, name, count, date):
    source = read_source(corpus / name)
    assert (len(source.content.entries), source.content.date, source.problems) == (count, date, ())


@pytest.mark.parametrize("game", ["2026-01-19/260119", "2026-01-26/260126"])
def test_real_contracts_and_leads_are_the_expected_ones_and_give_the_official_scores(corpus, game):
    log = read_source(corpus / f"complete/{game}M.BWS").content
    found = {(e.board, f"{e.section}{e.ns_pair}N"): e.play for e in log.entries if e.play}
    (event,) = json.loads((corpus / f"expected/complete/{game}.ACM.json").read_text(encoding="utf-8"))
    expected = {(b["number"], r["ns"]): r for b in event["boards"] for r in b["results"] if "contract" in r}
    assert found.keys() == expected.keys()
    for (board, pair), play in found.items():
        result = expected[board, pair]
        assert ns_score(play, vulnerability_of(board)) == result["ns_score"]
        if isinstance(play, Play):
            assert (str(play.contract), play.declarer, play.tricks_taken, play.lead and str(play.lead)) == (
                result["contract"],
                result["declarer"],
                result["tricks"],
                result.get("lead"),
            )


@pytest.mark.parametrize("name", ["complete/2026-01-26/260126M.BWS", "bws/made-jet4.bws"])
def test_the_deals_in_a_real_file_are_those_of_its_pbn(corpus, name):
    (record,) = read_source(corpus / name).content.hand_records
    assert deals(record) == deals(read_source(corpus / "complete/2026-01-26/hands.pbn").content)
    assert record.sections == ("A",)


@pytest.mark.parametrize("jet", [3, 4])
def test_an_entry_keeps_its_place_and_pairs(jet):
    row = entry(1, Section=2, Table=3, Round=4, Board=5, PairNS=6, PairEW=7, Remarks="Wrong direction")
    log, _ = read(bws_file([row], jet=jet), read_bws)
    assert log == TableLog(
        (TableEntry("B", 3, 4, 5, 6, 7, FOUR_SPADES, "Wrong direction"),), dt.date(2026, 3, 2)
    )


@pytest.mark.parametrize(
    ("contract", "seat", "result", "expected"),
    [
        ("3 NT", "E", "+1", Play(Contract(3, Strain.NOTRUMP), Seat.EAST, 10)),
        ("2 D x", "S", "-2", Play(Contract(2, Strain.DIAMONDS, Doubling.DOUBLED), Seat.SOUTH, 6)),
        ("7 C xx", "W", "-13", Play(Contract(7, Strain.CLUBS, Doubling.REDOUBLED), Seat.WEST, 0)),
        ("1nX", "w ", "=", Play(Contract(1, Strain.NOTRUMP, Doubling.DOUBLED), Seat.WEST, 7)),
    ],
)
def test_contracts(contract, seat, result, expected):
    assert plays(entry(1, Contract=contract, Result=result, **{"NS/EW": seat})) == [expected]


def test_two_spades_by_south_with_an_overtrick_is_plus_140_whatever_the_declarer_column_says():
    (play,) = plays(entry(1, Contract="2 S", Result="+1", Declarer=2, **{"NS/EW": "S"}))
    assert ns_score(play, vulnerability_of(1)) == 140


def test_only_pass_is_a_pass_out_and_it_has_no_declarer_or_lead():
    assert plays(
        entry(1, Board=1, Contract=None, Result=None),
        entry(2, Board=2, Contract="PASS", Result="", LeadCard="SA"),
        entry(3, Board=3, Contract="", Result="", Remarks="Not played"),
        entry(4, Board=4, Contract="", Result="", Remarks="40%-60%"),
    ) == [None, PassOut(), None, None]


@pytest.mark.parametrize("written", ["C10", "10C", "CT", "TC", "c10", " C 10"])
def test_a_lead_may_be_written_either_way_round(written):
    assert plays(entry(1, LeadCard=written))[0].lead == Card(Strain.CLUBS, "T")


@pytest.mark.parametrize("written", ["", None, "S", "S1", "NA", "SAK"])
def test_a_lead_that_is_not_a_card_leaves_the_contract(written):
    assert plays(entry(1, LeadCard=written)) == [FOUR_SPADES]


@pytest.mark.parametrize(
    "fault",
    [{"Contract": "8 S"}, {"Result": "+4"}, {"Result": "-11"}, {"Result": ""}, {"NS/EW": "NE"}],
    ids=str,
)
def test_a_contract_that_cannot_be_read_is_named_and_not_guessed(fault):
    log, problems = read(bws_file([entry(1, Board=9, Table=4, **fault)]), read_bws)
    assert log.entries[0].play is None
    assert "board 9 at table A4" in problems["bws-contract-unreadable"]


def test_declarer_may_be_known_only_by_side():
    assert [play.declarer for play in plays(entry(1, **{"NS/EW": "EW"}))] == [Side.EW]


def test_the_highest_id_wins_wherever_it_is_stored():
    wrong = {"Contract": "4 H"}
    assert plays(entry(12), entry(10, **wrong), entry(11, Erased=True, **wrong)) == [FOUR_SPADES]


def test_an_erasure_takes_the_unmarked_entry_with_it():
    assert plays(entry(1), entry(2, Erased=True, Remarks="Result erased")) == []


def test_the_date_is_the_day_most_results_were_entered():
    test_entry = entry(1, Board=3, DateLog=dt.datetime(2026, 2, 1))
    log, _ = read(bws_file([test_entry, entry(2), entry(3, Board=2)]), read_bws)
    assert log.date == dt.date(2026, 3, 2)


def test_sections_share_a_hand_record_only_when_their_deals_are_the_same():
    sets = {1: made_deals(1, 2), 2: {1: made_deal(33)}, 3: made_deals(1, 2)}
    log, problems = read(bws_file([], deals=sets, letters="ABC"), read_bws)
    assert [(r.sections, deals(r)) for r in log.hand_records] == [(("A", "C"), sets[1]), (("B",), sets[2])]
    assert problems == {}


def test_an_incomplete_deal_costs_only_that_board():
    log, problems = read(
        bws_file([entry(1)], deals={1: {1: str(made_deal(1))[:-1], 2: made_deal(2)}}), read_bws
    )
    assert (len(log.entries), deals(log.hand_records[0])) == (1, made_deals(2))
    assert "section A, board 1: West has 12 cards" in problems["deal-incomplete"]


def test_damage_to_the_deals_leaves_the_results():
    file = bws([entry(1)], deals={1: made_deals(1)})
    file.pages[file.definition_pages["HandRecord"]][0] = 0
    log, problems = read(bytes(file), read_bws)
    assert (len(log.entries), log.hand_records, list(problems)) == (1, (), ["bws-partly-damaged"])


def test_a_lost_page_of_results_is_reported_and_the_rest_kept():
    file = bws([entry(number, Board=number) for number in range(1, 11)])
    file.pages[file.data_pages["ReceivedData"][0]][:] = bytes(file.size)
    log, problems = read(bytes(file), read_bws)
    assert ([entry.board for entry in log.entries], list(problems)) == ([9, 10], ["bws-partly-damaged"])


def test_the_tables_of_players_are_never_opened():
    file = bws([entry(1)])
    for table in ("PlayerNames", "PlayerNumbers"):
        file.add_table(table, {"Name": str}, [{"Name": "Ann Abel"}])
        file.pages[file.definition_pages[table]][0] = 0  # opening it would fail
    log, problems = read(bytes(file), read_bws)
    assert (len(log.entries), problems) == (1, {})


def test_a_results_table_without_contracts_is_refused():
    file = JetFile()
    file.add_table("Section", {"ID": int, "Letter": str}, [])
    file.add_table("ReceivedData", {name: kind for name, kind in RECEIVED.items() if name != "Contract"}, [])
    assert refusal(bytes(file)) == "bws-damaged"


@pytest.mark.parametrize("length", [19, 2048, 9000])
def test_a_file_cut_short_is_refused(length):
    assert refusal(bws_file([entry(1)])[:length]) == "bws-damaged"


def test_an_encrypted_file_is_refused():
    file = bws([])
    file.pages[0][0x40] ^= 1
    assert refusal(bytes(file)) == "bws-encrypted"


def test_too_many_results_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "RESULTS", 2)
    assert refusal(bws_file([entry(1), entry(2), entry(3)])) == "bws-too-large"
