"""What `check` finds in a set of files."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from acblmerge.build.guards import no_games
from acblmerge.build.inputs import find_batches
from acblmerge.build.reading import all_problems, choices, read_sources
from acblmerge.merge.assemble import assemble
from acblmerge.merge.repeats import repeated_deals
from acblmerge.model.events import Heading
from acblmerge.model.games import Game
from acblmerge.model.phrases import counted
from acblmerge.model.sources import HandRecord, Results, Source, TableLog, Unusable
from acblmerge.model.summaries import Summary, summarise
from acblmerge.support.problems import Problems


@dataclass(frozen=True, slots=True)
class Survey:
    events: tuple[tuple[Heading, tuple[str, ...]], ...]  # each with a line for every file chosen for it
    unused: tuple[tuple[Path, str], ...]  # bridge files that belong to no game, and what each holds


def survey(
    inputs: Sequence[Path], published: Sequence[Summary], problems: Problems, *, trust_hands: bool
) -> Survey:
    """`published` are the club's games, whose deals should not come up again."""
    games: list[Game] = []
    unused = []
    for batch in find_batches(inputs, problems):
        sources = read_sources(batch.files, batch.named, problems)
        assembly = assemble(sources, trust_hands=trust_hands, together=bool(batch.filed_in))
        problems.extend(all_problems(assembly))
        games += assembly.games
        used = {
            s.path for game in assembly.games for s in (game.results, *(c.source for c in game.companions))
        }
        for source in sources:
            if source.path not in used and (contents := _contents(source)):
                unused.append((source.path, contents))
                if source.path in batch.named or not assembly.games:
                    problems.extend(source.problems)
    if not games and not unused:
        problems.add(no_games(inputs, problems).problem)
    events = sorted(
        ((event, game) for game in games for event in game.events), key=lambda e: e[0].heading.order
    )
    checked = {event.address: summarise(event) for event, _ in events}
    repeats = repeated_deals(({summary.address: summary for summary in published} | checked).values())
    problems.extend(problem for address, problem in repeats.items() if address in checked)
    return Survey(
        tuple((event.heading, choices(game, event.address)) for event, game in events), tuple(unused)
    )


def _contents(source: Source) -> str:
    match source.content:
        case Results(layout=layout):
            return f"an ACBLscore {layout}"
        case HandRecord(boards=boards):
            return f"a hand record of {counted(len(boards), 'deal')}"
        case TableLog(entries=entries):
            return f"a BWS file of {counted(len(entries), 'result')}"
        case Unusable():
            return "cannot be read"
        case _:
            return ""
