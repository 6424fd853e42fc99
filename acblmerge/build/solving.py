"""The solving stage. Each deal is stored as it is solved, so a run that stops early loses nothing."""

from collections.abc import Sequence
from dataclasses import replace

from acblmerge.analysis.analyser import Analyser
from acblmerge.analysis.coaching.sessions import session_accounts, with_accounts
from acblmerge.build.catalogue import CataloguedEvent
from acblmerge.model.events import Event
from acblmerge.settings.values import Settings
from acblmerge.support.problems import Problems, Progress, no_progress
from acblmerge.support.store import Derived, Store

SECONDS_BETWEEN_UPDATES = 600  # of the site, while an import's older games are being solved


def solve(
    events: Sequence[CataloguedEvent],
    settings: Settings,
    problems: Problems,
    progress: Progress,
    seconds: float,
) -> list[CataloguedEvent]:
    """Analyse the events that show hands, from the latest. After `seconds` of solving, begin no other."""
    store, leads, each = Store.default(), settings.lead_analysis, settings.solver_seconds
    with Analyser(store, leads=leads, seconds=each, progress=progress, stop_after=seconds) as analyser:

        def solved(event: CataloguedEvent) -> CataloguedEvent:
            whole = Derived(f"analysed {event.whole.slot}", _analysed_again, (event.whole, leads, each))
            accounts = Derived(f"accounts {event.whole.slot}", session_accounts, (whole,))
            if (found := store.stored(accounts)) is None:
                with_analysis = analyser.analyse(store.value(event.whole), problems)
                if not analyser.complete:
                    return replace(event, awaits_solver=not analyser.has_failed)
                store.keep(whole, with_analysis)
                store.keep(accounts, found := session_accounts(with_analysis))
            return replace(event, whole=whole, summary=with_accounts(event.summary, found))

        return [solved(event) if event.summary.has_hands else event for event in reversed(events)][::-1]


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
