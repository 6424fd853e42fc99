"""What partnerships are called. Nothing here depends on who a hidden player is."""

from collections import Counter
from collections.abc import Iterable, Sequence

from acblmerge.model.people import Player


def alphabetical(player: Player) -> tuple[bool, str, str]:
    """By surname, with a hidden player last."""
    return (player.hidden, (player.last_name or player.first_name).casefold(), player.first_name.casefold())


def full_names(pairs: Iterable[tuple[Player, Player]]) -> list[str]:
    return distinct(f"{first.name} & {second.name}" for first, second in pairs)


def short_names(pairs: Sequence[tuple[Player, Player]]) -> list[str]:
    """`Abel & Baker`, with initials for a couple, or where two partnerships would read alike."""
    plain = [_short(*pair, initials=False) for pair in pairs]
    uses = Counter(plain)
    return distinct(_short(*pair, initials=uses[name] > 1) for pair, name in zip(pairs, plain, strict=True))


def page_names(pairs: Iterable[tuple[Player, Player]]) -> list[str]:
    """The two public ids, which stay the same from one build to the next."""
    ids = ("-".join(sorted(player.public_id or "hidden" for player in pair)) for pair in pairs)
    return distinct(ids, "{}-{}")


def distinct(names: Iterable[str], pattern: str = "{} ({})") -> list[str]:
    """Number the repeats, since namesakes are different people."""
    uses: Counter[str] = Counter()
    numbered = []
    for name in names:
        uses[name] += 1
        numbered.append(name if uses[name] == 1 else pattern.format(name, uses[name]))
    return numbered


def _short(first: Player, second: Player, *, initials: bool) -> str:
    def surname(player: Player) -> str:
        if player.hidden or not (player.first_name and player.last_name):
            return player.name
        return f"{player.first_name[0]}. {player.last_name}" if initials else player.last_name

    if surname(first) == surname(second) == first.last_name and first.first_name and second.first_name:
        return f"{first.first_name[0]}. & {second.first_name[0]}. {first.last_name}"
    return f"{surname(first)} & {surname(second)}"
