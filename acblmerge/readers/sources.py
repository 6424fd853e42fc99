"""Any file in a club's folders, recognised by its content and read.

A name never decides what a file is. It only decides whether a file that cannot be read is worth a message.
"""

import hashlib
import re
import stat
from dataclasses import replace
from pathlib import Path

from acblmerge.model.sources import Content, Foreign, Pdf, Source, Unusable
from acblmerge.readers.formats import FORMATS, UNREAD_FORMATS, Format, UnreadFormat
from acblmerge.readers.other_results import looks_like_results
from acblmerge.support import limits
from acblmerge.support.problems import InputError, Problems

HEAD_BYTES = 64 * 1024  # all that is read of a file that is not ours

_COPY_AGAIN = "Copy it again from the program that made it."


def read_source(path: Path) -> Source:
    """Never raises. The digest is empty where the file was not read to its end."""
    problems = Problems()
    named = _format_by_name(path.name)
    found: Format | None = None
    content: Content | None = None
    digest = ""
    try:
        head, size = _head(path)
        if found := _format_of(path, head, size):
            data = _whole(path, size, found)
            digest = hashlib.sha256(data).hexdigest()
            content = found.read(data, path.name, problems)
        elif named:
            _say_why_not(named, head, path.name, problems)
        elif unread := _unread_format(path.name):
            said = f"{path.name} seems to be {unread.label}, which acblmerge does not read. {unread.advice}"
            problems.warn("format-not-read", said, files=[path])
            return Source(path, "", Unusable(unread.kind), tuple(problems), unread.label)
        elif is_pdf(head) and size <= limits.FILE_BYTES:
            with path.open("rb") as file:
                return Source(path, hashlib.file_digest(file, "sha256").hexdigest(), Pdf())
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
    if (expected := found or named) is None:
        return Source(path, digest, Foreign())
    about_file = tuple(replace(problem, files=(path,)) for problem in problems)
    return Source(
        path, digest, content or Unusable(expected.kind), about_file, expected.label, expected.authority
    )


def may_be_of_a_game(name: str, head: bytes) -> bool:
    """Whether a file with this name and start would be read, or be worth a message."""
    return bool(_format_by_name(name) or _unread_format(name)) or any(f.recognises(head) for f in FORMATS)


def holds_unknown_results(path: Path) -> bool:
    """Whether a file seems to hold a game's results, but in none of our formats. Never raises."""
    try:
        head, size = _head(path)
        is_ours = _format_by_name(path.name) or _unread_format(path.name)
        return not is_ours and looks_like_results(path.name, head) and not _format_of(path, head, size)
    except OSError:
        return False


def is_pdf(head: bytes) -> bool:
    return b"%PDF-" in head[:1024]


def _head(path: Path) -> tuple[bytes, int]:
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):  # opening a pipe would wait for ever
        raise OSError(0, "it is not an ordinary file")
    with path.open("rb") as file:
        return file.read(HEAD_BYTES), status.st_size


def _whole(path: Path, size: int, found: Format) -> bytes:
    most = found.most_bytes
    if size > most:
        raise InputError(
            "file-too-large",
            f"{path.name} is over {most // 2**20} MB, which is too large for {found.label}. "
            "Check that it is the right file, and that it holds only one session.",
        )
    with path.open("rb") as file:
        return file.read(most)


def _format_of(path: Path, head: bytes, size: int) -> Format | None:
    named = _format_by_name(path.name)
    return next((each for each in FORMATS if _is_in(each, path, head, size, each is named)), None)


def _is_in(candidate: Format, path: Path, head: bytes, size: int, has_its_name: bool) -> bool:
    if not candidate.recognises(head):
        return False
    if has_its_name or candidate.confirms is None:
        return True
    return candidate.confirms(_whole(path, size, candidate) if size <= candidate.most_bytes else head)


def _format_by_name(name: str) -> Format | None:
    return next((each for each in FORMATS if _has_name(name, each.usual_name)), None)


def _unread_format(name: str) -> UnreadFormat | None:
    return next((each for each in UNREAD_FORMATS if _has_name(name, each.usual_name)), None)


def _has_name(name: str, pattern: str) -> bool:
    is_litter = name.startswith(("._", "~$"))  # what macOS and Office leave beside a file
    return not is_litter and bool(re.fullmatch(pattern, name.lower()))


def _say_why_not(named: Format, head: bytes, name: str, problems: Problems) -> None:
    if head.strip(b"\0\x1a \t\r\n\xef\xbb\xbf\xfe\xff"):
        problems.error(
            "file-not-as-named",
            f"{name} is named like {named.label}, but is something else, or is damaged. {_COPY_AGAIN}",
        )
    else:
        problems.error("file-empty", f"{name} should be {named.label}, but it is empty. {_COPY_AGAIN}")
