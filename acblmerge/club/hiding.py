"""Hiding a player, showing her again, and joining two names. Each leaves the site for a build to update."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from acblmerge.archive.entries import Accepted, Hidden, ShownAgain
from acblmerge.archive.games import Archive, opened
from acblmerge.build.guards import check_log_is_whole
from acblmerge.build.hiding import may_be_meant, not_meant
from acblmerge.build.people import People, players_in
from acblmerge.club.folder import SETTINGS, Club
from acblmerge.model.people import name_key
from acblmerge.model.phrases import listed
from acblmerge.settings.edit import Value, edited
from acblmerge.support.files import replace_file
from acblmerge.support.problems import InputError, Remedy


class UnclearNameError(InputError):
    """The name to hide is nobody's, but is near others."""

    def __init__(self, who: str, near: Sequence[str]) -> None:
        super().__init__(
            "hide-unclear",
            f"{who} has not played, and may mean {' or '.join(near[:3])}. Nobody was hidden.",
            Remedy.HIDE_ANYWAY,
        )


def people_of(club: Club, also_hiding: Sequence[str] = ()) -> People:
    settings = replace(club.settings, hide=(*club.settings.hide, *also_hiding))
    return People(players_in(event.summary for event in club.events()), settings, Archive(club.games))


def hide(club: Club, who: str, *, anyway: bool = False) -> list[str]:
    """Hide a name or an ACBL number, and return the names that it has played under.

    One that only resembles a player's is refused, unless `anyway` says that it is someone else's.
    """
    people = people_of(club, [who])
    with opened(club.games) as archive:
        check_log_is_whole(archive)
        if (near := may_be_meant(people, who)) and not anyway:
            raise UnclearNameError(who, near)
        _save(club, {"hide": list(dict.fromkeys((*club.settings.hide, who)))})
        others = (Accepted(not_meant(who, name)) for name in near)
        archive.record([*others, Hidden(who, people.hidden.known_as[who])])
    return people.hidden.names_of(who)


def show(club: Club, who: str) -> list[str]:
    """End the hiding of a person, however many entries hide her. Return the names that are shown again."""
    hidden, asked = people_of(club).hidden, people_of(club, [who]).hidden
    ended = {
        entry: known
        for entry, known in hidden.known_as.items()
        if name_key(entry) == name_key(who) or known.overlaps(asked.known_as[who])
    }
    if not ended:
        now = f"Those hidden are {listed(list(hidden.known_as))}." if hidden.known_as else "Nobody is."
        raise InputError("not-hidden", f"{who} is not hidden. {now}")
    names = list(dict.fromkeys(name for entry in ended for name in hidden.names_of(entry)))
    # An entry that only resembles her, left from a slip, must not stop the next build.
    others = [entry for entry, seats in hidden.seats.items() if not seats and entry not in ended]
    with opened(club.games) as archive:
        check_log_is_whole(archive)
        _save(club, {"hide": [e for e in club.settings.hide if e not in ended]})
        archive.record(
            [
                *(Accepted(not_meant(entry, name)) for entry in others for name in names),
                *(ShownAgain(entry, known) for entry, known in ended.items()),
            ],
        )
    return names or [who]


def join_names(club: Club, joins: Iterable[tuple[str, str]]) -> None:
    """Make each first name another spelling of the second, so that they are one person."""
    who, aliases = people_of(club).who, dict(club.settings.aliases)
    played = {name_key(seat.name) for seat in who.seats} | set(map(name_key, aliases.values()))
    for other, shown in joins:
        if not name_key(shown) or name_key(other) == name_key(shown) or name_key(other) not in played:
            raise InputError("entry-invalid", "Choose a name from the list, and type another to show for it.")
        if shared := next(filter(who.has_namesakes, (other, shown)), None):
            raise InputError(
                "entry-invalid",
                f"Several players are called {shared}, with different numbers, so the names were not joined. "
                "Give the player her number in ACBLscore, and publish that game again.",
            )
        # No name may lead to one that leads on to a third.
        aliases = {a: shown if name_key(b) == name_key(other) else b for a, b in aliases.items()}
        aliases = {a: b for a, b in aliases.items() if name_key(a) not in map(name_key, (shown, other))}
        aliases[other] = shown
    _save(club, {"aliases": aliases})


def part_names(club: Club, other: str) -> None:
    aliases = {a: b for a, b in club.settings.aliases if name_key(a) != name_key(other)}
    _save(club, {"aliases": aliases})


def _save(club: Club, changes: dict[str, Value]) -> None:
    path = club.settings.file or club.folder / SETTINGS
    try:
        replace_file(path, edited(path.read_bytes(), path, changes))
    except InputError as error:
        if error.problem.code == "settings-not-saved":
            raise
        # The reader's message points at a line of club.yaml that was never written.
        raise InputError(
            "entry-invalid",
            "That cannot be saved. Type one player's name, or their seven-character ACBL number.",
        ) from error
