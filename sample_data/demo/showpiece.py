"""The season's last game, which shows everything that a results page can."""

import datetime as dt
from dataclasses import replace
from decimal import Decimal

from msgspec import structs

from acblmerge.model.boards import Board, Mark
from acblmerge.model.contracts import PassOut, Play
from acblmerge.model.events import Event, TimeOfDay
from sample_data.demo.deals import SHOWPIECE, Tables
from sample_data.demo.members import open_field
from sample_data.simulation import PairsGame, Special

DATE = dt.date(2026, 4, 13)
CORRECTED_BOARD = 6  # entered wrongly, erased and entered again

_SEED = 140  # one that gives a tie among the winners
_PARTNERS_CARD, _DECLARERS_CARD = (2, 11, 19), (5, 14)  # boards on which one table mistypes the lead


def showpiece(tables: Tables) -> Event:
    event = PairsGame(
        seed=_SEED,
        name="Spring Championship",
        rating="Club championship",
        date=DATE,
        time_of_day=TimeOfDay.AFTERNOON,
        tables=12,
        boards_per_round=2,
        players=open_field(DATE, 24),
        deals=SHOWPIECE,
        trick_tables={number: tables[deal] for number, deal in SHOWPIECE.items()},
        leads=True,
        specials=[
            Special(7, Mark.AVERAGE_PLUS, Mark.AVERAGE_MINUS, nth=4),
            Special(12, Mark.AVERAGE_PLUS, -200, nth=7),
            Special(17, play=PassOut(), nth=2),
            Special(20, Mark.NOT_PLAYED, Mark.NOT_PLAYED, nth=-1),
        ],
        adjustments={"A5E": Decimal("-2.50")},  # a quarter of a board, for slow play
    ).play()
    (group,) = event.groups
    return replace(event, groups=(replace(group, boards=tuple(map(_with_mistyped_lead, group.boards))),))


def _with_mistyped_lead(board: Board) -> Board:
    first, *rest = board.results
    play = first.play
    if board.number not in _PARTNERS_CARD + _DECLARERS_CARD or not board.deal or not isinstance(play, Play):
        return board
    assert play.seat
    holder = play.seat.left.partner if board.number in _PARTNERS_CARD else play.seat
    mistyped = replace(play, lead=board.deal.hand(holder).cards[-1])
    return structs.replace(board, results=(structs.replace(first, play=mistyped), *rest))
