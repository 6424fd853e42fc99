"""Where Jet 3 (Access 97) and Jet 4 (Access 2000) keep things. Offsets and widths are in bytes."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Version:
    page_size: int
    count_width: int  # of a name's length, and of the counts and offsets inside a row
    # In a data page:
    slot_count_at: int
    # In a table's definition:
    column_count_at: int
    index_count_at: int
    page_map_at: int
    indexes_at: int
    index_width: int
    column_width: int
    # In a column's record:
    number_at: int
    variable_slot_at: int
    flags_at: int
    fixed_offset_at: int
    length_at: int


JET3 = Version(
    page_size=2048,
    count_width=1,
    slot_count_at=8,
    column_count_at=25,
    index_count_at=31,
    page_map_at=35,
    indexes_at=43,
    index_width=8,
    column_width=18,
    number_at=1,
    variable_slot_at=3,
    flags_at=13,
    fixed_offset_at=14,
    length_at=16,
)
JET4 = Version(
    page_size=4096,
    count_width=2,
    slot_count_at=12,
    column_count_at=45,
    index_count_at=51,
    page_map_at=55,
    indexes_at=63,
    index_width=12,
    column_width=25,
    number_at=5,
    variable_slot_at=7,
    flags_at=15,
    fixed_offset_at=21,
    length_at=23,
)
