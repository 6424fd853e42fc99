"""The kinds of value that only the club's series and tournaments have."""

import datetime as dt
import re
from itertools import pairwise

import yaml

from acblmerge.model.people import HOLDING_STEPS
from acblmerge.settings import kinds


def words(node: yaml.Node) -> str:
    return " ".join(kinds.text(node).split())


def masterpoint_limit(node: yaml.Node) -> int:
    """Read a masterpoint limit. A 299er has under 300, so 299 means 300."""
    typed = kinds.text(node).replace(",", "")
    for step in HOLDING_STEPS[1:]:
        if typed in (str(step), str(step - 1)):
            return step
    raise kinds.BadValueError(node, f"one of {', '.join(map(str, HOLDING_STEPS[1:]))}")


def place_points(node: yaml.Node) -> tuple[int, ...]:
    typed = [word for item in kinds.items(node) for word in kinds.text(item).replace(",", " ").split()]
    points = tuple(int(word) for word in typed if re.fullmatch("[0-9]{1,4}", word))
    if not 0 < len(points) == len(typed) or any(higher < lower for higher, lower in pairwise(points)):
        raise kinds.BadValueError(node, "whole numbers for 1st, 2nd and so on, such as 10, 7, 5, 3, 1")
    return points


def single_games(node: yaml.Node) -> tuple[str, ...]:
    """Read a list of games' addresses, or their starts: `2026-03-02` is all of that day's games."""
    games = []
    for item in kinds.items(node):
        for typed in kinds.text(item).lower().split(","):
            game = "-".join(typed.split()).strip("/")
            if not (re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}(-\w+)*", game) and _is_date(game[:10])):
                raise kinds.BadValueError(item, "a list of days or games, such as `2026-03-02 evening`")
            games.append(game)
    return tuple(games)


def _is_date(text: str) -> bool:
    try:
        dt.date.fromisoformat(text)
    except ValueError:
        return False
    return True
