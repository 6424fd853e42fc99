"""The part of an event that pages about many events need.

Summaries are small and stored, so that adding one game does not mean reading a thousand again.
"""

import datetime as dt
import hashlib
import struct
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import starmap

from msgspec import Struct, json

from acblmerge.model.accounts import Account
from acblmerge.model.boards import Board
from acblmerge.model.cards import Deal, Side
from acblmerge.model.entries import Entry, Rank
from acblmerge.model.events import Event, Heading
from acblmerge.model.people import Player, Strength
from acblmerge.model.tallies import Tally, slams_made, tallies


class Standing(Struct, frozen=True, gc=False, array_like=True):
    """The summary of an Entry."""

    id: str
    section: str
    side: Side | None
    players: tuple[Player, ...]
    score: Decimal | None
    percent: Decimal | None
    total: Decimal | None
    section_ranks: tuple[Rank, ...]
    overall_ranks: tuple[Rank, ...]
    masterpoints: Decimal  # the award so far, earlier sessions of the event included
    boards: int  # how many it has matchpoints for
    colors: tuple[tuple[str, int], ...] = ()  # the award by colour, in hundredths
    slams: int = 0  # bid and made
    tally: Tally = ()
    eligible: bool = True
    has_handicap: bool = False
    scratch_percent: Decimal | None = None  # as in Entry
    account: Account | None = None  # a pair's, where contracts were recorded

    @property
    def earned_percent(self) -> Decimal | None:
        """The percentage without any handicap, which is the one for statistics."""
        return self.scratch_percent if self.has_handicap else self.percent


# A played result whose opponents and matchpoints are known, so none from a grid: the positions of N-S and
# E-W in the summary's standings, then the matchpoints of each, times 100.
Meeting = tuple[int, int, int, int]
_MEETING = struct.Struct("<4i")


def pack_meetings(meetings: Iterable[Meeting]) -> bytes:
    """Pack them as bytes, which cost nothing to load, and which numpy can read in place."""
    return b"".join(starmap(_MEETING.pack, meetings))


class BoardSummary(Struct, frozen=True, gc=False, array_like=True):
    """The played results of one board of one group. Averages, splits, late and unplayed are left out."""

    number: int
    sections: tuple[str, ...]
    anchor: str  # on the event's page, such as `board_results4-c`
    deal_id: str  # equal for equal deals; "" where the deal is unknown. Not for publishing.
    fouled: bool
    ns_scores: tuple[int, ...]
    packed_meetings: bytes = b""

    @property
    def meeting_count(self) -> int:
        return len(self.packed_meetings) // _MEETING.size

    @property
    def meetings(self) -> list[Meeting]:
        return list(_MEETING.iter_unpack(self.packed_meetings))


@dataclass(frozen=True)
class Summary:
    heading: Heading
    standings: tuple[Standing, ...]
    boards: tuple[BoardSummary, ...]
    tables: int
    field_strength: Strength | None
    provisional: bool
    has_hands: bool
    director: str = ""
    limit: int | None = None  # the most masterpoints allowed in the top stratum; None in an open game
    stratified: bool = False  # ranks were given in more than one stratum
    tally: Tally = ()  # the sum of the standings'
    notes: tuple[tuple[int, str], ...] = ()  # by board number; 0 is the game as a whole
    corrected: dt.datetime | None = None
    stored_name: str = ""  # these two are as in Event
    renamed_from: str = ""
    held_boards: tuple[int, ...] = ()  # numbers left out of boards when it is published
    rating: str = ""  # as in Event

    @property
    def address(self) -> str:
        return self.heading.address

    @cached_property
    def store_key(self) -> str:
        """A hash of all of it, which stands for it in the keys of the many pages that it is on."""
        return hashlib.sha256(json.encode(self)).hexdigest()[:24]

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle it as JSON, which is eight times as quick. So every field must be one that msgspec reads."""
        return _summary_from, (json.encode(self),)


def _summary_from(encoded: bytes) -> Summary:
    return json.decode(encoded, type=Summary)


def summarise(event: Event, *, tallied: bool = True) -> Summary:
    """Tallies take most of the time, and only players' pages need them."""
    position = {entry.id: index for index, entry in enumerate(event.entries)}
    scored: dict[str, set[int]] = {entry.id: set() for entry in event.entries}
    for board in event.boards():
        for outcome in board.outcomes():
            for entry in (outcome.entry, outcome.partner):
                if outcome.matchpoints is not None and entry in scored:
                    scored[entry].add(board.number)
    slams, tally = (slams_made(event), tallies(event)) if tallied else (Counter[str](), {})
    return Summary(
        heading=event.heading,
        standings=tuple(
            _standing(entry, len(scored[entry.id]), slams[entry.id], tally.get(entry.id, ()))
            for entry in event.entries
        ),
        boards=tuple(
            _board(board, group.sections, event.anchor_suffix(group), position)
            for group in event.groups
            for board in group.boards
        ),
        tables=sum(section.tables for section in event.sections),
        field_strength=event.field_strength,
        provisional=event.provisional,
        has_hands=any(group.has_deals for group in event.groups),
        director=event.director,
        limit=event.strata[0].limit if event.strata else None,
        stratified=len({r.stratum for e in event.entries for r in (*e.section_ranks, *e.overall_ranks)}) > 1,
        tally=tuple(map(sum, zip(*tally.values(), strict=True))),
        notes=tuple(
            note for note in ((0, event.note), *((b.number, b.note) for b in event.boards())) if note[1]
        ),
        corrected=event.corrected,
        stored_name=event.stored_name,
        renamed_from=event.renamed_from,
        rating=event.rating,
    )


def deal_id(deal: Deal) -> str:
    return hashlib.sha256(str(deal).encode("ascii")).hexdigest()[:16]


def _standing(entry: Entry, boards: int, slams: int, tally: Tally) -> Standing:
    return Standing(
        id=entry.id,
        section=entry.section,
        side=entry.side,
        players=entry.players,
        score=entry.score,
        percent=entry.percent,
        total=entry.total,
        section_ranks=entry.section_ranks,
        overall_ranks=entry.overall_ranks,
        masterpoints=entry.masterpoints,
        boards=boards,
        colors=tuple((award.color, round(100 * award.points)) for award in entry.awards),
        slams=slams,
        tally=tally,
        eligible=entry.eligible,
        has_handicap=bool(entry.handicap),
        scratch_percent=entry.scratch_percent,
    )


def _board(board: Board, sections: tuple[str, ...], suffix: str, position: dict[str, int]) -> BoardSummary:
    meetings = [
        (position[r.ns.entry], position[r.ew.entry], int(r.ns.matchpoints * 100), int(r.ew.matchpoints * 100))
        for r in board.results
        if r.played_ns_score is not None
        and not (r.ns.ruling or r.ew.ruling)
        and r.ns.matchpoints is not None
        and r.ew.matchpoints is not None
        and r.ns.entry in position
        and r.ew.entry in position
    ]
    return BoardSummary(
        number=board.number,
        sections=sections,
        anchor=f"board_results{board.number}{suffix}",
        deal_id=deal_id(board.deal) if board.deal else "",
        fouled=any(result.foul_group for result in board.results),
        ns_scores=board.played_ns_scores,
        packed_meetings=pack_meetings(meetings),
    )
