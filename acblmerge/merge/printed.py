"""Give each event of a game its printed hand record, where there is one."""

from collections.abc import Sequence
from dataclasses import replace

from acblmerge.merge.matching.nearby import Named, Neighbour, Neighbourhood, seen_from
from acblmerge.merge.matching.pdfs import best_pdfs, is_other_paper, may_be_hands, names_hands
from acblmerge.merge.matching.plan import EventPlan, GamePlan
from acblmerge.model.games import Companion
from acblmerge.model.phrases import event_name, listed, tell_apart
from acblmerge.model.sources import Pdf, Role, Source
from acblmerge.support.problems import Problems


def printed_records(
    plan: GamePlan, around: Neighbourhood, doubtful: Sequence[Source], problems: Problems, *, together: bool
) -> list[Companion]:
    """A PDF that was put `together` with the game, as a filed one was, has been vouched for."""
    near = _candidates(plan, around, doubtful)
    pdfs = [pdf for pdf in near if together or _speaks_for_itself(pdf.source, plan)]
    only_session = not around.other_sessions(plan.results)
    sets = {frozenset(_hand_files(event)) for event in plan.events} - {frozenset()}
    companions = []
    for event in plan.events:
        hand_files = _hand_files(event)
        stems = {source.path.stem.lower() for source in hand_files.values()}
        # Where events played different deals, only its name can tie a PDF to one of them.
        shares_deals = not sets or sets == {frozenset(hand_files)}
        offered = [pdf for pdf in pdfs if shares_deals or pdf.source.path.stem.lower() in stems]
        best = best_pdfs(offered, list(hand_files.values()), only_session=only_session)
        if len(best) == 1:
            pdf, reason = best[0]
            sections = tuple(section.name for section in event.event.sections)
            companions.append(Companion(pdf.source, Role.PDF, event.event.address, sections, reason))
        elif best:
            problems.note(
                "pdf-tie",
                f"{listed(tell_apart(*(pdf.source.path for pdf, _ in best)))} could each be the printed hand "
                f"record of {event_name(event.event)}, so none is used. "
                "Name the right one like the results file.",
                files=[pdf.source.path for pdf, _ in best],
            )
    for pdf in () if companions else near:
        if pdf.beside and pdf.named is Named.OTHER_SESSION:
            problems.note(
                "pdf-other-game",
                f"{pdf.source.path.name} is not used for {plan.results.source.path.name}: "
                "it is named for another day or session. Rename it if it is this game's hand record.",
                files=[pdf.source.path],
            )
        elif pdf not in pdfs and (pdf.beside or pdf.named is Named.SESSION):
            problems.note(
                "pdf-not-confirmed",
                f"{pdf.source.path.name} is not used for {plan.results.source.path.name}: nothing says "
                "that it is the hand record. If it is, put the word hands in its name.",
                files=[pdf.source.path],
            )
    return companions


def _speaks_for_itself(pdf: Source, plan: GamePlan) -> bool:
    """Clubs keep lessons and other papers beside the hand record, named for the same game."""
    stems = {source.path.stem.lower() for source in (plan.results.source, *plan.hand_files().values())}
    return pdf.content == Pdf(vouched=True) or pdf.path.stem.lower() in stems or may_be_hands(pdf)


def _hand_files(event: EventPlan) -> dict[str, Source]:
    return {offer.source.digest: offer.source for group in event.groups for offer in group.choice.used}


def _candidates(plan: GamePlan, around: Neighbourhood, doubtful: Sequence[Source]) -> list[Neighbour]:
    """The PDFs near the game or its hand records, less those that were printed from a doubtful one."""
    files = list(plan.neighbours)
    for record in plan.hand_files().values():
        files += [seen_from(plan.results, source) for source in around.sharing_name(record)]
    doubted = {source.path.stem.lower() for source in doubtful}
    pdfs: dict[str, Neighbour] = {}
    for file in files:
        source = file.source
        if isinstance(source.content, Pdf) and not is_other_paper(source):
            if around.is_crowded(source.path.parent) and not names_hands(source):
                file = replace(file, beside=False)
            if source.path.stem.lower() not in doubted:
                pdfs.setdefault(source.digest, file)
    return list(pdfs.values())
