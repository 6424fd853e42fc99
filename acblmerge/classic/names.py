"""The original's default file names, and finding a file as Windows would."""

import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from acblmerge.classic.flags import FlagError, Flags
from acblmerge.model.events import Heading

# A flag's default: the flags whose file names it may start from, and its own extension.
_DEFAULTS = {
    "r": (("h",), ".txt"),
    "b": (("r",), ".bws"),
    "o": (("r",), ".htm"),
    "txt": (("r",), ".txt"),
    "dm": (("r",), ".json"),
    "p": (("h", "r"), ".pbn"),
    "g": (("h", "r"), ".gib"),
    "l": (("h", "r"), ".lin"),
    "pdf": (("h", "r"), ".pdf"),
}
GAME_FILE_FOLDERS = (Path(r"C:\ACBLSCOR\GAMEFILE"),) if sys.platform == "win32" else ()


def file_name(flags: Flags, flag: str) -> Path:
    """The name given after this flag, or else its default."""
    if flags.get(flag):
        path = Path(flags[flag])
        if not path.name:
            raise FlagError(f"-{flag} needs the name of a file, and {flags[flag]} is a folder.")
        return path
    bases, extension = _DEFAULTS.get(flag, ((), ""))
    if (base := next((base for base in bases if base in flags), None)) is None:
        raise FlagError("Name the ACBLscore report or game file, as in: -r 260126M.txt")
    return file_name(flags, base).with_suffix(extension)


def with_ending(path: Path, ending: str) -> Path:
    """`hands-c.pbn` from `hands.pbn` and `-c`."""
    return path.with_name(f"{path.stem}{ending}{path.suffix}")


def session_name(heading: Heading) -> str:
    """`260126M`, as ACBLscore names a session's report and its BWS file; "" if the time is unknown."""
    return f"{heading.date:%y%m%d}{heading.time_of_day[0].upper()}" if heading.time_of_day else ""


def game_file_names(report: Path, headings: Iterable[Heading] = ()) -> list[Path]:
    """`110214.ACA` for `110214A.txt`; then the name that the report's own date and session give."""
    sessions = (re.search(r"(\d{6})([MAEL])", s.upper()) for s in (report.stem, *map(session_name, headings)))
    names = [f"{session[1]}.AC{session[2]}" for session in sessions if session]
    folders = (report.parent, Path(), *GAME_FILE_FOLDERS)
    return list(dict.fromkeys(folder / name for name in names for folder in folders))


def find(*paths: Path) -> Path | None:
    """Return the first of these that exists, without regard to case. An exact match is preferred."""
    for path in paths:
        with suppress(OSError):
            # Windows finds a file under any case, but a link to it on a web server needs the real one.
            if path.parent != path and (folder := path.parent if path.parent.is_dir() else find(path.parent)):
                names = sorted(p.name for p in folder.iterdir() if p.name.casefold() == path.name.casefold())
                if names:
                    return folder / (path.name if path.name in names else names[0])
        with suppress(OSError):
            if path.exists():
                return path
    return None
