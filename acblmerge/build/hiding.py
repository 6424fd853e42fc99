"""A club's people, with everything that it has ever known of those whom it hides."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from acblmerge.archive.games import Archive
from acblmerge.build.people import People
from acblmerge.model.people import Player
from acblmerge.model.summaries import Summary
from acblmerge.readers.sources import read_source
from acblmerge.settings.values import Settings


def club_people(summaries: Sequence[Summary], settings: Settings, archive: Archive | None) -> People:
    """Whoever the log hides is hidden, whatever the settings say."""
    seats = [player for summary in summaries for standing in summary.standings for player in standing.players]
    if archive is None:
        return People(seats, settings)
    remembered = archive.state.hidden
    settings = replace(settings, hide=tuple(dict.fromkeys((*settings.hide, *remembered))))
    people = People(seats, settings, remembered)
    if any(person != remembered.get(entry) for entry, person in people.hidden.items()):
        # Someone is newly hidden, or has a new name, so the games that are off the site may say more.
        people = People(seats, settings, remembered, _former_seats(archive))
    return people


def _former_seats(archive: Archive) -> Iterator[Player]:
    withdrawn = {game.results_file for game in archive.withdrawn().values()}
    for path in sorted({*archive.earlier_results(), *withdrawn}):
        yield from (
            player for event in read_source(path).events for e in event.entries for player in e.players
        )
