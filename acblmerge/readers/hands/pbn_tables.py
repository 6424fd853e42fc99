"""Which of a PBN file's trick tables are good first guesses for the solver. Some programs fill theirs in."""

import re
from collections.abc import Sequence

from acblmerge.model.double_dummy import TABLE_ORDER, TrickTable
from acblmerge.readers.hands.pbn_syntax import PbnRecord
from acblmerge.readers.hands.placeholders import board_has_placeholders, set_has_placeholders

TAGS = (
    *("doubledummytricks", "optimumresulttable", "ability"),
    *("minimax", "site", "scoring", "generator", "application"),
)

_OURS = re.compile(r"[Cc]reator: acblmerge \d+\.\d+\S*")
# The last is the original ACBLmerge, which exchanges North's tricks with South's.
_DOUBTED = re.compile(r"dealmaster|bridgenz|dealer4|acblmerge", re.I)
_CREATOR = re.compile(r"creator:\s*(\w+)", re.I)
_DIGITS = re.compile(r"[0-9a-d]{20}")
_ABILITY = re.compile(r"([nesw]):([0-9a-d]{5})\b")
_ROW = re.compile(r"\b([NESW])\s++(NT?|[SHDC])\s++(1[0-3]|0?[0-9])\b")


def trusted_tables(headers: Sequence[str], records: Sequence[PbnRecord]) -> list[TrickTable | None]:
    """One for each record; None where the solver had better start afresh."""
    ours = any(_OURS.fullmatch(line) for line in headers)
    if ours:
        # The original ACBLmerge never writes DoubleDummyTricks, so its files cannot pass for ours.
        trusted = [bool(record.get("doubledummytricks")) for record in records]
    else:
        marks = [*headers, *(record.get(tag) for record in records for tag in ("generator", "application"))]
        doubted = any(_DOUBTED.search(mark) for mark in marks)
        creators = {found[1].lower() for line in headers if (found := _CREATOR.match(line))}
        trusted = [not doubted and _from_complete_producer(creators, record) for record in records]
    tables = [_table(record) if trust else None for record, trust in zip(records, trusted, strict=True)]
    if set_has_placeholders([table for table in tables if table]):
        return [None] * len(tables)
    return [None if table and not ours and board_has_placeholders(table) else table for table in tables]


def _from_complete_producer(creators: set[str], record: PbnRecord) -> bool:
    if "bridgecomposer" in creators:
        # It keeps the tables of a file that it only saves again. Its own hand records leave Scoring
        # empty, while the original ACBLmerge's say MP.
        return record.get("scoring").upper() != "MP"
    is_bcdd = bool(record.get("ability") and record.get("minimax"))
    return is_bcdd or "bridgewebs" in creators or record.get("site").lower() == "realbridge"


def _table(record: PbnRecord) -> TrickTable | None:
    """Read a trick table. It may be written in three ways: each must be whole, and all must agree."""
    versions = set()
    if digits := record.get("doubledummytricks").lower():
        versions.add(_from_digits(digits))
    if ability := record.get("ability").lower():
        by_seat = dict(_ABILITY.findall(ability))
        versions.add(_from_digits("".join(by_seat.get(seat, "") for seat in "nsew")))
    if rows := " ".join((*record.optimum_rows, record.get("optimumresulttable"))).upper().strip():
        versions.add(_from_rows(rows))
    return versions.pop() if len(versions) == 1 else None


def _from_digits(digits: str) -> TrickTable | None:
    return TrickTable.parse(digits) if _DIGITS.fullmatch(digits) else None


def _from_rows(text: str) -> TrickTable | None:
    """The rows belong under the tag, but one program puts them in its value."""
    rows = _ROW.findall(text.replace("\\N", " "))
    tricks = {(seat, "NT" if strain == "N" else strain): int(count) for seat, strain, count in rows}
    if len(rows) != 20 or len(tricks) != 20:
        return None
    return TrickTable(tuple(tricks[cell] for cell in TABLE_ORDER))
