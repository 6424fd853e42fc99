"""The command line. Exit status: 0 done, 1 an input could not be used, 2 wrong usage."""

import gc
import importlib
import os
import sys
from collections.abc import Sequence

import click

from acblmerge import __version__
from acblmerge.cli.console import Console
from acblmerge.support.files import disk_problem
from acblmerge.support.problems import InputError
from acblmerge.support.workers import collect_garbage_seldom

INTERRUPTED = 130


# Each command is the function of its name in one of these modules.
_MODULES = {
    "app": ("app",),
    "build": ("build",),
    "classic": ("classic",),
    "club": ("init", "add", "remove", "restore", "hold", "release", "rename", "accept"),
    "history": ("names",),
    "players": ("hide", "show"),
    "sharing": ("share", "join"),
    "sites": ("check", "demo"),
    "studies": ("season", "field"),
    "upload": ("upload",),
}


class _Commands(click.Group):
    """Loads only the command that is run, so that none waits for another's libraries."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(name for names in _MODULES.values() for name in names)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        module = next((module for module, names in _MODULES.items() if cmd_name in names), None)
        return getattr(importlib.import_module(f"{__name__}.{module}"), cmd_name) if module else None


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(__version__, prog_name="acblmerge")
def acblmerge() -> None:
    """Make a bridge club's results website from ACBLscore, hand records and Bridgemate files.

    New here? Try `acblmerge demo`, then `acblmerge app` in an empty folder.
    """


def run(arguments: Sequence[str] | None) -> int:
    for stream in (sys.stdout, sys.stderr):
        # An old Windows console cannot print every name; a question mark beats a crash.
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")
    # With more threads numpy takes longer to start, and its sums would depend on the number of cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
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
