"""A tournament's page: its events by day, their winners, and its masterpoint leaders."""

from collections.abc import Mapping
from itertools import groupby

from acblmerge.analysis.races import masterpoint_race
from acblmerge.model import paths
from acblmerge.render.club.cards import Tournament, game_card
from acblmerge.render.races.pages import RaceStyle, races_page
from acblmerge.render.races.tables import masterpoints_table
from acblmerge.render.theme import Theme


def render_tournament(
    theme: Theme, tournament: Tournament, combined: Mapping[str, str], style: RaceStyle
) -> paths.Files:
    cards = [game_card(game, name_club=False, combined=combined) for game in tournament.events(combined)]
    days = [list(on_day) for _, on_day in groupby(cards, key=lambda card: card.heading.date)]
    leaders = masterpoints_table(*masterpoint_race(tournament.games, full=style.full))
    view = {"tournament": tournament, "days": days, "leaders": leaders, "style": style}
    return races_page(theme, "tournament", tournament.path, tournament.name, tournament.dates, **view)
