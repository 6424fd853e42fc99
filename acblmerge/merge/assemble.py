"""Work out which files belong together, and make a checked game of each set."""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection, Container, Iterable
from dataclasses import replace
from pathlib import Path

from acblmerge.merge.contracts import with_contracts
from acblmerge.merge.game import companions_of, merged_event
from acblmerge.merge.matching.hand_search import HandIndex
from acblmerge.merge.matching.nearby import Named, Neighbour, Neighbourhood, identity, kind_of
from acblmerge.merge.matching.plan import EventPlan, GamePlan, choose_hands, gather_offers
from acblmerge.merge.matching.table_logs import LogIndex, link_logs
from acblmerge.merge.matching.versions import ResultsFile, choose_versions
from acblmerge.merge.misfits import report_hands, report_logs, report_unusable
from acblmerge.merge.overalls import with_overalls_joined
from acblmerge.merge.printed import printed_records
from acblmerge.model.games import Assembly, Game
from acblmerge.model.phrases import counted, event_name, listed
from acblmerge.model.sources import HandRecord, Results, Source, TableLog, Unusable
from acblmerge.support.problems import Problems


def assemble(
    sources: Iterable[Source],
    *,
    trust_hands: bool | Container[str] = False,
    together: bool = False,
    shared_folders: Collection[Path] = (),
) -> Assembly:
    """Match, merge and check any number of files, in any order. docs/matching.md gives the rules.

    `together` says that these files were put together as one game, so each is taken as meant for it.
    `trust_hands` uses the hand record that seems meant for a game even if it does not fit the scores:
    for every event, or for those at these addresses. `shared_folders` hold other games besides these.
    """
    ordered = sorted(sources, key=lambda source: (len(source.path.parts), source.path))
    copies = defaultdict(list)
    for source in ordered:
        copies[identity(source)].append(source)
    distinct = [first for first, *_ in copies.values()]
    problems = Problems()
    for source in distinct:
        if isinstance(source.content, Unusable) and source.content.expected is Results:
            problems.extend(source.problems)
    results_files = choose_versions(copies.values(), problems)
    around = Neighbourhood(ordered, results_files, together=together, shared_folders=shared_folders)
    logs, hands = LogIndex(distinct), HandIndex(distinct)
    assembler = _Assembler(
        [_plan(results, around, logs, hands, trust_hands) for results in results_files], around
    )
    games = tuple(assembler.game(results, together=together) for results in results_files)
    if games:
        _note_leftovers([file for file in distinct if identity(file) not in assembler.accounted], problems)
    return Assembly(with_overalls_joined(games), tuple(problems))


def _plan(
    results: ResultsFile,
    around: Neighbourhood,
    log_index: LogIndex,
    hand_index: HandIndex,
    trust: bool | Container[str],
) -> GamePlan:
    neighbours = around.of(results)
    logs = {file.source.digest: file for file in (*log_index.resembling(results), *neighbours)}
    links = link_logs(results.events, list(logs.values()))
    events = [
        EventPlan(
            event,
            its_links,
            with_contracts(event, its_links),
            trust if isinstance(trust, bool) else event.address in trust,
        )
        for event, its_links in zip(results.events, links, strict=True)
    ]
    plan = GamePlan(results, neighbours, events)
    gather_offers(plan, hand_index)
    return plan


class _Assembler:
    """Finishes each game, knowing which files the other games have shown to be theirs."""

    def __init__(self, plans: list[GamePlan], around: Neighbourhood) -> None:
        self._plans = {plan.results: plan for plan in plans}
        self._around = around
        self._confirmed = {plan.results: plan.confirmed() for plan in plans}
        self._with_hands = {
            p.results for p in plans if any(o.confirmed for g in p.groups() for o in g.offers)
        }
        self._claimed_on: dict[str, set[dt.date]] = {}
        for results, digests in self._confirmed.items():
            for digest in digests:
                self._claimed_on.setdefault(digest, set()).update(results.dates)
        self.accounted = set(self._claimed_on)  # identities of the files that were used, or spoken of

    def game(self, results: ResultsFile, *, together: bool) -> Game:
        plan, problems, file = self._plans[results], results.problems, results.source.path.name
        choose_hands(plan, lambda other: self._is_contested(results, other))
        companions = [companion for event in plan.events for companion in companions_of(event)]
        for companion in companions:
            problems.extend(companion.source.problems)
        spoken_of = report_unusable(plan, problems)
        spoken_of += report_logs(plan, lambda other: self._is_anothers(results, other), problems)
        doubtful: dict[str, Source] = {}
        events = []
        for event in plan.events:
            of_event = Problems()
            for group in event.groups:
                name = f"{event_name(event.event, group.group)} ({file})"
                refused = report_hands(plan, group, name, of_event, together=together)
                doubtful |= {source.digest: source for source in refused}
                spoken_of += [o.source for o in group.offers if any(map(o.agrees, group.choice.used))]
            events.append(merged_event(event, results.source, of_event))
            problems.extend(replace(problem, address=event.event.address) for problem in of_event)
        for source in doubtful.values():
            problems.extend(source.problems)
        companions += printed_records(
            plan, self._around, list(doubtful.values()), problems, together=together
        )
        self.accounted.update(doubtful, map(identity, spoken_of), (c.source.digest for c in companions))
        return Game(
            results.source, tuple(events), tuple(companions), tuple(doubtful.values()), tuple(problems)
        )

    def _is_anothers(self, results: ResultsFile, file: Neighbour) -> bool:
        """Its content ties it to another game, which also explains its name and its place."""
        digest = file.source.digest
        if digest not in self._claimed_on or digest in self._confirmed[results]:
            return False
        if file.named >= Named.DAY and not self._claimed_on[digest] & results.dates:
            return False
        return not file.beside or self._around.holds_other_games(file.source.path.parent, results)

    def _is_contested(self, results: ResultsFile, file: Neighbour) -> bool:
        if self._is_anothers(results, file):
            return True
        if file.beside or file.named is Named.SESSION or file.source.digest in self._confirmed[results]:
            return False
        # A bare date does not say which of the day's sessions a hand record is for.
        return any(other not in self._with_hands for other in self._around.other_sessions(results))


def _note_leftovers(sources: list[Source], problems: Problems) -> None:
    files = [source.path for source in sources if kind_of(source) in (HandRecord, TableLog)]
    if names := sorted(file.name for file in files):
        problems.note(
            "files-unmatched",
            f"{counted(len(names), 'file')} of deals or contracts went unused: {listed(names)}. "
            "If one belongs to a game, add it together with that game's results.",
            files=files,
        )
