"""The solver and the rules that the table plays by, as modules in a browser."""

import itertools
import os
import random
from dataclasses import asdict, replace

import pytest

from acblmerge.model.cards import Strain
from acblmerge.model.contracts import Contract, Doubling
from acblmerge.model.scoring import declarer_score
from tests.support.browsing import Visitor
from tests.support.positions import (
    PUBLISHED,
    RANKS,
    STRAINS,
    SUITS,
    Played,
    deal_hands,
    endplay_values,
    hands_of,
    page_values,
    seeded_position,
    table_modules,
)

POSITIONS = int(os.environ.get("ACBLMERGE_POSITIONS", "100"))


# Interlocking voids, which take the solver many seconds.
SLOW = Played(hands_of(".Q853.AJ962.KT74 AJ962..KT74.Q853 KT74.AJ962.Q853. Q853.KT74..AJ962"), "NT", 2, [])


@pytest.fixture(scope="module")
def page(browser):
    visitor = Visitor(browser)
    with table_modules(visitor.visit("about:blank")) as page:
        yield page
    visitor.close()
    assert [fault for fault in visitor.faults if "404" not in fault] == []  # there is no icon


def test_every_card_has_endplays_value(page):
    for seed in range(POSITIONS):
        played = seeded_position(seed)
        assert page_values(page, played)[0] == endplay_values(played), f"seed {seed}"


@pytest.mark.parametrize(("strain", "tricks"), [("S", 13), ("H", 0), ("NT", 0)])
def test_each_hand_holds_a_whole_suit(page, strain, tricks):
    played = Played([[suit + rank for rank in RANKS] for suit in SUITS], strain, 0, [])
    assert page_values(page, played)[0] == {"H" + rank: tricks for rank in RANKS}


def test_what_was_proved_earlier_in_a_hand_stays_true(page):
    chance = random.Random(1)
    played = Played(deal_hands(chance), "H", 1, [])
    for _ in range(52):
        values = page_values(page, played)[0]
        assert values == endplay_values(played)
        played.line.append(chance.choice(sorted(values)))


def test_a_long_search_leaves_the_page_free_and_gives_way_to_the_next_question(page):
    values, answered = page.evaluate(
        """async ([slow, next]) => {
            let answered = false;
            solver.values(positionOf(slow)).then(() => (answered = true));
            await new Promise(resolve => setTimeout(resolve, 50));
            const busy = solver.worker;
            solver.interrupt();
            const values = await solver.values(positionOf(next));
            return [Object.fromEntries(values), answered || solver.worker === busy];
        }""",
        [asdict(SLOW), asdict(PUBLISHED)],
    )
    assert values == endplay_values(PUBLISHED)
    assert not answered


def test_costly_cards_are_those_that_change_endplays_result(page):
    chance, line, expected = random.Random(2), [], []
    for index in range(30):
        values = endplay_values(replace(PUBLISHED, line=line))
        card = chance.choice(sorted(values))
        seat = next(seat for seat, hand in enumerate(PUBLISHED.hands) if card in hand)
        best = (max if seat % 2 else min)(values.values())
        if values[card] != best:
            better = {each for each in values if values[each] == best}
            expected.append((index, card, seat, abs(values[card] - best), better))
        line.append(card)
    found = page.evaluate(
        "played => table.costlyCards(solver, gameOf(played), played.line)",
        asdict(replace(PUBLISHED, line=line)),
    )
    assert len(expected) > 2
    assert [(c["index"], c["card"], c["seat"], c["tricks"], set(c["better"])) for c in found] == expected


@pytest.mark.parametrize(
    ("line", "choices", "expected"),
    [
        ("H3", "HK HT H4 H2", "H2"),
        ("H3 H2 H7", "HA HJ", "HJ"),
        ("D3 D4", "DA DK DJ D8", "DJ"),
        ("D3 D4 DK D2 DA D9 DQ D5 DJ", "ST S9 S2 C2", "S9"),
        ("H3 H2 H7 HJ", "SA S2 HA C2", "SA"),
    ],
    ids=["second-hand-low", "wins-cheaply", "third-hand-high", "ruffs-just-high-enough", "draws-trumps"],
)
def test_among_equal_cards_the_computer_plays_the_natural_one(page, line, choices, expected):
    chosen = page.evaluate(
        "([played, cards]) => table.naturalCard(positionOf(played), new Map(cards.map(card => [card, 9])))",
        [asdict(replace(PUBLISHED, line=line.split())), choices.split()],
    )
    assert chosen == expected


def test_the_table_scores_every_result_as_the_build_does(page):
    cases = list(itertools.product(range(1, 8), STRAINS, ("", "X", "XX"), range(14), (False, True)))
    scores = page.evaluate(
        """cases => cases.map(
            ([level, strain, doubled, ...rest]) => table.declarerScore({level, strain, doubled}, ...rest))""",
        [list(case) for case in cases],
    )
    assert scores == [
        declarer_score(Contract(level, Strain(strain), Doubling(doubled)), tricks, vulnerable)
        for level, strain, doubled, tricks, vulnerable in cases
    ]
