"""Summaries to and from JSON values, for the cache."""

import datetime as dt
from dataclasses import astuple
from decimal import Decimal
from functools import lru_cache
from itertools import starmap
from typing import Any

from acblmerge.model.cards import Side
from acblmerge.model.entries import Rank
from acblmerge.model.events import Heading, Kind, Scoring, TimeOfDay
from acblmerge.model.people import Player, Strength
from acblmerge.model.summaries import BoardSummary, Standing, Summary


def heading_to_json(heading: Heading) -> dict[str, Any]:
    """The site's manifest stores this too, so its keys may not change."""
    return {
        "name": heading.name,
        "date": heading.date.isoformat(),
        "time_of_day": heading.time_of_day,
        "club_name": heading.club_name,
        "club_number": heading.club_number,
        "first_section": heading.first_section,
        "kind": heading.kind,
        "scoring": heading.scoring,
        "session_number": heading.session_number,
        "session_count": heading.session_count,
    }


def heading_from_json(value: dict[str, Any]) -> Heading:
    return Heading(
        name=str(value["name"]),
        date=dt.date.fromisoformat(value["date"]),
        time_of_day=TimeOfDay(value["time_of_day"]) if value["time_of_day"] else None,
        club_name=str(value["club_name"]),
        club_number=str(value["club_number"]),
        first_section=str(value["first_section"]),
        kind=Kind(value["kind"]),
        scoring=Scoring(value["scoring"]),
        session_number=int(value["session_number"]),
        session_count=int(value["session_count"]),
    )


def summary_to_json(summary: Summary) -> list[Any]:
    return [
        heading_to_json(summary.heading),
        [_standing_to_json(standing) for standing in summary.standings],
        [list(board) for board in summary.boards],
        summary.tables,
        astuple(summary.field_strength) if summary.field_strength else None,
        summary.provisional,
        summary.has_hands,
    ]


def summary_from_json(value: list[Any]) -> Summary:
    heading, standings, boards, tables, strength, provisional, has_hands = value
    return Summary(
        heading=heading_from_json(heading),
        standings=tuple(map(_standing_from_json, standings)),
        boards=tuple(map(_board_from_json, boards)),
        tables=tables,
        field_strength=Strength(*strength) if strength else None,
        provisional=provisional,
        has_hands=has_hands,
    )


def _board_from_json(value: list[Any]) -> BoardSummary:
    number, sections, anchor, deal_id, fouled, *results = value
    return BoardSummary(number, tuple(sections), anchor, deal_id, fouled, *map(tuple, results))


def _standing_to_json(standing: Standing) -> list[Any]:
    return [
        standing.id,
        standing.section,
        standing.side,
        [[p.first_name, p.last_name, p.number, _text(p.masterpoints)] for p in standing.players],
        [_text(standing.score), _text(standing.percent), _text(standing.total), str(standing.masterpoints)],
        [[rank.stratum, rank.first, rank.last] for rank in standing.section_ranks],
        [[rank.stratum, rank.first, rank.last] for rank in standing.overall_ranks],
        standing.boards,
    ]


def _standing_from_json(value: list[Any]) -> Standing:
    (
        id_,
        section,
        side,
        players,
        (score, percent, total, masterpoints),
        section_ranks,
        overall_ranks,
        boards,
    ) = value
    return Standing(
        id=id_,
        section=section,
        side=Side(side) if side else None,
        players=tuple(starmap(_player, players)),
        score=_number(score),
        percent=_number(percent),
        total=_number(total),
        section_ranks=tuple(starmap(_rank, section_ranks)),
        overall_ranks=tuple(starmap(_rank, overall_ranks)),
        masterpoints=Decimal(masterpoints),
        boards=boards,
    )


_rank = lru_cache(maxsize=1024)(Rank)


@lru_cache(maxsize=20_000)
def _player(first_name: str, last_name: str, number: str, masterpoints: str | None) -> Player:
    return Player(first_name, last_name, number, _number(masterpoints))


def _text(number: Decimal | None) -> str | None:
    return None if number is None else str(number)


def _number(text: str | None) -> Decimal | None:
    return None if text is None else Decimal(text)
