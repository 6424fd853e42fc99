"""The events that a page lists above its boards, in ACBLscore's full layout or its short press one."""

import datetime as dt
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from acblmerge.readers.old_pages.boards import PageRow
from acblmerge.readers.report import press
from acblmerge.readers.report.events import latest_parts
from acblmerge.readers.report.header import Header, read_header
from acblmerge.readers.report.lines import (
    CutShortError,
    ReportLine,
    ReportTooLargeError,
    UnknownLayoutError,
    UnreadableLineError,
    report_lines,
)
from acblmerge.readers.report.parts import MOST_HEADERS, MOST_LINES, Part, Tally, read_part, split_at_headers
from acblmerge.support import limits
from acblmerge.support.problems import InputError, Problems

COPY_AGAIN = "Copy it again or, if you have the game file, add that."
_Run = tuple[Header, Sequence[ReportLine]]


@dataclass(frozen=True, slots=True)
class ListedEvent:
    date: dt.date
    parts: list[Part]
    rows: list[PageRow]  # of the travellers that are printed below its lists


def listed_events(text: str, name: str, problems: Problems) -> list[ListedEvent]:
    """Read every event that can be trusted, and name the others in `problems`."""
    if text.count("\n") > MOST_LINES:
        raise ReportTooLargeError(f"more than {MOST_LINES:,} lines")
    lines = report_lines(text)
    full = split_at_headers(lines)
    runs = full or press.split_at_lists(lines)
    if len(runs) > MOST_HEADERS:
        raise ReportTooLargeError(f"more than {MOST_HEADERS:,} headings")
    by_event: dict[tuple[object, ...], list[_Run]] = {}
    for header, run in _dated(full) if full else ((press.read_press_header(run), run) for run in runs):
        by_event.setdefault((header.text("EVENT"), header.text("SESSION"), header.date), []).append(
            (header, run)
        )
    if len(by_event) > limits.REPORT_EVENTS:
        raise ReportTooLargeError(f"more than {limits.REPORT_EVENTS} events")
    events, refusals, tally = [], [], Tally()
    for its_runs in by_event.values():
        where = name if len(by_event) == 1 else f'{name}: "{its_runs[0][0].text("EVENT")}"'
        try:
            events.append(_event(its_runs, tally, is_report=bool(full)))
        except UnreadableLineError as fault:
            quoted = " ".join(fault.line.text.split())[:20]
            said = f"{where} cannot be read: the line that starts “{quoted}” is not {fault.wanted}."
            refusals.append(InputError("report-damaged", f"{said} {COPY_AGAIN}"))
        except CutShortError as fault:
            refusals.append(InputError("page-incomplete", f"{where} is damaged: {fault}. {COPY_AGAIN}"))
        except UnknownLayoutError as layout:
            said = f"{where} is {layout}, which acblmerge cannot read. If you have the game file, add that."
            refusals.append(InputError("report-layout", said))
    problems.extend(refusal.problem for refusal in (refusals if events else refusals[1:]))
    if refusals and not events:
        raise refusals[0]
    return events


def _dated(runs: Sequence[Sequence[ReportLine]]) -> Iterator[_Run]:
    """The original ACBLmerge prints the date, the club's number and the director only in the first header."""
    first = Header({}, "", None)
    for run in runs:
        header = read_header(run)
        if header.date:
            first = header
        yield replace(header, fields=first.fields | header.fields), run


def _event(runs: Sequence[_Run], tally: Tally, *, is_report: bool) -> ListedEvent:
    date = runs[0][0].date
    if date is None:
        raise UnreadableLineError(runs[0][1][0], "a heading with a date")
    if is_report:
        printed = [tally.counted(read_part(header, run, last=False)) for header, run in runs]
        parts = latest_parts(printed)
    else:
        printed = [
            tally.counted(part) for header, run in runs for part in press.read_press_parts(header, run)
        ]
        # Sections that were ranked together have one list, which is printed again for each of them.
        parts = list({(part.section, part.side): part for part in printed}.values())
    if len({part.section for part in parts}) > limits.SECTIONS:
        raise ReportTooLargeError(f"more than {limits.SECTIONS} sections in one event")
    ids = [entry.id for part in parts for entry in part.standings.entries]
    if not ids or len(set(ids)) < len(ids):
        raise CutShortError("a pair is listed twice" if ids else "it lists no pairs")
    # Of a board that is printed again, for another section or after a correction, the last copy counts.
    copies = {
        (traveller.board, section): [PageRow(traveller.board, *row) for row in its_rows]
        for part in printed
        for traveller in part.travellers
        for section, its_rows in traveller.by_section().items()
    }
    sections = {part.section for part in parts}
    return ListedEvent(
        date, parts, [row for (_, s), its_rows in copies.items() if s in sections for row in its_rows]
    )
