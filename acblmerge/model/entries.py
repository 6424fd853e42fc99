"""Those who compete: a pair, a team or an individual, with scores and awards as ACBLscore stored them."""

from dataclasses import dataclass
from decimal import Decimal

from msgspec import Struct

from acblmerge.model.cards import Side
from acblmerge.model.people import Player, Strength


def entry_id(section: str, number: int, side: Side | None) -> str:
    """`A3N` or `A3E` where each direction has its own numbers, else `A3`."""
    return f"{section}{number}{side.value[0] if side else ''}"


class Rank(Struct, frozen=True, gc=False, array_like=True):
    stratum: str  # its letter
    first: int
    last: int  # more than `first` in a tie


class Award(Struct, frozen=True, gc=False):
    """One colour's share of an entry's masterpoints."""

    points: Decimal
    color: str  # black, silver, red, gold or platinum; "" if the source does not say
    basis: str  # S (section) or O (overall), then the stratum's letter; "" if the source does not say


@dataclass(frozen=True, slots=True)
class Match:
    """One team's view of a match. A three-way gives two matches."""

    round: int
    opponent: int | None  # team number; None for a bye
    imps: int | None  # net; None where the boards were not scored in IMPs
    victory_points: Decimal
    wins: Decimal
    boards: int
    confirmed: bool = True  # False where the opponent's list differs; `opponent` is then None if unknown


@dataclass(frozen=True, slots=True)
class TeamPair:
    """Two of a team's players, and how they did against all the pairs that held their cards."""

    seats: tuple[int, ...]  # positions among the team's players
    cross_imps: Decimal | None


class Entry(Struct, frozen=True, gc=False):
    id: str
    section: str
    number: int
    side: Side | None  # None unless each direction has its own winner
    players: tuple[Player, ...]
    stratum: str = ""  # letter of the lowest stratum it is in
    score: Decimal | None = None  # this session, adjustment included
    percent: Decimal | None = None  # this session
    adjustment: Decimal = Decimal(0)
    carryover: Decimal = Decimal(0)
    handicap: Decimal = Decimal(0)
    total: Decimal | None = None  # over all sessions so far
    section_ranks: tuple[Rank, ...] = ()  # highest stratum first; only places down to the award depth
    overall_ranks: tuple[Rank, ...] = ()
    awards: tuple[Award, ...] = ()  # the total so far, earlier sessions included
    earlier_awards: tuple[Award, ...] = ()  # what earlier sessions had earned
    session_awards: tuple[Award, ...] = ()  # for this session's section rank alone
    award_unreadable: bool = False  # it won something that `awards` lacks
    eligible: bool = True  # for a section rank
    eligible_overall: bool = True
    matches: tuple[Match, ...] = ()
    wins: Decimal | None = None
    strength: Strength | None = None  # teams only
    seed: int | None = None  # teams only
    name: str = ""  # a team's own
    partnerships: tuple[TeamPair, ...] = ()  # teams only
    national_points: Decimal | None = None  # another nation's award, which is never counted as masterpoints
    scratch_percent: Decimal | None = None  # only with a handicap: what its boards came to, if they are known

    @property
    def masterpoints(self) -> Decimal:
        return sum((award.points for award in self.awards), Decimal(0))
