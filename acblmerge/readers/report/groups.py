"""The boards of a report's event, gathered by the sections that were scored together."""

from collections import Counter
from collections.abc import Sequence

from acblmerge.model.boards import Board, Group, Outcome, Result
from acblmerge.model.cards import Side
from acblmerge.readers.report.parts import Part
from acblmerge.readers.report.travellers import result_of


def read_groups(parts: Sequence[Part], *, matchpointed: bool) -> tuple[Group, ...]:
    results = _results(parts)
    groups = []
    for sections in _together_on_travellers(parts) if results else _together_in_grids(parts):
        in_group = [part for part in parts if part.section in sections]
        paired: dict[int, list[Result]] = {}
        unpaired: dict[int, list[Outcome]] = {}
        for section in sections:
            for number, rows in results.get(section, {}).items():
                paired.setdefault(number, []).extend(rows)
        for part in () if results else in_group:
            listed = {entry.id for entry in part.standings.entries}
            for number, outcomes in part.grid.items():
                # A phantom may have a column, with nothing scored in it.
                real = (o for o in outcomes if o.entry in listed or o.matchpoints is not None)
                unpaired.setdefault(number, []).extend(real)
        boards = (
            Board.numbered(number, tuple(paired.get(number, ())), tuple(unpaired.get(number, ())))
            for number in sorted(paired.keys() | unpaired.keys())
        )
        played = tuple(b for b in boards if b.results or any(o.matchpoints is not None for o in b.unpaired))
        groups.append(
            Group(tuple(sections), in_group[0].header.number("TOP") if matchpointed else None, played)
        )
    return tuple(groups)


def _results(parts: Sequence[Part]) -> dict[str, dict[int, list[Result]]]:
    """By section and board. Combined sections each print all their boards, so keep only the last copy."""
    one_winner = {part.section for part in parts if part.side is None}
    results: dict[str, dict[int, list[Result]]] = {}
    for traveller in (traveller for part in parts for traveller in part.travellers):
        for section, rows in traveller.by_section().items():
            results.setdefault(section, {})[traveller.board] = [result_of(*row, one_winner) for row in rows]
    return results


def _together_on_travellers(parts: Sequence[Part]) -> list[list[str]]:
    """Sections were scored together if they share a traveller."""
    leaders = {part.section: part.section for part in parts}
    shared = {frozenset(ns.pair.section for ns, _ in t.rows) for part in parts for t in part.travellers}
    for sections in shared:
        joined = {leaders[section] for section in sections if section in leaders}
        leaders = {name: min(joined) if leader in joined else leader for name, leader in leaders.items()}
    return _by_leader(leaders)


def _together_in_grids(parts: Sequence[Part]) -> list[list[str]]:
    """Group the sections that were scored together: they share a top that has room for them all."""
    plays: dict[str, Counter[int]] = {part.section: Counter() for part in parts}
    for part in parts:
        for number, outcomes in part.grid.items():
            plays[part.section][number] += sum(
                o.side is Side.NS and o.matchpoints is not None for o in outcomes
            )
    tops = {part.section: part.header.number("TOP") or 0 for part in parts}
    leaders = {name: name for name in plays}
    for top in set(tops.values()):
        with_room = [
            name for name in plays if tops[name] == top and 0 < max(plays[name].values(), default=0) <= top
        ]
        combined = sum((plays[name] for name in with_room), Counter[int]())
        if with_room and max(combined.values()) <= top + 1:
            leaders.update(dict.fromkeys(with_room, with_room[0]))
    return _by_leader(leaders)


def _by_leader(leaders: dict[str, str]) -> list[list[str]]:
    together: dict[str, list[str]] = {}
    for section, leader in leaders.items():
        together.setdefault(leader, []).append(section)
    return list(together.values())
