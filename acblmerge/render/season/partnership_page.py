"""A partnership's page. It is made from their own games alone, so that other people's leave it unchanged."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from zlib import crc32

from acblmerge.analysis.season.averages import SessionAverages, partnership_averages
from acblmerge.analysis.season.ledger import make_ledger
from acblmerge.analysis.season.regulars import Regular
from acblmerge.analysis.season.selection import SeasonPart
from acblmerge.analysis.season.together import BoardTotals, PairMet, YearTogether, added_up
from acblmerge.model import paths
from acblmerge.model.phrases import fixed
from acblmerge.render.season.partnerships import Margin, SessionRecord, full_names, record_of
from acblmerge.render.season.plain_files import boards_file, seat_key
from acblmerge.render.section import SiteSection
from acblmerge.render.theme import Theme
from acblmerge.settings.values import SeasonOptions


@dataclass(frozen=True, slots=True)
class PartRecord:
    label: str
    record: SessionRecord
    table: str  # the address of their row in that part's table, if they have one


@dataclass(frozen=True, slots=True)
class BoardsAgainst:
    boards: int
    lead: Margin
    error: float | None  # None after one board

    @property
    def percent(self) -> Decimal:
        return 50 + self.lead.tenths


@dataclass(frozen=True, slots=True)
class Rival:
    key: str
    name: str
    total: BoardsAgainst
    parts: Sequence[tuple[str, Decimal, int]]  # label, percent and boards; none if they repeat the total
    seats: Sequence[str]  # what they go by in the monthly files of boards


def partnership_page(key: str) -> str:
    """Within the season's folder."""
    return f"partnerships/{key}.html"


def render_ways_in(
    theme: Theme, key: str, parts: Sequence[SeasonPart], standalone: bool = False
) -> paths.Files:
    """Make the partnership's address within each of these parts of the season lead to their page."""
    section, page = SiteSection(paths.SEASON, theme, standalone=standalone), partnership_page(key)
    for folder in (part.folder for part in parts if part.year):
        target = "../" * (folder.count("/") + 1) + page
        section.add_files({folder + page: theme.render("season/forward.html", target=target)})
    return section.files


def render_partnership(
    theme: Theme,
    regular: Regular,
    years: Sequence[YearTogether],
    options: SeasonOptions,
    standalone: bool = False,
) -> paths.Files:
    players = years[-1].pairs[regular.persons].players
    rivals = sorted(_rivals(years, regular), key=lambda r: (-r.total.lead.tenths, -r.total.boards, r.key))
    games = [game for year in years for game in year.games]
    # A browser may keep an old copy of a month's file. Its version changes only with these games.
    versions: dict[str, int] = {}
    first = crc32(" ".join(sorted(rival.key for rival in rivals)).encode())
    for game, checksum in zip(games, (each for year in years for each in year.checksums), strict=True):
        name = boards_file(game.heading.date)
        versions[name] = crc32(checksum.to_bytes(4), versions.get(name, first))
    section = SiteSection(paths.SEASON, theme, standalone=standalone)
    section.add_page(
        "partnership",
        partnership_page(regular.key),
        full_names([players])[0],
        "Their record, and how they have done against each regular partnership.",
        key=regular.key,
        players=players,
        record=record_of(partnership_averages(make_ledger(games)), 0),
        part_records=[_part_record(*each, regular) for year in years[::-1] for each in year.averages.items()],
        rivals=rivals,
        options=options,
        linked=not standalone,
        script_data={
            "keys": _seats([year.pairs[regular.persons] for year in years], regular.key),
            "opponents": {rival.key: [rival.total.boards, rival.seats] for rival in rivals},
            "files": [*versions.items()][::-1],
        },
    )
    return section.files


def _label(year: int | None, limited: bool | None) -> str:
    return f"{year}{'' if limited is None else ' limited' if limited else ' open'}"


def _part_record(part: SeasonPart, averages: SessionAverages, regular: Regular) -> PartRecord:
    table = f"../{part.folder}{paths.HOME}#pair-{regular.key}" if part in regular.parts else ""
    return PartRecord(_label(part.year, part.limited), record_of(averages, 0), table)


def _rivals(years: Sequence[YearTogether], regular: Regular) -> Iterator[Rival]:
    met = {
        key: by_year
        for persons, key in regular.rivals
        # Namesakes without numbers are taken for one person, who then seems to be on both sides.
        if set(persons).isdisjoint(regular.persons)
        and (by_year := {year.year: year.pairs[persons] for year in years if persons in year.pairs})
    }
    names = full_names([by_year[max(by_year)].players for by_year in met.values()])
    for (key, by_year), name in zip(met.items(), names, strict=True):
        total = added_up(totals for pair in by_year.values() for totals in pair.totals.values())
        parts = [
            (_label(year, limited), 50 + Decimal(fixed(round(totals.lead, 9), 1)), totals.boards)
            for year, pair in reversed(by_year.items())
            for limited, totals in _by_kind(pair)
        ]
        seats = _seats([*by_year.values()], key)
        yield Rival(
            key,
            name,
            BoardsAgainst(total.boards, Margin.of(total.lead), total.error),
            parts if len(parts) > 1 else (),
            seats,
        )


def _by_kind(pair: PairMet) -> list[tuple[bool | None, BoardTotals]]:
    """Return a year's totals, and those of its open and limited games if they met in both."""
    kinds = sorted(pair.totals.items()) if len(pair.totals) > 1 else []
    return [(None, added_up(pair.totals.values())), *kinds]


def _seats(years: Sequence[PairMet], key: str) -> list[str]:
    return [seat_key(*seat) for pair in years for seat in pair.seats] or [key]
