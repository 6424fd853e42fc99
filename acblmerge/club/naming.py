"""Finds the game that a director means, and tells her why one is held."""

from collections.abc import Mapping
from pathlib import Path

from acblmerge.build.catalogue import CataloguedEvent
from acblmerge.model.phrases import board_list, listed
from acblmerge.support.problems import InputError


def find_game(
    name: str, known: Mapping[str, Path | None], noun: str = "game", *, just_one: bool = False
) -> list[str]:
    """Return the addresses that go by this name: an address, the start of one, or a results file's name.

    `known` gives the results file of each address. Several addresses are one game if they share a file.
    """
    # An address may be pasted as a folder, a page or a whole web address.
    path = name.strip().lower().replace("\\", "/").partition("#")[0]
    wanted = path.removesuffix("index.html").rstrip("/").rpartition("/")[2]
    if wanted in known:
        return [wanted]
    found = sorted(
        address
        for address, file in known.items()
        if address.startswith(f"{wanted}-") or (file and file.name.lower() == wanted)
    )
    if len({known[address] or address for address in found}) > 1 or (just_one and len(found) > 1):
        raise InputError(
            "game-ambiguous",
            f"{name} could be more than one game: {', '.join(found[:8])}. Give one address in full.",
        )
    if not found:
        latest = f" The latest are {', '.join(sorted(known, reverse=True)[:3])}." if known else ""
        raise InputError(
            "game-unknown",
            f"The club has no {noun} called {name}. Name a game by its folder in the site.{latest}",
        )
    return found


def why_held(event: CataloguedEvent) -> str:
    """For an event that she has not held herself, a sentence on what is held of it and why."""
    numbers = event.held.numbers
    is_whole = numbers >= {board.number for board in event.summary.boards}
    what = (
        "its boards are"
        if is_whole
        else f"{board_list(sorted(numbers))} {'are' if len(numbers) > 1 else 'is'}"
    )
    if others := [decisions.address for decisions in event.held.by if decisions != event.decisions]:
        return f"{what} held back along with those of {listed(others)}."
    return f"{what} held back until every result is in, or you release the hands."
