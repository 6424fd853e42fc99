"""What the solver has already found, kept in the store by deal, whatever the release of acblmerge."""

from collections.abc import Iterable, Mapping

from acblmerge.model.cards import Deal, Seat, Strain
from acblmerge.model.double_dummy import LeadTable, TrickTable
from acblmerge.support.store import Store

LeadTables = dict[tuple[Seat, Strain], LeadTable]


def lead_table(deal: Deal, declarer: Seat, strain: Strain, tricks: Iterable[int]) -> LeadTable:
    return LeadTable(declarer, strain, tuple(zip(deal.hand(declarer.left).cards, tricks, strict=True)))


class SolvedDeals:
    def __init__(self, store: Store) -> None:
        self._store = store

    def table(self, deal: Deal) -> TrickTable | None:
        digits = self._store.get(f"tricks {deal}")
        return TrickTable.parse(digits) if digits else None

    def keep_table(self, deal: Deal, table: TrickTable) -> None:
        self._store.put(f"tricks {deal}", str(table))

    def leads(self, deal: Deal) -> LeadTables:
        rows = self._store.get(f"leads {deal}") or []
        tables = (lead_table(deal, Seat(seat), Strain(strain), tricks) for seat, strain, tricks in rows)
        return {(table.declarer, table.strain): table for table in tables}

    def keep_leads(self, deal: Deal, tables: LeadTables) -> None:
        rows = [(*map(str, case), [n for _, n in table.tricks_after]) for case, table in tables.items()]
        self._store.put(f"leads {deal}", rows)

    def answers(self, deals: Iterable[Deal]) -> dict[str, object]:
        """Return what is known of these deals, for another computer; nothing unless each has its table."""
        found = {
            slot: self._store.get(slot) for deal in deals for slot in (f"tricks {deal}", f"leads {deal}")
        }
        is_solved = all(answer for slot, answer in found.items() if slot.startswith("tricks"))
        return {slot: answer for slot, answer in found.items() if answer and is_solved}

    def keep_answers(self, answers: Mapping[str, object]) -> None:
        for slot, answer in answers.items():
            if slot.startswith(("tricks ", "leads ")) and not self._store.get(slot):
                self._store.put(slot, answer)

    def timed_out(self, deal: Deal, task: str, seconds: float) -> bool:
        """Say whether this much time has already proved too little, so that a freak delays one build only."""
        return bool(seconds <= (self._store.get(f"timeout {task} {deal}") or 0))

    def keep_timeout(self, deal: Deal, task: str, seconds: float) -> None:
        self._store.put(f"timeout {task} {deal}", seconds)
