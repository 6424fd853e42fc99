"""Each side's result on each board, put down to what it did and what its opponents did."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any

from msgspec import Struct

from acblmerge.analysis.coaching.scores_only import ScoreStory, score_stories
from acblmerge.analysis.coaching.splits import Split
from acblmerge.analysis.coaching.yardstick import Unit, Yardstick
from acblmerge.model.accounts import Topic
from acblmerge.model.boards import Board, Outcome
from acblmerge.model.cards import Side
from acblmerge.model.contracts import Play


def amounts(split: Split, side: Side) -> dict[Topic, float]:
    """One side's parts, under the topics that apply to it on this board."""
    parts, play = split.parts, split.play
    sign = side.sign
    bidding = split.ns_bidding if side is Side.NS else split.ns_bidding - parts.contract
    found = {Topic.BIDDING: bidding, Topic.OPPONENTS: sign * parts.contract - bidding}
    if isinstance(play, Play) and play.declarer.side is side:
        found[Topic.DECLARER_PLAY] = sign * parts.play
        found[Topic.OPPONENTS] += sign * (parts.lead or 0)
    elif isinstance(play, Play):
        found[Topic.DEFENSE] = sign * parts.play
        if parts.lead is not None:
            found[Topic.LEADS] = sign * parts.lead
    return found


class Explained(Struct, frozen=True, gc=False):
    """One side's result on one board. A ruling or an unplayed board has neither a split nor a story."""

    outcome: Outcome
    above_average: float | None  # as the scoring program gave it
    split: Split | None = None
    story: ScoreStory | None = None  # where there is no split
    amounts: Mapping[Any, float] = {}  # by the split's topics, or the story's gaps


def explain_board(
    board: Board, splits: Sequence[Split | None], unit: Unit, top: Decimal | None, *, teams: bool = False
) -> Iterator[Explained]:
    """Explain every outcome of a board. `splits` is empty where it has no contracts."""
    fields: dict[tuple[Side, int], list[Outcome]] = {}
    for result, split in zip(board.results, splits or [None] * len(board.results), strict=True):
        played = result.played_ns_score is not None
        for outcome in (result.ns, result.ew):
            if played:
                fields.setdefault((outcome.side, result.foul_group), []).append(outcome)
            if split:
                yield Explained(
                    outcome, unit.above_average(outcome, top), split, None, amounts(split, outcome.side)
                )
            elif not played:
                yield Explained(outcome, unit.above_average(outcome, top))
    for outcome in board.unpaired:
        if isinstance(outcome.score, int):
            fields.setdefault((outcome.side, 0), []).append(outcome)
        else:
            yield Explained(outcome, unit.above_average(outcome, top))
    done = {id(o) for r, split in zip(board.results, splits, strict=False) if split for o in (r.ns, r.ew)}
    for (side, _), outcomes in fields.items():
        if waiting := [outcome for outcome in outcomes if id(outcome) not in done]:
            vulnerable = board.vulnerability.covers(side), board.vulnerability.covers(side.other)
            yield from _from_scores(waiting, outcomes, unit, top, vulnerable, teams=teams)


def _from_scores(
    wanted: Sequence[Outcome],
    field: Sequence[Outcome],
    unit: Unit,
    top: Decimal | None,
    vulnerable: tuple[bool, bool],
    *,
    teams: bool,
) -> Iterator[Explained]:
    given = {id(outcome): unit.above_average(outcome, top) for outcome in field}
    # A team's points are against one table, and a ruling's are not those that its score earned.
    stored = {
        int(o.score): points
        for o in field
        if (points := given[id(o)]) is not None and not (teams or o.ruling)
    }
    yardstick = Yardstick(unit, [int(outcome.score) for outcome in field], list(stored.items()))
    stories = {story.score: story for story in score_stories(yardstick, vulnerable)}
    for outcome in wanted:
        story = None if outcome.ruling else stories[int(outcome.score)]
        yield Explained(outcome, given[id(outcome)], None, story, story.shares if story else {})
