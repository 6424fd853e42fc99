"""Look over a merged event for what a director would want to mend. Each check speaks once at most."""

from dataclasses import replace

from msgspec import structs

from acblmerge.merge.matching.fit import MANY_LEADS
from acblmerge.merge.matching.implied import is_possible
from acblmerge.merge.reversals import reversals
from acblmerge.model.boards import Board
from acblmerge.model.cards import Side
from acblmerge.model.contracts import LeadCheck, Play, check_lead
from acblmerge.model.events import Event, Kind
from acblmerge.model.phrases import board_list, counted, listed
from acblmerge.support.problems import Problems


def check_event(
    event: Event, where: str, problems: Problems, *, deals_fit: bool = True, program: str = "ACBLscore"
) -> None:
    """Warn of whatever looks wrong in an event.

    `where` names the file and the event. Deals that do not fit are no evidence against a result.
    """
    _check_scores(event, where, program, problems)
    _check_directions(event, where, program, problems, deals_fit)
    _check_missing(event, where, program, problems)
    _check_late(event, where, program, problems)
    _check_names(event, where, program, problems)


def _check_scores(event: Event, where: str, program: str, problems: Problems) -> None:
    # A split score is the director's own ruling, and a fouled board may have been turned round.
    found = []
    for board in event.boards():
        played = [r.ns for r in board.results if r.played_ns_score is not None and not r.foul_group]
        for outcome in (*played, *(o for o in board.unpaired if o.side is Side.NS)):
            if isinstance(outcome.score, int) and not is_possible(outcome.score, board.vulnerability):
                found.append(f"board {board.number}, pair {outcome.entry} ({outcome.score:+} for N-S)")
    if found:
        problems.warn(
            "score-impossible",
            f"{where}: no contract gives {'this score' if len(found) == 1 else 'these scores'} at the "
            f"board's vulnerability: {listed(found)}. Unless it is a ruling, correct it in {program}.",
        )


def _check_directions(event: Event, where: str, program: str, problems: Problems, deals_fit: bool) -> None:
    found = [
        f"board {board.number}, {result.ns.entry} against {result.ew.entry} ({why})"
        for board in event.boards()
        for result, why in reversals(board, board.deal if deals_fit else None)
    ]
    if found:
        problems.warn(
            "direction-reversed",
            f"{where}: the declarer or direction is probably reversed on {listed(found)}. "
            f"Ask the players, and correct the score in {program} if it went to the wrong side.",
        )


def without_idle_leads(event: Event, where: str, problems: Problems) -> Event:
    """Leave out every lead if most are impossible: the others are then right only by chance."""
    checks = [
        check_lead(board.deal, result.play.declarer, result.play.lead)
        for board in event.boards()
        for result in board.results
        if board.deal and isinstance(result.play, Play) and result.play.lead
    ]
    impossible = len(checks) - checks.count(LeadCheck.OK)
    if impossible < max(MANY_LEADS, len(checks) / 2):
        return event
    problems.warn(
        "leads-do-not-fit",
        f"{where}: {impossible} of the {len(checks)} opening leads are cards that the leader did not hold, "
        "so no leads are shown. Players may be keying in any card to get past the question.",
    )
    groups = (replace(group, boards=tuple(map(_without_leads, group.boards))) for group in event.groups)
    return replace(event, groups=tuple(groups))


def _without_leads(board: Board) -> Board:
    results = (
        structs.replace(r, play=replace(r.play, lead=None)) if isinstance(r.play, Play) else r
        for r in board.results
    )
    return structs.replace(board, results=tuple(results))


def _check_missing(event: Event, where: str, program: str, problems: Problems) -> None:
    boards_of: dict[tuple[str, str], list[int]] = {}
    for board in event.boards():
        for pairs in board.missing:
            boards_of.setdefault(pairs, []).append(board.number)
    if boards_of:
        count = sum(map(len, boards_of.values()))
        found = [f"{ns} against {ew} ({board_list(numbers)})" for (ns, ew), numbers in boards_of.items()]
        problems.warn(
            "results-missing",
            f"{where}: {counted(count, 'result')} never entered: {listed(found)}. "
            f"Enter the scores in {program}, or mark them as not played.",
        )


def _check_late(event: Event, where: str, program: str, problems: Problems) -> None:
    late = [board.number for board in event.boards() if board.has_late_play]
    if late:
        problems.note(
            "late-play",
            f"{where}: a late play on {board_list(late)} is still to be scored, so the page is marked "
            f"provisional. Add the game again once the score is in {program}.",
        )


def _check_names(event: Event, where: str, program: str, problems: Problems) -> None:
    unnamed = [
        entry.id for entry in event.entries if not entry.players or not all(p.name for p in entry.players)
    ]
    if unnamed:
        noun = {Kind.PAIRS: "pair", Kind.TEAMS: "team", Kind.INDIVIDUAL: "player"}[event.heading.kind]
        problems.warn(
            "players-unnamed",
            f"{where}: a name is missing for {noun}{'s' if len(unnamed) > 1 else ''} {listed(unnamed)}. "
            f"Enter the names in {program} and add the game again.",
        )
