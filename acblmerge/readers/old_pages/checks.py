"""An old page's event, checked against itself. Its lists are ACBLscore's own, so they outrank its boards."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from acblmerge.model.events import Event, Kind
from acblmerge.model.phrases import counted, listed
from acblmerge.readers.old_pages.boards import PageRow, has_contract
from acblmerge.readers.old_pages.events import without_boards
from acblmerge.readers.old_pages.lists import COPY_AGAIN, ListedEvent
from acblmerge.readers.report.checks import discrepancies, not_adding_up, warn_of_odd_marks
from acblmerge.readers.report.parts import Part
from acblmerge.readers.score_order import better_scores_earn_more
from acblmerge.support.problems import InputError, Problems

_HIGHEST_MEAN = Decimal("51.5")  # percent, in a whole field: averages-plus raise it a little above 50


def believed(
    event: Event,
    source: ListedEvent,
    rows: Sequence[PageRow],
    where: str,
    problems: Problems,
    *,
    cut_short: bool,
) -> Event:
    """Return as much of the event as its own figures bear out, and say what is lacking."""
    parts = _with_tops(source.parts, event)
    if fault := _why_boards_mislead(event, parts, cut_short):
        problems.warn("page-incomplete", f"{where} {fault}, so only its standings are shown. {COPY_AGAIN}")
        event, rows = without_boards(parts, source.date), ()
    if not rows:
        _check_lists_alone(event, parts, where, problems)
    if found := next(discrepancies(event, parts), None):
        problems.warn("report-inconsistent", f"{where} is shown as printed, but {found}.")
        event = replace(event, unconfirmed=sum(map(len, not_adding_up(event, parts))) > 2)
    if unlisted := [entry.id for entry in event.entries if entry.score is None]:
        problems.warn(
            "pairs-unlisted",
            f"{where} has results for {listed(unlisted)}, but its lists do not. Their boards are shown, "
            "without a total or a rank. The game file has those.",
        )
    warn_of_odd_marks(event, where, problems)
    shown = sum(bool(r.play and r.played_ns_score) for board in event.boards() for r in board.results)
    if (left_out := sum(map(has_contract, set(rows))) - shown) > 0:
        problems.note(
            "contract-disagrees",
            f"{where}: {counted(left_out, 'contract')} left out for not giving the score.",
        )
    return event


def _with_tops(parts: Sequence[Part], event: Event) -> list[Part]:
    """Give each part its top, which a press list lacks and the checks need."""
    tops = {name: {"TOP": str(group.top)} for group in event.groups for name in group.sections if group.top}
    return [
        replace(part, header=replace(part.header, fields=tops.get(part.section, {}) | part.header.fields))
        for part in parts
    ]


def _why_boards_mislead(event: Event, parts: Sequence[Part], cut_short: bool) -> str:
    boards = [board for board in event.boards() if board.results]
    if cut_short and (not boards or any(not_adding_up(event, parts))):
        return "is cut short"
    in_order = sum(map(better_scores_earn_more, boards))
    if event.heading.kind is Kind.PAIRS and 2 * in_order < len(boards):
        return "has results whose points do not follow from their scores"
    return ""


def _check_lists_alone(event: Event, parts: Sequence[Part], where: str, problems: Problems) -> None:
    """Check that a press list is whole.

    A press list has no totals and no end mark, but the lowest scores come last and would be missed.
    """
    counts = {(part.section, part.side): len(part.standings.entries) for part in parts}
    for part in parts:
        if part.side and (part.section, part.side.other) not in counts:
            lacking = f"section {part.section} has no list of {part.side.other.label} pairs"
            raise InputError("page-incomplete", f"{where} is cut short or damaged: {lacking}. {COPY_AGAIN}")
    percents = [entry.percent for entry in event.entries if entry.percent is not None]
    uneven = any(
        side and count > counts[section, side.other] + 1 for (section, side), count in counts.items()
    )
    if uneven or sum(percents) > _HIGHEST_MEAN * len(percents):
        problems.warn(
            "pairs-unlisted",
            f"{where} seems to lack some of its lowest pairs. The others are shown as printed. "
            "The game file has them all.",
        )
