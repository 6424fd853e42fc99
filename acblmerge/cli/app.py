"""`app`: the director's window."""

import contextlib
import threading
from pathlib import Path

import click

from acblmerge.cli.console import Console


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
    # Imported on use, to keep Flask out of the other commands.
    import webbrowser

    from acblmerge.app.server import listening

    with listening(Path(), port, console.problems) as server, contextlib.suppress(KeyboardInterrupt):
        console.say(f"The window for {server.window.folder} is at this address:")
        console.answer(server.address)
        console.say("Leave this open while you work. To stop, click Quit there, or press Ctrl+C here.")
        if not no_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=(server.address,), daemon=True).start()
        server.run()
    if server.window.jobs.busy:
        console.say("Stopped partway. Nothing is lost: open the window again and click Update the site.")


COMMANDS = (app,)
