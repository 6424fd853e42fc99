"""Each race as a table in words and figures."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

from acblmerge.analysis.improvement import Gain
from acblmerge.analysis.races import (
    BIG_GAME,
    BRACKET_LIMITS,
    AverageRace,
    PlayerAverage,
    Races,
    Totals,
    WeeklyGame,
)
from acblmerge.analysis.ranking import Placing
from acblmerge.model.people import Player
from acblmerge.model.phrases import MONTHS, WEEKDAYS, fixed, ordinal
from acblmerge.render.club.standings import color_name, colors_in_order

Key = TypeVar("Key")


class RaceRow(NamedTuple):
    players: tuple[Player, ...]
    cells: tuple[str, ...]  # the first is the figure that the race is about
    place: int = 0  # 0 where none is printed
    tied: bool = False
    anchor: str = ""  # of the games behind the figure, where the page has them

    @property
    def place_text(self) -> str:
        return f"{'tied ' if self.tied else ''}{ordinal(self.place)}" if self.place else ""


@dataclass(frozen=True, slots=True)
class RaceTable:
    anchor: str
    title: str
    label: str  # says what it is away from its heading, as on a player's page
    columns: tuple[str, ...]
    rows: Sequence[RaceRow]  # those who are named
    unnamed: Sequence[RaceRow]  # shown only to the player herself, and never with a place
    note: str = ""
    entrant: str = "Player"
    path: str = ""  # of a page of its own
    family: str = ""  # the heading of the many like it, under which past winners are folded

    @property
    def leaders(self) -> list[tuple[Player, ...]]:
        return [row.players for row in self.rows if row.place == 1]

    @property
    def unnamed_cells(self) -> dict[str, tuple[str, ...]]:
        """By public id, in an order that gives no place away. Of a player's partnerships, the best."""
        cells = {player.public_id: row.cells for row in reversed(self.unnamed) for player in row.players}
        return {public_id: cells[public_id] for public_id in sorted(cells) if public_id}


@dataclass(frozen=True, slots=True)
class RaceTables:
    masterpoints: RaceTable
    brackets: Sequence[RaceTable]
    averages: Sequence[RaceTable]
    others: Sequence[RaceTable]

    def __iter__(self) -> Iterator[RaceTable]:
        yield from (self.masterpoints, *self.brackets, *self.averages, *self.others)


def race_tables(races: Races) -> RaceTables:
    brackets = [
        replace(
            masterpoints_table(races.totals, placings),
            anchor=f"bracket-{_lowest(number)}",
            title=_bracket(number),
            label=f"Masterpoints, bracket {_bracket(number)}",
            note="",
            family="Masterpoints by bracket",
        )
        for number, placings in races.brackets.items()
        if placings
    ]
    masterpoints = masterpoints_table(races.totals, races.masterpoints)
    # Where no game awards any, as overseas, nobody is told that she has none.
    cells = (fixed(0), *[""] * len(masterpoints.columns[1:]))
    nothing = [RaceRow((t.player,), cells) for t in races.totals if masterpoints.rows and not t.masterpoints]
    return RaceTables(
        masterpoints=replace(masterpoints, unnamed=[*masterpoints.unnamed, *nothing]),
        brackets=brackets,
        averages=[
            replace(_average_table(race), family="Best average in each weekly game")
            for race in races.averages
        ],
        others=[table for table in _other_tables(races) if table.rows or table.anchor == "improved"],
    )


def masterpoints_table(everyone: Sequence[Totals], placings: Sequence[Placing[Totals]]) -> RaceTable:
    """Make the masterpoint race's table, with a column for each color if several were awarded."""
    colors = colors_in_order(color for each in everyone for color in each.colors)

    def won(each: Totals) -> RaceRow:
        by_color = (fixed(each.colors[color]) if color in each.colors else "" for color in colors)
        return RaceRow((each.player,), (fixed(each.masterpoints), *(by_color if len(colors) > 1 else ())))

    columns = ("Total", *map(color_name, colors)) if len(colors) > 1 else ("Total",)
    note = f"All are {colors[0]}." if len(colors) == 1 and colors[0] else ""
    return race_table("masterpoints", "Masterpoints", columns, placings, won, note)


def weekly_game_name(game: WeeklyGame) -> str:
    """`Saturday afternoon, 0-300`."""
    day = f"{WEEKDAYS[game.weekday]} {game.time_of_day or ''}".strip()
    return day if game.limit is None else f"{day}, 0-{game.limit:,}"


def race_table(
    anchor: str,
    title: str,
    columns: tuple[str, ...],
    placings: Sequence[Placing[Key]],
    row: Callable[[Key], RaceRow],
    note: str = "",
) -> RaceTable:
    named = [RaceRow(*row(each.key)[:2], each.place, each.tied) for each in placings if each.named]
    unnamed = [row(each.key) for each in placings if not each.named]
    return RaceTable(anchor, title, title, columns, named, unnamed, note)


def _average_table(race: AverageRace) -> RaceTable:
    def row(each: PlayerAverage) -> RaceRow:
        return RaceRow((each.player,), (f"{fixed(each.average)}%", str(each.games)))

    game, title = race.game, weekly_game_name(race.game)
    anchor = "-".join(str(part).lower() for part in (WEEKDAYS[game.weekday], *game[1:]) if part)
    note = f"At least {race.least} of its {race.held} games."
    table = race_table(anchor, title, ("Average", "Games"), race.placings, row, note)
    return replace(table, label=f"Average, {title}")


def _other_tables(races: Races) -> Iterator[RaceTable]:
    def gain(each: Gain) -> RaceRow:
        since = f"{MONTHS[each.since.month - 1]} {each.since.day}" if each.since else races.period.year - 1
        return RaceRow((each.player,), (f"+{fixed(each.points, 1)}%", str(since), str(each.games)))

    yield race_table(
        "big-games",
        f"{BIG_GAME}% games",
        ("Games", "Best"),
        races.big_games,
        lambda each: RaceRow((each.player,), (str(each.big_games), f"{fixed(each.best or 0)}%")),
    )
    if not races.period.month:
        note = (
            "A gain in average, with the same partner in the same weekly game, that luck cannot explain."
            if races.improved
            else "Nobody has gained more than luck could explain. It takes many games to tell."
        )
        yield race_table("improved", "Most improved", ("Gain", "Since", "Games"), races.improved, gain, note)
    yield race_table(
        "slams",
        "Slams bid and made",
        ("Slams", "Games"),
        races.slams,
        lambda each: RaceRow((each.player,), (str(each.slams), str(each.games))),
    )
    yield race_table(
        "games",
        "Most games played",
        ("Games",),
        races.attendance,
        lambda each: RaceRow((each.player,), (str(each.games),)),
    )


def _lowest(bracket: int) -> int:
    return BRACKET_LIMITS[bracket - 1] if bracket else 0


def _bracket(number: int) -> str:
    if number == len(BRACKET_LIMITS):
        return f"{_lowest(number):,} and over"
    return f"{_lowest(number):,} to {BRACKET_LIMITS[number]:,}"
