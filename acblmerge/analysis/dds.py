"""Bo Haglund and Soren Hein's double dummy solver, DDS, through endplay's binding.

Only the worker process imports this module. Deals are PBN text starting from North, and seats and
strains are their letters.
"""

import ctypes
import importlib
import importlib.util
import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any

# DDS's own orders.
_SEATS = "NESW"
_STRAINS = ("S", "H", "D", "C", "NT")


# DDS shares 1.3 times this among its threads, so the process stays under 400 MB on any number of cores.
_MEMORY_MB = 260

# SolveBoard's arguments. Mode 0 is never used: it answers -2 when all the leader's cards are equivalent.
_ANY_TARGET = -1
_ONE_CARD, _EVERY_CARD = 1, 3
_NEW_SEARCH, _KEEP_POSITIONS = 1, 2


class Dds:
    """Each thread may solve at the same time as the others, under its own number below `threads`."""

    def __init__(self) -> None:
        self._binding = _load_binding()
        library = self._binding._dll
        library.SetResources(_MEMORY_MB, _usable_cores())
        # The binding's DDSInfo is too short for this version of DDS, so the report is read as text.
        report = ctypes.create_string_buffer(4096)
        library.GetDDSInfo(report)
        found = re.search(rb"Number of threads +(\d+)", report.raw)
        self.threads = int(found[1]) if found else 1
        if self.threads == 0:
            raise MemoryError("DDS found no free memory")

    def tricks(self, deal: str, strain: str, guesses: Mapping[str, int], thread: int) -> dict[str, int]:
        """Return each declarer's tricks in this strain.

        Asking whether the defence can take so many tricks is much quicker than asking how many, and with
        a good guess two such questions settle it. Without `guesses`, each answer is the next declarer's.
        """
        search = _Search(self._binding, deal, strain, thread)
        east = search.declarer_tricks("E", guesses.get("E", 13 - _estimate_ns_tricks(deal, strain)))
        west = search.declarer_tricks("W", guesses.get("W", east))
        north = search.declarer_tricks("N", guesses.get("N", 13 - east))
        south = search.declarer_tricks("S", guesses.get("S", north))
        return {"N": north, "E": east, "S": south, "W": west}

    def leads(self, deal: str, strain: str, declarers: Sequence[str], thread: int) -> dict[str, list[int]]:
        """Return each declarer's tricks after the 13 leads, in the order that the hand is written."""
        search = _Search(self._binding, deal, strain, thread)
        return {declarer: search.tricks_after_each_lead(declarer) for declarer in declarers}


class _Search:
    """Questions about one deal in one strain. Each reuses the positions that the earlier ones solved."""

    def __init__(self, binding: ModuleType, deal: str, strain: str, thread: int) -> None:
        self._binding = binding
        self._position = binding.dealPBN(trump=_STRAINS.index(strain), remainCards=deal.encode("ascii"))
        self._thread = thread
        self._mode = _NEW_SEARCH

    def declarer_tricks(self, declarer: str, guess: int) -> int:
        least, most = 0, 13  # bounds on the defence's tricks
        while least < most:
            target = min(max(13 - guess, least + 1), most)
            answer = self._ask(declarer, target, _ONE_CARD)
            if answer.cards and answer.score[0] >= target:
                least = target
            else:
                most = target - 1
        return 13 - least

    def tricks_after_each_lead(self, declarer: str) -> list[int]:
        answer = self._ask(declarer, _ANY_TARGET, _EVERY_CARD)
        tricks = {}
        for index in range(answer.cards):
            # DDS names the top card of a run of equals, and gives the rest as a set of bits.
            ranks = answer.equals[index] | 1 << answer.rank[index]
            for rank in range(2, 15):  # from the two to the ace
                if ranks >> rank & 1:
                    tricks[answer.suit[index], -rank] = 13 - answer.score[index]
        return [tricks[card] for card in sorted(tricks)]

    def _ask(self, declarer: str, target: int, solutions: int) -> Any:
        self._position.first = (_SEATS.index(declarer) + 1) % 4
        answer = self._binding.futureTricks()
        self._binding.SolveBoardPBN(self._position, target, solutions, self._mode, answer, self._thread)
        self._mode = _KEEP_POSITIONS
        return answer


def _estimate_ns_tricks(deal: str, strain: str) -> int:
    """A rule of thumb from points and fit. A poor estimate costs time and never changes the answer."""
    hands = deal[2:].split()[::2]
    spare_points = sum(points * "".join(hands).count(rank) for points, rank in enumerate("JQKA", 1)) - 20
    if strain == "NT":
        return round(6.5 + 0.42 * spare_points)
    trumps = sum(len(hand.split(".")[_STRAINS.index(strain)]) for hand in hands)
    return round(6.5 + 0.33 * spare_points + 0.9 * (trumps - 6.5))


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _load_binding() -> ModuleType:
    """Load the binding without the rest of endplay, which takes most of a second to import matplotlib."""
    package = importlib.util.find_spec("endplay")
    if package and package.origin:
        path = Path(package.origin).parent / "_dds" / "__init__.py"
        spec = importlib.util.spec_from_file_location("_endplay_dds", path)
        if spec and spec.loader:
            binding = importlib.util.module_from_spec(spec)
            try:
                spec.loader.exec_module(binding)
            except (ImportError, FileNotFoundError):
                pass  # this endplay is laid out differently, or its binding needs the package
            else:
                return binding
    return importlib.import_module("endplay._dds")
