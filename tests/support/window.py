"""A director's window on a real server, and a small client that fills in its forms as a browser would."""

import contextlib
import http.client
import io
import re
import threading
from dataclasses import dataclass
from html import unescape
from html.parser import HTMLParser
from urllib.parse import urlencode, urljoin, urlsplit

from werkzeug.datastructures import FileStorage, MultiDict
from werkzeug.test import encode_multipart

from acblmerge.app.server import listening
from acblmerge.support.problems import Problems


@contextlib.contextmanager
def opened_window(folder):
    folder.mkdir(exist_ok=True)
    with listening(folder, 0, Problems()) as server:
        thread = threading.Thread(target=server.run)
        thread.start()
        try:
            yield server
        finally:
            server.window.quit.set()
            thread.join()


@dataclass
class Answer:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def html(self):
        return self.body.decode("utf-8")

    @property
    def text(self):
        return " ".join(unescape(re.sub(r"<[^>]*>", " ", self.html)).split())

    @property
    def codes(self):
        return re.findall(r'data-code="(.*?)"', self.html)

    @property
    def buttons(self):
        return [label for label, *_ in self.controls]

    @property
    def controls(self):
        """The label, method, action and fields of each button and link."""
        return _Controls(self.html).controls


def ask(port, path, method="GET", body=None, headers=None):
    """One request, with its path sent exactly as given."""
    with contextlib.closing(http.client.HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        connection.request(method, path, body, headers or {})
        response = connection.getresponse()
        return Answer(response.status, response.headers, response.read())


class Director:
    def __init__(self, server):
        self.server = server
        self.window = server.window
        self.root = urlsplit(server.address).path
        self.page = None

    def go(self, path="", method="GET", body=None, headers=None):
        """Follow redirects, and wait for any work that was started."""
        self.page = ask(self.server.port, urljoin(self.root, path), method, body, headers)
        if self.page.status == 303:
            if self.window.jobs.latest:
                assert self.window.jobs.latest.finished.wait(120)
            self.go(self.page.headers["Location"])
        return self.page

    def post(self, path, fields=()):
        boundary, body = encode_multipart(MultiDict(fields))
        return self.go(path, "POST", body, {"Content-Type": f"multipart/form-data; boundary={boundary}"})

    def drop(self, *files):
        """Each is a path, or a name and its bytes."""
        named = [file if isinstance(file, tuple) else (file.name, file.read_bytes()) for file in files]
        return self.post("drop", [("files", upload(name, data)) for name, data in named])

    def click(self, label, **typed):
        """Use the first button or link with this label."""
        found = [control for control in self.page.controls if control[0] == label]
        assert found, f"no {label!r} in: {self.page.text}"
        _, method, action, fields = found[0]
        fields = MultiDict(fields)
        for name, value in typed.items():
            fields.setlist(name, value if isinstance(value, list) else [value])
        if method == "post":
            return self.post(action, fields)
        return self.go(f"{action}?{urlencode(list(fields.items(multi=True)))}" if fields else action)


def upload(name, data):
    return FileStorage(io.BytesIO(data), name)


class _Controls(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self._form, self._fields, self._open, self._found, self._forms = {}, [], None, [], {}
        self.feed(html)
        self.controls = [
            (
                label,
                button.get("formmethod") or form.get("method", "get"),
                button.get("formaction") or form["action"],
                fields + own,
            )
            for label, form, button, fields, own in self._found
        ]

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        form, fields = self._form, self._fields
        if "form" in given:
            form, fields = self._forms.setdefault(given["form"], ({}, []))
        if tag == "form":
            self._form, self._fields = self._forms.setdefault(given.get("id", object()), ({}, []))
            self._form.update(given)
        elif tag == "input" and given["type"] != "file":
            if given["type"] not in ("checkbox", "radio") or "checked" in given:
                fields.append((given["name"], given.get("value", "on")))
        elif tag == "select":
            self._select = given["name"]
        elif tag == "option" and "selected" in given:
            fields.append((self._select, given["value"]))
        elif tag == "a":
            self._open = ({"action": given["href"]}, {}, [], [])
        elif tag == "button":
            own = [(given["name"], given["value"])] if "name" in given else []
            self._open = (form, given, fields, own)

    def handle_data(self, data):
        if self._open:
            self._found.append((data.strip(), *self._open))
            self._open = None
