"""Serves the finished site to the director, and nothing outside it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from wsgiref.types import StartResponse, WSGIEnvironment

from werkzeug.wrappers import Request, Response

from acblmerge.model import paths
from acblmerge.publish.manifest import is_site_path
from acblmerge.support.files import is_device_name

# Listed here because Windows takes types from its registry, where they are often wrong.
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".xml": "application/xml",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".pdf": "application/pdf",
}
# Without allow-same-origin, a page is a stranger to the window although they share a port.
_SANDBOX = "sandbox allow-scripts allow-modals allow-downloads allow-popups allow-popups-to-escape-sandbox"
_PRINT = b'<script>addEventListener("load", () => print());</script>\n'


@dataclass(frozen=True, slots=True)
class Preview:
    site: Path

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        response = self._respond(Request(environ))
        response.headers["Cache-Control"] = "no-store"
        response.headers["Referrer-Policy"] = "no-referrer"
        response.headers["X-Content-Type-Options"] = "nosniff"
        if response.mimetype != _TYPES[".pdf"]:  # browsers will not show a PDF in a sandbox
            response.headers["Content-Security-Policy"] = _SANDBOX
        return response(environ, start_response)

    def _respond(self, request: Request) -> Response:
        if request.method not in ("GET", "HEAD"):
            return Response("The preview can only be read.\n", 405)
        name = re.sub(r"/$", f"/{paths.HOME}", request.path).removeprefix("/")
        data = self._read(name)
        if data is None:
            return Response("There is no such page in the site.\n", 404)
        if "print" in request.args and name.endswith(".html"):
            data += _PRINT
        return Response(data, mimetype=_TYPES.get(Path(name).suffix, "application/octet-stream"))

    def _read(self, name: str) -> bytes | None:
        if not is_site_path(name) or any(map(is_device_name, name.split("/"))):
            return None
        try:
            file = (self.site / name).resolve()
            return file.read_bytes() if file.is_relative_to(self.site.resolve()) and file.is_file() else None
        except OSError:
            return None
