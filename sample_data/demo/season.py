"""November to April at the club: Monday afternoons, Thursday evenings, and a few special events."""

import datetime as dt
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import TypeVar

from acblmerge.model.boards import Mark
from acblmerge.model.cards import Deal
from acblmerge.model.events import Event, Stratum, TimeOfDay
from sample_data.demo import deals, showpiece
from sample_data.demo.deals import Tables
from sample_data.demo.members import NAMESAKE_PAIR, NEW_LIFE_MASTER, OPENING_DAY, limited_field, open_field
from sample_data.simulation import PairsGame, Special, TeamGame, shuffled_deals
from sample_data.simulation.game import Game

AnyGame = TypeVar("AnyGame", bound=Game)

FIRST_DAY = dt.date(2025, 11, 3)
TWO_SECTIONS = dt.date(2026, 1, 29)
FOULED_BOARD = dt.date(2026, 2, 5)
TWO_SESSIONS = dt.date(2026, 2, 21)
TWO_ROOMS = dt.date(2026, 3, 9)
HOWELL = dt.date(2026, 3, 19)
SWISS = dt.date(2026, 3, 29)
LATE_PLAY = dt.date(2026, 4, 9)

_HOLIDAYS = (dt.date(2025, 11, 27), dt.date(2025, 12, 25), dt.date(2026, 1, 1))
_LIMITED_GAMES = (
    dt.date(2026, 1, 12),
    dt.date(2026, 2, 9),
    dt.date(2026, 2, 23),
    TWO_ROOMS,
    dt.date(2026, 3, 30),
)
_SCORED_IN_THE_OTHER_ROOM = (dt.date(2026, 2, 23), TWO_ROOMS)
_SPECIALS = {
    dt.date(2026, 1, 19): [Special(8, Mark.AVERAGE, Mark.AVERAGE, nth=3)],
    dt.date(2026, 3, 2): [Special(21, Mark.AVERAGE_MINUS, Mark.AVERAGE_PLUS, nth=5)],
    LATE_PLAY: [Special(15, Mark.LATE, Mark.LATE, nth=-1)],
}


@dataclass(frozen=True, slots=True)
class Session:
    """The events of one game file."""

    events: tuple[Event, ...]
    subfolder: str = ""  # where a second computer's file would clash with the first's name
    other_sessions: tuple[Event, ...] = ()
    hand_record: bool = True  # without one, a game with deals still has its contracts


def season(tables: Tables) -> Iterator[Session]:
    yield from _old_year()
    for day in range((showpiece.DATE - OPENING_DAY).days):
        date = OPENING_DAY + dt.timedelta(days=day)
        if date in _LIMITED_GAMES:
            yield from _two_fields(date, tables)
        elif date == TWO_SESSIONS:
            yield from _two_sessions()
        elif date == SWISS:
            yield Session((_swiss(tables).play(),))
        elif date == HOWELL:
            yield Session((_howell(tables).play(),))
        elif date == TWO_SECTIONS:
            yield Session((_two_sections().play(),))
        elif date.weekday() in (0, 3):
            yield Session((_open_game(date, 11 if day % 3 else 9, half_table=day % 5 == 0).play(),))
    limited = _dealt(_limited_game(showpiece.DATE, 8), deals.SHOWPIECE, tables)
    yield Session((showpiece.showpiece(tables), limited.play()))


def _old_year() -> Iterator[Session]:
    """December's Mondays were scored with Bridgemates, which gives the players' pages enough contracts."""
    for day in range((OPENING_DAY - FIRST_DAY).days):
        date = FIRST_DAY + dt.timedelta(days=day)
        if date.weekday() in (0, 3) and date not in _HOLIDAYS:
            game = replace(_open_game(date, 9), form={NEW_LIFE_MASTER: -3.2})
            if date.weekday() == 3:
                game = replace(game, players=[*NAMESAKE_PAIR, *open_field(date, 17)])
            elif date.month == 12:
                game = replace(game, deals=shuffled_deals(27, str(date)))
            yield Session((game.play(),), hand_record=False)


def _dealt(game: AnyGame, hands: Mapping[int, Deal], tables: Tables) -> AnyGame:
    return replace(game, deals=hands, trick_tables={number: tables[deal] for number, deal in hands.items()})


def _open_game(date: dt.date, tables: int, *, half_table: bool = False) -> PairsGame:
    return PairsGame(
        name=f"{date:%A} Open Pairs",
        date=date,
        time_of_day=TimeOfDay.EVENING if date.weekday() == 3 else TimeOfDay.AFTERNOON,
        tables=tables,
        half_table=half_table,
        players=open_field(date, 2 * tables - half_table),
        specials=_SPECIALS.get(date, ()),
        fouled={10: 4} if date == FOULED_BOARD else {},
    )


def _limited_game(date: dt.date, tables: int) -> PairsGame:
    return PairsGame(
        name="299er Pairs",
        date=date,
        director="Gil Sorrelmoor",
        sections=("B",),
        tables=tables,
        strata=(Stratum("D", 300), Stratum("E", 100), Stratum("F", 50)),
        players=limited_field(date, 2 * tables),
    )


def _two_fields(date: dt.date, tables: Tables) -> Iterator[Session]:
    games = [_open_game(date, 9), _limited_game(date, 9)]
    if date == TWO_ROOMS:
        games = [_dealt(game, deals.TWO_ROOMS, tables) for game in games]
    main, limited = (game.play() for game in games)
    if date in _SCORED_IN_THE_OTHER_ROOM:
        yield Session((main,))
        yield Session((limited,), subfolder="299er")
    else:
        yield Session((main, limited))


def _two_sections() -> PairsGame:
    return replace(
        _open_game(TWO_SECTIONS, 7),
        name="NAP Qualifier",
        rating="NAP club",
        sections=("A", "B"),
        boards_per_round=4,
        rounds=7,
        half_table=True,
        players=open_field(TWO_SECTIONS, 27),
    )


def _two_sessions() -> Iterator[Session]:
    game = replace(_open_game(TWO_SESSIONS, 9), name="Winter Trophy", rating="STaC", session_count=2)
    first = replace(game, time_of_day=TimeOfDay.MORNING).play()
    second = replace(game, previous=first, players=open_field(TWO_SESSIONS, 18, session=2)).play()
    yield Session((first,), other_sessions=(second,))
    yield Session((second,), other_sessions=(first,))


def _howell(tables: Tables) -> PairsGame:
    return _dealt(replace(_open_game(HOWELL, 4), name="Snow Night Howell", howell=True), deals.HOWELL, tables)


def _swiss(tables: Tables) -> TeamGame:
    """Eleven teams: three-ways, but for a bye in the last round. The last team has a fifth player."""
    game = TeamGame(
        name="Sunday Swiss Teams",
        rating="Club championship",
        date=SWISS,
        teams=11,
        team_sizes={11: 5},
        three_way_rounds=(1, 2, 3),
        players=open_field(SWISS, 23),
    )
    return _dealt(game, deals.SWISS, tables)
