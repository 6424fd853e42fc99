"""The files of hands that a page offers and links to, or that a hand record alone is turned into."""

import datetime as dt
import re
from pathlib import Path, PureWindowsPath
from urllib.parse import quote

from acblmerge.classic.flags import Flags
from acblmerge.classic.names import file_name, find, with_ending
from acblmerge.classic.outputs import Outputs
from acblmerge.exports.gib import write_gib
from acblmerge.exports.lin import write_lin
from acblmerge.exports.pbn import write_pbn
from acblmerge.model.boards import Board, Group
from acblmerge.model.cards import dealer_of, vulnerability_of
from acblmerge.model.events import Event, Heading
from acblmerge.model.phrases import event_name
from acblmerge.model.sources import Source
from acblmerge.support.problems import Problems

HAND_FORMATS = {"p": "PBN", "g": "GIB", "l": "LIN"}
_URL = re.compile(r"[a-z][a-z0-9+.-]+://", re.IGNORECASE)


def hand_file(flag: str, event: Event, group: Group, flags: Flags) -> bytes:
    if flag == "p":
        return write_pbn(event, group, title=flags.get("pbnevt", ""))
    return write_gib(group) if flag == "g" else write_lin(event, group)


def add_hand_files(
    event: Event, ending: str, flags: Flags, outputs: Outputs, problems: Problems
) -> list[tuple[str, str]]:
    """Return each link's label and href. `ending` goes into the names of all events but the first."""
    stems = event.hand_files()
    sets = {stems[g.sections]: g for g in reversed(event.groups) if g.has_deals}
    links = []
    for flag, label in HAND_FORMATS.items():
        url = "" if ending else flags.get(f"{label.lower()}url", "")
        if flag not in flags:
            links += [(label, url)] if url else []
            continue
        if not sets:
            problems.warn(
                "no-deals-to-write",
                f"-{flag} writes no {label} file for {event_name(event)}, which has no hands. "
                "Name its hand record after -h.",
            )
        for position, stem in enumerate(dict.fromkeys(stems.values())):
            group = sets[stem]
            own_ending = ending + (event.anchor_suffix(group) if position else "")
            wanted = with_ending(file_name(flags, flag), own_ending)
            href = quote(outputs.add(flag, wanted, hand_file(flag, event, group, flags)).name)
            section = f" (section {group.sections[0]})" if len(sets) > 1 else ""
            links.append((label + section, href if position else url or href))
    return links


def local_pdf(flags: Flags) -> Path | None:
    return find(file_name(flags, "pdf")) if "pdf" in flags and not _URL.match(flags["pdf"]) else None


def pdf_link(flags: Flags, problems: Problems) -> str:
    """Like every download, a file is linked by its bare name. Anything else is an address on the web."""
    if "pdf" not in flags:
        return ""
    if path := local_pdf(flags):
        return quote(path.name)
    given = flags["pdf"]
    if "/" in given and not PureWindowsPath(given).drive.endswith(":"):
        return given
    name = PureWindowsPath(file_name(flags, "pdf")).name
    problems.warn(
        "pdf-missing",
        f"-pdf links to {name}, which is not here. Make sure that it is uploaded with the page.",
    )
    return quote(name)


_UNDATED = dt.date.min


def hands_as_event(source: Source) -> Event:
    """An event that nobody played in, which is all that the solver and the writers need."""
    record = source.hand_records[0]
    boards = tuple(
        Board(
            b.number,
            b.dealer or dealer_of(b.number),
            b.vulnerability or vulnerability_of(b.number),
            deal=b.deal,
            given_table=b.table,
        )
        for b in sorted(record.boards, key=lambda board: board.number)
    )
    heading = Heading(record.title or source.path.stem, record.date or _UNDATED, None, "", "", "A")
    return Event(heading, (), (), (), (Group(("A",), None, boards),))


def without_false_date(data: bytes) -> bytes:
    """Put PBN's unknown date, or nothing in LIN, where the hand record gave none."""
    day = _UNDATED.isoformat().encode("ascii")
    return data.replace(day.replace(b"-", b"."), b"????.??.??").replace(day, b"")
