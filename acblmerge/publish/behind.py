"""Whether this computer is behind the server, so that an upload would undo what another has published.

Beside the site lies an empty *stamp* file for each of the latest log entries that it was built from. A
computer whose log lacks one of them is behind. No clock is trusted, and an entry's id tells nothing.
"""

import re
from collections.abc import Callable, Collection, Container, Iterable
from dataclasses import dataclass

from acblmerge.model import paths
from acblmerge.model.phrases import when
from acblmerge.publish.club_code import SHARED_FOLDER
from acblmerge.publish.contents import STAMP, ServerContents
from acblmerge.publish.manifest import Manifest, fingerprint
from acblmerge.publish.sent import SentRecord
from acblmerge.support.problems import InputError, Remedy

GAME_FOLDER = re.compile(r"\d{4}-\d\d-\d\d[\w-]*")
_EMPTY_LOG = "0"
_MOST_NAMED = 3


@dataclass(frozen=True, slots=True)
class LogPosition:
    """How far the club's log had come when the site was built."""

    latest: Collection[str] = ()  # the ids of the entries that no other has seen
    entries: Collection[str] = ()  # the ids of all
    off_the_site: Collection[str] = ()  # the addresses of games that were withdrawn, or have moved
    takes_back_since: Callable[[Collection[str]], bool] = lambda ids: False  # a name, a game or its hands
    is_shared: bool = False  # it has just taken in all that the other computers have shared

    @property
    def stamps(self) -> set[str]:
        return {f"acblmerge-log-{id_}.txt" for id_ in self.latest or (_EMPTY_LOG,)}


def lacks_entries(names: Iterable[str], entries: Container[str]) -> bool:
    """Say whether any of these files on a server is the stamp of an entry that is not among these."""
    stamps = (found[1] for found in map(STAMP.fullmatch, names) if found)
    return any(id_ != _EMPTY_LOG and id_ not in entries for id_ in stamps)


def why_behind(server: ServerContents, site: Manifest, record: SentRecord, log: LogPosition) -> str:
    """Say what the server has that this computer lacks; "" if there is nothing."""

    def is_unknown(address: str) -> bool:
        was_built_here = address in site.games or f"{address}/results.json" in record.deleted
        return not was_built_here and address not in log.off_the_site

    if games := [when(game) for address, game in sorted(server.games.items()) if is_unknown(address)]:
        more = f"; and {len(games) - _MOST_NAMED} more" if len(games) > _MOST_NAMED else ""
        return f"has games that this computer lacks ({'; '.join(games[-_MOST_NAMED:])}{more})"
    if lacks_entries(server.top, log.entries):
        return "has changes that were made on another computer, or since this one's backup"
    if not log.is_shared and any(map(SHARED_FOLDER.fullmatch, server.top)):
        return "is shared between computers, and this one has not joined them"
    if not server.has_manifest:
        for name in filter(is_unknown, filter(GAME_FOLDER.fullmatch, sorted(server.top))):
            if server.has_file(f"{name}/results.json") and server.is_our_page(paths.event_page(name)):
                return f"has a game that this computer lacks ({name})"
    elif not server.stamps:
        # It came by hand, or from a release that left no stamp.
        built_here = {*record.manifests, *record.uploads, site.fingerprint}
        if fingerprint(server.manifest_bytes or b"") not in built_here:
            return "was not built in this club folder, and may have changes that this computer lacks"
    return ""


def behind(label: str, lack: str, *, is_shared: bool) -> InputError:
    message = f"The site on {label} {lack}, so nothing was uploaded."
    if is_shared:
        message += " They are not in the shared copy. Upload from the other computer, once it has joined."
    return InputError("upload-behind", message, Remedy.FORCE_UPLOAD if is_shared else Remedy.SHARE)
