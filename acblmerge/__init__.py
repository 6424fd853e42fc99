"""A results website for a duplicate bridge club.

`main` and `__version__` are the whole Python interface. The modules inside the package are private.
"""

from collections.abc import Sequence as _Sequence

__all__ = ["__version__", "main"]
__version__ = "2.0.0"


def main(arguments: _Sequence[str] | None = None) -> int:
    """Run the command line with these arguments (the process's own by default); return its exit status."""
    # Imported here so that the solver's worker process does not load the command line.
    from acblmerge.cli import run

    return run(arguments)
