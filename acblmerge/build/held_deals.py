"""Which boards are held back. A deal that is held in one game is held in every game that has it."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from acblmerge.archive.decisions import EventDecisions
from acblmerge.archive.state import ClubState
from acblmerge.model.events import Event, Heading
from acblmerge.model.sources import Source
from acblmerge.model.summaries import Summary, deal_id
from acblmerge.readers.sources import read_source

# What a reader says of a file when some of the field has yet to play, or to be scored.
_FIELD_UNSCORED = ("game-not-scored", "section-not-scored")


@dataclass(frozen=True, slots=True)
class Hold:
    """The boards that the decisions about one event keep back."""

    decisions: EventDecisions
    deals: frozenset[str]  # their ids
    boards: frozenset[int] = frozenset()
    session: Hashable = None


@dataclass(frozen=True, slots=True)
class HeldBoards:
    """What is held of one event, and by the decisions about which events."""

    numbers: frozenset[int] = frozenset()
    by: tuple[EventDecisions, ...] = ()


def unplayed_boards(event: Event, results: Source) -> tuple[int, ...]:
    """Return the boards that somebody has still to play: a late play, a missing round, an unscored event."""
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


def hold_of(summary: Summary, decisions: EventDecisions, unplayed: Sequence[int]) -> Hold | None:
    if not (decisions.hold_hands or (decisions.hold_unplayed and unplayed)):
        return None
    numbers = frozenset((board.number for board in summary.boards) if decisions.hold_hands else unplayed)
    deals = frozenset(board.deal_id for board in summary.boards if board.deal_id and board.number in numbers)
    return Hold(decisions, deals, numbers, _session(summary.heading))


def deals_in(files: Iterable[Path]) -> frozenset[str]:
    """Return the ids of all the deals in these files, for a game whose results cannot be read."""
    records = (record for path in files for record in read_source(path).hand_records)
    return frozenset(deal_id(board.deal) for record in records for board in record.boards)


class Holds:
    """All of a club's holds, and the one rule for what they keep back.

    A board is held by its own event, and by any event that has its deal. Where one of two events of a session
    has no hand record, they are taken to have played the same boards.
    """

    def __init__(self, holds: Iterable[Hold], state: ClubState) -> None:
        self._by_key: dict[Hashable, list[Hold]] = defaultdict(list)
        self.deals_by_game = {game: frozenset[str]() for game, e in state.events.items() if e.hold_hands}
        for hold in holds:
            self._add(hold)
            if hold.decisions.game in self.deals_by_game:
                self.deals_by_game[hold.decisions.game] |= hold.deals
        for game, deals in self.deals_by_game.items():
            if deals < (logged := state.held_deals.get(game, deals)):  # some of its files are lost
                self._add(Hold(state.events[game], logged))
                self.deals_by_game[game] = logged

    def _add(self, hold: Hold) -> None:
        for key in (*hold.deals, hold.session, hold.decisions, hold.decisions.address[:10]):
            self._by_key[key].append(hold)

    def may_cover(self, address: str, files: Iterable[Path]) -> bool:
        """For a game that cannot be read, say whether anything of its day or in its files is held."""
        return not self._by_key.keys().isdisjoint((address[:10], *deals_in(files)))

    def on(self, summary: Summary, decisions: EventDecisions) -> HeldBoards:
        found = list(self._found(summary, decisions)) if self._by_key else []
        by = (*([decisions] if decisions.hold_hands else ()), *(hold.decisions for _, hold in found))
        return HeldBoards(frozenset(number for number, _ in found), tuple(dict.fromkeys(by)))

    def _found(self, summary: Summary, decisions: EventDecisions) -> Iterator[tuple[int, Hold]]:
        of_session = self._by_key.get(_session(summary.heading), ())
        presumed = (hold for hold in of_session if not (hold.deals and summary.has_hands))
        by_number = (*self._by_key.get(decisions, ()), *presumed)
        # A hand record may lack some boards of a set that is held.
        of_set = dict.fromkeys(h for board in summary.boards for h in self._by_key.get(board.deal_id, ()))
        for board in summary.boards:
            holds = by_number if board.deal_id else (*by_number, *of_set)
            yield from ((board.number, hold) for hold in holds if board.number in hold.boards)
            yield from ((board.number, hold) for hold in self._by_key.get(board.deal_id, ()))


def _session(heading: Heading) -> Hashable:
    """Name an event's session: by its time of day if known, since a side game has its own number."""
    return (heading.date, heading.time_of_day or heading.session_number, heading.club_number)
