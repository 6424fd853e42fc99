"""Who won, for the top of the page: each direction's winners, or the first three of a single field."""

from collections.abc import Mapping
from dataclasses import dataclass

from acblmerge.analysis.places import Place, merit
from acblmerge.model.cards import Side
from acblmerge.model.entries import Entry
from acblmerge.model.events import Event, Kind
from acblmerge.model.phrases import place
from acblmerge.render.club.standings import overall_title
from acblmerge.render.event.names import Label, Names
from acblmerge.render.event.standings import result_column

_MOST = 4  # a phone's first screen has no room for more


@dataclass(frozen=True, slots=True)
class Leader:
    label: Label
    title: str  # `N-S`, `B N-S`, `2nd` or `Overall`
    place: int
    result: str


@dataclass(frozen=True, slots=True)
class Leaders:
    heading: str
    rows: tuple[Leader, ...]


def leaders(event: Event, names: Names, places: Mapping[str, Place]) -> Leaders:
    result = result_column(event)
    placed = [entry for entry in event.entries if entry.id in places]
    firsts = [entry for entry in placed if places[entry.id].rank.first == 1]
    ranked_apart = len(event.sections[0].ranked_with) + 1 < len(event.sections) if event.sections else False
    if ranked_apart or any(entry.side for entry in placed):
        rows = [
            Leader(names[entry.id], _field_name(entry, ranked_apart), 1, result.text(entry))
            for entry in (firsts if len(firsts) <= _MOST else _best_each_way(firsts))
        ]
        rows.sort(key=lambda row: (row.title.removesuffix("N-S").removesuffix("E-W"), "E-W" in row.title))
    else:
        rows = [
            Leader(names[entry.id], place(rank), rank.first, result.text(entry))
            for entry in sorted(placed, key=lambda entry: places[entry.id].rank.first)
            if (rank := places[entry.id].rank).first == 1 or (rank.first <= 3 and rank.last <= _MOST)
        ]
    heading = event.heading
    finished = heading.session_number >= heading.session_count
    if heading.session_count < 2 or heading.kind is Kind.TEAMS:
        return Leaders("Winners" if finished else "Leaders", tuple(rows))
    # The overall rank is for every session so far, so this session's percentage would mislead beside it.
    overall = [Leader(names[entry.id], overall_title(heading), 1, "") for entry in _overall_winners(event)]
    if overall and heading.session_number > 1:
        return Leaders("Overall, and this session’s winners", (*overall, *rows))
    return Leaders("This session’s winners", tuple(rows))


def _field_name(entry: Entry, with_section: bool) -> str:
    parts = (entry.section if with_section else "", entry.side.label if entry.side else "")
    return " ".join(filter(None, parts)) or "1st"


def _best_each_way(firsts: list[Entry]) -> list[Entry]:
    ways = ([entry for entry in firsts if entry.side is side] for side in (None, *Side))
    return [entry for way in ways for entry in way if merit(entry) == max(map(merit, way))]


def _overall_winners(event: Event) -> list[Entry]:
    top = event.strata[0].letter if event.strata else None
    return [
        entry
        for entry in event.entries
        if any(rank.first == 1 and top in (None, rank.stratum) for rank in entry.overall_ranks)
    ]
