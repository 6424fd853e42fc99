"""The log of a club's decisions: a file under `games/_log/` for each computer, which only ever grows.

The log is the set of all their lines, so two logs are merged by taking the lines of both. A spare copy beside
`games/` is merged in the same way, which mends a file that was damaged, lost or put back from an old backup.
"""

import datetime as dt
import platform
import re
import secrets
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from acblmerge.archive.entries import FORMAT, Decision, Entry, entry_of, id_of, line_of
from acblmerge.archive.state import ClubState, replay
from acblmerge.support.files import replace_file

FOLDER, SPARE = "_log", ".acblmerge-log"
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
        self.folder = games / FOLDER
        self._spare = games.parent / SPARE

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
        if not (decisions := list(decisions)):
            return
        entries, standing = self._entries, dict(self.state.standing)
        latest = tuple(sorted(entries.keys() - {id_ for entry in entries.values() for id_ in entry.after}))
        deepest = max((entry.depth for entry in entries.values()), default=0)
        computer, time, lines = platform.node(), time or now(), []
        for depth, decision in enumerate(decisions, deepest + 1):
            replaces = standing.get(decision.subject, ())
            lines.append(line_of(Entry(FORMAT, decision, depth, computer, time, latest, replaces)))
            latest = standing[decision.subject] = (id_of(lines[-1]),)
        self.take_in({self._own_name(): b"\n".join(lines)})

    def files(self) -> dict[str, bytes]:
        """Each computer's undamaged lines, by the name of its file, for `take_in` on another computer."""
        return {name: _LogFile(file.lines).to_bytes() for name, file in sorted(self._files.items())}

    def take_in(self, files: Mapping[str, bytes]) -> None:
        """Add the lines that this log lacks, and mend its files. An older or damaged copy changes nothing."""
        for name, data in files.items():
            if _NAME.fullmatch(name) and (lines := _LogFile.parse(data).lines):
                entries = self._entries
                if new := {id_: entry_of(line, name) for id_, line in lines.items() if id_ not in entries}:
                    own = self._files.get(name, _LogFile({}))
                    self._files[name] = _LogFile(own.lines | lines, own.damaged)
                    entries.update(new)
                    self.__dict__.pop("state", None)
        for name, file in self._files.items():
            for folder in (self._spare, self.folder):
                _write(folder / name, file.to_bytes())

    @cached_property
    def _files(self) -> dict[str, _LogFile]:
        files: dict[str, _LogFile] = {}
        for path in (*sorted(self.folder.glob("*.log")), *sorted(self._spare.glob("*.log"))):
            if _NAME.fullmatch(path.name):
                file = _LogFile.parse(path.read_bytes())
                files[path.name] = files[path.name].merged(file) if path.name in files else file
        return files

    @cached_property
    def _entries(self) -> dict[str, Entry]:
        paths = {self.folder / name: file for name, file in self._files.items()}
        return {id_: entry_of(line, path) for path, file in paths.items() for id_, line in file.lines.items()}

    def _own_name(self) -> str:
        """This computer's file. A club folder that was copied, or restored from a backup, starts another."""
        place = ascii((platform.node(), str(self.folder.resolve()))).encode("ascii")
        record = self._spare / _WRITER
        name, _, known_place = (record.read_bytes() if record.is_file() else b"").partition(b" ")
        if known_place != place or not re.fullmatch(rb"\w+\.log", name):
            name = f"{secrets.token_hex(6)}.log".encode("ascii")
            _write(record, b"%s %s" % (name, place))
        return name.decode("ascii")


def _write(path: Path, data: bytes) -> None:
    """Replace the file whole, so that a run that is killed cannot leave half a line."""
    if not path.is_file() or path.read_bytes() != data:
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path, data)
