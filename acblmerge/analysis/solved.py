"""What the solver has already found, kept in the cache by deal."""

from collections.abc import Iterable

from acblmerge.model.cards import Deal, Seat, Strain
from acblmerge.model.double_dummy import LeadTable, TrickTable
from acblmerge.support.cache import Cache

# A topic's number changes with the form of its values.
_TABLES = "tricks-1"
_LEADS = "leads-1"
_TIMEOUTS = "timeouts-1"

LeadTables = dict[tuple[Seat, Strain], LeadTable]


def lead_table(deal: Deal, declarer: Seat, strain: Strain, tricks: Iterable[int]) -> LeadTable:
    return LeadTable(declarer, strain, tuple(zip(deal.hand(declarer.left).cards, tricks, strict=True)))


class SolvedDeals:
    def __init__(self, cache: Cache) -> None:
        self._cache = cache

    def table(self, deal: Deal) -> TrickTable | None:
        digits = self._cache.get(_TABLES, str(deal), str)
        return TrickTable.parse(digits) if digits else None

    def keep_table(self, deal: Deal, table: TrickTable) -> None:
        self._cache.put(_TABLES, str(deal), str(table))

    def leads(self, deal: Deal) -> LeadTables:
        rows = self._cache.get(_LEADS, str(deal), list[tuple[Seat, Strain, list[int]]]) or []
        tables = (lead_table(deal, seat, strain, tricks) for seat, strain, tricks in rows)
        return {(table.declarer, table.strain): table for table in tables}

    def keep_leads(self, deal: Deal, tables: LeadTables) -> None:
        rows = [[*case, [tricks for _, tricks in table.tricks_after]] for case, table in tables.items()]
        self._cache.put(_LEADS, str(deal), rows)

    def timed_out(self, deal: Deal, task: str, seconds: float) -> bool:
        """Say whether this much time has already proved too little, so that a freak delays one build only."""
        tried = self._cache.get(_TIMEOUTS, f"{task} {deal}", float)
        return tried is not None and seconds <= tried

    def keep_timeout(self, deal: Deal, task: str, seconds: float) -> None:
        self._cache.put(_TIMEOUTS, f"{task} {deal}", seconds)
