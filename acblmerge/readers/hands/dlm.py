"""Duplimate for Windows' DLM files: lines of `key=value`, with 26 letters and a check number to a deal."""

import re
from functools import reduce
from operator import xor

from acblmerge.model.cards import RANKS, Deal
from acblmerge.model.sources import DealtBoard, HandRecord
from acblmerge.readers.hands.collector import Collector, check_length
from acblmerge.readers.hands.notation import make_deal, make_hand
from acblmerge.support.problems import InputError, Problems

_HEADER = re.compile(r"^[ \t]*+\[Document\]", re.I | re.M)
_KEY = re.compile(r"^[ \t]*+(?:From board|To board|Board[ \t]*+[0-9]{1,4})[ \t]*+=", re.I | re.M)
_BOARD = re.compile(r"board ?([0-9]{1,4})")
_DEAL = re.compile(r"([a-p]{26})([0-9]{3})")
_NUMBER = re.compile(r"[0-9]{1,4}")
_FILLER = "aaaaaabffffffkkkkkklpppppp"  # a whole suit to each player: no deal


def is_dlm(text: str) -> bool:
    return bool(_HEADER.search(text) and _KEY.search(text))


def read_dlm(text: str, name: str, problems: Problems) -> HandRecord:
    check_length(text, name)
    lines = [(" ".join(key.split()), value.strip()) for key, _, value in _lines(text)]
    settings = dict(lines)
    if settings.get("crypto key", "").strip("0"):
        raise InputError(
            "hands-encrypted",
            f"{name} is locked with a key, so its deals cannot be read. "
            "Export the hand record from your dealing program as PBN.",
        )
    first, last = _number(settings, "from board"), _number(settings, "to board")
    collector = Collector(name)
    dealt = set()
    for key, value in lines:
        # The boards outside the range hold filler, or what is left of an earlier set.
        if (found := _BOARD.fullmatch(key)) and (first or 0) <= (number := int(found[1])) <= (last or number):
            dealt.add(number)
            if not value.startswith(_FILLER):
                try:
                    collector.add(DealtBoard(number, _deal(value, number)))
                except ValueError as fault:
                    collector.reject(number, str(fault))
    for number in range(first or 1, (last or 0) + 1):
        if number not in dealt:
            collector.reject(number, "the file has no line for it")
    return HandRecord(collector.finish(problems))


def _lines(text: str) -> list[tuple[str, str, str]]:
    return [line.partition("=") for line in text.lower().split("\n") if "=" in line]


def _number(settings: dict[str, str], key: str) -> int | None:
    found = _NUMBER.fullmatch(settings.get(key, ""))
    return int(found[0]) if found else None


def _deal(written: str, number: int) -> Deal:
    """A letter gives the holders of two cards, clockwise from North. The ace of spades is first."""
    found = _DEAL.match(written)
    if not found:
        raise ValueError("its cards are cut short or garbled")
    letters = found[1].encode("ascii")
    if reduce(xor, letters, number) != int(found[2]):
        raise ValueError("its cards do not match their check number")
    holders = [holder for letter in letters for holder in divmod(letter - ord("a"), 4)]
    suits = [list(zip(RANKS, holders[at : at + 13], strict=True)) for at in range(0, 52, 13)]
    return make_deal(
        [
            make_hand(["".join(rank for rank, holder in suit if holder == seat) for suit in suits])
            for seat in range(4)
        ]
    )
