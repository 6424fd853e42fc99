import pytest

from acblmerge.model.boards import Mark
from acblmerge.model.contracts import PassOut
from acblmerge.readers.bws import read_bws
from acblmerge.readers.jet import Database
from acblmerge.support.problems import Problems
from sample_data.simulation import PairsGame, Special, shuffled_deals
from sample_data.writers.bws import write_bws

DEALS = shuffled_deals(15)
SPECIALS = [Special(2, play=PassOut()), Special(3, Mark.AVERAGE_MINUS, Mark.AVERAGE_PLUS)]
EVENT = PairsGame(tables=5, sections="AB", half_table=True, deals=DEALS, leads=True, specials=SPECIALS).play()


@pytest.mark.parametrize("options", [{"jet": 3}, {"jet": 4}, {"rank_first": True}], ids=str)
def test_contracts_leads_and_deals_read_back_equal(options):
    problems = Problems()
    log = read_bws(write_bws([EVENT], hand_record=True, corrected_boards=[1], **options), "a.bws", problems)
    assert {(e.section, e.board, f"{e.ns_pair}N", e.round, e.table): e.play for e in log.entries} == {
        (r.section, board.number, r.ns.entry[1:], r.round, r.table): r.play
        for board in EVENT.boards()
        for r in board.results
    }
    assert [entry.remark for entry in log.entries if entry.remark] == ["40%-60%"]
    assert [{board.number: board.deal for board in record.boards} for record in log.hand_records] == [DEALS]
    assert (log.date, list(problems)) == (EVENT.heading.date, [])


def test_a_correction_is_the_wrong_entry_then_its_erasure_then_the_right_one():
    database = Database(write_bws([EVENT], corrected_boards=[1]))
    wrong, erasure, right = database.read("receiveddata", ("board", "result", "erased"), 1000).rows[:3]
    assert [(row["board"], row["erased"]) for row in (wrong, erasure, right)] == [(1, 0), (1, 1), (1, 0)]
    assert wrong["result"] == erasure["result"] != right["result"]
