"""Every entry's scorecard, finished to the last figure. The page's script only lays one out."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from decimal import Decimal
from typing import Any, NamedTuple

from acblmerge.model.entries import Entry
from acblmerge.model.events import Event, Scoring
from acblmerge.render.event.comparisons import Comparison, comparisons
from acblmerge.render.event.insights import insights
from acblmerge.render.event.names import UNNAMED, Names
from acblmerge.render.event.notation import points_text, score_text, signed, signed_fixed
from acblmerge.render.event.places import Place
from acblmerge.render.event.standings import Column, detail_columns, result_column
from acblmerge.render.event.winners import colors_text, explanation
from acblmerge.render.formats import fixed, place

_IMPS_FOR_A_FULL_BAR = 12


class Line(NamedTuple):
    """The script takes the opponents, contract and lead from the traveller's row."""

    board: int  # position among the page's boards
    row: int
    side: str
    score: str
    points: str
    percent: str
    swing: float | None  # -100 for a bottom, 100 for a top; sorts the lines and draws the bar
    over_others: str
    over_double_dummy: str
    par_percent: str


def scorecards(event: Event, names: Names, places: Mapping[str, Place]) -> list[dict[str, Any]]:
    compared: defaultdict[str, list[tuple[int, Comparison]]] = defaultdict(list)
    boards = [(board, group.top) for group in event.groups for board in group.boards]
    for position, (board, top) in enumerate(boards):
        for comparison in comparisons(board, top):
            for entry_id in filter(None, (comparison.outcome.entry, comparison.outcome.partner)):
                compared[entry_id].append((position, comparison))
    result = result_column(event)
    details = [column for column in detail_columns(event) if "award" not in column.kind]
    details.append(Column("Award color", "", lambda entry: colors_text(entry.awards)))
    return [
        {
            "id": entry.id,
            "title": f"{names.noun} {names[entry.id].seating}",
            "players": [
                {"id": p.public_id, "name": p.name or UNNAMED, "findable": bool(p.name) and not p.hidden}
                for p in entry.players
            ],
            "figures": [
                figure
                for figure in ((result.text(entry), result.heading), _place(entry, places), _award(entry))
                if figure[0]
            ],
            "details": [(column.heading, text) for column in details if (text := column.text(entry))],
            "notes": list(filter(None, (explanation(event, entry), _repeats(compared[entry.id])))),
            "insights": insights([comparison for _, comparison in compared[entry.id]], event.heading.scoring),
            "lines": [_line(position, comparison, event) for position, comparison in compared[entry.id]],
        }
        for entry in event.entries
    ]


def _place(entry: Entry, places: Mapping[str, Place]) -> tuple[str, str]:
    if found := places.get(entry.id):
        return (place(found.rank), f"of {found.out_of} {entry.side.label if entry.side else ''}".strip())
    return ("", "")


def _award(entry: Entry) -> tuple[str, str]:
    return (fixed(entry.masterpoints) if entry.masterpoints else "0", "Masterpoints")


def _repeats(compared: list[tuple[int, Comparison]]) -> str:
    counts = Counter(
        (position, c.outcome.side) for position, c in compared if c.outcome.matchpoints is not None
    )
    if max(counts.values(), default=0) < 2:
        return ""
    return "A board is listed twice, as it was entered, so the lines may not add up to the official score."


def _line(position: int, comparison: Comparison, event: Event) -> Line:
    outcome, others, best_play = comparison.outcome, comparison.over_others, comparison.over_double_dummy
    return Line(
        board=position,
        row=comparison.row,
        side=outcome.side.lower(),
        score=score_text(outcome.score),
        points=points_text(outcome.matchpoints, event.heading.scoring),
        percent=_percent(comparison.percent),
        swing=_swing(comparison, event.heading.scoring),
        over_others="" if others is None else signed_fixed(others, 1),
        over_double_dummy="" if best_play is None else signed(best_play),
        par_percent=_percent(comparison.par_percent),
    )


def _percent(percent: Decimal | None) -> str:
    return "" if percent is None else f"{fixed(percent, 0)}%"


def _swing(comparison: Comparison, scoring: Scoring) -> float | None:
    if comparison.percent is not None:
        return round(2 * float(comparison.percent) - 100, 1)
    imps = comparison.outcome.matchpoints if scoring is Scoring.IMPS else None
    return None if imps is None else round(100 * float(imps) / _IMPS_FOR_A_FULL_BAR, 1)
