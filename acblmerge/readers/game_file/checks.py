"""An event checked against itself: totals add up, opponents agree, and ranks follow the scores.

Each check yields phrases that name a discrepancy. Where no real file shows how ACBLscore works out
a figure, every reasonable way passes.
"""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import pairwise

from acblmerge.model.boards import Board, Result
from acblmerge.model.entries import Entry
from acblmerge.model.events import Event, Kind, Scoring
from acblmerge.readers.game_file.events import StoredEvent
from acblmerge.readers.game_file.kinds import Method
from acblmerge.readers.game_file.sections import StoredSection
from acblmerge.readers.score_order import better_scores_earn_more

_ROUNDING = 0.011
_PointsByBoard = dict[int, list[float]]  # more than one where an entry has two rows on a board


def discrepancies(stored: StoredEvent) -> Iterator[str]:
    event = stored.event
    yield from stored.findings.discrepancies
    if event.heading.scoring is Scoring.UNKNOWN:
        return
    if stored.form.by_matches:
        yield from _match_scores(event)
    elif any(event.boards()) or not stored.findings.unknown:
        yield from _boards(event)
        yield from _session_scores(stored)
    for entry in event.entries:
        yield from _percent_and_total(entry, stored.sections[entry.section], event)
    yield from _ranks(event)


def _boards(event: Event) -> Iterator[str]:
    scoring = event.heading.scoring
    for board in event.boards():
        if any(isinstance(outcome.score, int) for outcome in board.unpaired):
            yield f"board {board.number} has a score against a pair that was sitting out"
        if scoring is Scoring.BOARD_A_MATCH and event.heading.kind is Kind.TEAMS:
            yield from _board_a_match(board)
        elif event.heading.kind is not Kind.TEAMS and not better_scores_earn_more(board):
            yield f"the points on board {board.number} do not follow its scores"
        if scoring is Scoring.IMPS and not _imps_cancel(board):
            yield f"on board {board.number}, one side's IMPs are not the opposite of the other's"


def _unruled_score(result: Result) -> int | None:
    return None if result.ns.ruling or result.ew.ruling else result.played_ns_score


def _imps_cancel(board: Board) -> bool:
    if any(_unruled_score(result) is None for result in board.results):
        return True  # after a ruling, the two directions are compared with different scores
    return all(
        abs(float((r.ns.matchpoints or 0) + (r.ew.matchpoints or 0))) <= _ROUNDING for r in board.results
    )


def _board_a_match(board: Board) -> Iterator[str]:
    """Two teams play a board at two tables, and the one with the better N-S score wins it."""
    tables = {(result.ns.entry, result.ew.entry): result for result in board.results}
    for (team, opponent), here in tables.items():
        there = tables.get((opponent, team))
        if there is None:
            if (opponent, team) not in board.missing:
                yield f"{team} played board {board.number} against {opponent} at only one table"
            continue
        ours, theirs = _unruled_score(here), _unruled_score(there)
        if ours is None or theirs is None or here.foul_group != there.foul_group:
            continue
        our_points = (here.ns.matchpoints or 0) + (there.ew.matchpoints or 0)
        their_points = (there.ns.matchpoints or 0) + (here.ew.matchpoints or 0)
        if (ours > theirs) != (our_points > their_points):
            yield f"the points of {team} and {opponent} on board {board.number} do not follow their scores"


def _match_scores(event: Event) -> Iterator[str]:
    scoring = event.heading.scoring
    if scoring not in (Scoring.WIN_LOSS, Scoring.VICTORY_POINTS):
        return  # no total decides a knockout, and the others' units are not known
    for team in event.entries:
        victory_points = sum((match.victory_points for match in team.matches), Decimal(0))
        earned = team.wins if scoring is Scoring.WIN_LOSS else victory_points
        # In a later session, the list may hold the earlier session's matches too.
        stored = [score - team.adjustment for score in (team.score, team.total) if score is not None]
        if team.matches and earned not in stored:  # a club may type in totals alone
            yield f"the matches of {team.id} do not add up to its score"


def _session_scores(stored: StoredEvent) -> Iterator[str]:
    earned = _points_earned(stored.event)
    most_boards = max(map(len, earned.values()), default=0)
    for entry in stored.event.entries:
        section = stored.sections[entry.section]
        points = earned.get(entry.id, {})
        if not (section.board_index and (points or entry.score)):
            continue  # matchpointed by hand, or not scored
        expected = [
            total * factor + float(entry.adjustment) + handicap
            for total in _sums(points)
            for factor in _factors(stored, section, len(points), most_boards)
            for handicap in _handicaps(entry, section)
        ]
        # Unless it is known to add up the rounded awards, allow for half a hundredth on each.
        slack = 0 if stored.form.method is Method.MATCHPOINTS and not entry.handicap else 0.005 * most_boards
        if entry.score is None or not _among(float(entry.score), expected, slack):
            yield f"the boards of {entry.id} do not add up to its score"


def _points_earned(event: Event) -> dict[str, _PointsByBoard]:
    earned: dict[str, _PointsByBoard] = {entry.id: {} for entry in event.entries}
    for board in event.boards():
        for outcome in board.outcomes():
            if outcome.matchpoints is not None:
                earned[outcome.entry].setdefault(board.number, []).append(float(outcome.matchpoints))
                if outcome.partner:
                    earned[outcome.partner].setdefault(board.number, []).append(float(outcome.matchpoints))
    return earned


def _sums(points: _PointsByBoard) -> set[float]:
    """Return each total that these matchpoints may make.

    A pair entered twice on a board has it counted once. A team has a row for each of its pairs.
    """
    rows = points.values()
    return {sum(row[0] for row in rows), sum(row[-1] for row in rows), sum(map(sum, rows))}


def _factors(stored: StoredEvent, section: StoredSection, boards: int, most_boards: int) -> list[float]:
    """How a sum may have been scaled, to make up for boards not played."""
    if not boards:
        return [1]
    to_perfect_score = section.perfect_score / (section.top * boards) if section.top else 1
    if stored.form.method is Method.MATCHPOINTS:
        return [to_perfect_score]
    if stored.form.method is Method.EUROPEAN_MATCHPOINTS:
        return [to_perfect_score, to_perfect_score / 2]  # the section's top may be on either scale
    factors = [to_perfect_score, 1, most_boards / boards]
    return [*factors, 1 / boards] if stored.form.method is Method.AVERAGE_IMPS else factors


def _handicaps(entry: Entry, section: StoredSection) -> list[float]:
    """What a handicap may add to a figure: nothing, or itself taken as matchpoints, percent or boards."""
    if not entry.handicap:
        return [0]
    return [float(entry.handicap) * unit for unit in (0, 1, section.perfect_score / 100, section.top)]


def _percent_and_total(entry: Entry, section: StoredSection, event: Event) -> Iterator[str]:
    if entry.score is None:
        return
    scores = [float(entry.score) + sign * h for h in _handicaps(entry, section) for sign in (1, -1)]
    if entry.percent is not None and (section.perfect_score or event.heading.scoring is Scoring.MATCHPOINTS):
        percents = [100 * score / section.perfect_score for score in scores if section.perfect_score]
        if not _among(float(entry.percent), percents):
            yield f"the percentage of {entry.id} does not match its score"
    if entry.total is not None and not _among(float(entry.total - entry.carryover), scores):
        yield f"the total of {entry.id} is not its score plus its carry-over"


def _ranks(event: Event) -> Iterator[str]:
    for entry in event.entries:
        if any(rank.last > len(event.entries) for rank in entry.section_ranks):
            yield f"the rank of {entry.id} is lower than last"
    if event.handicapped or event.heading.scoring is not Scoring.MATCHPOINTS:
        return
    fields: dict[tuple[str, str], list[tuple[int, Entry]]] = {}
    for entry in event.entries:
        for rank in entry.section_ranks:
            # Without its digits, an id is the section and any direction.
            field = "".join(filter(str.isalpha, entry.id))
            fields.setdefault((field, rank.stratum), []).append((rank.first, entry))
    for ranked in fields.values():
        for (place, entry), (next_place, below) in pairwise(sorted(ranked, key=lambda pair: pair[0])):
            if place < next_place and (entry.score or 0) < (below.score or 0):
                yield f"{entry.id} is ranked above {below.id}, who scored more"


def _among(value: float, candidates: Sequence[float], slack: float = 0) -> bool:
    return any(abs(value - candidate) <= _ROUNDING + slack for candidate in candidates)
