"""A spreadsheet or a CSV file as rows of cells."""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from decimal import Decimal
from typing import Any

from acblmerge.support import limits
from acblmerge.support.problems import InputError
from acblmerge.support.text import decode_text

_MOST_COLUMNS, _MOST_SHEETS, _MOST_CELLS = 100, 20, 10 * limits.ROSTER_ROWS
_MOST_CSV_BYTES = 2 * limits.TEXT_BYTES
_SAVE_AS = "Open it in your spreadsheet program and save it as .xlsx or CSV, without a password."

Cell = str | Decimal  # a Decimal where a spreadsheet holds a number, whose meaning is then beyond doubt
Row = list[Cell]


def read_tables(data: bytes, name: str) -> Iterator[Iterator[Row]]:
    """Yield each table that the file may hold: a workbook's sheets, or a text split at each separator."""
    if data.startswith(b"PK"):
        return (_within_limits(sheet, name) for sheet in _sheets(data, name))
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError("roster-unreadable", f"{name} is an old or locked Excel workbook. {_SAVE_AS}")
    if data[2:5] == b"-lh":
        raise InputError(
            "roster-unreadable", f"{name} is still packed. Unpack it, and use the file inside it."
        )
    if len(data) > _MOST_CSV_BYTES:
        raise _too_large(name)
    text = decode_text(data).replace("\0", "")
    return (_within_limits(_csv_rows(text, separator, name), name) for separator in ",;\t|")


def _csv_rows(text: str, separator: str, name: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        for row in reader:
            yield [" ".join(cell.split()) for cell in row[:_MOST_COLUMNS]]
    except csv.Error:
        raise InputError(
            "roster-unreadable", f"{name} stops being a table at line {reader.line_num}. {_SAVE_AS}"
        ) from None


def _within_limits(rows: Iterable[Row], name: str) -> Iterator[Row]:
    """Empty rows count for little, since a sheet's formatting can reach down to the last of a million."""
    filled = cells = 0
    for row in rows:
        filled += any(row)
        cells += len(row) + 1
        if filled > limits.ROSTER_ROWS or cells > _MOST_CELLS:
            raise _too_large(name)
        yield row


def _sheets(data: bytes, name: str) -> list[Iterator[Row]]:
    import openpyxl

    # It warns of styles and extensions that it would lose in saving, which does not matter here.
    warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")
    with _reading_workbook(name):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > limits.FILE_BYTES:
                raise _too_large(name)
        workbook = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        # Hidden sheets come last: they tend to hold old copies.
        sheets = sorted(workbook.worksheets, key=lambda sheet: sheet.sheet_state != "visible")
        return [_sheet_rows(sheet, name) for sheet in sheets[:_MOST_SHEETS]]


def _sheet_rows(sheet: Any, name: str) -> Iterator[Row]:
    with _reading_workbook(name):
        sheet.reset_dimensions()  # some programs state the size wrongly
        for values in sheet.iter_rows(max_col=_MOST_COLUMNS, values_only=True):
            row = [_cell(value) for value in values] if any(values) else []
            while row and row[-1] == "":
                row.pop()
            yield row


@contextmanager
def _reading_workbook(name: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception:  # openpyxl reports damage with whatever its zip and XML readers raise
        raise InputError(
            "roster-unreadable", f"{name} is damaged, or is not an Excel workbook. {_SAVE_AS}"
        ) from None


def _cell(value: object) -> Cell:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return Decimal(str(value))
    return "" if value is None else " ".join(str(value).split())


def _too_large(name: str) -> InputError:
    return InputError(
        "roster-too-large",
        f"{name} is far too large for a roster. Save a copy with only "
        "the members' numbers, names and masterpoints.",
    )
