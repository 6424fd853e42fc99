"""Rosters as people save them."""

import io
import zipfile
from decimal import Decimal
from random import Random

import openpyxl
import pytest

from acblmerge.readers.roster import read_roster
from acblmerge.support import limits
from acblmerge.support.problems import InputError, Problems

HOLDINGS = {"1234567": Decimal("1234.56"), "2345678": Decimal("0.75")}
CLEAN = "ACBL Number,Name,Masterpoints\n1234567,Zoë Abel,1234.56\nK345678,Bob Baker,0.75\n"
D00MP = b"1234567ABCDEF 1234.56\r\nK345678000000    0.75\r\n"


def read(data):
    problems = Problems()
    roster = read_roster(data.encode() if isinstance(data, str) else data, "members", problems)
    return roster, list(problems)


def workbook(*sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


XLSX = workbook(
    [["Notes"], ["Dues are due"]],
    [
        ["Members"],
        [],
        [None, "Player #", "Name", "Total MPs"],
        [None, 1234567, "Zoë Abel", 1234.56],
        [None, "K345678", "Bob Baker", "0.75"],
    ],
)
SAVED = {
    "utf-16-tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252") + b"\x1a",
    "bom": CLEAN.encode("utf-8-sig"),
    "lower-case": CLEAN.lower(),
    "european": "sep=;\nACBL;Name;MP\n1234567;Zoë Abel;1.234,56\nK345678;Bob Baker;0,75\n",
    "french": "ACBL;Name;Points\n1 234 567;Zoë Abel;1\xa0234,56\nK345678;Bob Baker;,75\n",
    "formatted": 'ACBL #,Name,Masterpoints\n1234567.0,"Abel, Zoë","1,234.56"\n'
    '="K345678","Baker, Bob",7.5E-01\n',
    "titles-and-totals": f"Club members\n\n{CLEAN},,\n{CLEAN},,1235.31\nPrinted on Monday\n",
    "many-columns": (
        "ID,Last Name,First Name,Phone,Member No.,YTD Points,Gold Points,Total Points\n"
        "1,Abel,Zoë,5550101,1234567,12,30,1234.56\n2,Baker,Bob,5550102,K345678,0.5,0,0.75\n"
    ),
    "xlsx": XLSX,
}


@pytest.mark.parametrize("how", SAVED)
def test_a_roster_as_people_save_it_gives_the_same_holdings(how):
    roster, problems = read(SAVED[how])
    assert (roster.by_number, problems) == (HOLDINGS, [])
    assert {name: member.number for name, member in roster.by_name.items()} == {
        "zoe abel": "1234567",
        "bob baker": "2345678",
    }


@pytest.mark.parametrize(
    "data",
    [
        D00MP,
        D00MP.replace(b"\r\n", b"\n") + b"\x1a",
        D00MP.replace(b"\r\n", b"\0\0"),
        b"1234567,1234.56\nK345678,0.75\n",
    ],
    ids=["d00mp", "d00mp-unix", "d00mp-without-line-ends", "no-titles"],
)
def test_a_list_without_titles_gives_holdings_by_number(data):
    roster, problems = read(data)
    assert (roster.by_number, problems) == (HOLDINGS, [])


@pytest.mark.parametrize(
    ("cells", "expected"),
    [(("1,234", "85"), 1234), (("1.234", "8,5"), 1234), (("1.234", "8.5"), Decimal("1.23"))],
)
def test_the_rest_of_a_column_tells_a_thousand_from_a_fraction(cells, expected):
    roster, _ = read("ACBL;MPs\n1234567;{}\n2345678;{}\n".format(*cells))
    assert roster.by_number["1234567"] == expected


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("3456789,Cy Cole,lots", "not a number"),
        ("3456789,Cy Cole,-5", "not a number"),
        ("3456789,Cy Cole,2,345.67", "comma in a number"),
        ("345678,Cy Cole,5", "not an ACBL number"),
        ("3.45679E+06,Cy Cole,5", "not an ACBL number"),
        ("3456789,Cy Cole,5\n3456789,Cy Cole,6", "listed earlier"),
    ],
)
def test_a_doubtful_row_is_named_and_not_used(row, cause):
    roster, (problem,) = read(CLEAN + row)
    assert roster.by_number == HOLDINGS
    assert roster.by_name.get("cy cole") is None or roster.by_name["cy cole"].masterpoints is None
    assert problem.code == "roster-rows-skipped"
    assert cause in problem.message
    assert f"row {4 + row.count(chr(10))}" in problem.message
    assert "345678" not in problem.message


def test_blank_holdings_and_non_members_need_no_message():
    roster, problems = read(
        CLEAN + "3456789,Cy Cole,\n4567890,Dee Dunn,n/a\nNM,Eve Eddy,0\n#1234567,Fay Fox,0\n"
    )
    assert (roster.by_number, problems) == (HOLDINGS, [])


def test_a_roster_without_numbers_says_what_it_cannot_do():
    roster, (problem,) = read("Name,Phone,Masterpoints\nAnn Abel,555-0101,12\n")
    assert (roster.by_name["ann abel"].masterpoints, problem.code) == (12, "roster-without-numbers")


def test_a_d00mp_that_is_cut_short_says_so():
    roster, (problem,) = read(D00MP + b"3456789000000  12")
    assert (roster.by_number, problem.code) == (HOLDINGS, "roster-rows-skipped")


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"", "roster-empty"),
        (b"ACBL,Masterpoints\n", "roster-empty"),
        (b"Name,Phone\nAnn Abel,5550101\n", "roster-columns"),
        (b"1234567,12,30\n2345678,5,6\n", "roster-columns"),
        (b"ACBL,MP 2025,MP 2026\n1234567,1,2\n", "roster-ambiguous"),
        (b"ACBL;MPs\n1234567;1.234\n2345678;85\n", "roster-ambiguous"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "roster-unreadable"),
        (b"\x1e\x00-lh5-", "roster-unreadable"),
        (XLSX[:900], "roster-unreadable"),
    ],
    ids=[
        "empty",
        "titles-only",
        "no-points",
        "which-column",
        "two-years",
        "thousand",
        "xls",
        "lzh",
        "cut-xlsx",
    ],
)
def test_an_unusable_roster_is_refused(data, code):
    with pytest.raises(InputError, match="members") as raised:
        read(data)
    assert raised.value.problem.code == code


def test_a_workbook_that_unpacks_to_a_great_size_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 100_000)
    packed = io.BytesIO(XLSX)
    with zipfile.ZipFile(packed, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", " " * 200_000)
    with pytest.raises(InputError, match="too large"):
        read(packed.getvalue())


@pytest.mark.parametrize("data", [CLEAN, D00MP, XLSX], ids=["csv", "d00mp", "xlsx"])
def test_too_many_rows_are_refused(monkeypatch, data):
    monkeypatch.setattr(limits, "ROSTER_ROWS", 1)
    with pytest.raises(InputError) as raised:
        read(data)
    assert raised.value.problem.code == "roster-too-large"


def test_damaged_rosters_give_holdings_or_a_message():
    rng = Random(4)
    samples = [D00MP, *(data.encode() if isinstance(data, str) else data for data in SAVED.values())]
    seen = set()
    for _ in range(500):
        data = bytearray(rng.choice(samples))
        for _ in range(rng.choice((1, 5))):
            data[rng.randrange(len(data))] = rng.choice((*b'",;.\n\0e9', rng.randrange(256)))
        try:
            roster, _ = read(bytes(data[: rng.choice((None, rng.randrange(len(data))))]))
            assert all(len(number) == 7 and points >= 0 for number, points in roster.by_number.items())
            seen.add("read")
        except InputError as error:
            seen.add(error.problem.code)
    assert seen >= {"read", "roster-columns", "roster-unreadable"}
