"""Events made for analysis, and deals whose double dummy results are known."""

import datetime as dt
import json

from msgspec import structs

from acblmerge.model.boards import Board, Group, Outcome, Result
from acblmerge.model.cards import Card, Deal, Seat, Side, Strain
from acblmerge.model.contracts import Contract, Play
from acblmerge.model.double_dummy import TrickTable
from acblmerge.model.events import Event, Heading

# Board 4 of Kidd's sample report, and the tricks printed there.
PUBLISHED = Deal.parse("N:84.Q9653.Q3.AQJ4 KJ.KT42.T654.K65 Q76.87.AKJ87.T98 AT9532.AJ.92.732")
PUBLISHED_TABLE = TrickTable.parse("53777" * 2 + "79665" * 2)

# Each hand is one whole suit. The side with trumps takes every trick, and in notrump the leader does.
ONE_SUIT_EACH = Deal.parse("N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432")
ONE_SUIT_EACH_TABLE = TrickTable.parse("0d0d0" * 2 + "00d0d" * 2)

# Four voids and no runs of equal cards, which leaves the solver nothing to prune.
FREAK = Deal.parse("N:Q853.AJ962.KT74. AJ962.KT74..Q853 KT74..Q853.AJ962 .Q853.AJ962.KT74")


def played(declarer, strain, lead=None):
    card = Card(Strain(lead[0]), lead[1]) if lead else None
    play = Play(Contract(1, Strain(strain)), Seat(declarer), 7, card)
    return Result("A", Outcome("A1N", Side.NS, 0, None), Outcome("A1E", Side.EW, 0, None), play)


def board(number, deal, *results, given=None):
    return structs.replace(Board.numbered(number, results), deal=deal, given_table=given)


def event_of(*boards, name="Open Pairs"):
    heading = Heading(name, dt.date(2026, 1, 26), None, "Test Club", "", "A")
    return Event(heading, (), (), (), (Group(("A",), None, boards),))


def expected_boards(corpus, day):
    (path,) = (corpus / "expected" / "complete" / day).glob("*.json")
    return json.loads(path.read_text(encoding="utf-8"))[0]["boards"]
