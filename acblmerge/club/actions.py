"""What a director does to a club's games. Each action changes the archive, then updates the site."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from acblmerge.archive.games import Archive, opened
from acblmerge.build.catalogue import CataloguedEvent
from acblmerge.build.pipeline import BuildOptions, BuiltSite, Pipeline
from acblmerge.club.folder import Club
from acblmerge.club.matching import match
from acblmerge.club.naming import find_game
from acblmerge.club.offers import named_files, new_files
from acblmerge.club.planning import Addition, HandWishes, Planner
from acblmerge.publish.manifest import read_manifest
from acblmerge.support.problems import InputError, Problems, Progress, Remedy, no_progress


@dataclass(frozen=True, slots=True)
class ClubActions:
    """The actions on one club, which report their problems and progress as they go."""

    club: Club
    problems: Problems
    progress: Progress = no_progress

    def build(self, options: BuildOptions = BuildOptions(), site: Path | None = None) -> BuiltSite:
        with opened(self.club.games) as archive:
            return self._build(archive, options, site)

    def plan(self, paths: Sequence[Path], choices: HandWishes = HandWishes()) -> list[Addition]:
        """Say what `add` would file, without filing it."""
        with opened(self.club.games) as archive:
            return self._plan(archive, paths, choices)

    def add(
        self, paths: Sequence[Path], choices: HandWishes = HandWishes()
    ) -> tuple[list[Addition], BuiltSite]:
        """File the games in `paths`; with none, whatever is new or changed in the club's source folders."""
        with opened(self.club.games) as archive:
            additions = self._plan(archive, paths, choices)
            folders = archive.file_all([(a.files, a.decisions, a.replaces) for a in additions])
            return additions, self._build(archive, BuildOptions(focus=folders))

    def remove(self, name: str) -> tuple[list[str], BuiltSite]:
        """Take a game off the site and set its originals aside. Return the addresses that went."""
        with opened(self.club.games) as archive:
            addresses = self._set_aside_loose(archive, find_game(name, self._known(archive)))
            for game in archive.games():
                if own := [address for address in addresses if address in game.decisions.shown]:
                    archive.withdraw(game, own)
            return addresses, self._build(archive, BuildOptions(focus=(), dropping=addresses))

    def release(self, name: str | None) -> tuple[list[str], BuiltSite]:
        """Show the held hands of one game, or of all. Return the addresses that now show theirs."""
        with opened(self.club.games) as archive:
            held = [game for game in archive.games() if game.decisions.hold_hands]
            if name is not None:
                wanted = set(find_game(name, self._known(archive)))
                held = [game for game in held if wanted.intersection(game.decisions.events)]
            if self.club.settings.hold_hands and (loose := self._loose()):
                self.problems.warn(
                    "not-added",
                    f"Games that were copied in by hand, such as {loose[-1].results_file}, "
                    "keep their hands back while club.yaml has `hold_hands: true`.",
                    Remedy.ADD_FILE,
                    [loose[-1].results_file],
                )
            for game in held:
                archive.decide(game, replace(game.decisions, hold_hands=False))
            addresses = [address for game in held for address in game.decisions.shown]
            return addresses, self._build(archive, BuildOptions(focus=()))

    def keep_hands_off(self, address: str, *, for_good: bool) -> BuiltSite:
        with opened(self.club.games) as archive:
            for game in archive.games():
                if address in game.decisions.shown:
                    archive.decide(game, replace(game.decisions, hold_hands=not for_good, no_hands=for_good))
            return self._build(archive, BuildOptions(focus=()))

    def _plan(self, archive: Archive, paths: Sequence[Path], choices: HandWishes) -> list[Addition]:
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
                    f"{folder} is not there, so it was not searched.",
                    Remedy.CORRECT_SOURCES,
                )
        return [folder for folder in settings.sources if folder.exists()]

    def _build(self, archive: Archive, options: BuildOptions, site: Path | None = None) -> BuiltSite:
        club = self.club
        options = replace(options, may_be_empty=True)
        pipeline = Pipeline(club.settings, self.problems, options, self.progress)
        built = pipeline.build_site([club.games], site or club.site)
        if site is None:
            archive.set_aside_withdrawn()
        return built

    def _loose(self) -> Sequence[CataloguedEvent]:
        """The events of the files that were copied into `games/` by hand."""
        return Pipeline(self.club.settings, Problems()).catalogue([self.club.games], loose_only=True).events

    def _known(self, archive: Archive) -> dict[str, Path | None]:
        """The results file of every address. A page may be on the site although its file is lost."""
        known: dict[str, Path | None] = dict.fromkeys(read_manifest(self.club.site).games)
        known |= {event.address: event.results_file for event in self._loose()}
        return known | {
            address: game.results_file for game in archive.games() for address in game.decisions.shown
        }

    def _set_aside_loose(self, archive: Archive, addresses: list[str]) -> list[str]:
        """Move every file of these events that was copied in by hand. Any other event in one goes too."""
        gone = dict.fromkeys(addresses)
        filed = {address for game in archive.games() for address in game.decisions.shown}
        while True:
            loose = self._loose()
            found = next((event for event in loose if event.address in addresses), None)
            if found is None:
                return list(gone)
            archive.set_aside(found.results_file, found.address)
            in_file = (event.address for event in loose if event.results_file == found.results_file)
            gone |= dict.fromkeys(address for address in in_file if address not in filed)
