"""What the installed icon runs, under pythonw.exe: the director's window, with no console.

What would have been printed goes to a log, and is shown in a message box if acblmerge stops with an error.
With `--close`, it asks every open window to quit instead, so that setup can replace the program.
"""

import contextlib
import ctypes
import faulthandler
import os
import sys
import time
import traceback
from pathlib import Path

_LOG_DAYS = 30
_ERROR_IN_FRONT = 0x10 | 0x10000  # MB_ICONERROR | MB_SETFOREGROUND


def club_folder() -> Path:
    """The same folder as acblmerge.cmd's. It lies outside the program's, so setup never touches it."""
    if any(Path(name).is_file() for name in ("club.yaml", "club.yaml.txt")):
        return Path.cwd()
    return Path.home() / "acblmerge-club"


def open_window(logs: Path) -> str:
    """Run the window until Quit. Return what to tell the director, if it failed."""
    logs.mkdir(parents=True, exist_ok=True)
    for old in logs.glob("*.log"):
        if old.stat().st_mtime < time.time() - _LOG_DAYS * 86400:
            with contextlib.suppress(OSError):
                old.unlink()
    # One for each start, since a second double-click must not write over the running window's.
    path = logs / f"{time.strftime('%Y-%m-%d-%H%M%S')}-{os.getpid()}.log"
    with (
        path.open("w", encoding="utf-8", buffering=1) as log,
        contextlib.redirect_stdout(log),
        contextlib.redirect_stderr(log),
    ):
        faulthandler.enable(log)
        try:
            import acblmerge

            folder = club_folder()
            folder.mkdir(exist_ok=True)
            os.chdir(folder)
            if acblmerge.main(["app"]) == 0:
                return ""
        except Exception:
            traceback.print_exc()
        finally:
            faulthandler.disable()
    reason = path.read_text(encoding="utf-8", errors="replace").strip().rpartition("\n")[2]
    return (
        "acblmerge has stopped. Your games are safe. Try again, and if this comes back, run "
        f"acblmerge-setup.exe again.\n\n{reason}\n\nThe whole message is in {path}"
    )


def main() -> int:
    if sys.argv[1:] == ["--close"]:
        from acblmerge.app.running import close_all

        close_all()
        return 0
    try:
        trouble = open_window(Path(os.environ["LOCALAPPDATA"]) / "acblmerge" / "Logs")
    except OSError as error:
        trouble = f"acblmerge could not start. Check that the disk is not full.\n\n{error}"
    if trouble and sys.platform == "win32":
        ctypes.windll.user32.MessageBoxW(None, trouble, "acblmerge", _ERROR_IN_FRONT)
    return 1 if trouble else 0


# A build's worker processes import this file again, under another name.
if __name__ == "__main__":
    sys.exit(main())
