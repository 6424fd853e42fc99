"""What the director sees in the terminal. Messages and progress go to standard error."""

import shutil
import sys
import textwrap
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import click

from acblmerge.publish.changes import Changes
from acblmerge.support.problems import Problem, Problems, Remedy, Severity
from acblmerge.support.unzipped import zip_of

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID

_COLORS = {Severity.NOTE: "cyan", Severity.WARNING: "yellow", Severity.ERROR: "red"}
_FOLDER_FROM = 4  # this many changed files in a folder are listed as the folder
REMEDIES = {
    Remedy.RETRY: "Then run the same command again.",
    Remedy.REBUILD: "Then build again.",
    Remedy.REBUILD_WITH_RUNTIME: "Then build again.",
    Remedy.TRUST_HANDS: "If you are sure that these hands were played, use --trust-hands.",
    Remedy.CHOOSE_HANDS: "Add the game again with only the right one.",
    Remedy.NAME_GAME_FILE: "Name the game file too (such as 260126.ACM, usually in C:\\ACBLSCOR\\GAMEFILE).",
    Remedy.ADD_FILE: 'To publish it, run: acblmerge add "{file}"',
    Remedy.ADD_UNFINISHED: 'It was not added. To publish it as it is, run: acblmerge add "{file}"',
    Remedy.WITHDRAW_FIRST: "If it is to replace that game, first run: acblmerge remove {address}",
    Remedy.CORRECT_SOURCES: "Plug in its drive, or correct `sources:` in club.yaml.",
    Remedy.OTHER_SITE_FOLDER: "Rename or move it, or name another folder for the site with -o.",
    Remedy.PRUNE: "To keep those games and put more on it, use `acblmerge add` in a club folder. "
    "To drop them, build again with --prune.",
    Remedy.SET_UP_UPLOAD: "Add `upload:` and, under it, `to:` with the address; or use `acblmerge app`.",
    Remedy.GIVE_PASSWORD: "`acblmerge upload` asks for it at a terminal. Or set ACBLMERGE_PASSWORD.",
    Remedy.ACCEPT_HOST_KEY: "If it is, delete the server's line in {file} and upload again.",
    Remedy.FORCE_UPLOAD: "If this computer is the one that is right, run `acblmerge upload --force`.",
    Remedy.ALLOW_UNENCRYPTED: "Or run `acblmerge upload`, and agree to send it.",
    Remedy.OVERWRITE: "To put the site's own page back, run `acblmerge upload --overwrite`.",
    Remedy.SHARE: "To use both computers, run `acblmerge share` on one and `acblmerge join` on the other. "
    "If the other is gone and its changes may go too, run `acblmerge upload --force`.",
    Remedy.JOIN: "Run `acblmerge join` here, and give the code on the club's latest sheet.",
    Remedy.HOLD_PUBLISHED: "For a game that is on the site, run: acblmerge hold GAME",
    Remedy.WITHDRAW_ONE: "If the date that is shown is the wrong one, take that off with `acblmerge remove`.",
    Remedy.DELETE_WRONG_DATE: "If it is {file} that has the wrong date, move that file elsewhere.",
    Remedy.TRUST_DATE: 'If the date is right, run: acblmerge add "{file}" --trust-date',
    Remedy.BRING_BACK: "If that is a mistake, run: acblmerge restore {address}",
    Remedy.RELEASE: "To show them, run: acblmerge release {address}",
    Remedy.ACCEPT_LOSS: "To go on without one, showing no more than the site does now, run: acblmerge accept",
    Remedy.SETTLE_HIDING: "Correct it under `hide:` in club.yaml. If it is someone else, run: acblmerge hide "
    "NAME --anyway",
    Remedy.HIDE_ANYWAY: "Give that name in full. If you do mean someone else, add --anyway.",
    Remedy.SHOW_ANYWAY: "If it is someone else, run: acblmerge accept {code}",
    Remedy.ACCEPT: "If all is well as it is, run: acblmerge accept",
    Remedy.NEW_SETTINGS: "`acblmerge init` in an empty folder makes a new one.",
}


class Console:
    def __init__(self) -> None:
        self.problems = Problems()
        self.strict = False
        self.uploads = True  # unless --no-upload
        self._told: set[Problem] = set()
        self._bar: tuple[Progress, TaskID] | None = None

    @property
    def failed(self) -> bool:
        return bool(
            self.problems.count(Severity.ERROR) or (self.strict and self.problems.count(Severity.WARNING))
        )

    def say(self, text: str) -> None:
        self.flush()
        click.echo(text, err=True)

    def answer(self, text: str) -> None:
        """What the command was run to find out, for standard output."""
        self.flush()
        click.echo(text)

    def pass_over(self, problems: Iterable[Problem]) -> None:
        """Do not tell these. They still count towards the exit status."""
        self._told.update(problems)

    def flush(self) -> None:
        """End the progress bar, and tell the problems that have not been told."""
        if self._bar:
            self._bar[0].stop()
            self._bar = None
        for problem in self.problems:
            if problem not in self._told:
                self._told.add(problem)
                label = click.style(f"{problem.severity.title()}:", fg=_COLORS[problem.severity], bold=True)
                click.echo(_wrapped(f"{label} {worded(problem)} [{problem.code}]"), err=True)

    def progress(self, label: str, done: int, total: int) -> None:
        if self._bar is None:
            self._bar = _start_bar()
        bar, task = self._bar
        bar.update(task, description=label, completed=done, total=total)

    def bars_only(self, label: str, done: int, total: int) -> None:
        """Show progress only for a step that has an end, since a bar stays on the screen."""
        if total:
            self.progress(label, done, total)

    def changes(self, changes: Changes) -> None:
        if changes.whole_site:
            self.answer(f"Upload the whole folder: {changes.site}")
        elif changes.upload:
            self.answer(f"Upload from {changes.site}:\n{_listed(_by_folder(changes.upload))}")
        else:
            self.answer("Nothing changed, so there is nothing to upload.")
        if changes.delete:
            self.answer(f"Delete from the website:\n{_listed(changes.delete)}")
        elif changes.upload and not changes.whole_site:
            self.answer("Nothing to delete.")


def worded(problem: Problem) -> str:
    if problem.remedy is None:
        return problem.message
    file = (zip_of(problem.files[0]) or problem.files[0]) if problem.files else "FILE"
    remedy = REMEDIES[problem.remedy].format(file=file, address=problem.address, code=problem.code)
    return f"{problem.message} {remedy}"


def _start_bar() -> "tuple[Progress, TaskID]":
    from rich.console import Console as Terminal
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

    columns = (TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn())
    bar = Progress(*columns, console=Terminal(stderr=True), redirect_stdout=False, redirect_stderr=False)
    bar.start()
    return bar, bar.add_task("")


def _wrapped(text: str) -> str:
    if not sys.stderr.isatty():
        return text
    width = min(shutil.get_terminal_size().columns - 1, 110)
    return textwrap.fill(text, width, subsequent_indent="  ", break_long_words=False, break_on_hyphens=False)


def _by_folder(paths: Sequence[str]) -> list[str]:
    counts = Counter(path.rpartition("/")[0] for path in paths)
    lines = []
    for path in paths:
        folder = path.rpartition("/")[0]
        lines.append(
            f"{folder}/ ({counts[folder]} files)" if folder and counts[folder] >= _FOLDER_FROM else path
        )
    return list(dict.fromkeys(lines))


def _listed(lines: Sequence[str]) -> str:
    return "\n".join(f"  {line}" for line in lines)
