"""How well a set of deals fits a group's results.

Evidence is the natural logarithm of a likelihood ratio: how much likelier these cards are if they gave
the results than if they were dealt at random. It adds up over boards. A random set reaches evidence x
with a chance of at most exp(-x), however rough the model, which keeps a large archive free of false matches.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import comb, exp, inf, log, sqrt

from acblmerge.merge.matching.implied import Implied, implied_by_contract, implied_by_score
from acblmerge.model.boards import Board, Group
from acblmerge.model.cards import Card, Deal, Seat, Side, Strain
from acblmerge.model.contracts import LeadCheck, Play, check_lead

CONFIRMED = 4.0  # the results bear the deals out, given some other reason to think that they belong
MANY_LEADS = 10  # this many impossible ones are no mere slips

_RANDOM_HCP_SPREAD = 4.77  # the standard deviation of a partnership's HCP
_TABLES_ALIKE = 0.8  # the correlation between what two tables' results on one board imply

# How often the declaring side holds 0 to 13 trumps, and how often any side holds so many of a suit.
_TRUMPS_HELD = (0, 0, 0.00002, 0.0002, 0.001, 0.005, 0.03, 0.18, 0.42, 0.27, 0.08, 0.013, 0.0007, 0.00002)
_DEALT = tuple(comb(13, length) * comb(39, 26 - length) / comb(52, 26) for length in range(14))
_TRUMP_RATIO = tuple(max(held / dealt, 0.01) for held, dealt in zip(_TRUMPS_HELD, _DEALT, strict=True))
_LEAD_RATIO = {LeadCheck.OK: 0.88 / 0.25, LeadCheck.PARTNER: 0.06 / 0.25, LeadCheck.WRONG: 0.06 / 0.5}

_ODD_BOARD = 0.03  # the chance that one board of the right set was redealt or put in the wrong pockets
_IDLE_LEADS = 0.01  # the chance that players key in any card at all, to get past the question

# What it takes to single out a run of boards in a set that otherwise fits.
_RUN_AGAINST = 6.0
_RUN_AGAINST_PER_BOARD = 0.3


@dataclass(frozen=True, slots=True)
class Expectation:
    """What the results of one board lead us to expect of its cards."""

    ns_hcp: float
    spread: float
    trump_shares: tuple[tuple[Side, Strain, float], ...]  # of the tables, for each side and suit
    leads: tuple[tuple[Seat, Card], ...]  # declarer and card; each card once
    fouled: bool

    def card_evidence(self, deal: Deal) -> float:
        trumps = 1 + sum(
            share * (_TRUMP_RATIO[deal.fit(side, suit)] - 1) for side, suit, share in self.trump_shares
        )
        return hcp_evidence(deal.hcp(Side.NS), self.ns_hcp, self.spread) + log(trumps)

    def lead_evidence(self, deal: Deal) -> float:
        return sum(log(_LEAD_RATIO[check_lead(deal, declarer, card)]) for declarer, card in self.leads)


@dataclass(frozen=True, slots=True)
class DealFit:
    evidence: float
    boards: int  # how many had both a deal and a played result
    needed: float  # the least evidence to accept from a file that seems meant for the game
    odd_boards: tuple[int, ...]  # those that do not fit, should the set as a whole be accepted


def expectations(group: Group) -> dict[int, Expectation]:
    """Return an expectation for each board that has a played result, by number."""
    found = ((board.number, _expectation(board)) for board in group.boards)
    return {number: expectation for number, expectation in found if expectation}


def measure_fit(expected: Mapping[int, Expectation], deals: Mapping[int, Deal]) -> DealFit:
    shared = sorted(expected.keys() & deals.keys())
    cards = [expected[number].card_evidence(deals[number]) for number in shared]
    leads = [expected[number].lead_evidence(deals[number]) for number in shared]
    both = [one + other for one, other in zip(cards, leads, strict=True)]
    with_leads = sum(_either(evidence, 0, _ODD_BOARD) for evidence in both)
    without_leads = sum(_either(evidence, 0, _ODD_BOARD) for evidence in cards)
    by_board = dict(zip(shared, both if with_leads >= without_leads else cards, strict=True))
    # The right deals earn about 1 a board. Deals for a small part of the game must earn more of their place.
    missing = 1 - len(shared) / len(expected) if expected else 0
    evidence = _either(with_leads, without_leads, _IDLE_LEADS)
    leads_made = [(deals[number], *lead) for number in shared for lead in expected[number].leads]
    return DealFit(
        evidence=-inf if any(_has_changed_seats(side, leads_made) for side in Side) else evidence,
        boards=len(shared),
        needed=max(0.15 * len(shared) - 1, -2.5 + 5.5 * missing),
        odd_boards=tuple(number for number in _odd_runs(by_board) if not expected[number].fouled),
    )


def _has_changed_seats(side: Side, leads: list[tuple[Deal, Seat, Card]]) -> bool:
    """Whether nearly all of a side's leads come from the partner's hand. Points cannot show that."""
    checks = [check_lead(deal, declarer, card) for deal, declarer, card in leads if declarer.side is not side]
    return checks.count(LeadCheck.PARTNER) >= max(MANY_LEADS, 0.75 * len(checks))


def hcp_evidence(ns_hcp: int, expected: float, spread: float) -> float:
    # A freak deal makes game on very few points, so one board in fifty has twice the spread.
    likely = 0.98 * _bell(ns_hcp - expected, spread) + 0.02 * _bell(ns_hcp - expected, 2 * spread)
    return log(likely / _bell(ns_hcp - 20, _RANDOM_HCP_SPREAD))


def _bell(distance: float, spread: float) -> float:
    return exp(-((distance / spread) ** 2) / 2) / spread


def _either(usual: float, rare: float, chance_of_rare: float) -> float:
    """Combine the evidence under two accounts of the game, of which one is true."""
    top = max(usual, rare)
    return top + log((1 - chance_of_rare) * exp(usual - top) + chance_of_rare * exp(rare - top))


def _odd_runs(evidence: Mapping[int, float]) -> Iterator[int]:
    """Yield the boards whose deals do not fit their scores.

    Boards are mixed up singly or by the stack, so weigh each run of neighbours as a whole.
    """
    run: list[int] = []
    against = worst = 0.0
    worst_length = 0
    for number, value in (*evidence.items(), (0, float("inf"))):
        run.append(number)
        against -= value + _RUN_AGAINST_PER_BOARD
        if against > worst:
            worst, worst_length = against, len(run)
        if against <= max(0, worst - _RUN_AGAINST):
            if worst >= _RUN_AGAINST:
                yield from run[:worst_length]
            run, against, worst = [], 0.0, 0.0


def _expectation(board: Board) -> Expectation | None:
    plays = [result.play for result in board.results if isinstance(result.play, Play)]
    implied = [implied_by_contract(play.declarer.side, play.contract, play.tricks_taken) for play in plays]
    implied += _implied_without_contracts(board)
    if not implied:
        return None
    tables = len(implied)
    shares: dict[tuple[Side, Strain], float] = defaultdict(float)
    for table in implied:
        for side, strain, chance in table.declared:
            if strain is not Strain.NOTRUMP:
                shares[side, strain] += chance / tables
    # One result is weak evidence, so what it implies is drawn towards 20. Several can be taken further.
    gain = tables / (1 + (tables - 1) * _TABLES_ALIKE)
    leads = {play.lead: play.seat for play in plays if play.lead and play.seat}
    return Expectation(
        ns_hcp=20 + gain * (sum(table.ns_hcp for table in implied) / tables - 20),
        spread=sqrt(5.5 - len(plays) / tables + 5 / tables),
        trump_shares=tuple((side, suit, share) for (side, suit), share in shares.items() if share > 0.01),
        leads=tuple((declarer, card) for card, declarer in leads.items()),
        fouled=any(result.foul_group for result in board.results),
    )


def _implied_without_contracts(board: Board) -> list[Implied]:
    scores = [result.played_ns_score for result in board.results if not isinstance(result.play, Play)]
    scores += [o.score for o in board.unpaired if o.side is Side.NS and isinstance(o.score, int)]
    return [implied_by_score(score, board.vulnerability) for score in scores if score is not None]
