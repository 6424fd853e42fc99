"""Reasons not to write a site."""

import contextlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from acblmerge.archive.games import Archive
from acblmerge.archive.settings_copy import are_settings_lost, is_clubs_own, settings_lost
from acblmerge.model import paths
from acblmerge.publish.manifest import read_manifest
from acblmerge.publish.writer import SiteWriter
from acblmerge.settings.values import Settings
from acblmerge.support.problems import InputError, Problems, Remedy, Severity


def check_may_build(
    folder: Path, inputs: Sequence[Path], settings: Settings, archive: Archive | None
) -> None:
    """Stop if anything private lies in the site's folder, or if the club has lost its settings or its log."""
    private = [*inputs, *settings.sources, settings.file, settings.photos, settings.roster, settings.pages]
    for path in filter(None, private):
        if path.resolve().is_relative_to(folder.resolve()):
            raise InputError(
                "inputs-in-site",
                f"The site's folder {folder} holds {path}, which would be uploaded with it.",
                Remedy.OTHER_SITE_FOLDER,
            )
    if archive:
        check_settings_are_whole(settings, archive.folder)
        check_log_is_whole(archive)


def check_settings_are_whole(settings: Settings, games: Path) -> None:
    """Stop if the club's own `club.yaml` has been lost. Other settings may be named in its place."""
    if (not settings.file or is_clubs_own(settings, games)) and are_settings_lost(settings, games):
        raise settings_lost(settings.file or games.parent / "club.yaml", games)


def check_log_is_whole(archive: Archive) -> None:
    if archive.damage:
        raise InputError(
            "log-damaged",
            f"Some of the club's decisions have been lost from {archive.log.folder}, so it is not known what "
            "may be shown. Nothing was changed. A backup would bring them back.",
            Remedy.ACCEPT_LOSS,
        )


@contextlib.contextmanager
def lost_manifest_explained(site: Path) -> Iterator[None]:
    """To clear one page out of the way would leave the others, such as hands that are now held."""
    try:
        yield
    except InputError as error:
        pages = {path.parent.name for path in site.glob("*/results.json")}
        if error.problem.code != "file-in-the-way" or pages <= read_manifest(site).games.keys():
            raise
        raise InputError(
            "manifest-lost",
            f"{site / paths.MANIFEST} is missing or is an old copy, so acblmerge cannot tell its own files "
            f"from yours, and has not changed the site. Rename the folder {site}, and a new one will "
            "be made.",
            Remedy.REBUILD,
        ) from error


def check_is_not_a_site(site: SiteWriter) -> None:
    if site.previous.games:
        raise InputError(
            "folder-is-a-site",
            f"{site.folder} is a club's site, which `build` and `add` keep current, this page included. "
            "Name another folder with -o.",
        )


def check_nothing_is_doubtful(folder: Path, problems: Problems) -> None:
    if problems.count(Severity.WARNING) or problems.count(Severity.ERROR):
        raise InputError(
            "strict",
            f"{folder} was not changed, because of --strict and the messages above. "
            "Mend what they name, or leave out --strict.",
        )


def no_games(inputs: Sequence[Path], problems: Problems) -> InputError:
    if problems.count(Severity.ERROR):
        return InputError("no-games", "That leaves no game to show, so nothing was written.")
    return InputError(
        "no-games",
        f"There is no ACBLscore game that can be used in {', '.join(map(str, inputs))}. Name the game file "
        "(such as 260126.ACM, usually in C:\\ACBLSCOR\\GAMEFILE) or the folder that holds it.",
    )
