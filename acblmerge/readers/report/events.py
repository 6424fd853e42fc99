"""One event of a report, put together from its parts."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import replace

from acblmerge.model.boards import Board, Group
from acblmerge.model.entries import Entry
from acblmerge.model.events import Event, Heading, Kind, Scoring, Section
from acblmerge.readers.headings import first_section, time_of_day
from acblmerge.readers.report.groups import read_groups
from acblmerge.readers.report.lines import ReportTooLargeError
from acblmerge.readers.report.parts import Part, is_home_style
from acblmerge.support import limits


def latest_parts(parts: Sequence[Part]) -> list[Part]:
    """Keep each section's last printing, since ACBLscore can add a report to the end of a file."""
    sections: dict[str, list[Part]] = {}
    for part in parts:
        kept = sections.setdefault(part.section, [])
        if kept and (part.header.number("PAGE") or 1) > 1 and kept[-1].standings.totals is None:
            entries = kept[-1].standings.entries + part.standings.entries
            kept[-1] = replace(part, standings=replace(part.standings, entries=entries))
        elif any(earlier.side is part.side or None in (earlier.side, part.side) for earlier in kept):
            kept[:] = [part]
        else:
            kept.append(part)
    if len(sections) > limits.SECTIONS:
        raise ReportTooLargeError(f"more than {limits.SECTIONS} sections in one event")
    return [part for kept in sections.values() for part in kept]


def read_event(parts: Sequence[Part], date: dt.date) -> Event:
    if is_home_style(parts[0].header):
        return event_of(parts, date, _home_style_groups(parts))
    return event_of(parts, date, read_groups(parts, matchpointed=_scoring(parts) is Scoring.MATCHPOINTS))


def event_of(
    parts: Sequence[Part], date: dt.date, groups: tuple[Group, ...], unlisted: tuple[Entry, ...] = ()
) -> Event:
    """Make the event that these lists and boards describe. `unlisted` are pairs that only the boards name."""
    header = parts[0].header
    entries = (*(entry for part in parts for entry in part.standings.entries), *unlisted)
    if len(entries) > limits.ENTRIES:
        raise ReportTooLargeError(f"more than {limits.ENTRIES:,} pairs in one event")
    return Event(
        heading=Heading(
            name=header.text("EVENT"),
            date=date,
            time_of_day=time_of_day(header.text("SESSION")),
            club_name=header.text("CLUB") or header.text("TOURN"),
            club_number=header.club_number,
            first_section=first_section(part.section for part in parts),
            kind=Kind.TEAMS if "TEAMS" in header.fields else Kind.PAIRS,
            scoring=_scoring(parts),
        ),
        sections=tuple(_section(part, entries, groups) for part in {p.section: p for p in parts}.values()),
        strata=max((part.header.strata for part in parts), key=len),
        entries=entries,
        groups=groups,
        director=header.text("DIR"),
        rating=header.rating,
        session_name=header.text("SESSION"),
        sanction=header.text("SANCTION"),
        changed=max((part.header.changed for part in parts if part.header.changed), default=None),
    )


def _scoring(parts: Sequence[Part]) -> Scoring:
    header = parts[0].header
    if is_home_style(header):
        return Scoring.VICTORY_POINTS if "VICTORY" in header.text("GAME").upper() else Scoring.WIN_LOSS
    if "TEAMS" in header.fields:
        return Scoring.BOARD_A_MATCH if header.number("AVE") else Scoring.UNKNOWN
    in_percent = any(entry.percent is not None for part in parts for entry in part.standings.entries)
    return Scoring.MATCHPOINTS if in_percent else Scoring.IMPS


def _home_style_groups(parts: Sequence[Part]) -> tuple[Group, ...]:
    """There are no board results, so make empty boards for a hand record to be attached to."""
    header = parts[0].header
    count = int((header.number("ROUNDS") or 0) * (header.number("BDS/RD") or 0))
    if count > limits.BOARDS:
        raise ReportTooLargeError(f"more than {limits.BOARDS:,} boards in one event")
    sections = tuple(dict.fromkeys(part.section for part in parts))
    return (Group(sections, None, tuple(map(Board.numbered, range(1, count + 1)))),)


def _section(part: Part, entries: Sequence[Entry], groups: Sequence[Group]) -> Section:
    in_section = [entry for entry in entries if entry.section == part.section]
    together = next(group.sections for group in groups if part.section in group.sections)
    others = tuple(name for name in together if name != part.section)
    return Section(
        name=part.section,
        one_winner=part.side is None,
        tables=len(in_section) if "TEAMS" in part.header.fields else (len(in_section) + 1) // 2,
        ranked_with=others if others and _share_ranks(together, entries) else (),
        movement=part.header.text("MOVEMENT").capitalize(),
    )


def _share_ranks(sections: Sequence[str], entries: Sequence[Entry]) -> bool:
    """Say whether sections were ranked together. If not, each has its own winner in each direction."""
    ranked = [entry for entry in entries if entry.section in sections and entry.section_ranks]
    places = {(e.section, e.side) for e in entries if e.section in sections}
    top_stratum = min((entry.section_ranks[0].stratum for entry in ranked), default="")
    winners = {
        (entry.section, entry.side)
        for entry in ranked
        if (entry.section_ranks[0].stratum, entry.section_ranks[0].first) == (top_stratum, 1)
    }
    return bool(winners) and winners != places
