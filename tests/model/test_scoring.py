import pytest

from acblmerge.model.cards import Seat, Strain, Vulnerability, dealer_of, vulnerability_of
from acblmerge.model.contracts import Contract, Doubling, PassOut, Play
from acblmerge.model.scoring import declarer_score, ns_score

# Law 77, made exactly, levels 1 to 7: (not vulnerable, vulnerable).
MADE = {
    ("CD", ""): ([70, 90, 110, 130, 400, 920, 1440], [70, 90, 110, 130, 600, 1370, 2140]),
    ("HS", ""): ([80, 110, 140, 420, 450, 980, 1510], [80, 110, 140, 620, 650, 1430, 2210]),
    ("N", ""): ([90, 120, 400, 430, 460, 990, 1520], [90, 120, 600, 630, 660, 1440, 2220]),
    ("CD", "X"): ([140, 180, 470, 510, 550, 1090, 1630], [140, 180, 670, 710, 750, 1540, 2330]),
    ("HS", "X"): ([160, 470, 530, 590, 650, 1210, 1770], [160, 670, 730, 790, 850, 1660, 2470]),
    ("N", "X"): ([180, 490, 550, 610, 670, 1230, 1790], [180, 690, 750, 810, 870, 1680, 2490]),
    ("CD", "XX"): ([230, 560, 640, 720, 800, 1380, 1960], [230, 760, 840, 920, 1000, 1830, 2660]),
    ("HS", "XX"): ([520, 640, 760, 880, 1000, 1620, 2240], [720, 840, 960, 1080, 1200, 2070, 2940]),
    ("N", "XX"): ([560, 680, 800, 920, 1040, 1660, 2280], [760, 880, 1000, 1120, 1240, 2110, 2980]),
}
OVERTRICK = {"X": (100, 200), "XX": (200, 400)}
# One, two, three, four and thirteen down.
DOWN = {
    "": ([50, 100, 150, 200, 650], [100, 200, 300, 400, 1300]),
    "X": ([100, 300, 500, 800, 3500], [200, 500, 800, 1100, 3800]),
    "XX": ([200, 600, 1000, 1600, 7000], [400, 1000, 1600, 2200, 7600]),
}


@pytest.mark.parametrize(("strains", "doubling"), MADE)
@pytest.mark.parametrize("vulnerable", [False, True])
def test_every_making_contract_scores_as_the_laws_say(strains, doubling, vulnerable):
    overtrick = OVERTRICK[doubling][vulnerable] if doubling else 20 if strains == "CD" else 30
    for letter in strains:
        for level, score in enumerate(MADE[strains, doubling][vulnerable], 1):
            contract = Contract(level, Strain(letter.replace("N", "NT")), Doubling(doubling))
            for extra in range(8 - level):
                assert declarer_score(contract, level + 6 + extra, vulnerable) == score + extra * overtrick


@pytest.mark.parametrize("doubling", DOWN)
@pytest.mark.parametrize("vulnerable", [False, True])
def test_undertricks_cost_what_the_laws_say(doubling, vulnerable):
    contract = Contract(7, Strain.SPADES, Doubling(doubling))
    penalties = [-declarer_score(contract, 13 - down, vulnerable) for down in (1, 2, 3, 4, 13)]
    assert penalties == DOWN[doubling][vulnerable]


def test_the_sign_and_the_vulnerability_follow_declarers_side():
    four_spades = Contract(4, Strain.SPADES)
    assert ns_score(Play(Contract(2, Strain.SPADES), Seat.SOUTH, 9), Vulnerability.NONE) == 140
    assert ns_score(Play(four_spades, Seat.WEST, 10), Vulnerability.NS) == -420
    assert ns_score(Play(four_spades, Seat.EAST, 9), Vulnerability.EW) == 100
    assert ns_score(PassOut(), Vulnerability.BOTH) == 0


def test_dealer_and_vulnerability_follow_law_2():
    law = {"None": (1, 8, 11, 14), "NS": (2, 5, 12, 15), "EW": (3, 6, 9, 16), "All": (4, 7, 10, 13)}
    for vulnerability, numbers in law.items():
        assert {vulnerability_of(n + offset) for n in numbers for offset in (0, 16, 32)} == {vulnerability}
    assert "".join(dealer_of(number) for number in (1, 2, 3, 4, 5, 34)) == "NESWNE"
