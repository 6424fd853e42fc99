"""A hand record alone, turned into other formats."""

import datetime as dt

from acblmerge.model.boards import Board, Group
from acblmerge.model.cards import dealer_of, vulnerability_of
from acblmerge.model.events import Event, Heading
from acblmerge.model.sources import HandRecord, Source, TableLog

_UNDATED = dt.date.min


def hands_as_event(source: Source) -> Event:
    """An event that nobody played in, which is all that the solver and the writers need."""
    record = source.content.hand_records[0] if isinstance(source.content, TableLog) else source.content
    assert isinstance(record, HandRecord)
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
