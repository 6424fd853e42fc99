"""Each entry's boards, added up by the kind of board.

A summary keeps these sums, so that a career of a thousand games is added up without its boards.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from enum import IntEnum
from functools import cache
from itertools import product

from acblmerge.model.boards import Board, Outcome
from acblmerge.model.cards import Side, Strain
from acblmerge.model.contracts import Contract, Doubling, PassOut, Play
from acblmerge.model.events import Event, Kind, Scoring
from acblmerge.model.scoring import declarer_score

# For each Aspect in turn, the number of boards and then the sum of their percentages, in hundredths.
Tally = tuple[int, ...]


class Aspect(IntEnum):
    """A kind of board, by how high its tables bid."""

    PARTSCORE = 0
    GAME = 1
    SLAM = 2


_GAME_LEVEL = {Strain.NOTRUMP: 3, Strain.SPADES: 4, Strain.HEARTS: 4, Strain.DIAMONDS: 5, Strain.CLUBS: 5}
_LEAST_SLAM_SCORE = 920
_GAME_SCORES_IN_FIFTIES = (400, 450, 550, 600, 650, 750)  # any other multiple of 50 is likelier a penalty


def tallies(event: Event) -> dict[str, Tally]:
    """By entry id. Only played results at matchpoints count, and not a team's."""
    if event.heading.scoring is not Scoring.MATCHPOINTS or event.heading.kind is Kind.TEAMS:
        return {}
    sums: defaultdict[str, list[int]] = defaultdict(lambda: [0] * (2 * len(Aspect)))

    for group in event.groups:
        for board in group.boards:
            if (kind := _kind(board)) is None:
                continue
            for outcome, hundredths in _percentages(board, float(group.top or 0)):
                for entry in filter(None, (outcome.entry, outcome.partner)):
                    sums[entry][2 * kind] += 1
                    sums[entry][2 * kind + 1] += hundredths
    return {entry: tuple(totals) for entry, totals in sums.items()}


def slams_made(event: Event) -> Counter[str]:
    """Count each entry's slams bid and made. A team has none: which of its pairs bid one is not known."""
    made: Counter[str] = Counter()
    for board in event.boards() if event.heading.kind is not Kind.TEAMS else ():
        for outcome, play in _played(board):
            if isinstance(play, Play):
                declared = play.declarer.side is outcome.side
                slam = declared and play.contract.level >= 6 and play.overtricks >= 0
            else:
                slam = _is_slam_score(board, outcome.side, int(outcome.score))
            if slam:
                made.update(filter(None, (outcome.entry, outcome.partner)))
    return made


def _played(board: Board) -> Iterator[tuple[Outcome, Play | PassOut | None]]:
    for result in board.results:
        if result.played_ns_score is not None:
            yield result.ns, result.play
            yield result.ew, result.play
    yield from ((outcome, None) for outcome in board.unpaired if isinstance(outcome.score, int))


def _percentages(board: Board, top: float) -> Iterator[tuple[Outcome, int]]:
    """A side's share of the matchpoints that both sides got; of the top, where its opponents are unknown."""
    for result in board.results:
        ns, ew = result.ns.matchpoints, result.ew.matchpoints
        if result.played_ns_score is not None and ns is not None and ew is not None and ns + ew > 0:
            hundredths = round(10_000 * float(ns) / float(ns + ew))
            yield result.ns, hundredths
            yield result.ew, 10_000 - hundredths
    for outcome in board.unpaired:
        if isinstance(outcome.score, int) and outcome.matchpoints is not None and top:
            yield outcome, round(10_000 * float(outcome.matchpoints) / top)


def _kind(board: Board) -> Aspect | None:
    """The highest level that a third of the tables reached, so that a missed game counts among the games."""
    levels = (_level(board, outcome, play) for outcome, play in _played(board) if outcome.side is Side.NS)
    known = sorted((level for level in levels if level is not None), reverse=True)
    return known[(len(known) - 1) // 3] if known else None


def _level(board: Board, ns: Outcome, play: Play | PassOut | None) -> Aspect | None:
    """From the contract, or else from the score. A penalty does not tell how high the contract was."""
    if isinstance(play, Play):
        contract = play.contract
        if contract.level >= 6:
            return Aspect.SLAM
        return Aspect.GAME if contract.level >= _GAME_LEVEL[contract.strain] else Aspect.PARTSCORE
    score = int(ns.score)
    if _is_slam_score(board, Side.NS if score > 0 else Side.EW, abs(score)):
        return Aspect.SLAM
    if score and score % 50 == 0 and abs(score) not in _GAME_SCORES_IN_FIFTIES:
        return None
    return Aspect.GAME if abs(score) >= 400 else Aspect.PARTSCORE


def _is_slam_score(board: Board, side: Side, score: int) -> bool:
    """1♣ redoubled with three overtricks scores 1430 too. It is no slam where most stopped short of game."""
    if score < _LEAST_SLAM_SCORE:
        return False
    vulnerable = board.vulnerability.covers(side)
    if score not in _making_scores(range(6, 8), vulnerable):
        return False
    if score not in _making_scores(range(1, 6), vulnerable):
        return True
    scores = [ns if side is Side.NS else -ns for ns in board.played_ns_scores]
    return sum(0 < each < 400 for each in scores) <= 2 * sum(each >= 400 for each in scores)


@cache
def _making_scores(levels: range, vulnerable: bool) -> frozenset[int]:
    return frozenset(
        declarer_score(Contract(level, strain, doubling), tricks, vulnerable)
        for level, strain, doubling in product(levels, Strain, Doubling)
        for tricks in range(level + 6, 14)
    )
