"""A roster's masterpoint holdings, and how they reach an event's players."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal

from msgspec import structs

from acblmerge.model.events import Event
from acblmerge.model.people import Player, name_key


@dataclass(frozen=True, slots=True)
class Member:
    number: str  # all-digit; "" if the roster gives none
    masterpoints: Decimal | None


@dataclass(frozen=True, slots=True)
class Roster:
    by_number: Mapping[str, Decimal]
    by_name: Mapping[str, Member] = field(default_factory=dict)  # by `name_key`; namesakes are left out


def with_holdings(event: Event, roster: Roster, *, override: bool) -> Event:
    """Fill in unknown holdings and, with `override`, replace the game file's too.

    A seat without a number is matched by name, if no one else in the roster or the event has that name.
    It then takes the member's number, so that it counts towards the field's strength.
    """
    seats = [player for entry in event.entries for player in entry.players]
    namesakes = Counter(name_key(player.name) for player in seats)
    seated_numbers = {player.number for player in seats} - {""}

    def updated(player: Player) -> Player:
        member = Member(player.number, roster.by_number.get(player.number))
        if not player.number:
            key = name_key(player.name)
            named = roster.by_name.get(key)
            if named and namesakes[key] == 1 and named.number not in seated_numbers:
                member = named
        keep = member.masterpoints is None or (player.masterpoints is not None and not override)
        return structs.replace(
            player, number=member.number, masterpoints=player.masterpoints if keep else member.masterpoints
        )

    return replace(
        event,
        entries=tuple(structs.replace(e, players=tuple(map(updated, e.players))) for e in event.entries),
    )
