"""A player's latest scores, as columns above and below 50%."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from math import ceil
from typing import NamedTuple

from acblmerge.analysis.careers import mean
from acblmerge.model.phrases import fixed, short_date

_FEWEST, _MOST = 3, 30  # more columns cannot be told apart on a phone
_LATELY = 5


class FormColumn(NamedTuple):
    title: str
    height: int  # in percent of the reach; negative below 50%


@dataclass(frozen=True, slots=True)
class Form:
    columns: Sequence[FormColumn]
    reach: int  # percentage points from 50 to the top of the scale
    first: dt.date
    last: dt.date
    lately: tuple[int, Decimal] | None  # how many of the latest scores, and their mean


def form_chart(scores: Sequence[tuple[dt.date, Decimal]]) -> Form | None:
    """Chart a player's latest percentages, which come from the earliest; None if there are too few."""
    scores = scores[-_MOST:]
    if len(scores) < _FEWEST:
        return None
    percents = [percent for _, percent in scores]
    reach = max(10, 5 * ceil(max(abs(percent - 50) for percent in percents) / 5))
    return Form(
        columns=[
            FormColumn(f"{short_date(date)}: {fixed(percent)}%", round(100 * (percent - 50) / reach))
            for date, percent in scores
        ],
        reach=reach,
        first=scores[0][0],
        last=scores[-1][0],
        lately=(_LATELY, mean(percents[-_LATELY:])) if len(percents) > _LATELY else None,
    )
