"""The header's section slots, each section's own block, and which sections belong together."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from acblmerge.readers.game_file.blocks import Block, DamageError, Heap

_SLOTS, _SLOT_COUNT = 0x13E, 100
_SLOT_SIZE = 22


@dataclass(frozen=True, slots=True)
class StoredSection:
    slot: int
    name: str
    block: Block
    board_index: int  # a pointer; 0 where there are no board results
    scored_next_to: tuple[int, int]  # slots before and after it in a chain; 0 ends the chain
    ranked_next_to: tuple[int, int]
    one_winner: bool
    highest_number: int
    top: int
    rounds: int
    phantom: int  # with two winners, negative for an E-W pair
    tables: int
    perfect_score: int
    movement: str


def slots_by_event(header: Block) -> dict[int, list[int]]:
    slots: dict[int, list[int]] = {}
    for slot, event_number in enumerate(header.raw(_SLOTS, _SLOT_SIZE * _SLOT_COUNT)[::_SLOT_SIZE], 1):
        if event_number:
            slots.setdefault(event_number, []).append(slot)
    return slots


def read_sections(heap: Heap, header: Block, slots: Sequence[int]) -> list[StoredSection]:
    sections = [_section(heap, header, slot) for slot in slots]
    if len({section.name for section in sections}) < len(sections):
        raise DamageError("two sections have the same letter")
    return sections


def _section(heap: Heap, header: Block, slot: int) -> StoredSection:
    offset = _SLOTS + _SLOT_SIZE * (slot - 1)
    name = header.text(offset + 1, 2).upper()
    if not (name.isascii() and name.isalnum()):
        raise DamageError("a section has no letter")
    block = heap.block(header.u32(offset + 4), f"section {name}")
    if block.u16(2) != slot:
        raise DamageError(f"section {name} cannot be found")
    numbering, highest_number, tables = block.u8(0x18), block.u16(0x1B), block.u16(0x48)
    # Real files have only 0 and 1. Higher codes are said to name movements of both sorts.
    one_winner = numbering == 1 or (numbering > 1 and highest_number > tables)
    return StoredSection(
        slot=slot,
        name=name,
        block=block,
        board_index=header.u32(offset + 8),
        scored_next_to=(header.u8(offset + 0xF), header.u8(offset + 0x10)),
        ranked_next_to=(header.u8(offset + 0x11), header.u8(offset + 0x12)),
        one_winner=one_winner,
        highest_number=highest_number,
        top=block.u16(0x1E),
        rounds=block.u16(0x35),
        phantom=block.i16(0x43),
        tables=tables,
        perfect_score=block.u16(0x4E),
        movement=_movement(block.text(0x37, 11), one_winner),
    )


def _movement(file_name: str, one_winner: bool) -> str:
    """Only the built-in Mitchells come from no movement file."""
    if one_winner:
        return "Howell" if file_name.upper().endswith(".HOW") else "One winner"
    return "" if file_name else "Mitchell"


def chains(
    sections: Sequence[StoredSection], links: Callable[[StoredSection], tuple[int, int]]
) -> list[list[StoredSection]]:
    """Split an event's sections into those that are linked together."""
    unplaced = {section.slot: section for section in sections}
    found = []
    for head in sections:
        if links(head)[0]:
            continue
        chain: list[StoredSection] = []
        previous, slot = 0, head.slot
        while slot in unplaced and links(unplaced[slot])[0] == previous:
            chain.append(unplaced.pop(slot))
            previous, slot = slot, links(chain[-1])[1]
        if slot:
            raise DamageError(f"section {head.name} is linked to a section that is not linked to it")
        found.append(chain)
    if unplaced:
        raise DamageError("the links between its sections run in a circle or lead nowhere")
    return found
