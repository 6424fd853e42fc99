"""Splitting each result's distance from average into the contract, the opening lead and the play.

The contract's part is what the contract would score with the tricks that the other tables took in its
strain. The lead's part is how that changes when those tricks are moved by what this lead gave away, or
saved, beside theirs. The play has the rest. The parts say what happened, not who was right.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import product
from typing import NamedTuple

from msgspec import Struct

from acblmerge.analysis.coaching.differences import Difference, Zone, chooser, difference
from acblmerge.analysis.coaching.yardstick import Unit, Yardstick
from acblmerge.model.boards import Board, Result
from acblmerge.model.cards import Card, Side, Strain
from acblmerge.model.contracts import PassOut, Play
from acblmerge.model.events import Event, Kind
from acblmerge.model.parts import BoardKey, EventParts, Parts
from acblmerge.model.scoring import declarer_score

# Double dummy counts as half a table, whose tricks are spread about it much as real tables' are.
_PRIOR_WEIGHT = 0.5
_PRIOR_SPREAD = {-2: 0.04, -1: 0.21, 0: 0.5, 1: 0.21, 2: 0.04}
# The share of a trick, given away double dummy by the lead, that declarer goes on to take at a real table.
_LEAD_CARRIES = 0.7


class Split(Struct, frozen=True, gc=False):
    """A result's parts, and what at the other tables accounts for them."""

    play: Play | PassOut
    parts: Parts
    ns_bidding: float  # the share of the contract's part that N-S's choices made; E-W's made the rest
    other_tables: int
    ties: int  # how many of them had the same score
    same_bonus: int  # and at how many this side was in a partscore, a game or a slam, as here
    alike: tuple[Play | PassOut, ...]  # the other tables in the same contract
    difference: Difference  # the one that did most to make the contract's part
    rivals: tuple[Play | PassOut, ...]  # the tables that differ in that way
    margins: tuple[int, ...]  # N-S's score here less that at each of those tables
    in_strain: tuple[Play, ...]  # the other tables where this side declared this strain
    double_dummy: int | None
    after_lead: int | None  # double dummy again, after this table's lead


EventSplits = dict[BoardKey, list[Split | None]]


class _Table(NamedTuple):
    ns_score: int
    play: Play | PassOut | None
    after_lead: int | None  # declarer's tricks, double dummy


def split_event(event: Event) -> EventSplits:
    """Split every result that was played to a known contract. Boards without contracts are left out."""
    unit = Unit.of(event.board_scoring)
    teams = event.heading.kind is Kind.TEAMS
    return {
        (group.sections, board.number): split_board(board, unit, group.top_on(board), teams=teams)
        for group in event.groups
        for board in group.boards
        if unit and any(result.play for result in board.results)
    }


def parts_of(splits: EventSplits) -> EventParts:
    return {key: [split.parts if split else None for split in on_board] for key, on_board in splits.items()}


def split_board(board: Board, unit: Unit, top: Decimal | None, *, teams: bool = False) -> list[Split | None]:
    """In the order of the board's results. The groups of a fouled board are each a field of their own."""
    splits: list[Split | None] = [None] * len(board.results)
    for foul_group in {result.foul_group for result in board.results}:
        played = {
            index: result
            for index, result in enumerate(board.results)
            if result.foul_group == foul_group and result.played_ns_score is not None
        }
        earned = [_earned(result, unit, top, teams=teams) for result in played.values()]
        field = _Field(board, list(played.values()), unit, earned, fouled=bool(foul_group))
        for position, (index, result) in enumerate(played.items()):
            given = unit.above_average(result.ns, top)
            if given is not None and not (result.ns.ruling or result.ew.ruling):
                splits[index] = field.split(position, earned[position], given if teams else None)
    return splits


def _earned(result: Result, unit: Unit, top: Decimal | None, *, teams: bool) -> float | None:
    """What N-S were given against the field, if the file says. A team's points are against one table."""
    if result.ns.ruling:
        return None
    if teams:
        return None if result.ns.cross_imps is None or unit is not Unit.IMPS else float(result.ns.cross_imps)
    return unit.above_average(result.ns, top)


class _Field:
    """The tables that played one board with the same cards."""

    def __init__(
        self,
        board: Board,
        results: Sequence[Result],
        unit: Unit,
        earned: Sequence[float | None],
        *,
        fouled: bool,
    ) -> None:
        self._vulnerability = board.vulnerability
        # Nothing says which group of a fouled board had the cards of the hand record.
        self._analysis = None if fouled else board.analysis
        leads = self._analysis.leads if self._analysis else ()
        self._after_lead = {(lead.declarer, lead.strain): dict(lead.tricks_after) for lead in leads}
        self._tables = [self._table(result) for result in results]
        scores = [table.ns_score for table in self._tables]
        stored = [(score, points) for score, points in zip(scores, earned, strict=True) if points is not None]
        self._yardstick = Yardstick(unit, scores, stored)
        self._splits: dict[object, Split] = {}

    def _table(self, result: Result) -> _Table:
        score, play = int(result.ns.score), result.play
        if not isinstance(play, Play):
            return _Table(score, None if score else PassOut(), None)
        bare = Play(play.contract, play.declarer, play.tricks_taken, play.lead)
        return _Table(score, bare, self._leads_against(play).get(play.lead) if play.lead else None)

    def _leads_against(self, play: Play) -> Mapping[Card, int]:
        return self._after_lead.get((play.seat, play.contract.strain), {}) if play.seat else {}

    def split(self, position: int, earned: float | None, team_earned: float | None) -> Split | None:
        table = self._tables[position]
        if table.play is None:
            return None
        if (key := (table, earned, team_earned)) not in self._splits:
            others = [*self._tables[:position], *self._tables[position + 1 :]]
            self._splits[key] = self._split(table, table.play, others, earned, team_earned)
        return self._splits[key]

    def _split(
        self,
        table: _Table,
        play: Play | PassOut,
        others: Sequence[_Table],
        earned: float | None,
        team_earned: float | None,
    ) -> Split:
        def worth(chances: dict[int, float]) -> float:
            return sum(p * self._yardstick.worth(score, table.ns_score) for score, p in chances.items())

        likely = after_lead = real = {table.ns_score: 1.0}
        in_strain, double_dummy = [], None
        if isinstance(play, Play):
            in_strain = [other for other in others if _strain_of(other.play) == _strain_of(play)]
            double_dummy = self._analysis.table.tricks_for(play) if self._analysis else None
            if tricks := list(_likely_tricks(in_strain, double_dummy, self._leads_against(play))):
                likely = self._scores(play, [(taken, weight) for taken, weight, _ in tricks])
                after_lead = self._scores(play, list(_moved_by_lead(tricks, table.after_lead)))
        total = worth(real) if earned is None else earned
        parts = Parts(
            contract=total - (worth(real) - worth(likely)),
            lead=None if table.after_lead is None else worth(after_lead) - worth(likely),
            play=worth(real) - worth(after_lead),
            other_table=None if team_earned is None else team_earned - total,
        )
        rivals, shares, ns_bidding = self._compare(play, likely, others, parts.contract)
        sign = 1 if parts.contract > 0 else -1
        main = max(shares, key=lambda how: sign * shares[how], default=Difference.NONE)
        if sign * shares[main] <= 0:
            main = Difference.NONE
        return Split(
            play=play,
            parts=parts,
            ns_bidding=ns_bidding,
            other_tables=len(others),
            ties=self._yardstick.counts[table.ns_score] - 1,
            same_bonus=sum(_zone_of(other.play) == _zone_of(play) for other in others),
            alike=tuple(other.play for other in rivals[Difference.NONE] if other.play),
            difference=main,
            rivals=tuple(other.play for other in rivals[main] if other.play),
            margins=tuple(table.ns_score - other.ns_score for other in rivals[main]),
            in_strain=tuple(other.play for other in in_strain if isinstance(other.play, Play)),
            double_dummy=double_dummy,
            after_lead=table.after_lead,
        )

    def _scores(self, play: Play, tricks: Sequence[tuple[int, float]]) -> dict[int, float]:
        """The chance of each N-S score in this contract, from numbers of tricks and their weights."""
        side = play.declarer.side
        sign, vulnerable = side.sign, self._vulnerability.covers(side)
        weights: defaultdict[int, float] = defaultdict(float)
        for taken, weight in tricks:
            weights[min(max(taken, 0), 13)] += weight
        total = sum(weights.values())
        return {sign * declarer_score(play.contract, t, vulnerable): w / total for t, w in weights.items()}

    def _compare(
        self, play: Play | PassOut, likely: dict[int, float], others: Sequence[_Table], contract_part: float
    ) -> tuple[dict[Difference, list[_Table]], dict[Difference, float], float]:
        """Sort the other tables by how they differ. Give each sort's share of the part, and N-S's share."""
        rivals: defaultdict[Difference, list[_Table]] = defaultdict(list)
        shares: defaultdict[Difference, float] = defaultdict(float)
        by_side = dict.fromkeys(Side, 0.0)
        against, per_table = self._yardstick.unit.against, self._yardstick.per_table
        share_of = {
            theirs: per_table * sum(p * against(score, theirs) for score, p in likely.items())
            for theirs in self._yardstick.counts
        }
        for other in others:
            if other.play:
                how = difference(play, other.play)
                rivals[how].append(other)
                if how is not Difference.NONE:
                    shares[how] += share_of[other.ns_score]
                    by_side[chooser(play, other.play, how)] += share_of[other.ns_score]
        # What no difference explains is the declaring side's.
        ns_declared = isinstance(play, Play) and play.declarer.side is Side.NS
        return rivals, shares, contract_part - by_side[Side.EW] if ns_declared else by_side[Side.NS]


def _strain_of(play: Play | PassOut | None) -> tuple[Side, Strain] | None:
    return (play.declarer.side, play.contract.strain) if isinstance(play, Play) else None


def _zone_of(play: Play | PassOut | None) -> tuple[Side, Zone] | None:
    return (play.declarer.side, Zone.of(play.contract)) if isinstance(play, Play) else None


_Likely = tuple[int, float, int | None]  # tricks, their weight, and the double dummy tricks after that lead


def _likely_tricks(
    in_strain: Sequence[_Table], double_dummy: int | None, leads: Mapping[Card, int]
) -> Iterator[_Likely]:
    for other in in_strain:
        if isinstance(other.play, Play):
            yield other.play.tricks_taken, 1.0, other.after_lead
    if double_dummy is not None:
        # That table has any of the 13 leads. Were it the best, real leads could only ever seem to lose.
        after_leads = Counter(leads.values() or [double_dummy])
        for (extra, chance), (after, cards) in product(_PRIOR_SPREAD.items(), after_leads.items()):
            weight = _PRIOR_WEIGHT * chance * cards / after_leads.total()
            yield after + extra, weight * _LEAD_CARRIES, after
            yield double_dummy + extra, weight * (1 - _LEAD_CARRIES), after


def _moved_by_lead(tricks: Sequence[_Likely], after_lead: int | None) -> Iterator[tuple[int, float]]:
    """What those tables might have taken after this table's lead."""
    for taken, weight, after_theirs in tricks:
        gift = 0 if after_lead is None or after_theirs is None else after_lead - after_theirs
        yield taken + gift, weight * _LEAD_CARRIES
        yield taken, weight * (1 - _LEAD_CARRIES)
