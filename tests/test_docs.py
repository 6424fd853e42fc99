"""The manual keeps up with the program."""

import ast
import re
import shlex
from pathlib import Path

import pytest

from acblmerge.cli import acblmerge
from acblmerge.settings.read import KEYS, parse_settings
from acblmerge.support import limits

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
COMMANDS = {name: acblmerge.get_command(None, name) for name in acblmerge.list_commands(None)}


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def codes_in_source():
    for path in (ROOT / "acblmerge").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call):
                called = getattr(node.func, "attr", None) or getattr(node.func, "id", None)
                given = node.args[1:] if called == "Problem" else node.args
                is_message = called in ("note", "warn", "error", "InputError", "Problem") and len(given) > 1
                if is_message and isinstance(given[0], ast.Constant):
                    yield given[0].value


def test_every_message_has_one_entry_and_every_entry_a_message():
    explained, the_rest = page("messages.md").split("## The rest")
    entries = re.findall(r"^### (.+)$", explained, re.MULTILINE) + re.findall(r"`(.+?)`", the_rest)
    assert sorted(entries) == sorted(set(codes_in_source()))


def test_every_setting_command_and_option_is_documented():
    assert [key for key in KEYS if not re.search(f"`{key}`|^{key}:", page("settings.md"), re.MULTILINE)] == []
    for name, command in COMMANDS.items():
        assert f"`acblmerge {name}" in page("commands.md")
        for flags in (option.opts for option in command.params if option.opts[0].startswith("-")):
            assert name == "classic" or any(flag in page("commands.md") for flag in flags), flags


def test_the_stated_limits_are_the_real_ones():
    for name, value in vars(limits).items():
        if name.isupper():
            stated = (f"{value:,}", f"{value // 1024} KB", f"{value // 1024**2} MB")
            assert any(f"| {figure} |" in page("limits.md") for figure in stated), name


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_settings_and_commands_in_the_manual_are_valid(path):
    text = path.read_text(encoding="utf-8")
    for link in re.findall(r"\]\((?!https?:|#)([^)#]+)", text):
        assert (path.parent / link).exists(), link
    for example in re.findall(r"```yaml\n(.*?)```", text, re.DOTALL):
        parse_settings(example, path)
    for line in re.findall(
        r"^(?:    )?acblmerge ((?:add|remove|release|build|check|init|season|field|app)\b[^[\n]*)$",
        text,
        re.MULTILINE,
    ):
        name, *arguments = shlex.split(line.replace("\\", "/"), comments=True)
        COMMANDS[name].make_context(name, arguments)
