"""The page on which every player, regular or not, can find herself and her partnerships."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from acblmerge.analysis.ranking import rank
from acblmerge.analysis.season.figures import SeasonFigures, alphabetical, ranking
from acblmerge.render.season.partnerships import MatrixRow, SessionRecord, full_names, record_of
from acblmerge.render.season.plain_files import SeasonStyle


@dataclass(frozen=True, slots=True)
class SeasonListRow:
    name: str
    record: SessionRecord | None  # None for someone who has played no matchpoint pairs
    masterpoints: Decimal | float
    note: str = ""  # tells namesakes apart
    place: int | None = None
    id: str = ""  # a player's public id, or a partnership's two
    path: str = ""  # a partnership's page, if it has one


@dataclass(frozen=True, slots=True)
class SeasonList:
    title: str
    noun: str
    items: Sequence[SeasonListRow]


def season_lists(season: SeasonFigures, rows: Sequence[MatrixRow], style: SeasonStyle) -> list[SeasonList]:
    lists = [*_player_lists(season, style), _partnership_list(season, rows)]
    return [listing for listing in lists if listing.items]


def _player_lists(season: SeasonFigures, style: SeasonStyle) -> list[SeasonList]:
    everyone, notes = season.everyone, style.notes
    people, minimum = season.ledger.people, season.minimum
    records = {people[n].person: record_of(season.players, n) for n in ranking(season.players).tolist()}
    # A hidden player keeps her place, so that nobody moves up.
    placed = {player.person: player for player in people}
    # A short record is not ranked: one lucky or unlucky game would put it at an end of the table.
    merits = {person: record.mean for person, record in records.items() if record.sessions >= minimum}
    places = {
        placing.key: placing.place for placing in rank(merits, full=style.full_rankings) if placing.named
    }

    def row(person: str) -> SeasonListRow:
        player, points = placed.get(person) or everyone[person], season.won.get(person, Decimal(0))
        return SeasonListRow(
            player.name,
            records.get(person),
            points,
            notes.get(person, ""),
            places.get(person),
            player.public_id,
        )

    others = sorted(
        (person for person in everyone if person not in places), key=lambda p: alphabetical(everyone[p])
    )
    title = "By average" if len(places) == len(merits) else "The upper half by average"
    return [
        SeasonList(
            title + (f", of those with at least {minimum} sessions" if minimum > 1 else ""),
            "Player",
            list(map(row, places)),
        ),
        SeasonList("Everyone else, by surname", "Player", list(map(row, others))),
    ]


def _partnership_list(season: SeasonFigures, rows: Sequence[MatrixRow]) -> SeasonList:
    names, pages = full_names(season.partners), {row.partnership.number: row.partnership.path for row in rows}
    repeated = sorted(
        (
            number
            for number, sessions in enumerate(season.partnerships.sessions.count.tolist())
            if sessions > 1
        ),
        key=lambda number: [alphabetical(player) for player in season.partners[number]],
    )
    items = []
    for number in repeated:
        record, ids = (
            record_of(season.partnerships, number),
            sorted(p.public_id for p in season.partners[number]),
        )
        anchor = "-".join(ids) if all(ids) else ""
        items.append(
            SeasonListRow(names[number], record, record.masterpoints, id=anchor, path=pages.get(number, ""))
        )
    return SeasonList("Partnerships that have played more than once", "Partnership", items)
