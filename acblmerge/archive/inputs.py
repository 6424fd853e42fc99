"""The decisions that a build is to apply to each of its inputs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from acblmerge.archive.decisions import EventDecisions, GameDecisions
from acblmerge.archive.folders import is_named_by_contents
from acblmerge.archive.games import Archive
from acblmerge.archive.listing import ListedFolder
from acblmerge.archive.migration import old_decisions
from acblmerge.support.problems import Problems, Remedy


def filed_games(
    inputs: Sequence[Path],
    found: Sequence[ListedFolder],
    archive: Archive | None,
    loose: GameDecisions,
    problems: Problems,
) -> Iterator[tuple[ListedFolder, GameDecisions]]:
    """The games' folders that the inputs take in, but not the copies that have been replaced.

    `found` are those that a search of the inputs gave. One from outside the club counts as loose files do.
    """
    real = [path.resolve() for path in inputs]
    games = archive.folder.resolve() if archive else None
    takes_all = games is not None and any(map(games.is_relative_to, real))
    for game in archive.games() if archive else ():
        is_taken = takes_all or any(map(game.folder.resolve().is_relative_to, real))
        if archive and is_taken and (folder := archive.listed(game, problems)).files:
            yield folder, game.decisions
    for path in filter(is_named_by_contents, archive.unnamed_folders() if archive and takes_all else ()):
        problems.warn(
            "folder-not-listed",
            f"{path} holds a game that was never added here, so it is left out.",
            Remedy.ADD_FILE,
            [path],
        )
    if not games or not all(path.is_relative_to(games) for path in real):
        for folder in found:
            if not games or not folder.path.resolve().is_relative_to(games):
                yield folder, old_decisions(folder.path) or loose


def for_loose_files(archive: Archive | None, hold_hands: bool, trust_hands: bool) -> GameDecisions:
    """A copy of a game that is found anywhere keeps what was decided about it, under an earlier date too."""
    decided = archive.by_address().values() if archive else ()
    former = {
        address: EventDecisions(address, hold_hands=True)
        for event in decided
        if event.hold_hands or event.no_hands
        for address in event.former_addresses
    }
    present = {
        event.address: replace(event, trust_hands=event.trust_hands or trust_hands, former_addresses=())
        for event in decided
    }
    return GameDecisions("", tuple((former | present).values()), (), hold_hands, trust_hands)
