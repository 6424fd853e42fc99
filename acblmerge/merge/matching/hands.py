"""Choose the deals of one group from those on offer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from acblmerge.merge.matching.fit import CONFIRMED, DealFit, Expectation, measure_fit
from acblmerge.merge.matching.nearby import Named, Neighbour
from acblmerge.model.boards import Group, Mark
from acblmerge.model.sources import DealtBoard, HandRecord, Source, TableLog

_CLEARLY_BETTER = 5.0  # evidence by which one set must beat another


@dataclass(frozen=True, slots=True)
class HandCandidate:
    """One set of deals, weighed against one group."""

    file: Neighbour
    boards: Mapping[int, DealtBoard]  # those that the group could use, by number
    fit: DealFit
    needed_from_afar: float  # the evidence that it takes if the file does not seem meant for the game

    @property
    def source(self) -> Source:
        return self.file.source

    @property
    def in_bws(self) -> bool:
        return isinstance(self.source.content, TableLog)

    @property
    def confirmed(self) -> bool:
        return self.fit.evidence >= (CONFIRMED if self.file.meant else self.needed_from_afar)

    @property
    def acceptable(self) -> bool:
        if self.confirmed or not self.file.meant or not self.boards:
            return self.confirmed
        return self.file.named is not Named.OTHER_SESSION and self.fit.evidence >= self.fit.needed

    def conflicts(self, other: "HandCandidate") -> bool:
        shared = self.boards.keys() & other.boards.keys()
        return any(self.boards[number].deal != other.boards[number].deal for number in shared)

    def agrees(self, other: "HandCandidate") -> bool:
        return not self.boards.keys().isdisjoint(other.boards) and not self.conflicts(other)


@dataclass(frozen=True, slots=True)
class HandChoice:
    used: tuple[HandCandidate, ...] = ()  # a later one supplies only the boards that the earlier lack
    tied: tuple[HandCandidate, ...] = ()
    overruled: bool = False  # what is used does not fit, but the director vouches for it


def usable_numbers(group: Group) -> set[int]:
    """The boards that may show a deal: none above the highest one played, which may be played another day."""
    played = (b.number for b in group.boards if any(o.score is not Mark.NOT_PLAYED for o in b.outcomes()))
    highest = max(played, default=None)
    return {board.number for board in group.boards if highest is None or board.number <= highest}


def weigh(
    file: Neighbour,
    record: HandRecord,
    numbers: set[int],
    expected: Mapping[int, Expectation],
    needed_from_afar: float,
) -> HandCandidate:
    boards = {board.number: board for board in record.boards if board.number in numbers}
    fit = measure_fit(expected, {number: board.deal for number, board in boards.items()})
    return HandCandidate(file, boards, fit, needed_from_afar)


def choose(offers: Sequence[HandCandidate], *, trust_hands: bool) -> HandChoice:
    accepted = [offer for offer in offers if offer.acceptable]
    if trust_hands and all(offer.in_bws for offer in accepted):
        meant = [offer for offer in offers if offer.file.meant and offer.boards and not offer.acceptable]
        vouched = [offer for offer in meant if not offer.in_bws] or ([] if accepted else meant)
        if vouched:
            closest = max(offer.file.closeness for offer in vouched)
            choice = _best([offer for offer in vouched if offer.file.closeness == closest])
            return HandChoice(choice.used, choice.tied, overruled=True)
    return _best(accepted) if accepted else HandChoice()


def _best(offers: list[HandCandidate]) -> HandChoice:
    """Go by the evidence where it is clear, then by name, date and folder."""
    offers = sorted(offers, key=_format_rank)
    most = max(offer.fit.evidence for offer in offers)
    contenders = [offer for offer in offers if offer.fit.evidence >= most - _CLEARLY_BETTER]
    closest = max((not offer.in_bws, offer.file.closeness) for offer in contenders)
    leader, *rest = (offer for offer in contenders if (not offer.in_bws, offer.file.closeness) == closest)
    if rivals := [offer for offer in rest if offer.conflicts(leader)]:
        return HandChoice(tied=(leader, *rivals))
    used: list[HandCandidate] = []
    covered: set[int] = set()
    for offer in offers:
        belongs = offer is leader or offer.agrees(leader) or offer.confirmed
        if belongs and offer.boards.keys() - covered and not any(map(offer.conflicts, (leader, *used))):
            used.append(offer)
            covered |= offer.boards.keys()
    return HandChoice(used=tuple(used))


def _format_rank(offer: HandCandidate) -> tuple[object, ...]:
    """Among files of the same deals, put first the one that says the most about them."""
    boards = offer.boards.values()
    return (
        offer.in_bws,
        -sum(board.table is not None for board in boards),
        -len(boards),
        -sum(board.vulnerability is not None for board in boards),
        -offer.file.named,
        offer.source.path.suffix.lower() != ".pbn",
        offer.source.digest,
    )
