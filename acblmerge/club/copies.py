"""How an offered file compares with the one that it would replace: another game, a worse copy, or a later."""

import datetime as dt
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from acblmerge.club.corrections import differences
from acblmerge.merge.matching.versions import clash
from acblmerge.model.events import Event
from acblmerge.model.phrases import counted
from acblmerge.model.sources import Authority, Layout, Results, Source

NEARLY_ALL = 0.9  # a correction may take away a few scores or names, but no more than this leaves


@dataclass(frozen=True)
class TwoCopies:
    """Two files of results. The old one has no events if it has been damaged."""

    new: Source
    old: Source
    shared: dict[str, str]  # the old file's address for each event that both hold

    @cached_property
    def _pairs(self) -> list[tuple[Event, Event]]:
        both = product(self.new.events, self.old.events)
        return [(new, old) for new, old in both if self.shared.get(new.address) == old.address]

    @cached_property
    def clashes(self) -> dict[str, str]:
        """The addresses at which the two hold different games, and what shows it."""
        found = {a.address: clash(a, self.new, b, self.old) for a, b in self._pairs if a.address == b.address}
        return {address: difference for address, difference in found.items() if difference}

    @property
    def differ(self) -> bool:
        """In anything that a player would see."""
        return len(self._pairs) < len(self.old.events) or any(differences(b, a) for a, b in self._pairs)

    @property
    def same_scores(self) -> bool:
        """Whether each pair that has a score in the thinner file has that score in the fuller."""
        order = 1 if worth(self.new) < worth(self.old) else -1
        return all(_totals(thin) <= _totals(full) for thin, full in (two[::order] for two in self._pairs))

    @property
    def outranks(self) -> bool | None:
        """Whether the new file is of a better kind than the old. None leaves it to which is the later.

        An old page or a press list that only repeats a report's scores is no correction of it.
        """
        worse = min((self.new, self.old), key=worth)
        is_reprint = worse.authority is Authority.PRINTOUT and (_is_page(worse) or not _changed(worse))
        if self.new.authority != self.old.authority or (
            is_reprint and worth(self.new) != worth(self.old) and self.same_scores
        ):
            return worse is self.old
        return None

    @property
    def doubt(self) -> str:
        """Why the new one seems the worse; "" if it does not."""
        now, before = _changed(self.new), _changed(self.old)
        if now and before and now < before:
            return f"was last changed earlier, on {now:%Y-%m-%d at %H:%M}"
        for what, count in (("scores", _scores), ("names", _named_seats)):
            if any(count(new) < NEARLY_ALL * count(old) for new, old in self._pairs):
                return f"has fewer {what}"
        is_later = now and before and now > before
        return "says less" if _thinness(self.new) > _thinness(self.old) and not is_later else ""


def worth(source: Source) -> tuple[Authority, int]:
    """Sorts files of results from the least, by their kind alone."""
    return (source.authority, -_thinness(source))


def age(source: Source) -> tuple[dt.datetime, float]:
    """Sorts copies from the earliest: by the scoring program's clock, and then by when each was saved."""
    saved = source.path.stat().st_mtime if source.path.exists() else 0
    return (_changed(source) or dt.datetime.min, saved)


def lack(new: Source, old: Source) -> str:
    """What a hand record or BWS file lacks, if it is a mere part of the old one; otherwise ""."""
    if new.events or type(new.content) is not type(old.content):
        return ""
    if new.table_log and old.table_log:
        ours, theirs = (
            {(e.section, e.board, e.ns_pair) for e in log.entries} for log in (new.table_log, old.table_log)
        )
        is_part = ours < theirs and len(ours) < NEARLY_ALL * len(theirs)
        return counted(len(theirs - ours), "result") if is_part else ""
    part, whole = ({b.deal for record in s.hand_records for b in record.boards} for s in (new, old))
    return counted(len(whole - part), "deal") if part < whole else ""


def _changed(source: Source) -> dt.datetime | None:
    return max((event.changed for event in source.events if event.changed), default=None)


def _thinness(source: Source) -> int:
    return tuple(Layout).index(source.content.layout) if isinstance(source.content, Results) else 0


def _is_page(source: Source) -> bool:
    return isinstance(source.content, Results) and source.content.layout is Layout.OLD_PAGE


def _totals(event: Event) -> set[tuple[str, object]]:
    return {(entry.id, entry.score) for entry in event.entries if entry.score is not None}


def _scores(event: Event) -> int:
    return sum(len(board.played_ns_scores) for board in event.boards())


def _named_seats(event: Event) -> int:
    return sum(bool(player.name) for entry in event.entries for player in entry.players)
