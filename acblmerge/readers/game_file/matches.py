"""A team section's matches."""

from collections.abc import Sequence
from struct import Struct

from acblmerge.model.entries import Match
from acblmerge.readers.game_file.blocks import DamageError, Heap, hundredths
from acblmerge.readers.game_file.seating import EntryPlace
from acblmerge.readers.game_file.sections import StoredSection

_POINTER = Struct("<I")
_MATCH = Struct("<xBH4xhHxB8xH8x")
_BYE = 888


def read_matches(
    heap: Heap, section: StoredSection, teams: Sequence[EntryPlace]
) -> dict[str, tuple[Match, ...]]:
    """Return the matches that have been scored, by entry id. `teams` is in the order of the seat index."""
    pointer = section.block.u32(0x23D)
    if not pointer:
        return {}
    index = heap.block(pointer, f"the list of matches of section {section.name}")
    if index.u16(4) < len(teams):
        raise DamageError(f"the list of matches of section {section.name} leaves out some teams")
    stored = {
        team.number: _matches(heap, team, pointer)
        for team, (pointer,) in zip(teams, index.rows(_POINTER, 0x56, len(teams)), strict=True)
    }
    blank = {
        (number, m.opponent, m.round) for number, matches in stored.items() for m in matches if _blank(m)
    }
    # A match in which neither team has anything was drawn up but not yet played.
    unplayed = {
        (team, opponent, round_) for team, opponent, round_ in blank if (opponent, team, round_) in blank
    }
    return {
        team.id: tuple(m for m in stored[team.number] if (team.number, m.opponent, m.round) not in unplayed)
        for team in teams
    }


def _matches(heap: Heap, team: EntryPlace, pointer: int) -> list[Match]:
    if not pointer:
        return []
    block = heap.block(pointer, f"the list of {team.id}'s matches")
    count = block.u8(7) or block.u8(4)
    heap.count_results(count)
    return [
        Match(
            round_, None if opponent == _BYE else opponent, imps, hundredths(points), hundredths(wins), boards
        )
        for round_, opponent, imps, points, boards, wins in block.rows(_MATCH, 0x22, count)
        if opponent
    ]


def _blank(match: Match) -> bool:
    return not (match.imps or match.victory_points or match.wins)
