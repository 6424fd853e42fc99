"""Plain tables as an Excel workbook (ECMA-376), a sheet for each.

openpyxl stamps its files with the time, and is too slow for workbooks that are written again with every
game. The tests read these with it.
"""

import io
import re
import zipfile
from collections.abc import Iterable, Sequence
from functools import lru_cache
from html import escape
from typing import NamedTuple

from acblmerge.exports.tsv import Cell

_NOT_XML = re.compile(r"[\x00-\x1f\x7f\ud800-\udfff\ufffe\uffff]+")
_OFFICE = "http://schemas.openxmlformats.org"
_MAIN = f'xmlns="{_OFFICE}/spreadsheetml/2006/main"'
_RELATION = f"{_OFFICE}/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"
_FROZEN_HEADINGS = '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>'
_WIDEST = 45  # characters


class Worksheet(NamedTuple):
    name: str  # at most 31 characters, and none of []:*?/\
    xml: str


def worksheet(name: str, columns: Sequence[str], rows: Sequence[Sequence[Cell]]) -> Worksheet:
    return Worksheet(name, _sheet([columns, *rows]))


def write_workbook(sheets: Sequence[Worksheet]) -> bytes:
    """Text is stored as text, so none of it can become a formula."""
    files = [f"worksheets/sheet{number}.xml" for number in range(1, len(sheets) + 1)]
    names = "".join(
        f'<sheet name="{escape(sheet.name)}" sheetId="{n}" r:id="rId{n}"/>'
        for n, sheet in enumerate(sheets, 1)
    )
    types = {"workbook.xml": "sheet.main"} | dict.fromkeys(files, "worksheet")
    parts = {
        "[Content_Types].xml": (
            f'<Types xmlns="{_OFFICE}/package/2006/content-types"><Default Extension="rels" '
            'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
            + "".join(
                f'<Override PartName="/xl/{f}" ContentType="{_TYPE}.{t}+xml"/>' for f, t in types.items()
            )
            + "</Types>"
        ),
        "_rels/.rels": _relationships("officeDocument", ["xl/workbook.xml"]),
        "xl/workbook.xml": f'<workbook {_MAIN} xmlns:r="{_RELATION}"><sheets>{names}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": _relationships("worksheet", files),
    } | {f"xl/{file}": sheet.xml for file, sheet in zip(files, sheets, strict=True)}
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for path, xml in parts.items():
            entry = zipfile.ZipInfo(path)  # dated 1980, so that the same tables give the same bytes
            entry.create_system = 0
            text = f'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n{xml}'
            archive.writestr(entry, text, zipfile.ZIP_DEFLATED, 3)
    return data.getvalue()


def _relationships(kind: str, targets: Iterable[str]) -> str:
    links = (
        f'<Relationship Id="rId{n}" Type="{_RELATION}/{kind}" Target="{t}"/>'
        for n, t in enumerate(targets, 1)
    )
    return f'<Relationships xmlns="{_OFFICE}/package/2006/relationships">{"".join(links)}</Relationships>'


def _sheet(rows: Sequence[Sequence[Cell]]) -> str:
    widths = [
        min(_WIDEST, 3 + max(7, *(len(cell) for cell in column if isinstance(cell, str))))
        for column in zip(*rows[:100], strict=True)
    ]
    columns = "".join(
        f'<col min="{n}" max="{n}" width="{w}" customWidth="1"/>' for n, w in enumerate(widths, 1)
    )
    cells = "".join([f'<row r="{n}">{"".join(map(_cell, row))}</row>' for n, row in enumerate(rows, 1)])
    return (
        f'<worksheet {_MAIN}><sheetViews><sheetView workbookViewId="0">{_FROZEN_HEADINGS}</sheetView>'
        f"</sheetViews><cols>{columns}</cols><sheetData>{cells}</sheetData></worksheet>"
    )


@lru_cache(maxsize=4096)  # most cells repeat
def _cell(value: Cell) -> str:
    if isinstance(value, str):
        return f'<c t="inlineStr"><is><t>{escape(_NOT_XML.sub(" ", value), quote=False)}</t></is></c>'
    return "<c/>" if value is None else f"<c><v>{round(float(value), 4):z.12g}</v></c>"
