"""Passwords live in the system's password store, and never in a file of ours."""

import os

import keyring

from acblmerge.settings.destination import Destination

VARIABLE = "ACBLMERGE_PASSWORD"
_SERVICE = "acblmerge"
_this_run: dict[str, str] = {}  # for a computer that has no store


def find_password(destination: Destination) -> str:
    if not destination.host:
        return ""
    if password := os.environ.get(VARIABLE) or _this_run.get(_account(destination)):
        return password
    try:
        return keyring.get_password(_SERVICE, _account(destination)) or ""
    except Exception:  # each store fails in its own way, when locked or absent
        return ""


def keep_password(destination: Destination, password: str) -> bool:
    """Say whether it will outlast this run."""
    try:
        keyring.set_password(_SERVICE, _account(destination), password)
    except Exception:  # as above
        _this_run[_account(destination)] = password
        return False
    _this_run.pop(_account(destination), None)
    return True


def _account(destination: Destination) -> str:
    """Name a password's entry, with the protocol, so that one for FTPS is never sent over plain FTP."""
    return f"{destination.scheme}://{destination.user}@{destination.host}:{destination.port}"
