"""Changes settings in the text of `club.yaml`. Comments, other keys and line endings stay as they were."""

import codecs
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields
from pathlib import Path

import yaml

from acblmerge.settings import kinds
from acblmerge.settings.read import located, parse_settings
from acblmerge.settings.values import Settings
from acblmerge.settings.yaml_nodes import parse_yaml
from acblmerge.support import limits
from acblmerge.support.problems import InputError
from acblmerge.support.text import decode_text

ListEntry = Mapping[str, str | Sequence[str]]  # one item of a list, such as a series; blanks are left out
Value = str | bool | Sequence[str | ListEntry] | Mapping[str, str]  # an empty one leaves the setting blank

_MAPPING = "tag:yaml.org,2002:map"
_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


class Verbatim(str):
    """A setting's own lines of YAML, as `as_written` gives them."""


def as_written(data: bytes) -> dict[str, str]:
    """Return the lines of each setting that has a value, without comments and evenly laid out."""
    top, found = parse_yaml(decode_text(data), ""), {}
    for name, value in top.value if isinstance(top, yaml.MappingNode) else ():
        if not kinds.is_blank(value):
            key = name.value.lower().replace("colour", "color")
            alone = yaml.MappingNode(_MAPPING, [(yaml.ScalarNode(name.tag, key), value)])
            found[key] = yaml.serialize(alone, allow_unicode=True, width=limits.YAML_BYTES)
    return found


def edited(data: bytes, path: Path, changes: Mapping[str, Value]) -> bytes:
    """Return the settings file at `path`, whose bytes are `data`, with these top-level keys changed.

    Raises InputError unless the result reads back, with every other setting the same.
    """
    text = decode_text(data)
    before = parse_settings(text, path)
    for key, value in changes.items():
        parse_settings("\n".join(_new_entry(key, value, "")), path)
    try:
        for key, value in changes.items():
            text = _with_value(text, key, value, path)
        after = parse_settings(text, path)
    except InputError as error:
        raise _not_saved(path) from error
    others = (field.name for field in fields(Settings) if field.name not in changes)
    if any(getattr(before, name) != getattr(after, name) for name in others):
        raise _not_saved(path)
    ending = "\r\n" if b"\r" in data else "\n"
    return text.replace("\n", ending).encode("utf-8-sig" if data.startswith(_MARKS) else "utf-8")


def _not_saved(path: Path) -> InputError:
    return InputError(
        "settings-not-saved",
        f"{path} is laid out in a way that cannot be changed from here without harm, so it was left alone. "
        "Make the change in Notepad instead.",
    )


def _with_value(text: str, key: str, value: Value, path: Path) -> str:
    lines = text.removesuffix("\n").split("\n") if text else []
    top = parse_yaml(text, "")
    entries = top.value if isinstance(top, yaml.MappingNode) else []
    indent = " " * entries[0][0].start_mark.column if entries else ""
    for name, old in entries:
        if name.value.lower().replace("colour", "color") == key:
            if _is_list_of_texts(old) and not isinstance(value, str | bool | Mapping):
                texts = [item for item in value if isinstance(item, str)]
                _change_list(lines, old, texts, _same_folder(path) if key == "sources" else str)
            else:
                _replace_entry(lines, name, old, _new_entry(name.value, value, indent))
            break
    else:
        place = _after_example(lines, key)
        lines[place:place] = _new_entry(key, value, indent)
    return "".join(f"{line}\n" for line in lines)


def _new_entry(key: str, value: Value, indent: str) -> list[str]:
    if isinstance(value, Verbatim):
        return [indent + line for line in value.removesuffix("...\n").removesuffix("\n").split("\n")]
    if isinstance(value, bool):
        return [f"{indent}{key}: {str(value).lower()}"]
    if isinstance(value, str):
        return [f"{indent}{key}: {_quoted(value) if value else ''}".rstrip()]
    if isinstance(value, Mapping):
        named = ((name if name.isidentifier() else _quoted(name), text) for name, text in value.items())
        return [f"{indent}{key}:", *(f"{indent}  {name}: {_quoted(text)}" for name, text in named)]
    return [f"{indent}{key}:", *(f"{indent}  {line}" for item in value for line in _list_item(item))]


def _list_item(item: str | ListEntry) -> list[str]:
    if isinstance(item, str):
        return [f"- {_quoted(item)}"]
    first, *rest = (line for key, value in item.items() if value for line in _new_entry(key, value, ""))
    return [f"- {first}", *(f"  {line}" for line in rest)]


def _quoted(text: str) -> str:
    return "'" + " ".join(text.splitlines()).replace("'", "''") + "'"


def _replace_entry(lines: list[str], name: yaml.Node, old: yaml.Node, entry: list[str]) -> None:
    first = _line(name.start_mark)
    last = old
    while isinstance(last, yaml.CollectionNode) and not last.flow_style:
        last = last.value[-1] if isinstance(last, yaml.SequenceNode) else last.value[-1][1]
    stop = max(first, _last_line(last)) + 1
    is_block_text = isinstance(old, yaml.ScalarNode) and old.style in ("|", ">")
    comments = [line for line in lines[first + 1 : stop] if _is_comment(line) and not is_block_text]
    lines[first:stop] = [entry[0] + _comment_after(last), *comments, *entry[1:]]


def _change_list(
    lines: list[str], old: yaml.Node, wanted: Sequence[str], meaning: Callable[[str], object]
) -> None:
    """Items that stay keep their lines, and so their comments."""
    dash = " " * old.start_mark.column + "- "
    present = [meaning(kinds.text(item)) for item in old.value]
    end = _last_line(old.value[-1]) + 1
    lines[end:end] = [dash + _quoted(item) for item in wanted if meaning(item) not in present]
    for item, text in reversed(list(zip(old.value, present, strict=True))):
        if text not in map(meaning, wanted):
            del lines[_line(item.start_mark) : _last_line(item) + 1]


def _same_folder(settings_file: Path) -> Callable[[str], object]:
    """Return a key that is equal for one folder, whether written in full or not, with either slash."""
    return lambda name: located(Path(name.replace("\\", "/")), settings_file).resolve()


def _after_example(lines: list[str], key: str) -> int:
    """Where a new key goes: under the commented example of it, or else at the end."""
    for number, line in enumerate(lines):
        if line.startswith(f"# {key}:"):
            rest = (n for n in range(number + 1, len(lines)) if not lines[n].startswith("#  "))
            place = next(rest, len(lines))
            # Not into the middle of another setting's lines.
            following = next((ln for ln in lines[place:] if ln.strip() and not _is_comment(ln)), "")
            if not following.startswith((" ", "-")):
                return place
    return len(lines)


def _is_list_of_texts(node: yaml.Node) -> bool:
    """With a dash before each."""
    is_block = isinstance(node, yaml.SequenceNode) and not node.flow_style
    return is_block and all(isinstance(item, yaml.ScalarNode) for item in node.value)


def _is_comment(line: str) -> bool:
    return line.lstrip().startswith("#")


# The parser reads a tidied copy of the text, which has the same lines but not the same columns.
def _line(mark: yaml.Mark) -> int:
    return str(mark.buffer)[: mark.pointer].count("\n")


def _last_line(node: yaml.Node) -> int:
    return str(node.end_mark.buffer)[: node.end_mark.pointer].rstrip().count("\n")


def _comment_after(node: yaml.Node) -> str:
    comment = re.match(r" +#[^\n\0]*", str(node.end_mark.buffer)[node.end_mark.pointer :])
    return comment[0] if comment else ""
