"""Events small enough to score by hand, of every kind that the event page shows."""

import datetime as dt
from decimal import Decimal

from msgspec import structs

from acblmerge.analysis.analyser import Analyser
from acblmerge.model.boards import Board, Group, Mark, Outcome, Result
from acblmerge.model.cards import Card, Deal, Seat, Side, Strain
from acblmerge.model.contracts import Contract, Doubling, PassOut, Play
from acblmerge.model.entries import Award, Entry, Match, Rank
from acblmerge.model.events import Event, Heading, Kind, Scoring, Section, Stratum, TimeOfDay
from acblmerge.model.people import Player, Strength
from acblmerge.support.problems import Problems
from acblmerge.support.store import Store

# Board 4 of the La Jolla unit game that Kidd's description of ACBLmerge shows.
PUBLISHED_DEAL = Deal.parse("N:84.Q9653.Q3.AQJ4 KJ.KT42.T654.K65 Q76.87.AKJ87.T98 AT9532.AJ.92.732")
_NAMES = (
    "Ann Abel, Bob Baker, Zoë Núñez, Dan Dunn, Eve East, Fay Frost, Gus Grant, Hal Hart, Ida Ives, Jo Jones, "
    "Kit King, Lou Lamb, Max Moss, Nan Nash, Oli Owen, Pam Park, Roy Reed, Sue Shaw, Tom Todd, Una Usher"
)
PLAYERS = tuple(Player(*name.split(), person=f"id{n}") for n, name in enumerate(_NAMES.split(", ")))


def play(text, lead=None):
    """From `4S E 10`: contract, declarer and tricks."""
    contract, declarer, tricks = text.split()
    strain = contract[1:].rstrip("X")
    bid = Contract(int(contract[0]), Strain(strain), Doubling(contract[1 + len(strain) :]))
    return Play(bid, Seat(declarer), int(tricks), lead and Card(Strain(lead[0]), lead[1]))


def result(ns, ew, score, ns_points, ew_points, played=None, *, ew_score=None, **more):
    if ew_score is None:
        ew_score = score if isinstance(score, Mark) else -score
    ns_points, ew_points = (None if p is None else Decimal(str(p)) for p in (ns_points, ew_points))
    sides = Outcome(ns, Side.NS, score, ns_points), Outcome(ew, Side.EW, ew_score, ew_points)
    return Result("A", *sides, played, **more)


def entry(number, size=2, **figures):
    exact = {key: Decimal(value) if isinstance(value, str) else value for key, value in figures.items()}
    return Entry(f"A{number}", "A", number, None, PLAYERS[(number - 1) * size : number * size], **exact)


def event(entries, boards=(), top=None, **heading):
    return Event(
        Heading("Open Game", dt.date(2024, 3, 4), TimeOfDay.EVENING, "Lakeside", "1", "A", **heading),
        (Section("A", one_winner=True, tables=len(entries) // 2),),
        (Stratum("A"),),
        tuple(entries),
        (Group(("A",), None if top is None else Decimal(top), tuple(boards)),),
    )


def howell():
    """Eight pairs, top 3. Board 4 is played out, 5 has rulings, 6 is fouled and 7 is unfinished."""
    played = (
        result("A3", "A4", -140, 2, 1, play("3S W 9", "H3")),
        result("A1", "A2", 100, 3, 0, play("4S W 9", "S4")),
        result("A5", "A6", -170, 0.5, 2.5, play("3S W 10", "DA")),
        result("A7", "A8", -170, 0.5, 2.5, play("3S W 10", "SA")),
    )
    rulings = (
        result("A2", "A1", 300, 2.5, 1.8, ew_score=Mark.AVERAGE_PLUS),
        result("A3", "A4", 0, 0.5, 1.5, PassOut()),
        result("A5", "A6", Mark.AVERAGE_MINUS, 1.2, 1.8, ew_score=Mark.AVERAGE_PLUS),
        result("A7", "A8", Mark.NOT_PLAYED, None, None),
    )
    fouled = (
        result("A5", "A6", -100, 2.5, 0.5, foul_group=2),
        result("A1", "A2", 420, 0.5, 2.5, foul_group=1),
        result("A3", "A4", 450, 2.5, 0.5, foul_group=1),
        result("A7", "A8", -620, 0.5, 2.5, foul_group=2),
    )
    boards = (
        structs.replace(Board.numbered(4, played), deal=PUBLISHED_DEAL),
        Board.numbered(5, rulings),
        Board.numbered(6, fouled),
        Board.numbered(7, (result("A1", "A2", Mark.LATE, None, None),), missing=(("A3", "A4"),)),
    )
    first = (Rank("A", 1, 2),)
    award = (Award(Decimal("0.45"), "black", "SA"), Award(Decimal("0.11"), "red", "SA"))
    entries = [
        entry(1, score="5.30", percent="58.89", section_ranks=first, awards=award),
        entry(2, score="5.30", percent="58.89", adjustment="0.30", section_ranks=first, awards=award),
        *(entry(n, score=f"{8 - n}", percent=f"{(8 - n) * 11}.11") for n in range(3, 9)),
    ]
    with Analyser(Store.default()) as analyser:
        return analyser.analyse(event(entries, boards, top=3), Problems())


def swiss():
    """Five teams: team 5 has a bye in round 1, and round 2 has a three-way among teams 1, 3 and 5."""
    meetings = [(1, 1, 2, 12, 15), (1, 3, 4, -3, 9), (2, 2, 4, 0, 10)]
    meetings += [(2, 1, 3, 5, 7), (2, 3, 5, 8, 8), (2, 5, 1, -2, 4)]
    matches = {n: [] for n in range(1, 6)}
    matches[5].append(Match(1, None, 0, Decimal(12), Decimal(1), 0))
    for index, (number, home, away, imps, points) in enumerate(meetings):
        stake = 20 if index < 3 else 10
        matches[home].append(Match(number, away, imps, Decimal(points), Decimal(imps > 0), 6))
        matches[away].append(Match(number, home, -imps, Decimal(stake - points), Decimal(imps < 0), 6))
    teams = [
        entry(
            n,
            size=4,
            score=sum(match.victory_points for match in own),
            matches=tuple(own),
            strength=Strength(1500.4 * n, 812.5 * n, 4, 0),
            seed=6 - n,
        )
        for n, own in matches.items()
    ]
    hand_record = [structs.replace(Board.numbered(4), deal=PUBLISHED_DEAL)]
    return event(teams, hand_record, kind=Kind.TEAMS, scoring=Scoring.VICTORY_POINTS)


def knockout():
    """Team 3 beats 4 and then 1, which had beaten 2."""
    imps = {1: [(2, 30), (3, -5)], 2: [(1, -30)], 3: [(4, 1), (1, 5)], 4: [(3, -1)]}
    teams = [
        entry(
            n,
            size=4,
            wins=Decimal(sum(net > 0 for _, net in own)),
            matches=tuple(
                Match(number, other, net, Decimal(0), Decimal(net > 0), 24)
                for number, (other, net) in enumerate(own, 1)
            ),
        )
        for n, own in imps.items()
    ]
    return event(teams, kind=Kind.TEAMS, scoring=Scoring.KNOCKOUT)


def imp_pairs():
    board = Board.numbered(1, (result("A1", "A2", -50, -6, 6), result("A3", "A4", 420, 6, -6)))
    scores = {1: "-6", 2: "6", 3: "6", 4: "-6"}
    return event([entry(n, score=score) for n, score in scores.items()], [board], scoring=Scoring.IMPS)


def individual():
    def with_partners(line, south, west):
        return structs.replace(
            line, ns=structs.replace(line.ns, partner=south), ew=structs.replace(line.ew, partner=west)
        )

    results = (
        with_partners(result("A1", "A2", 420, 1, 0), "A3", "A4"),
        with_partners(result("A5", "A6", 170, 0, 1), "A7", "A8"),
    )
    won = (1, 3, 6, 8)
    players = [entry(n, size=1, score=f"{n in won:d}", percent=f"{100 * (n in won)}") for n in range(1, 9)]
    return event(players, [Board.numbered(1, results)], top=1, kind=Kind.INDIVIDUAL)


def board_a_match():
    board = Board.numbered(1, (result("A1", "A2", 430, 1, 0), result("A2", "A1", 420, 0, 1)))
    teams = [entry(1, size=4, score="1", percent="100"), entry(2, size=4, score="0", percent="0")]
    return event(teams, [board], top=1, kind=Kind.TEAMS, scoring=Scoring.BOARD_A_MATCH)


def grid_report():
    """Two tables, as a report's board grid gives them: with no opponents."""
    lines = (
        ("A1", Side.NS, -50, 0),
        ("A3", Side.NS, 420, 1),
        ("A2", Side.EW, 50, 1),
        ("A4", Side.EW, -420, 0),
    )
    unpaired = tuple(Outcome(pair, side, score, Decimal(points)) for pair, side, score, points in lines)
    pairs = [entry(n, score=f"{n in (2, 3):d}", percent=f"{100 * (n in (2, 3))}") for n in range(1, 5)]
    return event(pairs, [Board.numbered(1, unpaired=unpaired)], top=1)
