"""Reads a batch of files, and makes of them the events that the director has decided on."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from msgspec import structs

from acblmerge.analysis.coaching.sessions import summarise_with_accounts
from acblmerge.analysis.strength import with_strength
from acblmerge.archive.decisions import EventDecisions
from acblmerge.build.discover import Batch, RosterFile
from acblmerge.build.held_deals import unplayed_boards
from acblmerge.merge.assemble import assemble
from acblmerge.merge.misfits import still_matters
from acblmerge.model.events import Event
from acblmerge.model.games import Game
from acblmerge.model.sources import Foreign, Pdf, Role, Source, Unusable
from acblmerge.model.summaries import Summary
from acblmerge.readers.roster import Roster, read_roster, with_holdings
from acblmerge.readers.sources import read_source
from acblmerge.settings.values import Settings
from acblmerge.support.digests import file_digest
from acblmerge.support.problems import InputError, Problem, Problems, Progress, Severity, reported
from acblmerge.support.store import Derived, Store
from acblmerge.support.unzipped import came_from_a_zip


@dataclass(frozen=True)
class MergedEvent:
    """An event's summary, with its files. `People` must see its players before anything is published."""

    summary: Summary
    results_file: Path
    companions: tuple[Path, ...]
    pdf: Path | None
    choices: tuple[str, ...]
    unplayed: tuple[int, ...]  # the boards that somebody has still to play


@dataclass(frozen=True)
class MergedBatch:
    """What a batch gave, small enough to keep for every game that a club has played."""

    events: tuple[MergedEvent, ...]
    problems: tuple[Problem, ...]
    unsound_names: frozenset[str]  # of the files that gave no event, or not all of theirs
    unused: tuple[Path, ...]  # bridge files that belong to no game
    wanted: frozenset[Path]  # the files that a game used, or had doubts about
    lacks: frozenset[Role]  # what another file could still give one of its events


def merged_batches(batches: Sequence[Batch], progress: Progress) -> list[MergedBatch]:
    """Read, merge and check those that the store lacks."""
    wanted = [Derived(f"batch {each.slot}", _merge_and_store, (each,), _was_all_read) for each in batches]
    return list(reported(Store.default().values(wanted), len(wanted), "Reading the games", progress))


def whole_event(batch: Batch, address: str) -> Derived[Event]:
    return Derived(f"event {address} {batch.slot}", _merged_again, (batch, address))


def _merge_and_store(batch: Batch) -> MergedBatch:
    (merged, events), store = _merge(batch), Store.default()
    for address, event in events.items():
        store.keep(whole_event(batch, address), event)
    return merged


def _was_all_read(merged: MergedBatch) -> bool:
    """Another program may have had a file open for a moment."""
    return all(problem.code != "file-unreadable" for problem in merged.problems)


def _merged_again(batch: Batch, address: str) -> Event:
    if event := _merge(batch)[1].get(address):
        return event
    raise _file_changed(address)


def _merge(batch: Batch) -> tuple[MergedBatch, dict[str, Event]]:
    """Read, merge and check one batch. Return what is kept of it, and its whole events by address."""
    decided, problems = batch.decisions.of, Problems()
    sources = checked_sources(list(map(read_source, batch.files)), batch.named, problems)
    for source, expected in zip(sources, batch.files.values(), strict=True):
        if source.digest and expected and source.digest != expected:
            raise _file_changed(source.path.name)
    trusted = {e.address for source in sources for e in source.events if decided(e.address).trust_hands}
    assembly = assemble(
        sources, trust_hands=trusted, together=bool(batch.filed_in), shared_folders=batch.shared_folders
    )
    games = assembly.games
    events = {e.address: _as_decided(e, decided(e.address), batch.roster) for g in games for e in g.events}
    without_hands = {address for address in events if decided(address).no_hands}
    used = {source.path for game in games for source in (game.results, *(c.source for c in game.companions))}
    sound = {g.results.digest for g in games if not Problems(g.results.problems).count(Severity.ERROR)}
    merged = MergedBatch(
        tuple(_merged_event(g, events[e.address], decided(e.address)) for g in games for e in g.events),
        tuple(p for p in (*problems, *assembly.all_problems) if still_matters(p, without_hands)),
        frozenset(source.path.name for source in sources if source.digest not in sound),
        tuple(source.path for source in sources if source.label and source.path not in used),
        frozenset(used | {source.path for game in games for source in game.doubtful_hands}),
        frozenset(role for game in games for role in _lacking(game)),
    )
    return merged, events


def _file_changed(name: str) -> InputError:
    return InputError(
        "file-changed", f"{name} changed while the site was being built. Nothing was published; try again."
    )


def checked_sources(sources: Sequence[Source], named: Collection[Path], problems: Problems) -> list[Source]:
    """Of the files that a person named one by one, each must be usable."""
    for source in sources:
        if source.path in named and isinstance(source.content, Foreign):
            problems.error(
                "file-not-recognised",
                f"{source.path} is not an ACBLscore game file or report, a hand record or a BWS file, nor a "
                "results page or USEBIO file that acblmerge reads. Check that it is the file you meant: "
                "a game file has a name like 260126.ACM.",
                files=[source.path],
            )
        elif source.path in named and isinstance(source.content, Unusable):
            problems.extend(source.problems)
    return [_vouched(source) if source.path in named else source for source in sources]


def _vouched(source: Source) -> Source:
    """Count a PDF that was named as the hand record, unless it only came in a zip that was."""
    is_chosen_pdf = isinstance(source.content, Pdf) and not came_from_a_zip(source.path)
    return replace(source, content=Pdf(vouched=True)) if is_chosen_pdf else source


def roster_file(settings: Settings, problems: Problems) -> RosterFile | None:
    if settings.roster is None:
        return None
    if not (sha := file_digest(settings.roster)):
        raise InputError(
            "roster-missing",
            f"The roster {settings.roster} cannot be opened. "
            "Close it in Excel, or correct `roster:` in club.yaml.",
        )
    roster = RosterFile(settings.roster.resolve(), sha, settings.roster_overrides)
    problems.extend(_read_roster(roster)[1])
    return roster


@lru_cache(maxsize=1)  # every game needs it
def _read_roster(file: RosterFile) -> tuple[Roster | None, Problems]:
    problems = Problems()
    return read_roster(file.path.read_bytes(), str(file.path), problems), problems


def _as_decided(event: Event, decisions: EventDecisions, roster: RosterFile | None) -> Event:
    if roster and (members := _read_roster(roster)[0]):
        event = with_holdings(event, members, override=roster.overrides)
    event = replace(with_strength(event).with_notes(decisions.notes), corrected=decisions.corrected)
    if decisions.name:
        heading = replace(event.heading, name=decisions.name)
        original = event.stored_name or event.heading.name
        event = replace(event, heading=heading, stored_name="", renamed_from=original)
    return without_deals(event) if decisions.no_hands else event


def without_deals(event: Event) -> Event:
    groups = []
    for group in event.groups:
        # A board with no results was there only to carry its deal.
        kept = (board for board in group.boards if board.results or board.unpaired or not board.deal)
        groups.append(replace(group, boards=tuple(structs.replace(board, deal=None) for board in kept)))
    return replace(event, groups=tuple(groups))


def _lacking(game: Game) -> Iterator[Role]:
    given = {(c.role, c.address, section) for c in game.companions if c.confirmed for section in c.sections}
    for role in (Role.HANDS, Role.CONTRACTS):
        if any((role, e.address, section.name) not in given for e in game.events for section in e.sections):
            yield role


def _merged_event(game: Game, event: Event, decisions: EventDecisions) -> MergedEvent:
    companions = [companion for companion in game.companions if companion.address == event.address]
    return MergedEvent(
        summarise_with_accounts(event),
        game.results.path,
        tuple(companion.source.path for companion in companions),
        next((c.source.path for c in companions if c.role is Role.PDF and not decisions.no_hands), None),
        choices(game, decisions),
        unplayed_boards(event, game.results),
    )


def choices(game: Game, decisions: EventDecisions) -> tuple[str, ...]:
    """A line for each file that one event is made from, with the reason."""
    companions = [
        c for c in game.companions if c.address == decisions.address and c.source.path != game.results.path
    ]
    companions = [c for c in companions if c.role is Role.CONTRACTS or not decisions.no_hands]
    several = len({companion.sections for companion in companions}) > 1
    lines = [f"results: {game.results.shown}"]
    for companion in companions:
        sections = f" for section {', '.join(companion.sections)}" if several and companion.sections else ""
        lines.append(f"{companion.role}{sections}: {companion.source.shown} ({companion.reason})")
    return tuple(dict.fromkeys(lines))
