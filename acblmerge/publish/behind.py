"""Whether this computer is behind the server, so that an upload would undo what another has published.

Beside the site lies an empty *stamp* file for each of the latest log entries that it was built from. A
computer whose log lacks one of them is behind. No clock is trusted, and an entry's id tells nothing.
"""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass

from acblmerge.model import paths
from acblmerge.model.phrases import when
from acblmerge.publish.contents import ServerContents
from acblmerge.publish.manifest import Manifest, fingerprint
from acblmerge.publish.sent import SentRecord

GAME_FOLDER = re.compile(r"\d{4}-\d\d-\d\d[\w-]*")
_EMPTY_LOG = "0"
_MOST_NAMED = 3


@dataclass(frozen=True, slots=True)
class LogPosition:
    """How far the club's log had come when the site was built."""

    latest: Collection[str] = ()  # the ids of the entries that no other has seen
    entries: Collection[str] = ()  # the ids of all
    addresses: Collection[str] = ()  # every one that a game has had, withdrawn or not
    takes_back_since: Callable[[Collection[str]], bool] = lambda ids: False  # a name, a game or its hands
    is_shared: bool = False  # it has just taken in all that the other computers have shared

    @property
    def stamps(self) -> set[str]:
        return {f"acblmerge-log-{id_}.txt" for id_ in self.latest or (_EMPTY_LOG,)}


def why_behind(server: ServerContents, site: Manifest, record: SentRecord, log: LogPosition) -> str:
    """Say what the server has that this computer lacks; "" if there is nothing."""

    def is_unknown(address: str) -> bool:
        was_built_here = address in site.games or f"{address}/results.json" in record.deleted
        return not was_built_here and address not in log.addresses

    if games := [when(game) for address, game in sorted(server.games.items()) if is_unknown(address)]:
        more = f"; and {len(games) - _MOST_NAMED} more" if len(games) > _MOST_NAMED else ""
        return f"has games that this computer lacks ({'; '.join(games[-_MOST_NAMED:])}{more})"
    if any(id_ != _EMPTY_LOG and id_ not in log.entries for id_ in server.stamps.values()):
        return "has changes that were made on another computer, or since this one's backup"
    if not server.has_manifest:
        for name in filter(is_unknown, filter(GAME_FOLDER.fullmatch, sorted(server.top))):
            if server.has_file(f"{name}/results.json") and server.is_our_page(paths.event_page(name)):
                return f"has a game that this computer lacks ({name})"
    elif not server.stamps and not log.is_shared:
        # It came by hand, or from a release that left no stamp.
        built_here = {*record.manifests, *record.uploads, site.fingerprint}
        if fingerprint(server.manifest_bytes or b"") not in built_here:
            return "was not built in this club folder, and may have changes that this computer lacks"
    return ""
