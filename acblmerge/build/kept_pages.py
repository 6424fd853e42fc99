"""Games that the site shows but the inputs no longer give. None is dropped unasked."""

import hmac
import itertools
import re
from collections.abc import Collection, Sequence
from dataclasses import fields
from operator import attrgetter

from acblmerge.build.catalogue import Catalogue, CataloguedEvent
from acblmerge.model import paths
from acblmerge.model.events import Heading
from acblmerge.model.summaries import Summary
from acblmerge.publish.manifest import UNKEYED_DIGITS, ListedGame, Manifest, address_mark, short_mark
from acblmerge.publish.writer import SiteWriter
from acblmerge.settings.values import Settings
from acblmerge.support.cache import digest
from acblmerge.support.problems import InputError, Problems, Remedy

_SITE_LINK = re.compile(r"\.\./(?:assets|photos|players|sessions)/[\w.-]+")
_heading_fields = attrgetter(*(field.name for field in fields(Heading)))


def manifest_of(
    events: Sequence[CataloguedEvent],
    published: Sequence[Summary],
    kept: Sequence[Summary],
    withdrawn: Collection[str],
    settings: Settings,
    site: SiteWriter,
) -> Manifest:
    """All but its files, which the writer adds."""
    games = {summary.address: site.previous.games[summary.address] for summary in kept} | {
        event.address: _listed(event, summary) for event, summary in zip(events, published, strict=True)
    }
    return Manifest(
        games=games,
        privacy=privacy_mark(settings),
        club=_keyed(settings, "club") if settings.key else "",
        hidden=tuple(sorted({_keyed(settings, entry.casefold()) for entry in settings.hide})),
        withdrawn=tuple(sorted(map(address_mark, set(withdrawn) - games.keys()))),
    )


def _listed(event: CataloguedEvent, published: Summary) -> ListedGame:
    origin, used = event.origin, {event.results_file, *event.companions}
    shas = (sha for path, sha in zip(origin.batch.files, origin.digests, strict=True) if path in used)
    return ListedGame(
        *_heading_fields(published.heading),
        source=source_mark(event.results_file.name),
        made_from=tuple(sorted(map(short_mark, shas))),
        held=event.decisions.hold_hands or event.decisions.no_hands,
    )


def privacy_mark(settings: Settings) -> str:
    """Changes when a published page may show something that it no longer should."""
    return _mark(settings, _turned_on(settings))


def _still_allows(earlier_mark: str, settings: Settings) -> bool:
    """A page that was made with less turned on shows nothing that it should not."""
    at_most = itertools.product(*({False, is_on} for is_on in _turned_on(settings)))
    return any(earlier_mark == _mark(settings, turned_on) for turned_on in at_most)


def _turned_on(settings: Settings) -> tuple[bool, ...]:
    return (bool(settings.photos), settings.show_masterpoints, settings.publish_pdf)


def _mark(settings: Settings, turned_on: tuple[bool, ...]) -> str:
    hidden = [*sorted(settings.hide), *(sorted(settings.aliases) if settings.hide else ())]
    return _keyed(settings, (hidden, *turned_on))


def _keyed(settings: Settings, private: object) -> str:
    mark = hmac.digest(settings.key.encode("utf-8"), ascii(private).encode("ascii"), "sha256").hex()
    # The manifest is uploaded. Without a key, a mark this short cannot single out a hidden number.
    return mark[: 16 if settings.key else UNKEYED_DIGITS]


def settle(
    catalogue: Catalogue,
    site: SiteWriter,
    settings: Settings,
    problems: Problems,
    prune: bool,
    dropping: Collection[str],
) -> list[Summary]:
    """Return a bare summary of each game whose page stays as it is. Stop if a game would be lost."""
    accounted_for = {event.address for event in catalogue.events} | catalogue.withdrawn | set(dropping)
    unsound = {source_mark(name) for name in catalogue.unsound_names}
    absent = {address: game for address, game in site.previous.games.items() if address not in accounted_for}
    damaged = {address: game for address, game in absent.items() if game.source in unsound}
    if not prune:
        _refuse_to_drop(sorted(absent.keys() - damaged.keys()), site)
    _tell_of_lost_hands(catalogue, site.previous, problems)
    kept = []
    for address, game in damaged.items():
        shows_too_much = address in catalogue.hands_off and site.previous.has_hands(address)
        if shows_too_much or not _still_allows(site.previous.privacy, settings):
            problems.warn(
                "page-withdrawn",
                f"{address} is taken off the site: its file cannot be read, and its old page may show what "
                "you have since hidden. Add a good copy of the game file to bring it back.",
            )
        elif not site.keep(_own_files(address, site)):
            problems.warn(
                "page-withdrawn",
                f"{address} is taken off the site: its file cannot be read, and its old page has been edited "
                "or deleted. Add a good copy of the game file to bring it back.",
            )
        else:
            problems.warn(
                "page-kept",
                f"{address} keeps its old page, because its file cannot be read. It is left out of the "
                "players' pages and the statistics until you add a good copy of the game file.",
            )
            kept.append(bare_summary(game))
    return kept


def _tell_of_lost_hands(catalogue: Catalogue, before: Manifest, problems: Problems) -> None:
    for event in catalogue.events:
        is_meant = event.summary.has_hands or event.hands_are_held or event.decisions.no_hands
        if not is_meant and event.origin.batch.filed_in and f"{event.address}/hands.pbn" in before.files:
            problems.warn(
                "hands-lost",
                f"{event.address} had hands, and now has none: its hand record is lost, damaged or no longer "
                "fits. Add the hand record again.",
            )


def bare_summary(heading: Heading) -> Summary:
    return Summary(heading, (), (), 0, None, False, False)


def _refuse_to_drop(addresses: list[str], site: SiteWriter) -> None:
    if addresses:
        named = ", ".join(addresses[:3]) + (f" and {len(addresses) - 3} more" if len(addresses) > 3 else "")
        raise InputError(
            "would-drop-games",
            f"{site.folder} shows games that are not in these files ({named}), so it was not changed.",
            Remedy.PRUNE,
        )


def keep_what_they_link_to(kept: list[Summary], site: SiteWriter) -> None:
    """An old page needs its old style sheet and script, its photos and its players' pages."""
    pages = [paths.event_page(summary.address) for summary in kept]
    while pages:
        text = (site.folder / pages.pop()).read_text(encoding="utf-8")
        for path in sorted({link.removeprefix("../") for link in _SITE_LINK.findall(text)}):
            wanted = path in site.previous.files and not site.has(path)
            if wanted and site.keep({path: site.previous.files[path]}) and path.endswith(".html"):
                pages.append(path)


def _own_files(address: str, site: SiteWriter) -> dict[str, str]:
    return {path: sha for path, sha in site.previous.files.items() if path.startswith(f"{address}/")}


def source_mark(name: str) -> str:
    return digest(ascii(name.casefold()).encode("ascii"))[:12]
