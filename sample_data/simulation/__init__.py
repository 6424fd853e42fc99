"""Seeded, invented games. Describe one, and `play()` it to get an Event:

PairsGame(seed=3, tables=5, howell=True, specials=[Special(7, Mark.LATE, Mark.LATE)]).play()
"""

from sample_data.simulation.individual import IndividualGame
from sample_data.simulation.pairs import PairsGame
from sample_data.simulation.people import invent_players
from sample_data.simulation.prospects import shuffled_deals
from sample_data.simulation.teams import BoardAMatchGame, TeamGame
from sample_data.simulation.travellers import Special

__all__ = [
    "BoardAMatchGame",
    "IndividualGame",
    "PairsGame",
    "Special",
    "TeamGame",
    "invent_players",
    "shuffled_deals",
]
