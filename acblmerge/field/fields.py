"""A field: the sections of one event that played the same deals, with their results pooled."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from acblmerge.model.events import Heading
from acblmerge.model.people import Strength
from acblmerge.model.summaries import BoardSummary, Summary

Boards = Mapping[int, BoardSummary]  # by number


@dataclass(frozen=True, slots=True, eq=False)
class Field:
    heading: Heading
    strength: Strength | None  # of the whole event
    boards: Boards  # those with a played result. Pooling keeps `ns_scores` and `sections` true, not meetings.


def fields_of(summaries: Sequence[Summary]) -> list[Field]:
    """One field for most events, more where sections played different deals, none without board results."""
    return [
        Field(summary.heading, summary.field_strength, dict(sorted(boards.items())))
        for summary in summaries
        for boards in _pooled(summary)
    ]


def shared_boards(first: Boards, second: Boards, *, same_session: bool) -> list[tuple[int, int]]:
    """The numbers, in each, of the boards that held the same deal.

    Known deals decide. A board whose deal either side lacks goes by its number, but only within one
    session, and only if the scores of the whole set bear that out.
    """
    by_deal = {board.deal_id: number for number, board in second.items() if board.deal_id}
    shared = {}
    for number, board in first.items():
        if board.deal_id in by_deal:
            shared[number] = by_deal.pop(board.deal_id)
    taken = {*shared, *shared.values()}
    unknown = [
        number
        for number, board in first.items()
        if number in second and number not in taken and not (board.deal_id and second[number].deal_id)
    ]
    if unknown and same_session and _scores_agree(first, second):
        shared |= {number: number for number in unknown}
    return sorted(shared.items())


def _scores_agree(first: Boards, second: Boards) -> bool:
    # Loads numpy, which one game with one set of boards has no use for.
    from acblmerge.field.same_deals import CONVINCING, likeness

    one, two = ({number: board.ns_scores for number, board in boards.items()} for boards in (first, second))
    return likeness(one, two) >= CONVINCING


def _pooled(summary: Summary) -> list[dict[int, BoardSummary]]:
    groups: dict[tuple[str, ...], dict[int, BoardSummary]] = {}
    for board in summary.boards:
        if board.ns_scores:
            groups.setdefault(board.sections, {})[board.number] = board
    pools: list[dict[int, BoardSummary]] = []
    for group in groups.values():
        for pool in pools:
            _absorb(pool, group)
        if group:
            pools.append(group)
    return pools


def _absorb(pool: dict[int, BoardSummary], group: dict[int, BoardSummary]) -> None:
    """If the group played the pool's deals, move its boards there, but for any that differ."""
    shared = shared_boards(pool, group, same_session=True)
    for number, other_number in shared:
        board, other = pool[number], group.pop(other_number)
        pool[number] = board._replace(
            sections=board.sections + other.sections,
            deal_id=board.deal_id or other.deal_id,
            fouled=board.fouled or other.fouled,
            ns_scores=board.ns_scores + other.ns_scores,
        )
    if shared:
        pool.update({number: group.pop(number) for number in list(group) if number not in pool})
