"""Reads a batch of files, and makes of them the events that the director has decided on."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from msgspec import structs

from acblmerge.analysis.coaching.sessions import summarise_with_accounts
from acblmerge.analysis.strength import with_strength
from acblmerge.archive.decisions import EventDecisions, GameDecisions
from acblmerge.build.discover import MergeInputs, RosterFile
from acblmerge.build.held_deals import unplayed_boards
from acblmerge.merge.assemble import assemble
from acblmerge.merge.misfits import still_matters
from acblmerge.model.events import Event
from acblmerge.model.games import Assembly, Game
from acblmerge.model.phrases import counted
from acblmerge.model.sources import Foreign, HandRecord, Pdf, Role, Source, TableLog, Unusable
from acblmerge.model.summaries import Summary
from acblmerge.readers.roster import Roster, read_roster, with_holdings
from acblmerge.readers.sources import read_source
from acblmerge.settings.values import Settings
from acblmerge.support.digests import file_digest
from acblmerge.support.problems import InputError, Problem, Problems, Progress, Severity, reported
from acblmerge.support.store import Derived, Store
from acblmerge.support.unzipped import came_from_a_zip


@dataclass(frozen=True, slots=True)
class MergedEvent:
    """An event's summary, with its files. `People` must see its players before anything is published."""

    summary: Summary
    results_file: Path
    companions: tuple[Path, ...]
    pdf: Path | None
    choices: tuple[str, ...]
    unplayed: tuple[int, ...]  # the boards that somebody has still to play


@dataclass(frozen=True, slots=True)
class UnusedFile:
    path: Path
    holds: str
    problems: tuple[Problem, ...]


@dataclass(frozen=True, slots=True)
class MergedBatch:
    """What a batch gave, small enough to keep for every game that a club has played."""

    events: tuple[MergedEvent, ...]
    problems: tuple[Problem, ...]
    sound_files: frozenset[str]  # digests of the results files that gave all their events
    unused: tuple[UnusedFile, ...]
    wanted: frozenset[Path]  # the files that a game used, or had doubts about
    lacks: tuple[Role, ...]  # what another file could still give one of its events


def merged_batches(
    batches: Sequence[MergeInputs], progress: Progress
) -> list[tuple[MergeInputs, MergedBatch]]:
    """Read, merge and check those that the store lacks."""
    wanted = [
        Derived(f"batch {each.slot}", _merge_and_store_events, (each,), _was_all_read) for each in batches
    ]
    merged = reported(Store.default().values(wanted), len(wanted), "Reading the games", progress)
    return list(zip(batches, merged, strict=True))


def whole_event(inputs: MergeInputs, address: str) -> Derived[Event]:
    return Derived(f"event {address} {inputs.slot}", _merged_again, (inputs, address))


def _merge_and_store_events(inputs: MergeInputs) -> MergedBatch:
    batch, events = _merge(inputs)
    store = Store.default()
    for address, event in events.items():
        stored = whole_event(inputs, address)
        store.put(stored.slot, event, stored.store_key)
    return batch


def _was_all_read(batch: MergedBatch) -> bool:
    """Another program may have had a file open for a moment."""
    return all(problem.code != "file-unreadable" for problem in batch.problems)


def _merged_again(inputs: MergeInputs, address: str) -> Event:
    if event := _merge(inputs)[1].get(address):
        return event
    raise _file_changed(address)


def _merge(inputs: MergeInputs) -> tuple[MergedBatch, dict[str, Event]]:
    """Read, merge and check one batch. Its events are by address."""
    batch, decisions, problems = inputs.batch, inputs.decisions, Problems()
    sources = checked_sources(list(map(read_source, batch.files)), batch.named, problems)
    for source, expected in zip(sources, inputs.digests, strict=True):
        if source.digest and expected and source.digest != expected:
            raise _file_changed(source.path.name)
    trusted = {e.address for source in sources for e in source.events if decisions.of(e.address).trust_hands}
    assembly = assemble(
        sources, trust_hands=trusted, together=bool(batch.filed_in), shared_folders=batch.shared_folders
    )
    assembly = replace(assembly, problems=(*problems, *assembly.problems))
    merged = (event for game in assembly.games for event in game.events)
    events = {e.address: as_decided(e, decisions.of(e.address), inputs.roster) for e in merged}
    return _batch_of(sources, assembly, events, decisions), events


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


def as_decided(event: Event, decisions: EventDecisions, roster: RosterFile | None) -> Event:
    if roster and (members := _read_roster(roster)[0]):
        event = with_holdings(event, members, override=roster.overrides)
    event = replace(with_strength(event).with_notes(decisions.notes), corrected=decisions.corrected)
    if decisions.name:
        heading, original = (
            replace(event.heading, name=decisions.name),
            event.stored_name or event.heading.name,
        )
        event = replace(event, heading=heading, stored_name="", renamed_from=original)
    return without_deals(event) if decisions.no_hands else event


def without_deals(event: Event) -> Event:
    groups = []
    for group in event.groups:
        # A board with no results was there only to carry its deal.
        kept = (board for board in group.boards if board.results or board.unpaired or not board.deal)
        groups.append(
            replace(group, boards=tuple(structs.replace(b, deal=None, given_table=None) for b in kept))
        )
    return replace(event, groups=tuple(groups))


def _batch_of(
    sources: Sequence[Source], assembly: Assembly, events: dict[str, Event], decisions: GameDecisions
) -> MergedBatch:
    """Reduce what a batch gave to what is kept of it. `events` are as decided, by address."""
    games = assembly.games
    without_hands = {address for address in events if decisions.of(address).no_hands}
    used = {path for game in games for path in (game.results.path, *(c.source.path for c in game.companions))}
    return MergedBatch(
        tuple(
            _merged_event(game, events[event.address], decisions.of(event.address))
            for game in games
            for event in game.events
        ),
        tuple(p for p in assembly.all_problems if still_matters(p, without_hands)),
        frozenset(
            game.results.digest
            for game in games
            if not any(problem.severity is Severity.ERROR for problem in game.results.problems)
        ),
        tuple(UnusedFile(s.path, _holds(s), s.problems) for s in sources if s.label and s.path not in used),
        frozenset(used | {source.path for game in games for source in game.doubtful_hands}),
        tuple(sorted({role for game in games for role in _lacking(game)})),
    )


def _lacking(game: Game) -> Iterator[Role]:
    for role in (Role.HANDS, Role.CONTRACTS):
        given = {
            (c.address, s) for c in game.companions if c.role is role and c.confirmed for s in c.sections
        }
        if any((e.address, section.name) not in given for e in game.events for section in e.sections):
            yield role


def _merged_event(game: Game, event: Event, decisions: EventDecisions) -> MergedEvent:
    companions = [companion for companion in game.companions if companion.address == event.address]
    pdf = next((c.source.path for c in companions if c.role is Role.PDF and not decisions.no_hands), None)
    files = tuple(companion.source.path for companion in companions)
    unplayed = unplayed_boards(event, game.results)
    return MergedEvent(
        summarise_with_accounts(event), game.results.path, files, pdf, choices(game, decisions), unplayed
    )


def _holds(source: Source) -> str:
    match source.content:
        case HandRecord(boards=boards):
            return f"a hand record of {counted(len(boards), 'deal')}"
        case TableLog(entries=entries):
            return f"a BWS file of {counted(len(entries), 'result')}"
        case Unusable():
            return "cannot be read"
        case _:
            return source.label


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
