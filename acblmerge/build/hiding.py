"""The doubt that stops a build: an entry of `hide:` that is nobody's, but is near someone who is shown."""

from acblmerge.build.people import People
from acblmerge.model.people import name_key
from acblmerge.model.phrases import listed
from acblmerge.support.problems import InputError, Problems, Remedy

_MOST_SUGGESTED = 3


def may_be_meant(people: People, entry: str) -> list[str]:
    """Return the shown names that are near this entry, but for those that it is known not to mean."""
    near = (seat.name for seat in people.hidden.near(entry))
    return [name for name in near if not_meant(entry, name) not in people.state.accepted]


def not_meant(entry: str, name: str) -> str:
    """Return the key under which the log keeps that this entry does not mean this person."""
    return f"hide {name_key(entry)} is not {name_key(name)}"


def check_hide_list(people: People, problems: Problems, *, tell: bool) -> None:
    """Stop if an entry may be meant for someone who would be shown. With `tell`, say whom new ones hide."""
    for entry in people.hidden.known_as:
        if near := may_be_meant(people, entry)[:_MOST_SUGGESTED]:
            raise InputError(
                "hide-unclear",
                f"{entry} is to be hidden, but is in none of the games. It may mean {' or '.join(near)}, "
                "so the site was not changed.",
                Remedy.SETTLE_HIDING,
            )
        if tell and entry not in people.state.hidden:
            if names := people.hidden.names_of(entry):
                problems.note("hidden", f"`hide:` lists {entry}, so the site does not name {listed(names)}.")
            else:
                problems.note(
                    "hide-unmatched",
                    f"`hide:` lists {entry}, who is in none of these games, and will be hidden in any.",
                )
