"""JSON values kept by content key. The folder may be deleted or damaged at any time."""

import contextlib
import hashlib
import json
import os
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import platformdirs


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


@dataclass(frozen=True, slots=True)
class Cache:
    folder: Path

    @classmethod
    def default(cls) -> "Cache":
        moved = os.environ.get("ACBLMERGE_CACHE")
        return cls(Path(moved) if moved else platformdirs.user_cache_path("acblmerge", appauthor=False))

    def get(self, shelf: str, key: str) -> Any:
        """Return what `put` stored under this key, or None if it is absent or damaged."""
        try:
            checksum, _, body = self._path(shelf, key).read_bytes().partition(b"\n")
        except OSError:
            return None
        return json.loads(body) if checksum == _checksum(key, body) else None

    def put(self, shelf: str, key: str, value: Any) -> None:
        """Store a JSON value. A cache that cannot be written only costs time, so failure is silent."""
        path = self._path(shelf, key)
        body = json.dumps(value, separators=(",", ":")).encode("ascii")
        with contextlib.suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            handle, name = tempfile.mkstemp(dir=path.parent)
            try:
                with os.fdopen(handle, "wb") as file:
                    file.write(_checksum(key, body) + b"\n" + body)
                Path(name).replace(path)
            finally:
                Path(name).unlink(missing_ok=True)

    def _path(self, shelf: str, key: str) -> Path:
        name = digest(key.encode("utf-8"))[:32]
        return self.folder / shelf / name[:2] / name[2:]


def _checksum(key: str, body: bytes) -> bytes:
    # The key is part of the sum, so an entry copied over another counts as damage.
    return digest(key.encode("utf-8") + b"\n" + body).encode("ascii")
