"""Count the requests that one new game costs, with 100 and with 1,000 made games on the server.

    python -m benchmarks.upload [--games N]

The club is shared. The server is pyftpdlib on loopback, and every FTP command that it receives is a request.
Exits with 1 if the requests for each changed file grow by more than a quarter, or if a second computer needs
more of them to find nothing new, or to fetch the game, than with a tenth of the games.
"""

import argparse
import logging
import os
import shutil
import sys
import tempfile
import threading
from pathlib import Path
from typing import Any

from pyftpdlib.authorizers import DummyAuthorizer
from pyftpdlib.handlers import FTPHandler
from pyftpdlib.servers import FTPServer

from benchmarks.first_build import acblmerge
from sample_data.archive import make_archive

PASSWORD = "benchmark"
commands: list[str] = []


class CountingSession(FTPHandler):  # type: ignore[misc]
    def pre_process_command(self, line: str, command: str, argument: Any) -> None:
        commands.append(command)
        super().pre_process_command(line, command, argument)


def contents(folder: Path) -> dict[Path, bytes]:
    """Return a site's files, without the shared copy and the log's stamps."""
    files = {path.relative_to(folder): path for path in folder.rglob("*") if path.is_file()}
    beside = ("acblmerge-shared-", "acblmerge-log-")
    return {name: path.read_bytes() for name, path in files.items() if not str(name).startswith(beside)}


def requests_to_catch_up(club: Path) -> int:
    commands.clear()
    acblmerge(club, "build", "--no-upload")
    return len(commands)


def cost(top: Path, port: int, files: list[Path]) -> tuple[float, int, int]:
    """Add the last game to a club whose server has the others.

    Return the requests for each changed file; and another computer's, to find nothing and to fetch the game.
    """
    *earlier, tonight = files
    club, www = top / f"club{len(earlier)}", top / f"www{len(earlier)}"
    club.mkdir()
    acblmerge(club, "init")
    acblmerge(club, "add", *earlier)
    shutil.copytree(club / "site", www)
    (www / "acblmerge-manifest.json").touch()  # it goes up last
    before = contents(www)
    with (club / "club.yaml").open("a", encoding="utf-8") as settings:
        settings.write(f"upload:\n  to: ftp://club@127.0.0.1:{port}/{www.name}\n")
    acblmerge(club, "share")
    other = shutil.copytree(club, top / f"other{len(earlier)}")
    nothing_new = requests_to_catch_up(other)
    commands.clear()
    acblmerge(club, "add", tonight)
    sending, fetching = len(commands), requests_to_catch_up(other)
    after = contents(club / "site")
    if not contents(www) == contents(other / "site") == after:
        sys.exit("The server and the two sites are not equal.")
    changed = sum(before.get(path) != after.get(path) for path in {*before, *after})
    print(
        f"{len(earlier)} games, {len(after)} files: {changed} changed, {sending} requests, "
        f"{sending / changed:.1f} for each. Another computer: {nothing_new} to find nothing new, "
        f"{fetching} to fetch the game"
    )
    return sending / changed, nothing_new, fetching


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--games", type=int, default=1000, help="the larger archive (default 1000)")
    games = parser.parse_args().games
    os.environ["ACBLMERGE_PASSWORD"] = PASSWORD
    logging.getLogger("pyftpdlib").addHandler(logging.NullHandler())
    with tempfile.TemporaryDirectory() as name:
        top = Path(name)
        CountingSession.authorizer = DummyAuthorizer()
        CountingSession.authorizer.add_user("club", PASSWORD, name, perm="elradfmw")
        server = FTPServer(("127.0.0.1", 0), CountingSession)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        made = make_archive(top / "originals", games + 1)
        small, large = (cost(top, server.address[1], made[: size + 1]) for size in (games // 10, games))
    print(f"Ratio {large[0] / small[0]:.2f}, target at most 1.25")
    return 0 if large[0] / small[0] <= 1.25 and large[1] <= small[1] and large[2] <= small[2] else 1


if __name__ == "__main__":
    sys.exit(main())
