"""Messages for the director. Each says where, what, and what to do, and has a code in docs/messages.md."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum


class Severity(StrEnum):
    NOTE = "note"  # a choice that was made; nothing to mend
    WARNING = "warning"  # published, but something is missing or doubtful
    ERROR = "error"  # an input could not be used


@dataclass(frozen=True, slots=True)
class Problem:
    severity: Severity
    code: str
    message: str


class InputError(Exception):
    """An input cannot be used, and going on with it would mislead."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.problem = Problem(Severity.ERROR, code, message)


class Problems:
    """Collects problems in order, each once."""

    def __init__(self, problems: Iterable[Problem] = ()) -> None:
        self._seen = dict.fromkeys(problems)

    def note(self, code: str, message: str) -> None:
        self.add(Problem(Severity.NOTE, code, message))

    def warn(self, code: str, message: str) -> None:
        self.add(Problem(Severity.WARNING, code, message))

    def error(self, code: str, message: str) -> None:
        self.add(Problem(Severity.ERROR, code, message))

    def add(self, problem: Problem) -> None:
        self._seen[problem] = None

    def extend(self, problems: Iterable[Problem]) -> None:
        self._seen.update(dict.fromkeys(problems))

    def count(self, severity: Severity) -> int:
        return sum(problem.severity is severity for problem in self._seen)

    def __iter__(self) -> Iterator[Problem]:
        return iter(self._seen)
