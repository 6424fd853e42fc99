"""A standing in a few words, for pages that list many games."""

from collections.abc import Iterable
from dataclasses import dataclass

from acblmerge.model.entries import Rank
from acblmerge.model.events import Heading, Scoring
from acblmerge.model.phrases import fixed, place
from acblmerge.model.summaries import Standing, Summary

_COLORS = ("black", "silver", "red", "gold", "platinum")
_UNITS = {Scoring.IMPS: " IMPs", Scoring.VICTORY_POINTS: " VP"}


@dataclass(frozen=True, slots=True)
class ListedWinner:
    title: str
    standing: Standing
    score: str


def colors_in_order(colors: Iterable[str]) -> list[str]:
    """Each once, from black to platinum. An award whose colour the source does not give comes last."""
    return sorted(set(colors), key=lambda c: (_COLORS.index(c) if c in _COLORS else len(_COLORS), not c, c))


def color_name(color: str) -> str:
    return color.title() or "Other"


def score_text(standing: Standing, heading: Heading) -> str:
    """This session's percentage, or its score where the scoring gives none."""
    if standing.percent is not None:
        scratch = standing.scratch_percent
        differs = scratch is not None and scratch != standing.percent
        return f"{fixed(standing.percent)}%" + (f" ({fixed(scratch or 0)}% scratch)" if differs else "")
    if standing.score is None or heading.scoring is Scoring.KNOCKOUT:
        return ""
    return fixed(standing.score).removesuffix(".00") + _UNITS.get(heading.scoring, "")


def best_place(standing: Standing, summary: Summary) -> str:
    """The best of the stored ranks: `1st overall`, `2nd N-S in B`. At equal places, overall comes first."""
    ranks = [(rank, "overall") for rank in standing.overall_ranks]
    ranks += [(rank, standing.side.label if standing.side else "") for rank in standing.section_ranks]
    if not ranks:
        return ""
    rank, where = min(ranks, key=lambda item: item[0].first)
    heading, stratum = summary.heading, f"in {rank.stratum}" if summary.stratified else ""
    words = [place(rank), where, stratum]
    if where == "overall" and heading.session_number < heading.session_count:
        words = [place(rank), stratum, f"after session {heading.session_number}"]
    elif where != "overall" and heading.session_count > 1:
        words.append(f"in session {heading.session_number}")
    return " ".join(filter(None, words))


def winners(summary: Summary) -> list[ListedWinner]:
    """Those ranked first in the top stratum: overall if there are overall ranks, else in each direction."""
    heading = summary.heading
    top = top_stratum(summary)

    def first(ranks: tuple[Rank, ...]) -> bool:
        return any(rank.first == 1 and rank.stratum == top for rank in ranks)

    if overall := [standing for standing in summary.standings if first(standing.overall_ranks)]:
        title = overall_title(heading)
        # After a later session the rank is for the whole event, so one session's percentage would mislead.
        whole = heading.session_number > 1
        return [ListedWinner(title, s, "" if whole else score_text(s, heading)) for s in overall]
    several = len({standing.section for standing in summary.standings}) > 1
    leaders = [standing for standing in summary.standings if first(standing.section_ranks)]
    leaders.sort(key=lambda standing: (standing.section, standing.side != "NS"))
    return [ListedWinner(_where(s, several), s, score_text(s, heading)) for s in leaders] or _top_scores(
        summary
    )


def overall_title(heading: Heading) -> str:
    """Words for the first overall that are still true when the event has ended."""
    if heading.session_number >= heading.session_count:
        return "Overall"
    return "Session 1" if heading.session_number == 1 else f"After {heading.session_number} sessions"


def _top_scores(summary: Summary) -> list[ListedWinner]:
    """For a game that ACBLscore did not rank."""
    scores = [(s, s.score if s.percent is None else s.percent) for s in summary.standings]
    best = max((score for _, score in scores if score), default=None)
    return [
        ListedWinner("Top score", standing, score_text(standing, summary.heading))
        for standing, score in scores
        if best and score == best and summary.heading.scoring is not Scoring.KNOCKOUT
    ]


def top_stratum(summary: Summary) -> str:
    """Return the highest stratum's letter: the first in which the best score is ranked."""
    ranked = [s for s in summary.standings if s.section_ranks or s.overall_ranks]
    firsts = {(s.overall_ranks or s.section_ranks)[0].stratum for s in ranked}
    lower = {
        rank.stratum for s in ranked for ranks in (s.section_ranks, s.overall_ranks) for rank in ranks[1:]
    }
    return min(firsts - lower, default="")


def _where(standing: Standing, several_sections: bool) -> str:
    parts = (standing.section if several_sections else "", standing.side.label if standing.side else "")
    return " ".join(filter(None, parts)) or "1st"
