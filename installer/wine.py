"""A new Windows computer as Wine plays one, with no network and a browser that only notes its addresses."""

import contextlib
import getpass
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from subprocess import PIPE

# Wine's own C++ runtime is turned off, since a new Windows has none.
_OVERRIDES = "mscoree,mshtml,winemenubuilder.exe=;msvcp140,vcruntime140,vcruntime140_1=n"
_OURS = ("ACBLMERGE_", "PYTHON", "UV_", "WINE")


@dataclass(frozen=True, slots=True)
class WineComputer:
    prefix: Path

    @property
    def drive(self) -> Path:
        return self.prefix / "drive_c"

    @property
    def home(self) -> Path:
        return self.drive / "users" / getpass.getuser()

    def run(self, *command: str | Path, folder: Path | None = None, **variables: str) -> tuple[int, str]:
        """Run a Windows program to its end, and return its exit status and what it printed."""
        # Python under Wine refuses a file as its output, and Wine's services would hold a pipe open.
        # So the pipe is read until the program ends, and not until it closes.
        with subprocess.Popen(
            ["wine", *command],
            cwd=folder or self.drive,
            env=self.environment() | variables,
            stdin=subprocess.DEVNULL,
            stdout=PIPE,
            stderr=subprocess.STDOUT,
        ) as process:
            assert process.stdout
            os.set_blocking(process.stdout.fileno(), False)
            output, status = b"", None
            while status is None:
                time.sleep(0.1)
                status = process.poll()
                output += process.stdout.read() or b""
        return status, output.decode(errors="replace")

    @contextlib.contextmanager
    def running(self, program: Path, *arguments: str) -> Iterator[None]:
        """Keep a program running that waits for a line of input."""
        command = ["wine", str(program), *arguments]
        with subprocess.Popen(
            command, env=self.environment(), stdin=PIPE, stdout=PIPE, stderr=PIPE
        ) as process:
            check(f"{program.name} is running", lambda: program.name in self.programs(), 60)
            yield
            assert process.stdin
            process.stdin.write(b"\n")
            process.stdin.close()
            process.wait()

    def browsed(self) -> list[str]:
        """The addresses that programs have asked the browser to open."""
        return (self.prefix / "browsed").read_text(encoding="utf-8").split()

    def programs(self) -> list[str]:
        """The names of the programs that are running."""
        _, listing = self.run("wmic", "process", "get", "name")
        return listing.replace("\0", "").split()

    def environment(self) -> dict[str, str]:
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(_OURS)}
        return inherited | {
            "WINEPREFIX": str(self.prefix),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": _OVERRIDES,
        }


@contextlib.contextmanager
def new_computer() -> Iterator[WineComputer]:
    with tempfile.TemporaryDirectory(prefix="acblmerge-wine-") as folder:
        computer = WineComputer(Path(folder))
        browser = computer.prefix / "browser"
        browser.write_text(f'#!/bin/sh\necho "$1" >> "{folder}/browsed"\n', encoding="utf-8")
        browser.chmod(0o755)
        (computer.prefix / "browsed").touch()
        subprocess.run(["wineserver", "--persistent"], env=computer.environment(), check=True)
        try:
            computer.run("wineboot", "--init", folder=computer.prefix)
            computer.run("winecfg", "-v", "win10")
            computer.run("reg", "add", r"HKCU\Software\Wine\WineBrowser", "/v", "Browsers", "/d", browser)
            # Wine links these to the real user's own.
            for link in filter(Path.is_symlink, list(computer.home.iterdir())):
                link.unlink()
                link.mkdir()
            yield computer
        finally:
            for option in ("--kill", "--wait"):  # this prefix's programs, and no others
                subprocess.run(["wineserver", option], env=computer.environment(), check=False)


def leave_the_network() -> None:
    """Start this script again in a network namespace that has only loopback, unless it is in one."""
    if not os.environ.get("ACBLMERGE_OFFLINE"):
        as_user = ["--map-current-user", "--keep-caps"] if os.geteuid() else []
        shell = ["sh", "-c", 'ip link set lo up && exec "$@"', "sh", sys.executable, *sys.orig_argv[1:]]
        os.execvpe("unshare", ["unshare", "--net", *as_user, *shell], os.environ | {"ACBLMERGE_OFFLINE": "1"})
    check("there is no network but loopback", [name for _, name in socket.if_nameindex()] == ["lo"])


def check(what: str, holds: Callable[[], object] | object, seconds: float = 0) -> None:
    """Print what was seen, or stop. A function is asked again until the time is up."""
    deadline = time.monotonic() + seconds
    while not (holds() if callable(holds) else holds):
        if time.monotonic() > deadline:
            raise SystemExit(f"FAILED: {what}")
        time.sleep(0.5)
    print(f"ok: {what}", flush=True)
