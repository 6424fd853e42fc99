"""Finds and reads the files that the flags name, and remembers them so that none is overwritten."""

from dataclasses import replace
from pathlib import Path

from acblmerge.classic.flags import Flags
from acblmerge.classic.names import GAME_FILE_FOLDERS, file_name, find, game_file_names, session_name
from acblmerge.model.events import Event
from acblmerge.model.sources import HandRecord, Layout, Results, Source, TableLog, Unusable
from acblmerge.readers.sources import read_source
from acblmerge.support import limits
from acblmerge.support.problems import InputError, Problems, Severity
from acblmerge.support.text import decode_text

GAME_FILE_FLAGS = ("fs", "mp", "fc")
_KINDS = {Results: "an ACBLscore report or game file", HandRecord: "a hand record", TableLog: "a BWS file"}


class Inputs:
    """A file that was named outright must be usable. If one under a default name is not, the run goes on."""

    def __init__(self, flags: Flags, problems: Problems) -> None:
        self.paths: list[Path] = []
        self._flags = flags
        self._problems = problems

    def results(self) -> Source:
        report = self._read(self._required("r"))
        return self._checked(self._in_place_of(report) or report, "r", Results)

    def hands(self) -> Source | None:
        if "h" not in self._flags:
            return None
        source = self._read(self._required("h"))
        return source if source.hand_records else self._checked(source, "h", HandRecord)

    def table_log(self, results: Source) -> Source | None:
        if "b" not in self._flags:
            return None
        if self._flags["b"]:
            return self._checked(self._read(self._required("b")), "b", TableLog)
        default = file_name(self._flags, "b")
        by_session = (default.with_name(f"{session_name(e.heading)}.bws") for e in results.events)
        if path := find(default, *by_session):
            return self._read(path)
        self._problems.error(
            "default-missing",
            f"-b found no {default}, so the page has no contracts from it. Copy the BWS file there, "
            "or put its name after -b.",
        )
        return None

    def game_file_events(self, results: Source) -> list[Event]:
        """The events that supply ACBL numbers and holdings; none if `results` already has them."""
        asked = [flag for flag in GAME_FILE_FLAGS if flag in self._flags]
        if named := {self._flags[flag]: flag for flag in asked if self._flags[flag]}:
            sources = [self._checked(self._read(self._required(f)), f, Results) for f in named.values()]
            return [event for source in sources for event in source.events]
        if is_game_file(results) or not (asked or "cgip" in self._flags):
            return []
        names = game_file_names(results.path, (event.heading for event in results.events))
        if path := find(*names):
            source = self._read(path)
            if not source.events:
                self._problems.extend(source.problems)
            return list(source.events)
        if asked:
            self._problems.error(
                "default-missing",
                f"-{asked[0]} found no game file{f' {names[0]}' if names else ''}, so the page lacks what "
                f"comes from it. Copy it from ACBLscore's GAMEFILE folder, or name it after -{asked[0]}.",
            )
        return []

    def inserted_html(self, flag: str) -> str:
        if flag not in self._flags:
            return ""
        path = self._required(flag)
        if not path.is_file() or path.stat().st_size > limits.TEXT_BYTES:
            raise InputError(
                "wrong-kind-of-file", f"-{flag} needs a short file of HTML, and {path} is not one."
            )
        self.paths.append(path)
        return decode_text(path.read_bytes())

    def _required(self, flag: str) -> Path:
        name = file_name(self._flags, flag)
        elsewhere = [folder / name for folder in GAME_FILE_FOLDERS if flag in GAME_FILE_FLAGS]
        if (path := find(name, *elsewhere)) is None:
            advice = "Check the spelling" if self._flags.get(flag) else f"Put the file's name after -{flag}"
            raise InputError(
                "flag-file-missing",
                f"-{flag} needs {name}, which is not there. Nothing was written. {advice}.",
            )
        return path

    def _read(self, path: Path) -> Source:
        self.paths.append(path)
        return read_source(path)

    def _checked(self, source: Source, flag: str, kind: type[Results | HandRecord | TableLog]) -> Source:
        if isinstance(source.content, kind):
            return source
        errors = [problem for problem in source.problems if problem.severity is Severity.ERROR]
        if isinstance(source.content, Unusable) and errors:
            self._problems.extend(source.problems)
            raise InputError(errors[0].code, errors[0].message, errors[0].remedy, errors[0].files)
        raise InputError(
            "wrong-kind-of-file",
            f"-{flag} needs {_KINDS[kind]}, and {source.path} is not one. Nothing was written. "
            "Check that each file's name follows the right flag.",
        )

    def _in_place_of(self, report: Source) -> Source | None:
        """The original reads team reports, which we read from the game file. Take the events it names."""
        if report.events or not any(problem.code == "report-layout" for problem in report.problems):
            return None
        if (path := find(*game_file_names(report.path))) is None:
            return None
        source, text = self._read(path), decode_text(report.path.read_bytes())
        if not (events := tuple(e for e in source.events if e.heading.name and e.heading.name in text)):
            return None
        self._problems.note(
            "game-file-used",
            f"acblmerge cannot read the layout of {report.path.name}, so the results come from {path}.",
        )
        return replace(source, content=Results(Layout.GAME_FILE, events))


def is_game_file(source: Source) -> bool:
    return isinstance(source.content, Results) and source.content.layout is Layout.GAME_FILE
