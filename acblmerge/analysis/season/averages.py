"""Session averages of players and partnerships, and the confidence that one is the stronger."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from math import erfc, hypot, sqrt

import numpy as np

from acblmerge.analysis.careers import DAYS_BETWEEN_SESSIONS, careers
from acblmerge.analysis.season.ledger import NOBODY, Floats, Ints, SeasonLedger
from acblmerge.analysis.season.selection import SeasonPart
from acblmerge.model.events import Heading
from acblmerge.model.summaries import Summary


@dataclass(frozen=True, slots=True)
class GroupMeans:
    """One item for each group of values. A group of one has NaN for its deviation and error."""

    count: Ints
    mean: Floats
    deviation: Floats  # of a sample: divided by count - 1
    error: Floats  # of the mean


@dataclass(frozen=True, slots=True)
class SessionAverages:
    """One item for each player, or for each partnership."""

    sessions: GroupMeans  # of the session percentages
    boards: Ints
    masterpoints: Floats


def spread(group: Ints, values: Floats, groups: int) -> GroupMeans:
    count = np.bincount(group, minlength=groups)
    mean = np.bincount(group, values, groups) / count
    squares = np.bincount(group, (values - mean[group]) ** 2, groups)
    deviation = np.sqrt(squares / np.where(count > 1, count - 1, np.nan))
    return GroupMeans(count, mean, deviation, deviation / np.sqrt(count))


def partnership_averages(ledger: SeasonLedger) -> SessionAverages:
    entry = np.flatnonzero(ledger.entries.partnership != NOBODY)
    owner, awards = ledger.entries.partnership[entry], ledger.entries.masterpoints[entry]
    awards[_superseded(ledger, entry, owner)] = 0
    return _averages(ledger, entry, owner, np.bincount(owner, awards, len(ledger.members)).astype(np.float64))


def player_averages(ledger: SeasonLedger, won: Mapping[str, Decimal]) -> SessionAverages:
    entry, seat = np.nonzero(ledger.entries.people != NOBODY)
    masterpoints = np.array([float(won.get(player.person, 0)) for player in ledger.people])
    return _averages(ledger, entry, ledger.entries.people[entry, seat], masterpoints)


def masterpoints_won(summaries: Sequence[Summary], part: SeasonPart) -> dict[str, Decimal]:
    """Each person's, from the part's events of every kind. An event of several sessions counts once."""
    won: defaultdict[str, Decimal] = defaultdict(Decimal)
    in_sessions = []
    for summary in summaries:
        if max(summary.heading.session_count, summary.heading.session_number) > 1:
            in_sessions.append(summary)
        elif part.covers(summary):
            for standing in summary.standings:
                if standing.masterpoints:
                    for person in {player.person for player in standing.players}:
                        won[person] += standing.masterpoints
    for career in careers(in_sessions, with_hidden=True):
        counted = (game for game in career.games if part.covers(game.summary) and not game.carried)
        won[career.player.person] += sum(game.standing.masterpoints for game in counted)
    return won


def confidence(mean: float, error: float, other_mean: float, other_error: float) -> float | None:
    """The chance, from 0 to 1, that the first is truly the higher, with errors added in quadrature."""
    both = hypot(error, other_error)
    return 1 - erfc((mean - other_mean) / both / sqrt(2)) / 2 if both > 1e-9 else None


def _averages(ledger: SeasonLedger, entry: Ints, owner: Ints, masterpoints: Floats) -> SessionAverages:
    entries, owners = ledger.entries, len(masterpoints)
    return SessionAverages(
        sessions=spread(owner, entries.percent[entry], owners),
        boards=np.bincount(owner, entries.boards[entry], owners).astype(np.int64),
        masterpoints=masterpoints,
    )


def _superseded(ledger: SeasonLedger, entry: Ints, owner: Ints) -> list[int]:
    """Find the partnerships' awards that a later session of the same event includes in its own."""
    headings = [event.heading for event in ledger.events]
    in_series = np.array([max(h.session_count, h.session_number) > 1 for h in headings], dtype=bool)
    event = ledger.entries.event[entry]
    unfinished: defaultdict[int, list[tuple[int, Heading]]] = defaultdict(list)
    superseded = []
    for position in np.flatnonzero(in_series[event]).tolist():
        heading = headings[event[position]]
        sessions = unfinished[owner[position]]
        earlier = [session for session in sessions if _leads_to(session[1], heading)]
        if earlier:
            # The sessions of one event often have different names, so a name only settles a choice.
            found = max(earlier, key=lambda session: (session[1].name == heading.name, session[0]))
            sessions.remove(found)
            superseded.append(found[0])
        if heading.session_number != heading.session_count:
            sessions.append((position, heading))
    return superseded


def _leads_to(earlier: Heading, later: Heading) -> bool:
    return (
        earlier.session_number < later.session_number
        and earlier.club_number == later.club_number
        and (later.date - earlier.date).days <= DAYS_BETWEEN_SESSIONS
    )
