"""PBN hand records, as clubs' programs write them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from acblmerge.model.cards import SEATS, Deal, Seat, Vulnerability
from acblmerge.model.sources import DealtBoard, HandRecord
from acblmerge.readers.hands import pbn_tables, pbn_title
from acblmerge.readers.hands.collector import Collector
from acblmerge.readers.hands.notation import dotted_hand, make_deal
from acblmerge.readers.hands.pbn_syntax import PbnRecord, parse
from acblmerge.support.problems import Problems

_TAGS = frozenset({"board", "deal", "dealer", "vulnerable", *pbn_tables.TAGS, *pbn_title.TAGS})
_SIGN = re.compile(r"""\A\s*+%[ \t]*+PBN\b|(?:^|\])[ \t]*+\[[ \t]*+Deal[ \t]*+["“”']""", re.I | re.M)
_DEAL = re.compile(r"([NESW])\s*+:(.*)", re.I)
_BOARD_NUMBER = re.compile(r"[^0-9-]*+([0-9]{1,6})(?:\.0)?[^0-9]*+")
_SEATS = {spelling: seat for seat in SEATS for spelling in (seat.value, seat.name)}
_VULNERABILITIES = {
    **dict.fromkeys(("NONE", "LOVE", "NEITHER", "-"), Vulnerability.NONE),
    **dict.fromkeys(("NS", "N-S", "N/S"), Vulnerability.NS),
    **dict.fromkeys(("EW", "E-W", "E/W"), Vulnerability.EW),
    **dict.fromkeys(("ALL", "BOTH"), Vulnerability.BOTH),
}


def is_pbn(text: str) -> bool:
    return bool(_SIGN.search(text))


def read_pbn(text: str, name: str, problems: Problems) -> HandRecord:
    document = parse(text, name, _TAGS)
    collector = Collector(name)
    if document.stray_line:
        collector.stray_text(document.stray_line)
    first_records: dict[int, PbnRecord] = {}
    for number, record in _numbered(document.records):
        try:
            deal = _deal(record.get("deal"))
        except ValueError as fault:
            collector.reject(number, str(fault))
            continue
        dealer = _SEATS.get(record.get("dealer").upper())
        collector.add(
            DealtBoard(number, deal, dealer, _VULNERABILITIES.get(record.get("vulnerable").upper()))
        )
        first_records.setdefault(number, record)
    boards = collector.finish(problems)
    records = [first_records[board.number] for board in boards]
    tables = pbn_tables.trusted_tables(document.headers, records)
    return HandRecord(
        boards=tuple(replace(board, table=table) for board, table in zip(boards, tables, strict=True)),
        date=pbn_title.date_of_play(document.headers, records),
        title=pbn_title.title(document.headers, records),
    )


def _numbered(records: Sequence[PbnRecord]) -> Iterator[tuple[int, PbnRecord]]:
    """Give each record that should hold a deal its board number, or 0 if it has none.

    A record for a further table may leave out the number, the deal or both.
    """
    if not any(record.get("board") for record in records):
        yield from enumerate(_without_repeats(records), 1)
        return
    dealt: set[int] = set()
    undealt: dict[int, PbnRecord] = {}
    last_deal = ""
    waiting: PbnRecord | None = None
    for record in records:
        if waiting and record.get("deal") and "board" not in record.tags:
            # A stray blank line has parted a board's number from its deal.
            record = PbnRecord(waiting.tags | record.tags, record.optimum_rows)
        number = int(found[1]) if (found := _BOARD_NUMBER.fullmatch(record.get("board"))) else 0
        if deal := record.get("deal"):
            if number or deal != last_deal:
                yield number, record
            dealt.add(number)
            last_deal = deal
        elif number:
            undealt.setdefault(number, record)
        waiting = record if number and "deal" not in record.tags else None
    yield from ((number, record) for number, record in undealt.items() if number not in dealt)


def _without_repeats(records: Sequence[PbnRecord]) -> Iterator[PbnRecord]:
    last_deal = ""
    for record in records:
        if "deal" in record.tags and (not last_deal or record.get("deal") != last_deal):
            last_deal = record.get("deal")
            yield record


def _deal(value: str) -> Deal:
    if not value:
        raise ValueError("its cards are missing")
    parts = _DEAL.fullmatch(value)
    if not parts:
        raise ValueError("the deal does not say whose hand comes first")
    hands = [None if hand in ("-", "...") else dotted_hand(hand) for hand in parts[2].split(maxsplit=5)[:5]]
    return make_deal(hands, first=Seat(parts[1].upper()))
