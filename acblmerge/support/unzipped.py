"""Where a file that was unpacked into the cache came from. The cache's own paths mean nothing to anybody."""

import os
from pathlib import Path

ORIGIN = ".origin"  # holds the zip's path. A member is at `N/NAME.zip/MEMBER` in the same folder.


def is_zip(path: Path) -> bool:
    """By name, since Word and Excel files are zips too."""
    return path.suffix.lower() == ".zip"


def came_from_a_zip(path: Path) -> bool:
    return is_zip(path.parent)


def zip_of(path: Path) -> Path | None:
    """None for a file that we did not unpack."""
    try:
        marker = path.parent.parent.parent / ORIGIN
        return Path(os.fsdecode(marker.read_bytes())) if came_from_a_zip(path) else None
    except OSError:
        return None


def shown_path(path: Path) -> Path:
    """For messages: a member is `Downloads/Monday.zip/260302.ACA`, as File Explorer has it."""
    packed = zip_of(path)
    return packed / path.name if packed else path
