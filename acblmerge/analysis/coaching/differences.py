"""How the contract at one table differs from that at another, and whose choice that was."""

from enum import Enum, IntEnum, auto

from acblmerge.model.cards import STRAINS, Side, Strain
from acblmerge.model.contracts import Contract, Doubling, PassOut, Play

_GAME_LEVEL = {Strain.NOTRUMP: 3, Strain.SPADES: 4, Strain.HEARTS: 4, Strain.DIAMONDS: 5, Strain.CLUBS: 5}


class Zone(IntEnum):
    """Which bonus a contract is playing for."""

    PARTSCORE = 0
    GAME = 1
    SLAM = 2
    GRAND_SLAM = 3

    @classmethod
    def of(cls, contract: Contract) -> "Zone":
        if contract.level >= 6:
            return cls.SLAM if contract.level == 6 else cls.GRAND_SLAM
        return cls.GAME if contract.level >= _GAME_LEVEL[contract.strain] else cls.PARTSCORE


class Difference(Enum):
    """What happened at this table, compared with the other."""

    NONE = auto()
    STOPPED_SHORT = auto()  # of the other's game or slam
    BID_MORE = auto()  # a game or slam that the other did not
    OTHER_STRAIN = auto()
    LOWER = auto()  # in the same strain, for the same bonus
    HIGHER = auto()
    DOUBLED = auto()  # in the same contract, or in a partscore that made
    UNDOUBLED = auto()
    BOUGHT_CHEAPLY = auto()  # at the other table, this one's defenders declared a higher contract
    OUTBID = auto()  # at the other table, this one's defenders declared a lower contract
    OPENED = auto()  # the other table passed the board out
    PASSED_OUT = auto()


_DEFENDERS_CHOSE = (Difference.DOUBLED, Difference.UNDOUBLED, Difference.BOUGHT_CHEAPLY)


def difference(here: Play | PassOut, there: Play | PassOut) -> Difference:
    """The difference that matters most: the side, then the bonus, the strain, the level and a double."""
    if isinstance(here, PassOut):
        return Difference.NONE if isinstance(there, PassOut) else Difference.PASSED_OUT
    if isinstance(there, PassOut):
        return Difference.OPENED
    ours, theirs = here.contract, there.contract
    if here.declarer.side is not there.declarer.side:
        return Difference.BOUGHT_CHEAPLY if bidding_order(ours) < bidding_order(theirs) else Difference.OUTBID
    more_doubled = ours.doubling is Doubling.REDOUBLED or theirs.doubling is Doubling.NONE
    doubling = Difference.DOUBLED if more_doubled else Difference.UNDOUBLED
    if ours.doubling is not theirs.doubling and _is_doubled_partscore_made(here if more_doubled else there):
        return doubling
    if Zone.of(ours) is not Zone.of(theirs):
        return Difference.STOPPED_SHORT if Zone.of(ours) < Zone.of(theirs) else Difference.BID_MORE
    if ours.strain is not theirs.strain:
        return Difference.OTHER_STRAIN
    if ours.level != theirs.level:
        return Difference.LOWER if ours.level < theirs.level else Difference.HIGHER
    return Difference.NONE if ours.doubling is theirs.doubling else doubling


def _is_doubled_partscore_made(play: Play) -> bool:
    """Say whether a doubled partscore made. It scores like a game, whatever its level or strain."""
    return Zone.of(play.contract) is Zone.PARTSCORE and play.overtricks >= 0


def chooser(here: Play | PassOut, there: Play | PassOut, how: Difference) -> Side:
    """The side whose bidding made the difference, as far as contracts can tell without the auctions.

    It is the side that bid on, or doubled, at one table and not at the other. So both tables name the
    same side, and over a whole field the credit and the blame for bidding cancel out.
    """
    if isinstance(here, Play):
        return here.declarer.side.other if how in _DEFENDERS_CHOSE else here.declarer.side
    return there.declarer.side if isinstance(there, Play) else Side.NS


def game_tricks(strain: Strain) -> int:
    return 6 + _GAME_LEVEL[strain]


def bidding_order(contract: Contract) -> tuple[int, int]:
    return contract.level, STRAINS.index(contract.strain)
