"""The sessions of one event, and its combined standings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from acblmerge.analysis.careers import DAYS_BETWEEN_SESSIONS
from acblmerge.analysis.ranking import rank
from acblmerge.model import paths
from acblmerge.model.events import Scoring
from acblmerge.model.phrases import fixed, listed, ordinal, place, when
from acblmerge.model.summaries import Standing, Summary
from acblmerge.render.club.pages import club_page
from acblmerge.render.club.standings import score_text, top_stratum
from acblmerge.render.theme import Theme


@dataclass(frozen=True, slots=True)
class SessionScore:
    number: int
    text: str
    path: str


@dataclass(frozen=True, slots=True)
class CombinedRow:
    standing: Standing  # in the latest session that it played
    sessions: Sequence[SessionScore]
    position: str = ""
    percent: str = ""
    total: str = ""
    places: str = ""  # the stored ranks, where they say more than the position
    remark: str = ""


# One entrant's standing in each session that it played.
_Run = list[tuple[Summary, Standing]]


def linked_sessions(summaries: Sequence[Summary]) -> list[list[Summary]]:
    """Find the events of which two or more sessions are present.

    Nothing in a game file names the other session, and the event's name often changes with it. So the
    next session is one of the same club, soon after, in which most entrants are the same.
    """
    chains: list[list[Summary]] = []
    recent: list[list[Summary]] = []
    for summary in summaries:
        if summary.heading.session_count > 1:
            date = summary.heading.date
            recent = [c for c in recent if (date - c[-1].heading.date).days <= DAYS_BETWEEN_SESSIONS]
            shares = [(_share_continuing(chain[-1], summary), index) for index, chain in enumerate(recent)]
            share, index = max(shares, default=(0.0, 0))
            if share > 0.5:
                recent[index].append(summary)
            else:
                chains.append([summary])
                recent.append(chains[-1])
    return [chain for chain in chains if len(chain) > 1]


def combined_page(sessions: Sequence[Summary]) -> str:
    return f"sessions/{sessions[0].address}.html"


def combined_pages(chains: Sequence[Sequence[Summary]]) -> dict[str, str]:
    """Map the address of each session that has combined standings to their page."""
    return {session.address: combined_page(chain) for chain in chains for session in chain}


def combined_pages_by_person(chains: Sequence[Sequence[Summary]]) -> dict[str, dict[str, str]]:
    """The same, for the sessions that each person played."""
    found: dict[str, dict[str, str]] = {}
    for chain in chains:
        for session in chain:
            for person in frozenset[str]().union(*map(_people, session.standings)):
                found.setdefault(person, {})[session.address] = combined_page(chain)
    return found


def render_combined(theme: Theme, sessions: Sequence[Summary], notes: Mapping[str, str]) -> paths.Files:
    heading, rows = sessions[-1].heading, _combined_rows(sessions)
    path, title = combined_page(sessions), f"{heading.name}: combined standings"
    return club_page(theme, "sessions", path, title, when(heading), sessions=sessions, rows=rows, notes=notes)


def _combined_rows(sessions: Sequence[Summary]) -> list[CombinedRow]:
    """Those in the latest session, by the totals that ACBLscore stored with it, and then those who left."""
    latest = sessions[-1]
    runs = sorted(_runs(sessions), key=lambda run: (run[-1][1].total is None, -(run[-1][1].total or 0)))
    positions = _positions(latest)
    rows = []
    for run in sorted(runs, key=lambda run: -run[-1][0].heading.session_number):
        session, standing = run[-1]
        scores = [
            SessionScore(
                s.heading.session_number,
                score_text(in_session, s.heading),
                paths.scorecard(s.address, in_session.id),
            )
            for s, in_session in run
        ]
        numbers = listed([str(score.number) for score in scores])
        remark = f"Played session{'s' * (len(run) > 1)} {numbers} only" if len(run) < len(sessions) else ""
        if session is not latest:
            rows.append(CombinedRow(standing, scores, remark=remark))
            continue
        places = ", ".join(f"{place(r)} in {r.stratum}" for r in standing.overall_ranks if latest.stratified)
        total = "" if standing.total is None else fixed(standing.total)
        position = positions.get(standing.id, "")
        rows.append(CombinedRow(standing, scores, position, _percent(run), total, places, remark))
    return rows


def _runs(sessions: Sequence[Summary]) -> list[_Run]:
    """Follow each entrant through the sessions, under a new number or with a substitute."""
    runs: list[_Run] = []
    for session in sessions:
        waiting, newcomers = list(runs), list(session.standings)
        for same in (_same_people, _someone_in_common, _carries_over):
            for standing in list(newcomers):
                found = [n for n, run in enumerate(waiting) if same(run[-1][1], standing)]
                if len(found) == 1:
                    waiting.pop(found[0]).append((session, standing))
                    newcomers.remove(standing)
        runs += ([(session, standing)] for standing in newcomers)
    return runs


def _same_people(earlier: Standing, later: Standing) -> bool:
    return bool(_people(later)) and _people(earlier) == _people(later)


def _someone_in_common(earlier: Standing, later: Standing) -> bool:
    return bool(_people(earlier) & _people(later)) and later.total != later.score


def _carries_over(earlier: Standing, later: Standing) -> bool:
    return bool(earlier.total) and (later.total or 0) - (later.score or 0) == earlier.total


def _positions(latest: Summary) -> dict[str, str]:
    """By total. Where that would contradict a stored overall rank, only the stored ranks are given."""
    top = top_stratum(latest)
    stored = {s.id: r for s in latest.standings for r in s.overall_ranks if r.stratum == top}
    totals = {s.id: s.total for s in latest.standings if s.eligible and s.total is not None}
    counted = {each.key: each for each in rank(totals, full=True)}
    agree = latest.heading.scoring is not Scoring.KNOCKOUT and all(
        entry in counted and counted[entry].place == stored_rank.first
        for entry, stored_rank in stored.items()
    )
    positions = {entry: "tied " * each.tied + ordinal(each.place) for entry, each in counted.items() if agree}
    return positions | {e: "tied " * (r.last > r.first) + ordinal(r.first) for e, r in stored.items()}


def _percent(run: _Run) -> str:
    """Of the matchpoints on offer in the sessions played. A session's perfect score is a whole number."""
    if any(standing.percent is None for _, standing in run):
        return ""
    sessions = [(standing.score, standing.percent or Decimal(0)) for _, standing in run]
    if not all(score and percent for score, percent in sessions):
        return f"{fixed(sum(percent for _, percent in sessions) / len(run))}%"
    perfect = sum(round(100 * score / percent) for score, percent in sessions if score)
    return f"{fixed(100 * sum(score for score, _ in sessions if score) / Decimal(perfect or 1))}%"


def _share_continuing(earlier: Summary, later: Summary) -> float:
    before, after = earlier.heading, later.heading
    follows = (before.club_number, before.kind, before.session_count, before.session_number + 1) == (
        after.club_number,
        after.kind,
        after.session_count,
        after.session_number,
    )
    if not follows or not later.standings:
        return 0.0
    entrants = set(map(_people, earlier.standings)) - {frozenset()}
    return sum(_people(standing) in entrants for standing in later.standings) / len(later.standings)


def _people(standing: Standing) -> frozenset[str]:
    return frozenset(player.person for player in standing.players if player.person)
