"""ACBLscore's printed reports, saved as text or HTML."""

import re
from collections.abc import Sequence
from dataclasses import replace

from acblmerge.model.events import Event
from acblmerge.model.sources import Layout, Results
from acblmerge.readers.report.checks import discrepancies, refuse_if_incomplete, warn_of_odd_marks
from acblmerge.readers.report.events import latest_parts, read_event
from acblmerge.readers.report.header import Header, read_header
from acblmerge.readers.report.lines import (
    CutShortError,
    ReportLine,
    ReportTooLargeError,
    UnknownLayoutError,
    UnreadableLineError,
    plain_text,
    report_lines,
)
from acblmerge.readers.report.parts import (
    MOST_HEADERS,
    MOST_LINES,
    Tally,
    is_home_style,
    read_part,
    split_at_headers,
)
from acblmerge.support import limits
from acblmerge.support.problems import InputError, Problems

_SIGN = re.compile(
    r"^[^\w\n]{0,20}(?:EVENT>[^\n]{0,80}\||(?:\w[^\n]{0,40})?Summary for Pair +\w)",
    re.IGNORECASE | re.MULTILINE,
)
_HEAD = 65536  # characters in which a report must start
_LINES_TO_THE_DATE = 3  # a heading cut before their end does not show which event it belongs to
_USE_GAME_FILE = (
    "Use the game file instead: it is in ACBLscore's GAMEFILE folder, with a name like 260126.ACM."
)
_SAVE_AGAIN = (
    "Save the report from ACBLscore again or, better, use the game file, with a name like 260126.ACM."
)

_Run = tuple[Header, list[ReportLine]]


def is_report(text: str) -> bool:
    return bool(_SIGN.search(plain_text(text[:_HEAD])))


def read_report(text: str, name: str, problems: Problems) -> Results:
    """Read every event that can be trusted, and name the others in `problems`."""
    if len(text) > limits.TEXT_BYTES or text.count("\n") > MOST_LINES:
        raise InputError("results-too-large", f"{name} is far larger than any real report. {_USE_GAME_FILE}")
    lines = report_lines(text)
    runs_by_event: dict[tuple[object, ...], list[_Run]] = {}
    runs = split_at_headers(lines)
    if len(runs) > MOST_HEADERS:
        raise _too_large(name, f"more than {MOST_HEADERS:,} headings")
    if runs and len(runs[-1]) <= _LINES_TO_THE_DATE:
        raise _incomplete(name, "it ends in a heading")
    for run in runs:
        header = read_header(run)
        identity = (header.text("EVENT"), header.text("SESSION"), header.date, header.club_number)
        runs_by_event.setdefault(identity, []).append((header, run))
    if not runs_by_event:
        layout = 'a "Summary for Pair" report' if is_report(text) else "not a report with ACBLscore's heading"
        raise _unknown_layout(name, layout)
    if len(runs_by_event) > limits.REPORT_EVENTS:
        raise _too_large(name, f"more than {limits.REPORT_EVENTS} events")

    events, refusals, tally = [], [], Tally()
    for its_runs in runs_by_event.values():
        where = name if len(runs_by_event) == 1 else f'{name}: "{its_runs[0][0].text("EVENT")}"'
        try:
            events.append(_event(its_runs, lines[-1], tally, where, problems))
        except ReportTooLargeError as excess:
            raise _too_large(name, str(excess)) from None
        except InputError as refusal:
            refusals.append(refusal)
    problems.extend(refusal.problem for refusal in (refusals if events else refusals[1:]))
    if not events:
        raise refusals[0]
    return Results(layout_of(events), tuple(events))


def _event(
    runs: Sequence[_Run], last_line: ReportLine, tally: Tally, where: str, problems: Problems
) -> Event:
    try:
        printed = [tally.counted(read_part(header, run, last=run[-1] is last_line)) for header, run in runs]
        date = printed[0].header.date
        if date is None:
            raise UnreadableLineError(runs[0][1][0], "followed by a date")
        parts = latest_parts(printed)
        event = read_event(parts, date)
        refuse_if_incomplete(event, parts)
    except UnreadableLineError as fault:
        if fault.line is last_line:
            raise _incomplete(where, f"it ends in the middle, at line {last_line.number}") from None
        raise InputError("report-damaged", f"{where} cannot be read: {fault}. {_SAVE_AGAIN}") from None
    except CutShortError as fault:
        raise _incomplete(where, str(fault)) from None
    except UnknownLayoutError as layout:
        raise _unknown_layout(where, str(layout)) from None

    if found := next(discrepancies(event, parts), None):
        problems.warn(
            "report-inconsistent",
            f"{where} is shown as printed, but its figures do not agree: {found}. {_SAVE_AGAIN}",
        )
        event = replace(event, unconfirmed=True)
    warn_of_odd_marks(event, where, problems)
    if not is_home_style(parts[0].header) and not any(event.boards()):
        problems.warn(
            "report-without-boards",
            f"{where} ends after the standings, so the page has no boards. {_USE_GAME_FILE}",
        )
    kept = {(part.section, part.side): part.standings for part in parts}
    if not is_home_style(parts[0].header) and any(
        kept.get((p.section, p.side)) != p.standings for p in printed
    ):
        problems.note(
            "report-repeated",
            f"{where} holds the game more than once, with different results. The last is used.",
        )
    return event


def layout_of(events: Sequence[Event]) -> Layout:
    boards = [board for event in events for board in event.boards()]
    if any(board.results for board in boards):
        return Layout.TRAVELLER_REPORT
    return Layout.GRID_REPORT if any(board.unpaired for board in boards) else Layout.STANDINGS_REPORT


def _incomplete(where: str, reason: str) -> InputError:
    return InputError("report-incomplete", f"{where} is cut short or damaged: {reason}. {_SAVE_AGAIN}")


def _unknown_layout(where: str, layout: str) -> InputError:
    return InputError("report-layout", f"{where} is {layout}, which acblmerge cannot read. {_USE_GAME_FILE}")


def _too_large(where: str, excess: str) -> InputError:
    return InputError("results-too-large", f"{where} has {excess}. No real report does. {_USE_GAME_FILE}")
