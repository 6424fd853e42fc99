"""When the server knows better: another computer has published something that this one lacks.

No clock is trusted. A fact in the server's manifest may be undone only if this club folder shows that it
knew of it: a build here ended it, or the archive has the withdrawal, or still has the file that was replaced.
"""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace

from acblmerge.model import paths
from acblmerge.model.phrases import when
from acblmerge.publish.holdings import ServerHoldings
from acblmerge.publish.manifest import ListedGame, Manifest, address_mark
from acblmerge.publish.sent import SentRecord
from acblmerge.support.cache import digest
from acblmerge.support.problems import InputError, Remedy

# The pages that list games, as they would be with these games in place of ours; None leaves ours out.
Lists = Callable[[Mapping[str, ListedGame | None]], paths.Files]
_GAME_FOLDER = re.compile(r"\d{4}-\d\d-\d\d[\w-]*")
_MOST_NAMED = 3


@dataclass(frozen=True, slots=True)
class Newer:
    games: dict[str, str] = field(default_factory=dict)  # what happened to each elsewhere, by address
    barred: str = ""  # why nothing at all may be sent, if so

    def __bool__(self) -> bool:
        return bool(self.games or self.barred)


def newer_there(
    site: Manifest, held: ServerHoldings, record: SentRecord, originals: Callable[[], Collection[str]]
) -> Newer:
    """`originals` gives the marks of all the files that the archive ever took. It is slow."""
    there = held.manifest
    known = record.knowingly_undone()
    # A decision that we uploaded is gone from a manifest that we did not upload: someone took it back.
    reversed_there = set(() if held.finished.mark in record.uploads else record.decisions) - set(
        record.undone
    )
    games = {}
    for address, game in there.games.items():
        ours, mark = site.games.get(address), address_mark(address)
        unknown = {m for m in game.made_from if f"file {address} {m}" not in known}
        if ours is None:
            withdrawn = mark in site.withdrawn and f"withdrawn {mark}" not in reversed_there
            if f"game {address}" not in known and not withdrawn:
                games[address] = "published"
            elif unknown and unknown - set(originals()):
                games[address] = "corrected"
        elif game.held and not ours.held and f"held {address}" not in known:
            games[address] = "had its hands taken off"
        elif ours.held and not game.held and f"held {address}" in reversed_there:
            games[address] = "had its hands released"
        elif game.made_from and game.made_from == ours.made_from:
            if game.name != ours.name and f"name {address} {game.name}" not in known:
                games[address] = "renamed"
        elif unknown - set(ours.made_from) and _shown(there, address) != _shown(site, address):
            games |= {address: "corrected"} if unknown - set(ours.made_from) - set(originals()) else {}
    for address in site.games.keys() - there.games.keys():
        if (mark := address_mark(address)) in there.withdrawn and f"withdrawn {mark}" not in known:
            games[address] = "withdrawn"
    return Newer(games, _barred(site, held, known, bool(games)))


def _barred(site: Manifest, held: ServerHoldings, known: set[str], has_newer_games: bool) -> str:
    there = held.manifest
    hides_more = any(f"hidden {mark}" not in known for mark in set(there.hidden) - set(site.hidden))
    if there.club and there.club != site.club and (has_newer_games or hides_more):
        return "belongs to another club.yaml, perhaps another club's"
    if hides_more:
        return "hides a player whom this computer's club.yaml does not"
    if not held.has_manifest:
        for name in filter(_GAME_FOLDER.fullmatch, held.top.keys() - site.games.keys() - there.games.keys()):
            gone = f"game {name}" in known or address_mark(name) in site.withdrawn
            if not gone and held.find(f"{name}/results.json") and held.find(paths.event_page(name)):
                return f"has lost its {paths.MANIFEST}, and has a game that this computer lacks ({name})"
    return ""


def _shown(manifest: Manifest, address: str) -> list[str | None]:
    """Two copies of a game file may differ in their bytes and still give the same game."""
    return [manifest.files.get(f"{address}/{name}") for name in ("results.json", "hands.lin")]


def joined_site(
    site: Manifest, there: Manifest, newer: Newer, record: SentRecord, lists: Lists
) -> tuple[Manifest, set[str], paths.Files]:
    """The server's site with only this computer's own news added: its games, withdrawals and hidden players.

    Return its manifest, the paths that come from this computer, and those of them that are not in `site/`.
    Players' pages and statistics can count only one computer's games, so they stay as the server has them,
    unless they may show what has been taken back.
    """
    own = {address: game for address, game in site.games.items() if address not in newer.games}
    theirs = {address: there.games.get(address) for address in newer.games}
    withdrew = bool(there.games.keys() - own.keys() - theirs.keys())
    hid = bool(set(site.hidden) - set(there.hidden)) or any(f.startswith("privacy ") for f in record.undone)
    news = {a for a in own if withdrew or hid or not _same_game(a, site, there)}
    if newer.barred or not (news or withdrew or hid):
        return there, set(), {}

    def folder(path: str) -> str:
        return path.partition("/")[0]

    def is_shared(path: str) -> bool:
        return folder(path) not in site.games and folder(path) not in there.games

    def stays(path: str) -> bool:
        if not is_shared(path):
            return folder(path) in theirs or folder(path) in own.keys() - news
        return folder(path) == "assets" or not (hid or (withdrew and path in record.deleted))

    def goes_up(path: str) -> bool:
        if is_shared(path):
            return withdrew or hid or path not in there.files
        return folder(path) in news or folder(path) not in {
            *site.games,
            *theirs,
        }  # a moved game's old address

    made = lists(theirs)
    ours = {path: sha for path, sha in site.files.items() if goes_up(path)}
    ours |= {path: digest(data) for path, data in made.items()}
    games = {a: own[a] if a in news else there.games[a] for a in own} | {a: g for a, g in theirs.items() if g}
    withdrawn = {*site.withdrawn, *there.withdrawn} - set(map(address_mark, games))
    files = {path: sha for path, sha in there.files.items() if stays(path)} | ours
    return replace(site, files=files, games=games, withdrawn=tuple(sorted(withdrawn))), set(ours), made


def _same_game(address: str, site: Manifest, there: Manifest) -> bool:
    ours, theirs = site.games[address], there.games.get(address)
    is_listed_alike = theirs is not None and replace(theirs, source=ours.source) == ours
    return is_listed_alike and _shown(site, address) == _shown(there, address)


def behind(label: str, site: Manifest, there: Manifest, newer: Newer, *, sent_own: bool) -> InputError:
    """The message for a server that could not be made equal to the site."""
    copy = (
        "a backup from the computer that published last, add any game that only this one has, "
        "and upload again."
    )
    if newer.barred:
        return InputError(
            "upload-behind",
            f"The site on {label} {newer.barred}, so nothing was sent. Restore {copy}",
            Remedy.FORCE_UPLOAD,
        )
    events = [
        f"the game of {when(there.games.get(address) or site.games[address])} "
        f"{what if what.startswith('had') else f'was {what}'}"
        for address, what in sorted(newer.games.items(), reverse=True)
    ]
    more = f"; and {len(events) - _MOST_NAMED} more" if len(events) > _MOST_NAMED else ""
    done = "Nothing was changed there."
    if sent_own:
        done = (
            "That stays as it is. This computer's own changes are up, but the players' pages and the "
            "statistics lack one computer's games."
        )
    if set(site.hidden) and any(address in there.games for address in newer.games):
        done += " A player who was hidden only here still shows on the other computer's games."
    return InputError(
        "upload-behind",
        f"{label} is ahead of this computer: {'; '.join(events[:_MOST_NAMED])}{more}. {done} "
        f"Do the same here. Or restore {copy}",
        Remedy.FORCE_UPLOAD,
    )
