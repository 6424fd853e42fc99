"""What the window asks of the computer that it runs on."""

import os
import subprocess
import sys
from pathlib import Path

from acblmerge.support.problems import InputError

ACBLSCORE_GAMES = Path("C:/ACBLSCOR/GAMEFILE")


def usual_source() -> str:
    """ACBLscore's own folder of game files, if this computer has one."""
    return str(ACBLSCORE_GAMES) if ACBLSCORE_GAMES.is_dir() else ""


def open_folder(folder: Path) -> None:
    try:
        if sys.platform == "win32":
            os.startfile(folder)
        else:
            program = "open" if sys.platform == "darwin" else "xdg-open"
            subprocess.Popen([program, folder], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    except OSError as error:
        raise InputError(
            "folder-not-opened", f"This computer would not open the folder. You will find it at {folder}."
        ) from error
