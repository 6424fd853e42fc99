"""A game file's entry block: one pair, team or individual, with scores, ranks, awards and players."""

from bisect import bisect_right
from collections.abc import Sequence

from acblmerge.model.cards import Side
from acblmerge.model.entries import Award, Entry
from acblmerge.model.events import Event, Kind
from acblmerge.model.people import Player, acbl_number
from sample_data.writers.heap import Block, Heap, hundredths

PLAYER_SLOTS = {Kind.PAIRS: 2, Kind.TEAMS: 6, Kind.INDIVIDUAL: 1}
LIFE_MASTER_POINTS = 500  # from here on, a player's number is written with a letter
CITY = "Quillhaven"

_COLORS = {"": 0, "black": 1, "silver": 2, "red": 3, "gold": 4, "platinum": 5}
_RANK_POINTS = (5, 20, 50, 100, 200, 300, 500, 750, 1000, 1500, 2500, 3500, 5000, 7500, 10000, 15000)
_RANK_LETTERS = b" ABCDEFGHIJKLMNOP"
_NOT_ELIGIBLE = 10


def write_entry(heap: Heap, event: Event, entry: Entry | None, table: int, boards: Sequence[int]) -> Block:
    """`boards` has the entry's matchpoints, in hundredths. An empty seat gets a blank block."""
    block = heap.allocate(0xA4 + 120 * PLAYER_SLOTS[event.heading.kind])
    block.put(2, "H", table)
    if not entry or not entry.players:
        return block
    letters = [stratum.letter for stratum in event.strata]
    score, total = (-1 if value is None else hundredths(value) for value in (entry.score, entry.total))
    unadjusted = sum(boards) if boards or entry.score is None else score - hundredths(entry.adjustment)
    block.put(4, "iii", hundredths(entry.adjustment), unadjusted, score)
    block.put(0x10, "iii", hundredths(entry.carryover), total, hundredths(entry.handicap))
    block.put(0x1C, "H", hundredths(entry.percent) if entry.percent else 0)
    block.put(0x1E, "B", letters.index(entry.stratum) + 1 if entry.stratum else 1)
    block.put(0x20, "H", sum(int(p.masterpoints or 0) for p in entry.players) // len(entry.players))
    block.put(0x2F, "B", len(boards))
    block.put(0x33, "B", 0 if entry.eligible else _NOT_ELIGIBLE)
    _put_awards(block, 0x34, entry, letters)
    for offset, ranks in ((0x5E, entry.section_ranks), (0x62, entry.overall_ranks)):
        for rank in ranks:
            last = rank.last if rank.last > rank.first else 0
            block.put(offset + 20 * letters.index(rank.stratum), "HH", rank.first, last)
    for position, player in enumerate(entry.players):
        offset = 0xA4 + 120 * position
        _put_player(block, offset, player)
        block.put(offset + 0x44, "H", hundredths(entry.wins) if entry.wins else 0)
        _put_awards(block, offset + 0x48, entry, letters)
    return block


def link_sessions(block: Block, event: Event, entry: Entry, other_sessions: Sequence[Event]) -> None:
    """Say where the same players sat in the previous session, and where they sit in the next."""
    for other in other_sessions:
        step = other.heading.session_number - event.heading.session_number
        same = next((e for e in other.entries if e.players == entry.players), None)
        if same and other.heading.name == event.heading.name and abs(step) == 1:
            offset = 0x22 if step < 0 else 0x28
            block.text(offset, 2, same.section)
            block.put(offset + 3, "cH", b"E" if same.side is Side.EW else b"N", same.number)
            if step < 0:
                outcomes = (o for board in other.boards() for o in board.outcomes() if o.entry == same.id)
                block.put(0x30, "B", sum(outcome.matchpoints is not None for outcome in outcomes))


def _put_awards(block: Block, offset: int, entry: Entry, letters: Sequence[str]) -> None:
    for start, awards in enumerate((entry.earlier_awards, entry.session_awards, entry.awards)):
        if len(awards) > 3:
            raise ValueError(f"{entry.id} has more than the three awards that a game file can hold")
        for slot, award in enumerate(awards):
            figures = (hundredths(award.points), _COLORS[award.color], _reason(award, letters))
            block.put(offset + 12 * start + 4 * slot, "HBB", *figures)


def _reason(award: Award, letters: Sequence[str]) -> int:
    if not award.basis:
        return 0
    return letters.index(award.basis[1]) + (11 if award.basis[0] == "O" else 1)


def _put_player(block: Block, offset: int, player: Player) -> None:
    block.text(offset, 16, player.last_name)
    block.text(offset + 0x11, 16, player.first_name)
    if not player.name:
        return
    block.text(offset + 0x22, 16, CITY)
    block.text(offset + 0x33, 2, "OR")
    block.text(offset + 0x36, 7, _written_number(player))
    if player.masterpoints is not None:  # otherwise the rank byte stays NUL, which marks the 0 as unknown
        points = int(player.masterpoints)
        block.put(offset + 0x71, "HB", points, _RANK_LETTERS[bisect_right(_RANK_POINTS, points)])
    block.text(offset + 0x75, 2, "US")


def _written_number(player: Player) -> str:
    number = player.number
    if number and number == acbl_number(number) and (player.masterpoints or 0) >= LIFE_MASTER_POINTS:
        return "JKLMNOPQR"[int(number[0]) - 1] + number[1:]
    return number or "NM"
