"""The boards behind a partnership's best, worst and most surprising results."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from acblmerge.model.events import Heading
from acblmerge.model.summaries import BoardSummary
from acblmerge.season.figures import Season
from acblmerge.season.views import Meeting, Row

_MOST_GAMES = 25  # the latest are listed; two old rivals may have met in hundreds


@dataclass(frozen=True, slots=True)
class Encounter:
    """One event's boards between two partnerships."""

    heading: Heading
    address: str
    boards: Sequence[tuple[BoardSummary, float]]  # each with our percentage


@dataclass(frozen=True, slots=True)
class Rivalry:
    title: str
    meeting: Meeting
    games: int
    encounters: Sequence[Encounter]  # from the latest


def rivalries(season: Season, row: Row) -> Iterator[Rivalry]:
    for meeting in row.meetings:
        if meeting is row.best:
            yield _rivalry(season, row, meeting, "Best results")
        elif meeting is row.worst:
            yield _rivalry(season, row, meeting, "Toughest opponents")
        elif meeting.stands_out:
            yield _rivalry(season, row, meeting, "A real rivalry")
        elif len(row.meetings) == 1:
            yield _rivalry(season, row, meeting, "Only opponents so far")


def _rivalry(season: Season, row: Row, meeting: Meeting, title: str) -> Rivalry:
    ledger = season.ledger
    results, percents = season.payoffs.played(meeting.item)
    ours = (percents if row.partnership.place < meeting.opponents.place else 100 - percents).round(9)
    events = ledger.entries.event[ledger.results.ns_entry[results]]
    games = sorted(set(events.tolist()))
    latest: dict[int, list[tuple[BoardSummary, float]]] = {event: [] for event in games[::-1][:_MOST_GAMES]}
    for event, board, percent in zip(
        events.tolist(), ledger.results.board[results].tolist(), ours.tolist(), strict=True
    ):
        if event in latest:
            latest[event].append((ledger.boards[board], percent))
    encounters = [
        Encounter(ledger.events[event].heading, ledger.events[event].address, boards)
        for event, boards in latest.items()
    ]
    return Rivalry(title, meeting, len(games), encounters)
