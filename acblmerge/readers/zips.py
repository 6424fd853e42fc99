"""A zip of a game's files or an old website, unpacked into the cache so that the rest sees ordinary files.

Each part of a member's name is made safe, and only members that may be of a game are unpacked. A source
folder can be Downloads, so a zip that has nothing of bridge in it is passed over without a word.
"""

import contextlib
import itertools
import os
import re
import shutil
import struct
import tempfile
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from acblmerge.model import paths
from acblmerge.readers.other_results import looks_like_results
from acblmerge.readers.sources import HEAD_BYTES, is_pdf, may_be_of_a_game
from acblmerge.support import limits
from acblmerge.support.digests import digest
from acblmerge.support.files import move, safe_name
from acblmerge.support.problems import InputError, Problem, Problems, Severity
from acblmerge.support.store import Store
from acblmerge.support.unzipped import ORIGIN

_ENCRYPTED = 1  # a bit of a member's flags
# Python does not limit how much the other methods unpack at one step.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    struct.error,
    EOFError,
    ValueError,
    NotImplementedError,
    OverflowError,
)
_BY_HAND = "Unzip it yourself, and use the files in it."
_DEEPEST = 4  # a member keeps this many of its folders, since Windows limits the length of a path


@dataclass(frozen=True, slots=True)
class _Unpacked:
    """What a zip gave."""

    files: tuple[Path, ...]
    stamps: tuple[str, ...]  # of those files, to notice that the cache has been cleared or damaged


def zipped_files(path: Path, store: Store, problems: Problems, *, named: bool) -> list[Path]:
    """Return the zip's files of bridge. `named` says that a person chose it, and so expects some."""
    try:
        files = _unpacked(path, store, named=named)
    except InputError as error:
        fault = error.problem
    except OSError as error:
        fault = _unreadable(path, f"cannot be unpacked ({error.strerror or 'no reason given'})").problem
    else:
        if named and not files:
            problems.error(
                "zip-without-game",
                f"{path.name} is not a zip of a game's results, hand record or BWS file. Check that it is "
                "the file you meant. A backup, a zip of the site and a zip inside a zip are not opened.",
                files=[path],
            )
        return files
    if named or _starts_with_a_game(path):
        severity = Severity.ERROR if named else Severity.WARNING
        problems.add(Problem(severity, fault.code, fault.message, files=(path,)))
    return []


def _unpacked(path: Path, store: Store, *, named: bool) -> list[Path]:
    if not path.is_file():  # opening a pipe would wait for ever
        raise OSError(0, "it is not an ordinary file")
    if path.stat().st_size > limits.ZIP_BYTES:
        raise _too_large(path)
    slot = f"zip {path.resolve()}"
    try:
        with zipfile.ZipFile(path) as archive:
            listing = digest(ascii([(m.filename, m.CRC, m.file_size) for m in archive.infolist()]).encode())
            kept = store.get(slot, listing)
            if kept and kept.stamps == _stamps(kept.files):
                return list(kept.files)
            members = _wanted(archive, path)
            # Python reads no more of a member than the size that it states.
            if sum(member.file_size for member in members) > max(
                limits.UNZIPPED_BYTES, named * limits.UNZIPPED_TIMES * path.stat().st_size
            ):
                raise _too_large(path)
            files = _unpack(archive, members, path, store.folder.absolute() / "unzipped") if members else []
    except _DAMAGE:
        raise _unreadable(path, "is damaged, or was not copied to its end") from None
    store.put(slot, _Unpacked(tuple(files), _stamps(files)), listing)
    return files


def _wanted(archive: zipfile.ZipFile, path: Path) -> list[zipfile.ZipInfo]:
    """The members that may be of a game and, if there are any, the PDFs and other results beside them."""
    ours = _our_folders(archive.namelist())
    if len(archive.infolist()) > limits.ZIP_MEMBERS:
        raise _too_large(path)
    of_a_game, others = [], []
    for member in archive.infolist():
        name = member.filename.replace("\\", "/").rpartition("/")[2]
        if not name or name.startswith(".") or member.filename.startswith(ours):
            continue
        if member.flag_bits & _ENCRYPTED or member.compress_type not in _METHODS:
            if may_be_of_a_game(name, b""):
                raise _unreadable(path, "has a password, or is packed in an unusual way")
            continue
        with archive.open(member) as content:
            head = content.read(HEAD_BYTES)
        if may_be_of_a_game(name, head):
            of_a_game.append(member)
        elif member.file_size <= limits.FILE_BYTES and (is_pdf(head) or looks_like_results(name, head)):
            others.append(member)
    return [*of_a_game, *others] if of_a_game else []


def _our_folders(names: Sequence[str]) -> tuple[str, ...]:
    """A site that we built has the deals that we exported, and a club's folder has withdrawn games."""
    clubs = (name.removesuffix("club.yaml") for name in names if name.endswith("club.yaml"))
    sites = (name.removesuffix(paths.MANIFEST) for name in names if name.endswith(paths.MANIFEST))
    with_games = {name.partition("games/")[0] for name in names if "games/" in name}
    return (*with_games.intersection(clubs), *sites)


def _unpack(
    archive: zipfile.ZipFile, members: Sequence[zipfile.ZipInfo], path: Path, root: Path
) -> list[Path]:
    """Put the members under a folder named like the zip. Two whose names clash go under two such folders."""
    origin = os.fsencode(path.resolve())
    slot = root / digest(origin)[:12]
    _clear_abandoned(root)
    shutil.rmtree(slot, ignore_errors=True)
    slot.mkdir(parents=True, exist_ok=True)
    (slot / ORIGIN).write_bytes(origin)
    namesakes: defaultdict[str, Iterator[int]] = defaultdict(lambda: itertools.count(1))
    files = []
    for member in members:
        parts = [part for part in re.split(r"[/\\]", member.filename) if part.strip(".")]
        name = "/".join(map(safe_name, parts[-_DEEPEST - 1 :]))
        files.append(slot / str(next(namesakes[name.casefold()])) / f"{safe_name(path.stem)}.zip" / name)
        with archive.open(member) as content:
            _write(content, files[-1], path.stat().st_mtime_ns)
    return files


def _write(content: IO[bytes], target: Path, saved_ns: int) -> None:
    """The file appears only when it is whole, since the window may be looking for it at the same time."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent.parent) as folder:
        partial = Path(folder) / "partial"
        with partial.open("wb") as file:
            shutil.copyfileobj(content, file)
        os.utime(partial, ns=(saved_ns, saved_ns))
        move(partial, target)


def _clear_abandoned(root: Path) -> None:
    for marker in root.glob(f"*/{ORIGIN}"):
        with contextlib.suppress(OSError, ValueError):
            if not Path(os.fsdecode(marker.read_bytes())).exists():
                shutil.rmtree(marker.parent)


def _stamps(files: Sequence[Path]) -> tuple[str, ...]:
    try:
        return tuple(f"{status.st_size} {status.st_mtime_ns}" for status in map(Path.stat, files))
    except OSError:
        return ()


def _starts_with_a_game(path: Path) -> bool:
    """Say whether a zip that has lost its end held a game, by the names in front of its members."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            headers = file.read(HEAD_BYTES).split(b"PK\x03\x04")[1:]
    except OSError:
        return False
    names = [header[26 : 26 + int.from_bytes(header[22:24], "little")].decode("cp437") for header in headers]
    return not _our_folders(names) and any(may_be_of_a_game(safe_name(name), b"") for name in names)


def _too_large(path: Path) -> InputError:
    return InputError(
        "zip-too-large", f"{path.name} is too large, or holds too many files, to be unpacked. {_BY_HAND}"
    )


def _unreadable(path: Path, why: str) -> InputError:
    return InputError(
        "zip-unreadable", f"{path.name} {why}. Get it again, or unzip it yourself and use its files."
    )
