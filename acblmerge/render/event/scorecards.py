"""Every entry's scorecard, finished to the last figure. The page's script only lays one out."""

from collections import defaultdict
from collections.abc import Mapping
from decimal import Decimal
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec import Struct

from acblmerge.analysis.places import Place
from acblmerge.model.boards import Outcome
from acblmerge.model.cards import Side
from acblmerge.model.contracts import PassOut, Play
from acblmerge.model.entries import Entry
from acblmerge.model.events import Event, Scoring
from acblmerge.model.matchpoints import percent_of
from acblmerge.model.phrases import fixed, place
from acblmerge.render.event.names import UNNAMED, Names
from acblmerge.render.event.notation import earned_text, score_text, trimmed
from acblmerge.render.event.standings import Column, award_text, detail_columns, result_column
from acblmerge.render.event.traveller import ordered_outcomes
from acblmerge.render.event.winners import colors_text, rank_in_words, sessions_in_words

_IMPS_FOR_A_FULL_BAR = 12


class ScorecardLine(Struct, frozen=True, gc=False, array_like=True, omit_defaults=True):
    """One side's figures on one board. The script takes the rest from the traveller's row."""

    score: str
    points: str
    percent: str
    swing: float | None  # -100 for a bottom, 100 for a top; sorts the lines and draws the bar
    declared: bool | None
    seats: tuple[int, ...] = ()  # which of a team's players sat here


class Scorecards(NamedTuple):
    entries: list[dict[str, Any]]
    # One for each cell of names in the travellers, in the page's order: so arranged, they compress best.
    lines: list[ScorecardLine]


def scorecards(event: Event, names: Names, places: Mapping[str, Place]) -> Scorecards:
    scoring = event.board_scoring
    lines = []
    scored: defaultdict[str, list[tuple[int, Side]]] = defaultdict(list)
    for group in event.groups:
        for board in group.boards:
            for outcome, play in ordered_outcomes(board):
                lines.append(_line(outcome, play, group.top_on(board), scoring))
                for entry_id in (outcome.entry, outcome.partner) if outcome.matchpoints is not None else ():
                    scored[entry_id].append((board.number, outcome.side))
    result = result_column(event)
    details = [column for column in detail_columns(event) if column.kind != "award"]
    details.append(Column("Award color", "", lambda entry: colors_text(entry.awards)))
    entries = [
        {
            "id": entry.id,
            "title": ", ".join(filter(None, (f"{names.noun} {names[entry.id].seating}", entry.name))),
            "players": _players(entry),
            "figures": _figures(entry, result, places.get(entry.id)) + _award(event, entry),
            "details": _details(event, entry, details, places.get(entry.id)),
            "ranked": rank_in_words(event, entry),
            "award": sessions_in_words(event, entry),
            "note": _repeats(scored[entry.id]),
        }
        for entry in event.entries
    ]
    return Scorecards(entries, lines)


def _players(entry: Entry) -> list[dict[str, Any]]:
    return [
        {
            "name": player.name or UNNAMED,
            "id": player.public_id,
            "findable": bool(player.name) and not player.hidden,
        }
        for player in entry.players
    ]


def _figures(entry: Entry, result: Column, placed: Place | None) -> list[tuple[str, str]]:
    figures = [(text, result.unit(text))] if (text := result.text(entry)) else []
    if placed:
        direction = f" {entry.side.label}" if entry.side else ""
        figures.append((place(placed.rank), f"of {placed.out_of}{direction}"))
    return figures


def _details(
    event: Event, entry: Entry, columns: list[Column], placed: Place | None
) -> list[tuple[str, str]]:
    """Without a rank that only repeats the place."""
    said = set()
    if placed:
        said.add(("section-rank", place(placed.rank)))
        if placed.out_of == len(event.entries):
            said.add(("overall-rank", place(placed.rank)))
    return [(c.heading, text) for c in columns if (text := c.text(entry)) and (c.kind, text) not in said]


def _award(event: Event, entry: Entry) -> list[tuple[str, str]]:
    if entry.national_points:
        return [(trimmed(entry.national_points), "National points")]
    return [(award_text(entry) or "0", "Masterpoints")] if event.acbl_awards else []


def _repeats(boards: list[tuple[int, Side]]) -> str:
    # A team rightly has each board twice, once from each side.
    if len(set(boards)) == len(boards):
        return ""
    return "A board is listed twice, as it was entered, so the lines may not add up to the official score."


def _line(
    outcome: Outcome, play: Play | PassOut | None, top: Decimal | None, scoring: Scoring
) -> ScorecardLine:
    percent, swing = _percent_and_swing(percent_of(outcome.matchpoints, top))
    if swing is None and scoring is Scoring.IMPS and outcome.matchpoints is not None:
        swing = round(100 * float(outcome.matchpoints) / _IMPS_FOR_A_FULL_BAR, 1)
    return ScorecardLine(
        score=score_text(outcome.score),
        points=earned_text(outcome, scoring),
        percent=percent,
        swing=swing,
        declared=play.declarer.side is outcome.side if isinstance(play, Play) else None,
        seats=outcome.seats,
    )


@lru_cache(maxsize=4096)
def _percent_and_swing(percent: Decimal | None) -> tuple[str, float | None]:
    return ("", None) if percent is None else (f"{fixed(percent, 0)}%", round(2 * float(percent) - 100, 1))
