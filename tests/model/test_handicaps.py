from dataclasses import replace
from decimal import Decimal

import pytest
from msgspec import structs

from acblmerge.analysis.careers import matchpoint_percent
from acblmerge.model.handicaps import with_scratch_percents
from acblmerge.model.summaries import summarise
from acblmerge.render.club.standings import score_text
from sample_data.simulation import PairsGame
from tests.support.game_bytes import GameBytes

GAME = PairsGame(adjustments={"A1N": Decimal(-2)})
HANDICAPPED = replace(GAME, handicaps={"A1N": Decimal(30), "A2E": Decimal(-5)})


def test_statistics_get_what_the_same_game_gave_without_handicaps():
    scratch = {entry.id: entry.percent for entry in GAME.play().entries}
    summary = summarise(GameBytes(HANDICAPPED.play()).read()[0])
    averaged = {s.id: matchpoint_percent(summary.heading, s) for s in summary.standings}
    assert averaged == pytest.approx(scratch, abs=Decimal("0.01"))
    [helped] = (s for s in summary.standings if s.id == "A1N")
    assert helped.percent > scratch["A1N"] + 10
    assert score_text(helped, summary.heading) == f"{helped.percent}% ({averaged['A1N']}% scratch)"


def test_a_handicapped_score_without_its_boards_is_in_no_average():
    event = HANDICAPPED.play()
    bare = tuple(structs.replace(entry, scratch_percent=None) for entry in event.entries)
    summary = summarise(with_scratch_percents(replace(event, entries=bare, groups=())))
    unaveraged = {s.id for s in summary.standings if matchpoint_percent(summary.heading, s) is None}
    assert unaveraged == {"A1N", "A2E"}
