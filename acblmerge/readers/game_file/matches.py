"""A team section's matches. Each team has a list of its own, so every match is told twice."""

from collections.abc import Sequence
from dataclasses import replace
from struct import Struct

from acblmerge.model.entries import Match
from acblmerge.readers.game_file.blocks import DamageError, Findings, Heap, hundredths
from acblmerge.readers.game_file.seating import EntryPlace
from acblmerge.readers.game_file.sections import StoredSection

_POINTER = Struct("<I")
_MATCH = Struct("<xBH4xhHxB8xH8x")
_BYE = 888


def read_matches(
    heap: Heap, section: StoredSection, teams: Sequence[EntryPlace], findings: Findings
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
    if unplayed:
        findings.unscored_matches.add(section.name)
    played = {
        number: [m for m in matches if (number, m.opponent, m.round) not in unplayed]
        for number, matches in stored.items()
    }
    return {
        team.id: tuple(_compared(match, team, played, findings) for match in played[team.number])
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


def _compared(match: Match, team: EntryPlace, played: dict[int, list[Match]], findings: Findings) -> Match:
    """Mark a match that the opponent's list does not mirror, as where a three-way is stored as one match."""
    if match.opponent is None:
        return match
    is_listed = match.opponent in played and match.opponent != team.number
    theirs = played[match.opponent] if is_listed else []
    if any(other.opponent == team.number and _mirrors(match, other) for other in theirs):
        return match
    findings.unknown.append(
        f"{team.id}'s match in round {match.round}, which team {match.opponent}'s list does not mirror"
    )
    return replace(match, opponent=match.opponent if is_listed else None, confirmed=False)


def _mirrors(ours: Match, theirs: Match) -> bool:
    winner, loser = (ours, theirs) if (ours.imps or 0) > 0 else (theirs, ours)
    return (
        ours.imps == -(theirs.imps or 0)
        and ours.boards == theirs.boards
        # A three-way can run over two rounds, and each team may list its two matches in either order.
        and abs(ours.round - theirs.round) <= 1
        and (ours.imps == 0 or loser.wins <= winner.wins <= 1)
    )
