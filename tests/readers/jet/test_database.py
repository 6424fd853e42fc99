import datetime as dt
import struct

import pytest

from acblmerge.readers.jet import Database, EncryptedError, JetError, TooManyRowsError
from tests.support.jet_files import DELETED, MOVED, JetFile

COLUMNS = {"Number": int, "First": str, "Second": str, "Day": dt.datetime, "Flag": bool}
NAMES = [name.lower() for name in COLUMNS]


@pytest.fixture(params=[3, 4], ids=["jet3", "jet4"])
def file(request):
    return JetFile(request.param)


def read(file, most_rows=1000):
    return Database(bytes(file)).read("things", NAMES, most_rows)


def numbers(file):
    return [row["number"] for row in read(file).rows]


def with_slots(file, make_slots):
    """Give the table one page, made of these slots. `make_slots` is told that page's number."""
    file.add_table("Things", COLUMNS, [])
    page = file.add_data_page(file.definition_pages["Things"], make_slots(len(file.pages)))
    file.set_pages("Things", [page])


def pointer(page, slot):
    return struct.pack("<I", page << 8 | slot)


def test_each_type_of_value(file):
    day = dt.datetime(2026, 3, 2, 19, 21, 40)
    file.add_table(
        "Things", COLUMNS, [{"Number": -7, "First": "Zoë", "Second": "", "Day": day, "Flag": True}, {}]
    )
    assert read(file).rows == (
        {"number": -7, "first": "Zoë", "second": "", "day": day, "flag": True},
        {"number": None, "first": None, "second": None, "day": None, "flag": False},
    )


@pytest.mark.parametrize("length", [*range(228, 246, 2), 300, 490, 600])
def test_rows_around_and_past_256_bytes(file, length):
    file.add_table("Things", COLUMNS, [{"First": "a" * length, "Second": "end"}])
    (row,) = read(file).rows
    assert (row["first"], row["second"]) == ("a" * length, "end")


def test_compressed_text_switches_width_at_each_nul():
    file = JetFile(4)
    file.add_table("Things", COLUMNS, [{"First": b"\xff\xfe4 \0\x60\x26\0 x"}])
    assert read(file).rows[0]["first"] == "4 ♠ x"


@pytest.mark.parametrize("days", [float("nan"), float("inf"), 1e300, -1e7])
def test_an_impossible_date_is_unknown(file, days):
    file.add_table("Things", COLUMNS, [{"Day": days}])
    assert read(file).rows[0]["day"] is None


def test_a_row_from_before_columns_were_added_lacks_them(file):
    with_slots(file, lambda _: [(0, file.row({"Number": int, "First": str}, {"Number": 1, "First": "old"}))])
    assert read(file).rows == ({"number": 1, "first": "old", "second": None, "day": None, "flag": False},)


def test_deleted_rows_are_skipped_and_moved_rows_come_once(file):
    one, two, three = (file.row(COLUMNS, {"Number": number}) for number in (1, 2, 3))
    with_slots(file, lambda page: [(DELETED, one), (MOVED, pointer(page, 3)), (0, three), (DELETED, two)])
    assert numbers(file) == [2, 3]


def test_a_freed_page_that_still_names_its_owner_is_not_read(file):
    file.add_table("Things", COLUMNS, [{"Number": 1}])
    file.add_data_page(file.definition_pages["Things"], [(0, file.row(COLUMNS, {"Number": 99}))])
    assert numbers(file) == [1]


def test_a_page_map_kept_on_pages_of_its_own(file):
    file.add_table("Things", COLUMNS, [{"Number": number} for number in range(20)])
    bits = sum(1 << page for page in file.data_pages["Things"])
    bitmap = file.add_page(b"\5\1\0\0" + bits.to_bytes(8, "little"))
    file.set_map("Things", struct.pack("<BII", 1, bitmap, 0))
    assert numbers(file) == list(range(20))


def test_a_definition_that_runs_on_to_a_second_page():
    file = JetFile(3)
    file.add_table("Things", COLUMNS, [{"Number": 5}])
    first = file.pages[file.definition_pages["Things"]]
    columns = bytes(first[43:1000])
    # 251 index stubs of 8 bytes push the columns 3 bytes into the next page.
    struct.pack_into("<I", first, 31, 251)
    struct.pack_into("<I", first, 4, file.add_page(b"\2" + bytes(7 + 3) + columns))
    assert numbers(file) == [5]


def test_rows_that_point_at_each_other_are_reported_as_damage(file):
    good = file.row(COLUMNS, {"Number": 1})
    with_slots(file, lambda page: [(MOVED, pointer(page, 1)), (MOVED, pointer(page, 0)), (0, good)])
    assert read(file).damaged
    assert numbers(file) == [1]


def test_a_definition_that_continues_on_itself_is_refused(file):
    file.add_table("Things", COLUMNS, [])
    page = file.definition_pages["Things"]
    struct.pack_into("<I", file.pages[page], 4, page)
    with pytest.raises(JetError, match="loop"):
        read(file)


@pytest.mark.parametrize("offsets", [(25, 45), (31, 51)], ids=["columns", "indexes"])
def test_absurd_counts_in_a_definition_are_refused(file, offsets):
    file.add_table("Things", COLUMNS, [])
    struct.pack_into("<H", file.pages[file.definition_pages["Things"]], offsets[file.jet4], 0xFFFF)
    with pytest.raises(JetError):
        read(file)


def test_an_absurd_count_of_rows_on_a_page_is_refused(file):
    file.add_table("Things", COLUMNS, [{}])
    struct.pack_into("<H", file.pages[file.data_pages["Things"][0]], 12 if file.jet4 else 8, 0xFFFF)
    with pytest.raises(JetError, match="impossible number of rows"):
        read(file)


def test_a_map_that_claims_every_page_is_refused(file):
    file.add_table("Things", COLUMNS, [])
    bitmap = file.add_page(b"\5\1\0\0".ljust(file.size, b"\xff"))
    file.set_map("Things", b"\1" + struct.pack("<I", bitmap) * 400)
    with pytest.raises(JetError, match="cut short"):
        read(file)


def test_reading_stops_at_the_limit_on_rows(file):
    file.add_table("Things", COLUMNS, [{}] * 17)
    assert len(read(file, most_rows=17).rows) == 17
    with pytest.raises(TooManyRowsError):
        read(file, most_rows=16)


def test_an_encrypted_file_is_refused(file):
    file.pages[0][0x3E] ^= 1
    with pytest.raises(EncryptedError):
        Database(bytes(file))
