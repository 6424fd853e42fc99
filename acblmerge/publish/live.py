"""Looks at the website as a visitor would, to see that what was uploaded is what is served."""

import http.client
import ssl
import time
import urllib.error
import urllib.request
from contextlib import suppress
from urllib.parse import quote

import truststore

from acblmerge.model import paths
from acblmerge.publish.contents import ServerContents
from acblmerge.publish.server import Login, ServerConnection
from acblmerge.publish.upload import scratch_name, with_retries
from acblmerge.support import limits
from acblmerge.support.problems import InputError

FORBIDDEN = "“forbidden”"
_ANSWER_SECONDS = 10
_PAUSE_SECONDS = 3


def why_not_live(site_address: str, page: str, content: bytes, patience: float = 0) -> str:
    """Say what a visitor gets in place of this page; "" once she gets it. Some hosts take a while."""
    deadline = time.monotonic() + patience
    while (reason := _look(site_address, page, content)) and time.monotonic() + _PAUSE_SECONDS < deadline:
        time.sleep(_PAUSE_SECONDS)
    return reason


def try_connection(login: Login, site_address: str) -> str:
    """Write a file, look for it on the web and delete it. Return why it was not seen there, if it was not.

    Raises what an upload would, also where the webmaster's own home page is in that folder.
    """

    def work(connection: ServerConnection) -> str:
        server = ServerContents(connection, login.destination.label)
        is_ours = server.has_manifest or server.pending or server.lost_its_manifest
        if not is_ours and (home := server.obstacle(paths.HOME)):
            raise server.in_the_way(home)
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


def _look(site_address: str, page: str, content: bytes) -> str:
    served = _fetch(site_address + page.removesuffix(paths.HOME))
    if isinstance(served, str):
        return served
    return "" if served == content or _wording(served) == _wording(content) else "an older page, or another"


def _wording(page: bytes) -> tuple[str, list[str]]:
    """A page's own words and links. Hosts add scripts and banners around them, and squeeze out spaces."""
    from bs4 import BeautifulSoup  # slow to load, and seldom needed

    document = BeautifulSoup(page.decode("utf-8", "replace"), "html.parser")
    main = document.main or document
    return "".join(main.get_text().split()), [str(link["href"]) for link in main.select("a[href]")]


def _fetch(url: str) -> bytes | str:
    """The file, or in a few words what came in its place."""
    headers = {"Cache-Control": "no-cache", "User-Agent": "Mozilla/5.0 (compatible; acblmerge)"}
    try:
        request = urllib.request.Request(quote(url, safe="/:%~@[]?=&+,"), headers=headers)
        trust = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        with urllib.request.urlopen(request, timeout=_ANSWER_SECONDS, context=trust) as answer:
            return bytes(answer.read(limits.FILE_BYTES))
    except urllib.error.HTTPError as error:
        error.close()
        return {403: FORBIDDEN, 404: "“not found”"}.get(error.code, f"error {error.code}")
    except (OSError, ValueError, http.client.HTTPException) as error:
        is_untrusted = isinstance(getattr(error, "reason", None), ssl.SSLCertVerificationError)
        return "a certificate that cannot be trusted" if is_untrusted else "no answer"
