"""Running commands as a director would, on small invented games."""

import contextlib
import datetime as dt
import io
import posixpath
import re
import shutil
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import unquote, urlsplit

from msgspec import structs

from acblmerge import main
from acblmerge.archive.games import Archive
from acblmerge.exports.pbn import write_pbn
from acblmerge.support.resources import shipped
from sample_data.simulation import PairsGame, shuffled_deals
from sample_data.writers.game_file import game_file_name, write_game_file
from tests.support.tags import links_and_ids

SAMPLE_CLUB = shipped("sample_data/club")
SHOWPIECE = max((SAMPLE_CLUB / "games").iterdir())
_OPENED_BY_SCRIPTS = ("play-", "review-", "odds-", "leads-")
QUICK = "lead_analysis: false\nseason: {enabled: false}\nfield: {enabled: false}\n"


@dataclass
class Run:
    status: int
    out: str
    err: str


def run(*arguments, cwd=None):
    out, err = io.StringIO(), io.StringIO()
    with (
        contextlib.chdir(cwd or Path.cwd()),
        contextlib.redirect_stdout(out),
        contextlib.redirect_stderr(err),
    ):
        status = main([str(argument) for argument in arguments])
    return Run(status, out.getvalue(), err.getvalue())


def ok(*arguments, cwd=None):
    result = run(*arguments, cwd=cwd)
    assert result.status == 0, result.err
    return result


def small_game(day=2, **details):
    return PairsGame(**{"tables": 3, "date": dt.date(2026, 3, day)} | details).play()


def with_a_stranger(event):
    """The same game, corrected to seat someone else."""
    first, *rest = event.entries
    stranger = structs.replace(first.players[0], first_name="Zelda", last_name="Stranger", number="")
    return replace(event, entries=(structs.replace(first, players=(stranger, first.players[1])), *rest))


def renamed(event, name):
    return replace(event, heading=replace(event.heading, name=name))


def address(day):
    return f"2026-03-{day:02}-afternoon-999001-a"


def save(folder, *events):
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / game_file_name(events[0].heading)
    path.write_bytes(write_game_file(events))
    return path


def save_with_hands(folder, day):
    """Return a game file and its hand record."""
    event = small_game(day, tables=5, deals=shuffled_deals(15, seed=1))
    hands = (game := save(folder, event)).with_suffix(".pbn")
    hands.write_bytes(write_pbn(event, event.groups[0]))
    return game, hands


def showpiece_files(folder):
    """Copy the sample club's latest game; return its files by suffix."""
    folder.mkdir(parents=True, exist_ok=True)
    return {path.suffix.lower(): Path(shutil.copy(path, folder)) for path in SHOWPIECE.iterdir()}


def new_club(folder, settings=QUICK):
    ok("init", folder)
    set_up(folder, settings)
    return folder


def set_up(club, settings):
    with (club / "club.yaml").open("a", encoding="utf-8") as file:
        file.write(settings + "\n")


def filed(club, address):
    """The folder of the copy that is now this game."""
    return next(g.folder for g in Archive(club / "games").games() if address in g.decisions.addresses)


def without_log(folder):
    """A club's files, but for the log, which says when and where each thing was done."""
    return {path: data for path, data in contents(folder).items() if not re.search(r"[_-]log/", path)}


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def broken_links(site):
    """Relative links to a missing file or anchor."""
    files = {path.relative_to(site).as_posix(): path for path in site.rglob("*") if path.is_file()}
    pages = {name: links_and_ids(path) for name, path in files.items() if name.endswith(".html")}
    broken = []
    for page, (links, _) in pages.items():
        for link in links:
            url = urlsplit(link)
            target = posixpath.normpath(posixpath.join(page, "..", unquote(url.path))) if url.path else page
            is_anchor = url.fragment and not url.fragment.startswith(_OPENED_BY_SCRIPTS)
            if not url.scheme and (
                target not in files or (is_anchor and url.fragment not in pages[target][1])
            ):
                broken.append((page, link))
    return broken
