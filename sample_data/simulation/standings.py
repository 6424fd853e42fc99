"""Ranks as ACBLscore gives them, and masterpoint awards of about the usual size."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from msgspec import structs

from acblmerge.model.entries import Award, Entry, Rank
from acblmerge.model.events import Event, Kind, Stratum
from sample_data.simulation.scoring import rounded

_COLORS = {"stac": ("silver",), "sectional": ("silver",), "regional": ("red",), "nap club": ("red", "black")}
_MOST_OVERALL_PLACES = 6

Placing = tuple[Rank, Decimal]  # with the masterpoints that it is worth


def with_standings(event: Event) -> Event:
    """Rank the top 40% of each stratum. An entry is paid for its best placing only."""
    heading = event.heading
    section: dict[str, list[Placing]] = {}
    if heading.kind is not Kind.TEAMS:
        for field in _section_fields(event):
            section |= _placings(event.strata, field, lambda e: e.score or Decimal(0), _section_awards)
    overall: dict[str, list[Placing]] = {}
    if heading.kind is Kind.TEAMS or heading.session_count > 1 or event.rating.lower() != "club masterpoint":
        overall = _placings(event.strata, event.entries, lambda e: e.total or Decimal(0), _overall_awards)
    colors = _COLORS.get(event.rating.lower(), ("black",))
    finished = heading.session_number == heading.session_count
    entries = []
    for entry in event.entries:
        in_section, in_event = section.get(entry.id, []), overall.get(entry.id, [])
        session_awards = _award("S", in_section, colors)
        by_sessions = (*entry.earlier_awards, *session_awards)
        by_overall = _award("O", in_event, colors) if finished else ()
        entries.append(
            structs.replace(
                entry,
                section_ranks=tuple(rank for rank, _ in in_section),
                overall_ranks=tuple(rank for rank, _ in in_event),
                session_awards=session_awards,
                awards=max(by_sessions, by_overall, key=lambda awards: sum(a.points for a in awards)),
            )
        )
    return replace(event, entries=tuple(entries))


def _section_fields(event: Event) -> Iterator[list[Entry]]:
    """Yield the entries that compete for the same section ranks."""
    for names in dict.fromkeys(tuple(sorted((s.name, *s.ranked_with))) for s in event.sections):
        entries = [entry for entry in event.entries if entry.section in names]
        for side in dict.fromkeys(entry.side for entry in entries):
            yield [entry for entry in entries if entry.side is side]


def _placings(
    strata: Sequence[Stratum],
    field: Sequence[Entry],
    score: Callable[[Entry], Decimal],
    scale: Callable[[int], list[Decimal]],
) -> dict[str, list[Placing]]:
    placings: dict[str, list[Placing]] = {}
    for position, stratum in enumerate(strata):
        letters = [lower.letter for lower in strata[position:]]
        rivals = [entry for entry in field if entry.eligible and entry.stratum in letters]
        if position and len(rivals) < 3:
            continue
        awards = scale(len(rivals))
        factor = Decimal("0.8") if stratum.limit else Decimal(1)
        scores = sorted(map(score, rivals), reverse=True)
        for entry in rivals:
            above, level = scores.index(score(entry)), scores.count(score(entry))
            if above < len(awards):
                shared = rounded(factor * sum(awards[above : above + level]) / level)
                rank = Rank(stratum.letter, above + 1, above + level)
                placings.setdefault(entry.id, []).append((rank, shared))
    return placings


def _depth(entries: int) -> int:
    return max(1, round(0.4 * entries))


def _section_awards(entries: int) -> list[Decimal]:
    first = min(Decimal(entries) / 10, Decimal("1.5"))
    percents = (100, 70, 50, 35, *(100 // place for place in range(5, entries + 1)))
    return [first * percent / 100 for percent in percents[: _depth(entries)]]


def _overall_awards(entries: int) -> list[Decimal]:
    first = 1 + Decimal(entries) / 10
    return [first * Decimal("0.75") ** place for place in range(min(_depth(entries), _MOST_OVERALL_PLACES))]


def _award(kind: str, placings: Sequence[Placing], colors: Sequence[str]) -> tuple[Award, ...]:
    if not placings:
        return ()
    rank, points = max(placings, key=lambda placing: placing[1])
    share = rounded(points / len(colors))
    amounts = [share] * (len(colors) - 1) + [points - share * (len(colors) - 1)]
    return tuple(
        Award(amount, color, kind + rank.stratum) for amount, color in zip(amounts, colors, strict=True)
    )
