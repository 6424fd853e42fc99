"""A report checked against itself. It has no end mark, so only its own figures show that it is whole."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from statistics import median_low

from acblmerge.model.boards import Mark
from acblmerge.model.cards import Side
from acblmerge.model.entries import Entry
from acblmerge.model.events import Event, Kind, Scoring
from acblmerge.model.phrases import board_list, listed
from acblmerge.readers.report.lines import CutShortError
from acblmerge.readers.report.parts import Part
from acblmerge.readers.score_order import better_scores_earn_more
from acblmerge.support.problems import Problems

_ROUNDING = Decimal("0.011")


def refuse_if_incomplete(event: Event, parts: Sequence[Part]) -> None:
    listed = {(part.section, part.side) for part in parts}
    has_travellers = any(part.travellers for part in parts)
    for part in parts:
        if part.side and (part.section, part.side.other) not in listed:
            raise CutShortError(f"section {part.section} has no list of {part.side.other.label} pairs")
        # Where there are boards, they show a lost pair more surely than the Totals line does.
        if not part.standings.entries or not (_totals_agree(part) or part.grid or has_travellers):
            raise CutShortError(f"the pairs of {part.label} do not add up to its Totals line")
    pairs = {entry.id for entry in event.entries}
    if len(pairs) < len(event.entries):
        raise CutShortError("a pair is listed twice")
    sections = {part.section for part in parts}
    for traveller in (traveller for part in parts for traveller in part.travellers):
        if strangers := sorted({ns.pair.section for ns, _ in traveller.rows} - sections):
            raise CutShortError(f"it has results for section {strangers[0]}, but no list of its pairs")
    for board in event.boards():
        if stranger := next((o.entry for o in board.outcomes() if o.entry not in pairs), None):
            raise CutShortError(
                f"board {board.number} has a result for {stranger}, who is in no list of pairs"
            )
    wrong = list(not_adding_up(event, parts))
    for part, its_faults in zip(parts, wrong, strict=True):
        # One or two may have a penalty that the report does not print. A lost board upsets many.
        if sum(map(len, wrong)) > 2 and 4 * len(its_faults) > len(part.standings.entries):
            raise CutShortError(f"the boards of {part.label} do not add up to its pairs' scores")
    if board_number := _lost_from_last_grid(parts):
        raise CutShortError(f"{parts[-1].label} has no board {board_number}")
    if _last_star_is_lost(parts[-1]):
        raise CutShortError("its last line is not whole")


def discrepancies(event: Event, parts: Sequence[Part]) -> Iterator[str]:
    for wrong in not_adding_up(event, parts):
        yield from (f"the boards of {entry.id} do not add up to its score" for entry in wrong)
    for part in parts:
        if not _totals_agree(part):
            yield f"the pairs of {part.label} do not add up to its Totals line"
        average = _average(part)
        for entry in part.standings.entries:
            if average and entry.percent is not None and not _percent_agrees(entry, entry.percent, average):
                yield f"the percentage of {entry.id} does not match its score"
    for board in event.boards():
        if len(set(board.results)) < len(board.results):
            yield f"a result on board {board.number} is printed twice"
        if event.heading.kind is Kind.PAIRS and not better_scores_earn_more(board):
            yield f"the points on board {board.number} do not follow its scores, unless it was fouled"


def warn_of_odd_marks(event: Event, where: str, problems: Problems) -> None:
    if unreadable := [entry.id for entry in event.entries if entry.award_unreadable]:
        problems.warn(
            "award-unreadable",
            f"{where}: the masterpoints of {listed(unreadable)} cannot be read, so the page shows a question "
            "mark there, and totals leave them out. The game file has them.",
        )
    if boards := [b.number for b in event.boards() if any(o.score is Mark.UNKNOWN for o in b.outcomes())]:
        problems.warn(
            "score-unread",
            f"{where}: a score on {board_list(boards)} cannot be read, so only what each side earned is "
            "shown there. The game file has it.",
        )


def _average(part: Part) -> Decimal | None:
    """The score that is 50%. A section may have been scaled to match another, and its heading not say so."""
    entries = part.standings.entries
    perfect_scores = [100 * e.score / e.percent for e in entries if e.score and e.percent and not e.carryover]
    return Decimal(round(median_low(perfect_scores))) / 2 if perfect_scores else part.header.number("AVE")


def _percent_agrees(entry: Entry, percent: Decimal, average: Decimal) -> bool:
    """Say whether a score gives its percentage. With a carry-over, any may be right."""
    slack = _ROUNDING * (1 + 50 / average)  # the score was rounded too
    return bool(entry.carryover) or abs(50 * (entry.score or 0) / average - percent) <= slack


def _totals_agree(part: Part) -> bool:
    entries, totals = part.standings.entries, part.standings.totals
    if not totals:
        return True
    sums = (sum(entry.score or 0 for entry in entries), sum(entry.total or 0 for entry in entries))
    return any(abs(total - added) <= _ROUNDING * len(entries) for total in totals for added in sums)


def not_adding_up(event: Event, parts: Sequence[Part]) -> Iterator[list[Entry]]:
    """Yield for each part the pairs whose boards do not give their score."""
    earned: dict[str, dict[int, Decimal]] = {entry.id: {} for entry in event.entries}
    for board in event.boards():
        for outcome in board.outcomes():
            if outcome.matchpoints is not None:
                earned[outcome.entry].setdefault(board.number, outcome.matchpoints)
    most_boards = max(map(len, earned.values()), default=0)
    for part in parts:
        average, top = _average(part), part.header.number("TOP")
        session_boards = Decimal(most_boards)
        if event.heading.scoring is Scoring.MATCHPOINTS and average and top:
            session_boards = 2 * average / top
        yield [
            entry
            for entry in (part.standings.entries if most_boards else ())
            if not _adds_up(entry, list(earned[entry.id].values()), session_boards)
        ]


def _adds_up(entry: Entry, points: Sequence[Decimal], session_boards: Decimal) -> bool:
    """Say whether the boards' points, scaled to a full session, give the entry's score."""
    score = (entry.score or Decimal(0)) - entry.adjustment
    if not points:
        return not score
    return abs(sum(points) * session_boards / len(points) - score) <= 2 * _ROUNDING


def _lost_from_last_grid(parts: Sequence[Part]) -> int | None:
    """Whatever one direction played, so did the other."""
    last = parts[-1]
    boards = (board for part in parts[:-1] if part.section == last.section for board in part.grid.items())
    played = (number for number, outcomes in boards if any(isinstance(o.score, int) for o in outcomes))
    return next((number for number in played if number not in last.grid), None)


def _last_star_is_lost(part: Part) -> bool:
    """Say whether a one-winner grid lacks its very last character, a star that puts a pair E-W."""
    if part.side or not part.grid:
        return False
    sides = [o.side for o in part.grid[next(reversed(part.grid))] if o.matchpoints is not None]
    return sides.count(Side.NS) == sides.count(Side.EW) + 2
