"""What a director does to a club's games. Each action changes the archive, then updates the site."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from acblmerge.cache import Cache
from acblmerge.club.archive import Archive, Filed, opened
from acblmerge.club.folder import Club
from acblmerge.club.planning import Addition, Choices, Planner
from acblmerge.problems import InputError, Problems
from acblmerge.site.build import BuildOptions, Built, build_site
from acblmerge.site.library import load_library
from acblmerge.site.pages import Progress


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
            folders = [_file(archive, addition) for addition in additions]
            return additions, self._build(archive, BuildOptions(focus=folders))

    def remove(self, name: str) -> tuple[list[str], Built]:
        """Take a game off the site and set its originals aside. Return the addresses that went."""
        with opened(self.club) as archive:
            if found := _find(archive, name):
                game, addresses = found
                archive.withdraw(game, addresses)
            else:
                addresses = self._set_aside_loose(archive, name)
            return addresses, self._build(archive, BuildOptions(focus=(), dropping=addresses))

    def release(self, name: str | None) -> tuple[list[str], Built]:
        """Show the held hands of one game, or of all. Return the addresses that now show theirs."""
        with opened(self.club) as archive:
            games = archive.games() if name is None else [self._named(archive, name)]
            held = [game for game in games if game.record.hold_hands]
            for game in held:
                archive.decide(game, replace(game.record, hold_hands=False))
            addresses = [address for game in held for address in game.record.shown]
            return addresses, self._build(archive, BuildOptions(focus=()))

    def _plan(self, archive: Archive, paths: Sequence[Path], choices: Choices) -> list[Addition]:
        settings = self.club.settings
        planner = Planner(archive, choices, settings.hold_hands, self.problems)
        if paths:
            return planner.for_paths(paths)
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
        return planner.for_whatever_is_new([folder for folder in settings.sources if folder.exists()])

    def _build(self, archive: Archive, options: BuildOptions, site: Path | None = None) -> Built:
        club = self.club
        options = replace(options, may_be_empty=True)
        built = build_site(
            [club.games], site or club.site, club.settings, self.problems, options, self.progress
        )
        if site is None:
            archive.set_aside_withdrawn()
        return built

    def _named(self, archive: Archive, name: str) -> Filed:
        if found := _find(archive, name):
            return found[0]
        raise _unknown(name, archive)

    def _set_aside_loose(self, archive: Archive, name: str) -> list[str]:
        """Remove a game whose file was copied into `games/` by hand, with any other event in that file."""
        listings = load_library([archive.folder], self.club.settings, Cache.default(), Problems()).listings
        files = [listing.results_file for listing in listings if listing.address == _address(name)]
        if not files:
            raise _unknown(name, archive)
        archive.set_aside(files[0], _address(name))
        return [listing.address for listing in listings if listing.results_file == files[0]]


def _file(archive: Archive, addition: Addition) -> Path:
    folder = archive.file(addition.folder_name, addition.files, addition.record)
    for other in addition.replaces[1:]:
        archive.set_aside(other.folder, other.folder.name)
    return folder


def _find(archive: Archive, name: str) -> tuple[Filed, list[str]] | None:
    """Find a filed game by an event's address, the start of one (such as its date), or its file's name."""
    wanted = _address(name)
    games = [game for game in archive.games() if game.record.shown]
    if exact := [game for game in games if wanted in game.record.shown]:
        return exact[0], [wanted]
    matches = [
        (game, addresses)
        for game in games
        if (
            addresses := [
                a
                for a in game.record.shown
                if a.startswith(f"{wanted}-") or wanted == game.record.results.lower()
            ]
        )
    ]
    if len(matches) > 1:
        listed = ", ".join(address for _, addresses in matches[:8] for address in addresses)
        raise InputError(
            "game-ambiguous", f"{name} could be more than one game: {listed}. Give one address in full."
        )
    return matches[0] if matches else None


def _address(name: str) -> str:
    """Accept an address as it would be pasted: a folder, a page or a whole web address."""
    path = name.strip().lower().replace("\\", "/").partition("#")[0]
    return path.removesuffix("index.html").rstrip("/").rpartition("/")[2]


def _unknown(name: str, archive: Archive) -> InputError:
    latest = [address for game in archive.games()[-3:] for address in game.record.shown]
    example = f" The latest are {', '.join(reversed(latest))}." if latest else ""
    return InputError(
        "game-unknown",
        f"No game called {name} was added to {archive.folder}. "
        f"Name a game by its folder in the site.{example}",
    )
