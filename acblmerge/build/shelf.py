"""The events of one batch of files. They are read again only when a file has changed or a page needs them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from acblmerge.analysis.strength import with_strength
from acblmerge.build.fingerprints import fingerprint
from acblmerge.build.inputs import Batch
from acblmerge.build.summary_json import summary_from_json, summary_to_json
from acblmerge.club.record import Record
from acblmerge.model.events import Event
from acblmerge.model.games import Role
from acblmerge.model.summaries import Summary, summarise
from acblmerge.support.cache import Cache
from acblmerge.support.digests import file_digest
from acblmerge.support.problems import InputError, Problem, Severity


@dataclass(frozen=True, slots=True)
class Holdings:
    """Puts a roster's masterpoints into an event."""

    apply: Callable[[Event], Event] = lambda event: event
    fingerprint: str = ""


@dataclass(frozen=True, slots=True)
class Listing:
    """One event. Its players are as read: `People` must see them before anything is published."""

    summary: Summary
    results_file: Path
    companions: tuple[Path, ...]
    pdf: Path | None
    choices: tuple[str, ...]
    shelf: "Shelf"

    @property
    def address(self) -> str:
        return self.summary.address


class Shelf:
    def __init__(
        self,
        batch: Batch,
        record: Record,
        holdings: Holdings,
        cache: Cache,
        digest_of: Callable[[Path], str] = file_digest,
    ) -> None:
        self.batch = batch
        self.record = record
        self._holdings = holdings
        self._events: dict[str, Event] | None = None
        files = [(str(path), digest_of(path)) for path in batch.files]
        self.fingerprint = fingerprint(files, batch.named, record, holdings.fingerprint)
        # One slot for each place, so that corrections do not make the cache grow.
        slot = str((batch.filed_in or batch.files[0]).absolute())
        contents = cache.get("games", slot)
        if not contents or contents["fingerprint"] != self.fingerprint:
            contents = self._read()
            # Another program may have had a file open for a moment.
            if not any(code == "file-unreadable" for _, code, _ in contents["problems"]):
                cache.put("games", slot, contents)
        self.problems = [Problem(Severity(level), code, text) for level, code, text in contents["problems"]]
        self.sound_files = {Path(name) for name in contents["sound_files"]}
        self.listings = [
            Listing(
                summary=summary_from_json(summary),
                results_file=Path(file),
                companions=tuple(map(Path, companions)),
                pdf=Path(pdfs[0]) if pdfs else None,
                choices=tuple(lines),
                shelf=self,
            )
            for summary, file, companions, pdfs, lines in contents["events"]
        ]

    def event(self, address: str) -> Event:
        if self._events is None:
            self._read()
        if not self._events or address not in self._events:
            raise InputError(
                "file-changed",
                f"A file of {address} changed while the site was being built. "
                "Nothing was published; try again.",
            )
        return self._events[address]

    def _read(self) -> dict[str, Any]:
        # Imported here: when nothing has changed, no reader is needed.
        from acblmerge.build.reading import all_problems, choices, read_games

        batch, record = self.batch, self.record
        assembly = read_games(
            batch.files, named=batch.named, trust_hands=record.trust_hands, together=bool(batch.filed_in)
        )
        self._events = {}
        listed = []
        for game in assembly.games:
            for event in game.events:
                address = event.address
                event = self._events[address] = self._as_decided(with_strength(self._holdings.apply(event)))
                own = [companion for companion in game.companions if companion.address == address]
                shows_hands = not (record.hold_hands or record.no_hands)
                listed.append(
                    [
                        summary_to_json(summarise(event)),
                        str(game.results.path),
                        [str(companion.source.path) for companion in own],
                        [str(c.source.path) for c in own if c.role is Role.PDF and shows_hands],
                        choices(game, address),
                    ]
                )
        return {
            "fingerprint": self.fingerprint,
            "events": listed,
            "problems": [[p.severity, p.code, p.message] for p in all_problems(assembly)],
            "sound_files": [
                str(game.results.path)
                for game in assembly.games
                if not any(problem.severity is Severity.ERROR for problem in game.results.problems)
            ],
        }

    def _as_decided(self, event: Event) -> Event:
        if self.record.no_hands:
            return without_deals(event)
        return replace(event, hands_held=self.record.hold_hands and any(g.has_deals for g in event.groups))


def without_deals(event: Event) -> Event:
    groups = []
    for group in event.groups:
        # A board with no results was there only to carry its deal.
        kept = (board for board in group.boards if board.results or board.unpaired or not board.deal)
        groups.append(replace(group, boards=tuple(replace(b, deal=None, given_table=None) for b in kept)))
    return replace(event, groups=tuple(groups))
