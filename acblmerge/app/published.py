"""The games and players that a club has published."""

from dataclasses import replace

from acblmerge.build.catalogue import CataloguedEvent
from acblmerge.build.people import people_of
from acblmerge.club.folder import Club
from acblmerge.support.problems import InputError, Problems


def published_game(club: Club, address: str) -> CataloguedEvent:
    for event in club.events():
        if event.address == address:
            return event
    raise InputError("page-out-of-date", "That game is no longer on the site. Go back, and choose again.")


def shown_names(club: Club) -> list[str]:
    summaries = [event.summary for event in club.events()]
    people = people_of(summaries, club.settings)
    seats = {player for s in summaries for standing in s.standings for player in standing.players}
    return sorted({player.name for player in map(people.published, seats) if player.public_id})


def has_played(club: Club, who: str) -> bool:
    """Would this entry of `hide:` hide anyone?"""
    settings = replace(club.settings, hide=(who,))
    unmatched = Problems()
    people_of((event.summary for event in club.events()), settings).check_hide_list(unmatched)
    return not list(unmatched)
