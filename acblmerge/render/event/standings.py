"""The standings of each section and direction."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from math import inf

from acblmerge.analysis.places import Place, merit
from acblmerge.model.cards import Side
from acblmerge.model.entries import Entry, Rank
from acblmerge.model.events import Event, Kind, Scoring, Section
from acblmerge.model.phrases import fixed, place
from acblmerge.render.event.names import Label, Names
from acblmerge.render.event.notation import points_text, sections_text, signed_fixed, trimmed

_DIRECTIONS = {Side.NS: "North-South", Side.EW: "East-West"}
_SHORT_HEADINGS = {
    "Adjustment": "Adj.",
    "Handicap": "Hcap",
    "Masterpoints": "Points",
    "National points": "Points",
}
_SCORE_HEADINGS = {Scoring.IMPS: "IMPs", Scoring.VICTORY_POINTS: "VPs"}


@dataclass(frozen=True, slots=True)
class Column:
    heading: str
    kind: str  # its class in the page
    text: Callable[[Entry], str]
    numeric: bool = True

    @property
    def short_heading(self) -> str:
        return _SHORT_HEADINGS.get(self.heading, self.heading)

    def unit(self, text: str) -> str:
        """The heading as it reads after this figure: `2 Wins`, `1 Win`."""
        return self.heading.removesuffix("s") if text == "1" else self.heading


@dataclass(frozen=True, slots=True)
class StandingRow:
    label: Label
    place: str
    medal: int  # 1 to 3, or 0
    result: str
    over_average: str  # percentage points above 50, for the bar
    cells: tuple[tuple[Column, str], ...]


@dataclass(frozen=True, slots=True)
class Standings:
    title: str
    note: str
    columns: tuple[Column, ...]
    rows: tuple[StandingRow, ...]

    @property
    def has_places(self) -> bool:
        return any(row.place for row in self.rows)


def standings(event: Event, names: Names, places: Mapping[str, Place]) -> tuple[Standings, ...]:
    result = result_column(event)
    columns = tuple(c for c in detail_columns(event) if any(map(c.text, event.entries)))
    tables = []
    for section in event.sections:
        for side in (None, *Side):
            entries = [e for e in event.entries if e.section == section.name and e.side is side]
            rows = tuple(
                StandingRow(
                    label=names[entry.id],
                    place=place(places[entry.id].rank) if entry.id in places else "",
                    medal=_medal(places.get(entry.id)),
                    result=result.text(entry),
                    over_average="" if entry.percent is None else fixed(entry.percent - 50, 0),
                    cells=tuple((column, column.text(entry)) for column in columns),
                )
                for entry in in_order(entries, places)
            )
            if rows:
                parts = (section.name and f"Section {section.name}", side and _DIRECTIONS[side])
                title = ", ".join(filter(None, parts))
                tables.append(Standings(title, _ranked_with(section), columns, rows))
    return tuple(tables)


def _medal(placed: Place | None) -> int:
    """Third of four is no cause for a medal."""
    return placed.rank.first if placed and placed.rank.first <= min(3, (placed.out_of + 1) // 2) else 0


def in_order(entries: list[Entry], places: Mapping[str, Place]) -> list[Entry]:
    """Best first: by place, then by score. An ineligible entry has no place, and goes by its score alone."""
    by_score = sorted(entries, key=lambda entry: (merit(entry), entry.wins or 0), reverse=True)
    eligible = (entry for entry in by_score if entry.eligible)
    by_place = iter(sorted(eligible, key=lambda e: places[e.id].rank.first if e.id in places else inf))
    return [next(by_place) if entry.eligible else entry for entry in by_score]


def result_column(event: Event) -> Column:
    """The one figure that says how an entry did."""
    if any(entry.percent is not None for entry in event.entries):
        return Column("Percent", "percent", lambda e: "" if e.percent is None else f"{fixed(e.percent)}%")
    if event.heading.scoring in (Scoring.KNOCKOUT, Scoring.WIN_LOSS) and any(e.wins for e in event.entries):
        return _wins_column()
    return _score_column(event)


def detail_columns(event: Event) -> list[Column]:
    """Everything else that may be known about an entry. An empty text is left out."""
    stratified = len(event.strata) > 1
    columns = [
        _score_column(event),
        _wins_column(),
        Column("Adjustment", "adjustment", lambda e: signed_fixed(e.adjustment) if e.adjustment else ""),
        Column("Handicap", "handicap", lambda e: fixed(e.handicap) if e.handicap else ""),
        Column("Scratch", "scratch", _scratch_text),
        Column("Carry-over", "carryover", lambda e: fixed(e.carryover) if e.carryover else ""),
        Column("Total", "total", lambda e: "" if e.total in (None, e.score) else _score(event, e.total)),
        Column("Strat", "stratum", lambda e: e.stratum if stratified else "", numeric=False),
        Column(
            "Section rank",
            "section-rank",
            lambda e: _ranks(e.section_ranks, stratified) if e.eligible else "not eligible",
            numeric=False,
        ),
        Column(
            "Overall rank",
            "overall-rank",
            lambda e: (
                "not eligible"
                if e.eligible and not e.eligible_overall
                else _ranks(e.overall_ranks, stratified)
            ),
            numeric=False,
        ),
        Column("Masterpoints", "award", award_text),
        Column("National points", "award", lambda e: trimmed(e.national_points) if e.national_points else ""),
    ]
    shown = {result_column(event).heading}
    if not event.acbl_awards:  # then an entry has one rank, and that is its place
        plain = event.heading.session_count == 1 and not any(entry.side for entry in event.entries)
        shown |= {"Section rank", "Overall rank"} if plain else {"Section rank"}
    return [column for column in columns if column.heading not in shown]


def _scratch_text(entry: Entry) -> str:
    return "" if entry.scratch_percent is None else f"{fixed(entry.scratch_percent)}%"


def award_text(entry: Entry) -> str:
    return "?" if entry.award_unreadable else fixed(entry.masterpoints) if entry.masterpoints else ""


def strata_text(event: Event) -> str:
    if len(event.strata) < 2 or not any(stratum.limit for stratum in event.strata):
        return ""
    limits = (f"{s.letter} up to {s.limit:,}" if s.limit else f"{s.letter} open" for s in event.strata)
    return f"Strats, by masterpoints held: {'; '.join(limits)}."


def _score_column(event: Event) -> Column:
    heading = _SCORE_HEADINGS.get(event.heading.scoring, "Score")
    return Column(heading, "score", lambda entry: _score(event, entry.score))


def _wins_column() -> Column:
    return Column("Wins", "wins", lambda entry: "" if entry.wins is None else trimmed(entry.wins))


def _score(event: Event, score: Decimal | None) -> str:
    if score is not None and event.heading.kind is Kind.TEAMS:
        return trimmed(score)
    return points_text(score, event.heading.scoring)


def _ranks(ranks: tuple[Rank, ...], stratified: bool) -> str:
    return ", ".join(f"{place(rank)}\xa0{rank.stratum}" if stratified else place(rank) for rank in ranks)


def _ranked_with(section: Section) -> str:
    if not section.ranked_with:
        return ""
    return f"{sections_text(tuple(sorted((section.name, *section.ranked_with))))} are ranked together."
