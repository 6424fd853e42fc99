"""Reads and matches a set of files, and says what it chose."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

from acblmerge.merge.assemble import assemble
from acblmerge.model.games import Assembly, Game
from acblmerge.model.sources import Foreign, Source, Unusable
from acblmerge.readers.sources import read_source
from acblmerge.support.problems import Problem, Problems


def read_sources(files: Sequence[Path], named: Collection[Path], problems: Problems) -> list[Source]:
    """Read files by content. Of those that a person named one by one, each must be usable."""
    sources = [read_source(path) for path in files]
    for source in sources:
        if source.path in named and isinstance(source.content, Foreign):
            problems.error(
                "file-not-recognised",
                f"{source.path} is not an ACBLscore game file or report, a hand record or a BWS file. "
                "Check that it is the file you meant: a game file has a name like 260126.ACM.",
            )
        elif source.path in named and isinstance(source.content, Unusable):
            problems.extend(source.problems)
    return sources


def read_games(
    files: Sequence[Path], *, named: Collection[Path] = (), trust_hands: bool = False, together: bool = False
) -> Assembly:
    problems = Problems()
    assembly = assemble(read_sources(files, named, problems), trust_hands=trust_hands, together=together)
    return replace(assembly, problems=(*problems, *assembly.problems))


def all_problems(assembly: Assembly) -> list[Problem]:
    return [*assembly.problems, *(problem for game in assembly.games for problem in game.problems)]


def choices(game: Game, address: str) -> tuple[str, ...]:
    """A line for each file that one event is made from, with the reason."""
    own = [companion for companion in game.companions if companion.address == address]
    several = len({companion.sections for companion in own}) > 1
    lines = [f"results: {game.results.path}"]
    for companion in own:
        sections = f" for section {', '.join(companion.sections)}" if several and companion.sections else ""
        lines.append(f"{companion.role}{sections}: {companion.source.path} ({companion.reason})")
    return tuple(dict.fromkeys(lines))
