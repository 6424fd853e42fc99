"""The results as plain text, for `-txt`."""

import re
from collections.abc import Iterator, Sequence

from acblmerge.analysis.places import places
from acblmerge.exports.hand_notation import one_line
from acblmerge.model.events import Event
from acblmerge.model.phrases import when
from acblmerge.readers.report.lines import plain_text
from acblmerge.render.event.context import EventContext
from acblmerge.render.event.names import Names
from acblmerge.render.event.standings import result_column, standings

_ACBL_NUMBER = re.compile(r"(?<![\w>.])[1-9J-R][0-9]{6}(?![0-9])", re.IGNORECASE)


def report_text(report: str) -> str:
    """The report without its markup, and with blanks for the ACBL numbers that older reports print."""
    return _ACBL_NUMBER.sub(" " * 7, plain_text(report))


def standings_text(events: Sequence[Event]) -> str:
    """What stands in for the report when the results come from a game file."""
    return "\n".join(line for event in events for line in _lines(event))


def _lines(event: Event) -> Iterator[str]:
    names = Names(event, EventContext(), root="", in_site=False)
    yield from (one_line(f"{event.heading.name}, {when(event.heading)}"), "")
    for table in standings(event, names, places(event)):
        details = [column.heading for column in table.columns]
        rows = [["Place", names.noun, "Players", result_column(event).heading, *details]]
        for row in table.rows:
            players = ", ".join(name.text for name in row.label.players)
            cells = (row.place, row.label.number, players, row.result, *(text for _, text in row.cells))
            rows.append([one_line(cell) for cell in cells])
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        yield table.title
        yield from ("  ".join(map(str.ljust, cells, widths)).rstrip() for cells in rows)
        yield ""


def encoded(text: str) -> bytes:
    """Plain text cannot name its encoding. Browsers assume Windows-1252 unless it has a byte-order mark."""
    try:
        return text.encode("cp1252")
    except UnicodeEncodeError:
        return text.encode("utf-8-sig")
