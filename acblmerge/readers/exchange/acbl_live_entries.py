"""The players, ranks and awards of a pair or a team on ACBL Live."""

import re
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal

from acblmerge.model.entries import Award, Rank
from acblmerge.model.events import Stratum
from acblmerge.model.people import Player, acbl_number
from acblmerge.readers.exchange import notation
from acblmerge.readers.exchange.acbl_live_page import LiveJson

_COLORS = ("black", "silver", "red", "gold", "platinum")
_PLACE = re.compile(r"([1-9][0-9]{0,3})(?:[/-]([0-9]{1,4})|\.0+)?[T=]?")
_SWAP_NOTE = re.compile(r"\( ?swap names? ?\)", re.IGNORECASE)

Ranks = dict[str, tuple[Rank, ...]]  # under S for the section, and O for overall


def read_player(player: LiveJson) -> Player:
    holding = player.figure("mp_total")
    number = acbl_number(player.text("id_number"))
    # A Life Master cannot hold nothing, and a non-member's 0 is no holding.
    known = holding is not None and (
        holding > 0 or (holding == 0 and number and not player.whole("lifemaster"))
    )
    name = _SWAP_NOTE.sub("", player.text("name"))
    return Player(*notation.first_and_last_name(name), number, holding if known else None)


def read_ranks(places: Iterable[LiveJson], strata: Mapping[int, Stratum]) -> Ranks:
    ranks: dict[str, dict[int, Rank]] = {"S": {}, "O": {}}
    for place in places:
        found = _PLACE.fullmatch(notation.code(place.raw("rank")))
        number = place.whole("strat_number") or 1
        if found and number in strata and (is_overall(place) or place.text("type").lower() == "section"):
            first = int(found[1])
            rank = Rank(strata[number].letter, first, max(first, int(found[2] or 0)))
            ranks["O" if is_overall(place) else "S"][number] = rank
    return {
        kind: tuple(by_stratum[number] for number in sorted(by_stratum)) for kind, by_stratum in ranks.items()
    }


def is_overall(place_or_award: LiveJson) -> bool:
    return place_or_award.text("type").lower() in ("event", "overall")


def player_awards(players: Sequence[LiveJson], ranks: Ranks) -> tuple[Award, ...]:
    """Return an entry's awards from its players' copies. A non-member may have none."""
    return max(
        (paid_awards(player.each("awards_score"), ranks) for player in players), key=_points, default=()
    )


def paid_awards(awards: Iterable[LiveJson], ranks: Ranks) -> tuple[Award, ...]:
    """The greater of the overall award and the sessions' or matches' awards, as the ACBL pays it."""
    by_kind: dict[str, list[Award]] = {"S": [], "O": []}
    for award in awards:
        kind = "O" if is_overall(award) else "S"
        # An award does not name its stratum. It is the highest, unless a lower one has a better place.
        places = [(rank.first, rank.last) for rank in ranks[kind]]
        basis = kind + ranks[kind][0].stratum if places and places[0] == min(places) else ""
        shares = award.each("pigment") or [award]  # a team's award is of one colour
        parts = [(share.figure("amount") or Decimal(0), share.text("color").lower()) for share in shares]
        total = award.figure("total")
        if total is not None and sum(amount for amount, _ in parts) != total:
            parts = [(total, parts[0][1] if len(parts) == 1 else "")]
        by_kind[kind] += [Award(a, color if color in _COLORS else "", basis) for a, color in parts if a > 0]
    return max(map(tuple, by_kind.values()), key=_points)


def _points(awards: tuple[Award, ...]) -> Decimal:
    return sum((award.points for award in awards), Decimal(0))
