"""Notice a set of deals that a club has played before."""

from collections.abc import Iterable

from acblmerge.model.events import Heading
from acblmerge.model.people import name_key
from acblmerge.model.phrases import board_list, long_date
from acblmerge.model.summaries import Summary
from acblmerge.support.problems import Problem, Problems


def repeated_deals(summaries: Iterable[Summary]) -> dict[str, Problem]:
    """Return a warning, by address, for each event whose deals were seen before, under any board number."""
    played_in: dict[str, list[Summary]] = {}
    warnings = {}
    for summary in sorted(summaries, key=lambda summary: summary.heading.order):
        repeats: dict[Heading, list[int]] = {}
        for board in summary.boards:
            if board.deal_id:
                earlier = played_in.setdefault(board.deal_id, [])
                if first := next((other for other in earlier if _spoils(other, summary)), None):
                    repeats.setdefault(first.heading, []).append(board.number)
                earlier.append(summary)
        if repeats:
            warnings[summary.address] = _warning(summary.heading, repeats)
    return warnings


def _spoils(earlier: Summary, later: Summary) -> bool:
    """Say whether repeated deals matter. One set may serve a day, if nobody plays it in two sessions."""
    one, two = earlier.heading, later.heading
    if one.date != two.date:
        return True
    is_another_session = (one.time_of_day, one.session_number) != (two.time_of_day, two.session_number)
    return is_another_session and not _names(earlier).isdisjoint(_names(later))


def _names(summary: Summary) -> set[str]:
    """Return who played, by name, since a report has no numbers. A blank seat or `Guest 2` is nobody."""
    players = (player for standing in summary.standings for player in standing.players)
    return {name_key(p.name) for p in players if p.first_name and p.last_name[:1].isalpha() and not p.hidden}


def _warning(heading: Heading, repeats: dict[Heading, list[int]]) -> Problem:
    played = "; ".join(
        f"{board_list(numbers)} in {_name(first)}"
        + (", by some of the same players" if first.date == heading.date else "")
        for first, numbers in repeats.items()
    )
    problems = Problems()
    problems.warn(
        "deals-repeated",
        f"{_name(heading)}: these deals have been played before: {played}. "
        "Check that the boards were dealt afresh, and that this is the right hand record.",
    )
    return next(iter(problems))


def _name(heading: Heading) -> str:
    time = f" ({heading.time_of_day})" if heading.time_of_day else ""
    return f"{heading.name} of {long_date(heading.date)}{time}"
