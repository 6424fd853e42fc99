"""All of a season's figures, worked out once for the pages and the downloads."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from acblmerge.analysis.season.averages import (
    SessionAverages,
    masterpoints_won,
    partnership_averages,
    player_averages,
)
from acblmerge.analysis.season.ledger import Ints, SeasonLedger, make_ledger
from acblmerge.analysis.season.payoff import Payoffs, find_payoffs
from acblmerge.analysis.season.ratings import FittedStrengths, PartnershipRatings
from acblmerge.analysis.season.selection import SeasonEvents, SeasonPart, is_wanted, select
from acblmerge.model.people import Player
from acblmerge.model.summaries import Summary
from acblmerge.settings.values import SeasonOptions

_MOST_SHOWN = 60  # a larger matrix cannot be read; the downloads have no such limit
_COMFORTABLE = 36  # as many columns as fit a laptop's screen
_FEWEST = 8
_AMPLE_SESSIONS = 10


@dataclass(frozen=True, slots=True)
class SeasonFigures:
    options: SeasonOptions
    selection: SeasonEvents
    ledger: SeasonLedger
    everyone: Mapping[str, Player]  # who is shown, from events of every kind
    won: Mapping[str, Decimal]  # their masterpoints
    players: SessionAverages
    partnerships: SessionAverages
    partners: Sequence[tuple[Player, Player]]
    too_early: bool
    minimum: int  # sessions that make a regular
    # Partnerships, from the highest average:
    ranked: Ints  # all of them
    regulars: Ints
    shown: Ints  # the regulars, unless they are too many for a page
    payoffs: Payoffs  # among those shown
    ratings: PartnershipRatings  # of those shown
    strengths: FittedStrengths

    @property
    def fits_a_screen(self) -> bool:
        return len(self.shown) <= _COMFORTABLE


def work_out(
    summaries: Sequence[Summary], part: SeasonPart, options: SeasonOptions, *, however_early: bool = True
) -> SeasonFigures:
    """Work out all the figures of one part of the season.

    Unless `however_early`, there are no regulars until somebody has played twice.
    """
    selection = select(list(filter(part.covers, summaries)), options)
    won = masterpoints_won([summary for summary in summaries if is_wanted(summary.heading, options)], part)
    ledger = make_ledger(selection.events)
    players, partnerships = player_averages(ledger, won), partnership_averages(ledger)
    sessions = partnerships.sessions.count
    minimum = _minimum(sessions, options)
    too_early = not (however_early or (players.sessions.count > 1).any())
    ranked = ranking(partnerships)
    regulars = ranked[:0] if too_early else ranked[sessions[ranked] >= minimum]
    shown = regulars[np.isin(regulars, busiest_regulars(sessions, partnerships.boards, options))]
    strengths = FittedStrengths(ledger)
    return SeasonFigures(
        options=options,
        selection=selection,
        ledger=ledger,
        everyone=_everyone(selection, ledger),
        won=won,
        players=players,
        partnerships=partnerships,
        partners=partners_in(ledger),
        too_early=too_early,
        minimum=minimum,
        ranked=ranked,
        regulars=regulars,
        shown=shown,
        payoffs=find_payoffs(ledger, shown, partnerships.sessions.mean),
        ratings=strengths.of_partnerships(shown),
        strengths=strengths,
    )


def alphabetical(player: Player) -> tuple[bool, str, str]:
    """By surname, with a hidden player last."""
    return (player.hidden, (player.last_name or player.first_name).casefold(), player.first_name.casefold())


def partners_in(ledger: SeasonLedger) -> list[tuple[Player, Player]]:
    """Return each partnership's players, by surname."""
    keys = [alphabetical(player) for player in ledger.people]
    ordered = ((a, b) if keys[a] <= keys[b] else (b, a) for a, b in ledger.members.tolist())
    return [(ledger.people[a], ledger.people[b]) for a, b in ordered]


def ranking(averages: SessionAverages) -> Ints:
    """From the highest average; of two that are equal, the one with more sessions first."""
    return np.lexsort((-averages.sessions.count, -averages.sessions.mean.round(9)))


def _everyone(selection: SeasonEvents, ledger: SeasonLedger) -> dict[str, Player]:
    averaged = {event.address for event in selection.events}
    others = (summary for summary in selection.wanted if summary.address not in averaged)
    players = [player for summary in others for standing in summary.standings for player in standing.players]
    return {player.person: player for player in (*players, *ledger.people) if player.public_id}


def _minimum(sessions: Ints, options: SeasonOptions) -> int:
    return adapted_minimum(sessions) if options.min_sessions is None else max(1, options.min_sessions)


def adapted_minimum(sessions: Ints) -> int:
    """Choose the sessions that make a regular partnership, so that the matrix is full but readable."""

    def regulars(minimum: int) -> int:
        return int(np.count_nonzero(sessions >= minimum))

    # In an old club a pair with two lucky games should not head the table, even if there is room.
    minimum = min(_AMPLE_SESSIONS, max(2, int(sessions.max(initial=0)) // 4))
    while regulars(minimum) > _COMFORTABLE:
        minimum += 1
    while minimum > 1 and regulars(minimum) < min(_FEWEST, len(sessions)):
        minimum -= 1
    return minimum


def busiest_regulars(sessions: Ints, boards: Ints, options: SeasonOptions) -> Ints:
    """Return those that a table shows: the regulars, or as many as fit of those who have played most."""
    regulars = np.flatnonzero(sessions >= _minimum(sessions, options))
    # The last key is the partnership's number, so that a tie does not favour good results.
    return regulars[np.lexsort((regulars, -boards[regulars], -sessions[regulars]))[:_MOST_SHOWN]]
