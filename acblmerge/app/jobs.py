"""One piece of work at a time, in the background, so that a page can show its progress."""

import math
import threading
import time
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from acblmerge.app.background import BackgroundSolver
from acblmerge.app.website import Arrival, send_to_website
from acblmerge.build.pipeline import BuildOptions, BuiltSite
from acblmerge.club.actions import ClubActions
from acblmerge.club.folder import Club, open_club
from acblmerge.club.history import ImportAccount
from acblmerge.club.sharing import catch_up
from acblmerge.merge.alike_names import AlikeNames
from acblmerge.model import paths
from acblmerge.model.events import Heading
from acblmerge.publish.changes import Changes
from acblmerge.support.files import disk_problem
from acblmerge.support.problems import InputError, Problem, Problems

SLOW_UPLOAD_SECONDS = 3.0
CATCH_UP_SECONDS = 600  # a page of a shared club is never further behind than this


@dataclass(frozen=True, slots=True)
class JobOutcome:
    headline: str
    detail: str
    built: BuiltSite
    events: tuple[Heading, ...] = ()  # of the game that it concerns; none for the site as a whole
    is_new: bool = False  # that game has just gone on the site for the first time
    account: ImportAccount | None = None  # of past games that were added together
    alike: tuple[AlikeNames, ...] = ()  # the names that may now need joining
    has_new_code: bool = False  # so there is a sheet to print

    @property
    def page(self) -> str:
        return paths.event_page(self.events[0].address) if self.events else paths.HOME


Task = Callable[[ClubActions], JobOutcome]


@dataclass(slots=True)
class Job:
    title: str
    uploads: bool = False  # it ends with an upload
    returns_to: str = ""  # the page that is waiting, if the job is only to catch up with other computers
    problems: Problems = field(default_factory=Problems)  # not to be read until it is finished
    step: tuple[str, int, int] = ("Reading the files", 0, 0)
    outcome: JobOutcome | None = None  # stays None if it fails
    built_at: float = 0  # when it got its outcome, and went on to upload
    arrival: Arrival | None = None  # if its page went to the website
    finished: threading.Event = field(default_factory=threading.Event)

    @property
    def waits_on_upload(self) -> bool:
        """Say whether the page is made but its upload is slow, so that printing need not wait."""
        return self.outcome is not None and time.monotonic() - self.built_at > SLOW_UPLOAD_SECONDS

    def report(self, label: str, done: int, total: int) -> None:
        self.step = (label, done, total)


class Jobs:
    def __init__(self) -> None:
        self.latest: Job | None = None
        self.zipped: Changes | None = None  # in the last zip that was downloaded
        self.background = BackgroundSolver()
        self._caught_up_at = -math.inf
        self._starting = threading.Lock()

    @property
    def busy(self) -> bool:
        return self.latest is not None and not self.latest.finished.is_set()

    @property
    def failed(self) -> bool:
        job = self.latest
        return job is not None and not self.busy and job.outcome is None and not job.returns_to

    @property
    def should_catch_up(self) -> bool:
        return abs(time.time() - self._caught_up_at) > CATCH_UP_SECONDS  # which goes on while a laptop sleeps

    def start(self, title: str, club: Club, task: Task, returns_to: str = "") -> bool:
        """Say whether it was started, which it is not while another runs."""
        with self._starting:
            if self.busy:
                return False
            job = self.latest = Job(title, bool(club.settings.upload.to), returns_to)
        self.background.stop()
        # A daemon, so that Ctrl+C is obeyed at once. Publishing may safely be cut off at any point.
        threading.Thread(target=self._run, args=(job, club, task), daemon=True).start()
        return True

    def _run(self, job: Job, club: Club, task: Task) -> None:
        try:
            if catch_up(club, job.problems, job.report):
                club = open_club(club.folder)
            elif job.returns_to:
                return
            outcome = task(ClubActions(club, job.problems, job.report))
            job.outcome, job.built_at = outcome, time.monotonic()
            if job.uploads:
                job.outcome = _uploaded(outcome, job, club)
            if outcome.built.unsolved:
                self.background.solve_older(outcome.built, lambda: self._add_analysis(job, club))
        except Exception as error:
            job.problems.add(as_problem(error))
        finally:
            self._caught_up_at = time.time()
            job.finished.set()

    def _add_analysis(self, after: Job, club: Club) -> None:
        """Publish what has been solved in the background."""

        def task(actions: ClubActions) -> JobOutcome:
            return JobOutcome("Analysis added", "", actions.build(BuildOptions(focus=(), solving_seconds=0)))

        after.finished.wait()
        self.start("Adding the analysis of older games", open_club(club.folder), task)


def _uploaded(outcome: JobOutcome, job: Job, club: Club) -> JobOutcome:
    try:
        job.arrival = send_to_website(club, outcome.page, job.problems, job.report)
    except Exception as error:
        job.problems.add(as_problem(error))
    return (
        outcome
        if job.arrival
        else replace(outcome, headline=f"{outcome.headline}, but not on the website yet")
    )


def as_problem(error: Exception) -> Problem:
    if isinstance(error, InputError):
        return error.problem
    if isinstance(error, OSError):
        return disk_problem(error)
    traceback.print_exception(error)
    return InputError(
        "window-fault",
        f"acblmerge met something that it does not expect ({type(error).__name__}). Your games are safe. "
        "Please report this as a bug, with what acblmerge printed or put in its log.",
    ).problem
