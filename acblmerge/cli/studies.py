"""`season` and `field`: the statistics pages, written alone."""

import datetime as dt
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from acblmerge.build.pipeline import Pipeline
from acblmerge.cli.console import Console
from acblmerge.cli.shared import PATH, config_option, settings_for
from acblmerge.model import paths
from acblmerge.model.summaries import Summary
from acblmerge.render.field.pages import render_field_alone
from acblmerge.render.page import Page, page
from acblmerge.render.season.pages import render_season
from acblmerge.settings.values import Settings

_DATE = click.DateTime(["%Y-%m-%d"])
_inputs = click.argument("inputs", nargs=-1, required=True, type=PATH, metavar="PATH...")
_output = click.option("-o", "--output", required=True, type=PATH, metavar="DIR", help="The folder to write.")


@click.command()
@_inputs
@_output
@click.option("--from", "start", type=_DATE, metavar="YYYY-MM-DD", help="The first day to count.")
@click.option("--to", "end", type=_DATE, metavar="YYYY-MM-DD", help="The last day to count.")
@click.option("--event", metavar="TEXT", help="Only events with this in their name, weekday or time of day.")
@click.option(
    "--min-sessions",
    type=click.IntRange(1),
    metavar="N",
    help="Sessions that a partnership needs.  [default: adapts]",
)
@click.option(
    "--few-boards", type=click.IntRange(0), metavar="N", help="Flag a cell with fewer boards.  [default: 10]"
)
@config_option
@click.pass_obj
def season(
    console: Console, /, inputs: tuple[Path, ...], output: Path, config: Path | None, **given: Any
) -> None:
    """Partnership statistics and the payoff matrix."""
    settings = settings_for(inputs, config)
    options = replace(settings.season, **_given(given))
    if options.start and options.end and options.start > options.end:
        raise click.UsageError(f"The first day, {options.start}, is after the last, {options.end}.")
    _write(
        console,
        inputs,
        output,
        settings,
        lambda games: page("season", render_season, games, options, settings.full_rankings),
    )


@click.command()
@_inputs
@_output
@click.option(
    "--sample",
    type=click.IntRange(2, 1000),
    metavar="N",
    help="Results to draw from each board.  [default: adapts]",
)
@click.option(
    "--draws", type=click.IntRange(1, 10_000), metavar="N", help="How many times to draw.  [default: 100]"
)
@click.option("--seed", type=click.IntRange(0, 2**32 - 1), metavar="N", help="Seeds the draws.  [default: 0]")
@config_option
@click.pass_obj
def field(
    console: Console, /, inputs: tuple[Path, ...], output: Path, config: Path | None, **given: Any
) -> None:
    """Field protection: how diverse the results were."""
    settings = settings_for(inputs, config)
    options = replace(settings.field, **_given(given))
    _write(console, inputs, output, settings, lambda games: page("field", render_field_alone, games, options))


def _write(
    console: Console,
    inputs: tuple[Path, ...],
    output: Path,
    settings: Settings,
    make: Callable[[list[Summary]], Page],
) -> None:
    # Only errors: a warning about one game's contracts belongs to `build` and `check`.
    Pipeline(inputs, settings).build_alone(output, make, console.problems)
    console.answer(f"Open {(output / paths.HOME).resolve()}")


def _given(options: dict[str, Any]) -> dict[str, Any]:
    """Flags that were given, to replace the settings of the same name."""
    return {
        name: v.date() if isinstance(v, dt.datetime) else v for name, v in options.items() if v is not None
    }
