"""Made pages of ACBL Live and made USEBIO files."""

import html
import json
from urllib.parse import quote

from acblmerge.model.cards import SEATS, SUITS, Deal
from acblmerge.model.contracts import Play

# North deals. With South declaring, 3NT makes nine tricks however it is defended.
DEAL = Deal.parse("N:A32.K32.A432.432 QJT.QJT.QJT.QJT9 K54.A54.K65.AK65 9876.9876.987.87")
LIN = (
    "pn|Ann%20Abel%231234567,b,c,d|st||md|3SK54HA54DK65CAK65,S9876H9876D987C87,SA32HK32DA432C432,|sv|o|"
    "mb|p|mb|p|mb|1N!|an|15-17|mb|p|mb|3N|mb|p|mb|p|mb|p|pc|S9|pc|SA|pc|ST|pc|S4|pc|H2|pc|HT|mc|9|"
)
NAMES = ("Ann Abel", "Bob Baker", "Cy Cole", "Di Dunn", "Ed Ellis", "Flo Finch", "Gus Grey", "Hal Hart")


def live_game(event, deals=None):
    """A pairs event as the page's JSON has it."""
    heading, letters = event.heading, [stratum.letter for stratum in event.strata]
    numbers = {entry.id: str(entry.number) for entry in event.entries}

    def pair(entry):
        ranks = [("Section", r) for r in entry.section_ranks] + [("Event", r) for r in entry.overall_ranks]
        awards = [
            {
                "total": str(a.points),
                "type": "Event" if a.basis.startswith("O") else "Session",
                "pigment": [{"amount": str(a.points), "color": a.color.title()}],
            }
            for a in entry.awards
        ]
        return {
            "pair_number": numbers[entry.id],
            "direction": entry.side,
            "strat": str(letters.index(entry.stratum) + 1),
            "score": str(entry.score),
            "percentage": str(entry.percent),
            "is_eligible": 1,
            "strat_place": [
                {
                    "type": kind,
                    "strat_number": letters.index(r.stratum) + 1,
                    "rank": str(r.first) if r.first == r.last else f"{r.first}/{r.last}",
                }
                for kind, r in ranks
            ],
            "players": [
                {
                    "name": f"{p.last_name}, {p.first_name}",
                    "id_number": p.number or "tmp:1",
                    "mp_total": None if p.masterpoints is None else str(p.masterpoints),
                    "city": "Quillhaven Springs",
                    "awards_score": awards,
                }
                for p in entry.players
            ],
        }

    def line(result):
        row = {"round_number": result.round, "table_number": result.table, "opening_lead": ""}
        for side, outcome in (("ns", result.ns), ("ew", result.ew)):
            row[f"{side}_pair"] = numbers[outcome.entry]
            row[f"{side}_score"] = str(outcome.score or "PASS")
            row[f"{side}_match_points"] = str(outcome.matchpoints)
        if isinstance(play := result.play, Play):
            row["contract"] = f"{play.contract.level} {play.contract.strain} {play.contract.doubling.lower()}"
            row |= {"declarer": play.declarer, "tricks_taken": str(play.tricks_taken)}
        return row

    def hands(deal):
        return {
            f"{seat.name}_{suit.name}".lower(): " ".join(deal.hand(seat).holding(suit)).replace("T", "10")
            or "-----"
            for seat in SEATS
            for suit in SUITS
        }

    sections = [
        {
            "name": section.name,
            "pair_summaries": [pair(entry) for entry in event.entries if entry.section == section.name],
            "boards": [
                {
                    "board_number": b.number,
                    "board_results": [line(r) for r in b.results if r.section == section.name],
                }
                for b in event.boards()
            ],
        }
        for section in event.sections
    ]
    return {
        "name": heading.name,
        "club_name": heading.club_name,
        "club_id_number": int(heading.club_number),
        "club_session": f"{heading.date:%A} {heading.time_of_day.title()}",
        "type": "PAIRS",
        "board_scoring_method": "MATCH_POINTS",
        "winner_type": 1 if event.sections[0].one_winner else 2,
        "rating": 1,
        "latest_upload": {"created_at": f"{heading.date}T23:00:00.000000Z"},
        "strats": [
            {"number": n, "label": s.letter, "limit": s.limit or 0} for n, s in enumerate(event.strata, 1)
        ],
        "sessions": [
            {
                "number": 1,
                "game_date": f"{heading.date} 00:00:00",
                "hand_records": [{"board": number, **hands(deal)} for number, deal in (deals or {}).items()],
                "sections": sections,
            }
        ],
    }


def live_teams(event, *, in_imps=False):
    """A team event as the page's JSON is said to have it. Each match is listed from both sides."""

    def team(entry):
        return {
            "team_id": entry.number,
            "team_name": None,
            "total_score": str(entry.score),
            "rank": 1 + sum(other.score > entry.score for other in event.entries),
            "number_of_wins": str(entry.wins),
            "matches_played": len(entry.matches),
            "strat": 1,
            "team_players": [{"name": f"{p.last_name}, {p.first_name}"} for p in entry.players],
            "team_strat_places": None,
            "score_awards": None,
        }

    scores = {
        (entry.number, m.round, m.opponent): 9 + max(m.imps, 0) if in_imps else m.victory_points
        for entry in event.entries
        for m in entry.matches
    }
    matches = [
        {"round_number": round_, "team": ours, "opposing_team": theirs, "team_score": str(score)}
        | {"opposing_team_score": str(scores[theirs, round_, ours])}
        for (ours, round_, theirs), score in scores.items()
    ]
    session = {"game_date": f"{event.heading.date} 00:00:00", "team_matches": matches}
    return {
        "name": event.heading.name,
        "club_id_number": int(event.heading.club_number),
        "club_session": f"{event.heading.date:%A} {event.heading.time_of_day.title()}",
        "type": "TEAMS",
        "sessions": [session | {"team_summaries": [team(entry) for entry in event.entries]}],
    }


def live_page(game, *, in_script=True):
    written = json.dumps(game)
    body = f"<script>var data = {written};</script>"
    if not in_script:
        body = f'<result-details v-bind:data="{html.escape(written)}"></result-details>'
    return f"<!DOCTYPE html>\n<html><body><!-- {' ' * 70_000} -->\n{body}</body></html>".encode()


def tags(**values):
    return "".join(f"<{name.upper()}>{value}</{name.upper()}>" for name, value in values.items())


def players(*names):
    return "".join(tags(player=tags(player_name=name, national_id_number=7654321)) for name in names)


def pair(number, **values):
    first = 2 * (int("".join(filter(str.isdigit, str(number)))) - 1) % len(NAMES)
    return tags(pair=tags(pair_number=number, **values) + players(*NAMES[first : first + 2]))


def line(ns, ew, score, ns_points="", ew_points="", **values):
    sides = tags(ns_pair_number=ns, ew_pair_number=ew, ns_match_points=ns_points, ew_match_points=ew_points)
    return tags(traveller_line=sides + tags(score=score, **values))


def board(number, *lines, **values):
    return tags(board=tags(board_number=number, **values) + "".join(lines))


def handset(deals):
    def hand(deal, seat):
        suits = {suit.name: deal.hand(seat).holding(suit) or "-" for suit in SUITS}
        return tags(hand=tags(direction=seat.label, **suits))

    return tags(handset="".join(board(n, *(hand(deal, seat) for seat in SEATS)) for n, deal in deals.items()))


def usebio(participants, *results, after="", **heading):
    heading = {"event_description": "Club Pairs", "date": "02/03/2026"} | heading
    listed = tags(participants="".join(participants)) if participants else ""
    contact = tags(contact=tags(full_name="Sue Scorer", telephone="01632 960123", email="sue@example.org"))
    event = tags(event=tags(**heading) + contact + listed + "".join(results))
    club = tags(club=tags(club_name="Quillhaven Bridge Club", club_id_number=200999))
    return f'<?xml version="1.0"?>\n<USEBIO Version="1.2">{club}{event}{after}</USEBIO>\n'.encode()


def usebio_pairs(**heading):
    """Two tables and two boards, the first with an auction and play at one table."""
    played = {"contract": "3N", "played_by": "S", "lead": "S9"}
    return usebio(
        [
            pair(1, direction="NS", percentage="75.00", place=1, master_points_awarded=10),
            pair(2, direction="NS", percentage="25.00", place=2),
            pair(3, direction="EW", percentage="25.00", place=2),
            pair(4, direction="EW", percentage="75.00", place=1),
        ],
        board(
            1,
            line(1, 3, 400, 2, 0, **played, tricks=9, lin_data=quote(LIN, safe="|%")),
            line(2, 4, -50, 0, 2, **played, tricks=8),
        ),
        board(2, line(1, 4, 0, 1, 1, contract="PASS"), line(2, 3, 0, 1, 1, contract="PASS")),
        winner_type=2,
        **heading,
    )


def team(number, names, **values):
    pairs = "".join(
        tags(pair=tags(pair_number=f"{number}-{seats}", pair_imps=imps) + players(*names[at : at + 2]))
        for at, seats, imps in ((0, "1-2", "1.50"), (2, "3-4", "-2.25"))
    )
    return f'<TEAM TEAM_ID="{number}" TEAM_NAME="{values.pop("name", "")}">{tags(**values)}{pairs}</TEAM>'


def tables(first, second, **values):
    """Team 1 is N-S at the first table."""
    return line("1-1-2", "2-3-4", first, direction="NS", **values) + line(
        "2-1-2", "1-3-4", second, direction="EW"
    )


def usebio_teams(*boards, **heading):
    boards = boards or (
        board(1, tables(400, -50, contract="3NT", played_by="S", tricks=9, ns_cross_imp_points=5), imps=10),
        board(2, tables(110, 140), imps=-1),
    )
    match = tags(round_number=1, team=1, opposing_team=2, team_score=14, opposing_team_score=6)
    return usebio(
        [
            team(1, NAMES[:4], name="Abel's Aces", total_score=14, place=1),
            team(2, NAMES[4:], total_score=6, place=2),
        ],
        tags(match=match + "".join(boards)),
        **{"event_description": "Club Teams", "match_scoring_method": "VPS"} | heading,
    )
