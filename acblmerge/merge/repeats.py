"""Notice a set of deals that a club has played before."""

from collections.abc import Iterable

from acblmerge.model.events import Heading
from acblmerge.model.phrases import board_list, long_date
from acblmerge.model.summaries import Summary
from acblmerge.support.problems import Problem, Problems


def repeated_deals(summaries: Iterable[Summary]) -> dict[str, Problem]:
    """Return a warning, by address, for each event with deals of an earlier day, under any board number."""
    first_played: dict[str, Heading] = {}
    warnings = {}
    for summary in sorted(summaries, key=lambda summary: summary.heading.order):
        heading = summary.heading
        repeats: dict[Heading, list[int]] = {}
        for board in summary.boards:
            if board.deal_id:
                first = first_played.setdefault(board.deal_id, heading)
                if first.date < heading.date:
                    repeats.setdefault(first, []).append(board.number)
        if repeats:
            warnings[summary.address] = _warning(heading, repeats)
    return warnings


def _warning(heading: Heading, repeats: dict[Heading, list[int]]) -> Problem:
    played = "; ".join(
        f"{board_list(numbers)} in {first.name} of {long_date(first.date)}"
        for first, numbers in repeats.items()
    )
    problems = Problems()
    problems.warn(
        "deals-repeated",
        f"{heading.name} of {long_date(heading.date)}: these deals have been played before: {played}. "
        "Check that the boards were dealt afresh, and that this is the right hand record.",
    )
    return next(iter(problems))
