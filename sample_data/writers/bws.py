"""Write a session as the BWS file that its Bridgemates would have filled in."""

import datetime as dt
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from acblmerge.model.boards import Mark, Result
from acblmerge.model.cards import SEATS, SUITS, Side
from acblmerge.model.contracts import PassOut, Play
from acblmerge.model.events import Event, Heading, TimeOfDay
from sample_data.writers.jet import DAY_ZERO, Column, Table, Type, Value, write_database
from sample_data.writers.schedule import Schedule

Row = tuple[Value, ...]


def _numbers(*names: str) -> tuple[Column, ...]:
    return tuple(Column(name, Type.INT16) for name in names)


_SECTION = (*_numbers("ID"), Column("Letter", Type.TEXT, 3), *_numbers("Tables", "MissingPair"))
_ROUND_DATA = (
    *_numbers("Section", "Table", "Round", "NSPair", "EWPair", "LowBoard", "HighBoard"),
    Column("CustomBoards", Type.TEXT, 255),
)
_RECEIVED_DATA = (
    Column("ID", Type.INT32),
    *_numbers("Section", "Table", "Round", "Board", "PairNS", "PairEW", "Declarer"),
    Column("NS/EW", Type.TEXT, 2),
    *(Column(name, Type.TEXT, 10) for name in ("Contract", "Result", "LeadCard")),
    Column("Remarks", Type.TEXT, 255),
    Column("Erased", Type.BOOL),
    Column("DateLog", Type.DATETIME),
    Column("TimeLog", Type.DATETIME),
    Column("Processed", Type.BOOL),
)
_HAND_RECORD = (
    *_numbers("Section", "Board"),
    *(Column(seat.label + suit.name.title(), Type.TEXT, 13) for seat in SEATS for suit in SUITS),
)
_PERCENTS: dict[int | Mark, str] = {Mark.AVERAGE_MINUS: "40%", Mark.AVERAGE: "50%", Mark.AVERAGE_PLUS: "60%"}
_STARTING_HOURS = {TimeOfDay.MORNING: 9, TimeOfDay.EVENING: 18, TimeOfDay.LATE: 20}
_SESSION_LENGTH = dt.timedelta(hours=3)


def bws_name(heading: Heading) -> str:
    """Return the usual name for that session's file, such as `260126M.BWS`."""
    return f"{heading.date:%y%m%d}{(heading.time_of_day or 'a')[0].upper()}.BWS"


def write_bws(
    events: Sequence[Event],
    *,
    jet: int = 3,
    hand_record: bool = False,
    corrected_boards: Collection[int] = (),
    rank_first: bool = False,
) -> bytes:
    """Write the contracts and leads of one session's events.

    `jet` is 3 or 4. `hand_record` adds the deals. On `corrected_boards`, every table first enters a wrong
    number of tricks and erases it. `rank_first` writes leads as a BridgePad does: `AS`, not `SA`.
    """
    schedules = [Schedule(event, section) for event in events for section in event.sections]
    sections: list[Row] = []
    rounds: list[Row] = []
    entered: list[Row] = []
    hands: list[Row] = []
    for number, schedule in enumerate(schedules, 1):
        sections.append((number, schedule.section.name.ljust(3), schedule.section.tables, 0))
        for sitting in schedule.sittings:
            ns, ew = schedule.numbers[sitting.ns], schedule.numbers[sitting.ew]
            place = (number, sitting.table, sitting.round)
            rounds.append((*place, ns, ew, min(sitting.results), max(sitting.results), ""))
            stamp = _stamp(events[0].heading, sitting.round / schedule.rounds)
            for board, result in sitting.results.items():
                for entry in _entries(result, ns, ew, board in corrected_boards, rank_first):
                    entered.append((len(entered) + 1, *place, board, ns, ew, *entry, *stamp, False))
        hands += [
            (number, board.number, *(holding for hand in board.deal.hands for holding in hand.suits))
            for board in schedule.group.boards
            if board.deal and hand_record
        ]
    tables = [
        Table("Section", _SECTION, sections),
        Table("RoundData", _ROUND_DATA, rounds),
        Table("ReceivedData", _RECEIVED_DATA, entered),
        Table("HandRecord", _HAND_RECORD, hands),
    ]
    return write_database(tables, jet)


def _stamp(heading: Heading, share_played: float) -> tuple[dt.datetime, dt.datetime]:
    """Return DateLog, which is at midnight, and TimeLog, which is on day zero."""
    hour = _STARTING_HOURS.get(heading.time_of_day or TimeOfDay.AFTERNOON, 13)
    time = DAY_ZERO + dt.timedelta(hours=hour) + _SESSION_LENGTH * share_played
    return dt.datetime.combine(heading.date, dt.time()), time.replace(microsecond=0)


def _entries(result: Result | None, ns: int, ew: int, corrected: bool, rank_first: bool) -> Iterator[Row]:
    """Yield the columns from Declarer to Erased, for each thing entered at the table."""
    if result is None:
        return
    if isinstance(play := result.play, Play):
        declarer = ns if play.declarer.side is Side.NS else ew
        if corrected:
            # The wrong entry stays unmarked, and a copy of it carries the mark.
            wrong = _contract(replace(play, tricks_taken=abs(play.tricks_taken - 1)), rank_first)
            yield (declarer, *wrong, "", False)
            yield (declarer, *wrong, "Result erased", True)
        yield (declarer, *_contract(play, rank_first), "", False)
    elif isinstance(play, PassOut):
        yield (ns, "N", "PASS", "", "", "", False)
    elif remark := _remark(result):
        yield (ns, "N", "", "", "", remark, False)


def _contract(play: Play, rank_first: bool) -> Row:
    contract = play.contract
    bid = f"{contract.level} {contract.strain} {contract.doubling.lower()}".strip()
    lead = str(play.lead or "")[:: -1 if rank_first else 1].replace("T", "10")
    return (play.declarer.value, bid, f"{play.overtricks:+}" if play.overtricks else "=", lead)


def _remark(result: Result) -> str:
    """A late play, or a score with no known contract, was never entered at the table."""
    ns, ew = result.ns.score, result.ew.score
    if ns in _PERCENTS and ew in _PERCENTS:
        return f"{_PERCENTS[ns]}-{_PERCENTS[ew]}"
    if ns is Mark.NOT_PLAYED:
        return "Not played"
    return "" if ns is Mark.LATE or result.played_ns_score is not None else "Arbitral score"
