import csv
import json
import random
import re

import pytest

from acblmerge.analysis.par import par
from acblmerge.model import scoring
from acblmerge.model.cards import SEATS, Seat, Vulnerability
from acblmerge.model.contracts import PassOut, Play
from acblmerge.model.double_dummy import TABLE_ORDER, Par, TrickTable
from tests.support.analysis import PUBLISHED_TABLE
from tests.support.auction import brute_force_par


def written(result):
    return [f"{item.contract} {''.join(item.declarers)} {item.tricks_taken}" for item in result.contracts]


def from_dds(contracts):
    """Rewrite DDS's `1S-EW+2` as `3S EW 9`, and its `4S*-EW-1` as `4SX EW 9`."""
    rewritten = []
    for text in contracts:
        level, strain, star, seats, extra = re.fullmatch(r"(\d)(.)(\*?)-(\w+)([+-]\d+)?", text).groups()
        tricks = int(level) + 6 + int(extra or 0)
        contract = f"{max(int(level), tricks - 6)}{strain.replace('N', 'NT')}{star and 'X'}"
        rewritten.append(f"{contract} {seats} {tricks}")
    return sorted(rewritten)


def edge_cases(corpus):
    cases = json.loads((corpus / "par" / "edge-cases.json").read_text(encoding="utf-8"))
    assert len(cases) == 17
    return [(case, TrickTable(tuple(case["tricks"][a][b] for a, b in TABLE_ORDER))) for case in cases]


def test_published_board():
    result = par(PUBLISHED_TABLE, Seat.WEST, Vulnerability.BOTH)
    assert (result.ns_score, written(result), result.if_other_side_opens) == (-140, ["3S EW 9"], None)


def test_score_and_contracts_equal_dds_on_3000_deals(corpus):
    lines = (corpus / "par" / "dds-3000.tsv").read_text(encoding="utf-8").splitlines()
    rows = list(csv.DictReader(lines, delimiter="\t"))
    assert len(rows) == 3000
    for row in rows:
        result = par(
            TrickTable.parse(row["DoubleDummyTricks"]), Seat(row["dealer"]), Vulnerability(row["vul"])
        )
        expected = (int(row["par_ns"]), from_dds(row["par_contracts"].split()))
        assert (result.ns_score, sorted(written(result))) == expected, row


def test_edge_cases_equal_dds(corpus):
    for case, table in edge_cases(corpus):
        if "dds_PAR2" in case:
            result = par(table, Seat(case["dealer"]), Vulnerability(case["vul"]))
            expected = (case["par_ns"], from_dds(case["dds_PAR2"][1:]))
            assert (result.ns_score, sorted(written(result))) == expected, case
            # DDS also gives each side's score if it speaks first.
            ns_first, ew_first = (int(text.split()[1]) for text in case["dds_PAR"][:2])
            other = result.if_other_side_opens or result
            assert {result.ns_score, other.ns_score} == {ns_first, -ew_first}, case
        else:
            for vulnerability, scores in case["par_ns_by_vul_and_dealer_from_dds"].items():
                found = {seat: par(table, seat, Vulnerability(vulnerability)).ns_score for seat in SEATS}
                assert found == scores, case


def test_board_is_passed_out_when_nothing_makes():
    assert par(TrickTable((6,) * 20), Seat.NORTH, Vulnerability.NONE) == Par(0, ())


@pytest.mark.parametrize(("dealer", "ns_score"), [("N", 90), ("E", -90), ("S", 90), ("W", -90)])
def test_first_to_bid_wins_when_everyone_makes_one_notrump(dealer, ns_score):
    result = par(TrickTable.parse("76666" * 4), Seat(dealer), Vulnerability.NONE)
    other = result.if_other_side_opens
    assert (result.ns_score, other.ns_score) == (ns_score, -ns_score)
    assert sorted(written(result) + written(other)) == ["1NT EW 7", "1NT NS 7"]


def test_dealers_side_loses_the_race_when_only_his_partner_makes():
    north_and_east_make = TrickTable.parse("76666" + "66666" + "76666" + "66666")
    result = par(north_and_east_make, Seat.WEST, Vulnerability.NONE)
    assert (written(result), written(result.if_other_side_opens)) == (["1NT N 7"], ["1NT E 7"])


def test_each_sacrifice_names_the_seat_that_takes_the_tricks():
    # North-South make 2S. East is down one in 3C, and West in 3H; from the other seat each is down two.
    table = TrickTable.parse("58555" * 2 + "55758" + "55857")
    result = par(table, Seat.NORTH, Vulnerability.NONE)
    assert (result.ns_score, written(result)) == (100, ["3CX E 8", "3HX W 8"])


def test_three_notrump_is_not_par_beside_five_diamonds_when_there_is_a_save_between():
    table = TrickTable.parse("948b9" * 2 + "48524" * 2)
    assert written(par(table, Seat.NORTH, Vulnerability.NONE)) == ["5D NS 11"]
    assert written(par(table, Seat.NORTH, Vulnerability.EW)) == ["3NT NS 9", "5D NS 11"]


def random_table(seed):
    """Partners often differ and the sides' tricks need not add up to 13, far more than in real deals."""
    generator = random.Random(seed)
    ns = [generator.randint(3, 10 + seed % 4) for _ in range(5)]
    rows = [ns, ns, [13 - tricks for tricks in ns], [13 - tricks for tricks in ns]]
    wobble = (0, 0, 0, -1, -1, 1)
    return TrickTable(tuple(min(13, max(0, n + generator.choice(wobble))) for row in rows for n in row))


def seats_taking_its_tricks(table, play):
    seats = play.declarer.side.seats
    return tuple(seat for seat in seats if table.tricks(seat, play.contract.strain) == play.tricks_taken)


@pytest.mark.parametrize("seed", range(15))
def test_whole_list_equals_a_brute_force_auction_for_every_dealer_and_vulnerability(seed):
    table = random_table(seed)
    for vulnerability in Vulnerability:
        brute_force = brute_force_par(table, vulnerability)
        scores = {brute_force(dealer)[0] for dealer in SEATS}
        for dealer in SEATS:
            result = par(table, dealer, vulnerability)
            ns_score, finals = brute_force(dealer)
            assert result.ns_score == ns_score
            expected = {(f.contract, seats_taking_its_tricks(table, f), f.tricks_taken) for f in finals}
            assert {(c.contract, c.declarers, c.tricks_taken) for c in result.contracts} == expected
            assert (result.if_other_side_opens is not None) == (len(scores) > 1)


def test_even_an_impossible_table_has_a_par_contract_that_gives_the_score():
    generator = random.Random(1)
    for _ in range(500):
        table = TrickTable(tuple(generator.randint(0, 13) for _ in range(20)))
        result = par(table, generator.choice(SEATS), Vulnerability.NS)
        plays = [Play(c.contract, c.declarers[0], c.tricks_taken) for c in result.contracts] or [PassOut()]
        assert {scoring.ns_score(play, Vulnerability.NS) for play in plays} == {result.ns_score}
