"""The log of a club's decisions: a file under `games/_log/` for each computer, which only ever grows.

The log is the set of all their lines, so two logs are merged by taking the lines of both. A spare copy beside
`games/` is merged in the same way, which mends a file that was damaged, lost or put back from an old backup.
A spare's name starts with its number of lines, so an older copy of the whole club folder cannot overwrite it.
"""

import contextlib
import datetime as dt
import platform
import re
import secrets
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from acblmerge.archive.entries import FORMAT, Decision, LogEntry, entry_of, id_of, line_of
from acblmerge.archive.folders import LOG, as_text
from acblmerge.archive.state import ClubState, replay
from acblmerge.support.files import replace_file

SPARE = ".acblmerge-log"
_NAME = re.compile(r"[^/\\:\x00.][^/\\:\x00]*\.log")
_WRITER = "this-computer"


def now() -> dt.datetime:
    return dt.datetime.now().astimezone().replace(microsecond=0)


@dataclass(frozen=True, slots=True)
class _LogFile:
    lines: dict[str, bytes]  # the undamaged ones, by id
    damaged: tuple[bytes, ...] = ()

    @classmethod
    def parse(cls, data: bytes) -> "_LogFile":
        found = [(id_of(line), line) for line in data.splitlines() if line]
        return cls({id_: line for id_, line in found if id_}, tuple(line for id_, line in found if not id_))

    def merged(self, other: "_LogFile") -> "_LogFile":
        """Damage is forgotten if the other copy is sound, and has every line that can still be read."""
        damaged = [
            line
            for one, two in ((self, other), (other, self))
            if two.damaged or not two.lines or not two.lines.keys() >= one.lines.keys()
            for line in one.damaged
        ]
        return _LogFile(self.lines | other.lines, tuple(dict.fromkeys(damaged)))

    def to_bytes(self) -> bytes:
        return b"".join(line + b"\n" for line in (*self.lines.values(), *self.damaged))


class Log:
    """Reading changes nothing. Whoever writes must hold the archive's lock."""

    def __init__(self, games: Path) -> None:
        self.folder = games / LOG
        self._spare = games.parent / SPARE
        self._files: dict[str, _LogFile] = {}
        self._entries: dict[str, LogEntry] = {}
        self._on_disk: dict[Path, bytes] = {}
        self._read()

    @cached_property
    def state(self) -> ClubState:
        return replay(self._entries)

    @property
    def damage(self) -> set[str]:
        """A key for each entry that is known to be lost, and that the director has not been asked about."""
        named = {id_ for entry in self._entries.values() for id_ in entry.after}
        lost = {f"lost {id_}" for id_ in named - self._entries.keys()}
        lost |= {f"damaged {name} {len(file.damaged)}" for name, file in self._files.items() if file.damaged}
        return lost - self.state.accepted

    def append(self, decisions: Iterable[Decision], time: dt.datetime | None = None) -> None:
        """Record these decisions, in order: all of them or, if the run is killed, none."""
        if decisions := list(decisions):
            self._read()
            self._add(self._own_name(), self._lines(decisions, time or now()))
            self.save()

    def assume(self, decisions: Sequence[Decision]) -> None:
        """Count these decisions from now on, but write them only when something else is, or on `save`."""
        if decisions:
            self._add(_new_name(), self._lines(decisions, now()))

    def files(self) -> dict[str, bytes]:
        """Each computer's undamaged lines, by the name of its file, for `take_in` on another computer."""
        return {name: _LogFile(file.lines).to_bytes() for name, file in sorted(self._files.items())}

    def take_in(self, files: Mapping[str, bytes]) -> None:
        """Add the lines that this log lacks. An older or damaged copy changes nothing."""
        for name, data in files.items():
            if _NAME.fullmatch(name):
                self._add(name, _LogFile.parse(data).lines)
        self.save()

    def save(self) -> None:
        """Make each file and its spare whole. A file is replaced, so that no run can leave half a line."""
        self._read()
        for name, file in self._files.items():
            data, spare = file.to_bytes(), self._spare / f"{len(file.lines)}-{name}"
            for path in (spare, self.folder / name):
                if self._on_disk.get(path) != data:
                    path.parent.mkdir(parents=True, exist_ok=True)
                    replace_file(path, data)
                    self._on_disk[path] = data
            for path in self._on_disk.keys() - {spare}:
                if path.parent == self._spare and self._name_of(path) == name:
                    path.unlink(missing_ok=True)

    def _name_of(self, path: Path) -> str:
        return path.name.partition("-")[2] if path.parent == self._spare else path.name

    def _read(self) -> None:
        found = (*sorted(self.folder.glob("*.log")), *sorted(self._spare.glob("*.log")))
        before, self._on_disk = self._on_disk, {}
        for path in found:
            # Another run may be replacing a spare.
            with contextlib.suppress(FileNotFoundError):
                if _NAME.fullmatch(self._name_of(path)):
                    self._on_disk[path] = path.read_bytes()
        changed = {
            (self._name_of(p), data): None for p, data in self._on_disk.items() if data != before.get(p)
        }
        for name, data in changed:
            file = _LogFile.parse(data)
            self._count(name, file.lines)
            self._files[name] = self._files[name].merged(file) if name in self._files else file

    def _add(self, name: str, lines: dict[str, bytes]) -> None:
        if new := self._count(name, lines):
            file = self._files.get(name, _LogFile({}))
            self._files[name] = _LogFile(file.lines | new, file.damaged)

    def _count(self, name: str, lines: dict[str, bytes]) -> dict[str, bytes]:
        """Have the state include these lines. Return those that it did not."""
        if new := {id_: line for id_, line in lines.items() if id_ not in self._entries}:
            path = self.folder / name
            self._entries |= {id_: entry_of(line, path) for id_, line in new.items()}
            self.__dict__.pop("state", None)
        return new

    def _lines(self, decisions: Sequence[Decision], time: dt.datetime) -> dict[str, bytes]:
        entries, standing = self._entries, dict(self.state.standing)
        latest = tuple(sorted(entries.keys() - {id_ for entry in entries.values() for id_ in entry.after}))
        deepest = max((entry.depth for entry in entries.values()), default=0)
        computer, lines = as_text(platform.node()), {}
        for depth, decision in enumerate(decisions, deepest + 1):
            replaces = standing.get(decision.subject, ())
            line = line_of(
                LogEntry(FORMAT, decision, depth, computer, time, latest, replaces, secrets.token_hex(8))
            )
            latest = standing[decision.subject] = (id_of(line),)
            lines[latest[0]] = line
        return lines

    def _own_name(self) -> str:
        """This computer's file. A club folder that was copied, or restored from a backup, starts another."""
        place = ascii((platform.node(), str(self.folder.resolve()))).encode("ascii")
        record = self._spare / _WRITER
        name, _, known_place = (record.read_bytes() if record.is_file() else b"").partition(b" ")
        if known_place != place or not re.fullmatch(rb"\w+\.log", name):
            name = _new_name().encode("ascii")
            self._spare.mkdir(parents=True, exist_ok=True)
            replace_file(record, b"%s %s" % (name, place))
        return name.decode("ascii")


def _new_name() -> str:
    return f"{secrets.token_hex(6)}.log"
