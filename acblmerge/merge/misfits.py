"""Tell the director about files that seemed meant for a game, but were not used or could not be checked."""

from collections.abc import Callable, Collection

from acblmerge.merge.matching.hands import HandCandidate
from acblmerge.merge.matching.nearby import Named, Neighbour, kind_of, label_of
from acblmerge.merge.matching.plan import GamePlan, GroupPlan
from acblmerge.merge.matching.table_logs import link_logs
from acblmerge.model.phrases import board_list, event_name, listed, long_date, tell_apart
from acblmerge.model.sources import HandRecord, Source, TableLog, Unusable
from acblmerge.support.problems import Problem, Problems, Remedy

_ENOUGH_BOARDS = 6  # to say that a set does not fit, not merely that it cannot be checked


def still_matters(problem: Problem, without_hands: Collection[str]) -> bool:
    """Nothing need be said of the deals of an event that is published without them."""
    return not (
        problem.address in without_hands and problem.code.startswith(("deals-", "hands-", "board-does"))
    )


def report_unusable(plan: GamePlan, problems: Problems) -> list[Source]:
    """Report damaged BWS files and hand records, unless a closer file has done their job."""
    offers = (offer for group in plan.groups() for offer in group.offers if not offer.in_bws)
    used = {
        TableLog: list(plan.logs().values()),
        HandRecord: [offer.file for offer in offers if offer.source.digest in plan.hand_files()],
    }
    reported = []
    for file in plan.neighbours:
        others = used.get(kind_of(file.source), [])
        # Dealing programs save each set in many formats. One that we do not read is no loss beside one we do.
        is_spare = others and all(problem.code == "format-not-read" for problem in file.source.problems)
        if isinstance(file.source.content, Unusable) and not is_spare and _matters(file, others):
            problems.extend(file.source.problems)
            reported.append(file.source)
    return reported


def _matters(file: Neighbour, used: list[Neighbour]) -> bool:
    return file.beside or all(file.closeness >= other.closeness for other in used)


def report_logs(
    plan: GamePlan, is_contested: Callable[[Neighbour], bool], problems: Problems
) -> list[Source]:
    """Give one message for each BWS that seems meant for the game and holds something else."""
    has_scores = any(board.played_ns_scores for event in plan.results.events for board in event.boards())
    used = plan.logs()
    reported = []
    for file in plan.neighbours:
        log = file.source.content
        if not isinstance(log, TableLog) or file.source.digest in used or is_contested(file):
            continue
        if not _matters(file, list(used.values())) or any(link_logs(plan.results.events, [file])):
            continue
        name, game = file.source.path.name, _game_name(plan)
        reported.append(file.source)
        if not has_scores:
            problems.note(
                "bws-without-scores",
                f"The contracts in {name} are not shown: {game} has no board scores to go with them.",
                files=[file.source.path],
            )
        elif any(entry.play for entry in log.entries):
            entered = ""
            if log.date and log.date not in plan.results.dates:
                entered = f" They were entered on {long_date(log.date)}."
            remedy = "The contracts come from another file." if used else "Look for the BWS file of this one."
            problems.warn(
                "bws-does-not-fit",
                f"{name} is not used: its contracts do not give the scores of {game}.{entered} "
                f"It is probably another game's. {remedy}",
                files=[file.source.path],
            )
        elif file.source.problems:
            problems.extend(file.source.problems)  # they say why it has no contracts
        elif not used:
            problems.warn(
                "bws-empty",
                f"{name} holds no contracts, so {game} is shown without them. "
                "If the scoring units were used, copy the BWS file again now that the game is over.",
                files=[file.source.path],
            )
    return reported


def _game_name(plan: GamePlan) -> str:
    first, *others = plan.results.events
    file = plan.results.source.path.name
    return f"the game in {file}" if others else f"{event_name(first)} ({file})"


def report_hands(
    plan: GamePlan, group: GroupPlan, name: str, problems: Problems, *, together: bool
) -> list[Source]:
    """Say what is doubtful about a group's deals, and return the files that were turned down."""
    choice = group.choice
    used = plan.hand_files().keys() | plan.logs().keys()
    if choice.tied:
        files = listed(list(dict.fromkeys(tell_apart(*(offer.source.path for offer in choice.tied)))))
        problems.warn(
            "hands-tie",
            f"{files} hold different deals, and nothing shows which were played in {name}. Neither is shown.",
            Remedy.CHOOSE_HANDS,
            [offer.source.path for offer in choice.tied],
        )
        return [offer.source for offer in choice.tied if offer.source.digest not in used]
    for offer in choice.used if choice.overruled else ():
        problems.note(
            "deals-trusted",
            f"{offer.source.path.name}: the scores of {name} do not bear the deals out, "
            "but they are shown as you asked.",
        )
    refused = [offer for offer in _refused(plan, group) if _worth_telling(offer, plan, group, together)]
    untold = refused
    while untold:
        same_deals = [offer for offer in untold if offer is untold[0] or offer.agrees(untold[0])]
        untold = [offer for offer in untold if offer not in same_deals]
        _report_refused(same_deals, group, name, problems)
    if not group.expected and not choice.used and any(offer.acceptable for offer in group.offers):
        problems.note(
            "deals-not-shared",
            f"The hand record of another event is not shown for {name}, which has no scores to check it "
            "against. Both may have played the same deals.",
            Remedy.TRUST_HANDS,
        )
    return [offer.source for offer in refused if offer.source.digest not in used]


def _refused(plan: GamePlan, group: GroupPlan) -> list[HandCandidate]:
    used = plan.hand_files()
    return [
        offer
        for offer in group.offers
        if (offer.file.meant or (offer.source.digest in used and not offer.in_bws))
        and not any(offer.source.digest == o.source.digest or offer.agrees(o) for o in group.choice.used)
        and (group.expected or (offer.file.meant and offer.boards and offer.source.digest not in used))
        and not offer.acceptable
    ]


def _worth_telling(offer: HandCandidate, plan: GamePlan, group: GroupPlan, together: bool) -> bool:
    """Say whether an unused hand record is worth a message: if there are no deals, or it had more claim."""
    if not group.choice.used:
        return True
    offers = [other for each in plan.groups() for other in each.choice.used]
    if offer.in_bws or any(offer.source.digest == o.source.digest or offer.agrees(o) for o in offers):
        return False
    digests = {chosen.source.digest for chosen in group.choice.used}
    rivals = [o.file for o in group.offers if o.source.digest in digests and not o.in_bws]
    return together or offer.file.beside or all(offer.file.closeness > r.closeness for r in rivals)


def _report_refused(same_deals: list[HandCandidate], group: GroupPlan, name: str, problems: Problems) -> None:
    offer = same_deals[0]
    used = group.choice.used
    names = tell_apart(*(each.source.path for each in (*same_deals, *used[:1])))
    files = listed(list(dict.fromkeys(names[: len(same_deals)])))
    if not offer.boards:
        fault = f"there is no deal for {board_list(group.expected)}, played in {name}"
    elif offer.file.named is Named.OTHER_SESSION and offer.fit.evidence >= offer.fit.needed:
        dated = "dated for another day" if label_of(offer.source).dates else "named for another session"
        fault = f"the deals are {dated}, and the results of {name} cannot confirm them"
    elif offer.fit.boards < min(_ENOUGH_BOARDS, len(group.expected)):
        fault = (
            f"the deals cover only {board_list(offer.boards)}, and the scores of {name} do not bear them out"
        )
    else:
        fault = f"the deals do not fit the scores of {name}"
    outcome = "They are not shown. Look for the hand record of the boards that were played."
    if used:
        outcome = f"The hands come from {names[-1]}."
    remedy = Remedy.TRUST_HANDS if offer.boards and all(other.in_bws for other in used) else None
    problems.warn(
        "deals-do-not-fit", f"{files}: {fault}. {outcome}", remedy, [o.source.path for o in same_deals]
    )
