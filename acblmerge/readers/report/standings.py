"""A report's list of pairs: the usual one, and the one of a home-style game."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from msgspec import structs

from acblmerge.model.cards import Side
from acblmerge.model.entries import Award, Entry, Rank, entry_id
from acblmerge.model.people import Player, acbl_number
from acblmerge.readers.report.columns import (
    AWARD,
    DECIMAL,
    ColumnKind,
    ReportColumn,
    read_columns,
    read_figures,
)
from acblmerge.readers.report.lines import ReportLine, UnknownLayoutError, UnreadableLineError

_HEADING = re.compile(r" *No\.? +Name\b.*\|", re.IGNORECASE)
_TOTALS = re.compile(r" {8,}totals\b(.*)", re.IGNORECASE)
_PAIR_NUMBER = re.compile(r" *([0-9]{1,3})(?= |$)")
_NUMBER_WIDTH = 8  # a player's number and the space after it
_COLORS = {"b": "black", "s": "silver", "r": "red", "g": "gold", "p": "platinum"}
_PARTICLES = frozenset(("da", "de", "del", "della", "den", "der", "di", "du", "la", "le", "st", "van", "von"))
_SUFFIXES = frozenset(("jr", "sr", "ii", "iii", "iv", "md"))


@dataclass(frozen=True, slots=True)
class ReportStandings:
    entries: tuple[Entry, ...]
    totals: tuple[Decimal, ...] | None  # the figures on the Totals line; None if there is no such line


@dataclass(frozen=True, slots=True)
class _Layout:
    seats: tuple[slice, ...]  # each player's number, if printed, and name
    numbered: bool
    figures_start: int
    columns: list[ReportColumn]


def read_standings(
    lines: Sequence[ReportLine], section: str, side: Side | None, letters: str
) -> ReportStandings | None:
    """Return None if the lines have no list. `letters` are those of the strata."""
    at = next((index for index, line in enumerate(lines) if _HEADING.match(line.text)), None)
    if at is None or at == len(lines) - 1:
        return None
    layout = _layout(lines[at].text, lines[at - 1].text)
    entries: dict[int, Entry] = {}
    for line in lines[at + 1 :]:
        if totals := _TOTALS.match(line.text):
            figures = re.findall(r"-?[0-9]{1,8}\.[0-9]{2}", totals[1])
            return ReportStandings(tuple(entries.values()), tuple(map(Decimal, figures)))
        if found := _PAIR_NUMBER.match(line.text[: layout.seats[0].start]):
            number = int(found[1])
            if not line.text[found.end() :].strip():
                continue  # the phantom
            if number in entries:
                raise UnreadableLineError(line, "a new pair")
            pair = Entry(entry_id(section, number, side), section, number, side, _players(line, layout))
            entries[number] = with_figures(pair, line, layout.figures_start, layout.columns, letters)
        elif entries and (second_color := AWARD.fullmatch(line.text[layout.figures_start :].strip(" |"))):
            above = entries[next(reversed(entries))]
            if above.awards and (second_color[2] or second_color[4] or "*" in second_color[0]):
                award = _award(second_color, above.awards[0].basis)
                entries[above.number] = structs.replace(above, awards=(*above.awards[:2], award))
    return ReportStandings(tuple(entries.values()), None)


def _layout(heading: str, above: str) -> _Layout:
    names = [name.start() for name in re.finditer("name", heading, re.IGNORECASE)]
    if len(names) != 2:
        raise UnknownLayoutError("the report of an individual" if len(names) == 1 else "a report of teams")
    numbered = names[0] - (len(heading) - len(heading.lstrip())) > _NUMBER_WIDTH
    first, second = (name - _NUMBER_WIDTH * numbered for name in names)
    figures_start = heading.find("|", names[1])
    columns = read_columns(heading, above, figures_start)
    if figures_start < 0 or not any(column.holds is ColumnKind.SCORE for column in columns):
        raise UnknownLayoutError("a list of pairs without scores")
    # In a home-style list, a column of awards comes between the two names.
    first_end = min(heading.find("|"), second)
    return _Layout((slice(first, first_end), slice(second, figures_start)), numbered, figures_start, columns)


def _players(line: ReportLine, layout: _Layout) -> tuple[Player, ...]:
    players = []
    for seat in layout.seats:
        text = line.text[seat]
        number, name = (text[:_NUMBER_WIDTH], text[_NUMBER_WIDTH:]) if layout.numbered else ("", text)
        # A word across the edge of a column means that the line has slipped. So does a number in a name.
        edges = (seat.start, seat.start + len(number))
        if any(re.fullmatch(r"\S\S", line.text[edge - 1 : edge + 1]) for edge in edges) or re.search(
            r"[0-9]{6}", name
        ):
            raise UnreadableLineError(line, "in the columns of its heading")
        players.append(Player(*split_name(name), acbl_number(number)))
    return tuple(players)


def split_name(name: str) -> tuple[str, str]:
    """Guess where the surname starts in `Mary Ann van Dyke Jr`."""
    words = name.split()
    at = max(len(words) - 1, 0)
    # Dutch lists put the particle last: `Ann Dyke van`. With a capital, as in `Mai Thi Le`, it is a surname.
    while at > 1 and words[at] in _PARTICLES and not name.islower():
        at -= 1
    if at > 1 and words[at].lower().strip(".") in _SUFFIXES:
        at -= 1
    while at > 1 and words[at - 1].lower().strip(".") in _PARTICLES:
        at -= 1
    return " ".join(words[:at]), " ".join(words[at:])


def with_figures(
    pair: Entry, line: ReportLine, start: int, columns: Sequence[ReportColumn], letters: str
) -> Entry:
    """Give a pair the score, ranks and award that its line has from `start` on."""
    figures = read_figures(line.text, start, columns)
    if figures is None:
        raise UnreadableLineError(line, "a pair with its score")
    values = {column.holds: text.upper() for column, text in figures}
    amounts = {holds: Decimal(found[1]) for holds, text in values.items() if (found := DECIMAL.match(text))}
    percent = amounts.get(ColumnKind.PERCENT)
    if percent is not None and not 0 <= percent <= 100:
        raise UnreadableLineError(line, "a pair with a possible percentage")
    printed = {column.holds for column in columns}
    top_stratum = letters[:1] or "A"
    stratum = values.get(ColumnKind.STRATUM, "") if ColumnKind.STRATUM in printed else top_stratum
    score = amounts[ColumnKind.SCORE]
    carryover = amounts.get(ColumnKind.CARRYOVER, Decimal(0))
    awards: tuple[Award, ...] = ()
    if (award := AWARD.fullmatch(values.get(ColumnKind.AWARD, ""))) and Decimal(award[1]):
        # Without overall ranks, an award can only be for a section rank.
        letter = award[3].strip("()") if award[3] else "" if letters else top_stratum
        by_section = ColumnKind.SECTION_RANK in printed and ColumnKind.OVERALL_RANK not in printed
        awards = (_award(award, f"S{letter}" if by_section and letter else ""),)
    return structs.replace(
        pair,
        stratum=stratum if stratum in (letters or "A") else "",
        score=score,
        percent=percent,
        adjustment=amounts.get(ColumnKind.ADJUSTMENT, Decimal(0)),
        carryover=carryover,
        total=amounts.get(ColumnKind.TOTAL, score + carryover),
        section_ranks=_ranks(figures, ColumnKind.SECTION_RANK, top_stratum),
        overall_ranks=_ranks(figures, ColumnKind.OVERALL_RANK, top_stratum),
        awards=awards,
        award_unreadable=ColumnKind.AWARD in values and not award,
        eligible=bool(stratum) and not any(text.upper() == "NE" for _, text in figures),
        eligible_overall=not any(
            c.holds is ColumnKind.OVERALL_RANK and t.upper() == "NE" for c, t in figures
        ),
        wins=Decimal(values[ColumnKind.WINS]) if ColumnKind.WINS in values else None,
    )


def _award(found: re.Match[str], implied_basis: str) -> Award:
    color, basis = found[2] or found[4], (found[3] or "").strip("()").upper()
    stated = len(basis) == 2 and basis[0] in "SO"
    return Award(
        Decimal(found[1]), _COLORS[color[0].casefold()] if color else "", basis if stated else implied_basis
    )


def _ranks(
    figures: Sequence[tuple[ReportColumn, str]], holds: ColumnKind, top_stratum: str
) -> tuple[Rank, ...]:
    ranks = []
    for column, text in figures:
        if column.holds is holds and text[0].isdigit():
            places = [int(place) for place in text.split("/")]
            ranks.append(Rank(column.stratum or top_stratum, places[0], max(places)))
    return tuple(rank for rank in ranks if rank.first)
