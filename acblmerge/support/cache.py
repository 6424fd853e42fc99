"""Values kept by key between runs. The folder may be deleted or damaged at any time."""

import contextlib
import hashlib
import os
import tempfile
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import Any, Literal, TypeVar

import msgspec
import platformdirs

T = TypeVar("T")


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def encoded(value: object, *, in_order: bool = False) -> bytes:
    """Equal values give equal bytes. They may be made of dataclasses, collections and plain values.

    `in_order` leaves dictionaries and sets unsorted.
    """
    try:
        return (_IN_ORDER if in_order else _SORTED).encode(value)
    except UnicodeEncodeError:  # a text quotes a file's name, which need not be valid text
        order: Literal["deterministic"] | None = None if in_order else "deterministic"
        return ascii(msgspec.to_builtins(value, enc_hook=_path_as_text, order=order)).encode()


def _path_as_text(value: object) -> str:
    """Byte by byte, since a file's name need not be valid text."""
    if not isinstance(value, PurePath):
        raise NotImplementedError(f"{type(value)} is not a plain value")
    return os.fsencode(value).decode("latin-1")


def _text_as_path(kind: type, text: str) -> Path:
    return Path(os.fsdecode(text.encode("latin-1")))


_SORTED = msgspec.json.Encoder(enc_hook=_path_as_text, order="deterministic")
_IN_ORDER = msgspec.json.Encoder(enc_hook=_path_as_text)


@dataclass(frozen=True, slots=True)
class Cache:
    folder: Path

    @classmethod
    def default(cls) -> "Cache":
        moved = os.environ.get("ACBLMERGE_CACHE")
        return cls(Path(moved) if moved else platformdirs.user_cache_path("acblmerge", appauthor=False))

    def get(self, topic: str, key: str, kind: type[T], version: str = "") -> T | None:
        """Return what `put` stored, or None if it is absent, damaged, or of another kind or version."""
        try:
            checksum, _, body = self._path(topic, key).read_bytes().partition(b"\n")
            if checksum != _checksum(key + version, body):
                return None
            return msgspec.json.decode(body, type=kind, dec_hook=_text_as_path)
        except (OSError, msgspec.DecodeError):
            return None

    def put(self, topic: str, key: str, value: Any, version: str = "") -> None:
        """Replace any other version. A value that cannot be kept only costs time, so failure is silent."""
        path = self._path(topic, key)
        with contextlib.suppress(OSError, UnicodeError):
            body = encoded(value, in_order=True)
            path.parent.mkdir(parents=True, exist_ok=True)
            handle, name = tempfile.mkstemp(dir=path.parent)
            try:
                with os.fdopen(handle, "wb") as file:
                    file.write(_checksum(key + version, body) + b"\n" + body)
                Path(name).replace(path)  # not worth waiting for, as `move` would
            finally:
                Path(name).unlink(missing_ok=True)

    def _path(self, topic: str, key: str) -> Path:
        name = digest(os.fsencode(key))[:32]
        return self.folder / topic / name[:2] / name[2:]


def _checksum(key: str, body: bytes) -> bytes:
    # The key is part of the sum, so an entry copied over another counts as damage.
    return digest(os.fsencode(key) + b"\n" + body).encode("ascii")
