"""Looks at the website as a visitor would, to see that what was uploaded is what is served."""

import http.client
import time
import urllib.error
import urllib.request
from contextlib import suppress
from urllib.parse import quote

from acblmerge.model import paths
from acblmerge.publish.holdings import ServerHoldings
from acblmerge.publish.manifest import Manifest, parse_manifest
from acblmerge.publish.server import Login, ServerConnection
from acblmerge.publish.upload import scratch_name, with_retries
from acblmerge.support import limits
from acblmerge.support.cache import digest
from acblmerge.support.problems import InputError

_ANSWER_SECONDS = 10
_PAUSE_SECONDS = 3


def why_not_live(site_address: str, page: str, site: Manifest, patience: float = 0) -> str:
    """Empty once the page is served as it is in `site`. GitHub Pages and synced folders take a while."""
    deadline = time.monotonic() + patience
    while (reason := _look(site_address, page, site)) and time.monotonic() + _PAUSE_SECONDS < deadline:
        time.sleep(_PAUSE_SECONDS)
    return reason


def try_connection(login: Login, site_address: str) -> str:
    """Write a file, look for it on the web and delete it. Return why it was not seen there, if it was not.

    Raises what an upload would, also where the webmaster's own home page is in that folder.
    """

    def work(connection: ServerConnection) -> str:
        held = ServerHoldings(connection, login.destination.label)
        is_ours = held.has_manifest or held.pending or held.lost_its_manifest
        if not is_ours and (home := held.obstacle(paths.HOME)):
            raise held.in_the_way(home)
        if login.destination.is_git:
            connection.finish()  # a trial commit would stay in the history
            return ""
        name = scratch_name("txt")
        try:
            connection.write(name, name.encode("ascii"))
            served = _fetch(site_address + name) if site_address else name.encode("ascii")
        except InputError:
            with suppress(InputError):
                connection.delete(name)
            raise
        connection.delete(name)
        return served if isinstance(served, str) else "" if served == name.encode("ascii") else "another page"

    return with_retries(login, work)


def _look(site_address: str, page: str, site: Manifest) -> str:
    served = _fetch(site_address + page.removesuffix(paths.HOME))
    if isinstance(served, str) or digest(served) == site.files.get(page):
        return served if isinstance(served, str) else ""
    # Some hosts add a script to every page. The game's figures, or the manifest, then show which it is.
    figures = page.replace(paths.HOME, "results.json")
    witness = _fetch(site_address + (figures if figures in site.files else paths.MANIFEST))
    if isinstance(witness, bytes) and b"<script" in served:
        with suppress(ValueError, InputError):
            if digest(witness) == site.files.get(figures) or parse_manifest(witness, "") == site:
                return ""
    return "an older page, or another"


def _fetch(url: str) -> bytes | str:
    """The file, or in a few words what came in its place."""
    headers = {"Cache-Control": "no-cache", "User-Agent": "Mozilla/5.0 (compatible; acblmerge)"}
    try:
        request = urllib.request.Request(quote(url, safe="/:%~@[]?=&+,"), headers=headers)
        with urllib.request.urlopen(request, timeout=_ANSWER_SECONDS) as answer:
            return bytes(answer.read(limits.FILE_BYTES))
    except urllib.error.HTTPError as error:
        error.close()
        return "“not found”" if error.code == 404 else f"error {error.code}"
    except (OSError, ValueError, http.client.HTTPException) as error:
        return "a certificate that cannot be trusted" if "CERTIFICATE" in str(error) else "no answer"
