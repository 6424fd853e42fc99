"""How varied the results were: the flattest and wildest boards, and the luck in a small game."""

from dataclasses import dataclass
from statistics import median_high

from acblmerge.analysis.diversity import effective_results
from acblmerge.model.boards import Board, Group
from acblmerge.model.phrases import counted, fixed

SMALL_GAME = 6  # results on a board, at most
_BOARDS_NAMED = 3


@dataclass(frozen=True, slots=True)
class Variety:
    flattest: tuple[tuple[int, str], ...]  # board number and effective results
    wildest: tuple[tuple[int, str], ...]
    luck: str


def board_variety(board: Board) -> float | None:
    """The effective number of results, where there are two or more on the same cards."""
    scores = board.played_ns_scores
    fouled = any(result.foul_group for result in board.results)
    return effective_results(scores) if len(scores) > 1 and not fouled else None


def variety(group: Group) -> Variety | None:
    # Rounded so that boards with the same pattern of scores tie exactly, and go by number.
    rated = [(round(value, 9), board.number) for board in group.boards if (value := board_variety(board))]
    if not rated:
        return None
    middle = (min(rated)[0] + max(rated)[0]) / 2
    flattest = sorted(pair for pair in rated if pair[0] < middle)
    wildest = sorted((pair for pair in rated if pair[0] > middle), key=lambda pair: (-pair[0], pair[1]))
    return Variety(_named(flattest), _named(wildest), _luck(group))


def _named(rated: list[tuple[float, int]]) -> tuple[tuple[int, str], ...]:
    return tuple((number, fixed(value, 1)) for value, number in rated[:_BOARDS_NAMED])


def _luck(group: Group) -> str:
    results = median_high(len(scores) for board in group.boards if (scores := board.played_ns_scores))
    if group.top is None or not 2 <= results <= SMALL_GAME:
        return ""
    return (
        f"With only {counted(results, 'result')} on a board, luck plays a large part in the matchpoints: "
        f"what happens at one other table can move a pair’s result on that board by about "
        f"{fixed(100 / (results - 1), 0)} percentage points."
    )
