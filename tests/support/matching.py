"""The files of invented games, as `read_source` would return them, without touching the disk."""

import datetime as dt
import hashlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from msgspec import structs

from acblmerge.model.boards import Board, Result
from acblmerge.model.cards import Deal
from acblmerge.model.contracts import Play
from acblmerge.model.events import Event
from acblmerge.model.games import Assembly, Game
from acblmerge.model.sources import (
    Authority,
    Content,
    DealtBoard,
    HandRecord,
    Layout,
    Pdf,
    Results,
    Role,
    Source,
    TableEntry,
    TableLog,
)


def source(path: str, content: Content, same_bytes_as: str = "") -> Source:
    return Source(Path(path), hashlib.sha256((same_bytes_as or path).encode()).hexdigest(), content)


def with_boards(event: Event, change: Callable[[Board], Board]) -> Event:
    groups = (replace(group, boards=tuple(map(change, group.boards))) for group in event.groups)
    return replace(event, groups=tuple(groups))


def as_scored(event: Event) -> Event:
    """Leave out what ACBLscore does not know: deals and contracts."""

    def bare(result: Result) -> Result:
        return structs.replace(result, play=None) if isinstance(result.play, Play) else result

    return with_boards(
        event, lambda b: structs.replace(b, results=tuple(map(bare, b.results)), deal=None, given_table=None)
    )


def results_file(path: str, *events: Event, layout: Layout = Layout.GAME_FILE) -> Source:
    authority = Authority.SCORING_PROGRAM if layout is Layout.GAME_FILE else Authority.PRINTOUT
    return replace(source(path, Results(layout, tuple(map(as_scored, events)))), authority=authority)


def entries_of(*events: Event) -> list[TableEntry]:
    entries = []
    for event in events:
        numbers = {entry.id: entry.number for entry in event.entries}
        for board in event.boards():
            for result in board.results:
                place = (result.section, result.table or 0, result.round or 0, board.number)
                entries.append(
                    TableEntry(*place, numbers[result.ns.entry], numbers[result.ew.entry], result.play)
                )
    return entries


def bws_file(
    path: str, entries: Iterable[TableEntry], *hands: HandRecord, date: dt.date | None = None
) -> Source:
    return source(path, TableLog(tuple(entries), date, hands))


def record(
    deals: Mapping[int, Deal], date: dt.date | None = None, sections: tuple[str, ...] = ()
) -> HandRecord:
    return HandRecord(tuple(DealtBoard(*board) for board in deals.items()), date, sections=sections)


def hands_file(path: str, deals: Mapping[int, Deal], date: dt.date | None = None) -> Source:
    return source(path, record(deals, date))


def pdf_file(path: str) -> Source:
    return source(path, Pdf())


def chosen(game: Game, role: Role) -> list[str]:
    return sorted({c.source.path.as_posix() for c in game.companions if c.role is role})


def deals_of(event: Event, group: int = 0) -> dict[int, Deal]:
    return {board.number: board.deal for board in event.groups[group].boards if board.deal}


def codes(holder: Game | Assembly) -> list[str]:
    return [problem.code for problem in holder.problems]


def message(holder: Game | Assembly, code: str) -> str:
    (text,) = (problem.message for problem in holder.problems if problem.code == code)
    return text


def as_archived(game: Game) -> list[Source]:
    """The files that were chosen for a game, in one folder under their own names."""
    files = {file.digest: file for file in (game.results, *(c.source for c in game.companions))}
    return [replace(file, path=Path("archive", file.path.name)) for file in files.values()]
