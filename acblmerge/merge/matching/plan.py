"""Everything that is decided about one game: which file supplies what, and which were turned down."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from acblmerge.merge.matching.fit import CONFIRMED, Expectation, expectations
from acblmerge.merge.matching.hand_search import HandIndex
from acblmerge.merge.matching.hands import HandCandidate, HandChoice, choose, usable_numbers, weigh
from acblmerge.merge.matching.nearby import Named, Neighbour, given_with, seen_from
from acblmerge.merge.matching.table_logs import SectionLog
from acblmerge.merge.matching.versions import ResultsFile
from acblmerge.model.boards import Group
from acblmerge.model.events import Event
from acblmerge.model.sources import HandRecord, Source, TableLog


@dataclass(eq=False, slots=True)
class GroupPlan:
    group: Group  # with contracts
    links: list[SectionLog]
    expected: dict[int, Expectation] = field(default_factory=dict)
    offers: list[HandCandidate] = field(default_factory=list)
    choice: HandChoice = HandChoice()
    trusted: bool = False  # the director vouches for the deals


@dataclass(eq=False, slots=True)
class EventPlan:
    event: Event  # as it was read
    links: list[SectionLog]
    merged: Event  # with contracts
    trusted: bool
    groups: list[GroupPlan] = field(init=False)

    def __post_init__(self) -> None:
        self.groups = [
            GroupPlan(
                group,
                [link for link in self.links if link.section.name in group.sections],
                trusted=self.trusted,
            )
            for group in self.merged.groups
        ]


@dataclass(eq=False, slots=True)
class GamePlan:
    results: ResultsFile
    neighbours: list[Neighbour]
    events: list[EventPlan]

    def groups(self) -> Iterator[GroupPlan]:
        for event in self.events:
            yield from event.groups

    def logs(self) -> dict[str, Neighbour]:
        """The BWS files that supply contracts, by digest."""
        return {link.log.source.digest: link.log for event in self.events for link in event.links}

    def hand_files(self) -> dict[str, Source]:
        """The files that supply deals, by digest."""
        return {o.source.digest: o.source for group in self.groups() for o in group.choice.used}

    def confirmed(self) -> set[str]:
        """The digests of the files whose content shows that they belong to this game."""
        offers = (offer for group in self.groups() for offer in group.offers)
        return {offer.source.digest for offer in offers if offer.confirmed} | self.logs().keys()


def gather_offers(plan: GamePlan, index: HandIndex) -> None:
    """Weigh every set of deals that is near the game, or that resembles its scores, against each group."""
    if not len(index):
        return
    files = {file.source.digest: file for file in plan.neighbours}
    files |= {digest: replace(log, meant=True) for digest, log in plan.logs().items()}
    for group in plan.groups():
        group.expected = expectations(group.group)
        for source in index.resembling(group.expected):
            if source.digest not in files:
                files[source.digest] = seen_from(plan.results, source)
    for group in plan.groups():
        group.offers = _offers(group, list(files.values()), index.needed)


def choose_hands(plan: GamePlan, is_contested: Callable[[Neighbour], bool]) -> None:
    """Choose each group's deals. A file that another game has a claim on must prove that it belongs here.

    The choice is then made again from the chosen files alone, as if they had been given together, until
    it stands. That is how an archive is rebuilt, so the two cannot differ.
    """
    for group in plan.groups():
        group.offers = [
            _as_contested(offer) if offer.file.meant and is_contested(offer.file) else offer
            for offer in group.offers
        ]
    _choose_all(plan, {group: group.offers for group in plan.groups()})
    ties = {group: group.choice for group in plan.groups() if group.choice.tied}
    kept: dict[str, Source] | None = None
    while kept != (kept := _kept_files(plan)):
        files = [given_with(plan.results, kept[digest]) for digest in sorted(kept)]
        _choose_all(plan, {group: _offers(group, files, CONFIRMED) for group in plan.groups()})
    for group, tie in ties.items():
        if not group.choice.used:
            group.choice = tie


def _as_contested(offer: HandCandidate) -> HandCandidate:
    return replace(offer, file=replace(offer.file, meant=False), needed_from_afar=2 * CONFIRMED)


def _kept_files(plan: GamePlan) -> dict[str, Source]:
    return {digest: log.source for digest, log in plan.logs().items()} | plan.hand_files()


def _choose_all(plan: GamePlan, offers: dict[GroupPlan, list[HandCandidate]]) -> None:
    taken: list[HandCandidate] = []
    for group in plan.groups():
        if group.expected:
            group.choice = choose(offers[group], trust_hands=group.trusted)
            taken += group.choice.used
    for group in plan.groups():
        if not group.expected:
            # Only the director can say that a team event played the deals of the pairs beside it.
            still_free = [o for o in offers[group] if o.acceptable and not any(map(o.agrees, taken))]
            group.choice = choose(
                offers[group] if group.trusted and not still_free else still_free, trust_hands=group.trusted
            )


def _offers(group: GroupPlan, files: Sequence[Neighbour], needed_from_afar: float) -> list[HandCandidate]:
    records = [(file, record) for file in files for record in file.source.hand_records]
    numbers = usable_numbers(group.group) if records else set()
    return [
        weigh(
            file if _is_for(group, file, record) else replace(file, meant=False),
            record,
            numbers,
            group.expected,
            needed_from_afar,
        )
        for file, record in records
    ]


def _is_for(group: GroupPlan, file: Neighbour, record: HandRecord) -> bool:
    """Say whether deals may be meant for a group. Those in a BWS are only for the sections that it holds."""
    log = file.source.content
    if not isinstance(log, TableLog):
        return True
    letters = {link.letter for link in group.links if link.log.source.digest == file.source.digest}
    if not letters:
        if file.named is Named.OTHER_SESSION or (group.expected and log.entries):
            return False
        letters = set(group.group.sections)
    return not record.sections or not letters.isdisjoint(record.sections)
