"""Finds the folders that ship with the package, in a wheel and in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]


def shipped(name: str) -> Path:
    """Return a shipped folder such as `templates`, `static` or `sample_data/club`."""
    in_wheel = _PACKAGE / "_files"
    return (in_wheel if in_wheel.is_dir() else _PACKAGE.parent) / name
