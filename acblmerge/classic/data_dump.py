"""The JSON of `-dm`, under the original's keys. docs/switching.md says what the values are."""

import json
from decimal import Decimal
from typing import Any

from msgspec import structs

from acblmerge import __version__
from acblmerge.exports.gib import write_gib
from acblmerge.model.boards import Board, Group, Outcome, Result
from acblmerge.model.cards import Side
from acblmerge.model.contracts import LeadCheck, PassOut, check_lead
from acblmerge.model.double_dummy import Par, ParContract
from acblmerge.model.entries import Entry
from acblmerge.model.events import Event, Kind
from acblmerge.model.people import Strength
from acblmerge.model.phrases import fixed, long_date

Json = dict[str, Any]
_VERSION = 2
_LEAD_MARKS = {LeadCheck.OK: "", LeadCheck.PARTNER: "=", LeadCheck.WRONG: "?"}


def write_data_dump(event: Event, *, with_numbers: bool) -> bytes:
    """Write the original's JSON dump. The event's ACBL numbers go in only `with_numbers`."""
    document: Json = {"creator": f"acblmerge {__version__}", "version": _VERSION, "event": _event(event)}
    if event.heading.kind is Kind.TEAMS:
        document["teams"] = {entry.id: _team(event, entry) for entry in event.entries}
        document["players"] = [
            {"name": player.name, "pnum": player.number if with_numbers else "", "team": entry.id}
            for entry in event.entries
            for player in entry.players
        ]
    else:
        document["pairs"] = {entry.id: _pair(event, entry, with_numbers) for entry in event.entries}
        document["boards"] = _boards(event)
    return json.dumps(document, separators=(",", ":"), default=float).encode("ascii") + b"\n"


def _event(event: Event) -> Json:
    heading = event.heading
    values: Json = {
        "gametype": heading.kind,
        "event": heading.name,
        "session": event.session_name,
        "datestr": long_date(heading.date),
        "lastmod": f"{event.changed:%m/%d/%Y %H:%M}" if event.changed else "",
        "club": heading.club_name,
        "clubnum": heading.club_number,
        "director": event.director,
        "rating": event.rating,
        "movement": event.sections[0].movement.upper() if event.sections else "",
        "mplimits": "/".join(str(stratum.limit or "None") for stratum in event.strata),
        "nstrats": len(event.strata),
        "strats": [stratum.letter for stratum in event.strata],
        "sections": [section.name for section in event.sections],
        "top": event.groups[0].top if event.groups else None,
        "hasPct": any(entry.percent is not None for entry in event.entries),
        "hasOverallRanks": any(entry.overall_ranks for entry in event.entries),
        "isMultiSession": heading.session_count > 1,
        "finalAwards": heading.session_number >= heading.session_count,
        "tournament": "",
        "city": "",
        "sanction": event.sanction,
        "eventcode": "",
    }
    if field := event.field_strength:
        non_members = sum(not player.number for entry in event.entries for player in entry.players)
        counts = {"ndata": field.players, "nFail": field.left_out - non_members, "nNonMember": non_members}
        values["fs"] = _means(field) | counts
    return values


def _means(strength: Strength) -> Json:
    return {"mean": round(strength.mean, 2), "geomean": round(strength.geometric_mean, 2)}


def _pair(event: Event, entry: Entry, with_numbers: bool) -> Json:
    values = dict.fromkeys(("player1", "player2", "pnum1", "pnum2"), "")
    for seat, player in enumerate(entry.players, 1):
        values |= {f"player{seat}": player.name, f"pnum{seat}": player.number if with_numbers else ""}
    return values | _standing(event, entry)


def _team(event: Event, entry: Entry) -> Json:
    seeding = _means(entry.strength) | {"seed": entry.seed} if entry.strength else {}
    return {"players": [player.name for player in entry.players]} | _standing(event, entry) | seeding


def _standing(event: Event, entry: Entry) -> Json:
    values = {
        "Flt": entry.stratum,
        "Score": _figure(entry.score),
        "Pct": _figure(entry.percent),
        "Awards": _figure(entry.masterpoints or None),
        "Reason": max(entry.awards, key=lambda award: award.points).basis if entry.awards else "",
        "Adjust": _figure(entry.adjustment or None),
        "Carryover": _figure(entry.carryover or None),
        "Total": _figure(entry.total),
        "SectTableDir": "",
    }
    positions = {stratum.letter: position for position, stratum in enumerate(event.strata, 1)}
    for scope, ranks in (("S", entry.section_ranks), ("O", entry.overall_ranks)):
        values |= {f"Rnk{position}{scope}": "" for position in (1, 2, 3)}
        for rank in ranks:
            tie = f"/{rank.last}" if rank.last > rank.first else ""
            values[f"Rnk{positions.get(rank.stratum, 1)}{scope}"] = f"{rank.first}{tie}"
    return values


def _figure(value: Decimal | None) -> str:
    return "" if value is None else fixed(value)


def _boards(event: Event) -> Json:
    """Sections share a board's key unless they played different deals."""
    # In a one-section game the original's results name pairs without the section.
    section = event.sections[0].name if len(event.sections) == 1 else ""
    boards: Json = {}
    for group in event.groups:
        for board in group.boards:
            key, hands = str(board.number), _hands(board)
            if key in boards and boards[key].get("deal") != hands.get("deal"):
                key += event.anchor_suffix(group)
            results = boards.setdefault(key, hands | {"results": []})["results"]
            results += [_sides(r.ns, r.ew, section) + _play(r, board) for r in board.results]
            results += [
                _sides(lone, None, section) if lone.side is Side.NS else _sides(None, lone, section)
                for lone in board.unpaired
            ]
    return boards


def _hands(board: Board) -> Json:
    if board.deal is None:
        return {}
    line = write_gib(Group((), None, (structs.replace(board, number=1),))).decode("ascii")
    deal, tricks = line.strip().split(":")
    values: Json = {"deal": deal, "gibdd": tricks}
    if analysis := board.analysis:
        values |= {
            "parNS": _par_bidding_first(analysis.par, board, Side.NS),
            "parEW": -_par_bidding_first(analysis.par, board, Side.EW),
            "parContracts": "/".join(map(_par_contract, analysis.par.contracts)),
            "totalTricks": analysis.total_tricks.tricks,
            "totalTrumps": analysis.total_tricks.trumps,
        }
    return values


def _par_bidding_first(par: Par, board: Board, side: Side) -> int:
    return (par if board.dealer.side is side else par.if_other_side_opens or par).ns_score


def _par_contract(par: ParContract) -> str:
    """`6S-NS` or `5S*-EW-2`."""
    contract = par.contract
    declarers = par.declarers[0].side if len(par.declarers) == 2 else par.declarers[0]
    down = contract.tricks_needed - par.tricks_taken
    bid = f"{contract.level}{contract.strain[0]}{'*' * len(contract.doubling)}"
    return f"{bid}-{declarers}" + (f"-{down}" if down > 0 else "")


def _sides(ns: Outcome | None, ew: Outcome | None, section: str) -> list[object]:
    """A board grid gives one side at a time. The other side's values are then null."""
    return [
        ns.score if ns else None,
        *(outcome.matchpoints if outcome else None for outcome in (ns, ew)),
        *(outcome.entry.removeprefix(section) if outcome else None for outcome in (ns, ew)),
    ]


def _play(result: Result, board: Board) -> list[object]:
    play = result.play
    if play is None:
        return []
    if isinstance(play, PassOut):
        return [0, "", "", None, None, ""]
    strain = play.contract.strain
    best_play = board.analysis.table.tricks_for(play) if board.analysis else None
    against = None if best_play is None else play.tricks_taken - best_play
    mark = _LEAD_MARKS[check_lead(board.deal, play.declarer, play.lead)] if board.deal and play.lead else ""
    lead = f"{play.lead or ''}{mark}"
    return [play.contract.level, strain[0], play.declarer, play.overtricks, against, lead]
