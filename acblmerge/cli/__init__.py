"""The command line. Exit status: 0 done, 1 an input could not be used, 2 wrong usage."""

import gc
import sys
from collections.abc import Sequence

import click

from acblmerge import __version__
from acblmerge.cli import app, classic, club, sites, studies, upload
from acblmerge.cli.console import Console
from acblmerge.support.files import disk_problem
from acblmerge.support.problems import InputError
from acblmerge.support.workers import collect_garbage_seldom

INTERRUPTED = 130


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__, prog_name="acblmerge")
def acblmerge() -> None:
    """Make a bridge club's results website from ACBLscore, hand records and Bridgemate files.

    New here? Try `acblmerge demo`, then `acblmerge app` in an empty folder.
    """


for command in (
    *app.COMMANDS,
    *sites.COMMANDS,
    *club.COMMANDS,
    *upload.COMMANDS,
    *studies.COMMANDS,
    *classic.COMMANDS,
):
    acblmerge.add_command(command)


def run(arguments: Sequence[str] | None) -> int:
    for stream in (sys.stdout, sys.stderr):
        # An old Windows console cannot print every name; a question mark beats a crash.
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")
    console = Console()
    status = 0
    usual_pace = gc.get_threshold()
    collect_garbage_seldom()
    try:
        status = acblmerge.main(arguments, "acblmerge", standalone_mode=False, obj=console) or 0
    except click.ClickException as error:
        error.show()
        status = error.exit_code
    except click.Abort:
        console.say("Stopped. Nothing is lost: run the same command again to finish.")
        status = INTERRUPTED
    except InputError as error:
        console.problems.add(error.problem)
    except OSError as error:
        console.problems.add(disk_problem(error))
    finally:
        if arguments is None:
            gc.freeze()  # the process is ending, and need not take them apart one by one
        gc.set_threshold(*usual_pace)
        console.flush()
    return status or int(console.failed)
