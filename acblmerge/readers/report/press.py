"""ACBLscore's short press list: each section's pairs in rank order, under a heading of two lines.

Open Pairs Monday Eve Session June 6, 2011
Scores after  9 rounds  Average:   67.5      Section  D  North-South
Pair    Pct   Score      Section Rank      MPs
                         A     B     C
 10   61.11   82.50  B   1     1          1.50(A)  Ann Abel - Bob Baker
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from acblmerge.model.cards import Side
from acblmerge.model.entries import Entry, entry_id
from acblmerge.model.people import Player
from acblmerge.model.phrases import WEEKDAYS
from acblmerge.readers.report.columns import ColumnKind, ReportColumn
from acblmerge.readers.report.header import Header
from acblmerge.readers.report.lines import ReportLine, UnknownLayoutError, UnreadableLineError
from acblmerge.readers.report.parts import Part
from acblmerge.readers.report.standings import ReportStandings, split_name, with_figures
from acblmerge.readers.report.travellers import HEADING as TRAVELLER_HEADING
from acblmerge.readers.report.travellers import read_travellers
from acblmerge.support import limits

SIGN = re.compile(r"Scores\s{1,4}after\s{1,6}[0-9]{1,3}\s{1,4}(?:round|board)", re.IGNORECASE)
_TITLE = re.compile(r"(?:\bSession )?([A-Z]{3,9}\.? [0-9]{1,2}, ?[0-9]{4})$", re.IGNORECASE)
_AVERAGE = re.compile(r"Average: *([0-9]{1,5}(?:\.[0-9]{1,2})?)", re.IGNORECASE)
_SECTION = re.compile(r"\bSections? +([A-Z]{1,2})\b(?!-)", re.IGNORECASE)
_SIDE = re.compile(r"\b(?:(N)(?:orth-South|-S)|(E)(?:ast-West|-W))\b", re.IGNORECASE)
_COLUMN_TITLES = re.compile(r" *(Pair|Team)\b", re.IGNORECASE)
_COLUMN_TITLE = re.compile(r"(?:Section|Sectn|Sect\.?|Overall|O/All)(?: Rank)?|[^ ]+", re.IGNORECASE)
_ROW = re.compile(r" *(?:([A-Z]{1,2}) {0,2})?([1-9][0-9]{0,2})(?= +[-+]?[0-9]*\.[0-9])")
_BETWEEN_NAMES = re.compile(r"(?:^| )[-–](?: |$)")
_BY_TITLE = {
    "pct": ColumnKind.PERCENT,
    "score": ColumnKind.SCORE,
    "adjus": ColumnKind.ADJUSTMENT,
    "carry": ColumnKind.CARRYOVER,
    "total": ColumnKind.TOTAL,
    "final": ColumnKind.TOTAL,
    "rank": ColumnKind.SECTION_RANK,
    "sect": ColumnKind.SECTION_RANK,
    "overall": ColumnKind.OVERALL_RANK,
    "o/all": ColumnKind.OVERALL_RANK,
    "mp": ColumnKind.AWARD,
    "award": ColumnKind.AWARD,
}
_RANKS = (ColumnKind.SECTION_RANK, ColumnKind.OVERALL_RANK)
_SESSION_WIDTH = 13  # characters of a session's name that ACBLscore keeps
_MOST_TITLES = 12
_OVERHANG = 3  # places by which a figure may start to the right of its title
_STRATUM_WIDTH = 4  # a pair's stratum has no title, and stands this far left of its first rank


def split_at_lists(lines: Sequence[ReportLine]) -> list[Sequence[ReportLine]]:
    """Return the lines of each list, from its title to the next one's."""
    starts = [at for at, line in enumerate(lines[1:]) if SIGN.search(line.text)]
    return [lines[start:end] for start, end in pairwise([*starts, len(lines)])]


def read_press_header(lines: Sequence[ReportLine]) -> Header:
    """Give a list's two first lines the labels that they have in a full report."""
    title, about = (" ".join(line.text.split()) for line in (*lines, lines[0])[:2])
    dated = _TITLE.search(title)
    event, session = _event_and_session(title[: dated.start() if dated else None].strip())
    section, side, average = _SECTION.search(about), _SIDE.search(about), _AVERAGE.search(about)
    direction = "" if not side else " N-S" if side[1] else " E-W"
    fields = {
        "EVENT": event,
        "SESSION": session,
        "DATE": dated[1] if dated else "",
        "SECTION": (section[1] if section else "A") + direction,
        "AVE": average[1] if average else "",
    }
    return Header(fields, "", None)


def _event_and_session(words: str) -> tuple[str, str]:
    """Only a space divides them. A club's session starts with its weekday; any other is taken as one word."""
    tail = max(len(words) - _SESSION_WIDTH - len("noon"), 0)
    start = max(words.lower().rfind(day.lower(), tail) for day in WEEKDAYS)
    if start < 0 or len(words[start:].split()) > 2:
        start = words.rfind(" ") + 1
    return words[:start].strip() or "Event Name", words[start:]


def read_press_parts(header: Header, lines: Sequence[ReportLine]) -> Iterator[Part]:
    """Read one list, and any travellers below it. Sections that were ranked together each get a part."""
    at = next((at for at, line in enumerate(lines[:5]) if _COLUMN_TITLES.match(line.text) and at > 1), None)
    if at is None:
        raise UnknownLayoutError("a list of neither pairs nor teams")
    end = next((n for n, line in enumerate(lines) if TRAVELLER_HEADING.match(line.text)), len(lines))
    below = lines[at + 1].text if at + 1 < len(lines) and not _ROW.match(lines[at + 1].text) else ""
    columns = _columns(lines[at].text, below)
    letters = "".join(dict.fromkeys(column.stratum for column in columns if column.holds in _RANKS))[:3]
    teams = lines[at].text.lstrip().upper().startswith("TEAM")
    named, side = header.section or ("A", None)
    side = None if teams else side
    by_section: dict[str, list[Entry]] = {}
    for line in lines[at + 1 : end]:
        if row := _ROW.match(line.text):
            entry = _entry(line, row, row[1] or named, side, columns, letters)
            by_section.setdefault(entry.section, []).append(entry)
        elif re.match(r" *[A-Z]{0,2}[0-9]{1,3} .*[0-9]\.[0-9]{2}", line.text) and " - " in line.text:
            raise UnreadableLineError(line, "a pair with its score")
    if not by_section:
        raise UnreadableLineError(lines[at], "followed by any pair")
    header = replace(header, fields=header.fields | ({"TEAMS": ""} if teams else {}), letters=letters)
    travellers = read_travellers(lines[end:], named)
    for section, entries in by_section.items():
        standings = ReportStandings(tuple(sorted(entries, key=lambda entry: entry.number)), ())
        yield Part(header, section, side, standings, {}, travellers)
        travellers = []


def _columns(titles: str, below: str) -> list[ReportColumn]:
    """Find the columns from their titles and, in a stratified game, the strata's letters below them."""
    titled: list[ReportColumn] = []
    for title in list(_COLUMN_TITLE.finditer(titles))[1:_MOST_TITLES]:
        word = title[0].lower()
        holds = next(
            (holds for start, holds in _BY_TITLE.items() if word.startswith(start)), ColumnKind.OTHER
        )
        if holds is ColumnKind.SECTION_RANK and any(column.holds is holds for column in titled):
            holds = ColumnKind.OVERALL_RANK
        if not word.startswith(("name", "player")):
            titled.append(ReportColumn(holds, "", *title.span()))
    if not any(column.holds is ColumnKind.SCORE for column in titled):
        raise UnknownLayoutError("a list of pairs without scores")
    lettered: dict[ReportColumn, list[ReportColumn]] = {}
    for letter in list(re.finditer(r"(?<![^ ])[A-Z0-9](?![^ ])", below))[:_MOST_TITLES]:
        above = min(titled, key=lambda c: max(c.start - letter.start(), letter.end() - c.end))
        lettered.setdefault(above, []).append(ReportColumn(above.holds, letter[0], *letter.span()))
    columns = [column for title in titled for column in lettered.get(title, [title])]
    first = next((at for at, c in enumerate(columns) if c.holds in _RANKS and c.stratum), None)
    if first is not None:
        place = columns[first].start - _STRATUM_WIDTH
        columns.insert(first, ReportColumn(ColumnKind.STRATUM, "", place, place + 1))
    return columns


def _entry(
    line: ReportLine,
    row: re.Match[str],
    section: str,
    side: Side | None,
    columns: Sequence[ReportColumn],
    letters: str,
) -> Entry:
    """The names start with the first word that lies beyond every column."""
    word = re.compile(r"(?<= )[^ ]").search(line.text, columns[-1].end + _OVERHANG)
    start = word.start() if word else len(line.text)
    figures = line._replace(text=line.text[:start])
    if re.search(r" - |[a-z]{2} +[A-Z][a-z]", figures.text) or re.search(r"[0-9]\.[0-9]", line.text[start:]):
        raise UnreadableLineError(line, "in the columns of its heading")
    # Where players' numbers are printed too, they must not become part of a name.
    names = _BETWEEN_NAMES.split(re.sub(r"[(#A-Z]{0,2}[0-9]{5,}\)?", "", line.text[start:]))
    players = tuple(
        Player(*split_name(name)) for name in (*names, "")[: max(len(names), 2)][: limits.PLAYERS]
    )
    pair = Entry(entry_id(section, int(row[2]), side), section, int(row[2]), side, players)
    return with_figures(pair, figures, row.end(), columns, letters)
