"""Count the requests that one new game costs, with 100 and with 1,000 made games on the server.

    python -m benchmarks.upload [--games N]

The server is pyftpdlib on loopback, and every FTP command that it receives is a request.
Exits with 1 if the requests for each changed file grow by more than a quarter.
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
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def cost(top: Path, port: int, files: list[Path]) -> float:
    """Add the last game to a club whose server has the others. Return the requests for each changed file."""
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
    commands.clear()
    acblmerge(club, "add", tonight)
    after = contents(club / "site")
    if contents(www) != after:
        sys.exit("The server is not equal to the site.")
    changed = sum(before.get(path) != after.get(path) for path in {*before, *after})
    print(
        f"{len(earlier)} games, {len(after)} files: {changed} changed, {len(commands)} requests, "
        f"{len(commands) / changed:.1f} for each"
    )
    return len(commands) / changed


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
    print(f"Ratio {large / small:.2f}, target at most 1.25")
    return 0 if large / small <= 1.25 else 1


if __name__ == "__main__":
    sys.exit(main())
