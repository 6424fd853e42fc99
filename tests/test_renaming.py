"""A rename that a virus scanner blocks for a moment is tried again."""

import ast
import errno
import os
from collections import Counter
from pathlib import Path

import acblmerge
from acblmerge.support import files
from tests.support.running import address, new_club, ok, run, save, small_game, with_a_stranger


def scan(monkeypatch, refusals):
    """Refuse each rename so many times, as Windows does while a file is open. Return the pauses taken."""
    tries, pauses, replace = Counter(), [], os.replace

    def scanned(source, target):
        tries[source, target] += 1
        if tries[source, target] <= refusals:
            raise PermissionError(errno.EACCES, "Access is denied", str(source), 5, str(target))
        del tries[source, target]
        replace(source, target)

    monkeypatch.setattr(os, "replace", scanned)
    monkeypatch.setattr(os, "rename", scanned)
    monkeypatch.setattr(files, "sleep", pauses.append)
    return pauses


def test_a_game_is_added_and_corrected_although_every_rename_is_blocked_at_first(tmp_path, monkeypatch):
    scan(monkeypatch, refusals=3)
    club = new_club(tmp_path / "club")
    ok("add", save(tmp_path, small_game()), cwd=club)
    ok("add", save(tmp_path, with_a_stranger(small_game())), cwd=club)
    assert "Zelda Stranger" in (club / "site" / address(2) / "index.html").read_text(encoding="utf-8")


def test_a_rename_that_stays_blocked_is_told_after_a_few_seconds(tmp_path, monkeypatch):
    pauses = scan(monkeypatch, refusals=1000)
    result = run("init", tmp_path)
    assert (result.status, "disk-refused" in result.err) == (1, True)
    assert 3 < sum(pauses) < 10


def test_only_move_and_the_cache_rename():
    def renames(call):
        name = ast.unparse(call.func)
        on_a_path = name.endswith((".rename", ".replace")) and len(call.args) == 1 and not call.keywords
        return on_a_path or name in ("os.rename", "os.replace", "shutil.move")

    package = Path(acblmerge.__file__).parent
    found = {
        path.relative_to(package).as_posix()
        for path in package.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Call) and renames(node)
    }
    assert found == {"support/files.py"}
