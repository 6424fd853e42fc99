"""What the page may say about each player: holdings, a face and a link, each only under its flag."""

import base64
import os
import sys
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

from msgspec import structs

from acblmerge.archive.games import Archive
from acblmerge.build.hiding import check_hide_list
from acblmerge.build.people import People, players_in, with_hidden_withheld
from acblmerge.build.pictures import player_photos
from acblmerge.classic.flags import Flags
from acblmerge.classic.names import find
from acblmerge.club.folder import Club
from acblmerge.model.entries import Entry
from acblmerge.model.events import Event
from acblmerge.model.people import Player, name_key
from acblmerge.model.phrases import event_name
from acblmerge.model.summaries import summarise
from acblmerge.settings.values import Settings
from acblmerge.support.problems import Problems

_PRINTED_LENGTH = 22  # a report cuts a name here


def with_members(event: Event, game_file: Sequence[Event], problems: Problems) -> Event:
    """Copy ACBL numbers and holdings from a game file's seats.

    A name is looked for in the same pair first, so that namesakes keep their own. Elsewhere in the file
    it must be the only one.
    """
    by_pair: dict[tuple[str, str], set[Player]] = defaultdict(set)
    by_name: dict[str, set[Player]] = defaultdict(set)
    for other in game_file:
        for entry in other.entries:
            for player in entry.players:
                by_pair[entry.id, _printed(player)].add(player)
                by_name[_printed(player)].add(player)

    def member(entry: Entry, player: Player) -> Player | None:
        found = by_pair[entry.id, _printed(player)] or by_name[_printed(player)]
        return next(iter(found)) if len(found) == 1 and player.name else None

    def updated(entry: Entry, player: Player) -> Player:
        known = member(entry, player)
        return (
            structs.replace(player, number=known.number, masterpoints=known.masterpoints) if known else player
        )

    seats = [member(entry, player) for entry in event.entries for player in entry.players if player.name]
    if 2 * seats.count(None) > len(seats):
        problems.warn(
            "game-file-differs",
            f"The game file lacks {seats.count(None)} of the {len(seats)} players in {event_name(event)}, "
            "so it is not used. Check that it is the game file of this session.",
        )
        return event
    entries = (structs.replace(e, players=tuple(updated(e, p) for p in e.players)) for e in event.entries)
    return replace(event, entries=tuple(entries))


def _printed(player: Player) -> str:
    return name_key(player.name[:_PRINTED_LENGTH])


def _players(events: Sequence[Event]) -> list[Player]:
    return [player for event in events for entry in event.entries for player in entry.players]


def check_holdings(game_file: Sequence[Event], flags: Flags, problems: Problems) -> None:
    asked = [f"-{flag}" for flag in ("fs", "mp") if flag in flags]
    if asked and not any(player.masterpoints for player in _players(game_file)):
        problems.warn(
            "no-holdings",
            f"The game file has no masterpoint holdings for {' and '.join(asked)} to show. "
            "Update the player database in ACBLscore before the next game.",
        )


def people_in(events: Sequence[Event], flags: Flags, club: Club | None, problems: Problems) -> People:
    """Return the events' people. In a club's folder, those whom the club hides are hidden."""
    settings = Settings(show_masterpoints="mp" in flags)
    if club is None:
        return People(_players(events), settings)
    summaries = [*(event.summary for event in club.events()), *map(summarise, events)]
    settings = replace(club.settings, show_masterpoints="mp" in flags)
    people = People(players_in(summaries), settings, Archive(club.games))
    check_hide_list(people, problems, tell=False)
    return people


def without_hidden(event: Event, people: People) -> Event:
    """Return the event as it may be published, but with the numbers and holdings of those who are shown."""
    published = people.published_event(event)
    entries = (
        structs.replace(shown, players=with_hidden_withheld(read.players, shown.players))
        for read, shown in zip(event.entries, published.entries, strict=True)
    )
    return replace(published, entries=tuple(entries))


def faces_folder(flags: Flags, report: Path, problems: Problems) -> Path | None:
    places = [Path(flags["appdir"])] if flags.get("appdir") else []
    places += [report.parent, Path(), _data_folder()]
    folder = find(*(place / name for place in places for name in ("faces", "images/faces")))
    if folder and folder.is_dir():
        return folder
    problems.warn(
        "faces-missing",
        "-fc found no folder of photos, so the page has no faces. Copy your website's images/faces folder "
        f"to {(places[0] / 'faces').resolve()}.",
    )
    return None


def _data_folder() -> Path:
    """Where the original keeps its data."""
    if sys.platform == "win32":
        return Path(os.environ.get("APPDATA", ""), "ACBLmerge")
    return Path.home() / ".ACBLmerge"


def embed_faces(people: People, folder: Path, problems: Problems) -> None:
    photos = player_photos(folder, people.shown_numbers(), problems)
    if not photos:
        problems.note(
            "faces-unmatched",
            f"{folder} has no photo of these players. Name each for its ACBL number, like 1234567.jpg.",
        )
    people.use_photos(
        {who: f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}" for who, jpeg in photos.items()}
    )


def name_links(event: Event, people: People, script: str) -> dict[str, str]:
    """Map public ids to the club's own script, by ACBL number or else by name."""
    numbers = {person: number for number, person in people.shown_numbers().items()}
    start = script + ("&" if "?" in script else "?")
    players = map(people.published, _players([event]))
    return {
        p.public_id: start
        + (f"pnum={numbers[p.person]}" if p.person in numbers else f"pname={quote(p.name)}")
        for p in players
        if p.public_id
    }
