"""What a director does to a club's games. Each action changes the archive, then updates the site."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from acblmerge.build.build import BuildOptions, Built, build_site
from acblmerge.build.library import loose_listings
from acblmerge.build.pages import Progress
from acblmerge.build.shelf import Listing
from acblmerge.club.archive import Archive, opened
from acblmerge.club.folder import Club
from acblmerge.club.naming import find_game
from acblmerge.club.offers import named_files, new_files
from acblmerge.club.planning import Addition, Choices, Planner
from acblmerge.club.pool import match
from acblmerge.publish.manifest import read_manifest
from acblmerge.support.cache import Cache
from acblmerge.support.problems import InputError, Problems


@dataclass(frozen=True, slots=True)
class Desk:
    """A club, and where to report on the work."""

    club: Club
    problems: Problems
    progress: Progress = lambda label, done, total: None

    def build(self, options: BuildOptions = BuildOptions(), site: Path | None = None) -> Built:
        with opened(self.club) as archive:
            return self._build(archive, options, site)

    def plan(self, paths: Sequence[Path], choices: Choices = Choices()) -> list[Addition]:
        """Say what `add` would file, without filing it."""
        with opened(self.club) as archive:
            return self._plan(archive, paths, choices)

    def add(self, paths: Sequence[Path], choices: Choices = Choices()) -> tuple[list[Addition], Built]:
        """File the games in `paths`; with none, whatever is new or changed in the club's source folders."""
        with opened(self.club) as archive:
            additions = self._plan(archive, paths, choices)
            folders = _file(archive, additions)
            return additions, self._build(archive, BuildOptions(focus=folders))

    def remove(self, name: str) -> tuple[list[str], Built]:
        """Take a game off the site and set its originals aside. Return the addresses that went."""
        with opened(self.club) as archive:
            addresses = self._set_aside_loose(archive, find_game(name, self._known(archive)))
            for game in archive.games():
                if own := [address for address in addresses if address in game.record.shown]:
                    archive.withdraw(game, own)
            return addresses, self._build(archive, BuildOptions(focus=(), dropping=addresses))

    def release(self, name: str | None) -> tuple[list[str], Built]:
        """Show the held hands of one game, or of all. Return the addresses that now show theirs."""
        with opened(self.club) as archive:
            held = [game for game in archive.games() if game.record.hold_hands]
            if name is not None:
                wanted = set(find_game(name, self._known(archive)))
                held = [game for game in held if wanted.intersection(game.record.events)]
            if self.club.settings.hold_hands and (loose := self._loose()):
                self.problems.warn(
                    "not-added",
                    f"Games that were copied in by hand, such as {loose[-1].results_file}, "
                    "keep their hands back while club.yaml has `hold_hands: true`. To release one, "
                    "first name its game file to `acblmerge add`.",
                )
            for game in held:
                archive.decide(game, replace(game.record, hold_hands=False))
            addresses = [address for game in held for address in game.record.shown]
            return addresses, self._build(archive, BuildOptions(focus=()))

    def _plan(self, archive: Archive, paths: Sequence[Path], choices: Choices) -> list[Addition]:
        problems = self.problems
        offer = named_files(paths, problems) if paths else new_files(self._sources(), archive, problems)
        pool = match(offer, archive, self._loose(), problems, trust_hands=bool(choices.trust_hands))
        return Planner(offer, pool, choices, self.club.settings.hold_hands, problems).additions()

    def _sources(self) -> list[Path]:
        settings = self.club.settings
        if not settings.sources:
            raise InputError(
                "no-sources",
                f"{settings.file} names no `sources:` to look in. Add them there, or name the game's files: "
                "acblmerge add C:\\ACBLSCOR\\GAMEFILE\\260126.ACM",
            )
        for folder in settings.sources:
            if not folder.exists():
                self.problems.warn(
                    "source-missing",
                    f"{folder} is not there, so it was not searched. "
                    "Plug in its drive, or correct `sources:` in club.yaml.",
                )
        return [folder for folder in settings.sources if folder.exists()]

    def _build(self, archive: Archive, options: BuildOptions, site: Path | None = None) -> Built:
        club = self.club
        options = replace(options, may_be_empty=True)
        built = build_site(
            [club.games], site or club.site, club.settings, self.problems, options, self.progress
        )
        if site is None:
            archive.set_aside_withdrawn()
        return built

    def _loose(self) -> list[Listing]:
        return loose_listings(self.club.games, self.club.settings, Cache.default())

    def _known(self, archive: Archive) -> dict[str, Path | None]:
        """The results file of every address. A page may be on the site although its file is lost."""
        known: dict[str, Path | None] = dict.fromkeys(read_manifest(self.club.site).games)
        known |= {listing.address: listing.results_file for listing in self._loose()}
        return known | {
            address: game.results_file for game in archive.games() for address in game.record.shown
        }

    def _set_aside_loose(self, archive: Archive, addresses: list[str]) -> list[str]:
        """Move every file of these events that was copied in by hand. Any other event in one goes too."""
        gone = dict.fromkeys(addresses)
        filed = {address for game in archive.games() for address in game.record.shown}
        while True:
            loose = self._loose()
            found = next((listing for listing in loose if listing.address in addresses), None)
            if found is None:
                return list(gone)
            archive.set_aside(found.results_file, found.address)
            in_file = (listing.address for listing in loose if listing.results_file == found.results_file)
            gone |= dict.fromkeys(address for address in in_file if address not in filed)


def _file(archive: Archive, additions: Sequence[Addition]) -> list[Path]:
    """File each in the folder of the game that it replaces, or in a new one, and never in another game's."""
    replaced = dict.fromkeys(old.folder for addition in additions for old in addition.replaces)
    taken = {game.folder for game in archive.games()} - replaced.keys()
    folders = []
    for addition in additions:
        name = addition.replaces[0].folder.name if addition.replaces else addition.record.events[0]
        names = itertools.chain([name], (f"{name}_{number}" for number in itertools.count(2)))
        free = next(name for name in names if archive.folder / name not in taken)
        folders.append(archive.file(free, addition.files, addition.record))
        taken.add(folders[-1])
    for folder in replaced:
        if folder not in taken:
            archive.set_aside(folder, folder.name)
    return folders
