"""Where a pair's matchpoints went: averages over its scorecard, each only where there are boards for it."""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from acblmerge.model.events import Scoring
from acblmerge.model.phrases import counted, fixed
from acblmerge.render.event.comparisons import Comparison
from acblmerge.render.event.notation import signed_fixed


class Insight(NamedTuple):
    title: str
    figure: str
    basis: str  # such as `on 12 boards`
    remarks: tuple[str, ...] = ()


def insights(lines: Sequence[Comparison], scoring: Scoring) -> list[Insight]:
    imps = scoring is Scoring.IMPS
    played = [
        line
        for line in lines
        if line.played and (line.outcome.matchpoints if imps else line.percent) is not None
    ]
    declaring = [line for line in played if line.declared]
    defending = [line for line in played if line.declared is False]
    found = [
        _average("As declarer", declaring, _tricks(declaring)),
        _average("As defenders", defending, [*_tricks(defending), *_leads(defending)]),
        _usual_contract(played),
        _par(played),
    ]
    if not declaring and not defending:
        found[:0] = [
            _average("With a plus score", [line for line in played if int(line.outcome.score) > 0]),
            _average("With a minus score", [line for line in played if int(line.outcome.score) < 0]),
        ]
    return list(filter(None, found))


def _mean(values: Sequence[Decimal | int]) -> Decimal:
    return Decimal(sum(values)) / len(values)


def _mean_result(lines: Sequence[Comparison]) -> str:
    if percents := [line.percent for line in lines if line.percent is not None]:
        return f"{fixed(_mean(percents), 1)}%"
    return f"{signed_fixed(_mean([line.outcome.matchpoints or 0 for line in lines]))} IMPs"


def _average(title: str, lines: Sequence[Comparison], remarks: Iterable[str] = ()) -> Insight | None:
    if not lines:
        return None
    return Insight(title, _mean_result(lines), f"average on {counted(len(lines), 'board')}", tuple(remarks))


def _tricks(lines: Sequence[Comparison]) -> Iterator[str]:
    if others := [line.over_others for line in lines if line.over_others is not None]:
        yield _more_or_fewer(_mean(others), "others in the same strain")
    if best_play := [line.over_double_dummy for line in lines if line.over_double_dummy is not None]:
        yield _more_or_fewer(_mean(best_play), "double dummy")


def _more_or_fewer(tricks: Decimal, yardstick: str) -> str:
    size = fixed(abs(tricks), 1)
    if not Decimal(size):
        return f"As many tricks as {yardstick}."
    return f"{size} tricks a board {'more' if tricks > 0 else 'fewer'} than {yardstick}."


def _leads(lines: Sequence[Comparison]) -> Iterator[str]:
    if costs := [line.lead_cost for line in lines if line.lead_cost is not None]:
        yield f"{costs.count(0)} of {counted(len(costs), 'opening lead')} gave nothing away."


def _usual_contract(lines: Sequence[Comparison]) -> Insight | None:
    usual = [line for line in lines if line.in_usual_contract]
    other = [line for line in lines if line.in_usual_contract is False]
    if not usual:
        return _average("Away from the usual contract", other)
    remarks = (
        [f"{_mean_result(other)} on {counted(len(other), 'board')} in other contracts."] if other else []
    )
    return _average("In the usual contract", usual, remarks)


def _par(lines: Sequence[Comparison]) -> Insight | None:
    pars = [line.par_percent for line in lines if line.par_percent is not None]
    if not pars:
        return None
    actual = _mean_result([line for line in lines if line.par_percent is not None])
    return Insight(
        "Par would have scored",
        f"{fixed(_mean(pars), 1)}%",
        f"average on {counted(len(pars), 'board')}",
        (f"The real results on those boards averaged {actual}.",),
    )
