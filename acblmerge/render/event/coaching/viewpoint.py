"""One played contract, as one of the two sides saw it."""

from acblmerge.analysis.coaching.splits import Split
from acblmerge.analysis.coaching.yardstick import Unit
from acblmerge.model.cards import Side, Strain
from acblmerge.model.contracts import Contract, Doubling, Play
from acblmerge.render.event.coaching.words import number

_DOUBLINGS = {Doubling.NONE: "", Doubling.DOUBLED: " doubled", Doubling.REDOUBLED: " redoubled"}


def bid_name(contract: Contract) -> str:
    return f"{contract.level}{contract.strain.symbol}"


def contract_name(contract: Contract) -> str:
    return bid_name(contract) + _DOUBLINGS[contract.doubling]


def strain_name(play: Play) -> str:
    return "notrump" if play.contract.strain is Strain.NOTRUMP else play.contract.strain.name.lower()


class Viewpoint:
    """The parts and margins here are this side's, so more is better whether it declared or defended."""

    def __init__(self, split: Split, play: Play, side: Side, unit: Unit) -> None:
        sign = side.sign
        self.split, self.play = split, play
        self.declared = play.declarer.side is side
        self.made = play.overtricks >= 0
        self.contract_part = sign * split.parts.contract
        self.tricks_part = sign * split.parts.tricks
        self.earned = sign * split.parts.total
        self.lead_part = sign * (split.parts.lead or 0)
        self.margins = [sign * margin for margin in split.margins]
        self.notable, self.large = unit.notable, unit.large
        self.name = contract_name(play.contract)
        self.declarers = "you" if self.declared else "they"

    @property
    def result(self) -> str:
        """`you made 4♥ with an overtrick`, or `you beat 4♥ by two tricks`."""
        over = self.play.overtricks
        if self.made:
            extra = {0: "", 1: " with an overtrick"}.get(over, f" with {number(over)} overtricks")
            return f"{self.declarers} made {self.name}{extra}"
        if self.declared:
            return f"you went down {number(-over)} in {self.name}"
        return f"you beat {self.name} by {'a trick' if over == -1 else f'{number(-over)} tricks'}"
