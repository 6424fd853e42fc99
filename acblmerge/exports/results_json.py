"""`results.json`. Programs read it, so keys may be added but never changed; see docs/downloads.md."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import zip_longest
from typing import Any

import msgspec

from acblmerge.model.boards import Board, Group, Outcome, Result
from acblmerge.model.cards import Deal, Side
from acblmerge.model.contracts import PassOut, Play, check_lead, is_as_played
from acblmerge.model.entries import Entry, Match
from acblmerge.model.events import Event, Kind
from acblmerge.model.parts import EventParts, Parts
from acblmerge.model.people import Strength

FORMAT = 1
Json = dict[str, Any]
_KEYS = {side: (side.lower(), f"{side.lower()}_score", f"{side.lower()}_matchpoints") for side in Side}


def write_results_json(event: Event, parts: EventParts | None = None) -> bytes:
    return msgspec.json.encode(results_document(event, parts)) + b"\n"


def results_document(event: Event, parts: EventParts | None = None) -> Json:
    heading = event.heading
    teams = heading.kind is Kind.TEAMS
    entries = [(_team if teams else _entry)(entry) for entry in event.entries]
    in_matches = any(entry.matches for entry in event.entries)
    return _known(
        format=FORMAT,
        event=_known(
            name=event.stored_name or heading.name,
            date=heading.date.isoformat(),
            kind=heading.kind,
            scoring=heading.scoring,
            time_of_day=heading.time_of_day,
            club=heading.club_name or None,
            session=heading.session_number,
            sessions=heading.session_count,
            provisional=event.provisional,
        ),
        field_strength=_strength(event.field_strength),
        teams=entries if teams else None,
        pairs=None if teams else entries,
        boards=[
            _board(board, group, in_matches, (parts or {}).get((group.sections, board.number), ()))
            for group in event.groups
            for board in group.boards
        ],
    )


def _known(**values: Any) -> Json:
    return {key: _plain(value) for key, value in values.items() if value is not None}


def _plain(value: Any) -> Any:
    return float(value) if isinstance(value, Decimal) else value


def _strength(strength: Strength | None) -> Json | None:
    if strength is None:
        return None
    return {
        "mean": round(strength.mean, 2),
        "geometric_mean": round(strength.geometric_mean, 2),
        "players": strength.players,
        "left_out": strength.left_out,
    }


def _entry(entry: Entry) -> Json:
    return _known(
        id=entry.id,
        players=[{"name": player.name} for player in entry.players],
        score=entry.score,
        percent=entry.percent,
        adjustment=entry.adjustment or None,
        handicap=entry.handicap or None,
        scratch_percent=entry.scratch_percent,
        carryover=entry.carryover or None,
        total=entry.total if entry.total != entry.score else None,
        section_rank={rank.stratum: rank.first for rank in entry.section_ranks},
        overall_rank={rank.stratum: rank.first for rank in entry.overall_ranks},
        masterpoints=None if entry.award_unreadable else entry.masterpoints,
        awards=[_known(points=a.points, color=a.color or None, basis=a.basis or None) for a in entry.awards],
        national_points=entry.national_points,
        wins=entry.wins,
        matches=[_match(match) for match in entry.matches] or None,
    )


def _team(entry: Entry) -> Json:
    pairs = [_known(players=list(pair.seats), cross_imps=pair.cross_imps) for pair in entry.partnerships]
    details = _known(
        number=entry.number, seed=entry.seed, name=entry.name or None, partnerships=pairs or None
    )
    return details | {"matches": []} | _entry(entry)


def _match(match: Match) -> Json:
    return _known(
        round=match.round,
        opponent=match.opponent,
        imps=match.imps,
        victory_points=match.victory_points,
        unconfirmed=not match.confirmed or None,
    )


def _board(board: Board, group: Group, in_matches: bool, parts: Sequence[Parts | None]) -> Json:
    results = [
        _result(result, board, in_matches, its_parts)
        for result, its_parts in zip_longest(board.results, parts)
    ]
    analysis = board.analysis
    return _known(
        number=board.number,
        sections=list(group.sections),
        top=group.top_on(board),
        deal=str(board.deal) if board.deal else None,
        double_dummy=str(analysis.table) if analysis else None,
        par={"ns_score": analysis.par.ns_score} if analysis else None,
        total_tricks=analysis.total_tricks.tricks if analysis else None,
        total_trumps=analysis.total_tricks.trumps if analysis else None,
        results=results + [_outcome(outcome) for outcome in board.unpaired],
    )


def _result(result: Result, board: Board, in_matches: bool, parts: Parts | None) -> Json:
    values = _outcome(result.ns) | _outcome(result.ew)
    if result.play:
        values |= _play(result.play, board.deal) | _record(board, result)
    if in_matches and result.round is not None:
        values["round"] = result.round
    if parts:
        values["parts"] = _parts(parts)
    return values


def _parts(parts: Parts) -> Json:
    """Round a result's parts. The contract's takes up the rounding, so that they add up as written."""
    others = _known(lead=parts.lead, play=parts.play, other_table=parts.other_table)
    rounded = {name: round(value, 3) + 0.0 for name, value in others.items()}  # adding 0 turns -0.0 into 0.0
    total = parts.contract + sum(others.values())
    return {"contract": round(total - sum(rounded.values()), 3) + 0.0} | rounded


def _outcome(outcome: Outcome) -> Json:
    side, score, matchpoints = _KEYS[outcome.side]
    values: Json = {side: outcome.entry, score: outcome.score}
    if outcome.matchpoints is not None:
        values[matchpoints] = float(outcome.matchpoints)
    if outcome.ruling:
        values[f"{side}_ruling"] = outcome.ruling
    if outcome.partner:
        values[f"{side}_partner"] = outcome.partner
    if outcome.seats:
        values[f"{side}_players"] = list(outcome.seats)
    if outcome.cross_imps is not None:
        values[f"{side}_cross_imps"] = float(outcome.cross_imps)
    return values


def _record(board: Board, result: Result) -> Json:
    record = board.record_of(result)
    if record is None:
        return {}
    changed = not is_as_played(result.play, record)
    return _known(
        auction=list(record.auction) or None,
        play=list(map(str, record.cards)) or None,
        played_contract=str(record.contract or "PASS") if changed else None,
        played_by=record.declarer if changed else None,
    )


def _play(play: Play | PassOut, deal: Deal | None) -> Json:
    if isinstance(play, PassOut):
        return {"contract": "PASS"}
    return _known(
        contract=str(play.contract),
        declarer=play.seat,
        declarer_side=None if play.seat else play.declarer,
        tricks=play.tricks_taken,
        lead=str(play.lead) if play.lead else None,
        lead_check=check_lead(deal, play.declarer, play.lead) if deal and play.lead else None,
    )
