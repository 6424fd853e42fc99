"""The ACBL's monthly masterpoint file, D00MP, once unpacked: 23 bytes for each member."""

import re
from decimal import Decimal

from acblmerge.model.people import acbl_number
from acblmerge.readers.roster.holdings import Roster
from acblmerge.support import limits
from acblmerge.support.problems import InputError, Problems
from acblmerge.support.text import decode_text

_RECORD_SIZE = 23  # the last two bytes are taken to be a line end, but need not be
_NUMBER, _TOTAL = slice(0, 7), slice(13, 21)
_AMOUNT = re.compile(r" *(?:[0-9]+\.?[0-9]{0,2}|\.[0-9]{1,2}) *")
_SAMPLE = 20


def is_d00mp(data: bytes) -> bool:
    records = _records(data[: 4 * _SAMPLE * _RECORD_SIZE])[:_SAMPLE]
    return 2 * sum(_holding(record) is not None for record in records) > len(records)


def read_d00mp(data: bytes, name: str, problems: Problems) -> Roster:
    if len(data) > limits.ROSTER_ROWS * _RECORD_SIZE:
        raise InputError(
            "roster-too-large", f"{name} lists far more players than the ACBL has. Download it again."
        )
    holdings = [_holding(record) for record in _records(data)]
    if unreadable := holdings.count(None):
        problems.warn(
            "roster-rows-skipped",
            f"{name}: {unreadable:,} of its {len(holdings):,} records cannot be read, the first being "
            f"record {holdings.index(None) + 1:,}. They are not used. Unpack the file again.",
        )
    return Roster(dict(holding for holding in holdings if holding))


def _records(data: bytes) -> list[str]:
    if b"\n" in data[: 4 * _RECORD_SIZE] or b"\r" in data[: 4 * _RECORD_SIZE]:
        return [line for line in decode_text(data).split("\n") if line.strip()]
    text = data.rstrip(b"\x1a").decode("latin-1")
    return [text[at : at + _RECORD_SIZE][: _TOTAL.stop] for at in range(0, len(text), _RECORD_SIZE)]


def _holding(record: str) -> tuple[str, Decimal] | None:
    whole = len(record) >= _TOTAL.stop and not record[_TOTAL.stop :].strip()
    number = acbl_number(record[_NUMBER])
    # A line of a CSV file can happen to be as long as a record.
    if whole and number and record[_NUMBER.stop] not in ",;\t|" and _AMOUNT.fullmatch(record[_TOTAL]):
        return number, Decimal(record[_TOTAL].strip())
    return None
