"""Runs the window on waitress, for this computer only."""

import contextlib
import logging
import socket
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from waitress import wasyncore
from waitress.server import create_server

from acblmerge.app.application import make_application
from acblmerge.app.dropped import DroppedFiles
from acblmerge.app.gate import LOOPBACK, Gate
from acblmerge.app.preview import Preview
from acblmerge.app.window import Window
from acblmerge.club.folder import Club
from acblmerge.settings.values import Settings
from acblmerge.support import limits
from acblmerge.support.problems import Problems

_TICK_SECONDS = 0.05  # Windows notices Ctrl+C only between waits


@dataclass(frozen=True, slots=True)
class Server:
    window: Window
    host: str
    port: int
    _channels: dict[int, Any]

    @property
    def address(self) -> str:
        return f"http://{self.host}:{self.port}/{self.window.tokens.window}/"

    def run(self) -> None:
        """Answer requests until the director quits."""
        while not self.window.quit.is_set():
            wasyncore.loop(_TICK_SECONDS, map=self._channels, count=1)
        wasyncore.loop(0, map=self._channels, count=2)  # sends whatever is left of the last page


@contextlib.contextmanager
def listening(folder: Path, port: int, problems: Problems) -> Iterator[Server]:
    """Open the window of a club folder, which need not be one yet. Port 0 is any that is free."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    with (
        _bound_socket(port, problems) as listener,
        tempfile.TemporaryDirectory(prefix="acblmerge-dropped-", ignore_cleanup_errors=True) as tray,
    ):
        window = Window(folder.resolve(), DroppedFiles(Path(tray)))
        host, port = listener.getsockname()
        preview = Preview(Club(window.folder, Settings()).site)
        channels: dict[int, Any] = {}
        waitress = create_server(
            Gate(port, window.tokens, make_application(window), preview),
            map=channels,
            sockets=[listener],
            # Waitress stores a whole body before the window sees it. Up to here, the window explains.
            max_request_body_size=limits.BACKUP_BYTES + limits.UPLOAD_BYTES,
        )
        try:
            yield Server(window, host, port, channels)
        finally:
            window.jobs.background.stop()
            waitress.task_dispatcher.shutdown()
            wasyncore.close_all(channels)


def _bound_socket(port: int, problems: Problems) -> socket.socket:
    listener = socket.socket()
    if sys.platform == "win32":
        # Otherwise another program could take the port over while we hold it.
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, 1)
    else:
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((LOOPBACK, port))
    except OSError:
        listener.bind((LOOPBACK, 0))
        problems.note(
            "port-in-use", f"Port {port} is in use or not allowed, so the window is on another one."
        )
    return listener
