"""Field strength and team seeds, from masterpoint holdings."""

from collections.abc import Iterable
from dataclasses import replace
from math import exp, fsum, log

from msgspec import structs

from acblmerge.model.events import Event, Kind
from acblmerge.model.people import Player, Strength


def strength(players: Iterable[Player]) -> Strength | None:
    """Average the known holdings of ACBL members. Under one point counts as 1 in the geometric mean."""
    seats = list(players)
    holdings = [float(p.masterpoints) for p in seats if p.number and p.masterpoints is not None]
    if not any(holdings):
        # A club that keeps no holdings has 0 for everyone.
        return None
    return Strength(
        mean=fsum(holdings) / len(holdings),
        geometric_mean=exp(fsum(log(max(holding, 1)) for holding in holdings) / len(holdings)),
        players=len(holdings),
        left_out=len(seats) - len(holdings),
    )


def with_strength(event: Event) -> Event:
    """Fill in the field's strength and, for teams, each one's strength and seed."""
    field = strength(player for entry in event.entries for player in entry.players)
    if event.heading.kind is not Kind.TEAMS:
        return replace(event, field_strength=field)
    strengths = [strength(entry.players) for entry in event.entries]
    keys = [(s.geometric_mean, s.mean) for s in strengths if s]
    entries = tuple(
        structs.replace(entry, strength=s, seed=1 + sum(key > (s.geometric_mean, s.mean) for key in keys))
        if s
        else entry
        for entry, s in zip(event.entries, strengths, strict=True)
    )
    return replace(event, field_strength=field, entries=entries)
