"""An event of matches checked against itself. Each phrase yielded names a discrepancy."""

from collections.abc import Iterator
from decimal import Decimal

from acblmerge.model.entries import Entry, Match
from acblmerge.model.events import Event, Scoring

_Meetings = dict[tuple[str, int, int], list[Match]]  # by section, team and opponent


def match_discrepancies(event: Event) -> Iterator[str]:
    meetings: _Meetings = {}
    for team in event.entries:
        for match in team.matches:
            if match.opponent is not None:
                meetings.setdefault((team.section, team.number, match.opponent), []).append(match)
    for (section, number, opponent), ours in meetings.items():
        theirs = meetings.get((section, opponent, number), [])
        if number == opponent or len(ours) != len(theirs) or not all(map(_agree, ours, theirs)):
            yield f"{section}{number} and {section}{opponent} do not agree about their match"
    for team in event.entries:
        if not _adds_up(team, event.heading.scoring):
            yield f"the matches of {team.id} do not add up to its score"


def _agree(ours: Match, theirs: Match) -> bool:
    return (
        ours.imps == -theirs.imps
        and ours.boards == theirs.boards
        # A three-way can run over two rounds, and each team may list its two matches in either order.
        and abs(ours.round - theirs.round) <= 1
        and (ours.imps <= 0 or ours.wins >= theirs.wins)
        and ours.wins <= 1
    )


def _adds_up(team: Entry, scoring: Scoring) -> bool:
    if scoring is Scoring.KNOCKOUT or not team.matches:
        return True  # no total decides a knockout, and a club may type in totals alone
    victory_points = sum((match.victory_points for match in team.matches), Decimal(0))
    earned = team.wins if scoring is Scoring.WIN_LOSS else victory_points
    # In a later session, the list may hold the earlier session's matches too.
    return any(score is not None and score - team.adjustment == earned for score in (team.score, team.total))
