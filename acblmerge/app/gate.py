"""Decides who gets in. Every request passes here before the window or the preview sees it."""

import hmac
import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.wrappers import Response

LOOPBACK = "127.0.0.1"
_REFUSAL = (
    "This tab is left from an earlier time that acblmerge was open, so nothing was done.\n"
    "Close it, and open acblmerge again as you usually do.\n"
)


def _new_token() -> str:
    return secrets.token_urlsafe(24)


@dataclass(frozen=True, slots=True)
class Tokens:
    """Each is the first part of an address. Not a cookie, which every port of this computer would be sent.

    A previewed page may run the club's own scripts and can read its address, so it has a token of its own.
    """

    window: str = field(default_factory=_new_token)
    preview: str = field(default_factory=_new_token)


@dataclass(frozen=True, slots=True)
class Gate:
    port: int
    tokens: Tokens
    window: WSGIApplication
    preview: WSGIApplication

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        token, slash, rest = environ.get("PATH_INFO", "").removeprefix("/").partition("/")
        application = self._admitted_to(environ, token)
        if application is None:
            return Response(_REFUSAL, 403)(environ, start_response)
        return application(environ | {"SCRIPT_NAME": f"/{token}", "PATH_INFO": slash + rest}, start_response)

    def _admitted_to(self, environ: WSGIEnvironment, token: str) -> WSGIApplication | None:
        # Another site's name can be made to point at this computer; the Host header still gives it away.
        host = environ.get("HTTP_HOST", "")
        port = "" if self.port == 80 else f":{self.port}"
        if host not in (f"{LOOPBACK}{port}", f"localhost{port}"):
            return None
        own = f"http://{host}"
        origin = environ.get("HTTP_ORIGIN", own)
        if origin == own and _is_same(token, self.tokens.window):
            return self.window
        # A previewed page is sandboxed, so its origin is "null".
        if origin in (own, "null") and _is_same(token, self.tokens.preview):
            return self.preview
        return None


def _is_same(given: str, token: str) -> bool:
    return hmac.compare_digest(given.encode("utf-8", "replace"), token.encode("ascii"))
