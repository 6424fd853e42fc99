"""The sessions of one event, and its combined standings."""

from collections.abc import Sequence
from dataclasses import dataclass

from acblmerge.model import paths
from acblmerge.model.phrases import fixed, place, when
from acblmerge.model.summaries import Standing, Summary
from acblmerge.render.club.pages import club_page
from acblmerge.render.club.standings import is_stratified, score_text
from acblmerge.render.theme import Theme

_MOST_DAYS_APART = 35


@dataclass(frozen=True, slots=True)
class SessionScore:
    text: str
    path: str


@dataclass(frozen=True, slots=True)
class CombinedRow:
    standing: Standing  # in the latest session
    places: str
    sessions: tuple[SessionScore | None, ...]
    total: str


def linked_sessions(summaries: Sequence[Summary]) -> list[list[Summary]]:
    """Find the events of which two or more sessions are present.

    Nothing in a game file names the other session, and the event's name often changes with it. So the
    next session is one of the same club, soon after, in which most entrants are the same.
    """
    chains: list[list[Summary]] = []
    for summary in summaries:
        if summary.heading.session_count > 1:
            shares = [(_share_continuing(chain[-1], summary), index) for index, chain in enumerate(chains)]
            share, index = max(shares, default=(0.0, 0))
            if share > 0.5:
                chains[index].append(summary)
            else:
                chains.append([summary])
    return [chain for chain in chains if len(chain) > 1]


def combined_page(sessions: Sequence[Summary]) -> str:
    return f"sessions/{sessions[0].address}.html"


def render_combined(theme: Theme, sessions: Sequence[Summary]) -> paths.Files:
    heading, rows = sessions[-1].heading, combined_rows(sessions)
    title = f"{heading.name}: combined standings"
    return club_page(
        theme, "sessions", combined_page(sessions), title, when(heading), sessions=sessions, rows=rows
    )


def combined_rows(sessions: Sequence[Summary]) -> list[CombinedRow]:
    """Totals and overall ranks are the ones that ACBLscore stored with the latest session."""
    latest = sessions[-1]
    stratified = is_stratified(latest)
    by_people = [{_people(standing): standing for standing in session.standings} for session in sessions[:-1]]
    rows = []
    for standing in sorted(latest.standings, key=lambda s: (s.total is None, -(s.total or 0))):
        earlier = [known.get(_people(standing)) if _people(standing) else None for known in by_people]
        scores = tuple(
            SessionScore(score_text(own, session.heading), paths.scorecard(session.address, own.id))
            if own
            else None
            for session, own in zip(sessions, (*earlier, standing), strict=True)
        )
        places = ", ".join(
            place(r) + (f" in {r.stratum}" if stratified else "") for r in standing.overall_ranks
        )
        rows.append(
            CombinedRow(standing, places, scores, "" if standing.total is None else fixed(standing.total))
        )
    return rows


def _share_continuing(earlier: Summary, later: Summary) -> float:
    before, after = earlier.heading, later.heading
    follows = (
        (before.club_number, before.kind, before.session_count)
        == (after.club_number, after.kind, after.session_count)
        and before.session_number + 1 == after.session_number
        and (after.date - before.date).days <= _MOST_DAYS_APART
    )
    if not follows or not later.standings:
        return 0.0
    entrants = set(map(_people, earlier.standings)) - {frozenset()}
    return sum(_people(standing) in entrants for standing in later.standings) / len(later.standings)


def _people(standing: Standing) -> frozenset[str]:
    return frozenset(player.person for player in standing.players if player.person)
