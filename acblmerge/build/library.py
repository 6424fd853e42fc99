"""Every event in the inputs, each once."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from acblmerge.build.inputs import Batch, find_batches
from acblmerge.build.shelf import Holdings, Listing, Shelf
from acblmerge.club.record import Record, read_record
from acblmerge.merge.repeats import repeated_deals
from acblmerge.settings.values import Settings
from acblmerge.support.cache import Cache
from acblmerge.support.digests import file_digest, remembered_digests
from acblmerge.support.problems import InputError, Problems, Severity


@dataclass(frozen=True, slots=True)
class Library:
    listings: tuple[Listing, ...]  # from the earliest
    withdrawn: frozenset[str]  # addresses that are off the site on purpose
    unsound_names: frozenset[str]  # of files that gave no event, or not all of theirs


def load_library(
    paths: Sequence[Path],
    settings: Settings,
    cache: Cache,
    problems: Problems,
    *,
    trust_hands: bool = False,
    focus: Collection[Path] | None = None,
) -> Library:
    """With `focus`, warn only about the filed games in those folders: the rest were heard before."""
    holdings = _holdings(settings, problems)
    found: dict[str, Listing] = {}
    withdrawn: set[str] = set()
    unsound: set[str] = set()
    with remembered_digests(cache, f"inputs {[str(path.absolute()) for path in paths[:1]]}") as digests:
        for batch in find_batches(paths, problems):
            try:
                record = _record(batch, settings, trust_hands)
            except InputError as error:
                problems.add(error.problem)
                unsound.update(path.name for path in batch.files)
                continue
            withdrawn.update(record.withdrawn)
            if batch.filed_in and not record.shown:
                continue
            shelf = Shelf(batch, record, holdings, cache, digests.of)
            in_focus = focus is None or batch.filed_in in focus
            problems.extend(p for p in shelf.problems if in_focus or p.severity is Severity.ERROR)
            unsound.update(path.name for path in batch.files if path not in shelf.sound_files)
            for listing in shelf.listings:
                if listing.address not in record.withdrawn:
                    _enter(listing, found, problems)
    listings = tuple(sorted(found.values(), key=lambda listing: listing.summary.heading.order))
    for address, problem in repeated_deals([listing.summary for listing in listings]).items():
        if focus is None or found[address].shelf.batch.filed_in in focus:
            problems.add(problem)
    return Library(listings, frozenset(withdrawn), frozenset(unsound))


def loose_listings(folder: Path, settings: Settings, cache: Cache) -> list[Listing]:
    """The events of the files that were copied into a club's `games/` by hand."""
    return [
        listing
        for batch in find_batches([folder], Problems(), loose_only=True)
        for listing in Shelf(
            batch, _record(batch, settings, False), _holdings(settings, Problems()), cache
        ).listings
    ]


def _record(batch: Batch, settings: Settings, trust_hands: bool) -> Record:
    if batch.filed_in:
        return read_record(batch.filed_in)
    return Record("", (), hold_hands=settings.hold_hands, trust_hands=trust_hands)


def _enter(listing: Listing, found: dict[str, Listing], problems: Problems) -> None:
    """Filed games come first, so one of those wins over a loose copy."""
    first = found.setdefault(listing.address, listing)
    if first is not listing and file_digest(first.results_file) != file_digest(listing.results_file):
        problems.warn(
            "game-twice",
            f"{listing.results_file} and {first.results_file} both hold {listing.address}; "
            "the second is shown. To publish the first instead, use `acblmerge add` on it. "
            "Then move the spare copy elsewhere.",
        )


def _holdings(settings: Settings, problems: Problems) -> Holdings:
    if settings.roster is None:
        return Holdings()
    from acblmerge.readers.roster import read_roster, with_holdings

    if not (sha := file_digest(settings.roster)):
        raise InputError(
            "roster-missing",
            f"The roster {settings.roster} cannot be opened. "
            "Close it in Excel, or correct `roster:` in club.yaml.",
        )
    roster = read_roster(settings.roster.read_bytes(), str(settings.roster), problems)
    override = settings.roster_overrides
    return Holdings(lambda event: with_holdings(event, roster, override=override), f"{sha} {override}")
