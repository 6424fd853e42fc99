from dataclasses import replace

import pytest
from msgspec import structs

from acblmerge.analysis.careers import board_averages, careers
from acblmerge.merge.assemble import assemble
from acblmerge.model.summaries import summarise
from acblmerge.model.tallies import Aspect, slams_made
from acblmerge.readers.sources import read_source
from tests.support.corpus import expected_events


def averages(event):
    """By name."""
    entries = [
        structs.replace(
            entry, players=tuple(structs.replace(player, person=player.name) for player in entry.players)
        )
        for entry in event.entries
    ]
    summary = summarise(replace(event, entries=tuple(entries)))
    return {career.player.name: board_averages(career.games) for career in careers([summary])}


def mean(values):
    return pytest.approx(sum(values) / len(values), abs=0.01)


@pytest.fixture(scope="module", params=["2026-01-19", "2026-01-26"])
def real(corpus, request):
    folder = corpus / "complete" / request.param
    [game] = assemble([read_source(path) for path in sorted(folder.iterdir())]).games
    return game.events[0], expected_events(game.results.path)[0]


def test_each_player_s_kinds_of_board_match_the_real_contracts(real):
    event, expected = real
    percents = {}
    for board in expected["boards"]:
        played = [result for result in board["results"] if result.get("contract")]
        bids = [result["contract"].rstrip("X") for result in played]
        slams = sum(bid[0] in "67" for bid in bids)
        games = sum(bid[0] in "567" or bid in ("3NT", "4NT", "4H", "4S") for bid in bids)
        kind = (
            Aspect.SLAM
            if 3 * slams >= len(bids)
            else Aspect.GAME
            if 3 * games >= len(bids)
            else Aspect.PARTSCORE
        )
        for result in played:
            both = result["ns_matchpoints"] + result["ew_matchpoints"]
            for side in ("ns", "ew"):
                percents.setdefault((result[side], kind), []).append(
                    100 * result[f"{side}_matchpoints"] / both
                )
    names = {pair["id"]: pair["players"][1]["name"] for pair in expected["pairs"]}
    ours = averages(event)
    assert {kind for _, kind in percents} == {Aspect.PARTSCORE, Aspect.GAME, Aspect.SLAM}
    for (pair, kind), own in percents.items():
        assert ours[names[pair]][kind][:2] == (len(own), mean(own))


def test_slams_are_the_same_by_the_contracts_and_by_the_scores_alone(real):
    event, expected = real
    made = sorted(
        result["ns" if result["declarer"] in "NS" else "ew"]
        for board in expected["boards"]
        for result in board["results"]
        if result.get("declarer") and 12 <= int(result["contract"][0]) + 6 <= result["tricks"]
    )
    [group] = event.groups
    boards = [
        structs.replace(b, results=tuple(structs.replace(r, play=None) for r in b.results))
        for b in group.boards
    ]
    scores_alone = replace(event, groups=(replace(group, boards=tuple(boards)),))
    assert made
    assert sorted(slams_made(event).elements()) == sorted(slams_made(scores_alone).elements()) == made
