"""A result's parts: the contract, the lead and the play."""

import json
from dataclasses import replace
from decimal import Decimal

import pytest
from msgspec import structs

from acblmerge.analysis.coaching.accounts import amounts
from acblmerge.analysis.coaching.splits import parts_of, split_board, split_event
from acblmerge.analysis.coaching.yardstick import Unit
from acblmerge.exports.results_json import write_results_json
from acblmerge.model.accounts import Topic
from acblmerge.model.boards import Board
from acblmerge.model.cards import Side, vulnerability_of
from acblmerge.model.scoring import ns_score
from tests.support import small_events
from tests.support.coaching import WITH_CONTRACTS, unsolved_event
from tests.support.event_pages import events_at
from tests.support.small_events import play, result


def first_table(*plays):
    """Matchpoint these results of board 1, and split the first."""
    scores = [ns_score(play(each), vulnerability_of(1)) for each in plays]
    top = len(plays) - 1
    points = [sum(score > other for other in scores) + (scores.count(score) - 1) / 2 for score in scores]
    lines = zip(scores, points, plays, strict=True)
    results = tuple(result("A1", "A2", score, own, top - own, play(text)) for score, own, text in lines)
    return split_board(Board.numbered(1, results), Unit.PERCENT, Decimal(top))[0]


@pytest.mark.parametrize(
    ("plays", "ns", "ew"),
    [
        (["3H N 10", "4H N 10", "4H N 10"], {Topic.BIDDING: -50}, {Topic.OPPONENTS: 50}),
        (["4H N 9", "4H N 10", "4H N 10"], {Topic.DECLARER_PLAY: -50}, {Topic.DEFENSE: 50}),
        (["4HX N 9", "4H N 9", "4H N 9"], {Topic.OPPONENTS: -50}, {Topic.BIDDING: 50}),
        # With nine tricks, like the others, the game would have been a bottom. Ten made it a top.
        (
            ["4H N 10", "3H N 9", "3H N 9"],
            {Topic.BIDDING: -50, Topic.DECLARER_PLAY: 100},
            {Topic.OPPONENTS: 50, Topic.DEFENSE: -100},
        ),
        (["2S E 8", "3H N 9", "3H N 9"], {Topic.BIDDING: -50}, {Topic.OPPONENTS: 50}),
    ],
    ids=["missed-game", "dropped-trick", "doubled", "overbid-and-made", "sold-out"],
)
def test_each_side_answers_for_what_it_did(plays, ns, ew):
    split = first_table(*plays)
    for side, expected in ((Side.NS, ns), (Side.EW, ew)):
        assert {topic: round(own) for topic, own in amounts(split, side).items() if round(own)} == expected


def test_the_lead_has_the_trick_that_it_gave_away():
    board = small_events.howell().groups[0].boards[0]
    (solved,) = board.analysis.leads
    after = tuple((card, 10 if str(card) == "S4" else 9) for card, _ in solved.tricks_after)
    analysis = replace(board.analysis, leads=(replace(solved, tricks_after=after),))
    results = (
        result("A1", "A2", -170, 0, 3, play("3S W 10", "S4")),
        *(result("A3", "A4", -140, 2, 1, play("3S W 9", "H3")) for _ in range(3)),
    )
    board = structs.replace(board, analysis=analysis, results=results)
    parts = split_board(board, Unit.PERCENT, Decimal(3))[0].parts
    assert parts.lead < -30 < parts.play
    assert abs(parts.contract) < 2


def test_rulings_and_unknown_contracts_have_no_parts():
    event = small_events.howell()
    boards = json.loads(write_results_json(event, parts_of(split_event(event))))["boards"]
    split = [["parts" in each for each in board["results"]] for board in boards]
    assert split == [[True] * 4, [False, True, False, False], [False] * 4, [False]]


@pytest.mark.parametrize("game", WITH_CONTRACTS)
def test_on_every_real_result_the_parts_add_up_for_both_sides(corpus, game):
    event = events_at(corpus / game)[0] if game.endswith("01-26") else unsolved_event(corpus / game)
    splits = split_event(event)
    document = json.loads(write_results_json(event, parts_of(splits)))
    boards = [(group, board) for group in event.groups for board in group.boards]
    checked = 0
    for (group, board), written in zip(boards, document["boards"], strict=True):
        top, own = group.top_on(board), splits.get((group.sections, board.number), ())
        for line, split in zip(written["results"], own, strict=False):
            assert "parts" in line or not line.get("contract")
            if split:
                ns, ew = (line[f"{side}_matchpoints"] for side in ("ns", "ew"))
                ns, ew = (100 * each / float(top) - 50 if top else each for each in (ns, ew))
                assert sum(line["parts"].values()) == pytest.approx(ns, abs=0.001)
                other_table = split.parts.other_table or 0
                assert sum(amounts(split, Side.NS).values()) + other_table == pytest.approx(ns)
                # The scoring program rounds each side's points on its own.
                assert sum(amounts(split, Side.EW).values()) - other_table == pytest.approx(ew, abs=0.3)
                checked += 1
    assert checked >= 90
