"""Which boards are held back. A deal that is held in one game is held in every game that has it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from acblmerge.archive.decisions import EventDecisions
from acblmerge.model.events import Event, Heading
from acblmerge.model.sources import Source
from acblmerge.model.summaries import Summary, deal_id
from acblmerge.readers.sources import read_source

# What a reader says of a file when some of the field has yet to play, or to be scored.
_FIELD_UNSCORED = ("game-not-scored", "section-not-scored")


@dataclass(frozen=True, slots=True)
class Hold:
    """The boards that one decision keeps back."""

    decisions: EventDecisions
    boards: frozenset[int]
    deals: frozenset[str]  # their ids
    session: object = None  # stands for the deals, where they are not known


@dataclass(frozen=True, slots=True)
class HeldBoards:
    """What is held of one event, and by the decisions about which events."""

    numbers: frozenset[int] = frozenset()
    by: tuple[EventDecisions, ...] = ()


def unplayed_boards(event: Event, results: Source) -> tuple[int, ...]:
    """The boards that somebody has still to play: a late play, a missing round, or an unscored event."""
    codes = {problem.code for problem in results.problems}
    numbers = {
        board.number
        for board in event.boards()
        if board.missing
        or board.has_late_play
        or ("board-not-scored" in codes and not (board.results or board.unpaired))
        or not codes.isdisjoint(_FIELD_UNSCORED)
    }
    return tuple(sorted(numbers))


def hold_of(summary: Summary, decisions: EventDecisions, unplayed: Iterable[int]) -> Hold | None:
    if not (decisions.hold_hands or (decisions.hold_unplayed and unplayed)):
        return None
    numbers = frozenset((board.number for board in summary.boards) if decisions.hold_hands else unplayed)
    deals = frozenset(board.deal_id for board in summary.boards if board.deal_id and board.number in numbers)
    # With no hand record, the other events of the session are taken to have played the same boards.
    is_presumed = not (deals or decisions.withdrawn)
    return Hold(decisions, numbers, deals, _session(summary.heading) if is_presumed else None)


def hold_of_unreadable(decisions: EventDecisions, files: Iterable[Path]) -> Hold:
    """For a held game whose results cannot be read, every deal in its folder counts."""
    records = (record for path in files for record in read_source(path).hand_records)
    return Hold(decisions, frozenset(), frozenset(deal_id(b.deal) for r in records for b in r.boards))


class Holds:
    def __init__(self, holds: Sequence[Hold]) -> None:
        self._by_key: dict[object, list[Hold]] = defaultdict(list)
        for hold in holds:
            for key in (*hold.deals, hold.session, hold.decisions):
                self._by_key[key].append(hold)

    def on(self, summary: Summary, decisions: EventDecisions) -> HeldBoards:
        found = list(self._found(summary, decisions)) if self._by_key else []
        by = (*([decisions] if decisions.hold_hands else ()), *(hold.decisions for _, hold in found))
        return HeldBoards(frozenset(number for number, _ in found), tuple(dict.fromkeys(by)))

    def _found(self, summary: Summary, decisions: EventDecisions) -> Iterator[tuple[int, Hold]]:
        by_number = (*self._by_key.get(decisions, ()), *self._by_key.get(_session(summary.heading), ()))
        for board in summary.boards:
            yield from ((board.number, hold) for hold in by_number if board.number in hold.boards)
            yield from ((board.number, hold) for hold in self._by_key.get(board.deal_id, ()))


def _session(heading: Heading) -> object:
    return (heading.date, heading.time_of_day, heading.session_number, heading.club_number)
