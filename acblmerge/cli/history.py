"""`names`, and the account that `add` gives of a folder or zip of many games."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from pathlib import Path

import click

from acblmerge.build.pipeline import BuildOptions, BuiltSite
from acblmerge.cli.console import Console, worded
from acblmerge.cli.shared import report_build, zip_option
from acblmerge.cli.upload import current_club
from acblmerge.club.actions import ClubActions
from acblmerge.club.folder import open_club
from acblmerge.club.history import ImportAccount, join_or_keep_apart, names_to_join
from acblmerge.merge.alike_names import AlikeNames
from acblmerge.model.people import name_key
from acblmerge.model.phrases import counted
from acblmerge.support.problems import InputError, Problem, Severity

_TOLD_OF_A_KIND = 3


@click.command()
@click.option("--join", is_flag=True, help="Join them all.")
@click.option(
    "--except", "but", multiple=True, metavar="NAME", help="This is someone else. Give it once for each name."
)
@zip_option
@click.pass_obj
def names(console: Console, join: bool, but: tuple[str, ...], zip_file: Path | None) -> None:
    """List the names that may be one person, or join them."""
    club = current_club(console)
    offered, apart = names_to_join(club), []
    for name in but:
        with_name = [n for n in offered if name_key(name) in (name_key(n.other), name_key(n.shown))]
        if not with_name:
            raise InputError("entry-invalid", f"{name} is not among the names that `acblmerge names` lists.")
        apart += with_name
    joined = join_or_keep_apart(club, offered if join else apart, apart) if join or apart else 0
    if joined:
        console.answer(
            f"Joined {counted(joined, 'name')}. To undo one, take it out of `aliases:` in club.yaml."
        )
        actions = ClubActions(open_club(Path()), console.problems, console.progress)
        report_build(console, actions.build(BuildOptions(focus=())), zip_file)
    else:
        console.answer(_names_listed([n for n in offered if n not in apart]) or "No names need joining.")


def leave_out_the_routine(console: Console, doubts: Collection[Problem]) -> None:
    """Years of games bring hundreds of notes and warnings. Of those that a build repeats, tell a few."""
    console.pass_over(problem for problem in console.problems if problem.severity is Severity.NOTE)
    by_code = defaultdict(list)
    for problem in doubts:
        if problem.severity is Severity.WARNING:
            by_code[problem.code].append(problem)
    more = [problem for alike in by_code.values() for problem in alike[_TOLD_OF_A_KIND:]]
    console.pass_over(more)
    if more:
        said = f"{counted(len(more), 'more warning')} like these"
        console.say(f"`acblmerge build` lists {said}, and `acblmerge accept` stops them all.")


def report_account(console: Console, account: ImportAccount, built: BuiltSite | None) -> None:
    if years := account.games_by_year:
        console.answer(f"\nFound {counted(sum(years.values()), 'new game')}:")
        console.answer("\n".join(f"  {year}: {count}" for year, count in years.items()))
    if account.unread:
        console.say(f"\n{counted(account.unread_count, 'file')} could not be used, in whole or in part:")
    for files in account.unread:
        console.say(f"  {', '.join(map(str, files.paths))}")
        console.say(f"    {worded(files.problem)} [{files.problem.code}]")
    if years and built and (offered := names_to_join(open_club(Path()), built.events)):
        console.answer(f"\n{_names_listed(offered)}\n")


def _names_listed(offered: Sequence[AlikeNames]) -> str:
    if not offered:
        return ""
    lines = (f"  {names.other} may be {names.shown} ({names.evidence})" for names in offered)
    join = "To join them all, run: acblmerge names --join"
    but = f'To keep one apart, add: --except "{offered[0].other}"'
    return "\n".join(("Names that may be one person:", *lines, join, but))
