"""Tab-separated tables that are safe to open in Excel."""

import codecs
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import lru_cache

Cell = str | int | float | Decimal | None
_BREAKS = re.compile(r"[\x00-\x1f\x7f\x85\u2028\u2029]+")


def write_tsv(columns: Sequence[str], rows: Iterable[Sequence[Cell]]) -> bytes:
    """Write numbers as numbers (floats to four places), None as an empty cell, and text as text."""
    # Without a byte-order mark Excel reads accented names in the Windows code page.
    return codecs.BOM_UTF8 + tsv_lines((columns, *rows))


def tsv_lines(rows: Iterable[Sequence[Cell]]) -> bytes:
    """More rows, to add to the end of a table."""
    return "".join(["\t".join(map(_cell, row)) + "\n" for row in rows]).encode("utf-8")


@lru_cache(maxsize=4096, typed=True)  # most cells repeat, in tables of tens of thousands of rows
def _cell(value: Cell) -> str:
    if isinstance(value, float):
        return f"{value:z.4f}"
    if not isinstance(value, str):
        return "" if value is None else str(value)
    text = _BREAKS.sub(" ", value).strip()
    # These would start a formula, or a quoted cell that could hide one.
    return "'" + text if text.startswith(("=", "+", "-", "@", '"')) else text
