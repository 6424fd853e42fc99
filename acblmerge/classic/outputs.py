"""Gives each output a name that harms nothing, and writes them once all are made."""

from collections.abc import Iterable
from itertools import count
from pathlib import Path

from acblmerge.classic.names import find, with_ending
from acblmerge.readers.game_file import is_game_file
from acblmerge.readers.jet import is_jet
from acblmerge.readers.report import is_report
from acblmerge.support.files import replace_file
from acblmerge.support.problems import InputError, Problems
from acblmerge.support.text import decode_text

_HEAD_BYTES = 4096


class Outputs:
    def __init__(self, inputs: Iterable[Path], problems: Problems) -> None:
        self._inputs = list(inputs)
        self._problems = problems
        self._files: dict[Path, bytes] = {}
        self._flags: dict[Path, str] = {}

    def add(self, flag: str, wanted: Path, data: bytes) -> Path:
        """Return the name that the file will have: `hands.new.pbn` if `hands.pbn` must be left alone."""
        path = wanted
        if obstacle := self._obstacle(wanted, data):
            others = (with_ending(wanted, f".new{number if number > 1 else ''}") for number in count(1))
            path = next(other for other in others if not self._obstacle(other, data))
            self._problems.warn(
                "output-renamed",
                f"-{flag} would overwrite {wanted}, which is {obstacle}. It writes {path} instead. "
                f"Upload that file, or put another name after -{flag}.",
            )
        if not path.parent.is_dir() or (path.exists() and not path.is_file()):
            fault = "it is not an ordinary file" if path.exists() else f"there is no folder {path.parent}"
            raise InputError(
                "output-impossible",
                f"-{flag} cannot write {path}: {fault}. Nothing was written. Correct the name after -{flag}.",
            )
        self._files[path], self._flags[path] = data, flag
        return path

    def contents(self) -> list[tuple[str, bytes]]:
        return [(path.name, data) for path, data in self._files.items()]

    def write(self) -> list[Path]:
        """Write in the order of adding, so that a page comes after the files that it links to."""
        for path, data in self._files.items():
            replace_file(path.resolve(), data)
        return list(self._files)

    def _obstacle(self, path: Path, data: bytes) -> str:
        if any(same_file(path, other) for other in self._inputs):
            return "an input"
        if flag := next((flag for other, flag in self._flags.items() if same_file(path, other)), None):
            return f"the output of -{flag}"
        if (existing := find(path)) and existing.is_file():
            with existing.open("rb") as file:
                head = file.read(_HEAD_BYTES)
            if is_game_file(head) or is_jet(head):
                return "a game's original file"
            if (
                path.suffix.lower() == ".txt"
                and is_report(decode_text(head))
                and not is_report(decode_text(data))
            ):
                return "an ACBLscore report"
        return ""


def same_file(one: Path, other: Path) -> bool:
    """Names that differ only in case are one file on Windows and macOS, and so count as one everywhere."""
    if str(one.resolve()).casefold() == str(other.resolve()).casefold():
        return True
    return one.exists() and other.exists() and one.samefile(other)
