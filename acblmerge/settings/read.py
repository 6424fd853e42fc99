"""Reads `club.yaml`. Any slip stops the run: a misspelt `hide:` must not publish anyone."""

import difflib
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import yaml

from acblmerge.settings import competitions, kinds, schedule
from acblmerge.settings.time_zones import time_zone
from acblmerge.settings.values import (
    FieldOptions,
    Notice,
    SeasonOptions,
    SeriesRules,
    SeriesScore,
    Settings,
    TournamentRules,
    UploadSettings,
)
from acblmerge.settings.yaml_nodes import parse_yaml
from acblmerge.support import limits
from acblmerge.support.formats import check_format
from acblmerge.support.problems import InputError
from acblmerge.support.text import decode_text

FORMAT = 1
Keys = dict[str, Callable[[yaml.Node], object]]

_SEASON: Keys = {
    "enabled": kinds.yes_or_no,
    "start": kinds.date,
    "end": kinds.date,
    "event": kinds.text,
    "min_sessions": kinds.whole_number(1, 10_000),
    "few_boards": kinds.whole_number(0, 10_000),
}
_FIELD: Keys = {
    "enabled": kinds.yes_or_no,
    "sample": kinds.whole_number(2, 1000),
    "draws": kinds.whole_number(1, 10_000),
    "seed": kinds.whole_number(0, 2**32 - 1),
}
_UPLOAD: Keys = {"to": kinds.destination, "branch": kinds.branch, "key_file": kinds.path}
_NOTICE: Keys = {"text": kinds.text, "until": kinds.date}
_TOURNAMENT: Keys = {"name": kinds.text, "start": kinds.date, "end": kinds.date, "named": competitions.words}
_SERIES: Keys = {
    **_TOURNAMENT,
    "games": kinds.weekly_games,
    "add": competitions.single_games,
    "omit": competitions.single_games,
    "score": lambda node: SeriesScore(kinds.one_of(*SeriesScore)(node)),
    "points": competitions.place_points,
    "best": kinds.whole_number(1, 1000),
    "by": kinds.one_of("player", "partnership"),
    "different_partners": kinds.yes_or_no,
    "limit": competitions.masterpoint_limit,
}
_SCHEDULE: Keys = {
    "weekly": schedule.weekly_games,
    "extra": schedule.extra_games,
    "cancelled": schedule.cancellations,
}
KEYS: Keys = {
    "format": kinds.whole_number(1, 1000),
    "name": kinds.text,
    "logo": kinds.path,
    "color": kinds.color,
    "stylesheet": kinds.path,
    "dark_mode": kinds.yes_or_no,
    "notice": lambda node: _notice(node),
    "pages": kinds.path,
    "search_engines": kinds.one_of("none", "club", "all"),
    "home_link": kinds.link,
    "links": kinds.labelled_links,
    "site_address": kinds.folder_address,
    "header_html": kinds.text,
    "footer_html": kinds.text,
    "templates": kinds.path,
    "key": kinds.text,
    "sources": kinds.paths,
    "photos": kinds.path,
    "show_masterpoints": kinds.yes_or_no,
    "publish_pdf": kinds.yes_or_no,
    "roster": kinds.path,
    "roster_overrides": kinds.yes_or_no,
    "lead_analysis": kinds.yes_or_no,
    "solver_seconds": kinds.whole_number(1, 86_400),
    "hold_hands": kinds.yes_or_no,
    "hide": kinds.people,
    "aliases": kinds.spellings,
    "time_zone": time_zone,
    "schedule": lambda node: schedule.ClubSchedule(**_values(node, _SCHEDULE)),
    "season": lambda node: SeasonOptions(**_values(node, _SEASON)),
    "field": lambda node: FieldOptions(**_values(node, _FIELD)),
    "upload": lambda node: UploadSettings(**_values(node, _UPLOAD)),
    "full_rankings": kinds.yes_or_no,
    "series": lambda node: tuple(map(_series, kinds.items(node))),
    "tournaments": lambda node: tuple(TournamentRules(**_dated(n, _TOURNAMENT)) for n in kinds.items(node)),
}


class _SlipError(Exception):
    """A fault with its line; `parse_settings` adds the file's name."""


def read_settings(path: Path) -> Settings:
    try:
        with path.open("rb") as file:
            data = file.read(4 * limits.YAML_BYTES + 1)
    except OSError as error:
        raise InputError(
            "settings-unreadable", f"{path} cannot be opened ({error.strerror}). Check the name of the file."
        ) from error
    return parse_settings(decode_text(data), path)


def parse_settings(text: str, path: Path) -> Settings:
    """Read the text of the settings file at `path`. Files that it names are found from its folder."""
    node = parse_yaml(text, str(path))
    if node is None or kinds.is_blank(node):
        return Settings(file=path)
    _check_format(node, path)
    try:
        values = _values(node, KEYS)
    except _SlipError as slip:
        raise InputError("settings-invalid", f"{path}, {slip}") from None
    values.pop("format", None)
    for key, value in values.items():
        if isinstance(value, Path):
            values[key] = located(value, path)
    values["sources"] = tuple(located(source, path) for source in values.get("sources", ()))
    values["upload"] = _located_upload(values.get("upload", UploadSettings()), path)
    return Settings(file=path, **values)


def _located_upload(upload: UploadSettings, settings_file: Path) -> UploadSettings:
    to, key_file = upload.to, upload.key_file
    if to and not to.scheme:
        to = replace(to, path=str(located(Path(to.path), settings_file)))
    return replace(upload, to=to, key_file=key_file and located(key_file, settings_file))


def located(named: Path, settings_file: Path) -> Path:
    return settings_file.parent / (named.expanduser() if named.parts[:1] == ("~",) else named)


def _check_format(node: yaml.Node, path: Path) -> None:
    """Refuse a newer format. It comes first, so that new keys are not reported as misspellings."""
    for key, value in node.value if isinstance(node, yaml.MappingNode) else ():
        digits = value.value if isinstance(value, yaml.ScalarNode) else ""
        if key.value == "format" and digits.isdecimal() and len(digits) < 9:
            check_format(int(digits), FORMAT, path)


def _values(node: yaml.Node, keys: Keys) -> dict[str, Any]:
    if not isinstance(node, yaml.MappingNode):
        raise _SlipError(
            f"line {node.start_mark.line + 1}: expected lines of the form `setting: value`, with a space "
            "after the colon."
        )
    values: dict[str, Any] = {}
    lines: dict[str, int] = {}
    for key_node, value in node.value:
        line = key_node.start_mark.line + 1
        typed = key_node.value if isinstance(key_node, yaml.ScalarNode) else "?"
        key = typed.lower().replace("colour", "color")
        if key not in keys:
            raise _SlipError(f"line {line}: there is no setting called `{typed}`. {_suggestion(key, keys)}")
        if lines.setdefault(key, line) != line:
            raise _SlipError(
                f"line {line}: `{key}` is already set on line {lines[key]}. Join the two into one."
            )
        try:
            if not kinds.is_blank(value):
                values[key] = keys[key](value)
        except kinds.BadValueError as error:
            raise _SlipError(f"line {error.line}: `{key}` must be {error}.") from None
    return values


def _dated(node: yaml.Node, keys: Keys) -> dict[str, Any]:
    values = _values(node, keys)
    if not values.keys() >= {"name", "start", "end"} or values["end"] < values["start"]:
        raise kinds.BadValueError(node, "a list in which each has a `name`, a `start`, and an `end` after it")
    return values


def _notice(node: yaml.Node) -> Notice:
    return Notice(kinds.text(node)) if isinstance(node, yaml.ScalarNode) else Notice(**_values(node, _NOTICE))


def _series(node: yaml.Node) -> SeriesRules:
    values = _dated(node, _SERIES)
    by_partnership = values.pop("by", "") == "partnership"
    if by_partnership and values.get("different_partners"):
        raise kinds.BadValueError(node, "by player, where it has `different_partners`")
    if "points" in values and values.setdefault("score", SeriesScore.PLACES) is not SeriesScore.PLACES:
        raise kinds.BadValueError(node, "scored by `places`, where it has `points`")
    return SeriesRules(**values, by_partnership=by_partnership)


def _suggestion(key: str, keys: Keys) -> str:
    if key in ("password", "token"):
        return (
            "Delete that line: acblmerge asks for the password, and keeps it in the system's password store."
        )
    if keys is not KEYS and key in KEYS:
        return "Remove the spaces at the start of the line."
    if close := difflib.get_close_matches(key, keys, n=1):
        return f"Did you mean `{close[0]}`?"
    return f"The settings here are: {', '.join(keys)}."
