"""The solving stage. Each deal is stored as it is solved, so a run that stops early loses nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from msgspec import structs

from acblmerge.analysis.analyser import Analyser
from acblmerge.analysis.coaching.sessions import summarise_with_accounts
from acblmerge.build.catalogue import CataloguedEvent
from acblmerge.build.games import whole_event
from acblmerge.model.events import Event
from acblmerge.settings.values import Settings
from acblmerge.support.problems import Problems, Progress, no_progress
from acblmerge.support.store import Derived, Store

SECONDS_BETWEEN_UPDATES = 600  # of the site, while an import's older games are being solved


@dataclass(frozen=True, slots=True)
class SolvedEvents:
    events: tuple[CataloguedEvent, ...]  # all of them; the solved ones are summarised afresh
    wholes: dict[str, Derived[Event]]  # by address, with whatever analysis there is
    unsolved: tuple[CataloguedEvent, ...]  # those for which there was no time


def solve(
    events: Sequence[CataloguedEvent],
    settings: Settings,
    problems: Problems,
    progress: Progress,
    seconds: float,
) -> SolvedEvents:
    """Analyse the events that show hands, from the latest. After `seconds` of solving, begin no other."""
    store, leads, each = Store.default(), settings.lead_analysis, settings.solver_seconds
    found, wholes, unsolved = [], {}, []
    with Analyser(store, leads=leads, seconds=each, progress=progress, stop_after=seconds) as analyser:
        for event in reversed(events):
            merged = wholes[event.address] = whole_event(event.origin, event.address)
            if event.summary.has_hands:
                solved = Derived(f"analysed {merged.slot}", _analysed_again, (merged, leads, each))
                summary = Derived(f"summary {merged.slot}", summarise_with_accounts, (solved,))
                if not (stored := store.get(summary.slot, summary.store_key)):
                    whole = analyser.analyse(store.value(merged), problems)
                    if analyser.complete:
                        store.put(solved.slot, whole, solved.store_key)
                        store.put(summary.slot, stored := summarise_with_accounts(whole), summary.store_key)
                    elif not analyser.has_failed:
                        unsolved.append(event)
                wholes[event.address] = Derived(f"unsolved {merged.slot}", without_given_tricks, (merged,))
                if stored:
                    event, wholes[event.address] = replace(event, summary=stored), solved
            found.append(event)
    return SolvedEvents(tuple(found[::-1]), wholes, tuple(unsolved[::-1]))


def analysed(
    events: Sequence[Event], settings: Settings, problems: Problems, progress: Progress = no_progress
) -> list[Event]:
    """Return these events with all their analysis, however long that takes."""
    leads, each = settings.lead_analysis, settings.solver_seconds
    with Analyser(Store.default(), leads=leads, seconds=each, progress=progress) as analyser:
        return [analyser.analyse(event, problems) for event in events]


def _analysed_again(event: Event, leads: bool, seconds: int) -> Event:
    """Make what `solve` stored, if the store has lost it since."""
    return analysed([event], Settings(lead_analysis=leads, solver_seconds=seconds), Problems())[0]


def without_given_tricks(event: Event) -> Event:
    """Leave out the hand record's own tricks, which nothing has checked yet."""
    groups = (
        replace(group, boards=tuple(structs.replace(board, given_table=None) for board in group.boards))
        for group in event.groups
    )
    return replace(event, groups=tuple(groups))
