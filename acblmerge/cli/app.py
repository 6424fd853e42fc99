"""`app`: the director's window."""

import contextlib
import threading
import webbrowser
from pathlib import Path
from typing import TYPE_CHECKING

import click

from acblmerge.cli.console import Console

if TYPE_CHECKING:
    from acblmerge.app.running import WindowClaim


@click.command()
@click.option(
    "--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="The port to use.  [default: any]"
)
@click.option("--no-browser", is_flag=True, help="Print the address without opening it.")
@click.pass_obj
def app(console: Console, port: int, no_browser: bool) -> None:
    """Open the director's window, to publish games from a browser.

    Run it in a club folder, or in an empty folder to make one. Only this computer can reach it.
    """
    # Imported on use, to keep Flask out of `--help`.
    from acblmerge.app.running import claimed

    with claimed(Path()) as claim:
        # A script that names a port, or wants no browser, expects a window of its own.
        if claim.open_at and not port and not no_browser:
            console.say(f"The window for {Path.cwd()} is open already, at this address:")
            console.answer(claim.open_at)
            webbrowser.open(claim.open_at)
        else:
            _serve(console, claim, port, no_browser)


def _serve(console: Console, claim: "WindowClaim", port: int, no_browser: bool) -> None:
    from acblmerge.app.server import listening

    with listening(Path(), port, console.problems) as server, contextlib.suppress(KeyboardInterrupt):
        claim.announce(server.address)
        console.say(f"The window for {server.window.folder} is at this address:")
        console.answer(server.address)
        console.say("Leave this open while you work. To stop, click Quit there, or press Ctrl+C here.")
        if not no_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=(server.address,), daemon=True).start()
        server.run()
    if server.window.jobs.busy:
        console.say("Stopped partway. Nothing is lost: open the window again and click Update the site.")
