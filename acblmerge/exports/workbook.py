"""Plain tables as an Excel workbook, a sheet for each."""

import datetime as dt
import io
import re
from collections.abc import Sequence
from typing import NamedTuple

import xlsxwriter

from acblmerge.exports.tsv import Cell

_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f\ud800-\udfff\ufffe\uffff]+")
_WIDEST = 45  # characters


class Worksheet(NamedTuple):
    name: str  # at most 31 characters, and none of []:*?/\
    rows: list[list[str | float | None]]  # the headings first


def worksheet(name: str, columns: Sequence[str], rows: Sequence[Sequence[Cell]]) -> Worksheet:
    return Worksheet(name, [list(map(_stored, row)) for row in (columns, *rows)])


def write_workbook(sheets: Sequence[Worksheet]) -> bytes:
    """Return the workbook's file. Text is stored as text, so none of it can become a formula."""
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True}) as book:
        book.set_properties({"created": dt.datetime(1980, 1, 1)})  # the same tables give the same bytes
        for name, rows in sheets:
            sheet = book.add_worksheet(name)
            sheet.freeze_panes(1, 0)
            for column, cells in enumerate(zip(*rows, strict=True)):
                longest = max(7, *(len(cell) for cell in cells if isinstance(cell, str)))
                sheet.set_column(column, column, min(_WIDEST, longest + 3))
                for row, cell in enumerate(cells):
                    if isinstance(cell, str):
                        sheet.write_string(row, column, cell)
                    elif cell is not None:
                        sheet.write_number(row, column, cell)
    return data.getvalue()


def _stored(cell: Cell) -> str | float | None:
    if isinstance(cell, str):
        return _UNPRINTABLE.sub(" ", cell)
    return None if cell is None else round(float(cell), 4) or 0.0  # never -0.0
