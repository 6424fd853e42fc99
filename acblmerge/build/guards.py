"""Reasons not to start writing a site."""

from collections.abc import Sequence
from pathlib import Path

from acblmerge.settings.values import Settings
from acblmerge.support.problems import InputError, Problems, Severity


def check_output_folder(folder: Path, inputs: Sequence[Path], settings: Settings) -> None:
    """The site is uploaded whole, so nothing private may lie in it."""
    private = [*inputs, *settings.sources, settings.file, settings.photos, settings.roster]
    for path in filter(None, private):
        if path.resolve().is_relative_to(folder.resolve()):
            raise InputError(
                "inputs-in-site",
                f"The site's folder {folder} holds {path}, which would be uploaded with it. "
                "Name a folder of its own for the site, such as -o site.",
            )


def no_games(inputs: Sequence[Path], problems: Problems) -> InputError:
    if problems.count(Severity.ERROR):
        return InputError("no-games", "That leaves no game to show, so nothing was written.")
    return InputError(
        "no-games",
        f"There is no ACBLscore game that can be used in {', '.join(map(str, inputs))}. Name the game file "
        "(such as 260126.ACM, usually in C:\\ACBLSCOR\\GAMEFILE) or the folder that holds it.",
    )
