"""The round-by-round grid of a team event."""

from collections.abc import Mapping
from dataclasses import dataclass

from acblmerge.analysis.places import Place
from acblmerge.model.entries import Entry, Match, entry_id
from acblmerge.model.events import Event, Scoring
from acblmerge.render.event.names import Label, Names
from acblmerge.render.event.notation import signed, trimmed
from acblmerge.render.event.standings import in_order, result_column


@dataclass(frozen=True, slots=True)
class MatchView:
    round: int
    opponent: Label | None  # None for a bye
    imps: str
    earned: str  # victory points, or won or lost
    confirmed: bool = True


@dataclass(frozen=True, slots=True)
class GridRow:
    label: Label
    result: str
    rounds: tuple[tuple[MatchView, ...], ...]  # two matches in a three-way, none once knocked out


@dataclass(frozen=True, slots=True)
class Grid:
    section: str
    rounds: tuple[int, ...]
    rows: tuple[GridRow, ...]


def grids(event: Event, names: Names, places: Mapping[str, Place]) -> tuple[Grid, ...]:
    result = result_column(event)
    unit = "pts" if event.heading.scoring is Scoring.BOARD_A_MATCH else "VP"
    found = []
    for section in event.sections:
        entries = [entry for entry in event.entries if entry.section == section.name]
        rounds = tuple(sorted({match.round for entry in entries for match in entry.matches}))
        if not rounds:
            continue
        victory_points = any(match.victory_points for entry in entries for match in entry.matches)
        rows = []
        for entry in in_order(entries, places):
            matches = [_match(match, entry, names, unit if victory_points else "") for match in entry.matches]
            by_round = tuple(tuple(m for m in matches if m.round == number) for number in rounds)
            rows.append(GridRow(names[entry.id], result.text(entry), by_round))
        found.append(Grid(section.name, rounds, tuple(rows)))
    return tuple(found)


def _match(match: Match, entry: Entry, names: Names, unit: str) -> MatchView:
    earned = f"{trimmed(match.victory_points)} {unit}" if unit else _verdict(match)
    if match.opponent is None and match.confirmed:
        return MatchView(match.round, None, "", earned if unit else "")
    opponent = None if match.opponent is None else names[entry_id(entry.section, match.opponent, None)]
    imps = "" if match.imps is None else signed(match.imps)
    return MatchView(match.round, opponent, imps, earned, match.confirmed)


def _verdict(match: Match) -> str:
    margin = 2 * match.wins - 1 if match.imps is None else match.imps
    return "Won" if margin > 0 else "Lost" if margin < 0 else "Tied"
