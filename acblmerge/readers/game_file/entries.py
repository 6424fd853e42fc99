"""An entry's block: its scores, ranks, awards and players."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from struct import Struct

from acblmerge.model.entries import Award, Entry, Match, Rank
from acblmerge.model.events import Stratum
from acblmerge.model.people import Player, acbl_number
from acblmerge.readers.game_file.blocks import Block, DamageError, hundredths
from acblmerge.readers.game_file.seating import Place

_TOTALS = Struct("<6iH")
_AWARD = Struct("<HBB")
_RANKS = Struct("<4H12x")
_HOLDING = Struct("<HB")
_PLAYERS, _PLAYER_SIZE = 0xA4, 120
_COLORS = {1: "black", 2: "silver", 3: "red", 4: "gold", 5: "platinum"}
_NOT_ELIGIBLE = 10
NO_SCORE = -1


@dataclass(frozen=True, slots=True)
class Totals:
    """An entry's figures as stored, all but the last in hundredths."""

    adjustment: int
    board_sum: int
    session: int
    carryover: int
    final: int
    handicap: int
    percent: int
    boards_scored: int


def read_totals(place: Place) -> Totals:
    return Totals(*place.block.unpack(_TOTALS, 4), boards_scored=place.block.u8(0x2F))  # type: ignore[misc]


def read_entry(
    place: Place,
    section: str,
    strata: Sequence[Stratum],
    totals: Totals,
    matches: tuple[Match, ...],
    *,
    in_percent: bool,
    team: bool,
) -> Entry:
    block = place.block
    letters = [stratum.letter for stratum in strata]
    ranks = block.rows(_RANKS, 0x5E, len(letters))
    played = bool(totals.boards_scored or matches)
    scored = (totals.session not in (0, NO_SCORE)) or (played and (totals.session == 0 or not in_percent))
    scored = scored and not (matches and totals.session == NO_SCORE)
    has_total = scored and (totals.final != NO_SCORE or totals.session + totals.carryover == NO_SCORE)
    stratum = block.u8(0x1E)
    return Entry(
        id=place.id,
        section=section,
        number=place.number,
        side=place.side,
        players=_players(place, team),
        stratum=letters[stratum - 1] if 1 <= stratum <= len(letters) else "",
        score=hundredths(totals.session) if scored else None,
        percent=hundredths(totals.percent) if scored and in_percent else None,
        adjustment=hundredths(totals.adjustment),
        carryover=hundredths(totals.carryover),
        handicap=hundredths(totals.handicap),
        total=hundredths(totals.final) if has_total else None,
        section_ranks=_ranks(place, letters, [rank[:2] for rank in ranks]),
        overall_ranks=_ranks(place, letters, [rank[2:] for rank in ranks]),
        awards=_awards(block, 0x4C, letters),
        earlier_awards=_awards(block, 0x34, letters),
        session_awards=_awards(block, 0x40, letters),
        eligible=block.u8(0x33) != _NOT_ELIGIBLE,
        matches=matches,
        wins=sum((match.wins for match in matches), Decimal(0)) if matches else None,
    )


def _ranks(place: Place, letters: Sequence[str], stored: Sequence[tuple[int, ...]]) -> tuple[Rank, ...]:
    ranks = []
    for letter, (first, last) in zip(letters, stored, strict=True):
        if first:
            if 0 < last < first:
                raise DamageError(f"{place.id} has an impossible rank")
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


def _players(place: Place, team: bool) -> tuple[Player, ...]:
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
