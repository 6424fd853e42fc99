"""Games that the site shows but the inputs no longer give. None is dropped unasked."""

import contextlib
import hmac
import itertools
import json
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, fields
from operator import attrgetter
from pathlib import Path

from acblmerge.build.catalogue import Catalogue, CataloguedEvent
from acblmerge.build.people import People
from acblmerge.model import paths
from acblmerge.model.events import Heading
from acblmerge.model.summaries import Summary
from acblmerge.publish.last_check import check_names_nobody_hidden
from acblmerge.publish.manifest import ListedGame, Manifest
from acblmerge.publish.writer import SiteWriter
from acblmerge.settings.values import Settings
from acblmerge.support.digests import digest
from acblmerge.support.problems import InputError, Problems, Remedy

_SITE_LINK = re.compile(r"\.\./(?:assets|photos|players|sessions)/[\w.-]+")
_heading_fields = attrgetter(*(field.name for field in fields(Heading)))


@dataclass(frozen=True, slots=True)
class Privacy:
    """What is kept off the site. The manifest has a hash of it, which tells nothing of who is hidden."""

    settings: Settings
    people: People

    @property
    def digest(self) -> str:
        return self._digest(self._turned_on)

    def allows(self, old_page: Path, earlier: Manifest) -> bool:
        """Say whether a page of that site is sure to show nothing that it should not."""
        try:  # someone who was already hidden may since have been found to have another name
            names = self.people.withheld_names, self.people.shown_names
            check_names_nobody_hidden([(old_page.name, old_page.read_bytes())], *names)
        except (InputError, OSError):
            return False
        at_most = itertools.product(*({False, is_on} for is_on in self._turned_on))
        is_known = bool(self.settings.key) or not self._hidden
        return is_known and earlier.privacy in map(self._digest, at_most)

    @property
    def _turned_on(self) -> tuple[bool, ...]:
        return (bool(self.settings.photos), self.settings.show_masterpoints, self.settings.publish_pdf)

    @property
    def _hidden(self) -> list[object]:
        entries = sorted(self.people.hidden.known_as)
        return [*entries, *sorted(self.settings.aliases)] if entries else []

    def _digest(self, turned_on: tuple[bool, ...]) -> str:
        """Hash what is hidden and turned on. Without a key, leave out names, which anyone could try."""
        key = self.settings.key.encode("utf-8")
        private = ascii((self._hidden if key else [], *turned_on)).encode("ascii")
        return hmac.digest(key, private, "sha256").hex()[: 16 if key else 4]


def manifest_of(
    events: Sequence[CataloguedEvent],
    published: Sequence[Summary],
    kept: Sequence[Summary],
    privacy: Privacy,
    site: SiteWriter,
) -> Manifest:
    """Return the site's new manifest, but for its files, which the writer adds."""
    games = {summary.address: site.previous.games[summary.address] for summary in kept} | {
        event.address: ListedGame(
            *_heading_fields(summary.heading), source=_name_hash(event.results_file.name)
        )
        for event, summary in zip(events, published, strict=True)
    }
    return Manifest(games=games, privacy=privacy.digest)


def pages_to_keep(
    catalogue: Catalogue,
    site: SiteWriter,
    privacy: Privacy,
    problems: Problems,
    prune: bool,
    dropping: Collection[str],
) -> list[Summary]:
    """Return a bare summary of each game whose page stays as it is. Stop if a game would be lost."""
    accounted_for = {event.address for event in catalogue.events} | catalogue.withdrawn | set(dropping)
    unsound = {_name_hash(name) for name in catalogue.unsound_names}
    absent = {address: game for address, game in site.previous.games.items() if address not in accounted_for}
    damaged = {address: game for address, game in absent.items() if game.source in unsound}
    if not prune:
        _refuse_to_drop(sorted(absent.keys() - damaged.keys()), site)
    _tell_of_lost_hands(catalogue, site.previous, problems)
    kept = []
    for address, game in damaged.items():
        shows_too_much = (address in catalogue.no_hands and site.previous.has_hands(address)) or (
            address in catalogue.held_unread and _shows_boards(site.folder / address)
        )
        own_files = {path: sha for path, sha in site.previous.files.items() if path.startswith(f"{address}/")}
        is_allowed = privacy.allows(site.folder / paths.event_page(address), site.previous)
        if shows_too_much or not is_allowed or not site.keep(own_files):
            problems.warn(
                "page-withdrawn",
                f"{address} is taken off the site: its file cannot be read, and its old page was changed, "
                "or may show what is now hidden or held. Add a good copy of the game file to bring it back.",
            )
        else:
            problems.warn(
                "page-kept",
                f"{address} keeps its old page, because its file cannot be read. It is left out of the "
                "players' pages and the statistics until you add a good copy of the game file.",
            )
            kept.append(bare_summary(game))
    return kept


def _shows_boards(folder: Path) -> bool:
    with contextlib.suppress(OSError, ValueError, KeyError, TypeError):
        return bool(json.loads((folder / "results.json").read_bytes())["boards"])
    return True


def _tell_of_lost_hands(catalogue: Catalogue, before: Manifest, problems: Problems) -> None:
    for event in catalogue.events:
        is_meant = event.summary.has_hands or event.hands_are_held or event.decisions.no_hands
        if not is_meant and event.batch.filed_in and f"{event.address}/hands.pbn" in before.files:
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


def _name_hash(name: str) -> str:
    return digest(ascii(name.casefold()).encode("ascii"))[:12]
