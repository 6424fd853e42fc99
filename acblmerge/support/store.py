"""The store: one SQLite file of whatever was derived. Deleting or damaging it costs only time."""

import contextlib
import hashlib
import os
import pickle
import sqlite3
import weakref
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Generic, TypeVar, cast

import msgspec
import platformdirs

from acblmerge.support.resources import code_digest
from acblmerge.support.workers import in_workers

Value = TypeVar("Value")
_FILE = "store.sqlite"


@dataclass(frozen=True)
class Derived(Generic[Value]):
    """Names a value without loading it: `make(*inputs)`, which must depend on nothing else.

    An input that is itself `Derived`, bare or in a list, stands for its value.
    """

    slot: str  # the store keeps a slot's latest value, so corrections do not make it grow
    make: Callable[..., Value]
    inputs: tuple[object, ...]
    keep_if: Callable[[Value], bool] | None = None

    @cached_property
    def store_key(self) -> str:
        return key_of(code_digest(), self.make.__qualname__, self.inputs)


def key_of(*values: object) -> str:
    """Return a hash of plain values. One with a `store_key` is not looked into, bare or in a list."""
    plain = _by_key(values)
    try:
        encoded = msgspec.msgpack.encode(plain, enc_hook=os.fsencode, order="deterministic")
    except UnicodeEncodeError:  # a text quotes a file's name, which need not be valid Unicode
        encoded = ascii(msgspec.to_builtins(plain, enc_hook=os.fsencode, order="deterministic")).encode()
    return hashlib.sha256(encoded).hexdigest()[:32]


def _by_key(value: object) -> object:
    if isinstance(value, list | tuple):
        return [getattr(item, "store_key", None) or _by_key(item) for item in value]
    return value


def cache_folder() -> Path:
    return Path(os.environ.get("ACBLMERGE_CACHE") or platformdirs.user_cache_path("acblmerge", False))


class Store:
    """Any number of threads and processes may use it at once."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def __reduce__(self) -> tuple[object, ...]:
        return Store, (self.folder,)

    @classmethod
    def default(cls) -> "Store":
        return cls(cache_folder())

    def value(self, wanted: Derived[Value]) -> Value:
        """Return the stored value, or else make it and store it."""
        if (value := self.stored(wanted)) is None:
            self.keep(wanted, value := wanted.make(*self.loaded(wanted.inputs)))
        return value

    def stored(self, wanted: Derived[Value]) -> Value | None:
        return cast("Value | None", self.get(wanted.slot, wanted.store_key))

    def keep(self, wanted: Derived[Value], value: Value) -> None:
        if wanted.keep_if is None or wanted.keep_if(value):
            self.put(wanted.slot, value, wanted.store_key)

    def values(self, wanted: Sequence[Derived[Value]]) -> Iterator[Value]:
        """Yield each value in turn. Workers make those that the store lacks."""
        found = list(map(self.stored, wanted))
        lacking = [each for each, value in zip(wanted, found, strict=True) if value is None]
        with contextlib.closing(in_workers(self.value, lacking)) as made:
            yield from (next(made) if value is None else value for value in found)

    def loaded(self, inputs: Any) -> Any:
        """Return the inputs with its value in place of each that is `Derived`."""
        if type(inputs) in (list, tuple):
            return type(inputs)(map(self.loaded, inputs))
        return self.value(inputs) if isinstance(inputs, Derived) else inputs

    def get(self, slot: str, key: str = "") -> Any:
        """Return what was put in the slot under this key; None if that has gone or is damaged."""
        row = self._run("SELECT value FROM derived WHERE slot = ? AND key = ?", ascii(slot), key)
        # Zlib's checksum notices damage. Another release's classes can fail to load in many ways.
        with contextlib.suppress(Exception):
            return pickle.loads(zlib.decompress(row[0]))
        return None

    def put(self, slot: str, value: object, key: str = "") -> None:
        packed = zlib.compress(pickle.dumps(value), 1)
        self._run("REPLACE INTO derived VALUES (?, ?, ?)", ascii(slot), key, packed)

    def _run(self, statement: str, *parameters: object) -> Any:
        try:
            return self._database.execute(statement, parameters).fetchall()[0]
        except (IndexError, OSError, sqlite3.OperationalError):  # no such row; a full or read-only disk
            return None
        except sqlite3.DatabaseError:  # the file is damaged, so begin another
            with contextlib.suppress(KeyError):
                self.__dict__.pop("_database").close()
            for path in self.folder.glob(f"{_FILE}*"):
                with contextlib.suppress(OSError):
                    path.unlink()
            return None

    @cached_property
    def _database(self) -> sqlite3.Connection:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        database = sqlite3.connect(self.folder / _FILE, 30, isolation_level=None, check_same_thread=False)
        weakref.finalize(self, database.close)
        try:
            database.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
                "CREATE TABLE IF NOT EXISTS derived (slot TEXT PRIMARY KEY, key TEXT, value BLOB)"
            )
        except sqlite3.Error:
            database.close()
            raise
        return database
