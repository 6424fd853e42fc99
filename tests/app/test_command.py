"""`acblmerge app` as a process of its own."""

import contextlib
import signal
import socket
import subprocess
import sys
from urllib.parse import urlsplit

import pytest

from tests.support.window import ask


@contextlib.contextmanager
def started(folder, *options):
    with subprocess.Popen(
        [sys.executable, "-m", "acblmerge", "app", "--no-browser", *options],
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            yield process, urlsplit(process.stdout.readline().strip())
        finally:
            process.kill()


def test_a_port_in_use_is_passed_over_and_quit_stops_it(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with started(tmp_path, "--port", str(port)) as (process, address):
            assert (address.hostname, address.port == port) == ("127.0.0.1", False)
            assert "has stopped" in ask(address.port, address.path + "quit", "POST").text
            assert process.wait(30) == 0
            assert f"Port {port} is in use" in process.stderr.read()
    assert list(tmp_path.iterdir()) == []


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl+C to one process")
def test_ctrl_c_stops_it(tmp_path):
    # A run in the background ignores Ctrl+C, and would pass that on.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with started(tmp_path) as (process, address):
            assert "Welcome" in ask(address.port, address.path + "welcome").text
            process.send_signal(signal.SIGINT)
            assert process.wait(30) == 0
            assert "Traceback" not in process.stderr.read()
    finally:
        signal.signal(signal.SIGINT, before)


def test_the_other_commands_do_not_load_flask():
    code = "import sys, acblmerge.cli; sys.exit('flask' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
