"""What makes this computer one of a club's that share: the code, kept beside `club.yaml`."""

from pathlib import Path

import msgspec

from acblmerge.archive.entries import Shared
from acblmerge.support.files import replace_file
from acblmerge.support.formats import check_format
from acblmerge.support.problems import InputError, Remedy

NAME = ".acblmerge-sharing.json"
FORMAT = 1


class Membership(msgspec.Struct, frozen=True):
    code: str
    settings: dict[str, str]  # the shared ones as they last were here, so that a change is noticed
    announces: Shared | None = None  # the log's entry for a code that was made here, or that replaces another
    format: int = FORMAT


def is_shared(club_folder: Path) -> bool:
    return (club_folder / NAME).is_file()


def read_membership(club_folder: Path) -> Membership:
    path = club_folder / NAME
    try:
        document = msgspec.json.decode(path.read_bytes())
        check_format(document["format"], FORMAT, path)
        return msgspec.convert(document, Membership)
    except (msgspec.MsgspecError, ValueError, KeyError, TypeError):
        raise InputError(
            "code-wrong", f"{path}, which holds the club's code, is damaged.", Remedy.JOIN
        ) from None


def save_membership(club_folder: Path, membership: Membership) -> None:
    path, data = club_folder / NAME, msgspec.json.encode(membership, order="sorted")
    if not path.is_file() or path.read_bytes() != data:
        replace_file(path, data)
        path.chmod(0o600)
