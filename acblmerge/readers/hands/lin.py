"""Bridge Base Online's LIN files: a stream of `key|value|` pairs."""

import re
from collections.abc import Iterator
from itertools import chain

from acblmerge.model.cards import Deal, Hand, Seat, Vulnerability
from acblmerge.model.sources import DealtBoard, HandRecord
from acblmerge.readers.hands.collector import Collector
from acblmerge.readers.hands.notation import make_deal, make_hand
from acblmerge.support.problems import Problems

_PAIR = re.compile(r"(?<![a-z])([a-z]{2})\|([^|]*+)\|?", re.I)
_LINE_OF_PAIRS = re.compile(r"^[ \t]*+[a-z]{2}\|", re.I | re.M)
_DEAL_PAIR = re.compile(r"(?<![a-z])md\|\s*+[0-4]?[SHDC]", re.I)
_SUIT = re.compile(r"([SHDC])([^SHDC]*+)")
_HEADING_NUMBER = re.compile(r"(?:board|deal)?\s*+#?([0-9]{1,6})(?![0-9])", re.I)
_ROOM_AND_NUMBER = re.compile(r"[oc]?([0-9]{1,6})(?![0-9])", re.I)
DEALERS = {"1": Seat.SOUTH, "2": Seat.WEST, "3": Seat.NORTH, "4": Seat.EAST}
_VULNERABILITIES = {
    **dict.fromkeys("o0-", Vulnerability.NONE),
    "n": Vulnerability.NS,
    "e": Vulnerability.EW,
    "b": Vulnerability.BOTH,
}


def is_lin(text: str) -> bool:
    """Say whether a line starts as LIN does. A link in somebody's notes has its pairs further on."""
    return bool(_LINE_OF_PAIRS.search(text) and _DEAL_PAIR.search(text))


def read_lin(text: str, name: str, problems: Problems) -> HandRecord:
    collector = Collector(name)
    any_numbered = any(map(_number, _records(text)))
    for position, record in enumerate(_records(text), 1):
        number = _number(record) if any_numbered else position
        written = "".join(record.get("md", "").upper().split())
        try:
            deal = lin_deal(written)
        except ValueError as fault:
            collector.reject(number, str(fault))
            continue
        vulnerability = _VULNERABILITIES.get(record.get("sv", "").lower())
        collector.add(DealtBoard(number, deal, DEALERS.get(written[0]), vulnerability))
    return HandRecord(collector.finish(problems))


def lin_pairs(text: str) -> Iterator[tuple[str, str]]:
    return ((pair[1].lower(), pair[2].strip()) for pair in _PAIR.finditer(text))


def _records(text: str) -> Iterator[dict[str, str]]:
    """The pairs that describe each board. One ends where `qx` starts the next, or where a key comes again."""
    record: dict[str, str] = {}
    for key, value in chain(lin_pairs(text), [("qx", "")]):
        if key not in ("qx", "ah", "md", "sv") or not (value or key == "qx"):
            continue
        if key == "qx" or key in record:
            if "md" in record or _number(record):
                yield record
            record = {}
        record[key] = value


def _number(record: dict[str, str]) -> int:
    """Return a board's number, from its heading if it can, since `qx` may only count the deals."""
    found = _HEADING_NUMBER.match(record.get("ah", "")) or _ROOM_AND_NUMBER.match(record.get("qx", ""))
    return int(found[1]) if found else 0


def lin_deal(written: str) -> Deal:
    if not written:
        raise ValueError("its cards are missing")
    hands = [_hand(hand) for hand in written.lstrip("01234").rstrip(",").split(",", 5)[:5]]
    return make_deal([*hands, None] if len(hands) == 3 else hands, first=Seat.SOUTH)


def _hand(written: str) -> Hand | None:
    if not written:
        return None
    holdings = dict(_SUIT.findall(written[:64]))
    return make_hand([holdings.get(suit, "") for suit in "SHDC"])
