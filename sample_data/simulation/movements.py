"""Who meets whom, where, and on which boards."""

from dataclasses import dataclass
from functools import cache


@dataclass(frozen=True, slots=True)
class Meeting:
    """Everything counts from 1."""

    round: int
    table: int
    ns: int
    ew: int
    board_set: int


def mitchell(tables: int, rounds: int) -> list[Meeting]:
    """E-W go up a table and boards go down. With an even number of tables, E-W skip one half way."""
    even = tables % 2 == 0
    if rounds > tables - even:
        raise ValueError(f"a Mitchell of {tables} tables has at most {tables - even} rounds")
    meetings = []
    for step in range(rounds):
        moves = step + (even and step >= tables // 2)
        for table in range(tables):
            ew, board_set = (table - moves) % tables, (table + step) % tables
            meetings.append(Meeting(step + 1, table + 1, table + 1, ew + 1, board_set + 1))
    return meetings


def howell(tables: int, rounds: int) -> list[Meeting]:
    """The highest pair stays at table 1, and each other follows the pair numbered below it."""
    moving = 2 * tables - 1
    if rounds > moving:
        raise ValueError(f"a Howell of {tables} tables has at most {moving} rounds")
    meetings = []
    for step in range(rounds):
        meetings.append(Meeting(step + 1, 1, 2 * tables, step + 1, step + 1))
        for table, start in enumerate(_first_round(tables), 2):
            ns, ew, board_set = ((value + step) % moving + 1 for value in start)
            meetings.append(Meeting(step + 1, table, ns, ew, board_set))
    return meetings


@cache
def _first_round(tables: int) -> list[tuple[int, int, int]]:
    """Find N-S, E-W and the board set, from 0, for every table after the first.

    All pairs meet if no two tables' pair numbers differ by the same amount. Each pair plays every set
    if no two pairs are the same distance from the number of theirs.
    """
    moving = 2 * tables - 1
    if tables < 4:  # so few tables have to share boards
        return [(pair, moving - pair, 0) for pair in range(1, tables)]

    def extend(
        gap: int, pairs: set[int], sets: set[int], distances: set[int]
    ) -> list[tuple[int, int, int]] | None:
        if gap == 0:
            return []
        for ns in range(moving):
            ew = (ns + gap) % moving
            if ns in pairs or ew in pairs:
                continue
            for board_set in range(moving):
                new = {(ns - board_set) % moving, (ew - board_set) % moving}
                if board_set not in sets and new.isdisjoint(distances):
                    rest = extend(gap - 1, pairs | {ns, ew}, sets | {board_set}, distances | new)
                    if rest is not None:
                        return [(ns, ew, board_set), *rest]
        return None

    found = extend(tables - 1, {0}, {0}, {0})
    if found is None:
        raise ValueError(f"no Howell was found for {tables} tables")
    return found


def board_set(number: int, size: int) -> range:
    return range((number - 1) * size + 1, number * size + 1)
