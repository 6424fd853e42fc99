"""Short names for everything that a cached result depends on."""

from functools import cache
from pathlib import Path

import acblmerge
from acblmerge.support.cache import digest
from acblmerge.support.resources import shipped


def fingerprint(*parts: object) -> str:
    """Parts must have a repeatable `repr`: strings, numbers, tuples and frozen values of those."""
    return digest(ascii((_program(), *parts)).encode("ascii"))


def folder_fingerprint(folder: Path, pattern: str = "*") -> str:
    files = sorted(path for path in folder.rglob(pattern) if path.is_file())
    return digest(b"\0".join(part for path in files for part in (bytes(path), path.read_bytes())))


@cache
def _program() -> tuple[str, ...]:
    """By content, not version number: an install from git changes without one."""
    code = folder_fingerprint(Path(acblmerge.__file__).parent, "*.py")
    return (code, folder_fingerprint(shipped("templates")), folder_fingerprint(shipped("static")))
