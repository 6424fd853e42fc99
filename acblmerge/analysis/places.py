"""Where every entry finished. ACBLscore stores ranks only as far down as it gives awards."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from dataclasses import dataclass
from decimal import Decimal

from acblmerge.model.entries import Entry, Rank
from acblmerge.model.events import Event, Kind, Scoring


@dataclass(frozen=True, slots=True)
class Place:
    rank: Rank
    out_of: int


def places(event: Event) -> dict[str, Place]:
    """Place each entry among those it is ranked with: its direction, in the sections ranked together.

    Where the order of the scores would contradict a stored rank, as a handicap or a tie-break can make it,
    only the stored ranks are given.
    """
    companions = {section.name: frozenset((section.name, *section.ranked_with)) for section in event.sections}
    pools: defaultdict[object, list[Entry]] = defaultdict(list)
    for entry in event.entries:
        if entry.eligible:
            pools[companions.get(entry.section, entry.section), entry.side].append(entry)
    found: dict[str, Place] = {}
    has_section_ranks = any(entry.section_ranks for entry in event.entries)
    for pool in pools.values():
        stored = {entry.id: rank for entry in pool if (rank := _stored_rank(event, entry, has_section_ranks))}
        counted = _counted_ranks(event, pool)
        agree = all(id_ in counted and counted[id_].first == rank.first for id_, rank in stored.items())
        ranks = counted | stored if agree else stored
        found |= {entry_id: Place(rank, len(pool)) for entry_id, rank in ranks.items()}
    return found


def merit(entry: Entry) -> tuple[Decimal, ...]:
    """Sorts entries from the worst session to the best; empty for one with no score."""
    return tuple(figure for figure in (entry.percent, entry.score) if figure is not None)


def _stored_rank(event: Event, entry: Entry, has_section_ranks: bool) -> Rank | None:
    ranks = entry.section_ranks
    one_list = entry.side is None and len(event.sections[0].ranked_with) + 1 == len(event.sections)
    if not ranks and one_list and (event.heading.kind is Kind.TEAMS or not has_section_ranks):
        ranks = entry.overall_ranks
    open_to_all = ranks and (not event.strata or ranks[0].stratum == event.strata[0].letter)
    return ranks[0] if open_to_all else None


def _counted_ranks(event: Event, pool: list[Entry]) -> dict[str, Rank]:
    if event.handicapped or event.heading.scoring in (Scoring.KNOCKOUT, Scoring.WIN_LOSS):
        return {}
    merits = sorted(filter(None, map(merit, pool)))
    if not any(map(any, merits)):
        return {}  # not scored yet
    return {
        entry.id: Rank(
            "",
            len(merits) - bisect_right(merits, its_merit) + 1,
            len(merits) - bisect_left(merits, its_merit),
        )
        for entry in pool
        if (its_merit := merit(entry))
    }
