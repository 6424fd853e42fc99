"""The package's own files, in a wheel and in a checkout."""

import hashlib
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]


def shipped(name: str) -> Path:
    """Return a shipped folder such as `templates`, `static` or `sample_data/club`."""
    in_wheel = _PACKAGE / "_files"
    return (in_wheel if in_wheel.is_dir() else _PACKAGE.parent) / name


def folder_digest(folder: Path, pattern: str = "*") -> str:
    files = sorted(path for path in folder.rglob(pattern) if path.is_file())
    parts = (part for path in files for part in (bytes(path.relative_to(folder)), path.read_bytes()))
    return hashlib.sha256(b"\0".join(parts)).hexdigest()


@cache
def code_digest() -> str:
    """Return a hash of the program's Python. An install from git changes without a new version number."""
    return folder_digest(_PACKAGE, "*.py")


@cache
def design_digest() -> str:
    """Return a hash of the templates, styles and scripts, on which only pages depend."""
    return folder_digest(shipped("templates")) + folder_digest(shipped("static"))
