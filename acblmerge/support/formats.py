"""The check that a stored file is not from a later release."""

from acblmerge.support.problems import InputError


def check_format(found: int, known: int, file: object) -> None:
    """Refuse a file whose format number is higher than this release knows."""
    if found > known:
        raise InputError(
            "newer-format", f"{file} was written by a newer acblmerge. Update acblmerge and try again."
        )
