"""Whether two events are one game, going by their scores. A date can be typed wrongly, and scores cannot."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property
from itertools import chain, combinations, islice, pairwise

from acblmerge.model.events import Event
from acblmerge.model.summaries import Summary, summarise

# Of 70 real events, no two share more than 0.72 of their scores by board, or 0.29 by board and pair. Those
# that come closest played the same deals. A correction changes a few.
_SAME_BOARDS, _SAME_PAIRS = 0.8, 0.5
_SAME_GAME = 0.75
_BOARDS_TRIED, _TOTALS_TRIED = 10, 5
_ENOUGH = 8  # with fewer scores than this there is no telling


def has_other_scores(one: Event, other: Event) -> bool:
    """Say whether the scores show these to be two different games.

    A correction may number the pairs afresh, and a copy made during the game has only some scores.
    """
    if _overlap(_matches(one), _matches(other), unknown=1) < _SAME_PAIRS:
        return True
    ours, theirs = summarise(one), summarise(other)
    return (
        _overlap(_board_scores(ours), _board_scores(theirs), unknown=1) < _SAME_BOARDS
        and _overlap(_meetings(ours), _meetings(theirs), unknown=0) < _SAME_PAIRS
    )


def has_same_board_scores(one: Event, other: Event) -> bool:
    return _overlap(*(_board_scores(summarise(event)) for event in (one, other)), unknown=0) >= _SAME_BOARDS


def is_same_game(one: Summary, other: Summary) -> bool:
    """Say whether the same pairs have the same scores. Two fields on one set of deals share only scores."""
    if one.boards == other.boards and sum(board.meeting_count for board in one.boards) >= _ENOUGH:
        return True
    ours, theirs = _meetings(one), _meetings(other)
    if not ours or not theirs:
        ours, theirs = _totals(one), _totals(other)
    return _overlap(ours, theirs, unknown=0) >= _SAME_GAME


class SameGames:
    """Finds the events, at other addresses, that have an event's scores."""

    def __init__(self, summaries: Sequence[Summary]) -> None:
        self._summaries = summaries

    @cached_property
    def _holders(self) -> dict[int, list[Summary]]:
        holders = defaultdict(list)
        for summary in self._summaries:
            for fingerprint in _fingerprints(summary):
                holders[fingerprint].append(summary)
        return holders

    def among_themselves(self) -> dict[int, list[Summary]]:
        """As `of` for each of its own events, by the summary's `id`, comparing any two only once."""
        near = {(id(a), id(b)): (a, b) for alike in self._holders.values() for a, b in combinations(alike, 2)}
        twins = defaultdict(list)
        for one, other in near.values():
            if one.address != other.address and is_same_game(one, other):
                twins[id(one)].append(other)
                twins[id(other)].append(one)
        return twins

    def of(self, summary: Summary) -> list[Summary]:
        near = {
            id(other): other
            for fingerprint in _fingerprints(summary)
            for other in self._holders.get(fingerprint, ())
        }
        return [o for o in near.values() if o.address != summary.address and is_same_game(summary, o)]


def _fingerprints(summary: Summary) -> Iterator[int]:
    """Two accounts of one game share one of these, unless most were corrected. Other games seldom do."""
    varied = (board for board in summary.boards if len(set(board.ns_scores)) > 1)
    boards = ((board.number, board.ns_scores) for board in islice(varied, _BOARDS_TRIED))
    totals = (
        (s.players[0].name, s.score) for s in summary.standings[:_TOTALS_TRIED] if s.score and s.players
    )
    # Over the years a small game repeats any board's scores, and a regular any total, so take them in twos.
    return map(hash, chain(pairwise(boards), combinations(sorted(map(hash, totals)), 2)))


def _board_scores(summary: Summary) -> Counter[Hashable]:
    return Counter((board.number, score) for board in summary.boards for score in board.ns_scores)


def _meetings(summary: Summary) -> Counter[Hashable]:
    names = [standing.id.removeprefix(standing.section) for standing in summary.standings]
    return Counter(
        (board.number, names[ns], points)
        for board in summary.boards
        if board.meeting_count == len(board.ns_scores)
        for (ns, *_), points in zip(board.meetings, board.ns_scores, strict=True)
    )


def _matches(event: Event) -> Counter[Hashable]:
    return Counter(
        (match.round, match.imps) for entry in event.entries for match in entry.matches if match.imps
    )


def _totals(summary: Summary) -> Counter[Hashable]:
    return Counter((p.name, s.score) for s in summary.standings if s.score for p in s.players)


def _overlap(ours: Counter[Hashable], theirs: Counter[Hashable], *, unknown: float) -> float:
    fewer = min(ours.total(), theirs.total())
    return (ours & theirs).total() / fewer if fewer >= _ENOUGH else unknown
