"""Where a file that was unpacked into the cache came from. The cache's own paths mean nothing to anybody."""

import contextlib
import os
from pathlib import Path

ORIGIN = ".origin"  # holds the zip's path. A member is under `N/NAME.zip/` in the same folder.


def is_zip(path: Path) -> bool:
    """Say whether a file is a zip to unpack. It goes by name, since Word and Excel files are zips too."""
    return path.suffix.lower() == ".zip"


def came_from_a_zip(path: Path) -> bool:
    return any(map(is_zip, path.parents))


def zip_of(path: Path) -> Path | None:
    """None for a file that we did not unpack."""
    found = _zip_and_member(path)
    return found[0] if found else None


def shown_path(path: Path) -> Path:
    """For messages: a member is `Downloads/Monday.zip/260302.ACA`, as File Explorer has it."""
    found = _zip_and_member(path)
    return Path(*found) if found else path


def _zip_and_member(path: Path) -> tuple[Path, Path] | None:
    for top in filter(is_zip, path.parents):
        with contextlib.suppress(OSError):
            return Path(os.fsdecode((top.parent.parent / ORIGIN).read_bytes())), path.relative_to(top)
    return None
