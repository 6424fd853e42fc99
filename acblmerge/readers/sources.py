"""Any file in a club's folders, recognised by its content and read.

A name never decides what a file is. It only decides whether a file that cannot be read is worth a message.
"""

import hashlib
import re
import stat
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from acblmerge.model.sources import Content, Foreign, HandRecord, Pdf, Results, Source, TableLog, Unusable
from acblmerge.readers import bws, game_file, jet, report
from acblmerge.readers.hands import gib, lin, machine, pbn
from acblmerge.support import limits
from acblmerge.support.problems import InputError, Problems
from acblmerge.support.text import decode_text

_HEAD_BYTES = 64 * 1024  # all that is read of a file that is not ours

_Kind = type[Results] | type[HandRecord] | type[TableLog]
_Reader = Callable[[bytes, str, Problems], Content]


@dataclass(frozen=True, slots=True)
class _Format:
    label: str
    kind: _Kind
    read: _Reader


def _decoding(read: Callable[[str, str, Problems], Content]) -> _Reader:
    return lambda data, name, problems: read(decode_text(data), name, problems)


_GAME_FILE = _Format("an ACBLscore game file", Results, game_file.read_game_file)
_REPORT = _Format("an ACBLscore report", Results, _decoding(report.read_report))
_BWS = _Format("a BWS file", TableLog, bws.read_bws)
_PBN = _Format("a PBN hand record", HandRecord, _decoding(pbn.read_pbn))
_MACHINE = _Format("a dealing machine's hand record", HandRecord, machine.read_machine_file)
_GIB = _Format("a GIB hand record", HandRecord, _decoding(gib.read_gib))
_LIN = _Format("a LIN hand record", HandRecord, _decoding(lin.read_lin))

_NAMES = (
    (r".*\d{6}.*\.ac[a-z]", _GAME_FILE),
    (r"\d{6}[mael]\.txt", _REPORT),
    (r".*\.bws", _BWS),
    (r".*\.pbn", _PBN),
    (r".*\.(dup|bri|dge)", _MACHINE),
    (r".*\.gib", _GIB),
    (r".*\.lin", _LIN),
)
# A results page of ours, or of the original ACBLmerge, may quote a report's lines.
_RESULTS_PAGE = re.compile(r"""<html lang="en" data-root=|\bid=["']?ACBLmerge\b""")
_COPY_AGAIN = "Copy it again from the program that made it."


def read_source(path: Path) -> Source:
    """Never raises. The digest is empty where the file was not read to its end."""
    problems = Problems()
    named = _format_by_name(path.name)
    found = None
    digest = ""
    try:
        head, size = _head(path)
        found = _format_by_content(head)
        if found is None and b"%PDF-" in head[:1024] and not named and size <= limits.FILE_BYTES:
            with path.open("rb") as file:
                return Source(path, hashlib.file_digest(file, "sha256").hexdigest(), Pdf())
        if found is _BWS and named is not _BWS and not _holds_results(path, size):
            found = None
        if found:
            data = _whole(path, size, found)
            digest = hashlib.sha256(data).hexdigest()
            return Source(path, digest, found.read(data, path.name, problems), tuple(problems))
        if named:
            _say_why_not(named, head, path.name, problems)
    except InputError as error:
        problems.add(error.problem)
    except OSError as error:
        problems.error(
            "file-unreadable",
            f"{path.name} cannot be opened ({error.strerror or 'no reason given'}). "
            "Close any program that is using it, and try again.",
        )
    except Exception as error:  # one strange file must not keep the club's other games off the site
        problems.error(
            "reader-fault",
            f"{path.name} has something in it that acblmerge does not expect ({type(error).__name__}). "
            f"{_COPY_AGAIN} If that does not help, please report this as a bug in acblmerge.",
        )
    if expected := found or named:
        return Source(path, digest, Unusable(expected.kind), tuple(problems))
    return Source(path, digest, Foreign())


def _head(path: Path) -> tuple[bytes, int]:
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):  # opening a pipe would wait for ever
        raise OSError(0, "it is not an ordinary file")
    with path.open("rb") as file:
        return file.read(_HEAD_BYTES), status.st_size


def _whole(path: Path, size: int, found: _Format) -> bytes:
    most = limits.FILE_BYTES if found is _BWS else limits.TEXT_BYTES
    if size > most:
        raise InputError(
            "file-too-large",
            f"{path.name} is over {most // 2**20} MB, which is too large for {found.label}. "
            "Check that it is the right file, and that it holds only one session.",
        )
    with path.open("rb") as file:
        return file.read(most)


def _holds_results(path: Path, size: int) -> bool:
    """Only its list of tables tells a renamed BWS from, say, the club's membership database."""
    return size <= limits.FILE_BYTES and bws.is_bws(_whole(path, size, _BWS))


def _format_by_name(name: str) -> _Format | None:
    if name.startswith(("._", "~$")):  # what macOS and Office leave beside a file
        return None
    return next((named for pattern, named in _NAMES if re.fullmatch(pattern, name.lower())), None)


def _format_by_content(head: bytes) -> _Format | None:
    if game_file.is_game_file(head):
        return _GAME_FILE
    if jet.is_jet(head):
        return _BWS
    if machine.is_machine_file(head):
        return _MACHINE
    return _text_format(decode_text(head))


def _text_format(text: str) -> _Format | None:
    # A Word document or an archive may have a hand record's text inside it.
    if text.count("\0", 0, 128) > 4 or text.startswith(("%PDF-", "{\\rtf")):
        return None
    if text.lstrip().startswith("<"):  # a web page may quote deals, but is never a hand record
        return _REPORT if not _RESULTS_PAGE.search(text) and report.is_report(text) else None
    tests = ((pbn.is_pbn, _PBN), (report.is_report, _REPORT), (lin.is_lin, _LIN), (gib.is_gib, _GIB))
    return next((found for recognises, found in tests if recognises(text)), None)


def _say_why_not(named: _Format, head: bytes, name: str, problems: Problems) -> None:
    if head.strip(b"\0\x1a \t\r\n\xef\xbb\xbf\xfe\xff"):
        problems.error(
            "file-not-as-named",
            f"{name} is named like {named.label}, but is something else, or is damaged. {_COPY_AGAIN}",
        )
    else:
        problems.error("file-empty", f"{name} should be {named.label}, but it is empty. {_COPY_AGAIN}")
