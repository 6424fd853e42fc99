"""Asking the director only once and only in time, and the doubt about a date that has not come."""

import datetime as dt
from collections.abc import Collection
from pathlib import Path

from acblmerge.model.events import Heading
from acblmerge.model.phrases import long_date
from acblmerge.support.digests import digest
from acblmerge.support.problems import Problem, Remedy, Severity
from acblmerge.support.unzipped import shown_path

_RELEASED = dt.date(2026, 12, 31)  # a computer whose clock is earlier than this has lost the time
_MENDED_BY_RESCORING = {
    "contract-disagrees", "direction-reversed", "players-unnamed", "results-missing", "score-impossible",
}  # fmt: skip
_TIME_TO_MEND = dt.timedelta(days=90)


def problem_key(problem: Problem) -> str:
    """What the log calls a warning that has been accepted. One that says anything new is another warning."""
    return digest(ascii((problem.code, problem.message)).encode("ascii"))[:16]


def is_accepted(problem: Problem, accepted: Collection[str]) -> bool:
    return bool(accepted) and problem.severity is not Severity.ERROR and problem_key(problem) in accepted


def is_past_mending(problem: Problem, latest_game: dt.date) -> bool:
    """Whether it asks for a game to be scored again, when that was too long ago for anyone to remember."""
    if problem.code not in _MENDED_BY_RESCORING or not problem.address:
        return False
    return latest_game - dt.date.fromisoformat(problem.address[:10]) > _TIME_TO_MEND


def date_in_doubt(heading: Heading, file: Path) -> Problem | None:
    """Warn of a date that has not come. A mistyped year would make it the latest game and season."""
    if heading.date <= max(dt.date.today(), _RELEASED) + dt.timedelta(days=1):
        return None
    return Problem(
        Severity.WARNING,
        "date-in-future",
        f"{shown_path(file)}: {heading.name} is dated {long_date(heading.date)}, which by this computer's "
        "clock has not come yet, so it is not published. Correct the date in ACBLscore.",
        Remedy.TRUST_DATE,
        (file,),
        heading.address,
    )
