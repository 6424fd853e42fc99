"""A field: the sections of one event that played the same deals, with their results pooled."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from math import sqrt

import numpy as np
from msgspec import structs

from acblmerge.analysis.field.board_kinds import vulnerable_sides
from acblmerge.analysis.field.subsampling import Floats, Scores
from acblmerge.model.events import Heading
from acblmerge.model.people import Strength
from acblmerge.model.summaries import BoardSummary, Summary

Boards = Mapping[int, BoardSummary]  # by number
CONVINCING = 4.5  # standard deviations
_KINDS = (-390, 0, 400)  # where scores pass from an E-W game to a small minus, a small plus, an N-S game


@dataclass(frozen=True, slots=True, eq=False)
class Field:
    heading: Heading
    strength: Strength | None  # of the whole event
    limited: bool  # by masterpoints
    boards: Boards  # those with a played result. Pooling keeps `ns_scores` and `sections` true, not meetings.
    download_name: str  # as in results.json, which keeps the scoring program's placeholder
    lasting_name: str  # the scoring program's, so that addresses made from it outlast a renaming


def fields_of(summaries: Sequence[Summary]) -> list[Field]:
    """One field for most events, more where sections played different deals, none without board results."""
    return [
        Field(
            heading=summary.heading,
            strength=summary.field_strength,
            limited=summary.limit is not None,
            boards=dict(sorted(boards.items())),
            download_name=summary.stored_name or summary.heading.name,
            lasting_name=summary.renamed_from or summary.stored_name or summary.heading.name,
        )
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
        pool[number] = structs.replace(
            board,
            sections=board.sections + other.sections,
            deal_id=board.deal_id or other.deal_id,
            fouled=board.fouled or other.fouled,
            ns_scores=board.ns_scores + other.ns_scores,
        )
    if shared:
        pool.update({number: group.pop(number) for number in list(group) if number not in pool})


def likeness(first: Mapping[int, Scores], second: Mapping[int, Scores]) -> float:
    """By how many standard deviations boards with the same number are more alike than chance makes them.

    Both map board numbers to N-S scores, at least one for each board. On the same deal two fields get many
    of the same scores. But so do any two boards of one vulnerability, and a board's number fixes that. So
    each board's likeness to its namesake is judged against its likeness to the other boards of that
    vulnerability. docs/checks.md has the measurements.
    """
    fewer, more = sorted((first, second), key=len)
    numbers = [number for number in fewer if number in more]
    if not numbers:
        return 0
    # Turning a board through a quarter circle makes one more unrelated deal to judge against.
    turned = [[-score for score in scores] for scores in more.values()]
    profiles = _profiles([*(fewer[number] for number in numbers), *more.values(), *turned])
    alike = profiles[: len(numbers)] @ profiles[len(numbers) :].T

    place = {number: index for index, number in enumerate(more)}
    places = [place[number] for number in numbers]
    ns, ew = np.array([vulnerable_sides(number) for number in more]).T
    vulnerability = np.concatenate([2 * ns + ew, 2 * ew + ns])
    rivals = vulnerability[places, None] == vulnerability
    excess = alike - alike.mean(axis=1, where=rivals, keepdims=True)
    variance = (excess**2).mean(axis=1, where=rivals).sum()
    return float(excess[range(len(numbers)), places].sum()) / sqrt(variance) if variance > 1e-9 else 0


def _profiles(boards: Sequence[Scores]) -> Floats:
    """For each board, the square root of each score's share, then of each kind of score's.

    The product of two rows is a sum of Bhattacharyya coefficients: 2 for equal shares, 0 for nothing alike.
    """
    sizes = np.array([len(scores) for scores in boards])
    scores = np.fromiter(chain.from_iterable(boards), dtype=np.int64)
    distinct, exact = np.unique(scores, return_inverse=True)
    kind = len(distinct) + np.digitize(scores, _KINDS)
    width = len(distinct) + len(_KINDS) + 1
    start = np.repeat(np.arange(len(boards)) * width, sizes)
    counts = np.bincount(np.concatenate([start + exact, start + kind]), minlength=len(boards) * width)
    profiles: Floats = np.sqrt(counts.reshape(-1, width) / sizes[:, None])
    return profiles
