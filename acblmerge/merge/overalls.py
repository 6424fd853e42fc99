"""Put an event's overall result, which some programs export as a file of its own, with its last session."""

from dataclasses import replace

from msgspec import structs

from acblmerge.model.entries import Entry
from acblmerge.model.events import Event
from acblmerge.model.games import Companion, Game
from acblmerge.model.people import name_key
from acblmerge.model.sources import OVERALL, Role


def with_overalls_joined(games: tuple[Game, ...]) -> tuple[Game, ...]:
    """An overall result without a later session of that day and those pairs stays a game of its own."""
    kept = list(games)
    for overall in [game for game in games if game.events[0].heading.first_section.endswith(OVERALL)]:
        sessions = [game for game in kept if game is not overall and _belongs(overall, game.events[-1])]
        if sessions:
            last = max(sessions, key=lambda game: game.events[-1].heading.session_number)
            kept = [_joined(last, overall) if g is last else g for g in kept if g is not overall]
    return tuple(kept)


def _belongs(overall: Game, session: Event) -> bool:
    ours, theirs = overall.events[0].heading, session.heading
    if len(overall.events) > 1 or theirs.session_number < 2:
        return False
    if (ours.date, ours.club_number) != (theirs.date, theirs.club_number):
        return False
    # A pair that left early, or changed a player, would lose its place and its award.
    placed = {_players(entry) for entry in overall.events[0].entries}
    return len(placed) == len(overall.events[0].entries) and placed <= set(map(_players, session.entries))


def _joined(game: Game, overall: Game) -> Game:
    session = game.events[-1]
    results = {_players(entry): entry for entry in overall.events[0].entries}

    def finished(entry: Entry) -> Entry:
        if not (result := results.get(_players(entry))):
            return entry
        return structs.replace(
            entry,
            total=result.total,
            overall_ranks=result.overall_ranks,
            national_points=result.national_points or entry.national_points,
        )

    sections = tuple(section.name for section in session.sections)
    companion = Companion(overall.results, Role.OVERALL, session.address, sections, "same date and players")
    return replace(
        game,
        events=(*game.events[:-1], replace(session, entries=tuple(map(finished, session.entries)))),
        companions=(*game.companions, companion),
    )


def _players(entry: Entry) -> frozenset[str]:
    return frozenset(name_key(player.name) for player in entry.players)
