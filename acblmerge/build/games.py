"""Reads a batch of files, and makes of them the events that the director has decided on."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from msgspec import structs

from acblmerge.analysis.strength import with_strength
from acblmerge.archive.decisions import EventDecisions, GameDecisions
from acblmerge.merge.misfits import still_matters
from acblmerge.model.events import Event
from acblmerge.model.games import Assembly, Game
from acblmerge.model.phrases import counted
from acblmerge.model.sources import Foreign, HandRecord, Pdf, Role, Source, TableLog, Unusable
from acblmerge.model.summaries import Summary, summarise
from acblmerge.readers.roster import Roster, read_roster, with_holdings
from acblmerge.readers.sources import read_source
from acblmerge.settings.values import Settings
from acblmerge.support.digests import file_digest
from acblmerge.support.problems import InputError, Problem, Problems, Severity
from acblmerge.support.unzipped import came_from_a_zip
from acblmerge.support.workers import shared_workers


@dataclass(frozen=True, slots=True)
class EventOutline:
    """An event in brief, with its files. `People` must see its players before anything is published."""

    summary: Summary
    results_file: Path
    companions: tuple[Path, ...]
    pdf: Path | None
    choices: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class UnusedFile:
    path: Path
    holds: str
    problems: tuple[Problem, ...]


@dataclass(frozen=True, slots=True)
class BatchOutline:
    """What a batch gave, small enough to keep for every game that a club has played."""

    events: tuple[EventOutline, ...]
    problems: tuple[Problem, ...]
    sound_files: frozenset[str]  # digests of the results files that gave all their events
    unused: tuple[UnusedFile, ...]
    lacks: tuple[Role, ...]  # what another file could still give one of its events


@dataclass(frozen=True, slots=True)
class Holdings:
    """The club's roster, if it has one."""

    roster: Roster | None = None
    overrides: bool = False
    mark: str = ""


def read_on_every_core(files: Sequence[Path]) -> list[Source]:
    with shared_workers() as workers:
        return [source or read_source(path) for path, source in workers.spread(read_source, files).rest()]


def checked_sources(sources: Sequence[Source], named: Collection[Path], problems: Problems) -> list[Source]:
    """Of the files that a person named one by one, each must be usable."""
    for source in sources:
        if source.path in named and isinstance(source.content, Foreign):
            problems.error(
                "file-not-recognised",
                f"{source.path} is not an ACBLscore game file or report, a hand record or a BWS file, nor a "
                "page of ACBL Live or a USEBIO file. Check that it is the file you meant: "
                "a game file has a name like 260126.ACM.",
                files=[source.path],
            )
        elif source.path in named and isinstance(source.content, Unusable):
            problems.extend(source.problems)
    return [_vouched(source) if source.path in named else source for source in sources]


def _vouched(source: Source) -> Source:
    """To give a zip is not to have looked at each PDF in it."""
    is_chosen_pdf = isinstance(source.content, Pdf) and not came_from_a_zip(source.path)
    return replace(source, content=Pdf(vouched=True)) if is_chosen_pdf else source


def read_holdings(settings: Settings, problems: Problems) -> Holdings:
    if settings.roster is None:
        return Holdings()
    if not (sha := file_digest(settings.roster)):
        raise InputError(
            "roster-missing",
            f"The roster {settings.roster} cannot be opened. "
            "Close it in Excel, or correct `roster:` in club.yaml.",
        )
    roster = read_roster(settings.roster.read_bytes(), str(settings.roster), problems)
    return Holdings(roster, settings.roster_overrides, f"{sha} {settings.roster_overrides}")


def as_decided(event: Event, decisions: EventDecisions, holdings: Holdings) -> Event:
    if holdings.roster:
        event = with_holdings(event, holdings.roster, override=holdings.overrides)
    event = replace(with_strength(event).with_notes(decisions.notes), corrected=decisions.corrected)
    if decisions.name:
        heading, own = replace(event.heading, name=decisions.name), event.stored_name or event.heading.name
        event = replace(event, heading=heading, stored_name="", renamed_from=own)
    if decisions.no_hands:
        return without_deals(event)
    return replace(event, hands_held=decisions.hold_hands and any(g.has_deals for g in event.groups))


def without_deals(event: Event) -> Event:
    groups = []
    for group in event.groups:
        # A board with no results was there only to carry its deal.
        kept = (board for board in group.boards if board.results or board.unpaired or not board.deal)
        groups.append(
            replace(group, boards=tuple(structs.replace(b, deal=None, given_table=None) for b in kept))
        )
    return replace(event, groups=tuple(groups))


def outline(
    sources: Sequence[Source], assembly: Assembly, events: dict[str, Event], decisions: GameDecisions
) -> BatchOutline:
    """`events` are the assembly's, as decided, by address."""
    games = assembly.games
    without_hands = {address for address in events if decisions.of(address).no_hands}
    used = {path for game in games for path in (game.results.path, *(c.source.path for c in game.companions))}
    return BatchOutline(
        tuple(
            _outline(game, events[event.address], decisions.of(event.address))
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
        tuple(sorted({role for game in games for role in _lacking(game)})),
    )


def _lacking(game: Game) -> Iterator[Role]:
    for role in (Role.HANDS, Role.CONTRACTS):
        given = {
            (c.address, s) for c in game.companions if c.role is role and c.confirmed for s in c.sections
        }
        if any((e.address, section.name) not in given for e in game.events for section in e.sections):
            yield role


def _outline(game: Game, event: Event, decisions: EventDecisions) -> EventOutline:
    own = [companion for companion in game.companions if companion.address == event.address]
    shows_hands = not (decisions.hold_hands or decisions.no_hands)
    pdf = next((c.source.path for c in own if c.role is Role.PDF and shows_hands), None)
    files = tuple(companion.source.path for companion in own)
    return EventOutline(summarise(event), game.results.path, files, pdf, choices(game, decisions))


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
    own = [
        c for c in game.companions if c.address == decisions.address and c.source.path != game.results.path
    ]
    own = [c for c in own if c.role is Role.CONTRACTS or not decisions.no_hands]
    several = len({companion.sections for companion in own}) > 1
    lines = [f"results: {game.results.shown}"]
    for companion in own:
        sections = f" for section {', '.join(companion.sections)}" if several and companion.sections else ""
        lines.append(f"{companion.role}{sections}: {companion.source.shown} ({companion.reason})")
    return tuple(dict.fromkeys(lines))
