"""YAML as Notepad saves it, parsed into nodes.

Nodes keep their line numbers, and their text as typed: a surname `No` or a key `0123` stays what it is.
Nothing in the file is ever constructed or run.
"""

import re
from functools import lru_cache

import yaml

from acblmerge.support import limits
from acblmerge.support.problems import InputError, Remedy

# In double quotes a backslash starts an escape, but nobody who types "C:\ACBLSCOR" means that.
_QUOTED_WINDOWS_PATH = re.compile(r'"((?:[A-Za-z]:\\|\\\\)(?!\\)[^"\n]*)"')
# An unquoted #1b5e8a would be a comment, and the colour silently lost.
_BARE_COLOR = re.compile(
    r"^(colou?r[ \t]*:[ \t]*)(#[0-9a-f]{6}|#[0-9a-f]{3})(?=\s|$)", re.MULTILINE | re.IGNORECASE
)
# So would a #K263181 under `hide:`, and the player published. Quoted, it is pointed out.
_HASHED_NUMBER = re.compile(r"^(hide[ \t]*:[ \t]*)(#[ \t]*[1-9J-R][0-9]{6})\b", re.MULTILINE | re.IGNORECASE)


@lru_cache(maxsize=1)  # the window reads the settings for every request
def parse_yaml(text: str, name: str) -> yaml.Node | None:
    if len(text) > limits.YAML_BYTES:
        raise _too_large(name, f"is larger than {limits.YAML_BYTES // 1024} KB")
    text = _QUOTED_WINDOWS_PATH.sub(lambda path: "'" + path[1].replace("'", "''") + "'", text)
    text = _BARE_COLOR.sub(r"\1'\2'", _HASHED_NUMBER.sub(r"\1'\2'", text))
    text = "\n".join(line.rstrip(" \t") for line in text.replace("\xa0", " ").split("\n"))
    # YAML forbids tabs in an indent, but Notepad's Tab key types one.
    text = re.sub(r"^[ \t]+", lambda indent: indent[0].expandtabs(2), text, flags=re.MULTILINE)
    try:
        _check_limits(text, name)
        node: yaml.Node | None = yaml.compose(text, yaml.SafeLoader)
    except yaml.YAMLError as error:
        raise InputError("settings-unreadable", _explain(error, text, name)) from error
    except (ValueError, OverflowError) as error:  # PyYAML's answer to a \U escape beyond Unicode
        raise InputError(
            "settings-unreadable",
            f"{name} has a backslash inside double quotes. Use 'single quotes', or none.",
        ) from error
    return node


def _check_limits(text: str, name: str) -> None:
    depth = aliases = 0
    for event in yaml.parse(text, yaml.SafeLoader):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        aliases += isinstance(event, yaml.AliasEvent)
        if depth > limits.YAML_DEPTH:
            raise _too_large(name, f"is nested more than {limits.YAML_DEPTH} levels deep")
        if aliases > limits.YAML_ALIASES:
            raise _too_large(name, f"has more than {limits.YAML_ALIASES} YAML aliases (*name)")


def _too_large(name: str, fault: str) -> InputError:
    return InputError(
        "settings-too-large",
        f"{name} {fault}, which no club's settings need. Check that it is the right file.",
        Remedy.NEW_SETTINGS,
    )


def _explain(error: yaml.YAMLError, text: str, name: str) -> str:
    mark = getattr(error, "problem_mark", None)
    if mark is None:
        return f"{name} is not plain text. Open it in Notepad and save it again."
    problem = str(getattr(error, "problem", ""))
    start = getattr(error, "context_mark", None)
    if start and ("could not find expected" in problem or "end of stream" in problem):
        mark = start
    lines = text.split("\n")
    line = lines[min(mark.line, len(lines) - 1)]
    if "\t" in line:
        advice = "has a tab. Use spaces instead."
    elif "\\" in line and '"' in line:
        advice = "has a backslash inside double quotes. Use 'single quotes', or none."
    elif "mapping values" in problem and line.count(": ") > 1:
        advice = "has a second colon. Put the value in 'single quotes'."
    else:
        advice = (
            f"cannot be read ({problem}). Write `setting: value` with a space after the colon, close "
            "any quotes, and start each item of a list with two spaces, a dash and a space."
        )
    line = re.sub(r"(://|\bto:|password|token).*", r"\1…", line, count=1)  # it may hold a password
    return f"{name}, line {mark.line + 1} ({line.strip()[:60]}) {advice}"
