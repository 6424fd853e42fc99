"""A club's people, with all that its log knows of those whom it hides, and the doubts that stop a build."""

from collections.abc import Collection, Iterator, Sequence

from acblmerge.archive.games import Archive
from acblmerge.build.doubts import is_accepted
from acblmerge.build.people import People
from acblmerge.model.people import Player, name_key
from acblmerge.model.phrases import listed
from acblmerge.model.summaries import Summary
from acblmerge.readers.sources import read_source
from acblmerge.settings.values import Settings
from acblmerge.support.problems import InputError, Problems, Remedy

_MOST_SUGGESTED = 3


def club_people(summaries: Sequence[Summary], settings: Settings, archive: Archive | None) -> People:
    """Return the people in these games. Those hidden in the club's log stay so, whatever the settings."""
    seats = [player for summary in summaries for standing in summary.standings for player in standing.players]
    if archive is None:
        return People(seats, settings)
    state = archive.state

    def people(former_seats: Iterator[Player] = iter(())) -> People:
        return People(seats, settings, state.hidden, former_seats, lambda p: is_accepted(p, state.accepted))

    # If someone is newly hidden, or has a new name, the games that are off the site may say more of her.
    found = people()
    return found if found.hidden.known_as == state.hidden else people(_former_seats(archive))


def may_be_meant(people: People, entry: str, accepted: Collection[str]) -> list[str]:
    """Return the shown names that are near this entry, but for those that it is known not to mean."""
    return [seat.name for seat in people.hidden.near(entry) if not_meant(entry, seat.name) not in accepted]


def not_meant(entry: str, name: str) -> str:
    """Return the key under which the log keeps that this entry does not mean this person."""
    return f"hide {name_key(entry)} is not {name_key(name)}"


def check_hide_list(people: People, archive: Archive | None, problems: Problems, *, tell: bool) -> None:
    """Stop if an entry may be meant for someone who would be shown. With `tell`, say whom new ones hide."""
    state = archive.state if archive else None
    for entry in people.hidden.known_as:
        if near := may_be_meant(people, entry, state.accepted if state else ())[:_MOST_SUGGESTED]:
            raise InputError(
                "hide-unclear",
                f"{entry} is to be hidden, but is in none of the games. It may mean {' or '.join(near)}, "
                "so the site was not changed.",
                Remedy.SETTLE_HIDING,
            )
        if tell and not (state and entry in state.hidden):
            if names := people.hidden.names_of(entry):
                problems.note("hidden", f"`hide:` lists {entry}, so the site does not name {listed(names)}.")
            else:
                problems.note(
                    "hide-unmatched",
                    f"`hide:` lists {entry}, who is in none of these games, and will be hidden in any.",
                )


def _former_seats(archive: Archive) -> Iterator[Player]:
    withdrawn = {game.results_file for game in archive.withdrawn().values()}
    for path in sorted({*archive.earlier_results(), *withdrawn}):
        yield from (
            player for event in read_source(path).events for e in event.entries for player in e.players
        )
