"""Builds a whole site: a function of the input files and the settings."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from acblmerge.analysis.analyser import Analyser
from acblmerge.build import absent
from acblmerge.build.fingerprints import folder_fingerprint
from acblmerge.build.guards import check_output_folder, no_games
from acblmerge.build.library import Library, load_library
from acblmerge.build.look import site_look
from acblmerge.build.pages import Pages, Progress
from acblmerge.build.people import People, people_of
from acblmerge.build.pictures import player_photos
from acblmerge.build.pieces import Pieces
from acblmerge.build.shelf import Listing
from acblmerge.publish.changes import Changes
from acblmerge.publish.writer import SiteWriter, writing
from acblmerge.render.theme import Theme
from acblmerge.settings.values import Settings
from acblmerge.support.cache import Cache
from acblmerge.support.problems import InputError, Problems, Severity


@dataclass(frozen=True, slots=True)
class BuildOptions:
    strict: bool = False  # publish nothing if there is any warning
    prune: bool = False
    trust_hands: bool = False
    may_be_empty: bool = False  # a club's site can have no games yet
    focus: Collection[Path] | None = None  # the filed games to warn about; None for all
    dropping: Collection[str] = ()  # addresses that are being removed


@dataclass(frozen=True, slots=True)
class Built:
    games: int
    rendered: tuple[Listing, ...]
    changes: Changes


def build_site(
    inputs: Sequence[Path],
    folder: Path,
    settings: Settings,
    problems: Problems,
    options: BuildOptions = BuildOptions(),
    progress: Progress = lambda label, done, total: None,
) -> Built:
    check_output_folder(folder, inputs, settings)
    cache = Cache.default()
    with writing(folder) as site:
        library = load_library(
            inputs, settings, cache, problems, trust_hands=options.trust_hands, focus=options.focus
        )
        if not library.listings and not options.may_be_empty and not site.previous.games:
            raise no_games(inputs, problems)
        games, rendered = _fill(site, library, settings, cache, problems, options, progress)
        if options.strict and (problems.count(Severity.WARNING) or problems.count(Severity.ERROR)):
            raise InputError(
                "strict",
                f"{folder} was not changed, because of --strict and the messages above. "
                "Mend what they name, or leave out --strict.",
            )
        return Built(len(games), tuple(rendered), site.commit(games, absent.privacy_mark(settings)))


def _fill(
    site: SiteWriter,
    library: Library,
    settings: Settings,
    cache: Cache,
    problems: Problems,
    options: BuildOptions,
    progress: Progress,
) -> tuple[dict[str, dict[str, object]], list[Listing]]:
    """Give the site all its files. Return the manifest's games, and the events that had to be rendered."""
    kept = absent.settle_absent_games(
        library, site, settings, problems, prune=options.prune, dropping=options.dropping
    )
    summaries = [listing.summary for listing in library.listings]
    people = people_of(summaries, settings)
    just_changed = site.previous.privacy != absent.privacy_mark(settings)
    people.check_hide_list(problems, every_entry=options.focus is None or just_changed)
    _put_photos(site, people, settings, cache, problems)
    look, look_files = site_look(settings, [*summaries, *kept], cache, problems)
    site.put(look_files)
    pieces = Pieces(site, cache, (look, folder_fingerprint(look.templates) if look.templates else ""))
    with Analyser(
        cache, leads=settings.lead_analysis, seconds=settings.solver_seconds, progress=progress
    ) as analyser:
        pages = Pages(settings, people, Theme(look), analyser, pieces, problems, progress)
        rendered = pages.make_all(library.listings, kept)
    pieces.save()
    absent.keep_what_they_link_to(kept, site)
    games = {summary.address: site.previous.games[summary.address] for summary in kept}
    for listing in library.listings:
        heading = people.published_heading(listing.summary.heading)
        games[listing.address] = absent.manifest_entry(heading, listing.results_file.name)
    return games, rendered


def _put_photos(
    site: SiteWriter, people: People, settings: Settings, cache: Cache, problems: Problems
) -> None:
    if settings.photos:
        photos = player_photos(settings.photos, people.shown_numbers(), cache, problems)
        site.put({f"photos/{person}.jpg": photo for person, photo in photos.items()})
        people.use_photos({person: f"photos/{person}.jpg" for person in photos})
