"""`check` and `demo`."""

import math
from pathlib import Path

import click

from acblmerge.analysis.solved import SolvedDeals
from acblmerge.build.pipeline import BuildOptions, Pipeline
from acblmerge.cli.console import Console
from acblmerge.cli.shared import (
    PATH,
    describe,
    trust_option,
)
from acblmerge.club.folder import open_club, settings_file
from acblmerge.model import paths
from acblmerge.model.phrases import counted
from acblmerge.model.sources import HandRecord, Source, TableLog, Unusable
from acblmerge.readers.sources import read_source
from acblmerge.settings.values import Settings
from acblmerge.support.problems import Problems, Severity
from acblmerge.support.resources import shipped
from acblmerge.support.store import Store


@click.command()
@click.argument("inputs", nargs=-1, required=True, type=PATH, metavar="PATH...")
@click.option("--strict", is_flag=True, help="Fail if there is any warning.")
@trust_option
@click.pass_obj
def check(console: Console, inputs: tuple[Path, ...], strict: bool, trust_hands: bool) -> None:
    """Say what belongs together and what is wrong. Writes no site."""
    console.strict = strict
    problems = Problems()
    # The deals of the club that we are in should not come up again.
    published = [event.summary for event in open_club(Path()).events()] if settings_file(Path()) else []
    found = Pipeline(inputs, Settings()).check(problems, BuildOptions(trust_hands=trust_hands), published)
    for event in found.events:
        console.answer(describe(event.summary.heading, event.choices))
    for source in map(read_source, found.unused):
        console.answer(f"Not used: {source.shown} ({_what_it_holds(source)})")
    console.problems.extend(problems)
    counts = (counted(problems.count(severity), severity) for severity in (Severity.WARNING, Severity.ERROR))
    console.answer(f"{counted(len(found.events), 'game')}, {', '.join(counts)}.")


def _what_it_holds(source: Source) -> str:
    match source.content:
        case HandRecord(boards=boards):
            return f"a hand record of {counted(len(boards), 'deal')}"
        case TableLog(entries=entries):
            return f"a BWS file of {counted(len(entries), 'result')}"
        case Unusable():
            return "cannot be read"
    return source.label


@click.command()
@click.option(
    "-o",
    "--output",
    type=PATH,
    metavar="DIR",
    default="acblmerge-demo",
    show_default=True,
    help="The site's folder.",
)
@click.pass_obj
def demo(console: Console, output: Path) -> None:
    """Build an invented club's site, with every feature on."""
    club = open_club(shipped("sample_data/club"))
    options = BuildOptions(focus=(), solving_seconds=math.inf)
    take_tables_as_solved(club.games)  # our solver made them, and would take half a minute
    problems = Problems()
    built = Pipeline([club.games], club.settings, console.progress).build_site(output, problems, options)
    # The notes are for the invented club's director, who has read them.
    console.problems.extend(problem for problem in problems if problem.severity is not Severity.NOTE)
    console.say(f"Built {counted(built.games, 'game')} of {club.settings.name}. Open this page in a browser:")
    console.answer(str((output / paths.HOME).resolve()))


def take_tables_as_solved(folder: Path) -> None:
    """Put in the store the trick tables of the PBN files in a folder of games."""
    solved = SolvedDeals(Store.default())
    for path in folder.glob("*/*.pbn"):
        for board in (board for record in read_source(path).hand_records for board in record.boards):
            if board.table:
                solved.keep_table(board.deal, board.table)
