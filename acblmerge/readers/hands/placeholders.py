"""Spots trick tables in which the failing contracts were never solved.

Some dealing programs work out only what makes, and write one number (1, or 6) for everything else. Such a
table keeps its pattern when a program with a real solver saves the file again under its own name.
"""

from collections.abc import Sequence

from acblmerge.model.cards import STRAINS, Side, Strain
from acblmerge.model.double_dummy import TrickTable

_TELLING_NUMBER_OF_BOARDS = 6


def set_has_placeholders(tables: Sequence[TrickTable]) -> bool:
    return 2 * sum(map(_fails_alike, tables)) > len(tables) or _filled_by_subtraction(tables)


def board_has_placeholders(table: TrickTable) -> bool:
    """Say whether one board's table looks filled in, not solved. A few true tables look so too."""
    return _fails_alike(table) and _lopsided(table)


def _fails_alike(table: TrickTable) -> bool:
    return len({tricks for tricks in table.cells if tricks < 7}) <= 1


def _lopsided(table: TrickTable) -> bool:
    """Say whether the sides' tricks in a strain are further from 13 than an opening lead explains."""
    return any(not 11 <= _both_sides(table, strain) <= 13 for strain in STRAINS)


def _filled_by_subtraction(tables: Sequence[TrickTable]) -> bool:
    """Say whether the sides' tricks always reach 13. In a real set the lead often costs one."""
    return len(tables) >= _TELLING_NUMBER_OF_BOARDS and all(
        _both_sides(table, strain) >= 13
        for table in tables
        for strain in STRAINS
        if max(_best(table, side, strain) for side in Side) >= 7
    )


def _best(table: TrickTable, side: Side, strain: Strain) -> int:
    return max(table.tricks(seat, strain) for seat in side.seats)


def _both_sides(table: TrickTable, strain: Strain) -> int:
    return sum(_best(table, side, strain) for side in Side)
