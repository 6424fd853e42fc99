"""All of a season's figures, worked out once for the pages and the downloads."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from acblmerge.model.people import Player
from acblmerge.season import names
from acblmerge.season.arrays import Ints
from acblmerge.season.averages import Averages, partnership_averages, player_averages
from acblmerge.season.ledger import Ledger, make_ledger
from acblmerge.season.payoff import Payoffs, find_payoffs
from acblmerge.season.ratings import Ratings, rate
from acblmerge.season.regulars import COMFORTABLE, adapted_minimum, most_played
from acblmerge.season.selection import Selection
from acblmerge.settings.values import SeasonOptions


@dataclass(frozen=True, slots=True)
class Season:
    options: SeasonOptions
    selection: Selection
    ledger: Ledger
    players: Averages
    partnerships: Averages
    partners: Sequence[tuple[Player, Player]]
    names: Sequence[str]  # of the partnerships; no two alike
    minimum: int  # sessions that make a regular
    # Partnerships, from the highest average:
    ranked: Ints  # all of them
    regulars: Ints
    shown: Ints  # the regulars, unless they are too many for a page
    payoffs: Payoffs  # among those shown
    ratings: Ratings  # of those shown

    @property
    def fits_a_screen(self) -> bool:
        return len(self.shown) <= COMFORTABLE


def work_out(selection: Selection, options: SeasonOptions) -> Season:
    ledger = make_ledger(selection.events)
    partnerships = partnership_averages(ledger)
    sessions = partnerships.sessions.count
    minimum = adapted_minimum(sessions) if options.min_sessions is None else max(1, options.min_sessions)
    ranked = ranking(partnerships)
    regulars = ranked[sessions[ranked] >= minimum]
    shown = most_played(regulars, sessions, partnerships.boards)
    partners = _partners(ledger)
    return Season(
        options=options,
        selection=selection,
        ledger=ledger,
        players=player_averages(ledger),
        partnerships=partnerships,
        partners=partners,
        names=names.full_names(partners),
        minimum=minimum,
        ranked=ranked,
        regulars=regulars,
        shown=shown,
        payoffs=find_payoffs(ledger, shown, partnerships.sessions.mean),
        ratings=rate(ledger, shown),
    )


def _partners(ledger: Ledger) -> list[tuple[Player, Player]]:
    keys = [names.alphabetical(player) for player in ledger.people]
    ordered = ((a, b) if keys[a] <= keys[b] else (b, a) for a, b in ledger.members.tolist())
    return [(ledger.people[a], ledger.people[b]) for a, b in ordered]


def ranking(averages: Averages) -> Ints:
    """From the highest average; of two that are equal, the one with more sessions first."""
    return np.lexsort((-averages.sessions.count, -averages.sessions.mean.round(9)))
