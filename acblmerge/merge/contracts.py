"""Put the contracts and leads of BWS files beside the official scores."""

from collections.abc import Sequence
from dataclasses import replace

from msgspec import structs

from acblmerge.merge.matching.join import Meeting, known_parts
from acblmerge.merge.matching.table_logs import SectionLog
from acblmerge.model.boards import Board, Result
from acblmerge.model.contracts import PassOut, Play
from acblmerge.model.events import Event
from acblmerge.model.phrases import board_list, counted, event_name, listed
from acblmerge.model.scoring import ns_score
from acblmerge.support.problems import Problems


def with_contracts(event: Event, links: Sequence[SectionLog]) -> Event:
    """Add each contract that gives its official score. Scores and matchpoints are never changed."""
    if not links:
        return event
    by_board: dict[tuple[str, int], list[Meeting]] = {}
    for link, meeting in _best_meetings(links):
        by_board.setdefault((link.section.name, meeting.board), []).append(meeting)
    groups = []
    for group in event.groups:
        boards = (
            _with_meetings(
                board, [m for name in group.sections for m in by_board.get((name, board.number), ())]
            )
            for board in group.boards
        )
        groups.append(replace(group, boards=tuple(boards)))
    return replace(event, groups=tuple(groups))


def report_contracts(event: Event, links: Sequence[SectionLog], problems: Problems) -> None:
    """Say which contracts were left out, once for each file. `event` already has its contracts."""
    if not links:
        return
    boards = {(name, b.number): b for group in event.groups for name in group.sections for b in group.boards}
    disagreeing: dict[str, list[str]] = {}
    entered = set()
    for link, meeting in sorted(_best_meetings(links), key=lambda pair: pair[1].board):
        if meeting.entry.play is not None:
            entered.add((meeting.board, meeting.result.ns.entry))
        if meeting.comparable and not meeting.agrees and not isinstance(meeting.result.play, Play):
            detail = _disagreement(meeting, boards[link.section.name, meeting.board])
            disagreeing.setdefault(link.log.source.path.name, []).append(detail)
    for file, details in disagreeing.items():
        problems.warn(
            "contract-disagrees",
            f"{file}, {event_name(event)}: {counted(len(details), 'contract')} left out for not giving "
            f"the official score: {listed(details)}. If you corrected the score in ACBLscore, all is well; "
            "if not, check it there.",
        )
    bare = [
        board.number
        for board in event.boards()
        for result in board.results
        if result.played_ns_score and not result.play and (board.number, result.ns.entry) not in entered
    ]
    if bare and not all(link.log.source.events for link in links):
        files = listed(sorted({link.log.source.path.name for link in links}))
        problems.note(
            "contracts-missing",
            f"{files}, {event_name(event)}: no contract was entered for {counted(len(bare), 'score')}, "
            f"on {board_list(bare)}. The scores are shown alone.",
        )


def _best_meetings(links: Sequence[SectionLog]) -> list[tuple[SectionLog, Meeting]]:
    """Where two files have an entry for one result, take the fullest that gives its score."""
    if len({link.section.name for link in links}) == len(links):
        return [(link, meeting) for link in links for meeting in link.meetings]
    best: dict[object, tuple[SectionLog, Meeting]] = {}
    for link in links:
        for meeting in link.meetings:
            if meeting.key not in best or _worth(meeting) > _worth(best[meeting.key][1]):
                best[meeting.key] = (link, meeting)
    return list(best.values())


def _worth(meeting: Meeting) -> int:
    return len(known_parts(meeting.entry.play)) if meeting.agrees else 0


def _with_meetings(board: Board, meetings: list[Meeting]) -> Board:
    merged = {meeting.result: _with_play(meeting) for meeting in meetings}
    results = [merged.get(result, result) for result in board.results]
    unpaired = list(board.unpaired)
    for result in merged.values():
        if result.ns in unpaired and result.ew in unpaired:
            unpaired.remove(result.ns)
            unpaired.remove(result.ew)
            results.append(result)
    return structs.replace(board, results=tuple(results), unpaired=tuple(unpaired))


def _with_play(meeting: Meeting) -> Result:
    if meeting.result.play and len(known_parts(meeting.result.play)) >= _worth(meeting):
        return meeting.result
    if meeting.agrees:
        return structs.replace(meeting.result, play=meeting.entry.play)
    # Only a pass-out scores nothing, and some scoring units send it as an empty contract.
    if meeting.result.played_ns_score == 0:
        return structs.replace(meeting.result, play=PassOut())
    return meeting.result


def _disagreement(meeting: Meeting, board: Board) -> str:
    play, official = meeting.entry.play, meeting.result.played_ns_score
    where = f"board {board.number}, pair {meeting.result.ns.entry}"
    if not isinstance(play, Play):
        return f"{where} (a pass-out, but scored {official:+} for N-S)"
    entered = f"{play.contract} by {play.declarer.label}, {counted(play.tricks_taken, 'trick')}"
    score = ns_score(play, board.vulnerability)
    by_other_side = ns_score(replace(play, declarer=play.declarer.side.other), board.vulnerability)
    hint = "; the declarer or direction was probably reversed" if official in (by_other_side, -score) else ""
    return f"{where} ({entered}, is {score:+} for N-S, not {official:+}{hint})"
