"""What an online table recorded, in LIN: deal, auction, play and who sat where. Its ids are never read."""

import html
import re
from dataclasses import dataclass, replace
from urllib.parse import unquote_plus

from acblmerge.model.cards import STRAINS, Deal, Seat
from acblmerge.model.contracts import Contract, Doubling, PassOut, Play, TableRecord
from acblmerge.model.people import Player, name_key
from acblmerge.readers.exchange import notation
from acblmerge.readers.hands.lin import DEALERS, lin_deal, lin_pairs

_LONGEST = 20_000  # characters; the longest possible auction, explained at length, is well within it
_CALLS = {"P": "P", "PASS": "P", "D": "X", "X": "X", "DBL": "X", "R": "XX", "XX": "XX", "RDBL": "XX"}
_CALL = re.compile(r"[1-7](?:NT?|[SHDC])|PASS|R?DBL|XX|[PDRX]")


@dataclass(frozen=True, slots=True)
class OnlineTable:
    deal: Deal | None = None
    record: TableRecord = TableRecord(())  # without an auction unless that is legal and finished
    names: tuple[str, ...] = ()  # as keys, from South round to East

    def seat_of(self, player: Player) -> Seat | None:
        seats = [
            Seat(seat)
            for seat, name in zip("SWNE", self.names, strict=False)
            if name == name_key(player.name)
        ]
        return seats[0] if len(seats) == 1 and player.name else None

    def added_to(self, play: Play | PassOut) -> Play | PassOut:
        """Add the auction, and the cards if they can have been played from the deal."""
        record = self.record
        if isinstance(play, Play) and not record.auction:
            record = replace(record, contract=play.contract, declarer=play.seat)
        if not (self.deal and record.fits(self.deal)):
            record = replace(record, cards=())
        if not (record.auction or record.cards):
            return play
        if isinstance(play, PassOut):
            return PassOut(record)
        lead = record.cards[0] if record.cards else play.lead
        # A lead against the contract that was played says nothing about one that the director awarded.
        return replace(play, lead=lead if record.declarer is play.declarer else None, record=record)


def read_online_table(written: str, usual_dealer: Seat) -> OnlineTable:
    """Read a table's deal, auction and play from LIN, perhaps URL-encoded or within a link."""
    if not written or len(written) > _LONGEST:
        return OnlineTable()
    link = re.search(r"[?&]lin=([^&]*)", html.unescape(written))
    values: dict[str, list[str]] = {"md": [], "mb": [], "pc": [], "pn": []}
    for key, value in lin_pairs(unquote_plus(link[1] if link else written)):
        if key in values and value:
            values[key].append(value)
    dealt = "".join("".join(values["md"][:1]).upper().split())
    try:
        deal = lin_deal(dealt)
    except ValueError:
        deal = None
    read = [notation.card(value) for value in values["pc"]]
    cards = tuple(filter(None, read)) if all(read) else ()
    calls = tuple(_call(call) for value in values["mb"] for call in _CALL.findall(value.upper()))
    bid = _finished(calls, DEALERS.get(dealt[:1], usual_dealer)) or TableRecord(())
    names = tuple(name_key(name.partition("#")[0]) for name in "".join(values["pn"][:1]).split(","))
    return OnlineTable(deal, replace(bid, cards=cards), names)


def _call(written: str) -> str:
    return _CALLS.get(written) or written + "T" * written.endswith("N")


def _finished(calls: tuple[str, ...], dealer: Seat) -> TableRecord | None:
    """The contract and its declarer, by Laws 18, 19 and 22; None if the auction is illegal or unfinished."""
    contract: Contract | None = None
    seat = bidder = dealer
    first_to_name: dict[tuple[str, str], Seat] = {}
    passes = 0
    for call in calls:
        if passes == (3 if contract else 4):
            return None
        passes = passes + 1 if call == "P" else 0
        bid = notation.contract(call)
        if isinstance(bid, Contract):
            if contract and _height(bid) <= _height(contract):
                return None
            contract, bidder = bid, seat
            first_to_name.setdefault((seat.side, bid.strain), seat)
        elif call != "P":
            before, by = (
                (Doubling.NONE, bidder.side.other) if call == "X" else (Doubling.DOUBLED, bidder.side)
            )
            if not contract or contract.doubling is not before or seat.side is not by:
                return None
            contract = replace(contract, doubling=Doubling(call))
        seat = seat.left
    if passes != (3 if contract else 4):
        return None
    return TableRecord(calls, contract, first_to_name[bidder.side, contract.strain] if contract else None)


def _height(contract: Contract) -> tuple[int, int]:
    return contract.level, STRAINS.index(contract.strain)
