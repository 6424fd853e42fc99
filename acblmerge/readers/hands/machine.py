"""The dealing machines' BRI, DGE and DUP files: records of one size, with no header or board numbers."""

import codecs
import re
from collections.abc import Callable

from acblmerge.model.cards import RANKS, Deal, Hand
from acblmerge.model.sources import DealtBoard, HandRecord
from acblmerge.readers.hands.collector import Collector, too_many_boards
from acblmerge.readers.hands.notation import make_deal, make_hand
from acblmerge.support import limits
from acblmerge.support.problems import Problems

_DIGITS = 78  # 13 two-digit cards for each of North, East and South
_LETTERS = 68  # 52 ranks and 16 suit marks
_RECORD = 128
_DUP_RECORD = 156
_SPADE_MARK = b"\x06"
_PADDING = b"\0\x1a \r\n"

_NUMBERED_CARDS = re.compile(rb"(?:0[1-9]|[1-4][0-9]|5[0-2]){39}")
# The marks are the suit symbols of the IBM PC's character set.
_MARKED_HAND = re.compile(rb"\x06(\w{0,13})\x03(\w{0,13})\x04(\w{0,13})\x05(\w{0,13})")
_DUP_RANGE = re.compile(rb"[YN]{2}([0-9 ]{3})[0-9 ]{2}([0-9 ]{3})")


def is_machine_file(data: bytes) -> bool:
    data = data.removeprefix(codecs.BOM_UTF8)
    return bool(_NUMBERED_CARDS.match(data) or _MARKED_HAND.match(data))


def read_machine_file(data: bytes, name: str, problems: Problems) -> HandRecord:
    data = data.removeprefix(codecs.BOM_UTF8).rstrip(_PADDING)
    size, read_deal = _layout(data)
    if len(data) > limits.BOARDS * size:
        raise too_many_boards(name)
    records = [data[start : start + size] for start in range(0, len(data), size)]
    collector = Collector(name)
    first = _first_board(records) if size == _DUP_RECORD else 1
    for number, record in enumerate(records, first):
        if record.strip(_PADDING + b"0"):
            try:
                collector.add(DealtBoard(number, read_deal(record)))
            except ValueError as fault:
                collector.reject(number, str(fault))
    return HandRecord(collector.finish(problems))


def _layout(data: bytes) -> tuple[int, Callable[[bytes], Deal]]:
    """Go by content: a file called .DUP may be laid out as BRI."""
    if data.startswith(_SPADE_MARK):
        return _RECORD, _dge_deal
    if data.startswith(_SPADE_MARK, _DIGITS) or data.startswith(_SPADE_MARK, _DUP_RECORD + _DIGITS):
        return _DUP_RECORD, _dup_deal
    return _RECORD, _bri_deal


def _first_board(records: list[bytes]) -> int:
    """A DUP's first record ends with its lowest and highest board. Believe them if they fit the file."""
    found = _DUP_RANGE.match(records[0], _DIGITS + _LETTERS)
    if found and all(number.strip().isdigit() for number in found.groups()):
        lowest, highest = map(int, found.groups())
        if lowest >= 1 and highest - lowest + 1 == len(records):
            return lowest
    return 1


def _bri_deal(record: bytes) -> Deal:
    if not _NUMBERED_CARDS.match(record):
        raise ValueError("its cards are cut short or garbled")
    cards = [int(record[at : at + 2]) - 1 for at in range(0, _DIGITS, 2)]
    return make_deal([*(_numbered_hand(cards[at : at + 13]) for at in (0, 13, 26)), None])


def _numbered_hand(cards: list[int]) -> Hand:
    """Cards count from the ace of spades, 0, to the two of clubs, 51."""
    return make_hand(["".join(RANKS[card % 13] for card in cards if card // 13 == suit) for suit in range(4)])


def _dge_deal(record: bytes) -> Deal:
    hands = _MARKED_HAND.findall(record[:_LETTERS])
    return make_deal([make_hand([holding.decode("ascii") for holding in hand]) for hand in hands])


def _dup_deal(record: bytes) -> Deal:
    """A DUP record gives the deal twice, as BRI and as DGE."""
    deal = _bri_deal(record)
    if len(record) >= _DIGITS + _LETTERS and _dge_deal(record[_DIGITS:]) != deal:
        raise ValueError("the file's two copies of the deal differ")
    return deal
