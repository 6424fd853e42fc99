"""A few words that tell two players of one name apart, without their ACBL numbers or cities."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from acblmerge.analysis.careers import Career, partners
from acblmerge.model.people import name_key
from acblmerge.model.phrases import short_date
from acblmerge.model.summaries import Summary


class Namesakes:
    """Hands each page only the notes that it can show, so that a new namesake changes few pages."""

    def __init__(self, careers: Sequence[Career]) -> None:
        self.notes = namesake_notes(careers)
        self._around: defaultdict[str, dict[str, str]] = defaultdict(dict)
        self._in_game: defaultdict[int, dict[str, str]] = defaultdict(dict)
        for career in careers:
            if note := self.notes.get(person := career.player.person):
                for game in career.games:
                    self._in_game[id(game.summary)][person] = note
                    for player in game.standing.players:
                        self._around[player.person][person] = note

    def around(self, person: str) -> dict[str, str]:
        """The notes of a player and her partners."""
        return self._around.get(person, {})

    def among(self, games: Iterable[Summary]) -> dict[str, str]:
        return {person: note for game in games for person, note in self._in_game.get(id(game), {}).items()}


def namesake_notes(careers: Iterable[Career]) -> dict[str, str]:
    """Map the public id of everyone who shares a name to a note, such as `plays with Lee Jones`."""
    by_name: defaultdict[str, list[Career]] = defaultdict(list)
    for career in careers:
        by_name[name_key(career.player.name)].append(career)
    notes: dict[str, str] = {}
    for name, namesakes in by_name.items():
        if name and len(namesakes) > 1:
            notes |= _told_apart(namesakes)
    return notes


def _told_apart(namesakes: list[Career]) -> dict[str, str]:
    """Use the first kind of note that no two of them share."""
    ids = [career.player.public_id for career in namesakes]
    kinds: tuple[Callable[[Career], str], ...] = (_usual_partner, _first_game)
    for kind in kinds:
        notes = list(map(kind, namesakes))
        if len(set(notes)) == len(notes):
            return dict(zip(ids, notes, strict=True))
    return {public_id: f"no. {number}" for number, public_id in enumerate(ids, 1)}


def _usual_partner(career: Career) -> str:
    named = (other.player.name for other in partners(career.games) if other.player.name)
    return next((f"plays with {name}" for name in named), _first_game(career))


def _first_game(career: Career) -> str:
    return f"since {short_date(career.games[0].summary.heading.date)}"
