"""Each pair's account of a session, as its summary keeps it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from statistics import median_low
from typing import NamedTuple

from msgspec import structs

from acblmerge.analysis.coaching.accounts import amounts
from acblmerge.analysis.coaching.splits import Split, split_event
from acblmerge.analysis.coaching.yardstick import Unit
from acblmerge.model.accounts import Account, Retry, Sums, Topic
from acblmerge.model.boards import Outcome
from acblmerge.model.contracts import Play
from acblmerge.model.events import Event, Kind, Scoring
from acblmerge.model.summaries import Summary, summarise


class _Played(NamedTuple):
    """One pair's result on one board."""

    board: int
    anchor_suffix: str
    outcome: Outcome
    split: Split
    amounts: Mapping[Topic, float]


def summarise_with_accounts(event: Event) -> Summary:
    return with_accounts(summarise(event), session_accounts(event))


def with_accounts(summary: Summary, accounts: Mapping[str, Account]) -> Summary:
    standings = (structs.replace(each, account=accounts.get(each.id)) for each in summary.standings)
    return replace(summary, standings=tuple(standings)) if accounts else summary


def session_accounts(event: Event) -> dict[str, Account]:
    """Return each pair's, by its id. Only pairs have an account, and only where contracts were recorded."""
    unit = Unit.of(event.board_scoring)
    if unit is None or event.heading.kind is not Kind.PAIRS:
        return {}
    by_pair: defaultdict[str, list[_Played]] = defaultdict(list)
    for played in _played(event):
        by_pair[played.outcome.entry].append(played)
    # With scores alone, a pass-out is the only contract that is known.
    return {
        pair: _account(its_boards, event.board_scoring, unit)
        for pair, its_boards in by_pair.items()
        if any(isinstance(played.split.play, Play) for played in its_boards)
    }


def _played(event: Event) -> Iterator[_Played]:
    splits = split_event(event)
    for group in event.groups:
        suffix = event.anchor_suffix(group)
        for board in group.boards:
            with_splits = zip(board.results, splits.get((group.sections, board.number), ()), strict=False)
            yield from (
                _Played(board.number, suffix, outcome, split, amounts(split, outcome.side))
                for result, split in with_splits
                for outcome in (result.ns, result.ew)
                if split
            )


def _account(boards: Sequence[_Played], scoring: Scoring, unit: Unit) -> Account:
    by_player: tuple[dict[Topic, Sums], ...] = ()
    if all(played.outcome.first_seat for played in boards):
        by_player = tuple(_sums(_own_cards(played, player) for played in boards) for player in (0, 1))
    retries = (_retry(boards, topic, unit) for topic in (Topic.DECLARER_PLAY, Topic.DEFENSE))
    topics = _sums(played.amounts for played in boards)
    return Account(scoring, len(boards), topics, by_player, tuple(filter(None, retries)))


def _sums(boards: Iterable[Mapping[Topic, float]]) -> dict[Topic, Sums]:
    by_topic: defaultdict[Topic, list[float]] = defaultdict(list)
    for board in boards:
        for topic, amount in board.items():
            by_topic[topic].append(amount)
    return {
        topic: Sums(round(sum(amounts_in), 2), round(sum(amount**2 for amount in amounts_in), 1))
        for topic, amounts_in in sorted(by_topic.items())
    }


def _own_cards(played: _Played, player: int) -> dict[Topic, float]:
    """What the first or the second player made of a board as its declarer or its opening leader."""
    play, first = played.split.play, played.outcome.first_seat
    if not (isinstance(play, Play) and play.seat and first):
        return {}
    seat = first.partner if player else first
    topic = {play.seat: Topic.DECLARER_PLAY, play.seat.left: Topic.LEADS}.get(seat)
    return {topic: played.amounts[topic]} if topic is not None and topic in played.amounts else {}


def _retry(boards: Sequence[_Played], topic: Topic, unit: Unit) -> Retry | None:
    """The board that cost most in this topic, of those where the card table can be beaten."""
    costly = [played for played in boards if played.amounts.get(topic, 0) <= -unit.large]
    for played in sorted(costly, key=lambda played: played.amounts[topic]):
        split, play = played.split, played.split.play
        best = split.double_dummy if split.after_lead is None else split.after_lead
        if not (isinstance(play, Play) and play.seat and best is not None):
            continue
        # In these terms more is better, for defenders too.
        sign, taken = 1 if topic is Topic.DECLARER_PLAY else -1, play.tricks_taken
        gains = [gain for other in split.in_strain if (gain := sign * (other.tricks_taken - taken)) > 0]
        if (gain := min(sign * (best - taken), median_low(gains or [1]))) > 0:
            lead = None if split.after_lead is None else play.lead
            where = played.board, played.anchor_suffix
            return Retry(topic, *where, play.contract, play.seat, lead, taken, taken + sign * gain)
    return None
