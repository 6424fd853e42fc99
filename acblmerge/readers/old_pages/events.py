"""A page's lists of pairs, joined with the rows of its boards. One table has the rows of every event."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal

from msgspec import structs

from acblmerge.model.boards import Board, Group, Result
from acblmerge.model.cards import Side, Vulnerability, vulnerability_of
from acblmerge.model.entries import Entry, entry_id
from acblmerge.model.events import Event, Kind, Scoring
from acblmerge.model.people import Player, name_key
from acblmerge.readers.exchange.travellers import is_scored_alone, usual_top
from acblmerge.readers.old_pages.boards import PageRow, play_of
from acblmerge.readers.report.events import event_of
from acblmerge.readers.report.parts import Part
from acblmerge.readers.report.travellers import PrintedPair, result_of

_SURNAME_LETTERS = 4  # that are compared: a traveller may cut a surname short


def share_out(rows: Sequence[PageRow], events: Sequence[Sequence[Part]]) -> tuple[list[list[PageRow]], int]:
    """Give each event its rows, and count those that are no listed event's.

    A row goes by its section's letter. Where it has none, or two events have that letter, surnames decide.
    """
    by_letter: dict[str, set[tuple[int, str]]] = defaultdict(set)
    by_surname: dict[tuple[int, str], set[tuple[int, str]]] = defaultdict(set)
    for index, parts in enumerate(events):
        for part in parts:
            by_letter[part.section].add((index, part.section))
            by_letter[""].add((index, part.section))
            for entry in part.standings.entries:
                for player in entry.players[:1]:
                    by_surname[entry.number, _start(player.last_name)].add((index, part.section))
    shared: list[list[PageRow]] = [[] for _ in events]
    for row in rows:
        places = by_letter.get(row.ns.pair.section, set())
        if len(places) > 1:
            ns, ew = (by_surname[h.pair.number, _start(h.pair.surnames)] & places for h in (row.ns, row.ew))
            places = ns & ew or ns | ew
        if len(places) == 1:
            ((index, section),) = places
            ns_half, ew_half = (
                replace(half, pair=replace(half.pair, section=half.pair.section or section))
                for half in (row.ns, row.ew)
            )
            shared[index].append(replace(row, ns=ns_half, ew=ew_half))
    return shared, len(rows) - sum(map(len, shared))


def _start(surnames: str) -> str:
    return name_key(surnames.partition("-")[0])[:_SURNAME_LETTERS]


def without_boards(parts: Sequence[Part], date: dt.date, dealt: Sequence[int] = ()) -> Event:
    """Make an event of standings alone, with empty boards of these numbers for its deals."""
    sections = tuple(dict.fromkeys(part.section for part in parts))
    return event_of(parts, date, (Group(sections, None, tuple(map(Board.numbered, dealt))),))


def with_boards(
    parts: Sequence[Part],
    date: dt.date,
    rows: Sequence[PageRow],
    vulnerabilities: Mapping[int, Vulnerability | None],
) -> Event:
    heading = without_boards(parts, date).heading
    one_winner = {part.section for part in parts if part.side is None}
    results: dict[str, dict[int, list[Result]]] = {part.section: defaultdict(list) for part in parts}
    for row in dict.fromkeys(rows):  # sections that were scored together may each print every board
        result = result_of(row.ns, row.ew, one_winner)
        if score := result.played_ns_score:
            vulnerability = vulnerabilities.get(row.board) or vulnerability_of(row.board)
            result = structs.replace(result, play=play_of(row, score, vulnerability))
        if heading.kind is Kind.TEAMS and not result.ew.matchpoints:
            # A team's point is printed with its N-S pair. E-W's 0.00 stands for nothing.
            result = structs.replace(result, ew=structs.replace(result.ew, matchpoints=None))
        results[result.section][row.board].append(result)
    groups = tuple(_groups(results, matchpointed=heading.scoring is Scoring.MATCHPOINTS))
    return event_of(parts, date, groups, tuple(_unlisted(parts, rows, one_winner)))


def _groups(results: Mapping[str, Mapping[int, list[Result]]], *, matchpointed: bool) -> Iterator[Group]:
    """Group the sections that were scored together, which only their figures show."""

    def boards(sections: Sequence[str]) -> tuple[Board, ...]:
        numbers = sorted({number for name in sections for number in results[name]})
        return tuple(
            Board.numbered(n, tuple(r for name in sections for r in results[name].get(n, ())))
            for n in numbers
        )

    together: dict[str | Decimal | None, list[str]] = defaultdict(list)
    for name in results:
        its_boards = boards([name])
        together[
            name if is_scored_alone(its_boards) else usual_top(its_boards) if matchpointed else None
        ].append(name)
    for names in together.values():
        its_boards = boards(names)
        yield Group(tuple(names), usual_top(its_boards) if matchpointed else None, its_boards)


def _unlisted(parts: Sequence[Part], rows: Sequence[PageRow], one_winner: set[str]) -> Iterator[Entry]:
    """A pair that played but is in no list has its surnames and its boards, and no score, rank or award."""
    listed = {entry.id for part in parts for entry in part.standings.entries}
    seen: dict[tuple[str, int, Side | None], Counter[PrintedPair]] = defaultdict(Counter)
    for row in rows:
        for half, side in ((row.ns, Side.NS), (row.ew, Side.EW)):
            pair = half.pair
            seen[pair.section, pair.number, None if pair.section in one_winner else side][pair] += 1
    for place, printed in seen.items():
        if entry_id(*place) not in listed:
            surnames = printed.most_common(1)[0][0].surnames.split("-")
            # With a second hyphen, there is no telling where the first player's name ends.
            players = tuple(
                Player("", name.strip()) for name in (surnames if len(surnames) == 2 else ("", ""))
            )
            yield Entry(entry_id(*place), *place, players, eligible=False, eligible_overall=False)
