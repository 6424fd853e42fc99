"""The files that a club's computers share: its originals and pictures, and the solver's answers."""

import os
import shutil
import time
from collections.abc import Container, Iterable, Iterator, Mapping
from pathlib import Path

import msgspec

from acblmerge.analysis.solved import SolvedDeals
from acblmerge.archive.folders import LOG, OLD_DECISIONS, as_text, is_named_by_contents
from acblmerge.archive.games import Archive
from acblmerge.build.catalogue import CataloguedEvent
from acblmerge.club.shared_settings import PICTURES
from acblmerge.support.digests import digest, file_digest, stored_digests
from acblmerge.support.files import is_within, move, write_durably
from acblmerge.support.problems import Problems
from acblmerge.support.store import Store, key_of

_SOLVED = ".solved/"  # these go into the store, so that no other computer has to solve the same deals
_ARRIVING, _DIFFERING = ".arriving", ".differing"  # in games/


class SharedFiles:
    """This computer's, by the name that each is shared under: its path within `games/`."""

    def __init__(self, games: Path, problems: Problems) -> None:
        self._games, self._problems, self._arriving = games, problems, games / _ARRIVING
        self.paths: dict[str, Path] = {}
        self._digests: dict[str, str] = {}
        self.put_aside: list[Path] = []  # those that may be corrections
        pictures = sorted((games / PICTURES).glob("[!.]*"))
        with stored_digests(f"shared {games.resolve()}") as digests:
            for path in (*Archive(games).every_file(), *pictures):
                parts = path.relative_to(games).parts
                # A game's folder keeps its name when it is sorted into another, such as a year's.
                start = next((n for n, part in enumerate(parts[:-1]) if is_named_by_contents(Path(part))), 0)
                if _may_be_shared(name := as_text("/".join(parts[start:]))) and (sha := digests.of(path)):
                    self.paths[name], self._digests[name] = path, sha

    def lacking(self, shared: Mapping[str, str]) -> dict[str, str]:
        """Return those of the `shared` files, given as SHA-256 by name, that are absent or differ here."""
        return {
            name: sha
            for name, sha in shared.items()
            if _may_be_shared(name) and sha != (self._digests.get(name) or file_digest(self._games / name))
        }

    def receive(self, files: Mapping[str, bytes]) -> None:
        """Keep these until `place`, in case they are wanted."""
        for name, data in files.items():
            if name.startswith(_SOLVED):
                SolvedDeals(Store.default()).keep_answers(msgspec.msgpack.decode(data))
            elif (sha := digest(data)) != self._digests.get(name):
                self._arriving.mkdir(exist_ok=True)
                write_durably(self._arriving / sha, data)

    def place(self, shared: Mapping[str, str]) -> bool:
        """Put in place those of the `shared` files that are lacking and have arrived. Say if any had."""
        arrived = {name: sha for name, sha in self.lacking(shared).items() if (self._arriving / sha).exists()}
        for name, sha in arrived.items():
            target = self.paths.setdefault(name, self._games / name)
            aside = self._put_aside(name, target) if target.is_file() else None
            target.parent.mkdir(parents=True, exist_ok=True)
            write_durably(draft := self._arriving / "draft", (self._arriving / sha).read_bytes())
            move(draft, target)
            self._digests[name] = sha
            if aside and not target.with_name(OLD_DECISIONS).exists():
                os.utime(
                    aside, (later := time.time() + 1, later)
                )  # one that was copied in by hand is the later
        return bool(arrived)

    def clear_arrivals(self) -> None:
        shutil.rmtree(self._arriving, ignore_errors=True)

    def _put_aside(self, name: str, target: Path) -> Path:
        """The file that was shared first keeps its name. One that differs here is never lost."""
        aside = self._games / _DIFFERING / file_digest(target)[:8] / target.name
        aside.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(target, aside)
        self._problems.warn(
            "shared-file-differs",
            f"{target} differed from the club's shared copy, which has taken its place. The one that was "
            f"here is kept as {aside}.",
        )
        if not is_inert(name):
            self.put_aside.append(aside)
        return aside


def is_inert(name: str) -> bool:
    """Say whether a build ignores this file until the log names it."""
    return name.startswith(PICTURES) or is_named_by_contents(Path(name.partition("/")[0]))


def solver_answers(events: Iterable[CataloguedEvent], shared: Container[str]) -> Iterator[tuple[str, bytes]]:
    """Yield a file for each event that has been solved here, and whose answers are not yet `shared`."""
    store = Store.default()
    for event in events:
        name = _SOLVED + key_of(event.address, sorted(event.batch.files.values()), sorted(event.held.numbers))
        if event.summary.has_hands and name not in shared:
            groups = store.value(event.whole).groups
            deals = {board.deal for group in groups for board in group.boards if board.deal}
            if answers := SolvedDeals(store).answers(deals):
                yield name, msgspec.msgpack.encode(answers, order="sorted")


def _may_be_shared(name: str) -> bool:
    """Say whether it is an original or a picture. Another computer may write nothing else here."""
    name = name.removeprefix(f"{PICTURES}/")
    return is_within(name) and name.partition("/")[0].lower() != LOG
