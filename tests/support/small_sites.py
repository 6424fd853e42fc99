"""Sites of a few made-up files, written by the real writer, for tests of what carries them to a server."""

import datetime as dt
import functools
import random
import re
from dataclasses import asdict

from acblmerge.model import paths
from acblmerge.publish.behind import LogPosition
from acblmerge.publish.manifest import ListedGame, Manifest
from acblmerge.publish.server import Login
from acblmerge.publish.upload import UploadOptions, upload_site
from acblmerge.publish.writer import writing
from acblmerge.settings.destination import parse_destination
from acblmerge.support.problems import Problems, no_progress
from tests.support.running import contents, small_game


@functools.cache
def _heading():
    return asdict(small_game().heading)


def write_site(club, days, *, style="one", players=("ann",), page_bytes=40):
    """Every page names its style sheet. A game's page does not compress."""
    sheet = f"assets/{style}.0123456789.css"
    link = f'href="{sheet}"'
    files, games = {sheet: style.encode()}, {}
    for day in days:
        game = ListedGame(**_heading() | {"date": dt.date(2026, 3, 1) + dt.timedelta(day - 1)}, source="")
        games[game.address] = game
        noise = random.Random(day).randbytes(page_bytes)
        files[paths.event_page(game.address)] = link.encode() + b" " + noise
        files[f"{game.address}/results.json"] = b"%d" % day
    for path in (paths.HOME, paths.SEASON, *map(paths.player_page, players)):
        files[path] = " ".join((link, *map(paths.event_page, games))).encode()
    (club / "games").mkdir(parents=True, exist_ok=True)
    with writing(club / "site") as site:
        site.put(files)
        site.commit(Manifest(games=games))
    return contents(club / "site")


def login(club, host, **changes):
    given = {"password": host.password, "key_file": host.key_file, "problems": Problems()} | changes
    return Login(parse_destination(given.pop("address", host.address)), club / "known_hosts", **given)


def send(club, host, progress=no_progress, options=UploadOptions(), **changes):
    return upload_site(club / "site", login(club, host, **changes), options, progress)


def after(*entries):
    """The options of a computer whose log has these entries, one after another."""
    return UploadOptions(log=LogPosition(entries[-1:], entries))


def assert_no_half_state(served, *versions):
    """Each page is whole, and what it names is there. `versions` are the sites that it may be from."""
    for path, data in served.items():
        if not path.startswith("acblmerge-") and any(path in version for version in versions):
            assert any(version.get(path) == data for version in versions), f"{path} is cut"
            if path.endswith(".html"):
                named = re.findall(rb"assets/[\w.]+\.css", data)
                if path in versions[-1]:  # one that is about to go may lead to another
                    named += re.findall(rb"2026[\w-]+/index\.html", data)
                assert [name for name in named if name.decode() not in served] == [], path
