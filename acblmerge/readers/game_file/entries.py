"""An entry's block: its scores, ranks, awards and players."""

from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache
from struct import Struct

from acblmerge.model.entries import Award, Entry, Match, Rank
from acblmerge.model.events import Heading, Kind, Scoring, Stratum
from acblmerge.model.people import Player, acbl_number
from acblmerge.readers.game_file.blocks import Block, Findings, hundredths
from acblmerge.readers.game_file.seating import EntryPlace
from acblmerge.readers.game_file.sections import StoredSection

_TOTALS = Struct("<i4x4iH")
_AWARD = Struct("<HBB")
_RANKS = Struct("<4H12x")
_HOLDING = Struct("<HB")
_PLAYERS, _PLAYER_SIZE = 0xA4, 120
_COLORS = {1: "black", 2: "silver", 3: "red", 4: "gold", 5: "platinum"}
_NO_OVERALL_RANK, _NO_SECTION_RANK = 2, 8  # bits of the eligibility byte
_NO_SCORE = -1
_ALL = 100_00  # percent, in hundredths


def read_entry(
    place: EntryPlace,
    section: StoredSection,
    heading: Heading,
    strata: Sequence[Stratum],
    matches: tuple[Match, ...],
    findings: Findings,
) -> Entry:
    block = place.block
    letters = [stratum.letter for stratum in strata]
    ranks = block.rows(_RANKS, 0x5E, len(letters))
    adjustment, session, carryover, final, handicap, percent = block.unpack(_TOTALS, 4)
    played = bool(block.u8(0x2F) or matches)
    scored = played or session != 0
    if session == _NO_SCORE:
        scored = played and heading.scoring is Scoring.IMPS  # where it is a real -0.01
    if scored:
        has_total = final != _NO_SCORE or session + carryover == _NO_SCORE
    else:  # the final list of continuous pairs has nothing but overall figures
        has_total = heading.scoring is Scoring.UNKNOWN and final > 0
    in_percent = _is_percentage(percent, session, section, heading.scoring)
    if scored and in_percent and percent > _ALL:
        findings.discrepancies.append(f"{place.id} has more than 100%")
        in_percent = False
    stratum = block.u8(0x1E)
    return Entry(
        id=place.id,
        section=section.name,
        number=place.number,
        side=place.side,
        players=_players(place, team=heading.kind is Kind.TEAMS),
        stratum=letters[stratum - 1] if 1 <= stratum <= len(letters) else "",
        score=hundredths(session) if scored else None,
        percent=hundredths(percent) if scored and in_percent else None,
        adjustment=hundredths(adjustment),
        carryover=hundredths(carryover),
        handicap=hundredths(handicap),
        total=hundredths(final) if has_total else None,
        section_ranks=_ranks(place, letters, [rank[:2] for rank in ranks], findings),
        overall_ranks=_ranks(place, letters, [rank[2:] for rank in ranks], findings),
        awards=_awards(block, 0x4C, letters),
        earlier_awards=_awards(block, 0x34, letters),
        session_awards=_awards(block, 0x40, letters),
        eligible=not block.u8(0x33) & _NO_SECTION_RANK,
        eligible_overall=not block.u8(0x33) & _NO_OVERALL_RANK,
        matches=matches,
        wins=sum((match.wins for match in matches), Decimal(0)) if matches else None,
    )


def _is_percentage(percent: int, score: int, section: StoredSection, scoring: Scoring) -> bool:
    """Under other ways of scoring, the field may hold anything."""
    if scoring is Scoring.UNKNOWN:
        return percent > 0 and abs(percent * section.perfect_score - 100 * score) < section.perfect_score
    return scoring is Scoring.MATCHPOINTS or (scoring is Scoring.BOARD_A_MATCH and percent > 0)


def award_copies_differ(place: EntryPlace) -> bool:
    """Say whether a pair's award differs from the copy that is stored with its first player."""
    pairs, players = place.block.raw(0x4C, 12), place.block.raw(_PLAYERS + 0x60, 12)
    return any(players) and players != pairs


def _ranks(
    place: EntryPlace, letters: Sequence[str], stored: Sequence[tuple[int, ...]], findings: Findings
) -> tuple[Rank, ...]:
    ranks = []
    for letter, (first, last) in zip(letters, stored, strict=True):
        if 0 < last < first:
            findings.discrepancies.append(f"{place.id} has an impossible rank")
        elif first:
            ranks.append(Rank(letter, first, last or first))
    return tuple(ranks)


def _awards(block: Block, offset: int, letters: Sequence[str]) -> tuple[Award, ...]:
    return tuple(
        Award(hundredths(points), _COLORS.get(color, ""), _basis(reason, letters))
        for points, color, reason in block.rows(_AWARD, offset, 3)
        if points
    )


def _basis(reason: int, letters: Sequence[str]) -> str:
    """1 to 3 is a section rank in that stratum, 11 to 13 an overall rank."""
    overall, stratum = divmod(reason, 10)
    return "SO"[overall] + letters[stratum - 1] if overall < 2 and 1 <= stratum <= len(letters) else ""


def _players(place: EntryPlace, *, team: bool) -> tuple[Player, ...]:
    count = place.player_count
    if team:
        count = min(count, (len(place.block) - _PLAYERS) // _PLAYER_SIZE)
    players = (_player(place.block, _PLAYERS + _PLAYER_SIZE * index) for index in range(count))
    # A pair keeps a blank seat, but a team's blank slots are just unused.
    return tuple(player for player in players if player.name or player.number or not team)


def _player(block: Block, offset: int) -> Player:
    written = block.text(offset + 0x36, 7)
    holding, rank_letter = block.unpack(_HOLDING, offset + 0x71)
    number = acbl_number(written)
    # A Life Master, whose number starts with a letter, cannot hold 0; nor has the club's database any
    # record of a player without a rank letter.
    known = holding > 0 or (number != "" and written[0].isdigit() and rank_letter != 0)
    return Player(
        first_name=block.text(offset + 0x11, 16),
        last_name=block.text(offset, 16),
        number=number,
        masterpoints=_whole(holding) if known else None,
    )


@lru_cache(maxsize=16384)
def _whole(points: int) -> Decimal:
    return Decimal(points)
