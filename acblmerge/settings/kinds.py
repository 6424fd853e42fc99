"""The kinds of value that a setting can have. Each reads a YAML node, or says what it expected."""

import contextlib
import datetime as dt
import re
from collections.abc import Callable
from pathlib import Path

import yaml

from acblmerge.model.events import TimeOfDay
from acblmerge.model.people import acbl_number
from acblmerge.model.phrases import WEEKDAYS
from acblmerge.settings.destination import Destination, parse_destination


class BadValueError(Exception):
    def __init__(self, node: yaml.Node, expected: str) -> None:
        super().__init__(expected)
        self.line = node.start_mark.line + 1


def is_blank(node: yaml.Node) -> bool:
    return isinstance(node, yaml.ScalarNode) and (node.tag.endswith(":null") or not node.value.strip())


def text(node: yaml.Node) -> str:
    if not isinstance(node, yaml.ScalarNode):
        raise BadValueError(
            node, "one piece of text. If it holds a colon or brackets, put it in 'single quotes'"
        )
    value = str(node.value).strip()
    if re.search(r"[\x00-\x08\ud800-\udfff]", value):
        raise BadValueError(node, "ordinary text. If it holds a backslash, put it in 'single quotes'")
    return value


def yes_or_no(node: yaml.Node) -> bool:
    word = text(node).lower()
    if word not in ("true", "yes", "on", "false", "no", "off"):
        raise BadValueError(node, "true or false")
    return word in ("true", "yes", "on")


def whole_number(lowest: int, highest: int) -> Callable[[yaml.Node], int]:
    def read(node: yaml.Node) -> int:
        digits = text(node)
        if not re.fullmatch(r"[0-9]{1,12}", digits) or not lowest <= int(digits) <= highest:
            raise BadValueError(node, f"a whole number from {lowest} to {highest}")
        return int(digits)

    return read


def date(node: yaml.Node) -> dt.date:
    """Any usual form that can be read only one way."""
    parts = " ".join(re.findall(r"\w+", text(node)))
    readings = set()
    for form in ("%Y %m %d", "%m %d %Y", "%d %m %Y", "%B %d %Y", "%b %d %Y", "%d %B %Y", "%d %b %Y"):
        with contextlib.suppress(ValueError):
            readings.add(dt.datetime.strptime(parts, form).date())
    if len(readings) != 1:
        raise BadValueError(node, "a date with the year first, such as 2026-01-31")
    return readings.pop()


def one_of(*words: str) -> Callable[[yaml.Node], str]:
    def read(node: yaml.Node) -> str:
        if text(node).lower() not in words:
            raise BadValueError(node, " or ".join(words))
        return text(node).lower()

    return read


def weekly_games(node: yaml.Node) -> tuple[tuple[int, str, str], ...]:
    """Read each as a weekday from 0, a time of day or "", and open or limited or ""."""
    pattern = rf"({'|'.join(WEEKDAYS)})s?(?: ({'|'.join(TimeOfDay)})s?)?(?: (open|limited))?"
    games = []
    for item, day in ((each, day) for each in items(node) for day in text(each).split(",")):
        found = re.fullmatch(pattern, " ".join(day.lower().split()), re.IGNORECASE)
        if not found:
            raise BadValueError(
                item, "a list of days, such as `Monday`, `Friday evening` or `Monday morning open`"
            )
        games.append((WEEKDAYS.index(found[1].title()), found[2] or "", found[3] or ""))
    return tuple(games)


def color(node: yaml.Node) -> str:
    digits = text(node).lower().removeprefix("#")
    if not re.fullmatch(r"[0-9a-f]{3}|[0-9a-f]{6}", digits):
        raise BadValueError(node, "a color in the form '#14594a'")
    return "#" + (digits if len(digits) == 6 else "".join(digit * 2 for digit in digits))


def web_address(node: yaml.Node) -> str:
    address = text(node)
    if re.match(r"[\w-]+(\.[\w-]+)+(/|$)", address):
        address = "https://" + address
    if not re.fullmatch(r"https?://[^\s\"<>]+", address, re.IGNORECASE):
        raise BadValueError(node, "a web address that starts with https:// or http://")
    return address


def link(node: yaml.Node) -> str:
    """A web address, or a path from the top of the same server."""
    return text(node) if text(node).startswith("/") else web_address(node)


def labelled_links(node: yaml.Node) -> tuple[tuple[str, str], ...]:
    links = []
    for item in items(node):
        if not isinstance(item, yaml.MappingNode) or any(
            is_blank(part) for pair in item.value for part in pair
        ):
            raise BadValueError(item, "lines of the form `Lessons: https://www.example.org/lessons`")
        for label, address in item.value:
            is_mail = re.fullmatch(r"mailto:[^\s\"<>]+", text(address))
            links.append((text(label), text(address) if is_mail else link(address)))
    return tuple(links)


def folder_address(node: yaml.Node) -> str:
    return web_address(node).removesuffix("index.html").rstrip("/") + "/"


def path(node: yaml.Node) -> Path:
    value = text(node)
    if re.search(r"[\x00-\x1f\x85\u2028\u2029]", value):
        raise BadValueError(node, "a file or folder name. If it holds a backslash, put it in 'single quotes'")
    # Windows takes either slash, so the same club.yaml works everywhere.
    return Path(value.replace("\\", "/"))


def destination(node: yaml.Node) -> Destination:
    try:
        return parse_destination(text(node))
    except ValueError as error:
        raise BadValueError(node, str(error)) from None


def branch(node: yaml.Node) -> str:
    if not re.fullmatch(r"\w[\w-]*([./]\w[\w-]*)*", text(node), re.ASCII):
        raise BadValueError(node, "the name of a git branch, such as gh-pages")
    return text(node)


def paths(node: yaml.Node) -> tuple[Path, ...]:
    return tuple(path(item) for item in items(node))


def people(node: yaml.Node) -> tuple[str, ...]:
    """Names and ACBL numbers. A slip here would publish someone, so nothing doubtful passes."""
    entries = []
    for item in node.value if isinstance(node, yaml.SequenceNode) else [node]:
        entry = "" if is_blank(item) else text(item)
        if not re.search(r"\w", entry) or entry.startswith("#"):
            raise BadValueError(item, "a name or number after each dash, with no # before it")
        if re.search(r"[0-9]{3}", entry) and not acbl_number(entry):
            raise BadValueError(item, "a name or a seven-character ACBL number, one to a line")
        if (
            entry.startswith("-")
            or len(entry) > 80
            or item.start_mark.line != item.end_mark.line  # a line that lost its dash joins the one above
            or re.search(r"\s-\s|[;\n]|\w\s+\w.*,.*\w\s+\w|,.*,", entry)
        ):
            raise BadValueError(item, "a list with one person to a line, each after a dash and a space")
        entries.append(entry)
    return tuple(entries)


def spellings(node: yaml.Node) -> tuple[tuple[str, str], ...]:
    pairs = []
    for item in items(node):
        if not isinstance(item, yaml.MappingNode) or any(is_blank(name) for _, name in item.value):
            raise BadValueError(item, "lines of the form `Other Spelling: Name To Show`")
        pairs += [(text(other), text(name)) for other, name in item.value]
    return tuple(pairs)


def items(node: yaml.Node) -> list[yaml.Node]:
    """A list's items; a single value is a list of one."""
    return [
        item for item in (node.value if isinstance(node, yaml.SequenceNode) else [node]) if not is_blank(item)
    ]
