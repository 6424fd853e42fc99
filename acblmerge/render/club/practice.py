"""“Your year” on a player's page: where each of her partnerships gains and loses, and boards to try again."""

import datetime as dt
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from markupsafe import Markup

from acblmerge.analysis.careers import Appearance
from acblmerge.analysis.coaching.yardstick import Unit
from acblmerge.analysis.coaching.years import BOARDS_IN_A_GAME, Estimate, PartnershipYear, partnership_years
from acblmerge.model import paths
from acblmerge.model.accounts import Retry, Topic
from acblmerge.model.events import Heading
from acblmerge.model.phrases import counted, listed
from acblmerge.render.event.coaching.figures import signed_figure
from acblmerge.render.event.coaching.session import IN_A_SENTENCE, TOPIC_LABELS
from acblmerge.render.event.coaching.viewpoint import contract_name
from acblmerge.render.event.notation import with_suits

_FULL_METER = 20
_LEAST_SCALE = {Unit.PERCENT: 4.0, Unit.IMPS: 12.0}


class YearLine(NamedTuple):
    label: str
    figure: str
    error: str
    meter: int
    weakest: bool


class RetryLink(NamedTuple):
    path: str
    date: dt.date
    board: int
    task: Markup
    challenge: str


class YearView(NamedTuple):
    title: str
    games: str
    verdict: str
    lines: Sequence[YearLine]
    footnote: str
    retries: Sequence[RetryLink]


def year_views(games: Sequence[Appearance], notes: Mapping[str, str]) -> list[YearView]:
    """`notes` tell namesakes apart."""
    return [
        YearView(
            title=_title(year, notes),
            games=counted(year.games, "IMP game" if year.unit is Unit.IMPS else "game"),
            verdict=_verdict(year),
            lines=_lines(year),
            footnote=_footnote(year),
            retries=[_retry_link(*retry) for retry in year.retries],
        )
        for year in partnership_years(games)
    ]


def _title(year: PartnershipYear, notes: Mapping[str, str]) -> str:
    partner = year.partner
    if partner is None:
        return "With all your partners"
    if partner.hidden:
        return "With a partner whose name is withheld"
    note = f" ({notes[partner.person]})" if partner.person in notes else ""
    return f"With {partner.name if partner.person else 'guests'}{note}"


def _verdict(year: PartnershipYear) -> str:
    if year.weakest is None:
        if year.too_early:
            return "It is too early to say where you have most to gain: so far the differences could be luck."
        return "No part of your game stands out as weaker than the rest."
    where, mean = IN_A_SENTENCE[year.weakest], year.topics[year.weakest].mean
    if mean > -year.topics[year.weakest].error:
        return f"You have most to gain {where}, which has not kept up with the rest of your game."
    gain = f"{-mean:.0f} IMPs" if year.unit is Unit.IMPS else f"{-mean:.1f}%"
    return f"You have most to gain {where}: matching the field there would add about {gain} a game."


def _lines(year: PartnershipYear) -> list[YearLine]:
    scale = max(_LEAST_SCALE[year.unit], *(abs(mean) for mean, _ in year.topics.values()))
    return [
        YearLine(
            TOPIC_LABELS[topic],
            signed_figure(mean, 1),
            f"{error:.1f}",
            round(_FULL_METER * mean / scale),
            topic is year.weakest,
        )
        for topic, (mean, error) in year.topics.items()
    ]


def _footnote(year: PartnershipYear) -> str:
    def own(topic: Topic, estimate: Estimate) -> str:
        figure = f"{signed_figure(estimate.mean, 1)}\N{NO-BREAK SPACE}±\N{NO-BREAK SPACE}{estimate.error:.1f}"
        return f"{TOPIC_LABELS[topic].lower()} {figure}"

    unit = f"IMPs in {BOARDS_IN_A_GAME} boards" if year.unit is Unit.IMPS else "Points of percentage a game"
    text = f"{unit}, against the field."
    if year.own_cards:
        figures = listed([own(*each) for each in year.own_cards.items()])
        text += f" Yours alone, from {counted(year.seated_games, 'online game')}: {figures}."
    return text


def _retry_link(heading: Heading, retry: Retry) -> RetryLink:
    """A defender is asked for her seat, since the results do not say which it was."""
    declaring, taken = retry.topic is Topic.DECLARER_PLAY, counted(retry.tricks_taken, "trick")
    steps = (f"{retry.contract}{retry.declarer}", retry.lead, "try", retry.declarer if declaring else None)
    anchor = f"#play-{retry.board}{retry.anchor_suffix}-{'-'.join(str(step) for step in steps if step)}"
    if declaring:
        challenge = f"Your side took {taken}. Can you find {retry.target}?"
    else:
        challenge = f"They took {taken}. Can you hold them to {retry.target}?"
    task = with_suits(f"{'Play' if declaring else 'Defend'} {contract_name(retry.contract)}")
    return RetryLink(paths.event_page(heading.address) + anchor, heading.date, retry.board, task, challenge)
