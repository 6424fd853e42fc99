"""Which events make up the season."""

from collections.abc import Sequence
from dataclasses import dataclass

from acblmerge.model.events import Heading, Kind, Scoring
from acblmerge.model.phrases import WEEKDAYS, counted
from acblmerge.model.summaries import Standing, Summary
from acblmerge.settings.values import SeasonOptions


@dataclass(frozen=True, slots=True)
class Selection:
    events: tuple[Summary, ...]  # from the earliest
    filtered_out: int  # by the dates or the event filter
    not_matchpoint_pairs: int
    without_percentages: int

    @property
    def left_out(self) -> str:
        reasons = (
            (self.not_matchpoint_pairs, "other than matchpoint pairs"),
            (self.without_percentages, "without percentages"),
            (self.filtered_out, "outside the chosen dates or games"),
        )
        return "; ".join(f"{counted(events, 'event')} {reason}" for events, reason in reasons if events)


def select(summaries: Sequence[Summary], options: SeasonOptions) -> Selection:
    wanted = [summary for summary in summaries if _is_wanted(summary.heading, options)]
    pairs = [
        summary
        for summary in wanted
        if summary.heading.kind is Kind.PAIRS and summary.heading.scoring is Scoring.MATCHPOINTS
    ]
    events = tuple(summary for summary in pairs if any(map(has_session, summary.standings)))
    return Selection(events, len(summaries) - len(wanted), len(wanted) - len(pairs), len(pairs) - len(events))


def has_session(standing: Standing) -> bool:
    """A pair who were entered but never scored have no session to average."""
    return standing.percent is not None and bool(standing.percent or standing.boards)


def _is_wanted(heading: Heading, options: SeasonOptions) -> bool:
    if (options.start and heading.date < options.start) or (options.end and heading.date > options.end):
        return False
    text = " ".join(options.event.casefold().split())
    day = f"{WEEKDAYS[heading.date.weekday()]} {heading.time_of_day or ''}"
    return any(text in " ".join(place.casefold().split()) for place in (heading.name, day))
