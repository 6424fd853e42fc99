"""Find results that were probably credited to the wrong side."""

from collections.abc import Iterator

from acblmerge.merge.matching.implied import implied_by_score
from acblmerge.model.boards import Board, Result
from acblmerge.model.cards import Deal, Side, Strain
from acblmerge.model.contracts import Play

_TOO_FEW_TRUMPS = 5
_TOO_FEW_POINTS = 15
_LEAST_WITNESSES = 3
_GAME = 400


def reversals(board: Board, deal: Deal | None) -> Iterator[tuple[Result, str]]:
    """Yield each suspect result with the grounds. On a fouled board the hands may really have been turned."""
    if any(result.foul_group for result in board.results):
        return
    plays = [result.play for result in board.results if isinstance(result.play, Play)]
    scores = board.played_ns_scores
    if not plays and not (scores and min(scores) <= -_GAME and max(scores) >= _GAME):
        return
    for result in board.results:
        why = ""
        if isinstance(result.play, Play):
            why = _against_cards(result.play, plays, deal) if deal else _against_contracts(result.play, plays)
        elif result.played_ns_score:
            why = _against_scores(result.played_ns_score, scores, board)
        if why:
            yield result, why


def _against_cards(play: Play, plays: list[Play], deal: Deal) -> str:
    side, strain = play.declarer.side, play.contract.strain
    if play.tricks_taken < 7:
        return ""  # a bidding disaster is a real result
    if strain is Strain.NOTRUMP:
        held = f"{deal.hcp(side)} HCP" if deal.hcp(side) <= _TOO_FEW_POINTS else ""
    else:
        held = f"{deal.fit(side, strain)} trumps" if deal.fit(side, strain) <= _TOO_FEW_TRUMPS else ""
    if held and _declaring(plays, side.other, strain) >= _declaring(plays, side, strain):
        return f"{play.contract} by {play.declarer.label}, whose side has {held}"
    return ""


def _against_contracts(play: Play, plays: list[Play]) -> str:
    side, strain = play.declarer.side, play.contract.strain
    # Either side may well buy a part-score in notrump.
    if play.tricks_taken < 7 or (strain is Strain.NOTRUMP and play.contract.level < 3):
        return ""
    witnesses = _declaring(plays, side.other, strain)
    if witnesses >= _LEAST_WITNESSES and _declaring(plays, side, strain) == 1:
        others = f"{side.other.label} played in that strain at {witnesses} tables"
        return f"{play.contract} by {play.declarer.label}; {others}"
    return ""


def _declaring(plays: list[Play], side: Side, strain: Strain) -> int:
    return sum(play.contract.strain is strain and play.declarer.side is side for play in plays)


def _against_scores(ns_score: int, scores: tuple[int, ...], board: Board) -> str:
    """A game made by one side, where nearly every other table has a game for the other."""
    if abs(ns_score) < _GAME:
        return ""
    side, sign = (Side.NS, 1) if ns_score > 0 else (Side.EW, -1)
    witnesses = sum(score * sign <= -_GAME for score in scores)
    if witnesses < max(_LEAST_WITNESSES, 0.75 * (len(scores) - 1)):
        return ""
    declared = implied_by_score(ns_score, board.vulnerability).declared
    if sum(chance for declarer, _, chance in declared if declarer is side) < 0.9:
        return ""  # it may be a penalty
    return f"{abs(ns_score)} to {side.label}; {side.other.label} scored {_GAME} or more at {witnesses} tables"
