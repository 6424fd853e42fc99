"""Gives an event's boards their trick tables, par, total tricks and opening leads."""

import math
import sys
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Self

from msgspec import structs

from acblmerge.analysis.par import par
from acblmerge.analysis.solved import LeadTables, SolvedDeals, lead_table
from acblmerge.analysis.solver import Answers, Solver, SolverCrashError, SolverJob, SolverMissingError
from acblmerge.analysis.total_tricks import total_tricks
from acblmerge.model.boards import Board, Group
from acblmerge.model.cards import SEATS, STRAINS, Deal, Seat, Strain
from acblmerge.model.contracts import Play
from acblmerge.model.double_dummy import TABLE_ORDER, Analysis, TrickTable
from acblmerge.model.events import Event
from acblmerge.support.problems import Problems, Progress, Remedy, no_progress
from acblmerge.support.store import Store

RUNTIME_ADDRESS = "https://aka.ms/vs/17/release/vc_redist.x64.exe"
_TABLES, _LEADS = "deals", "opening leads"  # the two tasks, as the progress bar names them


class Analyser:
    """A context manager. One solver process, started only if needed, serves every event.

    `seconds` is the most that one deal may take. Once it has been solving for `stop_after` seconds, later
    events get only what the store has. `complete` says whether the last event has all that it ever will.
    """

    def __init__(
        self,
        store: Store,
        *,
        leads: bool = True,
        seconds: float = 60,
        progress: Progress = no_progress,
        stop_after: float = math.inf,
    ) -> None:
        self.complete = True
        self._solved = SolvedDeals(store)
        self._time_left = stop_after
        self._may_solve = True
        self._wants_leads = leads
        self._seconds = seconds
        self._progress = progress
        self._solver = Solver(seconds)
        self._failure: SolverMissingError | SolverCrashError | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._solver.close()

    @property
    def has_failed(self) -> bool:
        return self._failure is not None

    def analyse(self, event: Event, problems: Problems) -> Event:
        self.complete, self._may_solve = True, self._time_left > 0
        return replace(event, groups=tuple(self._analyse_group(event, g, problems) for g in event.groups))

    def _analyse_group(self, event: Event, group: Group, problems: Problems) -> Group:
        given = {board.deal: board.given_table for board in group.boards if board.deal}
        tables = self._tables(given, event, group, problems)
        leads: dict[Deal, LeadTables] = {}
        if self._wants_leads and any(play.lead for board in group.boards for play in _plays(board)):
            leads = self._leads(tables, event, group, problems)
        if false := [deal for deal, table in tables.items() if given[deal] not in (None, table)]:
            problems.warn(
                "trick-table-wrong",
                f"{_place(event, group, false[0])}: the hand record's double dummy tricks are wrong. "
                "The page has the right ones. Do not rely on the tricks in a printed hand record.",
            )
        return replace(group, boards=tuple(_analysed(board, tables, leads) for board in group.boards))

    def _tables(
        self, given: Mapping[Deal, TrickTable | None], event: Event, group: Group, problems: Problems
    ) -> dict[Deal, TrickTable]:
        """Solve every table. A hand record's own may be of other cards, so it is only the first guess."""
        known = {deal: self._solved.table(deal) for deal in given}

        def keep(deal: Deal, answers: Answers) -> None:
            known[deal] = table = TrickTable(tuple(answers[case] for case in TABLE_ORDER))
            self._solved.keep_table(deal, table)

        work = {deal: _table_jobs(given[deal]) for deal, table in known.items() if table is None}
        for deal in self._solve(_TABLES, work, keep, event, problems):
            problems.warn(
                "deal-too-slow",
                f"{_place(event, group, deal)}: the solver could not finish this deal in {self._limit}. "
                "The board is shown without double dummy tricks or par. To let it try for longer, raise "
                "solver_seconds in the settings.",
            )
        return {deal: table for deal, table in known.items() if table}

    def _leads(
        self, deals: Iterable[Deal], event: Event, group: Group, problems: Problems
    ) -> dict[Deal, LeadTables]:
        known = {deal: self._solved.leads(deal) for deal in deals}

        def keep(deal: Deal, answers: Answers) -> None:
            known[deal] |= {case: lead_table(deal, *case, tricks) for case, tricks in answers.items()}
            self._solved.keep_leads(deal, known[deal])

        unsolved: dict[Deal, set[tuple[Seat, Strain]]] = {}
        for board in group.boards:
            if board.deal in known:
                unsolved.setdefault(board.deal, set()).update(_cases(board) - known[board.deal].keys())
        work = {deal: _lead_jobs(cases) for deal, cases in unsolved.items() if cases}
        for deal in self._solve(_LEADS, work, keep, event, problems):
            problems.warn(
                "leads-too-slow",
                f"{_place(event, group, deal)}: the solver could not try every opening lead in "
                f"{self._limit}. The board is shown without the best leads. To let it try for longer, "
                "raise solver_seconds in the settings.",
            )
        return known

    def _solve(
        self,
        task: str,
        work: Mapping[Deal, Sequence[SolverJob]],
        keep: Callable[[Deal, Answers], None],
        event: Event,
        problems: Problems,
    ) -> list[Deal]:
        """Pass each deal's answers to `keep`, and return the deals that are too slow."""
        too_slow = {deal for deal in work if self._solved.timed_out(deal, task, self._seconds)}
        to_try = {deal: jobs for deal, jobs in work.items() if deal not in too_slow}
        label = f"Solving {task}, {event.heading.date.isoformat()}"
        done = 0

        def finished(deal: Deal, answers: Answers | None) -> None:
            nonlocal done
            if answers is None:
                too_slow.add(deal)
                self._solved.keep_timeout(deal, task, self._seconds)
            else:
                keep(deal, answers)
            done += 1
            self._progress(label, done, len(to_try))

        if to_try and self._may_solve and not self._failure:
            started = time.monotonic()
            try:
                self._solver.start()
                self._progress(label, 0, len(to_try))
                self._solver.solve(to_try, finished)
            except (SolverMissingError, SolverCrashError) as failure:
                self._failure = failure
            self._time_left -= time.monotonic() - started
        if to_try and self._failure:
            _warn_of(self._failure, problems)
        if done < len(to_try):
            self.complete = False
        return [deal for deal in work if deal in too_slow]

    @property
    def _limit(self) -> str:
        return "1 second" if self._seconds == 1 else f"{self._seconds:g} seconds"


def _analysed(board: Board, tables: Mapping[Deal, TrickTable], leads: Mapping[Deal, LeadTables]) -> Board:
    if board.deal is None or board.deal not in tables:
        return board
    table, known, played = tables[board.deal], leads.get(board.deal, {}), _cases(board)
    # All or none: what the store happens to hold from an earlier build must not show.
    shown = tuple(known[case] for case in TABLE_ORDER if case in played) if played <= known.keys() else ()
    best = par(table, board.dealer, board.vulnerability)
    return structs.replace(board, analysis=Analysis(table, best, total_tricks(board.deal, table), shown))


def _plays(board: Board) -> list[Play]:
    return [result.play for result in board.results if isinstance(result.play, Play)]


def _cases(board: Board) -> set[tuple[Seat, Strain]]:
    return {(play.seat, play.contract.strain) for play in _plays(board) if play.seat}


def _table_jobs(guess: TrickTable | None) -> list[SolverJob]:
    return [
        SolverJob(
            strain, guesses=tuple((seat, guess.tricks(seat, strain)) for seat in SEATS) if guess else ()
        )
        for strain in reversed(STRAINS)
    ]


def _lead_jobs(cases: set[tuple[Seat, Strain]]) -> list[SolverJob]:
    """Declarers in the same strain share a job, since most of the search serves them all."""
    jobs = (
        SolverJob(strain, tuple(seat for seat in SEATS if (seat, strain) in cases))
        for strain in STRAINS[::-1]
    )
    return [job for job in jobs if job.leads_against]


def _place(event: Event, group: Group, deal: Deal) -> str:
    number = next(board.number for board in group.boards if board.deal == deal)
    section = f", section {' and '.join(group.sections)}" if len(event.groups) > 1 else ""
    return f"{event.heading.name}, {event.heading.date.isoformat()}{section}, board {number}"


def _warn_of(failure: SolverMissingError | SolverCrashError, problems: Problems) -> None:
    """Warn that the solver has failed. It names no event, so that a build of many says it once."""
    part, remedy = "the endplay package afresh (pip install --force-reinstall endplay)", Remedy.REBUILD
    if sys.platform == "win32":
        part, remedy = f"Microsoft's Visual C++ runtime from {RUNTIME_ADDRESS}", Remedy.REBUILD_WITH_RUNTIME
    outcome = "so the results are published without the analysis that needs it"
    if isinstance(failure, SolverCrashError):
        problems.warn(
            "solver-crashed",
            f"The double dummy solver stopped ({failure}), {outcome}. Close other programs or, if it has "
            f"stopped before, install {part}.",
            remedy,
        )
    else:
        problems.warn(
            "solver-missing",
            f"The double dummy solver would not load ({failure}), {outcome}. Install {part}.",
            remedy,
        )
