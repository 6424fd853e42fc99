"""Who has which number. An entry's block does not say: the section's map and seat indexes do."""

from collections.abc import Iterator
from dataclasses import dataclass
from struct import Struct

from acblmerge.model.cards import SEATS, Side
from acblmerge.readers.game_file.blocks import Block, DamageError, Heap
from acblmerge.readers.game_file.sections import StoredSection

_SEAT_ROW = Struct("<HHI")
_RENUMBERING, _ONE_WINNER_MAP, _TWO_WINNER_MAP = 0xDD, 0x12D, 0x17D
_MOST_TABLES, _MOST_TEAM_PLAYERS = 40, 6


@dataclass(frozen=True, slots=True)
class EntryPlace:
    """An entry's place in its section."""

    id: str
    number: int  # as shown, after any renumbering
    side: Side | None
    block: Block
    player_count: int


# By the direction (0 North, 1 East, 2 South, 3 West) and number that a result row gives. None is nobody.
Seating = dict[tuple[int, int], EntryPlace | None]


def places(seating: Seating) -> list[EntryPlace]:
    """Each entry once, in the order of the map."""
    return list({place.id: place for place in seating.values() if place}.values())


def seat_pairs(heap: Heap, section: StoredSection, *, individual: bool) -> Seating:
    directions, player_count = (4, 1) if individual else (2, 2)
    indexes = [_seat_index(heap, section, direction) for direction in range(directions)]
    if section.highest_number > _MOST_TABLES * (2 if section.one_winner else 1):
        raise DamageError(f"section {section.name} claims {section.highest_number:,} entries")
    seating: Seating = {}
    for number, direction, table, shown in _map(section, directions):
        place = None
        # A bump pair makes one direction a pair longer than the other, and no phantom is marked.
        if table is not None and (section.one_winner or number <= len(indexes[direction])):
            if direction >= directions or not 1 <= table <= len(indexes[direction]):
                raise DamageError(f"number {number} of section {section.name} has no seat")
            seat = None if section.one_winner else SEATS[direction]
            entry_id = f"{section.name}{shown}{seat or ''}"
            block = heap.block(indexes[direction][table - 1][2], f"the record of {entry_id}")
            if block.u16(2) != table:
                raise DamageError(f"the record of {entry_id} cannot be found")
            place = EntryPlace(entry_id, shown, seat.side if seat else None, block, player_count)
        for sits in range(directions) if section.one_winner else (direction,):
            seating[sits, number] = place
    return _without_clashes(seating)


def _map(section: StoredSection, directions: int) -> Iterator[tuple[int, int, int | None, int]]:
    """Yield each number, its direction, starting table (None for the phantom) and the number to show."""
    block = section.block
    for index in range(section.highest_number):
        number = index + 1
        if section.one_winner:
            table, direction = block.raw(_ONE_WINNER_MAP + 2 * index, 2)
            absent = direction == 0 or number == section.phantom
            yield number, direction - 1, None if absent else table, block.u8(_RENUMBERING + index) or number
            continue
        for direction in range(directions):
            table = block.u8(_TWO_WINNER_MAP + 4 * index + direction) or number
            absent = (direction, section.phantom) in ((0, number), (1, -number))
            shown = block.u8(_RENUMBERING + 4 * index + direction) or number
            yield number, direction, None if absent else table, shown


def lists_teams(heap: Heap, section: StoredSection) -> bool:
    """A seat index gives each team's number, where for pairs it has 0."""
    index = heap.peek(section.block.u32(4), f"the seating of section {section.name}")
    return bool(index.u16(6) and index.u16(0x14))


def seat_teams(heap: Heap, section: StoredSection, *, home_style: bool) -> Seating:
    """Seat teams or home-style pairs, which are simply the rows of the first seat index."""
    rows = _seat_index(heap, section, 0)
    seating: Seating = {}
    for position, (stored_number, slots, pointer) in enumerate(
        rows[: section.highest_number] if home_style else rows, 1
    ):
        number = position if home_style else stored_number
        if not number or (0, number) in seating:
            raise DamageError(f"the teams of section {section.name} do not each have their own number")
        entry_id = f"{section.name}{number}"
        block = heap.block(pointer, f"the record of {entry_id}")
        if slots > _MOST_TEAM_PLAYERS:
            raise DamageError(f"{entry_id} claims {slots:,} players")
        player_count = 2 if home_style else slots or _MOST_TEAM_PLAYERS
        seating[0, number] = seating[1, number] = EntryPlace(entry_id, number, None, block, player_count)
    return seating


def _seat_index(heap: Heap, section: StoredSection, direction: int) -> list[tuple[int, ...]]:
    index = heap.block(section.block.u32(4 + 4 * direction), f"the seating of section {section.name}")
    return index.rows(_SEAT_ROW, 0x14, index.u16(6))


def _without_clashes(seating: Seating) -> Seating:
    holders: dict[str, EntryPlace] = {}
    for place in seating.values():
        if place and holders.setdefault(place.id, place) is not place:
            raise DamageError(f"two entries have the number {place.id}")
    return seating
