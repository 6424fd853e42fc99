"""The games and players that a club has published."""

from collections.abc import Sequence
from dataclasses import replace

from acblmerge.build.library import load_library
from acblmerge.build.people import people_of
from acblmerge.build.shelf import Listing
from acblmerge.club.folder import Club
from acblmerge.support.cache import Cache
from acblmerge.support.problems import InputError, Problems


def published_games(club: Club) -> Sequence[Listing]:
    """From the earliest. Whatever is wrong with them is told when the site is built."""
    if not club.games.is_dir():
        return ()
    return load_library([club.games], club.settings, Cache.default(), Problems(), focus=()).listings


def published_game(club: Club, address: str) -> Listing:
    for listing in published_games(club):
        if listing.address == address:
            return listing
    raise InputError("page-out-of-date", "That game is no longer on the site. Go back, and choose again.")


def shown_names(club: Club) -> list[str]:
    summaries = [listing.summary for listing in published_games(club)]
    people = people_of(summaries, club.settings)
    seats = {player for s in summaries for standing in s.standings for player in standing.players}
    return sorted({player.name for player in map(people.published, seats) if player.public_id})


def has_played(club: Club, who: str) -> bool:
    """Would this entry of `hide:` hide anyone?"""
    settings = replace(club.settings, hide=(who,))
    unmatched = Problems()
    people_of((listing.summary for listing in published_games(club)), settings).check_hide_list(unmatched)
    return not list(unmatched)
