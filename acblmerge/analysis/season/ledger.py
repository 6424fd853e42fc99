"""A season's events as flat arrays, which every statistic is worked out from.

People, partnerships, entries and boards are numbered in the order in which they first appear.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from acblmerge.analysis.season.selection import has_session
from acblmerge.model.people import Player
from acblmerge.model.summaries import BoardSummary, Summary

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]
NOBODY = -1


@dataclass(frozen=True, slots=True)
class LedgerEntries:
    """One item for each pair in each event."""

    event: Ints
    people: Ints  # two columns; NOBODY for a blank or guest seat, and for a pair with no session
    partnership: Ints  # NOBODY unless both people are known
    percent: Floats
    boards: Ints
    masterpoints: Floats  # the award so far, earlier sessions of the event included


@dataclass(frozen=True, slots=True)
class LedgerResults:
    """One item for each result earned at the table, in the order of events and boards."""

    board: Ints
    ns_entry: Ints
    ew_entry: Ints
    ns_percent: Floats  # N-S's share of the matchpoints that the two sides got


@dataclass(frozen=True, slots=True)
class SeasonLedger:
    events: Sequence[Summary]
    boards: Sequence[BoardSummary]
    people: Sequence[Player]  # each as last seen
    members: Ints  # two people for each partnership
    entries: LedgerEntries
    results: LedgerResults


def make_ledger(events: Sequence[Summary]) -> SeasonLedger:
    standings = [standing for event in events for standing in event.standings]
    register = _Numbering()
    seats = [
        register.seat(standing.players) if has_session(standing) else (NOBODY, NOBODY, NOBODY)
        for standing in standings
    ]
    seated = np.fromiter(chain.from_iterable(seats), np.int64).reshape(-1, 3)
    sizes = np.array([len(event.standings) for event in events], dtype=np.int64)
    entries = LedgerEntries(
        event=np.repeat(np.arange(len(events)), sizes),
        people=seated[:, :2],
        partnership=seated[:, 2],
        percent=np.array([float(standing.earned_percent or 0) for standing in standings]),
        boards=np.array([standing.boards for standing in standings], dtype=np.int64),
        masterpoints=np.array([float(standing.masterpoints) for standing in standings]),
    )
    boards = [board for event in events for board in event.boards]
    first_entry = np.repeat(np.cumsum(sizes) - sizes, [len(event.boards) for event in events])
    members = np.array(list(register.partnerships), dtype=np.int64).reshape(-1, 2)
    return SeasonLedger(events, boards, register.people, members, entries, _results(boards, first_entry))


class _Numbering:
    """Numbers people and partnerships as they come."""

    def __init__(self) -> None:
        self.people: list[Player] = []
        self.partnerships: dict[tuple[int, int], int] = {}
        self._numbers: dict[str, int] = {}

    def seat(self, players: Sequence[Player]) -> tuple[int, int, int]:
        """Return a pair's two people and their partnership, whichever way they sat."""
        numbers = []
        for player in players[:2]:
            if player.person:
                numbers.append(number := self._numbers.setdefault(player.person, len(self.people)))
                if number == len(self.people):
                    self.people.append(player)
                elif not self.people[number].hidden:
                    self.people[number] = player
        if len(numbers) < 2 or numbers[0] == numbers[1]:
            return (numbers[0] if numbers else NOBODY, NOBODY, NOBODY)
        first, second = numbers if numbers[0] < numbers[1] else numbers[::-1]
        return (first, second, self.partnerships.setdefault((first, second), len(self.partnerships)))


def _results(boards: Sequence[BoardSummary], first_entry: Ints) -> LedgerResults:
    meetings = np.frombuffer(b"".join([each.packed_meetings for each in boards]), "<i4").reshape(-1, 4)
    # A board with a top of zero compares nobody with anybody.
    compared = meetings[:, 2:].sum(axis=1) > 0
    board = np.repeat(np.arange(len(boards)), [each.meeting_count for each in boards])[compared]
    ns_entry, ew_entry, ns, ew = (meetings := meetings[compared]).T
    return LedgerResults(
        board=board,
        ns_entry=first_entry[board] + ns_entry,
        ew_entry=first_entry[board] + ew_entry,
        ns_percent=100.0 * ns / np.add(ns, ew, dtype=np.float64),
    )
