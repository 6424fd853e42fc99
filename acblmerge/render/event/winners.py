"""The masterpoint winners, and what each award was for."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

from acblmerge.analysis.places import merit
from acblmerge.model.entries import Award, Entry, Rank
from acblmerge.model.events import Event
from acblmerge.model.phrases import fixed, place
from acblmerge.render.event.names import Label, Names
from acblmerge.render.event.notation import listed, trimmed
from acblmerge.render.event.standings import award_text, result_column


@dataclass(frozen=True, slots=True)
class Winner:
    label: Label
    result: str
    basis: str  # such as `1st OA` or `3/4th SB`
    points: str
    colors: str
    explanation: str


def winners(event: Event, names: Names) -> tuple[Winner, ...]:
    result = result_column(event)
    awarded = (entry for entry in event.entries if award_text(entry))
    return tuple(
        Winner(
            label=names[entry.id],
            result=result.text(entry),
            basis=_basis(entry),
            points=award_text(entry),
            colors=colors_text(entry.awards),
            explanation=explanation(event, entry),
        )
        for entry in sorted(awarded, key=lambda entry: (merit(entry), entry.masterpoints), reverse=True)
    )


def award_summaries(event: Event) -> dict[str, tuple[str, str]]:
    """For the standings, by entry id: what it won and why, as `0.84 black` and `4th overall in B`."""
    return {
        entry.id: (points, _reason_summary(event, entry))
        for entry in event.entries
        if (points := _points_summary(entry))
    }


def _points_summary(entry: Entry) -> str:
    if entry.national_points:
        return f"{trimmed(entry.national_points)} national points"
    colors = {award.color for award in entry.awards}
    unit = (len(colors) == 1 and colors.pop()) or "masterpoints"
    return award_text(entry) and f"{award_text(entry)} {unit}"


def _reason_summary(event: Event, entry: Entry) -> str:
    stratified, top = len(event.strata) > 1, event.strata[0].letter if event.strata else ""
    return ", ".join(
        place(rank)
        + (" overall" if basis.startswith("O") else "")
        + (f" in {rank.stratum}" if stratified and rank.stratum != top else "")
        for basis, rank in _awarded_ranks(entry).items()
        if rank and basis != f"S{top}"
    )


def colors_text(awards: Iterable[Award]) -> str:
    """`black`, or `0.90 black + 0.11 red`."""
    by_color: defaultdict[str, Decimal] = defaultdict(Decimal)
    for award in awards:
        by_color[award.color] += award.points
    if len(by_color) == 1:
        return next(iter(by_color))
    return " + ".join(f"{fixed(points)}\xa0{color}".strip() for color, points in by_color.items())


def rank_in_words(event: Event, entry: Entry) -> str:
    """Say what earned the masterpoints, where the place in the field does not."""
    stratified = len(event.strata) > 1
    same_as_place = f"S{event.strata[0].letter}" if event.strata else ""
    reasons = [
        f"{place(rank)} {'overall' if basis.startswith('O') else 'in the section'}"
        + (f" in strat {rank.stratum}" if stratified else "")
        for basis, rank in _awarded_ranks(entry).items()
        if rank and basis != same_as_place
    ]
    return f"Ranked {listed(reasons)}." if reasons else ""


def sessions_in_words(event: Event, entry: Entry) -> str:
    sessions = explanation(event, entry)
    return sessions and f"Masterpoints: {sessions[0].lower()}{sessions[1:]}"


def explanation(event: Event, entry: Entry) -> str:
    """Say so where an award does not come from this session's result alone."""
    if event.heading.session_number < 2 or not entry.awards:
        return ""
    two = event.heading.session_number == 2
    earlier = "the first session" if two else "earlier sessions"
    if overall := _points(award for award in entry.awards if award.basis.startswith("O")):
        total = "" if entry.total is None else f" of {fixed(entry.total)}"
        reason = f"the total{total} over {'both' if two else 'all'} sessions"
        if rest := entry.masterpoints - overall:
            return f"{fixed(overall)} for {reason}, and {fixed(rest)} for section ranks in them."
        return f"For {reason}."
    before, now = _points(entry.earlier_awards), _points(entry.session_awards)
    if before == entry.masterpoints and not now:
        return f"Won in {earlier}."
    if before and before + now == entry.masterpoints:
        return f"{fixed(before)} from {earlier} and {fixed(now)} from this one."
    return ""


def _points(awards: Iterable[Award]) -> Decimal:
    return sum((award.points for award in awards), Decimal(0))


def _basis(entry: Entry) -> str:
    ranks = _awarded_ranks(entry).items()
    return ", ".join(f"{place(rank)}\xa0{basis}" if rank else basis for basis, rank in ranks)


def _awarded_ranks(entry: Entry) -> dict[str, Rank | None]:
    # A section award carried from an earlier session was for a rank that this session's file does not hold.
    carried = {a.basis for a in entry.earlier_awards} - {a.basis for a in entry.session_awards}
    ranks = {f"S{rank.stratum}": rank for rank in entry.section_ranks if f"S{rank.stratum}" not in carried}
    ranks |= {f"O{rank.stratum}": rank for rank in entry.overall_ranks}
    return {award.basis: ranks.get(award.basis) for award in entry.awards if award.basis}
