"""A game file's board index and result rows."""

from acblmerge.model.boards import Mark, Outcome, Result
from acblmerge.model.events import Kind
from sample_data.writers.heap import Block, Heap, hundredths
from sample_data.writers.schedule import Schedule, Sitting

_NO_RESULT = 999
_MARKS = {
    Mark.LATE: 900,
    Mark.NOT_PLAYED: 950,
    Mark.AVERAGE_MINUS: 2040,
    Mark.AVERAGE: 2050,
    Mark.AVERAGE_PLUS: 2060,
}

Cell = tuple[int, int, int]  # one competitor's number, score code and matchpoints in hundredths


def write_boards(heap: Heap, schedule: Schedule, slot: int) -> Block:
    sittings: dict[int, list[Sitting]] = {}
    for sitting in schedule.sittings:
        for number in sitting.results:
            sittings.setdefault(number, []).append(sitting)
    index = heap.allocate(0x26 + 8 * len(sittings))
    index.put(2, "HH", slot, len(sittings))
    for position, number in enumerate(sorted(sittings)):
        board = _board(heap, schedule, number, position + 1, sittings[number])
        results = (sitting.results[number] for sitting in sittings[number])
        scored = sum(r.ns.score not in (Mark.LATE, Mark.NOT_PLAYED) for r in results if r)
        index.put(0x26 + 8 * position, "BBHI", number, 1, scored, board.address)
    return index


def _board(heap: Heap, schedule: Schedule, number: int, position: int, sittings: list[Sitting]) -> Block:
    competitors = 4 if schedule.kind is Kind.INDIVIDUAL else 2
    row_size = 2 + 8 * competitors
    block = heap.allocate(6 + row_size * len(sittings))
    block.put(2, "HBB", position, competitors, len(sittings))
    layout = "BB" + "Hhi" * competitors
    for row, sitting in enumerate(sittings):
        result = sitting.results[number]
        cells = _scored(schedule, result) if result else _unscored(schedule, sitting)
        values = [value for cell in cells[:competitors] for value in cell]
        block.put(6 + row_size * row, layout, sitting.round, sitting.table, *values)
    return block


def _scored(schedule: Schedule, result: Result) -> list[Cell]:
    """Return the cells of N-S and E-W; in an individual, of North, East, South and West."""
    sides = [
        (
            outcome,
            _code(outcome, result.foul_group),
            hundredths(outcome.matchpoints) if outcome.matchpoints else 0,
        )
        for outcome in (result.ns, result.ew)
    ]
    cells = [(schedule.numbers[outcome.entry], code, points) for outcome, code, points in sides]
    if schedule.kind is Kind.INDIVIDUAL:
        cells += [(schedule.numbers[outcome.partner], code, points) for outcome, code, points in sides]
    return cells


def _unscored(schedule: Schedule, sitting: Sitting) -> list[Cell]:
    ns, ew = (0, 0) if sitting.sit_out else (schedule.numbers[sitting.ns], schedule.numbers[sitting.ew])
    return [(number, _NO_RESULT, 0) for number in (ns, ew, 0, 0)]


def _code(outcome: Outcome, foul_group: int) -> int:
    if isinstance(outcome.score, Mark):
        return _MARKS[outcome.score]
    return outcome.score // 10 + (2000 * (foul_group + 1) if foul_group else 0)
