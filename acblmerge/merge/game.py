"""Carry out a game's plan: merge its files into events, and check them."""

from collections.abc import Iterator
from dataclasses import replace

from msgspec import structs

from acblmerge.merge.checks import check_event, without_idle_leads
from acblmerge.merge.contracts import report_contracts, with_contracts
from acblmerge.merge.deals import with_deals
from acblmerge.merge.matching.plan import EventPlan, GroupPlan
from acblmerge.merge.matching.table_logs import SectionLog, join_section
from acblmerge.model.events import Event
from acblmerge.model.games import Companion
from acblmerge.model.phrases import WEEKDAYS, event_name
from acblmerge.model.sources import Layout, Results, Role, Source
from acblmerge.support.problems import Problems


def merged_event(plan: EventPlan, results: Source, problems: Problems) -> Event:
    groups = (
        with_deals(g.group, g.choice, event_name(plan.event, g.group), problems, trust_hands=g.trusted)
        for g in plan.groups
    )
    event, links = replace(plan.event, groups=tuple(groups)), plan.links
    if links and _vulnerabilities(event) - _vulnerabilities(plan.event):
        # A contract's score depends on the vulnerability, which the hand record has just changed.
        event = _with_results_of(plan.event, event)
        links = [replace(link, meetings=join_section(event, link.section, link.sheet)) for link in links]
        event = with_contracts(event, links)
    report_contracts(event, links, problems)
    deals_fit = not any(group.choice.overruled for group in plan.groups)
    abroad = isinstance(results.content, Results) and results.content.layout is Layout.USEBIO
    program = "the scoring program" if abroad else "ACBLscore"
    where = f"{results.path.name}, {event_name(event)}"
    check_event(event, where, problems, deals_fit=deals_fit, program=program)
    return _with_a_name(without_idle_leads(event, where, problems) if deals_fit else event)


def _with_a_name(event: Event) -> Event:
    """Many clubs leave ACBLscore's placeholder. Such a game is called `Monday Afternoon Pairs`."""
    heading = event.heading
    if heading.name.casefold().split() != ["event", "name"]:
        return event
    parts = (WEEKDAYS[heading.date.weekday()], heading.time_of_day, heading.kind)
    name = " ".join(filter(None, parts)).title()
    return replace(event, heading=replace(heading, name=name), stored_name=heading.name)


def _vulnerabilities(event: Event) -> set[tuple[int, str]]:
    return {(board.number, board.vulnerability) for board in event.boards()}


def _with_results_of(original: Event, event: Event) -> Event:
    groups = []
    for before, group in zip(original.groups, event.groups, strict=True):
        as_read = {board.number: board for board in before.boards}
        boards = ((as_read[board.number], board) for board in group.boards)
        restored = (
            structs.replace(board, results=old.results, unpaired=old.unpaired) for old, board in boards
        )
        groups.append(replace(group, boards=tuple(restored)))
    return replace(event, groups=tuple(groups))


def companions_of(plan: EventPlan) -> Iterator[Companion]:
    address = plan.event.address
    by_file: dict[str, list[SectionLog]] = {}
    for link in plan.links:
        by_file.setdefault(link.log.source.digest, []).append(link)
    for links in by_file.values():
        agreeing, compared = sum(link.agreeing for link in links), sum(link.compared for link in links)
        log = links[0].log
        sections = tuple(link.section.name for link in links)
        yield Companion(
            log.source,
            Role.CONTRACTS,
            address,
            sections,
            log.circumstance,
            compared=compared,
            agreeing=agreeing,
        )
    for group in plan.groups:
        yield from _hand_companions(group, address)


def _hand_companions(group: GroupPlan, address: str) -> Iterator[Companion]:
    as_found = {offer.source.digest: offer.file for offer in group.offers}
    for offer in group.choice.used:
        if group.choice.overruled:
            evidence = "the deals are trusted although the scores do not bear them out"
        elif offer.confirmed:
            evidence = "the deals fit the scores"
        elif group.expected:
            evidence = "the few scores do not rule the deals out"
        else:
            evidence = "there are no scores to check the deals against"
        circumstance = as_found[offer.source.digest].circumstance
        yield Companion(
            offer.source, Role.HANDS, address, group.group.sections, circumstance, evidence, offer.confirmed
        )
