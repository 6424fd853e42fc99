"""Which events make up a season, and the parts that it is seen in: each year, open and limited."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from acblmerge.analysis.careers import DAYS_BETWEEN_SESSIONS
from acblmerge.model.events import Heading, Kind, Scoring
from acblmerge.model.phrases import WEEKDAYS
from acblmerge.model.summaries import Standing, Summary
from acblmerge.settings.values import SeasonOptions


@dataclass(frozen=True, slots=True)
class SeasonPart:
    """The whole history, one year, or one year's open or limited games."""

    year: int | None = None
    limited: bool | None = None  # None for games of both kinds
    years: tuple[int, ...] = ()  # all of them; but a year knows only those beside it, so as to change seldom
    has_both_kinds: bool = False

    @property
    def folder(self) -> str:
        """Within the season's: nothing, `2026/` or `2026/open/`."""
        kind = None if self.limited is None else "limited" if self.limited else "open"
        return "".join(f"{name}/" for name in (self.year, kind) if name)

    def covers(self, summary: Summary) -> bool:
        in_year = self.year in (None, summary.heading.date.year)
        return in_year and self.limited in (None, summary.limit is not None)


@dataclass(frozen=True, slots=True)
class SeasonEvents:
    wanted: tuple[Summary, ...]  # of every kind, from the earliest
    events: tuple[Summary, ...]  # those that have percentages to average
    filtered_out: int  # by the dates or the event filter
    not_matchpoint_pairs: int
    without_percentages: int


def season_parts(
    summaries: Sequence[Summary], options: SeasonOptions
) -> Iterator[tuple[SeasonPart, list[Summary]]]:
    """Each part, with all that its figures depend on: its events, and any that may finish one of them."""
    events = select(summaries, options).events
    years = sorted({event.heading.date.year for event in events})
    by_year: defaultdict[int, list[Summary]] = defaultdict(list)
    for summary in summaries:
        by_year[summary.heading.date.year].append(summary)
    yield SeasonPart(years=tuple(years)), list(summaries)
    for index, year in enumerate(years):
        kinds = {event.limit is None for event in events if event.heading.date.year == year}
        whole = SeasonPart(year, None, tuple(years[max(0, index - 1) : index + 2]), len(kinds) > 1)
        end = dt.date(year, 12, 31)
        later_sessions = [
            summary
            for summary in by_year[year + 1]
            if summary.heading.session_number > 1
            and 0 < (summary.heading.date - end).days <= DAYS_BETWEEN_SESSIONS
        ]
        for limited in (None, False, True) if whole.has_both_kinds else (None,):
            part = replace(whole, limited=limited)
            yield part, [*filter(part.covers, by_year[year]), *later_sessions]


def select(summaries: Sequence[Summary], options: SeasonOptions) -> SeasonEvents:
    wanted = tuple(summary for summary in summaries if is_wanted(summary.heading, options))
    pairs = [
        summary
        for summary in wanted
        if summary.heading.kind is Kind.PAIRS and summary.heading.scoring is Scoring.MATCHPOINTS
    ]
    events = tuple(summary for summary in pairs if any(map(has_session, summary.standings)))
    return SeasonEvents(
        wanted, events, len(summaries) - len(wanted), len(wanted) - len(pairs), len(pairs) - len(events)
    )


def has_session(standing: Standing) -> bool:
    """A pair who were entered but never scored have no session to average."""
    return standing.earned_percent is not None and bool(standing.percent or standing.boards)


def is_wanted(heading: Heading, options: SeasonOptions) -> bool:
    if (options.start and heading.date < options.start) or (options.end and heading.date > options.end):
        return False
    text = " ".join(options.event.casefold().split())
    day = f"{WEEKDAYS[heading.date.weekday()]} {heading.time_of_day or ''}"
    return not text or any(text in " ".join(place.casefold().split()) for place in (heading.name, day))
