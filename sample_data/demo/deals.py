"""The demo's hand records, and their trick tables."""

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from msgspec import structs

from acblmerge.analysis.analyser import Analyser
from acblmerge.analysis.solved import SolvedDeals
from acblmerge.model.boards import Board, Group
from acblmerge.model.cards import Deal
from acblmerge.model.double_dummy import TrickTable
from acblmerge.model.events import Event
from acblmerge.support.problems import Problems
from acblmerge.support.store import Store
from sample_data.simulation import PairsGame, shuffled_deals

Tables = Mapping[Deal, TrickTable]

# In each, the four hands are the same but for a turn of the suits. Found by trying such deals at random.
NOBODY_MAKES = Deal.parse("N:864.5.Q973.AKJT2 AKJT2.864.5.Q973 Q973.AKJT2.864.5 5.Q973.AKJT2.864")
EVERYONE_MAKES_1NT = Deal.parse("N:92.QT53.AKJ74.86 QT53.AKJ74.86.92 AKJ74.86.92.QT53 86.92.QT53.AKJ74")

SHOWPIECE = shuffled_deals(24, "showpiece") | {17: NOBODY_MAKES, 22: EVERYONE_MAKES_1NT}
TWO_ROOMS = shuffled_deals(27, "two rooms")
SWISS = shuffled_deals(24, "swiss")
HOWELL = shuffled_deals(21, "howell")
ALL_DEALS = [deal for deals in (SHOWPIECE, TWO_ROOMS, SWISS, HOWELL) for deal in deals.values()]

_SOLVED = re.compile(r'\[Deal "([^"]+)"\].*?\[DoubleDummyTricks "(\w+)"\]', re.DOTALL)


def tables_in(folder: Path) -> dict[Deal, TrickTable]:
    """Return the tables in the hand records of an earlier run."""
    return {
        Deal.parse(deal): TrickTable.parse(digits)
        for path in sorted(folder.rglob("*.pbn"))
        for deal, digits in _SOLVED.findall(path.read_text(encoding="utf-8"))
    }


def complete_tables(known: Tables, store: Store) -> Tables:
    """Solve the demo's deals that are not among those known."""
    unsolved = [deal for deal in ALL_DEALS if deal not in known]
    boards = tuple(structs.replace(Board.numbered(n), deal=deal) for n, deal in enumerate(unsolved, 1))
    event = replace(PairsGame().play(), groups=(Group(("A",), None, boards),))
    solved = analysed(event, known, store).boards()
    return {
        **known,
        **{board.deal: board.analysis.table for board in solved if board.deal and board.analysis},
    }


def analysed(event: Event, known: Tables, store: Store) -> Event:
    """Add tricks and par, starting the solver only for a deal whose table is not known."""
    for board in event.boards():
        if board.deal and board.deal in known:
            SolvedDeals(store).keep_table(board.deal, known[board.deal])
    problems = Problems()
    with Analyser(store, leads=False) as analyser:
        event = analyser.analyse(event, problems)
    for problem in problems:
        raise SystemExit(problem.message)
    return event
