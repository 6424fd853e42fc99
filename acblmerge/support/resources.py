"""The package's own files, in a wheel and in a checkout."""

from functools import cache
from pathlib import Path

from acblmerge.support.cache import digest, encoded

_PACKAGE = Path(__file__).resolve().parents[1]


def shipped(name: str) -> Path:
    """Return a shipped folder such as `templates`, `static` or `sample_data/club`."""
    in_wheel = _PACKAGE / "_files"
    return (in_wheel if in_wheel.is_dir() else _PACKAGE.parent) / name


def folder_digest(folder: Path, pattern: str = "*") -> str:
    files = sorted(path for path in folder.rglob(pattern) if path.is_file())
    return digest(
        b"\0".join(part for path in files for part in (bytes(path.relative_to(folder)), path.read_bytes()))
    )


@cache
def program_digest() -> str:
    """By content, not version number: an install from git changes without one."""
    code = folder_digest(_PACKAGE, "*.py")
    return digest(encoded((code, folder_digest(shipped("templates")), folder_digest(shipped("static")))))
