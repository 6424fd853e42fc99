"""The header's section slots, each section's own block, and which sections belong together."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from struct import Struct

from acblmerge.readers.game_file.blocks import Block, DamageError, Heap

_SLOTS, _SLOT_COUNT = 0x13E, 100
_SLOT = Struct("<B3sIIHB4BBBx")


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


def read_sections(heap: Heap, header: Block, event_number: int) -> list[StoredSection]:
    owners = header.raw(_SLOTS, _SLOT.size * _SLOT_COUNT)[:: _SLOT.size]
    sections = [_section(heap, header, slot) for slot, owner in enumerate(owners, 1) if owner == event_number]
    if len({section.name for section in sections}) < len(sections):
        raise DamageError("two sections have the same letter")
    return sections


def events_with_sections(header: Block) -> set[int]:
    return set(header.raw(_SLOTS, _SLOT.size * _SLOT_COUNT)[:: _SLOT.size]) - {0}


def _section(heap: Heap, header: Block, slot: int) -> StoredSection:
    offset = _SLOTS + _SLOT.size * (slot - 1)
    _, _, pointer, board_index, _, _, *links, _, _ = header.unpack(_SLOT, offset)
    name = header.text(offset + 1, 2).upper()
    if not (name.isascii() and name.isalnum()):
        raise DamageError("a section has no letter")
    block = heap.block(pointer, f"section {name}")
    if block.u16(2) != slot:
        raise DamageError(f"section {name} cannot be found")
    one_winner = block.u8(0x18) != 0
    return StoredSection(
        slot=slot,
        name=name,
        block=block,
        board_index=board_index,
        scored_next_to=(links[0], links[1]),
        ranked_next_to=(links[2], links[3]),
        one_winner=one_winner,
        highest_number=block.u16(0x1B),
        top=block.u16(0x1E),
        rounds=block.u16(0x35),
        phantom=block.i16(0x43),
        tables=block.u16(0x48),
        perfect_score=block.u16(0x4E),
        movement="Web" if block.u8(0x60) == 1 else "One winner" if one_winner else "Mitchell",
    )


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
