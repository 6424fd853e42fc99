"""A contract's chances and the verdicts on opening leads, in a browser."""

import itertools
import random
from collections import Counter
from dataclasses import asdict, replace
from math import comb, sqrt
from statistics import fmean, pvariance

import pytest
from msgspec import structs
from playwright.sync_api import expect

from acblmerge.model.boards import Board
from acblmerge.model.cards import Deal
from tests.support import small_events
from tests.support.browsing import Visitor, accessibility_faults
from tests.support.event_pages import go_to, publish, table_text
from tests.support.layout import large_text_faults
from tests.support.positions import (
    PACK,
    PUBLISHED,
    Played,
    endplay_deal,
    endplay_makes,
    hands_of,
    points,
    table_modules,
)

# Against 3NT by South, West has nine hearts to cash. Whatever else he leads, declarer has the rest.
NINE_HEARTS = "KQJ.43.KQJ9.KQJ9 T987.2.8765.8765 A654.5.AT43.AT43 32.AKQJT9876.2.2"
LEADERS_LAYOUTS = """([played, suit, count]) => {
    const [game, leader] = [gameOf(played), (played.declarer + 1) % 4];
    const assumed = table.assumptionsFor(game, suit);
    const deal = table.dealerForLeader(game.hands[leader], leader, assumed);
    return [assumed.sentences, Array.from({length: count}, (_, index) => deal(index))];
}"""


@pytest.fixture(scope="module")
def modules(browser):
    visitor = Visitor(browser)
    with table_modules(visitor.visit("about:blank")) as page:
        yield page
    visitor.close()


@pytest.fixture(scope="module")
def nine_hearts_page(tmp_path_factory):
    """A deal on which every layout is solved at once."""
    result, play = small_events.result, small_events.play
    results = (
        result("A1", "A2", -250, 0, 3, play("3NT S 4", "HA")),
        result("A3", "A4", 520, 3, 0, play("3NT S 13", "S3")),
        result("A5", "A6", 400, 1.5, 1.5, play("5D N 11")),
        result("A7", "A8", 400, 1.5, 1.5, play("3NT N 9")),
    )
    board = structs.replace(Board.numbered(1, results), deal=Deal.parse(f"N:{NINE_HEARTS}"))
    event = small_events.event([small_events.entry(n) for n in range(1, 9)], (board,), top=3)
    return publish(tmp_path_factory.mktemp("hearts"), event)


def declarers_layouts(page, played, count):
    return page.evaluate(
        """([{hands, declarer}, length]) =>
            Array.from({length}, (_, index) => table.layoutForDeclarer(hands, declarer, index))""",
        [asdict(played), count],
    )


def length(hand, suit):
    return sum(card[0] == suit for card in hand)


def swapped(played, *pairs):
    other = dict(pairs) | {b: a for a, b in pairs}
    return replace(played, hands=[[other.get(card, card) for card in hand] for hand in played.hands])


def test_a_layout_keeps_declarers_side_and_splits_the_rest_by_the_odds(modules):
    layouts = declarers_layouts(modules, PUBLISHED, 1500)
    assert all(hands[1::2] == PUBLISHED.hands[1::2] for hands in layouts)
    assert all(sorted(itertools.chain(*hands)) == sorted(PACK) for hands in layouts)
    for held, seen in Counter(length(hands[0], "S") for hands in layouts).items():  # of five trumps
        share = comb(5, held) * comb(21, 13 - held) / comb(26, 13)
        assert abs(seen - 1500 * share) < 3.5 * sqrt(1500 * share)
    assert declarers_layouts(modules, swapped(PUBLISHED, ("CA", "C8")), 5) == layouts[:5]


def test_odds_are_endplays_on_the_same_layouts(modules):
    layouts = declarers_layouts(modules, PUBLISHED, 20)
    ours = modules.evaluate(
        """async layouts => {
            const pool = new table.SolverPool();
            const contract = {level: 2, strain: "S", declarer: 3};
            const {results} = await table.survey(20, index => pool.makes({contract, hands: layouts[index]}));
            return pool.close(), results;
        }""",
        layouts,
    )
    assert ours == endplay_makes([endplay_deal(replace(PUBLISHED, hands=hands))[0] for hands in layouts], 2)
    assert len(set(ours)) == 2


def test_a_freak_layout_is_given_up_and_the_next_is_still_right(modules):
    freak = hands_of(".Q853.AJ962.KT74 AJ962..KT74.Q853 KT74.AJ962.Q853. Q853.KT74..AJ962")
    answers, stopped = modules.evaluate(
        """async ([freak, fair]) => {
            const pool = Object.assign(new table.SolverPool(), {size: 1, mostPositions: 200000});
            const answers = [await pool.leads(gameOf(freak))];
            for (const level of [3, 4]) answers.push(await pool.makes({...fair, contract: {...fair, level}}));
            return pool.close(), [answers, await table.survey(200, () => null)];
        }""",
        [asdict(Played(freak, "NT", 2, [])), asdict(PUBLISHED)],
    )
    assert answers == [None, True, False]
    assert stopped == {"results": [], "givenUp": 12, "finished": True}


def test_the_leaders_layouts_are_a_fair_sample_of_the_deals_that_fit_what_is_said(modules):
    sentences, layouts = modules.evaluate(LEADERS_LAYOUTS, [asdict(PUBLISHED), "", 600])
    assert sentences == [
        "Declarer, West, has 6 to 10 points and 6 or more spades.",
        "Dummy, East, has at most 2 spades.",
        "Declarer and dummy have 17 to 21 points together.",
    ]

    def fits(east, west):
        in_strength = 6 <= points(west) <= 10 and 17 <= points(east + west) <= 21
        return length(west, "S") >= 6 and length(east, "S") <= 2 and in_strength

    assert all(hands[0] == PUBLISHED.hands[0] and fits(hands[1], hands[3]) for hands in layouts)
    assert all(sorted(itertools.chain(*hands)) == sorted(PACK) for hands in layouts)
    chance, unseen, plain = random.Random(0), [*itertools.chain(*PUBLISHED.hands[1:])], []
    while len(plain) < 200:
        cards = chance.sample(unseen, 26)
        if fits(cards[:13], cards[13:]):
            plain.append([[], cards[:13], [], cards[13:]])
    for seat, measure in itertools.product((1, 3), (points, *(lambda h, s=s: length(h, s) for s in "SHD"))):
        ours, theirs = ([measure(hands[seat]) for hands in sample] for sample in (layouts, plain))
        assert abs(fmean(ours) - fmean(theirs)) < 3.5 * sqrt(pvariance(theirs) * (1 / 600 + 1 / 200))


def test_the_leaders_layouts_do_not_know_where_the_cards_lie(modules):
    moved = swapped(PUBLISHED, ("HK", "H8"), ("DK", "D4"), ("ST", "S7"))
    first, second = (modules.evaluate(LEADERS_LAYOUTS, [asdict(p), "D", 20]) for p in (PUBLISHED, moved))
    assert first == second
    assert first[0][-1] == "Partner, South, has 5 or more diamonds."
    assert all(length(hands[2], "D") >= 5 for hands in first[1])


@pytest.mark.parametrize(
    ("tricks", "real", "verdict"),
    [
        ([10] * 80 + [11] * 20, 10, "sound"),
        ([10] * 80 + [11] * 20, 11, "unlucky"),
        ([10] * 70 + [11] * 30, 10, "poor"),
        ([9] * 10 + [11] * 90, 10, "sound"),
        ([9] * 2 + [11] * 98, 10, "poor"),
    ],
    ids=["close", "close-but-cost", "behind-though-it-cost-nothing", "the-way-to-beat-it", "a-faint-hope"],
)
def test_a_leads_verdict_against_one_that_always_holds_game_to_ten_tricks(modules, tricks, real, verdict):
    said = modules.evaluate(
        """([tricks, real]) => {
            const values = taken => new Map([["SA", taken], ["H2", 10]]);
            const leads = table.leadRecords(tricks.map(values), 4);
            return table.verdictOn(leads[0], leads, tricks.length, values(real));
        }""",
        [tricks, real],
    )
    assert said == verdict


def test_a_board_leads_to_its_commonest_contracts_chances_beside_the_others(look_at, nine_hearts_page):
    page = look_at(nine_hearts_page, width=360)
    page.click("[href='#odds-1']")
    answer = page.locator("[data-layouts]")
    expect(answer).to_have_attribute("data-layouts", "400", timeout=120_000)
    # Declarer has twelve tricks on top, and makes only if the hearts are blocked.
    assert int(answer.get_attribute("data-makes")) < 20
    expect(page.locator(".study")).to_contain_text(
        "3 tables played it, and 2 made it. On the real deal, best defense"
    )
    expect(page.locator(".contracts .gauge")).to_have_count(2, timeout=120_000)
    rows = table_text(page, ".contracts tbody tr")
    assert [(row[0][0], row[2]) for row in rows] == [("3", "2 of 3"), ("5", "1 of 1")]
    assert accessibility_faults(page, "#card-table") == []
    page.click(".contracts a")
    assert page.url.endswith("#odds-1-5DN")
    page.go_back()
    expect(page.locator("#card-table")).to_have_count(0)


def test_each_of_the_13_leads_gets_its_verdict(look_at, nine_hearts_page):
    page = look_at(f"{nine_hearts_page.as_uri()}#leads-1-3NTS-S3", width=360)
    expect(page.locator("[data-verdict]")).to_contain_text("is a poor lead", timeout=120_000)
    expect(page.locator("[data-layouts]")).to_have_attribute("data-layouts", "200")
    rows = table_text(page, ".leads tbody tr")
    assert [row[3] for row in rows] == ["poor"] * 2 + ["sound"] * 9 + ["poor"] * 2
    assert rows[2][0].endswith("1 table") and rows[2][2] == "100%"
    expect(page.locator(".study")).to_contain_text("still played double dummy")
    page.add_style_tag(content="main, .masthead, .site-footer { display: none }")  # it lies over them
    assert large_text_faults(page) == []


def test_the_workers_stop_when_she_leaves(look_at, howell_page):
    page = look_at(f"{howell_page.as_uri()}#leads-4-4SW")
    page.wait_for_selector(".gauge")
    page.evaluate(
        """() => {
            const {terminate} = Worker.prototype;
            window.stopped = 0;
            Worker.prototype.terminate = function () { stopped++, terminate.call(this) };
        }"""
    )
    running = len(page.workers)
    page.keyboard.press("Escape")
    expect(page.locator("#card-table")).to_have_count(0)
    assert page.evaluate("stopped") == running > 0


def test_without_the_solver_it_says_so(look_at, howell_page):
    page = look_at(howell_page)
    page.evaluate("delete window.Worker")
    for view in ("odds", "leads"):
        go_to(page, f"{view}-4-4SW")
        expect(page.locator("#card-table .notice")).to_contain_text("will not run the solver")
