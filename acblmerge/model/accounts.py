"""Where a pair's score came from in one session. Summaries keep this, so that a year is quick to add up."""

from enum import IntEnum

from msgspec import Struct

from acblmerge.model.cards import Card, Seat
from acblmerge.model.contracts import Contract
from acblmerge.model.events import Scoring


class Topic(IntEnum):
    """A line of an account."""

    BIDDING = 0
    DECLARER_PLAY = 1
    LEADS = 2
    DEFENSE = 3
    OPPONENTS = 4  # their bidding and their leads


class Sums(Struct, frozen=True, gc=False, array_like=True):
    """Of one topic's gains and losses on each board, in percentage points or IMPs."""

    total: float
    squares: float


class Retry(Struct, frozen=True, gc=False, array_like=True):
    """A costly board on which the pair could have taken more tricks, even against best play."""

    topic: Topic  # declarer play or defense
    board: int
    anchor_suffix: str  # of its group of sections
    contract: Contract
    declarer: Seat
    lead: Card | None
    tricks_taken: int
    target: int  # what other tables took, and double dummy allows after that lead


class Account(Struct, frozen=True, gc=False, array_like=True):
    scoring: Scoring  # of a board
    boards: int  # played to a known contract
    topics: dict[Topic, Sums]
    # For each of the two players, her own declarer play and leads. Only where the file says who sat where.
    by_player: tuple[dict[Topic, Sums], ...] = ()
    retries: tuple[Retry, ...] = ()
