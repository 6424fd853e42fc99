"""What pairs, teams and players are called on the page, and what their tooltips say."""

from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Decimal

from msgspec import Struct, structs

from acblmerge.model import paths
from acblmerge.model.boards import Outcome
from acblmerge.model.entries import Entry
from acblmerge.model.events import Event, Kind
from acblmerge.model.people import Player
from acblmerge.model.phrases import fixed, ordinal
from acblmerge.render.event.context import EventContext

UNNAMED = "Unnamed"
_NOUNS = {Kind.PAIRS: "Pair", Kind.TEAMS: "Team", Kind.INDIVIDUAL: "Player"}


class Tip(Struct, frozen=True, gc=False):
    title: str
    lines: tuple[str, ...] = ()
    photo: str = ""
    link: tuple[str, str] | None = None  # label and href


class Name(Struct, frozen=True, gc=False):
    text: str
    tip: str  # a key of `Names.tips`, or ""
    href: str


class Label(Struct, frozen=True, gc=False):
    """An entry, as tables show it."""

    id: str
    number: str  # with its section, where there are several
    surnames: str
    players: tuple[Name, ...] = ()
    seating: str = ""  # its number with its direction, such as `A3 N-S`
    href: str = ""  # its scorecard; "" for a number that is in no standings
    tip: str = ""
    name: str = ""  # a team's own


class Names:
    def __init__(self, event: Event, context: EventContext, *, root: str, in_site: bool) -> None:
        self.noun = _NOUNS[event.heading.kind]
        self.tips: dict[str, Tip] = {}
        self._event, self._context, self._root, self._in_site = event, context, root, in_site
        self._players = {entry.id: entry.players for entry in event.entries}
        self._labels = {entry.id: self._label(entry) for entry in event.entries}

    def __getitem__(self, entry_id: str) -> Label:
        return self._labels.get(entry_id) or Label(entry_id, entry_id, "")

    def seated(self, outcome: Outcome) -> Label:
        """As a traveller shows it: of a team, only the two who sat there."""
        label = self[outcome.entry]
        if not outcome.seats:
            return label
        return structs.replace(
            label, surnames=_surnames(self._players[outcome.entry][seat] for seat in outcome.seats)
        )

    def _label(self, entry: Entry) -> Label:
        number = f"{entry.section if len(self._event.sections) > 1 else ''}{entry.number}"
        has_tip = self._event.heading.kind is Kind.TEAMS or bool(entry.matches)
        if has_tip:
            self.tips[entry.id] = _team_tip(entry, f"{self.noun} {number}")
        return Label(
            id=entry.id,
            number=number,
            surnames=entry.name or _surnames(entry.players),
            players=tuple(self._name(p, f"{entry.id}.{seat}") for seat, p in enumerate(entry.players)),
            seating=f"{number} {entry.side.label}" if entry.side else number,
            href=f"#pair-{entry.id}",
            tip=entry.id if has_tip else "",
            name=entry.name,
        )

    def _name(self, player: Player, key: str) -> Name:
        if player.hidden or not player.name:
            return Name(player.name or UNNAMED, "", "")
        holding = () if player.masterpoints is None else (approximate_holding(player.masterpoints),)
        link = None
        if self._in_site and player.public_id:
            link = ("All games", self._root + paths.player_page(player.public_id))
        if holding or player.photo or link:
            self.tips[key] = Tip(player.name, holding, player.photo and self._root + player.photo, link)
        href = self._context.name_links.get(player.public_id, "")
        return Name(player.name, key if key in self.tips else "", href)


def _surnames(players: Iterable[Player]) -> str:
    surnames = [player.last_name or player.first_name for player in players if player.name]
    return (" & " if len(surnames) == 2 else ", ").join(surnames) or UNNAMED


def approximate_holding(masterpoints: Decimal) -> str:
    """Two significant figures, or a whole number below ten. The exact holding is never published."""
    if masterpoints < 1:
        return "Under 1 masterpoint"
    step = Decimal(1).scaleb(max(masterpoints.adjusted() - 1, 0))
    rounded = int(masterpoints.quantize(step, ROUND_HALF_UP))
    return f"About {rounded:,} masterpoint{'' if rounded == 1 else 's'}"


def whole(holding: float) -> str:
    return f"{int(fixed(holding, 0)):,}"


def _team_tip(entry: Entry, title: str) -> Tip:
    lines = [player.name for player in entry.players if player.name]
    strength = entry.strength
    # The mean of one holding is that holding, and a hidden player's could be worked out from the others'.
    if strength and strength.players > 1 and not any(player.hidden for player in entry.players):
        lines.append(f"Mean {whole(strength.mean)} masterpoints")
        lines.append(f"Geometric mean {whole(strength.geometric_mean)}")
    if entry.seed:
        lines.append(f"Seeded {ordinal(entry.seed)}")
    return Tip(title, tuple(lines), link=("Scorecard", f"#pair-{entry.id}"))
