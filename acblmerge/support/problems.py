"""Messages for the director. Each says where, what, and what to do, and has a code in docs/messages.md."""

import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from pathlib import Path
from typing import TypeVar

Item = TypeVar("Item")
Progress = Callable[[str, int, int], None]  # what is being done, how many are done, of how many


def no_progress(label: str, done: int, total: int) -> None:
    """For work that nobody is watching."""


def reported(items: Iterable[Item], total: int, label: str, progress: Progress) -> Iterator[Item]:
    """Yield the items, and show their progress once they have taken two seconds."""
    started = time.monotonic()
    for done, item in enumerate(items, 1):
        if time.monotonic() - started > 2:
            progress(label, done, total)
        yield item


class Severity(StrEnum):
    NOTE = "note"  # a choice that was made; nothing to mend
    WARNING = "warning"  # published, but something is missing or doubtful
    ERROR = "error"  # an input could not be used


class Remedy(StrEnum):
    """What to do, where that takes a command or a button. The command line and the window each word it."""

    RETRY = auto()
    REBUILD = auto()
    REBUILD_WITH_RUNTIME = auto()  # once Microsoft's C++ runtime is installed
    TRUST_HANDS = auto()
    CHOOSE_HANDS = auto()
    NAME_GAME_FILE = auto()
    ADD_FILE = auto()  # the first of the problem's files
    ADD_UNFINISHED = auto()  # likewise
    WITHDRAW_FIRST = auto()  # the game at the problem's address
    CORRECT_SOURCES = auto()
    OTHER_SITE_FOLDER = auto()
    PRUNE = auto()
    HOLD_PUBLISHED = auto()
    WITHDRAW_ONE = auto()
    DELETE_WRONG_DATE = auto()  # the first of the problem's files
    TRUST_DATE = auto()  # of the first of the problem's files
    BRING_BACK = auto()  # the game at the problem's address
    RELEASE = auto()  # the game at the problem's address
    ACCEPT_LOSS = auto()
    NEW_SETTINGS = auto()
    HIDE_ANYWAY = auto()
    SETTLE_HIDING = auto()
    ACCEPT = auto()
    SHOW_ANYWAY = auto()  # accepting it shows something, so it must be asked for by its code
    SET_UP_UPLOAD = auto()
    GIVE_PASSWORD = auto()
    ACCEPT_HOST_KEY = auto()
    FORCE_UPLOAD = auto()
    ALLOW_UNENCRYPTED = auto()
    OVERWRITE = auto()  # a page that was replaced on the server
    SHARE = auto()
    JOIN = auto()


@dataclass(frozen=True, slots=True)
class Problem:
    severity: Severity
    code: str
    message: str  # where and what, with any advice that needs no command or button
    remedy: Remedy | None = None
    files: tuple[Path, ...] = ()  # the inputs that it is about
    address: str = ""  # of the event that it is about


class InputError(Exception):
    """An input cannot be used, and going on with it would mislead."""

    def __init__(
        self, code: str, message: str, remedy: Remedy | None = None, files: Iterable[Path] = ()
    ) -> None:
        super().__init__(message)
        self.problem = Problem(Severity.ERROR, code, message, remedy, tuple(files))

    def __reduce__(self) -> tuple[object, ...]:
        """Let it pass from a worker to the caller."""
        return InputError, (self.problem.code, self.problem.message, self.problem.remedy, self.problem.files)


class Problems:
    """Collects problems in order, each once."""

    def __init__(self, problems: Iterable[Problem] = ()) -> None:
        self._seen = dict.fromkeys(problems)

    def note(self, code: str, message: str, remedy: Remedy | None = None, files: Iterable[Path] = ()) -> None:
        self.add(Problem(Severity.NOTE, code, message, remedy, tuple(files)))

    def warn(self, code: str, message: str, remedy: Remedy | None = None, files: Iterable[Path] = ()) -> None:
        self.add(Problem(Severity.WARNING, code, message, remedy, tuple(files)))

    def error(
        self, code: str, message: str, remedy: Remedy | None = None, files: Iterable[Path] = ()
    ) -> None:
        self.add(Problem(Severity.ERROR, code, message, remedy, tuple(files)))

    def add(self, problem: Problem) -> None:
        self._seen[problem] = None

    def extend(self, problems: Iterable[Problem]) -> None:
        self._seen.update(dict.fromkeys(problems))

    def count(self, severity: Severity) -> int:
        return sum(problem.severity is severity for problem in self._seen)

    def __iter__(self) -> Iterator[Problem]:
        return iter(self._seen)
