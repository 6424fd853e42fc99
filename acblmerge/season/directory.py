"""The page on which every player, regular or not, can find herself and her partnerships."""

from collections.abc import Sequence
from dataclasses import dataclass

from acblmerge.season.figures import Season, ranking
from acblmerge.season.names import alphabetical
from acblmerge.season.views import Record, Row, record_of


@dataclass(frozen=True, slots=True)
class Item:
    name: str
    record: Record
    public_id: str = ""  # a player's
    path: str = ""  # a partnership's page within the season's folder, if it has one


@dataclass(frozen=True, slots=True)
class Listing:
    title: str
    noun: str
    items: Sequence[Item]


def listings(season: Season, rows: Sequence[Row]) -> list[Listing]:
    people, sessions, minimum = season.ledger.people, season.players.sessions.count, season.minimum
    ranked = [number for number in ranking(season.players).tolist() if not people[number].hidden]
    # A short record is not ranked: one lucky or unlucky game would put it at an end of the table.
    others = sorted((n for n in ranked if sessions[n] < minimum), key=lambda n: alphabetical(people[n]))

    def players(title: str, numbers: Sequence[int]) -> Listing:
        items = [Item(people[n].name, record_of(season.players, n), people[n].public_id) for n in numbers]
        return Listing(title, "Player", items)

    found = [
        players(
            f"With at least {minimum} sessions, by average" if minimum > 1 else "By average",
            [number for number in ranked if sessions[number] >= minimum],
        ),
        players(f"With fewer than {minimum} sessions, by surname", others),
        _partnerships(season, rows),
    ]
    return [listing for listing in found if listing.items]


def _partnerships(season: Season, rows: Sequence[Row]) -> Listing:
    pages = dict(zip(season.shown.tolist(), (row.partnership.path for row in rows), strict=True))
    repeated = sorted(
        (number for number, sessions in enumerate(season.partnerships.sessions.count) if sessions > 1),
        key=lambda number: [alphabetical(player) for player in season.partners[number]],
    )
    items = [
        Item(season.names[n], record_of(season.partnerships, n), path=pages.get(n, "")) for n in repeated
    ]
    return Listing("Partnerships that have played more than once", "Partnership", items)
