"""Matches the offered files with each other, and with the filed games that they may concern."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from acblmerge.archive.games import FiledGame
from acblmerge.build.catalogue import CataloguedEvent
from acblmerge.club.copies import worth
from acblmerge.club.offers import RECENT, OfferedFiles
from acblmerge.club.versions import AdmittedResults, ClubGames, admit_all, as_filed
from acblmerge.merge.assemble import assemble
from acblmerge.merge.matching.names import read_label
from acblmerge.merge.matching.nearby import label_of
from acblmerge.model.games import Game
from acblmerge.model.sources import HandRecord, Pdf, Results, Source, Unusable
from acblmerge.readers.sources import read_source
from acblmerge.support.problems import Problem, Problems


@dataclass(frozen=True)
class MatchedGames:
    games: tuple[tuple[Game, AdmittedResults], ...]
    problems: tuple[Problem, ...]  # about files that belong to no game

    @cached_property
    def addresses(self) -> frozenset[str]:
        return frozenset(event.address for game, _ in self.games for event in game.events)


def match(
    offer: OfferedFiles,
    club: ClubGames,
    problems: Problems,
    *,
    trust_hands: bool,
    trust_date: bool,
) -> MatchedGames:
    admitted = admit_all(offer, club, problems, trust_date=trust_date)
    published = club.events
    extras = [source for source in offer.sources if not isinstance(source.content, Results)]
    extras += _outranked(offer, admitted, published)
    if offer.asked and not admitted and any(p.code in ("address-taken", "date-in-future") for p in problems):
        extras = []  # they came with the game that was refused, and so did what she asked for
    filed = _concerned(club.on_the_site, offer, admitted, extras) if admitted or extras else []
    replaced = {game for account in admitted for game in account.replaces}
    taken = {event.address for account in admitted for event in account.source.events}
    taken |= club.published.keys()
    standing = [as_filed(game, taken) for game in filed if game not in replaced]
    accounts = {a.source.digest: a for a in (*standing, *admitted) if a.source.events}

    others: list[Source] = []
    # A file that the director names has no filed rival. One that was only found must beat them.
    if not (offer.chosen and extras):
        addresses = {address for account in admitted for address in account.addresses}
        paths = [path for game in filed for path in game.companion_files()]
        addresses |= {address for account in admitted for address in account.earlier.values()}
        loose = (event for event in published if not event.batch.filed_in)
        paths += [path for event in loose if event.address in addresses for path in event.companions]
        others += map(read_source, dict.fromkeys(paths))
    for source in offer.surroundings:
        if source.digest in accounts:
            others.append(replace(accounts[source.digest].source, path=source.path))
        elif not source.events:
            others.append(source)

    assembly = assemble(
        [*(a.source for a in accounts.values()), *extras, *_current(others, extras)],
        trust_hands=trust_hands,
        shared_folders=offer.shared_folders,
    )
    games = [
        (game, accounts[game.results.digest]) for game in assembly.games if game.results.digest in accounts
    ]
    return MatchedGames(
        tuple((replace(game, results=account.source), account) for game, account in games), assembly.problems
    )


def merged_as_filed(game: FiledGame, stand_in: Source | None = None) -> tuple[Game, ...]:
    """Merge a filed game's own files. `stand_in` replaces a results file that has been damaged since."""
    results = as_filed(game).source
    sources = [stand_in if stand_in and not results.events else results]
    sources += map(read_source, game.companion_files())
    trusted = {event.address for event in game.decisions.events if event.trust_hands}
    return assemble(sources, trust_hands=trusted, together=True).games


def _outranked(
    offer: OfferedFiles, admitted: list[AdmittedResults], published: Sequence[CataloguedEvent]
) -> list[Source]:
    """Files of results that give way to a filed game's own, but may still bring it deals or contracts."""
    taken = {results.source.digest for results in admitted}
    fuller = [
        s for s in offer.sources if s.events and s.digest not in taken and (s.hand_records or s.table_log)
    ]
    days = {event.heading.date for source in fuller for event in source.events}
    filed = {event.results_file for event in published if event.summary.heading.date in days}
    theirs = [worth(read_source(path)) for path in filed]
    return [source for source in fuller if theirs and worth(source) < max(theirs)]


def _concerned(
    filed: list[FiledGame], offer: OfferedFiles, admitted: list[AdmittedResults], extras: list[Source]
) -> list[FiledGame]:
    """The filed games that an offered file may be for, or may share files with."""
    days = {address[:10] for account in admitted for address in account.addresses}
    days |= {event.address[:10] for source in offer.surroundings for event in source.events}
    days |= {event.address[:10] for source in extras for event in source.events}
    recent = []
    if not (offer.asked and admitted):
        recent = [] if offer.is_history else filed[-RECENT:]
        for source in extras:
            days |= {str(day) for day in label_of(source).dates | read_label(source.path.parent.name).dates}
    return [game for game in filed if game.days & days or game in recent]


def _current(known: list[Source], extras: list[Source]) -> list[Source]:
    """Leave out damaged files, and those of which a later version is offered."""
    by_stem = defaultdict(list)
    for source in extras:
        by_stem[source.path.stem].append(source)
    return [
        old
        for old in known
        if not isinstance(old.content, Unusable)
        and not any(_outdates(new, old) for new in by_stem[old.path.stem])
    ]


def _outdates(new: Source, old: Source) -> bool:
    match new.content, old.content:
        case HandRecord(boards=now), HandRecord(boards=before):
            # A `hands.pbn` that holds another set is no version of last week's.
            same_set = {board.deal for board in now} & {board.deal for board in before}
            return new.path.name == old.path.name and bool(same_set)
        case HandRecord(), Pdf():
            # Last week's `hands.pdf` may still lie beside this week's `hands.pbn`.
            return new.path.parent == old.path.parent
        case _:
            return new.path.name == old.path.name
