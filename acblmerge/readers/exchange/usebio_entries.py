"""Who played in a USEBIO session, and where they finished. Ids and contacts are never read."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal

from msgspec import structs

from acblmerge.model.cards import Side
from acblmerge.model.entries import Entry, Rank, TeamPair, entry_id
from acblmerge.model.events import Kind, Section
from acblmerge.model.people import Player
from acblmerge.readers.exchange import notation
from acblmerge.readers.exchange.travellers import placed_across_sections, too_large
from acblmerge.readers.exchange.usebio_xml import Node
from acblmerge.support import limits

STRATUM = "A"  # the one that everybody is ranked in

_LABELS = {
    Kind.PAIRS: ("PAIR_NUMBER",),
    Kind.TEAMS: ("TEAM_ID", "TEAM_NAME"),
    Kind.INDIVIDUAL: ("PLAYER_NUMBER",),
}
_DIRECTION_IN_LABEL = re.compile(r"[0-9]+[:-]?(NS|EW|N|E)|(NS|EW)[:-]?[0-9]+")


@dataclass(frozen=True, slots=True)
class _Listed:
    """An entry as the file lists it."""

    node: Node
    section: str
    label: str  # what the travellers call it
    side: Side | None


class Participants:
    """The entries of one session, and which of them a traveller's number means."""

    def __init__(self, kind: Kind, name: str, *, in_percent: bool) -> None:
        self._kind, self._name, self._in_percent = kind, name, in_percent
        self.entries: dict[str, Entry] = {}
        self._by_label: dict[str, list[tuple[Entry, Side | None]]] = defaultdict(list)
        self._team_pairs: dict[tuple[str, str], tuple[int, ...]] = {}
        self._teams_of_pairs: dict[str, set[str]] = defaultdict(set)
        self._places: dict[str, int] = {}
        self._by_side: set[str] = set()  # the sections in which each direction has its own ids
        self._one_winner = False
        self._repeats_by_side: set[str] = set()  # the sections in which both directions use one label
        self._repeats_by_section = False

    def read(self, lists: Iterable[tuple[str, Node]], winners: int | None, sat: dict[str, set[Side]]) -> None:
        """Read the lists of entries. `sat` has the directions in which each number is on the travellers."""
        tag = {Kind.PAIRS: "PAIR", Kind.TEAMS: "TEAM", Kind.INDIVIDUAL: "PLAYER"}[self._kind]
        by_section: dict[str, list[_Listed]] = defaultdict(list)
        for section, participants in lists:
            for node in participants.each(tag):
                label = node.code(*_LABELS[self._kind])
                by_section[section].append(_Listed(node, section, label, _side(node, label, sat)))
        self._one_winner = winners == 1
        for section, listed in by_section.items():
            if self._kind is Kind.PAIRS and _has_two_lists(listed, winners):
                self._by_side.add(section)
                if len({one.label for one in listed}) < len(listed):
                    self._repeats_by_side.add(section)
            for one in listed:
                self._add(one)
        labels = [label for listed in by_section.values() for label in {one.label for one in listed}]
        self._repeats_by_section = len(set(labels)) < len(labels)

    def _add(self, listed: _Listed) -> None:
        node, side = listed.node, listed.side if listed.section in self._by_side else None
        score = node.figure("TOTAL_SCORE")
        awards = [notation.figure(award.element.text or "") for award in node.within("MASTER_POINTS_AWARDED")]
        awarded = [notation.figure(e.text or "") for e in node.element.iterfind("MASTER_POINTS_AWARDED")]
        awarded += [award.figure("MASTER_POINTS_AWARDED") for award in node.each("MASTER_POINTS")]
        # Some programs give the award with each player, and not with the pair or team.
        points = sum(filter(None, awarded), Decimal(0)) or max(filter(None, awards), default=None)
        entry = structs.replace(
            self._new_entry(listed.section, listed.label, side),
            stratum=STRATUM,
            score=score,
            total=score,
            percent=notation.percentage(node.raw("PERCENTAGE")) if self._in_percent else None,
            adjustment=node.figure("ADJUSTMENT") or Decimal(0),
            handicap=node.figure("HANDICAP") or Decimal(0),
            national_points=points,
        )
        if self._kind is Kind.TEAMS:
            entry = self._with_team(entry, node)
        else:
            entry = structs.replace(
                entry, players=tuple(map(_player, node.within("PLAYER")))[: limits.PLAYERS]
            )
        if place := re.fullmatch(
            r"[=T]?([1-9][0-9]{0,3})(?:[=T]|ST|ND|RD|TH|[/-][0-9]+)*", node.code("PLACE")
        ):
            self._places[entry.id] = int(place[1])
        self._keep(entry, listed.label, listed.side)
        if entry.name and notation.code(entry.name) != listed.label:
            self._by_label[notation.code(entry.name)].append((entry, None))

    def _with_team(self, entry: Entry, node: Node) -> Entry:
        players: list[Player] = []
        pairs = []
        for pair in node.each("PAIR")[: limits.PLAYERS**2]:
            seats = _seats(pair, players)
            pairs.append(TeamPair(seats, pair.figure("PAIR_IMPS")))
            self._team_pairs[entry.id, _plain(pair.code("PAIR_NUMBER"))] = seats
            self._teams_of_pairs[_plain(pair.code("PAIR_NUMBER"))].add(entry.id)
        _seats(node, players)
        name = node.text("TEAM_NAME")
        unnamed = re.fullmatch(r"(team)? *[0-9]*", name.lower())
        return structs.replace(
            entry, players=tuple(players), partnerships=tuple(pairs), name="" if unnamed else name
        )

    def _new_entry(self, section: str, label: str, side: Side | None) -> Entry:
        """Make an entry, with the number in its label unless another has that."""
        digits = re.findall("[0-9]+", label)
        number = int(digits[-1]) if digits and len(digits[-1]) <= 4 else 0
        if not number or entry_id(section, number, side) in self.entries:
            taken = (entry.number for entry in self.entries.values() if entry.section == section)
            number = max(taken, default=0) + 1
        return Entry(entry_id(section, number, side), section, number, side, ())

    def _keep(self, entry: Entry, label: str, side: Side | None) -> None:
        self.entries[entry.id] = entry
        # A label may rightly come once for each direction of each section.
        if len(namesakes := self._by_label[_plain(label)]) <= 2 * limits.SECTIONS:
            namesakes.append((entry, side))
        if len(self.entries) > limits.ENTRIES:
            raise too_large(self._name, f"{limits.ENTRIES:,} pairs or teams")

    def find(self, section: str, label: str, side: Side | None = None) -> str:
        """The id of the entry that is meant; "" if there is none."""
        label = _plain(label)
        # The list may have `3NS` or `A3` where the travellers have `3`, or the other way about.
        bare = re.sub("[^0-9]", "", label)
        spellings = [label, f"{label}{side}", f"{label}{(side or ' ')[0]}", f"{section}{label}", bare]
        found = next((self._by_label[s] for s in spellings if s and s in self._by_label), [])
        # A half table's absent pair has a number too, which must not be taken for its namesake's.
        in_section = [one for one in found if one[0].section == section]
        found = in_section if in_section or self._repeats_by_section else found
        if len(found) > 1 or (side and found and found[0][0].section in self._repeats_by_side):
            found = [one for one in found if one[1] is side]
        return found[0][0].id if len(found) == 1 else ""

    def has(self, label: str) -> bool:
        return _plain(label) in self._by_label

    def find_or_add(self, section: str, label: str, side: Side | None) -> str:
        """A number that has results but is not in the list becomes an entry without names."""
        if (found := self.find(section, label, side)) or not _plain(label):
            return found
        entry = self._new_entry(section, label, side if section in self._by_side else None)
        self._keep(structs.replace(entry, eligible=False), label, side)
        return entry.id

    def team_of(self, pair_label: str) -> str:
        teams = self._teams_of_pairs.get(_plain(pair_label), set()) if pair_label else set()
        return next(iter(teams)) if len(teams) == 1 else ""

    def seats_of(self, team: str, pair_label: str) -> tuple[int, ...]:
        return self._team_pairs.get((team, _plain(pair_label)), ()) if pair_label else ()

    def ranked(self, names: Sequence[str]) -> tuple[tuple[Section, ...], tuple[Entry, ...]]:
        """Return the sections, and the entries with their ranks.

        A place is across all the sections, unless each of them has its own list from the first.
        """
        placed = ((self.entries[id_], place) for id_, place in self._places.items())
        across = len(names) > 1 and placed_across_sections(
            ((entry.section, None if self._one_winner else entry.side), place) for entry, place in placed
        )

        def pool(entry: Entry) -> tuple[str, Side | None]:
            return ("" if across else entry.section, None if self._one_winner else entry.side)

        sharing = Counter((pool(self.entries[id_]), place) for id_, place in self._places.items())
        entries = []
        for entry in self.entries.values():
            if place := self._places.get(entry.id):
                ranks = (Rank(STRATUM, place, place + sharing[pool(entry), place] - 1),)
                overall = pool(entry)[1] is None and (across or entry.side is not None)
                entry = (
                    structs.replace(entry, overall_ranks=ranks)
                    if overall
                    else structs.replace(entry, section_ranks=ranks)
                )
            entries.append(entry)
        sections = (self._section(name, names if across else ()) for name in names)
        return tuple(sections), tuple(entries)

    def _section(self, name: str, ranked_with: Sequence[str]) -> Section:
        sides = Counter(entry.side for entry in self.entries.values() if entry.section == name)
        at_a_table = {Kind.PAIRS: 2, Kind.TEAMS: 1, Kind.INDIVIDUAL: 4}[self._kind]
        tables = max(sides[Side.NS], sides[Side.EW]) or -(-sides[None] // at_a_table)
        return Section(name, name not in self._by_side, tables, tuple(n for n in ranked_with if n != name))


def _plain(label: str) -> str:
    """`03` is `3`, and `0` is nobody."""
    return label.lstrip("0")


def _side(node: Node, label: str, sat: dict[str, set[Side]]) -> Side | None:
    in_label = _DIRECTION_IN_LABEL.fullmatch(label)
    sides = sat.get(label, set())
    return (
        notation.side(node.raw("DIRECTION"))
        or (notation.side(in_label[1] or in_label[2]) if in_label else None)
        or (next(iter(sides)) if len(sides) == 1 else None)
    )


def _has_two_lists(listed: list[_Listed], winners: int | None) -> bool:
    if not all(one.side for one in listed):
        return False
    numbers = [re.sub("[^0-9]", "", one.label) for one in listed]
    firsts = {one.side for one in listed if one.node.code("PLACE").strip("=") == "1"}
    return winners == 2 or len(set(numbers)) < len(numbers) or (winners is None and len(firsts) == 2)


def _player(node: Node) -> Player:
    first_name, last_name = notation.first_and_last_name(node.raw("PLAYER_NAME"))
    number = node.raw("NATIONAL_ID_NUMBER").strip().lstrip("0")
    is_placeholder = not number.isdecimal() or len(set(number)) == 1  # such as 999999, for any visitor
    return Player(first_name, last_name, national_id="" if is_placeholder else number)


def _seats(holder: Node, players: list[Player]) -> tuple[int, ...]:
    """Add to a team's `players` those that it lacks: one may be in several of its pairs."""
    named = [player for player in map(_player, holder.each("PLAYER")) if player.name]
    for player in named:
        if _seat_of(player, players) is None and len(players) < limits.PLAYERS:
            players.append(player)
    return tuple(seat for player in named if (seat := _seat_of(player, players)) is not None)


def _seat_of(player: Player, players: list[Player]) -> int | None:
    """Find a player in a team's list, which may give her number where its pairs do not."""
    ids = (player.national_id, "")
    same = (
        n for n, p in enumerate(players) if p.name == player.name and (p.national_id in ids or not ids[0])
    )
    return next(same, None)
